package ledger

import (
	"errors"
	"fmt"
	"slices"
)

// stored is the form of a Ledger in keyframes and messages.
type stored struct {
	// Game, Version and Content are of the build that made it.
	Game, Version string
	Content       uint64

	// Format is the one that it was first stored in. The fields that this lacked are unknown.
	Format uint8

	Roster  Roster
	Index   Index
	Tick    uint32
	Inputs  []byte
	Next    []uint32
	Queue   []storedCommand
	Seen    []Status
	Prompt  uint32
	Ordinal uint16

	// Kinds names those that Queue uses, since another build numbers its own.
	Kinds []storedKind
}

type storedKind struct {
	Number uint8
	Kind   Kind
}

type storedCommand struct {
	Header      Header
	Payload     []byte
	Incarnation Index
	Serial, Due uint32
}

// Encode returns the stored form of l, without its setup.
func (l *Ledger) Encode() []byte { return l.EncodeAs(l.Setup.Identity) }

// EncodeAs is Encode by another build of the game than the setup's.
func (l *Ledger) EncodeAs(build Identity) []byte {
	s := stored{l.Setup.Game, build.Version, build.Content, presentFormat, *l.Roster, l.Index, l.Tick, l.Inputs, l.Next, nil, l.Seen, l.Prompt, l.Ordinal, nil}
	var named [256]bool
	for i := range l.Queue {
		q := &l.Queue[i]
		if !named[q.Kind] {
			s.Kinds, named[q.Kind] = append(s.Kinds, storedKind{q.Kind, l.Setup.Kinds[q.Kind]}), true
		}
		s.Queue = append(s.Queue, storedCommand{q.Header, q.Payload(), q.Incarnation, q.Serial, q.Due})
	}
	return ledgerFormat.encode(&s)
}

// Decode reverses Encode, and checks all that Apply relies on.
func Decode(setup *Setup, data []byte) (*Ledger, error) {
	s, err := decodeStored(data)
	if err != nil {
		return nil, err
	}
	return s.ledger(setup)
}

// Saved returns the ledger of the saved game that a setup starts from. It may
// be of another build, so its inputs are left out, and so are the scheduled
// commands that the setup does not list in the same form. Its tick rate is
// brought within the setup's range.
func Saved(setup *Setup) (*Ledger, error) {
	s, err := decodeStored(setup.SavedLedger)
	if err != nil {
		return nil, err
	}
	var renumbered [256]int // 1 more than the setup's number, or 0
	for _, k := range s.Kinds {
		renumbered[k.Number] = 1 + slices.IndexFunc(setup.Kinds, k.Kind.Matches)
	}
	s.Queue = slices.DeleteFunc(s.Queue, func(c storedCommand) bool { return renumbered[c.Header.Kind] == 0 })
	for i := range s.Queue {
		h := &s.Queue[i].Header
		h.Kind = uint8(renumbered[h.Kind] - 1)
	}
	s.Inputs = make([]byte, setup.Width())
	s.Roster.Rate = min(max(s.Roster.Rate, setup.MinTickRate), setup.MaxTickRate)
	return s.ledger(setup)
}

// MadeBy returns the version and the content of the game that encoded a ledger.
// Format 1 does not say which content, so that of the ledger's setup stands in.
func MadeBy(setup *Setup, data []byte) (version string, content uint64) {
	s, err := decodeStored(data)
	if err != nil || s.Format == 1 {
		return s.Version, setup.Content
	}
	return s.Version, s.Content
}

// Disputed reports whether an encoded ledger is of a disputed match.
func Disputed(data []byte) bool {
	s, err := decodeStored(data)
	return err == nil && s.Roster.Disputed
}

// Matches reports whether a recorded ledger says what a re-run's does. It compares all that the
// recorded one's format holds, apart from which build made it and what files leave out.
func Matches(recorded, rerun []byte) bool {
	a, errA := decodeStored(recorded)
	b, errB := decodeStored(rerun)
	if errA != nil || errB != nil {
		return false
	}
	a.Roster.redact()
	b.Roster.redact()
	b.Version, b.Content, b.Format = a.Version, a.Content, a.Format
	return ledgerFormat.sameIn(a.Format, a, b)
}

func decodeStored(data []byte) (*stored, error) {
	s := &stored{Format: 1}
	err := ledgerFormat.decode(data, s)
	if err == nil && len(s.Kinds) > MaxKinds {
		err = errors.New("the ledger names too many command types")
	}
	return s, err
}

func (s *stored) ledger(setup *Setup) (*Ledger, error) {
	if err := s.validate(setup); err != nil {
		return nil, err
	}
	l := &Ledger{
		Setup: setup, Roster: &s.Roster, Index: s.Index, Tick: s.Tick,
		Inputs: s.Inputs, Next: s.Next, Seen: s.Seen, Prompt: s.Prompt, Ordinal: s.Ordinal,
	}
	for _, c := range s.Queue {
		q := Queued{Command: Command{Header: c.Header}, Incarnation: c.Incarnation, Serial: c.Serial, Due: c.Due}
		q.Share(c.Payload)
		l.Queue = append(l.Queue, q)
	}
	return l, nil
}

func (s *stored) validate(setup *Setup) error {
	r, seats := &s.Roster, int(setup.Seats)
	if s.Game != setup.Game {
		return fmt.Errorf("the ledger is of the game %.64q, not %q", s.Game, setup.Game)
	}
	if len(s.Seen) != seats {
		return fmt.Errorf("the ledger has %d seats, and the match %d", len(s.Seen), seats)
	}
	ok := len(r.Members) == seats+1 && len(s.Next) == seats+1 && len(s.Inputs) == setup.Width() &&
		len(r.Epochs) <= maxEpochs && len(r.Departures) <= maxDepartures && len(s.Queue) <= int(setup.PendingCommands) && s.Index < 1<<31 &&
		r.Former>>(seats+1) == 0 && r.Rate >= 1 && r.Rate <= MaxTickRate && r.SpeedPercent >= MinSpeedPercent && r.SpeedPercent <= MaxSpeedPercent
	for _, id := range []MemberID{r.Host, r.Authority, r.Pauser} {
		ok = ok && (id == Nobody || int(id) <= seats)
	}
	for i := range r.Members {
		m := &r.Members[i]
		ok = ok && m.Seats&^setup.AllSeats() == 0 && m.Standing <= Gone &&
			len(m.Name) <= MaxNameBytes && len(m.Address) <= MaxTextBytes && len(m.Reason) <= MaxTextBytes
	}
	ok = ok && (len(r.Teams) == 0 || len(r.Teams) == seats) && (len(r.Accounts) == 0 || len(r.Accounts) == seats)
	for _, account := range r.Accounts {
		ok = ok && len(account) <= MaxTextBytes
	}
	for _, status := range s.Seen {
		ok = ok && status <= Bot
	}
	for _, c := range s.Queue {
		h := c.Header
		ok = ok && int(h.Member) <= seats && h.Seat >= NoSeat && int(h.Seat) < seats && int(h.Kind) < len(setup.Kinds)
	}
	if !ok {
		return errors.New("the ledger does not fit its match")
	}
	return nil
}

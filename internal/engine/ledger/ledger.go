package ledger

import (
	"slices"
	"time"
)

// A Ledger is the state of a match apart from the game's own, as of one frame.
type Ledger struct {
	Setup *Setup
	*Roster

	Index  Index
	Tick   uint32
	Inputs []byte   // of the latest frame
	Next   []uint32 // each member's next command number
	Queue  []Queued // commands that are in the log and have not run
	Seen   []Status // each seat's status on the latest tick

	// Seen follows from seenIn alone once every activation in it has taken effect.
	seenIn *Roster

	// The latest command of any director.
	Prompt  uint32
	Ordinal uint16
}

// New returns the ledger of a valid setup before its first frame.
func New(s *Setup) *Ledger {
	l := &Ledger{
		Setup: s,
		Roster: &Roster{
			Members: make([]Member, s.Seats+1),
			Host:    Nobody, Authority: Nobody, Pauser: Nobody,
			Rate: s.TickRate, SpeedPercent: 100, Teams: s.Teams,
		},
		Inputs: make([]byte, s.Width()),
		Next:   make([]uint32, s.Seats+1),
		Seen:   make([]Status, s.Seats),
	}
	if saved, err := Saved(s); err == nil {
		l.Tick, l.Seen, l.Queue, l.Rate = saved.Tick, saved.Seen, saved.Queue, saved.Rate
		l.Prompt, l.Ordinal = saved.Prompt, saved.Ordinal
		for i := range l.Queue {
			l.Queue[i].Incarnation = 0
		}
		for seat, status := range l.Seen {
			if status != Empty {
				l.Vacated |= 1 << seat
			}
		}
	}
	if s.Ticks > 0 {
		l.LastTick = l.Tick + s.Ticks
	}
	return l
}

// Set makes l a copy of from, reusing l's memory.
func (l *Ledger) Set(from *Ledger) {
	l.Setup, l.Roster, l.Index, l.Tick = from.Setup, from.Roster, from.Index, from.Tick
	l.Prompt, l.Ordinal, l.seenIn = from.Prompt, from.Ordinal, from.seenIn
	l.Inputs = append(l.Inputs[:0], from.Inputs...)
	l.Next = append(l.Next[:0], from.Next...)
	l.Seen = append(l.Seen[:0], from.Seen...)
	if len(l.Queue)+len(from.Queue) > 0 {
		clear(l.Queue)
		l.Queue = append(l.Queue[:0], from.Queue...)
	}
}

// Clone returns a copy of l.
func (l *Ledger) Clone() *Ledger {
	c := new(Ledger)
	c.Set(l)
	return c
}

// periods saves a division in the engine's most frequent question.
var periods = func() (p [MaxTickRate + 1]time.Duration) {
	for rate := 1; rate < len(p); rate++ {
		p[rate] = time.Second / time.Duration(rate)
	}
	return p
}()

// Period returns the real time between frames.
func (r *Roster) Period() time.Duration {
	if r.SpeedPercent == 100 {
		return periods[r.Rate]
	}
	return 100 * time.Second / (time.Duration(r.Rate) * time.Duration(r.SpeedPercent))
}

// Frames returns how many frames d lasts, rounded up.
func (r *Roster) Frames(d time.Duration) Index {
	const unit = 100 * time.Second
	return Index((max(d, 0)*time.Duration(r.Rate)*time.Duration(r.SpeedPercent) + unit - 1) / unit)
}

// A Turn is what one frame asks of the game.
type Turn struct {
	Stepped bool // false for a frame that takes no tick
	Tick    uint32
	Rate    int
	Hashed  bool // the state after it is to be hashed
	Over    bool // the game's machine found that this tick ends the game
	Run     []Queued

	// These may be the ledger's own, so they hold until it changes.
	Inputs []byte
	Status []Status
	Before []Status // as of the previous tick
	Teams  []uint8

	// Outcomes are of the commands that the ledger settled by itself. The
	// game's machine adds those of Run.
	Outcomes []Outcome
	Notices  []Notice

	inputs []byte
	before []Status
}

// An Outcome says that a command ran, or why not.
type Outcome struct {
	Member      MemberID
	Incarnation Index
	Number      uint32
	Refusal     Refusal
	Text        string // of the game's own rejection

	// Cause is the handler's own error, on a peer that ran it.
	Cause error `lockstep:"-"`
}

// A NoticeKind is a happening that the roster does not show afterwards.
type NoticeKind uint8

const (
	VoteCast NoticeKind = iota
	VotePassed
	VoteFailed
	Forked
)

// A Notice reports a happening that concerns Seat.
type Notice struct {
	Kind NoticeKind
	Seat int
}

// Apply advances l by one frame and fills t, whose memory it reuses. Any frame
// that decodes is safe to apply.
func (l *Ledger) Apply(f *Frame, t *Turn) {
	l.Index++
	copy(l.Inputs, f.Inputs)
	if len(t.Run)+len(t.Outcomes)+len(t.Notices) > 0 {
		clear(t.Run)
		t.Run, t.Outcomes, t.Notices = t.Run[:0], t.Outcomes[:0], t.Notices[:0]
	}
	for i := range f.Controls {
		l.control(&f.Controls[i], t)
	}
	for i := range f.Commands {
		l.accept(&f.Commands[i], t)
	}
	l.expire(t)

	t.Stepped = l.Started && !l.Ended && (!l.Paused || l.Steps > 0)
	t.Hashed, t.Over = false, false
	if t.Stepped {
		if l.Paused {
			l.edit().Steps--
		}
		l.Tick++
		l.seats(t)
		l.release(t)
		if l.Tick == l.LastTick {
			l.end()
		}
		t.Hashed = l.Setup.HashEvery == 1 || l.Tick%uint32(l.Setup.HashEvery) == 0
	}
	if l.Ended && l.EndIndex == l.Index {
		l.refuseQueue(t)
	}
	t.Tick, t.Rate = l.Tick, int(l.Rate)
}

// Stepped follows the game's step for t, and ends the match if that found the game over.
// A ledger with no game beside it goes on counting ticks until the Conclude control.
func (l *Ledger) Stepped(t *Turn) {
	if t.Over && !l.Ended {
		l.end()
		l.LastTick = l.Tick
		l.refuseQueue(t)
	}
}

// GameTick returns the latest tick that the game ran.
func (l *Ledger) GameTick() uint32 {
	if l.Ended && l.LastTick != 0 {
		return min(l.Tick, l.LastTick)
	}
	return l.Tick
}

func (l *Ledger) refuseQueue(t *Turn) {
	t.Hashed = true
	for i := range l.Queue {
		t.Settle(&l.Queue[i], MatchEnded)
	}
	l.Queue = nil
}

func (l *Ledger) end() {
	r := l.edit()
	r.Ended, r.EndIndex, r.Paused = true, l.Index, false
}

// seats fills in each seat's status and input.
func (l *Ledger) seats(t *Turn) {
	t.Inputs, t.Status, t.Before, t.Teams = l.Inputs, l.Seen, l.Seen, l.Teams
	if l.seenIn != l.Roster {
		t.before = append(t.before[:0], l.Seen...)
		t.Before = t.before
		l.Statuses(l.Seen)
		if !slices.ContainsFunc(l.Members, func(m Member) bool { return m.From > l.Index }) {
			l.seenIn = l.Roster
		}
	}
	copied := false
	for seat, status := range l.Seen {
		if status == Present || status.ByBot() && l.takesBotInput(seat) {
			continue
		}
		if !copied {
			t.inputs = append(t.inputs[:0], l.Inputs...)
			t.Inputs, copied = t.inputs, true
		}
		clear(l.Setup.Input(t.Inputs, seat))
	}
}

// Statuses writes each seat's status as of the latest frame.
func (l *Ledger) Statuses(statuses []Status) {
	for seat := range statuses {
		statuses[seat] = Empty
		if l.fills() {
			statuses[seat] = Bot
		} else if l.Vacated.Has(seat) {
			statuses[seat] = Left
		}
	}
	for id := range l.Members {
		if m := &l.Members[id]; m.In() {
			if status := m.status(l.Index); status != Empty {
				for seat := range m.Seats.All() {
					statuses[seat] = status
				}
			}
		}
	}
}

// Merge adds member id's entry to f, the frame that follows l. It takes only
// the inputs that the member controls, and its commands under its own name.
// The host's entry also speaks for the sequencer.
func (l *Ledger) Merge(f *Frame, id MemberID, entry *Frame) {
	l.MergeInputs(f, id, entry)
	for i := range entry.Commands {
		f.Commands = append(f.Commands, entry.Commands[i])
		if c := &f.Commands[len(f.Commands)-1]; !c.Block {
			c.Member = id
		}
	}
	if len(entry.Controls) > 0 {
		f.Controls = slices.Concat(f.Controls, entry.Controls)
	}
}

// MergeInputs is Merge for the inputs alone.
func (l *Ledger) MergeInputs(f *Frame, id MemberID, entry *Frame) {
	for seat := range (l.Controlled(id, l.Index+1) & entry.Seats).All() {
		copy(l.Setup.Input(f.Inputs, seat), l.Setup.Input(entry.Inputs, seat))
	}
}

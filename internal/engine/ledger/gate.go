package ledger

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A Refusal is why a command did not run.
type Refusal uint8

const (
	Ran Refusal = iota
	Rejected
	Unlisted
	ServerOnly
	NotItsSeat
	TooLarge
	QueueFull
	ShareFull
	Undecodable
	OutOfSync
	MatchEnded
	AlreadyDirected
	NoPauseBudget
	NotNow
	OutOfRange
	SenderLeft
	NoPowers
	BackendOnly
	OtherTeam
	refusals
)

var refusalTexts = [refusals]string{
	Rejected:        "the game rejected it",
	Unlisted:        "its type is not among the game's commands",
	ServerOnly:      "only the authority may send it, and as NoSeat",
	NotItsSeat:      "the sender does not hold that seat",
	TooLarge:        "it is larger than the match allows",
	QueueFull:       "too many commands are pending in the match",
	ShareFull:       "the seat has too many commands or bytes pending",
	Undecodable:     "its payload does not decode",
	OutOfSync:       "the sender was out of sync for too long",
	MatchEnded:      "the match ended first",
	AlreadyDirected: "an earlier authority already acted on that tick",
	NoPauseBudget:   "the sender has no pause time left",
	NotNow:          "it does not apply in the match's present state",
	OutOfRange:      "its value is outside what the match allows",
	SenderLeft:      "the sender left the match first",
	NoPowers:        "at a relay the authority has no powers over others, unless the match has HostPowers",
	BackendOnly:     "in this booked match only the backend sends server commands",
	OtherTeam:       "only a player's own team votes on kicking it",
}

func (r Refusal) String() string { return refusalTexts[min(r, refusals-1)] }

// holdTime is how long a quarantined member's commands wait for its repair.
const holdTime = 3 * time.Second

// A Queued command has passed the gate and waits for its tick.
type Queued struct {
	Command
	Incarnation Index
	Serial      uint32 // its whole number
	Due         uint32 // a tick
}

// Settle records the outcome of q.
func (t *Turn) Settle(q *Queued, refusal Refusal) {
	t.Outcomes = append(t.Outcomes, Outcome{Member: q.Member, Incarnation: q.Incarnation, Number: q.Serial, Refusal: refusal})
}

// Reject records that the game's handler returned an error for q.
func (t *Turn) Reject(q *Queued, cause error) {
	t.Outcomes = append(t.Outcomes, Outcome{q.Member, q.Incarnation, q.Serial, Rejected, cause.Error(), cause})
}

// Size returns the size of c's payload once unpacked.
func (c *Command) Size() int {
	if !c.Block {
		return len(c.Payload())
	}
	size, _ := wire.UnpackedSize(c.Payload())
	return size
}

// accept takes a command from a frame. Only the sender's next number counts, so
// nothing runs twice or out of order, however the frame was put together.
func (l *Ledger) accept(c *Command, t *Turn) {
	m := l.Member(c.Member)
	if !m.In() && !l.Setup.fromBackend(c) || c.Number != Low(l.Next[c.Member]) {
		return
	}
	q := Queued{Command: *c, Incarnation: m.Incarnation, Serial: l.Next[c.Member], Due: l.Tick + 1 + uint32(c.Defer)}
	l.Next[c.Member]++
	refusal := l.Gate(c)
	if refusal == Ran && c.Ordinal > 0 {
		refusal = l.prompted(c)
	}
	switch {
	case refusal != Ran:
		t.Settle(&q, refusal)
	case c.Kind >= FirstBuiltin:
		t.Settle(&q, l.builtin(c, t))
	default:
		l.Queue = append(l.Queue, q)
	}
}

// Gate returns why c may not enter the queue now, or Ran. It denies whatever
// the setup does not list.
func (l *Ledger) Gate(c *Command) Refusal {
	s, seat := l.Setup, int(c.Seat)
	builtin := c.Kind >= FirstBuiltin && c.Kind < endBuiltin
	switch {
	case c.Refusal != Ran:
		return c.Refusal
	case l.Ended:
		return MatchEnded
	case !builtin && int(c.Kind) >= len(s.Kinds), c.Kind == Filler && !s.AllowFiller:
		return Unlisted
	case c.Size() > int(s.CommandBytes):
		return TooLarge
	case seat == NoSeat && s.barsAuthority(c):
		return BackendOnly
	case seat == NoSeat && c.Member != l.Authority && !s.fromBackend(c), seat != NoSeat && c.Ordinal > 0:
		return ServerOnly
	case seat != NoSeat && !(l.Members[c.Member].Seats | l.Controlled(c.Member, l.Index)).Has(seat):
		return NotItsSeat
	case builtin:
		return Ran
	case s.Kinds[c.Kind].ServerOnly != (seat == NoSeat):
		if seat == NoSeat {
			return NotItsSeat
		}
		return ServerOnly
	case len(l.Queue) >= int(s.PendingCommands):
		return QueueFull
	}
	count, bytes := 1, int64(c.Size())
	for i := range l.Queue {
		if q := &l.Queue[i]; q.Seat == c.Seat {
			count++
			bytes += int64(q.Size())
		}
	}
	if count > int(s.PendingPerSeat) || bytes > int64(s.PendingBytes) {
		return ShareFull
	}
	return Ran
}

// Scheduled reports whether a command of that seat and kind waits in the queue.
func (l *Ledger) Scheduled(seat int, kind uint8) bool {
	return slices.ContainsFunc(l.Queue, func(q Queued) bool { return q.Is(seat, kind) })
}

// prompted lets each act of a director through once, whichever authority sent it.
func (l *Ledger) prompted(c *Command) Refusal {
	prompt := l.Tick - (l.Tick-uint32(c.Prompt))&(1<<PromptBits-1)
	if prompt > l.Tick || prompt < l.Prompt || prompt == l.Prompt && c.Ordinal <= l.Ordinal {
		return AlreadyDirected
	}
	l.Prompt, l.Ordinal = prompt, c.Ordinal
	return Ran
}

// release moves the commands that are due from the queue to the turn.
func (l *Ledger) release(t *Turn) {
	if len(l.Queue) == 0 {
		return
	}
	var counts [MaxSeats + 1]uint8
	var full uint64 // members with a command held back, which the rest must not overtake
	kept := l.Queue[:0]
	for i := range l.Queue {
		q := &l.Queue[i]
		m := &l.Members[q.Member]
		held := q.Seat != NoSeat && m.In() && m.Quarantined
		switch {
		case held && l.Tick > q.Due+uint32(holdTime/time.Second)*uint32(l.Rate):
			t.Settle(q, OutOfSync)
		case held || q.Due > l.Tick:
			kept = append(kept, *q)
		case full>>q.Member&1 == 1 || uint16(counts[q.Seat+1]) >= l.Setup.CommandsPerTick:
			full |= 1 << q.Member
			kept = append(kept, *q)
		default:
			counts[q.Seat+1]++
			t.Run = append(t.Run, *q)
		}
	}
	clear(l.Queue[len(kept):])
	l.Queue = kept
}

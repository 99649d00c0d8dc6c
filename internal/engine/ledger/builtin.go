package ledger

import (
	"encoding/binary"
	"math/bits"
	"time"
)

// The built-in commands control the match. They take effect as their frame is
// applied, also during a pause. Each but Filler has a 4-byte signed value.
const (
	FirstBuiltin = 224

	Pause uint8 = FirstBuiltin + iota - 1
	Resume
	StepOnce
	VoteFor
	VoteAgainst
	Kick
	Speed
	Rate
	End
	Filler
	endBuiltin
)

// Bounds of the match controls.
const (
	MinSpeedPercent = 10
	MaxSpeedPercent = 400
	voteTime        = 30 * time.Second
	maxSteps        = 600
)

func (l *Ledger) builtin(c *Command, t *Turn) Refusal {
	if c.Kind == Filler {
		return Ran
	}
	if len(c.Payload()) != 4 || c.Block {
		return Undecodable
	}
	value := int(int32(binary.LittleEndian.Uint32(c.Payload())))
	switch refusal := l.permit(c); {
	case c.Kind == VoteFor || c.Kind == VoteAgainst:
		return l.vote(c, value, t)
	case refusal != Ran:
		return refusal
	case !l.Started && c.Kind != Kick:
		return NotNow
	}
	switch c.Kind {
	case Pause:
		return l.pause(c.Member, l.rules(c))
	case Resume:
		if !l.Paused {
			return NotNow
		}
		l.resume()
	case StepOnce:
		if !l.Paused || l.Steps >= maxSteps {
			return NotNow
		}
		l.edit().Steps++
	case Kick:
		target := l.Holder(value)
		if target == Nobody {
			return OutOfRange
		}
		l.kick(target, "kicked by the authority")
	case Speed:
		if value < MinSpeedPercent || value > MaxSpeedPercent {
			return OutOfRange
		}
		l.edit().SpeedPercent = uint16(value)
	case Rate:
		if value < int(l.Setup.MinTickRate) || value > int(l.Setup.MaxTickRate) {
			return OutOfRange
		}
		l.edit().Rate = uint16(value)
	case End:
		if !l.rules(c) {
			return l.voteToEnd(c, t)
		}
		l.end()
	}
	return Ran
}

func (l *Ledger) pause(id MemberID, unlimited bool) Refusal {
	if l.Paused {
		return NotNow
	}
	if !unlimited && l.Members[id].PausedNanos >= int64(l.Setup.PauseBudget) {
		return NoPauseBudget
	}
	r := l.edit()
	r.Paused, r.Pauser, r.PausedAt, r.Steps = true, id, l.Index, 0
	if unlimited {
		r.Pauser = Nobody
	}
	return Ran
}

// PauseUsed returns how much of its budget a member has used by now.
func (l *Ledger) PauseUsed(id MemberID) time.Duration {
	used := time.Duration(l.Members[id].PausedNanos)
	if l.Paused && l.Pauser == id {
		used += time.Duration(l.Index-l.PausedAt) * l.Period()
	}
	return used
}

// VoteLeft returns how long the open vote on a member has to go.
func (l *Ledger) VoteLeft(id MemberID) time.Duration {
	return time.Duration(l.Members[id].VoteEnds-l.Index) * l.Period()
}

// setTimer takes the sequencer's word for the real time, which frames only
// estimate. It needs a roster that is already a private copy.
func (l *Ledger) setTimer(c *Control, m *Member) {
	value := time.Duration(c.Value) * time.Millisecond
	switch {
	case c.Kind == SetPauseUsed:
		m.PausedNanos = int64(value)
		if l.Paused && l.Pauser == c.Member {
			l.PausedAt = l.Index
		}
	case m.VoteEnds != 0:
		m.VoteEnds = l.Index + l.Frames(min(value, voteTime))
	}
}

func (l *Ledger) resume() {
	r := l.edit()
	if m := r.Member(r.Pauser); m != nil {
		m.PausedNanos = int64(l.PauseUsed(r.Pauser))
	}
	r.Paused, r.Steps = false, 0
}

// vote counts one vote on a seat's holder. A kick needs more than half of the
// other players who are present and have a say, and at least two, so that one of a pair cannot
// throw out the other.
func (l *Ledger) vote(c *Command, seat int, t *Turn) Refusal {
	id := l.Holder(seat)
	if id == Nobody || id == c.Member || !l.Members[c.Member].Seats.Has(int(c.Seat)) {
		return OutOfRange
	}
	if !l.mayVoteOn(&l.Members[c.Member], &l.Members[id]) {
		return OtherTeam
	}
	if l.Members[id].VoteEnds == 0 && c.Kind == VoteAgainst {
		return NotNow
	}
	target, voter := l.edit().Member(id), uint64(1)<<c.Member
	if target.VoteEnds == 0 {
		target.VoteEnds = l.Index + l.Frames(voteTime)
	}
	if c.Kind == VoteFor {
		target.VotesFor, target.VotesNot = target.VotesFor|voter, target.VotesNot&^voter
	} else {
		target.VotesFor, target.VotesNot = target.VotesFor&^voter, target.VotesNot|voter
	}
	t.Notices = append(t.Notices, Notice{VoteCast, seat})

	var present uint64
	for k := range l.Members {
		if m := &l.Members[k]; m.Plays(l.Index) && m.Seats != 0 && MemberID(k) != id && l.mayVoteOn(m, target) {
			present |= 1 << k
		}
	}
	need := max(2, bits.OnesCount64(present)/2+1)
	if bits.OnesCount64(target.VotesFor&present) >= need {
		l.kick(id, "kicked by a vote")
		t.Notices = append(t.Notices, Notice{VotePassed, seat})
	} else if bits.OnesCount64(present&^target.VotesNot) < need {
		l.failVote(id, t)
	}
	return Ran
}

func (l *Ledger) failVote(id MemberID, t *Turn) {
	m := l.edit().Member(id)
	m.VotesFor, m.VotesNot, m.VoteEnds = 0, 0, 0
	t.Notices = append(t.Notices, Notice{VoteFailed, m.Seats.First()})
}

// expire ends a pause or a vote whose time is up.
func (l *Ledger) expire(t *Turn) {
	if l.Paused && l.Pauser != Nobody && l.PauseUsed(l.Pauser) >= l.Setup.PauseBudget {
		l.resume()
	}
	for id := range l.Members {
		if ends := l.Members[id].VoteEnds; ends != 0 && ends <= l.Index {
			l.failVote(MemberID(id), t)
		}
	}
}

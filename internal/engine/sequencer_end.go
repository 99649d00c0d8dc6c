package engine

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// lingerTime is how long a finished match waits for peers that are making no progress.
const lingerTime = 10 * time.Second

// An outcome is what a peer has said of the end of the match.
type outcome struct {
	result   mark
	resultAt time.Duration
	finished bool // it has been told that its result is final
}

// A finish sees the peers out. Each finds the end in its own state, and learns when
// that is final. All stay until none is left who might need a keyframe from them.
type finish struct {
	s         *sequencer
	endedAt   time.Duration
	announced bool
}

// over reports whether the match has ended for good.
func (s *sequencer) over() bool { return s.head != nil && s.head.Ended && s.durable >= s.head.EndIndex }

func (f *finish) readResult(c *client, m mark) {
	if w := c.watch; c.stage == resumed && !c.loading && !c.final && m.Index <= f.s.head.Index+keptEntries {
		w.result, w.resultAt = m, f.s.node.now
	}
}

// jury returns the members whose results count. That includes those who have finished and left.
func (f *finish) jury() uint64 {
	s, set := f.s, f.s.judge.electorate
	for id := range s.head.Members {
		set |= uint64(flag(s.watches[id].finished && !s.node.Dedicated)) << id
	}
	return set
}

// sharing returns the members of a set who stand by a result.
func (f *finish) sharing(result mark, set uint64) (sharing uint64) {
	for id := range each(set) {
		w := &f.s.watches[id]
		sharing |= uint64(flag(w.result == result && (!w.bad || w.reloaded))) << id
	}
	return sharing
}

// agreed returns the result of a simulating server, or of most players.
func (f *finish) agreed() (result mark, ok bool) {
	s, jury := f.s, f.jury()
	for id := range each(jury) {
		result = s.watches[id].result
		if result.Index != 0 && s.judge.outweighs(f.sharing(result, jury), jury) && (!s.judge.unproven || jury != s.judge.electorate) {
			return result, true
		}
	}
	return mark{}, false
}

// due returns the result with which the log is to end. One player's word does not end
// it for others, unless that is the host, which is about to go, and nobody has played past it.
func (f *finish) due() (result mark, ok bool) {
	s := f.s
	result, ok = f.agreed()
	if ok {
		return result, true
	}
	for id := range each(f.jury()) {
		if w := &s.watches[id]; w.finished && (id == s.head.Host && f.passed(w.result) == 0 || s.judge.electorate == 0) {
			return w.result, true
		}
	}
	return mark{}, false
}

// passed returns the voters whose games went on where a result says that it is over.
func (f *finish) passed(result mark) (set uint64) {
	j := &f.s.judge
	for id := range each(j.electorate) {
		w := &f.s.watches[id]
		set |= uint64(flag(j.votes(f.s.byMember[id]) && w.result.Index == 0 && w.reported > result.Index+digestWindow)) << id
	}
	return set
}

// concludes returns the tick of a Conclude control, if the log needs one. It may have run
// to its set length before it heard that the game was over.
func (f *finish) concludes() (tick uint32, needed bool) {
	result, ok := f.due()
	return result.Tick, ok && (!f.s.head.Ended || result.Tick < f.s.head.GameTick() && result.Tick != 0)
}

func (f *finish) tend() {
	s, n := f.s, f.s.node
	if own := s.head.Member(n.ID()); own != nil && own.Standing == ledger.Gone {
		n.fail(fmt.Errorf("%w: %s", ErrRemoved, own.Reason))
		return
	}
	for _, c := range s.clients {
		if c.stage == resumed && c.watch.result.Index != 0 {
			f.tendResult(c)
		}
		if n.stopped {
			return
		}
	}
	if _, pending := f.concludes(); pending && !s.head.Ended {
		return
	}
	if !s.over() {
		if n.member == nil && f.deserted() && (!s.head.Ended || s.head.Index-s.head.EndIndex > s.head.Frames(lingerTime)) {
			n.fail(fmt.Errorf("%w: every player has left", ErrLost))
		}
		return
	}
	if f.endedAt == never {
		f.endedAt = n.now
	}
	players, spectators := f.stragglers(n.now - f.endedAt)
	_, agreed := f.agreed()
	if _, pending := f.concludes(); pending && n.now-f.endedAt < lingerTime {
		return
	}
	if n.member == nil && !f.announced && (agreed || !players) {
		f.announced = true
		n.emit(Event{Kind: Ended, Tick: s.head.GameTick(), Seat: ledger.NoSeat})
	}
	if players {
		return
	}
	for _, c := range s.clients {
		if c.final && !c.local && (c.id == ledger.Nobody && c.knowsFinal || !spectators) {
			f.release(c)
		}
	}
	if !spectators && (n.member == nil || n.member.result.final || s.local == nil || !s.local.final) {
		n.Close("the match is over")
	}
}

func (f *finish) release(c *client) {
	c.send(wire.Message{Kind: kindFinish})
	f.s.drop(c, "")
}

// tendResult tells c when its result is final. If the log goes on for absent players, c need not wait for them.
func (f *finish) tendResult(c *client) {
	s, j, w := f.s, &f.s.judge, c.watch
	if c.final {
		switch {
		case s.head.Ended || s.node.now-w.resultAt <= lingerTime:
		case c.local:
			s.node.Close("its game is over")
		default:
			w.goodbye = "left: the match is over"
			f.release(c)
		}
		return
	}
	if c.loading || w.bad || !f.sure(c) || s.durable < w.result.Index {
		return
	}
	informed := j.disputedAt != 0 && (w.reported >= j.disputedAt || c.id == ledger.Nobody && s.node.now-w.resultAt > auditTimeout)
	if j.disputed && !informed {
		return
	}
	c.final, w.finished, w.resultAt = true, true, s.node.now
	c.send(wire.Message{Kind: kindFinal})
}

// sure reports whether c's result has been checked as well as it can be. If nobody
// can confirm it, c runs the log again.
func (f *finish) sure(c *client) bool {
	s, j, w, now := f.s, &f.s.judge, c.watch, f.s.node.now
	agreed, known := f.agreed()
	if known && w.result == agreed {
		return true
	}
	// The result of one who went away before it could check it says nothing.
	var differs bool
	for id := range each(f.jury()) {
		other := &s.watches[id]
		stands := other.finished || other.checked >= other.result.Index || s.hears(id) && s.byMember[id] != nil
		differs = differs || other.result.Index != 0 && other.result != w.result && !other.bad && stands
	}
	passed := f.passed(w.result)
	differs = differs || passed != 0 || w.contestedAt != 0 && now-w.contestedAt <= silenceLimit
	waited, auditing := now-w.resultAt, j.auditor.inquiry != nil
	switch {
	case known && (s.node.Dedicated || j.live()), c.rerunning:
		return false // an audit will rule on it
	case waited < auditTimeout && (j.live() || s.node.Dedicated):
		return false
	case w.checked < w.result.Index:
		j.auditor.orderRerun(c)
		return false
	case f.asksOthers(passed, w.result) && waited < s.head.Setup.RejoinWindow:
		return false
	case !differs && !auditing:
		return true
	case waited < lingerTime/2 || auditing && waited < rerunTimeout:
		return false
	}
	// One whom most have played past is only leaving early.
	j.disputed = j.disputed || c.id != ledger.Nobody && differs && !j.carries(passed)
	return true
}

// asksOthers has those who seem to have played past a result run the log again, and reports whether
// any has yet to answer. A result of theirs that is only slow to arrive comes before that answer.
func (f *finish) asksOthers(passed uint64, result mark) (waiting bool) {
	for id := range each(passed) {
		if c := f.s.byMember[id]; c.watch.checked < result.Index {
			f.s.judge.auditor.orderRerun(c)
			waiting = true
		}
	}
	return waiting
}

// stragglers reports whether any players and any spectators are still worth waiting for.
func (f *finish) stragglers(waited time.Duration) (players, spectators bool) {
	s, setup := f.s, f.s.head.Setup
	for _, c := range s.clients {
		if c.knowsFinal || c.stage == dropped {
			continue
		}
		late := waited
		if c.id == ledger.Nobody {
			late -= setup.SpectatorDelay
		}
		progressing := c.stage == resumed && c.silence() < silenceLimit && (!c.watch.bad || c.loading || c.transfer != nil && c.transfer.source != nil || c.watch.reloaded || c.rerunning)
		if late < lingerTime || late < setup.RejoinWindow && progressing {
			players, spectators = players || c.id != ledger.Nobody, spectators || c.id == ledger.Nobody
		}
	}
	for id := range s.head.Members {
		w := &s.watches[id]
		if s.head.Members[id].In() && s.byMember[id] == nil && w.goodbye == "" && !w.finished && s.node.now-w.heard < lingerTime {
			players = true
		}
	}
	return players, spectators
}

// deserted reports whether every player has left before the end.
func (f *finish) deserted() bool {
	s, seen := f.s, false
	for id := range s.head.Members {
		if s.head.Members[id].In() {
			return false
		}
		seen = seen || s.head.Members[id].Standing == ledger.Gone
	}
	return seen || s.node.now-s.began > emptyTimeout
}

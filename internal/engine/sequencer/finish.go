package sequencer

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// lingerTime is how long a finished match waits for peers that are making no progress.
const lingerTime = 10 * time.Second

// An ending is how far a client has got with the end of the match.
type ending uint8

const (
	playing    ending = iota
	toldFinal         // it has been told that its result is final
	knowsFinal        // and has confirmed that it heard so
)

// A finish sees the peers out. Each finds the end in its own state, and learns when
// that is final. All stay until none is left who might need a keyframe from them.
type finish struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	judge   *judge
	results *results
	report  *report
	auditor *auditor

	endedAt   time.Duration
	announced bool
}

func (f *finish) tend() {
	n := f.node
	if own := f.log.head.Member(f.clients.own.ID); own != nil && own.Standing == ledger.Gone {
		n.Fail(fmt.Errorf("%w: %s", protocol.ErrRemoved, own.Reason))
		return
	}
	for _, c := range f.clients.all {
		if c.stage == resumed && c.peer.result.Index != 0 {
			f.tendResult(c)
		}
		if n.Stopped {
			return
		}
	}
	if _, pending := f.results.concludes(); pending && !f.log.head.Ended {
		return
	}
	if !f.office.Over(f.log.head) {
		if n.IsRelay() && f.deserted() && (!f.log.head.Ended || f.log.head.Index-f.log.head.EndIndex > f.log.head.Frames(lingerTime)) {
			n.Fail(fmt.Errorf("%w: every player has left", protocol.ErrLost))
		}
		return
	}
	if f.endedAt == pacing.Never {
		f.endedAt = n.Now
	}
	players, spectators := f.stragglers(n.Now - f.endedAt)
	_, agreed := f.results.agreed()
	if _, pending := f.results.concludes(); pending && n.Now-f.endedAt < lingerTime {
		return
	}
	if n.IsRelay() && !f.announced && (agreed || !players) {
		f.announced = true
		n.Emit(model.Event{Kind: model.EventEnded, Tick: model.Tick(f.log.head.GameTick()), Seat: model.NoSeat})
	}
	if players {
		return
	}
	for _, c := range f.clients.all {
		unneeded := !spectators || c.id == ledger.Nobody && c.ending == knowsFinal
		if unneeded && c.ending != playing && !c.Local {
			f.release(c)
		}
	}
	ownHasYetToHear := f.clients.local != nil && f.clients.local.ending != playing && !f.clients.own.Final
	if !spectators && !ownHasYetToHear {
		n.Finish("the match is over")
	}
}

func (f *finish) release(c *client) {
	c.Send(wire.Message{Kind: protocol.KindFinish})
	f.clients.drop(c, "")
}

// tendResult tells c when its result is final. If the log goes on for absent players, c need not wait for them.
func (f *finish) tendResult(c *client) {
	j, w := f.judge, c.peer
	if c.ending != playing {
		switch {
		case f.log.head.Ended || f.node.Now-w.resultAt <= lingerTime:
		case c.Local:
			f.node.Finish("its game is over")
		default:
			w.goodbye = "left: the match is over"
			f.release(c)
		}
		return
	}
	if c.loading || w.Quarantined() || !f.sure(c) || f.office.Durable < w.result.Index {
		return
	}
	informed := j.disputedAt != 0 && (w.Reported >= j.disputedAt || c.id == ledger.Nobody && f.node.Now-w.resultAt > auditTimeout)
	if j.disputed && !informed || f.report.holdsBack(w) {
		return
	}
	c.ending, w.finished, w.resultAt = toldFinal, true, f.node.Now
	c.Send(wire.Message{Kind: protocol.KindFinal})
}

// sure reports whether c's result has been checked as well as it can be. If nobody
// can confirm it, c runs the log again.
func (f *finish) sure(c *client) bool {
	j, w := f.judge, c.peer
	agreed, known := f.results.agreed()
	if known && w.result == agreed {
		return true
	}
	passed := f.results.passed(w.result)
	opposed, auditing := f.results.opposed(w, passed), f.auditor.inquiry != nil
	waited := f.node.Now - w.resultAt
	auditWillRule := known && j.live()
	othersMayAgree := j.live() && waited < auditTimeout
	unchecked := w.Checked < w.result.Index
	mayYetSettle := waited < lingerTime/2 || auditing && waited < rerunTimeout
	switch {
	case auditWillRule, othersMayAgree, c.rerunning:
		return false
	case unchecked:
		c.orderRerun(f.node.Now)
		return false
	case f.asksOthers(passed, w.result) && waited < f.log.head.Setup.RejoinWindow:
		return false
	case !opposed && !auditing:
		return true
	case mayYetSettle:
		return false
	}
	// One whom most have played past is only leaving early.
	if c.id != ledger.Nobody && opposed && !j.carries(passed) {
		j.dispute()
	}
	return true
}

// asksOthers has those who seem to have played past a result run the log again, and reports whether
// any has yet to answer. A result of theirs that is only slow to arrive comes before that answer.
func (f *finish) asksOthers(passed uint64, result protocol.Mark) (waiting bool) {
	for id := range ledger.Each(passed) {
		if c := f.clients.byMember[id]; c.peer.Checked < result.Index {
			c.orderRerun(f.node.Now)
			waiting = true
		}
	}
	return waiting
}

// stragglers reports whether any players and any spectators are still worth waiting for.
func (f *finish) stragglers(waited time.Duration) (players, spectators bool) {
	setup := f.log.head.Setup
	for _, c := range f.clients.all {
		if c.ending == knowsFinal || c.stage == dropped {
			continue
		}
		late := waited
		if c.id == ledger.Nobody {
			late -= setup.SpectatorDelay
		}
		beingRepaired := c.loading || c.transfer != nil && c.transfer.source != nil || c.rerunning
		progressing := c.stage == resumed && c.Silence() < protocol.SilenceLimit && (!c.peer.Wrong() || beingRepaired)
		if late < lingerTime || late < setup.RejoinWindow && progressing {
			players, spectators = players || c.id != ledger.Nobody, spectators || c.id == ledger.Nobody
		}
	}
	for id := range f.log.head.Members {
		w := &f.clients.peers[id]
		missing := f.log.head.Members[id].In() && f.clients.byMember[id] == nil && w.goodbye == "" && !w.finished
		if missing && f.node.Now-w.heard < lingerTime {
			players = true
		}
	}
	return players, spectators
}

// deserted reports whether every player has left before the end.
func (f *finish) deserted() bool {
	seen := false
	for id := range f.log.head.Members {
		if f.log.head.Members[id].In() {
			return false
		}
		seen = seen || f.log.head.Members[id].Standing == ledger.Gone
	}
	awaitsDeadline := f.log.head.Setup.Booking != nil && !f.log.head.Started
	return !awaitsDeadline && (seen || f.node.Now-f.office.Began > emptyTimeout)
}

package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	maxSealsPerUpdate = 64
	// maxClockDebt is how much lost time a paced sequencer makes up for.
	maxClockDebt = 250 * time.Millisecond
)

// A sealer adds frames to the log when the mode's policy says that they are due.
type sealer struct {
	node       *node.Env
	office     *election.Office
	log        *sealedLog
	clients    *clients
	campaign   *campaign
	delay      *spectatorDelay
	judge      *judge
	archive    *archive
	stock      *stock
	blocks     *blocks
	planner    *planner
	directives *directives

	frame        ledger.Frame
	nextSeal     time.Duration
	waitingSince time.Duration
	holdUntil    time.Duration // see returnPatience
	awaited      uint64        // the members whose entries hold up a barrier
}

// seal adds the frames that are due to the log.
func (e *sealer) seal() {
	now := e.node.Now
	for range maxSealsPerUpdate {
		if e.office.Electing() {
			return
		}
		e.nextSeal = max(e.nextSeal, now-maxClockDebt)
		next := e.log.head.Index + 1
		expected, missing := e.log.policy.awaits(e.log.head, e.clients, next)
		e.awaited = missing
		if e.office.State() == election.Suspended || e.serverLags() || e.awaitsReturns() {
			e.nextSeal, e.waitingSince = max(e.nextSeal, now), now
			return
		}
		if expected == 0 && now < e.nextSeal {
			return
		}
		var controls []ledger.Control
		if missing != 0 {
			if e.excused(missing) != missing {
				return
			}
			if e.log.policy.peersAssemble() {
				e.campaign.renew(missing)
				return
			}
			controls = deactivations(missing)
		}
		if expected != 0 {
			e.nextSeal = now
		}
		e.compose(next, expected != 0 && e.log.policy.peersAssemble(), controls)
		e.append(&e.frame)
		e.nextSeal += e.log.head.Period()
	}
	e.node.Busy = true
}

func (e *sealer) serverLags() bool {
	return e.node.Dedicated && e.log.head.Index > e.clients.own.Confirmed+protocol.MaxServerLag
}

// excused returns those of the missing members that a barrier waits for no longer.
func (e *sealer) excused(missing uint64) (set uint64) {
	overdue := e.node.Now-e.waitingSince >= e.log.head.Setup.WaitLimit
	for id := range ledger.Each(missing) {
		if c := e.clients.byMember[id]; c != nil && c.Local {
			continue
		}
		if overdue || e.clients.peers[id].goodbye != "" || e.clients.restarted(&e.log.head.Members[id]) {
			set |= 1 << id
		}
	}
	return set
}

func deactivations(members uint64) (controls []ledger.Control) {
	for id := range ledger.Each(members) {
		controls = append(controls, ledger.Control{Kind: ledger.Deactivate, Member: id})
	}
	return controls
}

// compose builds frame i in e.frame.
func (e *sealer) compose(i ledger.Index, assembled bool, controls []ledger.Control) {
	f, setup := &e.frame, e.log.head.Setup
	if assembled {
		ledger.Assemble(e.log.head, f, func(id ledger.MemberID) *ledger.Frame { return e.clients.byMember[id].entries.Find(i) })
		return
	}
	f.Clear(setup, setup.AllSeats())
	for _, c := range e.clients.byMember[:len(e.log.head.Members)] {
		if c != nil && c.stage == resumed {
			e.log.head.MergeInputs(f, c.id, e.log.policy.input(c, e.log.head, i))
			c.takeCommands(f, i)
		}
	}
	f.Controls = controls
	e.addOwn(i, f)
}

// addOwn adds the sequencer's own part to frame i, or to the host's entry for it.
// Only one set of controls is on its way at a time, so each is planned on a
// ledger that shows the last.
func (e *sealer) addOwn(i ledger.Index, f *ledger.Frame) {
	if !e.log.controlsPending() {
		f.Controls = e.planner.plan(i, f.Controls)
		if len(f.Controls) > 0 {
			e.log.expectControls(i)
		}
	}
	e.blocks.place(i, f)
	e.directives.place(i, f)
}

// openEpoch seals the first frame of an epoch, which repeats the last inputs.
func (e *sealer) openEpoch(controls []ledger.Control) {
	e.frame.Repeat(e.log.Find(e.log.head.Index))
	e.frame.Controls = controls
	e.nextSeal = e.node.Now
	e.log.expectControls(e.office.Start)
	e.planner.openEpoch()
	e.blocks.unplace()
	e.append(&e.frame)
}

// append adds a frame to the log, and shows it to each part that follows the log.
func (e *sealer) append(f *ledger.Frame) {
	n, roster, turn := e.node, e.log.head.Roster, &e.log.turn
	e.log.add(f)
	e.journal(e.log.head.Index)
	e.waitingSince = n.Now
	e.blocks.sealed(f)
	e.directives.sealed()
	e.planner.timers.Sealed(e.log.head, turn.Notices, n.Now)
	e.delay.line.Sealed(e.log.head, n.Now)
	if n.IsRelay() {
		n.Announce(e.log.head, turn.Notices)
		if protocol.IsMilestone(e.log.head.Setup, turn) {
			e.judge.milestones.Seal(e.log.head)
		}
	}
	if e.log.head.Roster != roster {
		e.rosterChanged()
	}
	e.stock.backlog.Follow(e.log.head.Setup, f, e.stock.maxBacklogBytes())
	e.log.Trim(e.archive.floor(), protocol.KeptFrames+e.delay.line.Pending(), n.MaxLogBytes/2)
}

func (e *sealer) rosterChanged() {
	e.office.Quorum.NoteRestarts(e.log.head.Roster)
	e.planner.rosterChanged()
	for id := range e.log.head.Members {
		m, c := &e.log.head.Members[id], e.clients.byMember[id]
		if c != nil && !m.In() && !c.Local {
			e.clients.refuse(c, protocol.CauseRemoved, m.Reason)
		}
	}
}

package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	maxSealsPerUpdate = 64

	// maxClockDebt is how much lost time a paced sequencer makes up for.
	maxClockDebt = 250 * time.Millisecond

	// maxServerLag is how far the log may run ahead of a server that simulates it.
	maxServerLag = 8
)

// seal adds the frames that are due to the log.
func (s *sequencer) seal() {
	now := s.node.now
	for range maxSealsPerUpdate {
		if s.election != nil {
			return
		}
		s.nextSeal = max(s.nextSeal, now-maxClockDebt)
		next := s.head.Index + 1
		expected, missing := s.barrier(next)
		s.awaited = missing
		if s.suspended || s.serverLags() {
			s.nextSeal, s.waitingSince = max(s.nextSeal, now), now
			return
		}
		if expected == 0 && now < s.nextSeal {
			return
		}
		var controls []ledger.Control
		if missing != 0 {
			if s.excused(missing) != missing {
				return
			}
			if s.head.Setup.Assembled() {
				s.renew(missing)
				return
			}
			controls = deactivations(missing)
		}
		if expected != 0 {
			s.nextSeal = now
		}
		s.compose(next, expected != 0 && s.head.Setup.Assembled(), controls)
		s.append(&s.frame)
		s.nextSeal += s.head.Period()
	}
	s.node.busy = true
}

func (s *sequencer) serverLags() bool {
	m := s.node.member
	return s.node.Dedicated && m.confirmed != nil && s.head.Index > m.confirmed.Index+maxServerLag
}

// barrier returns the members whose entries frame i waits for, and those of
// them whose entries are not in.
func (s *sequencer) barrier(i ledger.Index) (expected, missing uint64) {
	if !s.head.Setup.Barrier {
		return 0, 0
	}
	for id := range s.head.Members {
		if m := &s.head.Members[id]; m.Seats != 0 && m.Plays(i) {
			expected |= 1 << id
			if s.byMember[id] == nil || !s.byMember[id].entries.has(i) {
				missing |= 1 << id
			}
		}
	}
	return expected, missing
}

// excused returns those of the missing members that a barrier waits for no longer.
func (s *sequencer) excused(missing uint64) (set uint64) {
	overdue := s.node.now-s.waitingSince >= s.head.Setup.WaitLimit
	for id := range s.head.Members {
		c := s.byMember[id]
		if missing>>id&1 == 1 && (c == nil || !c.local) && (overdue || s.watches[id].goodbye != "" || s.restarted(ledger.MemberID(id))) {
			set |= 1 << id
		}
	}
	return set
}

// restarted reports whether a new process is waiting to resume a member's seats.
func (s *sequencer) restarted(id ledger.MemberID) bool {
	return slices.ContainsFunc(s.clients, func(c *client) bool {
		return c.stage == greeted && c.hello.Match == 0 && c.key == s.head.Members[id].SeatKey && c.hello.Process != s.head.Members[id].Process
	})
}

func deactivations(members uint64) (controls []ledger.Control) {
	for id := range each(members) {
		controls = append(controls, ledger.Control{Kind: ledger.Deactivate, Member: id})
	}
	return controls
}

// compose builds frame i in s.frame.
func (s *sequencer) compose(i ledger.Index, assembled bool, controls []ledger.Control) {
	f, setup := &s.frame, s.head.Setup
	if assembled {
		assemble(s.head, f, func(id ledger.MemberID) *ledger.Frame { return s.byMember[id].entries.find(i) })
		return
	}
	f.Clear(setup, setup.AllSeats())
	for _, c := range s.byMember[:len(s.head.Members)] {
		if c != nil && c.stage == resumed {
			s.head.MergeInputs(f, c.id, c.input(s.head, i))
			c.takeCommands(f, i)
		}
	}
	f.Controls = controls
	s.speak(i, f)
}

// assemble builds the frame after head from the entries of all who play in it,
// and reports whether they were all there. Every peer of a barrier mesh does
// this for itself, and gets the same frame.
func assemble(head *ledger.Ledger, f *ledger.Frame, entryOf func(ledger.MemberID) *ledger.Frame) bool {
	f.Clear(head.Setup, head.Setup.AllSeats())
	for k := range head.Members {
		if id := ledger.MemberID(k); head.Members[id].Plays(head.Index + 1) {
			entry := entryOf(id)
			if entry == nil {
				return false
			}
			head.Merge(f, id, entry)
		}
	}
	return true
}

// takeCommands moves about one entry's worth of c's commands to frame i, so
// that no client can swell the frames of the others.
func (c *client) takeCommands(f *ledger.Frame, i ledger.Index) {
	n, bytes := 0, 0
	for ; n < len(c.commands) && c.commands[n].index <= i; n++ {
		command := &c.commands[n].Command
		bytes += commandCost(command)
		if bytes > entryCommandBytes && n > 0 {
			break
		}
		f.Commands = append(f.Commands, *command)
	}
	c.commands = slices.Delete(c.commands, 0, n)
}

// speak adds the sequencer's own part to frame i, or to the host's entry for it.
// Only one set of controls is on its way at a time, so each is planned on a
// ledger that shows the last.
func (s *sequencer) speak(i ledger.Index, f *ledger.Frame) {
	if s.head.Index >= s.controlsUntil {
		f.Controls = s.plan(i, f.Controls)
		if len(f.Controls) > 0 {
			s.controlsUntil = i
		}
	}
	s.placeBlocks(i, f)
}

func (s *sequencer) append(f *ledger.Frame) {
	n, roster := s.node, s.head.Roster
	s.head.Apply(f, &s.turn)
	slot := s.log.put(s.head.Index, f)
	slot.tick, slot.stepped = s.head.Tick, s.turn.Stepped
	s.waitingSince = n.now
	s.sealedBlocks(f)
	s.timers.sealed(s.head, s.turn.Notices, n.now)
	s.delay.sealed(s.head, n.now)
	if n.member == nil {
		n.announce(s.head, s.turn.Notices)
		if milestone(s.head.Setup, &s.turn) {
			s.judge.milestones.seal(s.head)
		}
	}
	if s.head.Roster != roster {
		s.rosterChanged()
	}
	s.supply.backlog.follow(s.head.Setup, f, s.supply.maxBacklogBytes())
	s.log.trim(s.archive.floor(), keptFrames+s.delay.pending(), n.MaxLogBytes/2)
}

func (s *sequencer) rosterChanged() {
	for id := range s.head.Members {
		m, c := &s.head.Members[id], s.byMember[id]
		if m.Standing == ledger.Active {
			s.spoken |= 1 << id
		}
		if m.Voter != 0 && !m.Votes() {
			s.quorum.forgetful |= 1 << id
		}
		if c != nil && !m.In() && !c.local {
			s.refuse(c, causeRemoved, m.Reason)
		}
	}
}

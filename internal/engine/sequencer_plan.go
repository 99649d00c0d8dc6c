package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// gatherTimeout frees the seat of a peer that vanishes before the start.
	gatherTimeout = 10 * time.Second

	// settleTime lets the players of a barrier fall into step before the first tick.
	settleTime = 400 * time.Millisecond
)

// plan adds the controls for frame i: whatever it takes to bring the ledger in
// line with what the sequencer sees. It holds no queue, so a successor needs
// nothing but the ledger to carry on.
func (s *sequencer) plan(i ledger.Index, controls []ledger.Control) []ledger.Control {
	head := s.head
	for id := range head.Members {
		if head.Members[id].In() {
			controls = s.planMember(i, ledger.MemberID(id), controls)
		}
	}
	if id := s.authority(); id != head.Authority {
		controls = append(controls, ledger.Control{Kind: ledger.SetAuthority, Member: id})
	}
	if s.judge.disputed && !head.Disputed {
		controls = append(controls, ledger.Control{Kind: ledger.Dispute})
	}
	if tick, ok := s.finish.concludes(); ok {
		controls = append(controls, ledger.Control{Kind: ledger.Conclude, Value: tick})
	}
	if len(controls) > 0 {
		return controls
	}
	if control, c := s.nextAdmission(); c != nil {
		if head.Setup.Assembled() && s.spoken>>control.Member&1 == 1 {
			// Peers may hold entries of the last process in that place, which
			// only a new epoch makes them forget.
			s.quorum.renewal |= 1 << control.Member
			return nil
		}
		s.displaced[control.Member] = head.Members[control.Member].Process
		c.stage, c.id, s.watches[control.Member] = admitting, control.Member, watch{heard: s.node.now}
		return admission(head, c, control)
	}
	if control, ok := s.planVoter(i); ok {
		return append(controls, control)
	}
	if !head.Started && s.gathered() {
		return append(controls, ledger.Control{Kind: ledger.Start})
	}
	if rate, ok := s.governor.rate(head, s.node.now); ok {
		return append(controls, ledger.Control{Kind: ledger.SetRate, Value: rate})
	}
	return s.timers.corrections(head, i, s.node.now)
}

func (s *sequencer) planMember(i ledger.Index, id ledger.MemberID, controls []ledger.Control) []ledger.Control {
	head, w, c, now := s.head, &s.watches[id], s.byMember[id], s.node.now
	m, setup := &head.Members[id], head.Setup
	add := func(kind ledger.ControlKind, value uint32, text string) []ledger.Control {
		return append(controls, ledger.Control{Kind: kind, Member: id, Value: value, Text: text})
	}
	s.noteUnready(id)
	switch silence := now - w.heard; {
	case w.goodbye != "":
		return add(ledger.Remove, 0, w.goodbye)
	case silence > setup.RejoinWindow:
		return add(ledger.Remove, 0, "it did not return within the rejoin window")
	case silence > gatherTimeout && !head.Started:
		return add(ledger.Remove, 0, "it vanished before the start")
	case w.unready != 0 && now-w.unready > readyTimeout:
		return add(ledger.Remove, 0, tooSlow(c))
	case w.bad != m.Quarantined:
		return add(ledger.Quarantine, flag(w.bad), "")
	case m.Standing == ledger.Active && !setup.Barrier && m.Seats != 0 && (silence > silenceLimit || now-w.ready > silenceLimit && !w.bad):
		return add(ledger.Deactivate, 0, "")
	case m.Standing != ledger.Waiting || c == nil || c.stage != resumed || c.loading || w.ready < w.heard || silence > silenceLimit/4:
	case head.Paused && inheritsUnseen(head, m):
	case !setup.Barrier || !c.timed:
		return add(ledger.Activate, 0, "")
	case c.local:
		return add(ledger.Activate, 2, "")
	case c.measured > 0 && (!setup.Assembled() || head.Member(head.Host).Plays(i)):
		// It must hear of this in time for its first entry to hold nobody up.
		return add(ledger.Activate, uint32(head.Frames(2*c.rtt+200*time.Millisecond)), "")
	}
	return controls
}

// inheritsUnseen reports whether m is new to a seat that no tick has yet shown as left.
// It waits for that tick, or the game would take it for the seat's last player.
func inheritsUnseen(head *ledger.Ledger, m *ledger.Member) bool {
	for seat := range m.Seats.All() {
		if seen := head.Seen[seat]; !m.Played && seen != ledger.Empty && seen != ledger.Left {
			return true
		}
	}
	return false
}

func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// authority returns who should hold that role. It stays where it is while its
// holder is fit, and otherwise goes to the host or the lowest seat.
func (s *sequencer) authority() ledger.MemberID {
	head := s.head
	fit := func(id ledger.MemberID) bool {
		m := head.Member(id)
		return m.Plays(head.Index) && !m.Quarantined
	}
	if head.Setup.Topology == ledger.Server {
		return head.Setup.ServerID()
	}
	if fit(head.Authority) {
		return head.Authority
	}
	if fit(head.Host) {
		return head.Host
	}
	for id := range ledger.MemberID(head.Setup.Seats) {
		if fit(id) {
			return id
		}
	}
	return ledger.Nobody
}

// gathered reports whether the match can start.
func (s *sequencer) gathered() bool {
	head := s.head
	settled := head.Index
	if head.Setup.Barrier && s.node.Listener != nil {
		settled = back(settled, head.Frames(settleTime))
	}
	seats := 0
	for id := range head.Members {
		if m := &head.Members[id]; m.Plays(settled) {
			seats += m.Seats.Len()
		}
	}
	return seats >= int(head.Setup.Players) && head.Member(head.Authority).Plays(head.Index) && s.quorum.settled()
}

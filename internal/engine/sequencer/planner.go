package sequencer

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// gatherTimeout frees the seat of a peer that vanishes before the start.
	gatherTimeout = 10 * time.Second
	// readyTimeout frees the seat of a peer that is heard and yet never gets to
	// play, which would keep everyone gathering for ever.
	readyTimeout = 40 * time.Second
)

// A planner chooses the controls of the next frame.
type planner struct {
	node      *node.Env
	office    *election.Office
	log       *sealedLog
	clients   *clients
	voters    *voters
	admission *admissions
	judge     *judge
	results   *results
	report    *report

	spoken   uint64 // the members who may have sent entries in this epoch
	governor pacing.RateGovernor
	timers   pacing.Timers
}

// openEpoch forgets who has sent entries.
func (p *planner) openEpoch() { p.spoken = 0 }

// rosterChanged notes the members who have begun to play.
func (p *planner) rosterChanged() {
	for id := range p.log.head.Members {
		if p.log.head.Members[id].Standing == ledger.Active {
			p.spoken |= 1 << id
		}
	}
}

// plan adds the controls for frame i: whatever it takes to bring the ledger in
// line with what the sequencer sees. It holds no queue, so a successor needs
// nothing but the ledger to carry on.
func (p *planner) plan(i ledger.Index, controls []ledger.Control) []ledger.Control {
	head := p.log.head
	for id := range head.Members {
		if head.Members[id].In() {
			controls = p.planMember(i, ledger.MemberID(id), controls)
		}
	}
	if id := p.authority(); id != head.Authority {
		controls = append(controls, ledger.Control{Kind: ledger.SetAuthority, Member: id})
	}
	if p.judge.disputed && !head.Disputed {
		controls = append(controls, ledger.Control{Kind: ledger.Dispute})
	}
	if tick, ok := p.results.concludes(); ok {
		controls = append(controls, ledger.Control{Kind: ledger.Conclude, Value: tick})
	}
	controls = p.report.plan(i, controls)
	if len(controls) > 0 {
		return controls
	}
	if control, c := p.admission.next(); c != nil {
		if p.log.policy.peersAssemble() && p.spoken>>control.Member&1 == 1 {
			// Peers may hold entries of the last process in that place, which
			// only a new epoch makes them forget.
			p.office.Quorum.NeedRenewal(control.Member)
			return nil
		}
		return p.admission.begin(c, control)
	}
	if control, ok := p.voters.plan(i); ok {
		return append(controls, control)
	}
	if !head.Started && p.gathered() {
		return append(controls, ledger.Control{Kind: ledger.Start})
	}
	if rate, ok := p.governor.Rate(head, p.node.Now); ok {
		return append(controls, ledger.Control{Kind: ledger.SetRate, Value: rate})
	}
	return p.timers.Corrections(head, i, p.node.Now)
}

func (p *planner) planMember(i ledger.Index, id ledger.MemberID, controls []ledger.Control) []ledger.Control {
	head, w, c, now := p.log.head, &p.clients.peers[id], p.clients.byMember[id], p.node.Now
	m := &head.Members[id]
	add := func(kind ledger.ControlKind, value uint32, text string) []ledger.Control {
		return append(controls, ledger.Control{Kind: kind, Member: id, Value: value, Text: text})
	}
	p.noteUnready(id)
	silence := now - w.heard
	ready := c.holdsState() && w.ready >= w.heard && silence <= protocol.SilenceLimit/4
	switch {
	case w.goodbye != "":
		return add(ledger.Remove, 0, w.goodbye)
	case silence > head.Setup.RejoinWindow:
		return add(ledger.Remove, 0, "it did not return within the rejoin window")
	case silence > gatherTimeout && !head.Started:
		return add(ledger.Remove, 0, "it vanished before the start")
	case w.unready != 0 && now-w.unready > readyTimeout:
		return add(ledger.Remove, 0, tooSlow(c))
	case w.Quarantined() != m.Quarantined:
		return add(ledger.Quarantine, wire.Bit(w.Quarantined()), "")
	case m.Standing == ledger.Active && m.Seats != 0 && p.log.policy.sitsOut(w, now):
		return add(ledger.Deactivate, 0, "")
	case m.Standing != ledger.Waiting || !ready, head.Paused && inheritsUnseen(head, m):
		return controls
	}
	if frames, ok := p.log.policy.activation(c, head, i); ok {
		return add(ledger.Activate, frames, "")
	}
	return controls
}

// inheritsUnseen reports whether m is new to a seat that no tick has yet shown as left.
// It waits for that tick, or the game would take it for the seat's last player.
func inheritsUnseen(head *ledger.Ledger, m *ledger.Member) bool {
	for seat := range m.Seats.All() {
		if seen := head.Seen[seat]; !m.Played && seen != ledger.Empty && seen != ledger.Left && seen != ledger.Bot {
			return true
		}
	}
	return false
}

// authority returns who should hold that role. It stays where it is while its
// holder is fit, and otherwise goes to the host or the lowest seat.
func (p *planner) authority() ledger.MemberID {
	head := p.log.head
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
func (p *planner) gathered() bool {
	head := p.log.head
	settled := head.Index
	if p.node.Listener != nil {
		settled = ledger.Back(settled, p.log.policy.settleFrames(head))
	}
	seats := 0
	for id := range head.Members {
		if m := &head.Members[id]; m.Plays(settled) {
			seats += m.Seats.Len()
		}
	}
	enough := seats >= int(head.Setup.Players) || p.node.Overdue && seats > 0
	return enough && head.Member(head.Authority).Plays(head.Index) && p.office.Quorum.Settled()
}

// noteUnready starts or stops a member's readyTimeout. It does not run while a
// large setup or keyframe arrives, or while a game on a good link is busy.
func (p *planner) noteUnready(id ledger.MemberID) {
	head, w, c := p.log.head, &p.clients.peers[id], p.clients.byMember[id]
	m := &head.Members[id]
	switch {
	case head.Started || m.Seats == 0 || m.Plays(ledger.Back(head.Index, head.Frames(settleTime))):
		w.unready = 0
	case c == nil || c.Local || c.stage != resumed:
	case c.loading || w.ready < w.heard && c.Measured > 0 && c.RTT < protocol.SilenceLimit/2:
		w.unready = 0
	case w.unready == 0:
		w.unready = p.node.Now
	}
}

func tooSlow(c *client) string {
	const why = "its link is too slow for this match"
	if c == nil || c.Measured == 0 {
		return why
	}
	return fmt.Sprintf("%s, with a round trip of %v", why, c.RTT.Round(100*time.Millisecond))
}

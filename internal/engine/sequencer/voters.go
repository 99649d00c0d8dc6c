package sequencer

import (
	"math"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// voters works out from the connections who agrees with the sequencer, and asks the office what follows from that.
type voters struct {
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
}

// replaceable reports whether another sequencer could take this match over.
func (v *voters) replaceable() bool {
	return v.node.Clustered || v.log.head.Setup.PlayerHosted() && v.node.Listener != nil
}

// agreeing returns the voters for whom agrees holds. One that has said goodbye will
// never vote for another sequencer, so it agrees with everything. So does one
// that has given up.
func (v *voters) agreeing(agrees func(ledger.MemberID) bool) (set uint64) {
	for id := range ledger.Each(v.office.Quorum.Counted(v.node.Leased)) {
		gone := v.clients.peers[id].goodbye != "" || v.gaveUp(id)
		if gone || id == v.log.head.Host || agrees(id) {
			set |= 1 << id
		}
	}
	return set
}

// gaveUp reports whether a relay can be sure that a removed voter has stopped
// looking for a sequencer: it has had none for the rejoin window, as no rival can
// have served it. One that was only kicked may not know, and may still vote.
func (v *voters) gaveUp(id ledger.MemberID) bool {
	n := v.node
	if n.Leased == nil || v.log.head.Members[id].In() {
		return false
	}
	timedOut := n.Now-v.clients.peers[id].heard > v.log.head.Setup.RejoinWindow || !v.log.head.Started
	return timedOut && n.Leased()
}

// follow reports whether a quorum has spoken within a session lately.
func (v *voters) follow() bool { return v.office.Quorum.Met(v.agreeing(v.clients.followedBy)) }

// isQuorum reports whether a set of members, with those who agree with everything, is a quorum.
func (v *voters) isQuorum(set uint64) bool {
	return v.office.Quorum.Met(v.agreeing(func(id ledger.MemberID) bool { return set>>id&1 == 1 }))
}

func (v *voters) advanceDurable() {
	last := v.log.head.Index
	if v.node.Journal != nil {
		last = min(last, v.node.Kept)
	}
	v.office.AdvanceDurable(last, func(i ledger.Index) uint64 {
		if v.node.Keeps() {
			return math.MaxUint64 // the next sequencer asks no voter, so none can hold the match up by staying away
		}
		return v.agreeing(func(id ledger.MemberID) bool {
			c := v.clients.byMember[id]
			return c.holdsState() && c.acked >= i
		})
	})
}

// dispensable reports whether an absent voter should be taken off. From an even
// number that makes a majority smaller, so it is done at once. From an odd one it
// only loses a voter who may be back soon. A relay that hears no quorum leaves the
// voters alone: it is probably the one cut off, and its successor may need them all.
func (v *voters) dispensable(id ledger.MemberID) bool {
	patience := linkTimeout
	if v.office.Quorum.Even() {
		patience = protocol.SilenceLimit
	}
	absent := v.log.head.Members[id].Standing == ledger.Waiting && v.node.Now-v.clients.peers[id].heard > patience
	return absent && id != v.log.head.Host && v.office.Quorum.Met(v.agreeing(v.clients.hears))
}

// plan returns the next change of voters, for frame i.
func (v *voters) plan(i ledger.Index) (control ledger.Control, ok bool) {
	if !v.replaceable() {
		return control, false
	}
	present := func(id ledger.MemberID) bool {
		c := v.clients.byMember[id]
		return v.clients.hears(id) && c != nil && c.stage == resumed
	}
	return v.office.Quorum.Change(v.log.head.Roster, i, present, v.dispensable)
}

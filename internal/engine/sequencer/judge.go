package sequencer

import (
	"math/bits"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A judge knows whose states count, and what they have agreed. A state is agreed when a simulating server
// holds it, or more than half of the players who have a seat, present or not.
type judge struct {
	node    *node.Env
	log     *sealedLog
	clients *clients

	repair.Checkpoints

	electorate uint64 // the members whose states count

	// unproven says that the electorate has shrunk to one, who has yet to run the
	// log again. Until then it agrees with nobody.
	unproven bool

	disputed   bool
	disputedAt ledger.Index // a frame by which the log says so

	// testimony is what each side of the first dispute said, until the log has it.
	testimony []ledger.Control
	testified bool

	milestones repair.Milestones
}

// votes reports whether c's hashes have a say in what is agreed.
func (j *judge) votes(c *client) bool {
	return c.holdsState() && !c.peer.Wrong() && j.electorate>>c.id&1 == 1
}

// carries reports whether a state that these members hold is agreed.
func (j *judge) carries(members uint64) bool { return j.outweighs(members, j.electorate) }

// outweighs reports whether some members are most of all, and hold most of their seats. One
// process is one witness, however many players share it, and they are not overruled by fewer.
func (j *judge) outweighs(some, all uint64) bool {
	return election.Majority(some, all) && (j.node.Dedicated || 2*j.log.seatsOf(some&all).Len() > j.log.seatsOf(all).Len())
}

// present returns the voters who are keeping up.
func (j *judge) present() (set uint64) {
	for id := range ledger.Each(j.electorate) {
		if j.votes(j.clients.byMember[id]) && j.node.Now-j.clients.peers[id].ready < protocol.SilenceLimit {
			set |= 1 << id
		}
	}
	return set
}

// live reports whether enough voters are at hand for new states to be agreed.
func (j *judge) live() bool {
	return j.node.Dedicated || !j.unproven && j.carries(j.present())
}

// count brings the electorate up to date. A newcomer joins it once it has a state.
func (j *judge) count() {
	before := j.electorate
	j.electorate = 0
	for id := range j.log.head.Members {
		m := &j.log.head.Members[id]
		counts := m.In() && (m.Played || m.Standing == ledger.Active || j.clients.peers[id].Reported != 0)
		if j.node.Dedicated {
			counts = ledger.MemberID(id) == j.log.head.Host
		}
		j.electorate |= uint64(wire.Bit(counts)) << id
	}
	switch {
	case bits.OnesCount64(j.electorate) != 1:
		j.unproven = false
	case j.electorate != before && !j.node.Dedicated:
		j.unproven = j.log.head.Started
	}
}

func (j *judge) tend() {
	j.Prepare(j.log.head)
	j.count()
	if j.log.head.Disputed && j.disputedAt == 0 {
		j.disputed, j.disputedAt = true, j.log.head.Index
	}
}

// dispute has the log mark the match as disputed.
func (j *judge) dispute() { j.disputed = true }

// testify keeps the voters' hashes of a frame on which they differ, if it is the first such.
func (j *judge) testify(i ledger.Index, hashes *[ledger.MaxSeats + 1]uint64, voters uint64) {
	if j.testified {
		return
	}
	j.testified = true
	for id := range ledger.Each(voters) {
		j.testimony = append(j.testimony, ledger.Control{Kind: ledger.Testify, Member: id, Value: uint32(i), Text: ledger.ClaimText(hashes[id], "")})
	}
}

func (j *judge) takeTestimony() (controls []ledger.Control) {
	controls, j.testimony = j.testimony, nil
	return controls
}

// prove notes that a voter has run the log again.
func (j *judge) prove() { j.unproven = false }

// soleVoter returns the connection of the lowest member whose state counts, if its hashes have a say.
func (j *judge) soleVoter() *client {
	if c := j.clients.byMember[min(bits.TrailingZeros64(j.electorate), ledger.MaxSeats)]; j.votes(c) {
		return c
	}
	return nil
}

// forgive ends a peer's quarantine.
func (j *judge) forgive(c *client) {
	if c.peer.Repaired() {
		c.Send(protocol.Marshal(protocol.KindVerified, struct{}{}))
	}
	c.peer.Condition = repair.InSync
}

// distrust takes back all that a peer has said of its state from one frame to another.
func (j *judge) distrust(c *client, from, to ledger.Index) {
	w := c.peer
	w.Agreed, w.Differed = min(w.Agreed, ledger.Back(from, 1)), max(w.Differed, to)
	w.Milestone, c.pending = protocol.Mark{}, protocol.Digest{}
	if c.id != ledger.Nobody && j.Prepared() {
		j.Retract(c.id, from, j.carries)
	}
}

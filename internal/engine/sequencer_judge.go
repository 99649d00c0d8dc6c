package engine

import (
	"iter"
	"math/bits"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// health is how a peer's state has compared with the others.
type health struct {
	reported ledger.Index // its latest checkpoint
	agreed   ledger.Index // its latest that is known to be right
	differed ledger.Index // its latest that is known to be wrong
	judged   ledger.Index // an audit has ruled on all up to here
	excused  ledger.Index // digests up to here include a fault that is known
	checked  ledger.Index // it has run the log again up to here, or cannot

	contestedAt time.Duration // when its digest last differed from another that counts
	milestone   mark

	bad       bool // quarantined
	reloaded  bool // and repaired, but not yet verified
	overruled bool // it lost a dispute, and takes the winner's state
	strikes   int
	struckAt  time.Duration
	repairAt  time.Duration
}

// A judge compares the members' hashes. A state is agreed when a simulating server
// holds it, or more than half of the players who have a seat, present or not.
type judge struct {
	s *sequencer
	checkpoints
	auditor auditor

	electorate uint64 // the members whose states count

	// unproven says that the electorate has shrunk to one, who has yet to run the
	// log again. Until then it agrees with nobody.
	unproven bool

	disputed   bool
	disputedAt ledger.Index // a frame by which the log says so

	milestones milestones
}

func (j *judge) init(s *sequencer) { j.s, j.auditor = s, auditor{s: s, judge: j, restUntil: never} }

// each yields the members of a set.
func each(set uint64) iter.Seq[ledger.MemberID] {
	return func(yield func(ledger.MemberID) bool) {
		for ; set != 0 && yield(ledger.MemberID(bits.TrailingZeros64(set))); set &= set - 1 {
		}
	}
}

// sound reports whether c is a member with a state that is not known to be wrong.
func (c *client) sound() bool { return c.holdsState() && !c.watch.bad }

func (c *client) holdsState() bool {
	return c != nil && c.stage == resumed && c.id != ledger.Nobody && !c.loading
}

// votes reports whether c's hashes have a say in what is agreed.
func (j *judge) votes(c *client) bool {
	return c.holdsState() && (!c.watch.bad || c.watch.reloaded) && j.electorate>>c.id&1 == 1
}

// carries reports whether a state that these members hold is agreed.
func (j *judge) carries(members uint64) bool { return j.outweighs(members, j.electorate) }

// outweighs reports whether some members are most of all, and hold most of their seats. One
// process is one witness, however many players share it, and they are not overruled by fewer.
func (j *judge) outweighs(some, all uint64) bool {
	s := j.s
	return majority(some, all) && (s.node.Dedicated || 2*s.seatsOf(some&all).Len() > s.seatsOf(all).Len())
}

// present returns the voters who are keeping up.
func (j *judge) present() (set uint64) {
	s := j.s
	for id := range each(j.electorate) {
		if j.votes(s.byMember[id]) && s.node.now-s.watches[id].ready < silenceLimit {
			set |= 1 << id
		}
	}
	return set
}

// live reports whether enough voters are at hand for new states to be agreed.
func (j *judge) live() bool {
	return j.s.node.Dedicated || !j.unproven && j.carries(j.present())
}

// count brings the electorate up to date. A newcomer joins it once it has a state.
func (j *judge) count() {
	s, before := j.s, j.electorate
	j.electorate = 0
	for id := range s.head.Members {
		m := &s.head.Members[id]
		counts := m.In() && (m.Played || m.Standing == ledger.Active || s.watches[id].reported != 0)
		if s.node.Dedicated {
			counts = ledger.MemberID(id) == s.head.Host
		}
		j.electorate |= uint64(flag(counts)) << id
	}
	switch {
	case bits.OnesCount64(j.electorate) != 1:
		j.unproven = false
	case j.electorate != before && !s.node.Dedicated:
		j.unproven = s.head.Started
	}
}

func (j *judge) tend() {
	s := j.s
	j.prepare(s.head)
	j.count()
	if s.head.Disputed && j.disputedAt == 0 {
		j.disputed, j.disputedAt = true, s.head.Index
	}
	for _, c := range s.clients {
		if d := c.pending; d.index != 0 && c.stage == resumed {
			if cp := j.slot(d.index); cp.index > d.index || cp.index == d.index && cp.settled {
				c.pending = digest{}
				j.compare(c, d)
			}
		}
	}
	j.auditor.tend()
}

// compare checks a peer's digest against those of the voters.
func (j *judge) compare(c *client, d digest) {
	s, w := j.s, c.watch
	if c.loading || w.bad && !w.reloaded || d.index > s.head.Index+keptEntries || s.election != nil || j.ring == nil {
		return
	}
	w.reported = max(w.reported, d.index)
	cp := j.slot(d.index)
	switch {
	case d.index <= w.excused || cp.index > d.index:
	case j.votes(c):
		j.vote(c, j.cast(c.id, d), d.sum)
	case cp.index == d.index && cp.settled:
		j.check(c, cp, d.sum)
	case c.pending.index == 0 || c.pending.index < j.latest.index:
		c.pending = d // its turn comes when the voters have got that far
	}
}

func (j *judge) vote(c *client, cp *checkpoint, sum uint32) {
	s := j.s
	sharing := cp.sharing(sum) & j.electorate
	switch others := cp.reported & j.electorate &^ sharing; {
	case cp.settled:
		j.check(c, cp, sum)
	case j.carries(sharing) && !j.unproven:
		j.settle(cp, sum)
		for id := range each(cp.reported) {
			if voter := s.byMember[id]; j.votes(voter) && cp.index > voter.watch.excused {
				j.check(voter, cp, cp.sums[id])
			}
		}
	case others != 0:
		for id := range each(others) {
			if rival := s.byMember[id]; j.votes(rival) && cp.index > rival.watch.excused {
				c.watch.contestedAt, rival.watch.contestedAt = s.node.now, s.node.now
				j.auditor.open(c, cp, min(c.watch.agreed, rival.watch.agreed))
			}
		}
	case c.watch.bad && !j.live() && (sharing != 1<<c.id || j.present()&^(1<<c.id) == 0):
		j.forgive(c) // it matches all that there is to compare with
	}
}

// check compares a digest with a settled one.
func (j *judge) check(c *client, cp *checkpoint, sum uint32) {
	w := c.watch
	if sum != cp.sum {
		w.differed, w.contestedAt = max(w.differed, cp.index), j.s.node.now
		j.auditor.open(c, cp, w.agreed)
		return
	}
	w.agreed = max(w.agreed, cp.index)
	if w.bad {
		j.forgive(c)
	}
}

func (j *judge) forgive(c *client) {
	if c.watch.reloaded {
		c.send(message(kindVerified, struct{}{}))
	}
	c.watch.bad, c.watch.reloaded = false, false
}

// distrust takes back all that a peer has said of its state from one frame to another.
func (j *judge) distrust(c *client, from, to ledger.Index) {
	w := c.watch
	w.agreed, w.differed = min(w.agreed, back(from, 1)), max(w.differed, to)
	w.milestone, c.pending = mark{}, digest{}
	if c.id != ledger.Nobody && j.ring != nil {
		j.retract(c.id, from, j.carries)
	}
}

// readMilestone notes a whole hash, which goes into a relay's recording once it is agreed.
func (j *judge) readMilestone(c *client, m mark) {
	s := j.s
	if !j.votes(c) || j.unproven || !s.log.has(m.Index) {
		return
	}
	c.watch.milestone = m
	var sharing uint64
	for id := range each(j.electorate) {
		sharing |= uint64(flag(s.watches[id].milestone == m)) << id
	}
	if j.carries(sharing) && j.milestones.agree(m) {
		s.log.at(m.Index).hash = m.Hash
	}
}

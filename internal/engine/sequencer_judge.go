package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
)

// Every few frames each member reports a digest of its recent hashes, which
// costs a byte per tick. The windows overlap, so a lost report leaves no tick
// unchecked. Only when two digests differ are whole hashes sent, in an audit.
const (
	checkpointFrames = 4
	digestWindow     = 32

	// referenceFrames is how often the agreed digest goes back, for members to
	// check on their own side.
	referenceFrames = 8

	keptCheckpoints = 256
)

// health is how a peer's state has compared with the reference.
type health struct {
	reported ledger.Index // its latest checkpoint
	agreed   ledger.Index // its latest that is known to be right
	judged   ledger.Index // an audit has ruled on all up to here
	excused  ledger.Index // digests up to here include a fault that is known

	bad      bool // quarantined
	reloaded bool // and repaired, but not yet verified
	strikes  int
	struckAt time.Duration
	repairAt time.Duration
}

type checkpoint struct {
	digest
	by      *watch // who reported it first
	settled bool
}

// A judge compares the members' hashes.
type judge struct {
	checkpoints []checkpoint
	latest      digest // settled
	audit       *inquiry
	auditedAt   time.Duration
	tiedAt      time.Duration // since when audits have lacked a witness who could decide them
}

func (j *judge) slot(i ledger.Index) *checkpoint {
	return &j.checkpoints[int(i/checkpointFrames)%len(j.checkpoints)]
}

// reference returns a recent agreed digest that is not beyond head.
func (j *judge) reference(head ledger.Index) digest {
	if j.latest.index <= head {
		return j.latest
	}
	if cp := j.slot(head); cp.settled && cp.index == head/checkpointFrames*checkpointFrames {
		return cp.digest
	}
	return digest{}
}

// sound reports whether c is a member with a state that is not known to be wrong.
func (c *client) sound() bool {
	return c != nil && c.stage == resumed && c.id != ledger.Nobody && !c.loading && !c.watch.bad
}

// witness reports whether c's hashes have a say in the reference.
func (s *sequencer) witness(c *client) bool { return c.sound() && (c.local || !s.node.Dedicated) }

// alone reports whether there is no other witness who could confirm c.
func (s *sequencer) alone(c *client) bool {
	for _, other := range s.byMember[:len(s.head.Members)] {
		if other != c && s.witness(other) && s.node.now-other.watch.ready < silenceLimit {
			return false
		}
	}
	return true
}

// compare checks a member's digest against the first that a witness reported.
func (s *sequencer) compare(c *client, d digest) {
	j, w := &s.judge, c.watch
	if c.loading || w.bad && !w.reloaded || d.index > s.head.Index+keptEntries || s.election != nil {
		return
	}
	if w.reported = max(w.reported, d.index); d.index <= w.excused {
		return
	}
	if j.checkpoints == nil {
		j.checkpoints = make([]checkpoint, keptCheckpoints+int(s.head.Frames(s.head.Setup.SpectatorDelay))/checkpointFrames)
	}
	cp := j.slot(d.index)
	switch {
	case cp.index > d.index:
	case cp.index < d.index && s.witness(c):
		if *cp = (checkpoint{digest: d, by: w}); s.alone(c) {
			s.agree(c, cp)
		}
	case cp.index < d.index:
		// Its turn comes when a witness has got that far.
		if c.pending.index == 0 || c.pending.index < j.latest.index {
			c.pending = d
		}
	case cp.sum != d.sum:
		s.dispute(c, cp)
	case cp.settled || cp.by != w:
		s.agree(c, cp)
	}
}

func (s *sequencer) agree(c *client, cp *checkpoint) {
	w := c.watch
	if cp.settled = true; cp.index > s.judge.latest.index {
		s.judge.latest = cp.digest
	}
	cp.by.agreed, w.agreed = max(cp.by.agreed, cp.index), max(w.agreed, cp.index)
	if w.bad {
		s.forgive(c)
	}
}

func (s *sequencer) forgive(c *client) {
	if c.watch.reloaded {
		c.send(message(kindVerified, struct{}{}))
	}
	c.watch.bad, c.watch.reloaded = false, false
}

func (s *sequencer) tendHashes() {
	for _, c := range s.clients {
		if d := c.pending; d.index != 0 && c.stage == resumed {
			if cp := s.judge.slot(d.index); cp.index >= d.index {
				c.pending = digest{}
				s.compare(c, d)
			}
		}
		// With no witness left, a quarantined state is the only one there is.
		if w := c.watch; w.bad && c.stage == resumed && c.id != ledger.Nobody && !c.loading && !s.witnessExpected() {
			s.forgive(c)
		}
	}
	if s.judge.audit != nil {
		s.tendAudit()
	}
}

// mayWitness reports whether a member, connected or not, may have a sound state that counts.
func (s *sequencer) mayWitness(id ledger.MemberID) bool {
	c := s.byMember[id]
	return s.head.Members[id].In() && !s.watches[id].bad && (c == nil || !c.loading) && (!s.node.Dedicated || id == s.head.Host)
}

func (s *sequencer) witnessExpected() bool {
	for id := range s.head.Members {
		if s.mayWitness(ledger.MemberID(id)) {
			return true
		}
	}
	return false
}

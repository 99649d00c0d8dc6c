package engine

import (
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// electionTimeout is how long a player's machine stands before it gives up.
	electionTimeout = 2500 * time.Millisecond

	// stragglerTime is how long a winner waits for the remaining votes, each of
	// which may spare its sender a reload.
	stragglerTime = 250 * time.Millisecond

	// maxEpochLeap is more elections than can fail within a rejoin window.
	maxEpochLeap = 2048
)

// An election begins an epoch. Voters promise to take no more frames of an
// older one, and the winner continues from the longest log among them.
//
// A renewal is the host of a barrier mesh electing itself again. Its peers
// build frames without it, so that is how it stops them at one point, in order
// to go on without a member. It needs only half, as nobody else can ask for it.
type election struct {
	epoch   uint32
	renewal bool
	began   time.Duration
	wonAt   time.Duration
	votes   []castVote
	excused uint64

	best    *ledger.Ledger
	bestLog frameLog // empty while the best log is the sequencer's own
}

type castVote struct {
	key         ledger.Key
	incarnation ledger.Index
	epoch       uint32
	index       ledger.Index
}

func (v castVote) beyond(l *ledger.Ledger) bool {
	return l == nil || v.epoch > l.Epoch() || v.epoch == l.Epoch() && v.index > l.Index
}

// inherit gives a candidate's sequencer the log of its member.
func (s *sequencer) inherit(m *member) {
	s.head = m.head.Clone()
	s.log.copyFrom(&m.log, max(m.log.first, back(m.log.last, keptFrames)), m.log.last)
	s.durable = m.durable
}

func (s *sequencer) stand(epoch uint32, renewal bool) {
	s.election = &election{epoch: epoch, renewal: renewal, began: s.node.now, wonAt: never, best: s.head}
	for _, c := range s.clients {
		if c.stage == admitting {
			c.stage, c.id = greeted, ledger.Nobody
		}
	}
}

// renew starts a renewal that deactivates some members.
func (s *sequencer) renew(excused uint64) {
	s.stand(s.epoch+1, true)
	s.election.excused, s.quorum.renewal = excused, 0
}

// outranked reports whether c has made a promise that keeps it from this
// sequencer. If enough voters are at hand, that calls for a new election.
func (s *sequencer) outranked(c *client) bool {
	h, e := &c.hello, s.election
	if e == nil && h.Promised <= s.epoch || e != nil && (h.Promised < e.epoch || c.balloted == e.epoch ||
		h.Promised == e.epoch && h.VotedFor == s.node.ID() && h.VotedFor != ledger.Nobody) {
		return false
	}
	now := s.node.now
	if s.head == nil {
		if s.believes(c) || e != nil && e.best != nil && memberOf(e.best, c.key) != ledger.Nobody {
			s.stand(h.Promised+1, false)
		}
	} else if id := memberOf(s.head, c.key); s.head.Member(id).In() && s.replaceable() && s.couldWin() &&
		h.Promised < s.head.Epoch()+maxEpochLeap && (e == nil || now-e.began > 2*stragglerTime+s.precedence()) &&
		(s.watches[id].upsetAt == 0 || now-s.watches[id].upsetAt > electionTimeout) {
		s.watches[id].upsetAt = now
		s.stand(h.Promised+1, false)
	}
	return true
}

// precedence is how much longer than the lowest seat this candidate waits before
// it tries again, so that two rivals do not keep trying at the same moment.
func (s *sequencer) precedence() time.Duration {
	if s.node.member == nil {
		return 0
	}
	return time.Duration(bits.OnesCount64(s.head.Voters()&(1<<s.node.ID()-1))) * candidacyStagger
}

func (s *sequencer) couldWin() bool {
	var present uint64
	for _, c := range s.clients {
		if id := voterOf(s.head, c.key, c.hello.Incarnation); id != ledger.Nobody && c.stage != dropped && c.silence() < 2*silenceLimit {
			present |= 1 << id
		}
	}
	return majority(present, s.head.Voters())
}

func (s *sequencer) campaign() {
	e, n := s.election, s.node
	expected := 0
	for _, c := range s.clients {
		h := &c.hello
		if c.stage == dropped || h.Incarnation == 0 || h.Match != n.setup.Match {
			continue
		}
		s.takeVote(c)
		if c.balloted != e.epoch && h.Promised <= e.epoch {
			b := ballot{Epoch: e.epoch, Candidate: n.ID(), Renewal: e.renewal}
			// Anybody can claim to have been admitted, and the ledger holds live inputs.
			if s.head != nil && s.head.Member(memberOf(s.head, c.key)).In() {
				b.Ledger = s.head.Encode()
			}
			c.balloted = e.epoch
			c.send(message(kindBallot, b))
		}
		if c.silence() < silenceLimit && !e.counted(c.key) && (c.id == ledger.Nobody || e.excused>>c.id&1 == 0) {
			expected++
		}
	}
	switch won := s.won(); {
	case won && e.wonAt == never:
		e.wonAt = n.now
		fallthrough
	case won:
		if expected == 0 || n.now-e.wonAt > stragglerTime {
			s.takeOffice(nil)
		}
	case n.member == nil && n.now-e.began > n.setup.RejoinWindow:
		n.fail(fmt.Errorf("%w: too few players came to take it over", ErrLost))
	case n.member != nil && !e.renewal && n.now-e.began > electionTimeout:
		s.dissolve("the election failed")
	}
}

func (e *election) counted(key ledger.Key) bool {
	return slices.ContainsFunc(e.votes, func(v castVote) bool { return v.key == key })
}

// takeVote counts c's vote, unless it has no state and there is no other log
// yet by which to tell whether continuing from its own would strand every state.
// A stranger's vote waits for another log too.
func (s *sequencer) takeVote(c *client) {
	if v, e := c.vote, s.election; v != nil && (e == nil || e.best != nil || !v.Stateless && s.believes(c)) {
		c.vote = nil
		s.readVote(c.key, c.hello.Incarnation, *v)
	}
}

func (s *sequencer) readVote(key ledger.Key, incarnation ledger.Index, v vote) {
	e, setup := s.election, s.node.setup
	if e == nil || v.Epoch != e.epoch || e.counted(key) || len(e.votes) > 2*ledger.MaxSeats {
		return
	}
	l, err := ledger.Decode(setup, v.Ledger)
	if err != nil || l.Epoch() >= e.epoch {
		return
	}
	cast := castVote{key, incarnation, l.Epoch(), l.Index}
	if v.Stateless && e.best != nil && ledger.Common(e.best, l) < v.From {
		// Its log starts beyond every state there is, so continuing from it would
		// strand them all. Its frames have not counted toward durability.
		cast.epoch, cast.index = 0, 0
	}
	e.votes = append(e.votes, cast)
	// A stranger's word is not taken for the log.
	if (cast.beyond(e.best) || e.reachesFurtherBack(cast, v.From)) && (e.best == nil || memberOf(e.best, key) != ledger.Nobody) {
		if log, ok := importLog(l, v.From, v.Frames); ok {
			e.best, e.bestLog = l, log
		}
	}
}

// reachesFurtherBack reports whether a vote's log ends where the best one does, and begins earlier.
func (e *election) reachesFurtherBack(v castVote, from ledger.Index) bool {
	return e.bestLog.count > 0 && v.epoch == e.best.Epoch() && v.index == e.best.Index && from < e.bestLog.first
}

func (s *sequencer) won() bool {
	e, n := s.election, s.node
	if e.best == nil {
		return false
	}
	var set uint64
	own := n.member == nil
	for _, v := range e.votes {
		if v.beyond(e.best) {
			continue
		}
		own = own || v.key == n.member.key
		if id := memberOf(e.best, v.key); id != ledger.Nobody && e.renewal {
			set |= 1 << id
		} else {
			id = voterOf(e.best, v.key, v.incarnation)
			if id != ledger.Nobody {
				set |= 1 << id
			}
		}
	}
	if e.renewal {
		return own && s.quorum.met(s.voters(func(id ledger.MemberID) bool { return set>>id&1 == 1 }))
	}
	return own && majority(set, e.best.Voters())
}

// takeOffice continues from the best log, with an epoch whose first frame has controls.
func (s *sequencer) takeOffice(controls []ledger.Control) {
	e, n := s.election, s.node
	if e.bestLog.count > 0 {
		s.splice(e.best, &e.bestLog)
	}
	head, host := s.head, n.ID()
	if n.member != nil && (!head.Member(host).In() || head.Members[host].Incarnation != n.member.incarnation) {
		s.dissolve("the candidate is no longer in the match")
		return
	}
	q := &s.quorum
	if voters := head.Voters(); !e.renewal {
		*q = quorum{before: head.Former, after: voters, forgetful: head.Former &^ voters}
	} else if q.after != voters {
		q.after = voters // the change that was on its way did not make it
	}
	absent := e.excused
	for id := range head.Members {
		m, w := &head.Members[id], &s.watches[id]
		if s.epoch == 0 {
			*w = watch{heard: n.now, follows: n.now, ready: n.now, goodbye: w.goodbye, holds: max(s.log.first, 1), health: health{bad: m.Quarantined}}
		}
		if e.counted(m.SeatKey) {
			w.follows = n.now
		}
		if m.Standing == ledger.Active && ledger.MemberID(id) == head.Host && !e.counted(m.SeatKey) || w.goodbye != "" {
			absent |= 1 << id
		}
	}
	controls = append(controls, deactivations(absent)...)
	if m := head.Member(host); head.Setup.Assembled() && !m.Plays(head.Index+2) {
		controls = append(controls, ledger.Control{Kind: ledger.Activate, Member: host, Value: 1})
	}
	s.election = nil
	for _, c := range s.clients {
		if c.stage >= welcomed {
			c.stage, c.greetedAt = greeted, n.now
			if c.id != ledger.Nobody {
				s.byMember[c.id] = nil
			}
		}
	}
	s.beginEpoch(e.epoch, host, controls)
	s.admit()
}

// splice makes the sequencer's log lead up to best, keeping what it can of its own.
func (s *sequencer) splice(best *ledger.Ledger, frames *frameLog) {
	if s.head != nil && ledger.Common(s.head, best) >= frames.first && s.log.has(frames.first) {
		s.supply.withdraw(ledger.Common(s.head, best))
		s.log.dropAfter(frames.first)
		s.log.copyFrom(frames, frames.first+1, frames.last)
	} else {
		s.log = *frames
		s.supply.init(s)
	}
	s.head = best
}

func (s *sequencer) beginEpoch(epoch uint32, host ledger.MemberID, controls []ledger.Control) {
	f := &s.frame
	f.Repeat(s.log.find(s.head.Index))
	f.Controls = append([]ledger.Control{{Kind: ledger.BeginEpoch, Member: host, Value: epoch}}, controls...)
	s.epoch, s.epochStart, s.spoken, s.suspended = epoch, s.head.Index+1, 0, false
	s.controlsUntil, s.quorum.changedAt, s.nextSeal = s.epochStart, s.epochStart, s.node.now
	s.judge.auditor.inquiry = nil
	for _, b := range s.blocks {
		b.placed = 0
	}
	s.append(f)
}

// fork makes this node the only player of a match that goes on without the others.
func (s *sequencer) fork(epoch uint32) {
	s.stand(epoch, false)
	s.takeOffice([]ledger.Control{{Kind: ledger.Fork, Member: s.node.ID()}})
	s.quorum = quorum{after: 1 << s.node.ID(), changedAt: s.epochStart}
}

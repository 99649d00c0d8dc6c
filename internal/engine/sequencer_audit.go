package engine

import (
	"math/bits"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// quarantineStreak is how many bad frames in a row call for a repair.
	quarantineStreak = 5

	auditFrames  = 800
	auditTimeout = 3 * time.Second
	auditRest    = 100 * time.Millisecond

	// rerunTimeout is how long a re-run may take, beyond twice the time that its frames cover.
	rerunTimeout = 10 * time.Second

	// maxRounds is how many re-runs in a row may fail to bring the voters together.
	maxRounds = 3
)

// An auditor finds out who is wrong when digests differ. It gathers whole hashes, and
// rules by the agreed ones. Where none is agreed, the voters run the log again. If
// each gets its own result, the match is disputed, and one side is ruled against.
type auditor struct {
	s         *sequencer
	judge     *judge
	inquiry   *inquiry
	restUntil time.Duration

	rounds    int
	roundsAt  ledger.Index // the frame that the last of them reached
	vouchedAt time.Duration

	// deadlock is the voters who each got their own result, while others who could
	// outvote a side are away, and electorate who had a say then.
	deadlock, electorate uint64
}

// An inquiry is one audit.
type inquiry struct {
	audit
	began   time.Duration
	suspect *client
	at      ledger.Index // its checkpoint that differed
	settled bool         // from one that was agreed

	rerunners []*client // nil while the hashes are being gathered
	contested bool
	mended    bool
}

// open begins an audit, from the last frame that is known to be right.
func (a *auditor) open(c *client, cp *checkpoint, right ledger.Index) {
	s := a.s
	waits := !cp.settled && a.deadlock != 0 && a.judge.present()&^a.deadlock == 0 && a.judge.electorate == a.electorate
	if a.inquiry != nil || s.node.now < a.restUntil || waits {
		return
	}
	from := max(min(right, back(cp.index, digestWindow)), back(cp.index, auditFrames)) + 1
	a.inquiry = &inquiry{audit: audit{from, cp.index + quarantineStreak}, began: s.node.now, suspect: c, at: cp.index, settled: cp.settled}
	for _, other := range s.clients {
		other.reply = nil
		if other == c || other.sound() || a.judge.votes(other) {
			other.send(message(kindAudit, a.inquiry.audit))
		}
	}
}

func (a *auditor) close() {
	a.inquiry, a.restUntil = nil, a.s.node.now+auditRest
	for _, c := range a.s.clients {
		c.reply = nil
	}
}

func (a *auditor) readHashes(c *client, h hashes) {
	q := a.inquiry
	if q != nil && q.rerunners == nil && h.To == q.To && h.From >= q.From && len(h.Ticks) == len(h.Hashes) && int64(h.From)+int64(len(h.Hashes)) <= int64(q.To)+1 {
		c.reply = &h
	}
}

func (h *hashes) at(i ledger.Index) (uint64, bool) {
	if h == nil || i < h.From || int(i-h.From) >= len(h.Hashes) {
		return 0, false
	}
	return h.Hashes[i-h.From], true
}

func (a *auditor) tend() {
	j := a.judge
	if j.unproven {
		if c := a.s.byMember[bits.TrailingZeros64(j.electorate)]; j.votes(c) {
			a.orderRerun(c)
		}
	}
	switch q := a.inquiry; {
	case q == nil:
	case q.rerunners != nil:
		a.tendReruns(q)
	case a.gathered(q):
		a.weigh(q)
	}
}

// gathered reports whether there is no reply left that is worth waiting for.
func (a *auditor) gathered(q *inquiry) bool {
	s := a.s
	waited := s.node.now - q.began
	if waited >= auditTimeout {
		return true
	}
	_, decided := a.agreedHash(q.To)
	hurry := decided && waited >= auditTimeout/8
	return !slices.ContainsFunc(s.clients, func(c *client) bool {
		return c.reply == nil && (c == q.suspect || a.judge.votes(c) && s.hears(c.id) && !hurry)
	})
}

// weigh rules on the replies, or else has the log run again.
func (a *auditor) weigh(q *inquiry) {
	s, j := a.s, a.judge
	truth := a.reference(q, false)
	rivals := a.rivals(q, truth)
	a.deadlock = 0
	if j.latest.index > a.roundsAt {
		a.rounds = 0
	}
	// A sole player has nobody to agree with, so a spectator's objection is worth a check.
	doubted := !s.node.Dedicated && bits.OnesCount64(j.electorate) == 1 && !j.votes(q.suspect) && q.suspect.watch.strikes == 0 &&
		(a.vouchedAt == 0 || s.node.now-a.vouchedAt > rerunTimeout)
	lost := slices.ContainsFunc(rivals, func(c *client) bool { return c.watch.overruled && s.node.now-c.watch.struckAt < strikeMemory })
	switch sole := s.byMember[min(bits.TrailingZeros64(j.electorate), ledger.MaxSeats)]; {
	case doubted && j.votes(sole):
		a.vouchedAt = s.node.now
		a.startReruns(q, []*client{sole})
	case len(rivals) == 0:
		a.pass(q, truth)
	case lost || a.rounds >= maxRounds:
		a.dispute(q)
	default:
		q.contested = true
		a.rounds++
		a.startReruns(q, rivals)
	}
}

// rivals returns the voters who differ on a frame of which no hash is agreed. It leaves
// out those who are wrong on another frame already.
func (a *auditor) rivals(q *inquiry, truth reference) (list []*client) {
	voters := slices.DeleteFunc(slices.Clone(a.s.clients), func(c *client) bool {
		return !a.judge.votes(c) || c.reply == nil || truth.judge(c).Repair
	})
	for i := q.From; i <= q.To; i++ {
		if truth.at(i).known {
			continue
		}
		seen := map[uint64]bool{}
		for _, c := range voters {
			if hash, ok := c.reply.at(i); ok && i > c.watch.judged {
				seen[hash] = true
			}
		}
		if len(seen) > 1 {
			return voters
		}
	}
	return nil
}

func (a *auditor) startReruns(q *inquiry, voters []*client) {
	q.rerunners, q.began = voters, a.s.node.now
	for _, c := range voters {
		a.orderRerun(c)
	}
}

// orderRerun has c run the log again, unless it is at that already.
func (a *auditor) orderRerun(c *client) {
	if w := c.watch; !c.rerunning {
		c.rerunning = true
		c.send(message(kindRerun, rerunOrder{Known: w.bad && !w.reloaded, Explain: w.strikes == 0 || a.s.node.now-w.struckAt > strikeMemory}))
	}
}

func (a *auditor) tendReruns(q *inquiry) {
	s, waiting := a.s, false
	for _, c := range q.rerunners {
		if !c.holdsState() || c.reply == nil {
			a.close() // what is left of the difference shows in the next digests
			return
		}
		frames := time.Duration(min(back(s.head.Index, c.watch.agreed), maxPastFrames) + 2*anchorTicks)
		waiting = waiting || c.rerunning && s.node.now-q.began < rerunTimeout+2*frames*s.head.Period()
	}
	switch {
	case waiting:
	case q.mended:
		a.roundsAt = s.head.Index
		a.close()
	case q.contested:
		a.awaitAbsent(q)
	default:
		a.pass(q, a.reference(q, false))
	}
}

func (a *auditor) readRerun(c *client, r rerunReport) {
	s, j, w := a.s, a.judge, c.watch
	if r.Bad != 0 {
		w.result = mark{}
	}
	if !c.rerunning || c.loading || r.To > s.head.Index+keptEntries || r.Bad > r.To {
		return
	}
	c.rerunning, w.checked = false, r.To
	if r.To == 0 {
		w.checked = s.head.Index
	}
	if j.votes(c) {
		j.unproven = false
	}
	if r.Bad == 0 {
		return
	}
	if q := a.inquiry; q != nil && slices.Contains(q.rerunners, c) {
		q.mended = true
	} else {
		c.reply = nil
	}
	j.distrust(c, r.Bad, r.To)
	w.judged, w.excused, c.explains = r.To, r.To, true
	if w.bad && !w.reloaded {
		w.reloaded, c.transfer = true, nil
		return
	}
	a.strike(w)
	a.announce(c, verdict{Seat: int8(seatOf(s.head, c.id)), Index: r.Bad, Tick: r.Tick, Repaired: true, Diverging: w.strikes >= divergingStrikes}, false)
}

// awaitAbsent lets each side play on in its own state for as long as absent players could
// still make one of them agreed. Otherwise it goes to a dispute.
func (a *auditor) awaitAbsent(q *inquiry) {
	j := a.judge
	hashes, replied := a.repliesAt(q.To)
	leading, _ := a.leadingHash(q.To)
	if absent := j.electorate &^ replied; absent == 0 || !j.carries(holders(&hashes, replied, leading)|absent) {
		a.dispute(q)
		return
	}
	a.deadlock, a.electorate, a.rounds = replied|j.present(), j.electorate, 0
	a.close()
}

// dispute marks the match, and lets play go on from one side.
func (a *auditor) dispute(q *inquiry) {
	a.judge.disputed, a.rounds = true, 0
	a.pass(q, a.reference(q, true))
}

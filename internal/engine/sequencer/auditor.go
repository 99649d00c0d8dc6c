package sequencer

import (
	"math/bits"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

const (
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
	node    *node.Env
	log     *sealedLog
	clients *clients
	delay   *spectatorDelay
	judge   *judge
	supply  *supply

	inquiry   *inquiry
	restUntil time.Duration

	rounds    int
	roundsAt  ledger.Index // the frame that the last of them reached
	vouchedAt time.Duration

	// deadlock is the voters who each got their own result, while others who could
	// outvote a side are away, and electorate who had a say then.
	deadlock, electorate uint64
}

// auditState is what the comparison of states keeps for each client.
type auditState struct {
	pending   protocol.Digest  // which the voters have yet to reach
	reply     *protocol.Hashes // to the present audit
	rerunning bool
	explains  bool // it may send one explanation
}

// An inquiry is one audit.
type inquiry struct {
	protocol.Audit
	began   time.Duration
	suspect *client
	at      ledger.Index // its checkpoint that differed
	settled bool         // from one that was agreed

	rerunners []*client // nil while the hashes are being gathered
	contested bool
	mended    bool
}

// open begins an audit, from the last frame that is known to be right.
func (a *auditor) open(c *client, cp *repair.Checkpoint, right ledger.Index) {
	waits := !cp.Settled && a.deadlock != 0 && a.judge.present()&^a.deadlock == 0 && a.judge.electorate == a.electorate
	if a.inquiry != nil || a.node.Now < a.restUntil || waits || a.leftToVerifier() {
		return
	}
	from := max(min(right, ledger.Back(cp.Index, protocol.DigestWindow)), ledger.Back(cp.Index, protocol.AuditFrames)) + 1
	a.inquiry = &inquiry{Audit: protocol.Audit{From: from, To: cp.Index + repair.QuarantineStreak}, began: a.node.Now, suspect: c, at: cp.Index, settled: cp.Settled}
	for _, other := range a.clients.all {
		other.reply = nil
		if other == c || other.sound() || a.judge.votes(other) {
			other.Send(protocol.Marshal(protocol.KindAudit, a.inquiry.Audit))
		}
	}
}

// abandon ends any audit, whose frames a new epoch may have replaced.
func (a *auditor) abandon() { a.inquiry = nil }

func (a *auditor) close() {
	a.inquiry, a.restUntil = nil, a.node.Now+auditRest
	for _, c := range a.clients.all {
		c.reply = nil
	}
}

func (a *auditor) readHashes(c *client, h protocol.Hashes) {
	q := a.inquiry
	if q == nil || q.rerunners != nil {
		return
	}
	inRange := h.To == q.To && h.From >= q.From && int64(h.From)+int64(len(h.Hashes)) <= int64(q.To)+1
	if inRange && len(h.Ticks) == len(h.Hashes) {
		c.reply = &h
	}
}

func (a *auditor) tend() {
	j := a.judge
	if j.unproven {
		if c := j.soleVoter(); c != nil {
			c.orderRerun(a.node.Now)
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
	waited := a.node.Now - q.began
	if waited >= auditTimeout {
		return true
	}
	_, decided := a.agreedHash(q.To)
	hurry := decided && waited >= auditTimeout/8
	return !slices.ContainsFunc(a.clients.all, func(c *client) bool {
		awaited := c == q.suspect || !hurry && a.judge.votes(c) && a.clients.hears(c.id)
		return awaited && c.reply == nil
	})
}

// weigh rules on the replies, or else has the log run again.
func (a *auditor) weigh(q *inquiry) {
	j := a.judge
	truth := a.reference(q, false)
	rivals := a.rivals(q, truth)
	a.deadlock = 0
	if j.Latest.Index > a.roundsAt {
		a.rounds = 0
	}
	// A sole player has nobody to agree with, so a spectator's objection is worth a check.
	alone := !a.node.Dedicated && bits.OnesCount64(j.electorate) == 1
	firstObjection := !j.votes(q.suspect) && q.suspect.peer.Strikes == 0
	doubted := alone && firstObjection && (a.vouchedAt == 0 || a.node.Now-a.vouchedAt > rerunTimeout)
	lost := slices.ContainsFunc(rivals, func(c *client) bool { return c.peer.Overruled && a.node.Now-c.peer.StruckAt < repair.StrikeMemory })
	switch sole := j.soleVoter(); {
	case doubted && sole != nil:
		a.vouchedAt = a.node.Now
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
func (a *auditor) rivals(q *inquiry, truth repair.Reference) (list []*client) {
	voters := slices.DeleteFunc(slices.Clone(a.clients.all), func(c *client) bool {
		return !a.judge.votes(c) || c.reply == nil || truth.Rule(c.reply, c.peer.Judged).Repair
	})
	for i := q.From; i <= q.To; i++ {
		if truth.At(i).Known {
			continue
		}
		seen := map[uint64]bool{}
		for _, c := range voters {
			if hash, ok := c.reply.At(i); ok && i > c.peer.Judged {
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
	q.rerunners, q.began = voters, a.node.Now
	for _, c := range voters {
		c.orderRerun(a.node.Now)
	}
}

// orderRerun has c run the log again, unless it is at that already.
func (c *client) orderRerun(now time.Duration) {
	if w := c.peer; !c.rerunning {
		c.rerunning = true
		c.Send(protocol.Marshal(protocol.KindRerun, protocol.RerunOrder{Known: w.Wrong(), Explain: !w.StruckLately(now)}))
	}
}

func (a *auditor) tendReruns(q *inquiry) {
	waiting := false
	for _, c := range q.rerunners {
		if !c.holdsState() || c.reply == nil {
			a.close() // what is left of the difference shows in the next digests
			return
		}
		frames := time.Duration(min(ledger.Back(a.log.head.Index, c.peer.Agreed), protocol.MaxPastFrames) + 2*protocol.AnchorTicks)
		waiting = waiting || c.rerunning && a.node.Now-q.began < rerunTimeout+2*frames*a.log.head.Period()
	}
	switch {
	case waiting:
	case q.mended:
		a.roundsAt = a.log.head.Index
		a.close()
	case q.contested:
		a.awaitAbsent(q)
	default:
		a.pass(q, a.reference(q, false))
	}
}

func (a *auditor) readRerun(c *client, r protocol.RerunReport) {
	j, w := a.judge, c.peer
	if r.Bad != 0 {
		w.result = protocol.Mark{}
	}
	if !c.rerunning || c.loading || r.To > a.log.head.Index+protocol.KeptEntries || r.Bad > r.To {
		return
	}
	c.rerunning, w.Checked = false, r.To
	if r.To == 0 {
		w.Checked = a.log.head.Index
	}
	if j.votes(c) {
		j.prove()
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
	w.Judged, w.Excused, c.explains = r.To, r.To, true
	if w.Wrong() {
		w.Condition, c.transfer = repair.Unverified, nil
		return
	}
	w.Strike(a.node.Now)
	a.announce(c, protocol.Verdict{Seat: int8(ledger.SeatOf(a.log.head, c.id)), Index: r.Bad, Tick: r.Tick, Repaired: true, Diverging: w.Diverging()}, false)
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

// dispute marks the match, and lets play go on from one side unless it was booked.
func (a *auditor) dispute(q *inquiry) {
	a.judge.dispute()
	a.rounds = 0
	for i := q.From; i <= q.To; i++ {
		hashes, replied := a.repliesAt(i)
		if leading, _ := a.leadingHash(i); holders(&hashes, replied, leading) != replied {
			a.judge.testify(i, &hashes, replied)
			break
		}
	}
	if a.leftToVerifier() {
		a.close()
	} else {
		a.pass(q, a.reference(q, true))
	}
}

// leftToVerifier reports whether the match is ending on a dispute, in which nobody is overruled.
func (a *auditor) leftToVerifier() bool {
	return a.judge.disputed && a.log.head.Setup.Booking != nil
}

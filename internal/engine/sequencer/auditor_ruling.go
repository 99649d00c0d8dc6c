package sequencer

import (
	"math/bits"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// reference collects the agreed hashes. In a dispute, it chooses the others.
func (a *auditor) reference(q *inquiry, choose bool) repair.Reference {
	r := repair.Reference{From: q.From}
	for i := q.From; i <= q.To; i++ {
		var h repair.ReferenceHash
		h.Hash, h.Known = a.agreedHash(i)
		if choose && !h.Known {
			h.Hash, h.Known = a.leadingHash(i)
			h.Undecided = true
		}
		r.Frames = append(r.Frames, h)
	}
	return r
}

// repliesAt returns the voters' hashes of frame i, and who gave one.
func (a *auditor) repliesAt(i ledger.Index) (hashes [ledger.MaxSeats + 1]uint64, replied uint64) {
	for id := range ledger.Each(a.judge.electorate) {
		if c := a.clients.byMember[id]; a.judge.votes(c) {
			hash, ok := c.reply.At(i)
			hashes[id], replied = hash, replied|uint64(wire.Bit(ok))<<id
		}
	}
	return hashes, replied
}

func holders(hashes *[ledger.MaxSeats + 1]uint64, replied, hash uint64) (set uint64) {
	for id := range ledger.Each(replied) {
		set |= uint64(wire.Bit(hashes[id] == hash)) << id
	}
	return set
}

// agreedHash returns the hash of frame i that a majority gives now, or gave in a digest.
func (a *auditor) agreedHash(i ledger.Index) (hash uint64, known bool) {
	j := a.judge
	hashes, replied := a.repliesAt(i)
	for id := range ledger.Each(replied) {
		if !j.unproven && j.carries(holders(&hashes, replied, hashes[id])) {
			return hashes[id], true
		}
	}
	vouchers := j.Vouchers(i) & replied
	for id := range ledger.Each(vouchers) {
		return hashes[id], holders(&hashes, vouchers, hashes[id]) == vouchers
	}
	return 0, false
}

// leadingHash returns the hash of frame i that most voters have. A tie goes to a game
// that is over, so that nobody can keep it going, then to the host, the authority and the lowest seat.
func (a *auditor) leadingHash(i ledger.Index) (hash uint64, known bool) {
	best := uint32(0)
	hashes, replied := a.repliesAt(i)
	for id := range ledger.Each(replied) {
		rank := 4*wire.Bit(a.clients.peers[id].result.Index != 0) + 2*wire.Bit(id == a.log.head.Host) + wire.Bit(id == a.log.head.Authority)
		rank += 8 * uint32(bits.OnesCount64(holders(&hashes, replied, hashes[id])))
		if rank > best {
			hash, best = hashes[id], rank
		}
	}
	return hash, best > 0
}

// pass rules on every reply, and ends the audit.
func (a *auditor) pass(q *inquiry, truth repair.Reference) {
	j := a.judge
	type finding struct {
		*client
		repair.Ruling
	}
	var findings []finding
	for _, c := range a.clients.all {
		w, h := c.peer, c.reply
		if h == nil || c.stage != resumed || c.loading {
			continue
		}
		r := truth.Rule(h, w.Judged)
		if !r.Compared && c == q.suspect && q.settled && len(h.Ticks) > 0 && q.at > w.Judged {
			// It is too far behind for anyone to have its hashes, but the digest is proof enough.
			r.Index, r.Tick, r.Repair, r.Last = q.at, h.Ticks[min(int(ledger.Back(q.at, h.From)), len(h.Ticks)-1)], true, q.To
		}
		if r.Last != 0 {
			w.Judged, w.Excused = max(w.Judged, r.Last), max(w.Excused, r.Last+protocol.DigestWindow-1)
		}
		if r.Index == 0 {
			continue
		}
		j.distrust(c, r.Index, r.Last)
		if r.Repair {
			w.Condition, w.Overruled = repair.FoundWrong, r.Overruled
		}
		findings = append(findings, finding{c, r})
	}
	// No ruling is enforced until all are made, since each takes a donor away.
	for _, x := range findings {
		a.enforce(x.client, x.Verdict)
	}
	a.close()
}

// enforce announces a ruling, and asks for the evidence and the repair.
func (a *auditor) enforce(c *client, v protocol.Verdict) {
	w := c.peer
	w.Strike(a.node.Now)
	v.Seat, v.Diverging, c.explains = int8(ledger.SeatOf(a.log.head, c.id)), w.Diverging(), true
	if w.Strikes == 1 {
		v.Evidence = a.supply.seekEvidence(c, v)
	}
	a.announce(c, v, true)
}

// announce tells the other peers of c's mismatch, and c too unless it found that itself.
func (a *auditor) announce(c *client, v protocol.Verdict, toOwn bool) {
	for _, other := range a.clients.all {
		v.Own = other == c
		if other.stage == resumed && (toOwn || !v.Own) {
			other.Send(protocol.Marshal(protocol.KindVerdict, v))
		}
	}
	if n := a.node; n.IsRelay() {
		v.Own = false
		d := v.Desync()
		n.Stats.Mismatches++
		n.Emit(model.Event{Kind: model.EventMismatch, Tick: model.Tick(v.Tick), Seat: d.Seat, Desync: &d})
	}
}

// explain passes on what a peer found when it compared its state with the reference.
func (a *auditor) explain(c *client, e protocol.Explanation) {
	if !c.explains {
		return
	}
	c.explains, e.Seat = false, int8(ledger.SeatOf(a.log.head, c.id))
	for _, other := range a.clients.all {
		if other != c && other.stage == resumed {
			a.delay.sendLive(other, protocol.Marshal(protocol.KindExplanation, e))
		}
	}
	if a.node.IsRelay() {
		a.node.Emit(e.Event())
	}
}

package engine

import (
	"math/bits"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// Repairs of one peer are spaced out from firstBackoff, doubling to
	// maxBackoff, until it has stayed in sync for strikeMemory.
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 30 * time.Second
	strikeMemory = 2 * maxBackoff

	divergingStrikes = 3
)

// A reference holds the hashes that an audit rules by.
type reference struct {
	from   ledger.Index
	frames []referenceHash
}

type referenceHash struct {
	hash      uint64
	known     bool
	undecided bool // it was chosen in a dispute
}

func (r reference) at(i ledger.Index) referenceHash { return r.frames[i-r.from] }

// reference collects the agreed hashes. In a dispute, it chooses the others.
func (a *auditor) reference(q *inquiry, choose bool) reference {
	r := reference{from: q.From}
	for i := q.From; i <= q.To; i++ {
		var h referenceHash
		h.hash, h.known = a.agreedHash(i)
		if choose && !h.known {
			h.hash, h.known = a.leadingHash(i)
			h.undecided = true
		}
		r.frames = append(r.frames, h)
	}
	return r
}

// repliesAt returns the voters' hashes of frame i, and who gave one.
func (a *auditor) repliesAt(i ledger.Index) (hashes [ledger.MaxSeats + 1]uint64, replied uint64) {
	for id := range each(a.judge.electorate) {
		if c := a.s.byMember[id]; a.judge.votes(c) {
			hash, ok := c.reply.at(i)
			hashes[id], replied = hash, replied|uint64(flag(ok))<<id
		}
	}
	return hashes, replied
}

func holders(hashes *[ledger.MaxSeats + 1]uint64, replied, hash uint64) (set uint64) {
	for id := range each(replied) {
		set |= uint64(flag(hashes[id] == hash)) << id
	}
	return set
}

// agreedHash returns the hash of frame i that a majority gives now, or gave in a digest.
func (a *auditor) agreedHash(i ledger.Index) (hash uint64, known bool) {
	j := a.judge
	hashes, replied := a.repliesAt(i)
	for id := range each(replied) {
		if !j.unproven && j.carries(holders(&hashes, replied, hashes[id])) {
			return hashes[id], true
		}
	}
	vouchers := j.vouchers(i) & replied
	for id := range each(vouchers) {
		return hashes[id], holders(&hashes, vouchers, hashes[id]) == vouchers
	}
	return 0, false
}

// leadingHash returns the hash of frame i that most voters have. A tie goes to a game
// that is over, so that nobody can keep it going, then to the host, the authority and the lowest seat.
func (a *auditor) leadingHash(i ledger.Index) (hash uint64, known bool) {
	s, best := a.s, uint32(0)
	hashes, replied := a.repliesAt(i)
	for id := range each(replied) {
		rank := 4*flag(s.watches[id].result.Index != 0) + 2*flag(id == s.head.Host) + flag(id == s.head.Authority)
		rank += 8 * uint32(bits.OnesCount64(holders(&hashes, replied, hashes[id])))
		if rank > best {
			hash, best = hashes[id], rank
		}
	}
	return hash, best > 0
}

// A ruling is what an audit found against one peer. Its Index is 0 if nothing is new.
type ruling struct {
	verdict
	last      ledger.Index // the last bad frame
	compared  bool
	overruled bool
}

// judge compares c's reply with the reference.
func (r reference) judge(c *client) (found ruling) {
	w, h, streak := c.watch, c.reply, 0
	for k, own := range h.Hashes {
		i := h.From + ledger.Index(k)
		want := r.at(i)
		found.compared = found.compared || want.known
		if !want.known || own == want.hash {
			streak = 0
			continue
		}
		streak, found.last = streak+1, i
		if i <= w.judged {
			continue
		}
		if found.Index == 0 {
			found.Index, found.Tick, found.Undecided = i, h.Ticks[k], want.undecided
		}
		found.Repair = found.Repair || streak >= quarantineStreak
		found.overruled = found.overruled || want.undecided
	}
	return found
}

// pass rules on every reply, and ends the audit.
func (a *auditor) pass(q *inquiry, truth reference) {
	s, j := a.s, a.judge
	type sentence struct {
		*client
		ruling
	}
	var sentences []sentence
	for _, c := range s.clients {
		w, h := c.watch, c.reply
		if h == nil || c.stage != resumed || c.loading {
			continue
		}
		r := truth.judge(c)
		if !r.compared && c == q.suspect && q.settled && len(h.Ticks) > 0 && q.at > w.judged {
			// It is too far behind for anyone to have its hashes, but the digest is proof enough.
			r.Index, r.Tick, r.Repair, r.last = q.at, h.Ticks[min(int(back(q.at, h.From)), len(h.Ticks)-1)], true, q.To
		}
		if r.last != 0 {
			w.judged, w.excused = max(w.judged, r.last), max(w.excused, r.last+digestWindow-1)
		}
		if r.Index == 0 {
			continue
		}
		j.distrust(c, r.Index, r.last)
		if r.Repair {
			w.bad, w.reloaded, w.overruled = true, false, r.overruled
		}
		sentences = append(sentences, sentence{c, r})
	}
	// Sentences wait until all rulings are made, since each takes a donor away.
	for _, x := range sentences {
		a.sentence(x.client, x.verdict)
	}
	a.close()
}

// sentence announces a ruling, and asks for the evidence and the repair.
func (a *auditor) sentence(c *client, v verdict) {
	s, w := a.s, c.watch
	a.strike(w)
	v.Seat, v.Diverging, c.explains = int8(seatOf(s.head, c.id)), w.strikes >= divergingStrikes, true
	if w.strikes == 1 {
		v.Evidence = s.supply.seekEvidence(c, v)
	}
	a.announce(c, v, true)
}

func (a *auditor) strike(w *watch) {
	now := a.s.node.now
	if now-w.struckAt > strikeMemory {
		w.strikes = 0
	}
	w.repairAt = now
	if w.strikes > 0 {
		w.repairAt += min(firstBackoff<<min(w.strikes-1, 8), maxBackoff)
	}
	w.strikes, w.struckAt = w.strikes+1, now
}

// announce tells the other peers of c's mismatch, and c too unless it found that itself.
func (a *auditor) announce(c *client, v verdict, toOwn bool) {
	s := a.s
	for _, other := range s.clients {
		v.Own = other == c
		if other.stage == resumed && (toOwn || !v.Own) {
			other.send(message(kindVerdict, v))
		}
	}
	if n := s.node; n.member == nil {
		v.Own = false
		d := v.desync()
		n.stats.Mismatches++
		n.emit(Event{Kind: Mismatch, Tick: v.Tick, Seat: d.Seat, Desync: &d})
	}
}

// explain passes on what a peer found when it compared its state with the reference.
func (a *auditor) explain(c *client, e explanation) {
	s := a.s
	if !c.explains {
		return
	}
	c.explains, e.Seat = false, int8(seatOf(s.head, c.id))
	for _, other := range s.clients {
		if other != c && other.stage == resumed {
			other.send(message(kindExplanation, e))
		}
	}
	if s.node.member == nil {
		s.node.emit(e.event())
	}
}

func (e explanation) event() Event {
	d := &Desync{Tick: e.Tick, Seat: int(e.Seat), Undecided: e.Undecided}
	d.Path, d.Mine, d.Reference = printable(e.Path), printable(e.Mine), printable(e.Reference)
	for _, field := range e.Fields {
		d.Fields = append(d.Fields, printable(field))
	}
	return Event{Kind: Desynced, Tick: e.Tick, Seat: d.Seat, Desync: d}
}

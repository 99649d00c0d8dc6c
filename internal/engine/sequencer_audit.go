package engine

import (
	"cmp"
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
)

const (
	// quarantineStreak is how many bad frames in a row call for a repair.
	quarantineStreak = 5

	auditFrames  = 800
	auditTimeout = 3 * time.Second
	tiePatience  = 10 * time.Second
	auditRest    = 100 * time.Millisecond

	// Repairs of one peer are spaced out from firstBackoff, doubling to
	// maxBackoff, until it has stayed in sync for strikeMemory.
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 30 * time.Second
	strikeMemory = 2 * maxBackoff
)

// An inquiry gathers whole hashes, to find who left the reference and when.
type inquiry struct {
	audit
	began   time.Duration
	suspect *client
	at      ledger.Index // its checkpoint that differed
	settled bool         // from one that others agreed on
}

func (s *sequencer) dispute(c *client, cp *checkpoint) {
	j := &s.judge
	if j.audit != nil || s.node.now-j.auditedAt < auditRest && j.auditedAt != 0 {
		return
	}
	from := max(min(c.watch.agreed, cp.by.agreed, back(cp.index, digestWindow)), back(cp.index, auditFrames)) + 1
	j.audit = &inquiry{audit{from, cp.index + quarantineStreak}, s.node.now, c, cp.index, cp.settled}
	for _, other := range s.clients {
		if other.reply = nil; other == c || other.sound() {
			other.send(message(kindAudit, j.audit.audit))
		}
	}
}

func (s *sequencer) readHashes(c *client, h hashes) {
	if a := s.judge.audit; a != nil && h.To == a.To && h.From >= a.From && len(h.Ticks) == len(h.Hashes) && int64(h.From)+int64(len(h.Hashes)) <= int64(a.To)+1 {
		c.reply = &h
	}
}

func (h *hashes) at(i ledger.Index) (uint64, bool) {
	if h == nil || i < h.From || int(i-h.From) >= len(h.Hashes) {
		return 0, false
	}
	return h.Hashes[i-h.From], true
}

func (s *sequencer) tendAudit() {
	a, now := s.judge.audit, s.node.now
	if now-a.began < auditTimeout {
		for _, c := range s.clients {
			if c.reply == nil && (c == a.suspect || s.witness(c) && s.hears(c.id) && (!s.decisive(a.To) || now-a.began < auditTimeout/8)) {
				return
			}
		}
	}
	j := &s.judge
	j.audit, j.auditedAt = nil, now
	if s.decisive(a.To) || !s.witnessMissing() || j.tiedAt != 0 && now-j.tiedAt > tiePatience {
		j.tiedAt = 0
	} else {
		// A wrong ruling would spread the wrong state, so it is worth another audit.
		j.tiedAt = cmp.Or(j.tiedAt, now)
		return
	}
	for _, c := range s.clients {
		if c.reply != nil && c.stage == resumed && !c.loading {
			s.rule(c, a)
		}
	}
	// Rulings wait until all are made, since each takes a witness away.
	for _, c := range s.clients {
		if c.ruling != nil {
			s.sentence(c, *c.ruling)
		}
	}
	for _, c := range s.clients {
		c.reply, c.ruling = nil, nil
	}
}

// decisive reports whether the replies so far settle frame i whatever the rest say.
func (s *sequencer) decisive(i ledger.Index) bool {
	want, _, known := s.truth(i)
	agreeing, possible := 0, 0
	for id := range s.head.Members {
		c := s.byMember[id]
		if !s.mayWitness(ledger.MemberID(id)) {
			continue
		}
		if possible++; s.witness(c) {
			hash, ok := c.reply.at(i)
			agreeing += int(flag(ok && hash == want))
		}
	}
	return known && 2*agreeing > possible
}

// witnessMissing reports whether a member who may have a sound state has not replied.
func (s *sequencer) witnessMissing() bool {
	for id := range s.head.Members {
		if c := s.byMember[id]; s.mayWitness(ledger.MemberID(id)) && (c == nil || c.reply == nil) {
			return true
		}
	}
	return false
}

// truth returns the reference hash of frame i: the one that most witnesses
// have. A tie goes to the host, then the authority, then the lowest seat.
func (s *sequencer) truth(i ledger.Index) (hash uint64, undecided, known bool) {
	best, bestRank := 0, 0
	for _, c := range s.byMember {
		if !s.witness(c) {
			continue
		}
		h, ok := c.reply.at(i)
		if !ok {
			continue
		}
		count, rank := 0, int(2*flag(c.id == s.head.Host)+flag(c.id == s.head.Authority))
		for _, other := range s.byMember {
			if s.witness(other) {
				if theirs, ok := other.reply.at(i); ok && theirs == h {
					count++
				}
			}
		}
		switch {
		case count > best:
			hash, best, bestRank, undecided = h, count, rank, false
		case count == best:
			if undecided = undecided || h != hash; rank > bestRank {
				hash, bestRank = h, rank
			}
		}
	}
	return hash, undecided, best > 0
}

// A ruling is what an audit found against one peer.
type ruling struct {
	verdict
	repair bool
}

func (s *sequencer) rule(c *client, a *inquiry) {
	w, h := c.watch, c.reply
	r := ruling{verdict: verdict{Seat: int8(seatOf(s.head, c.id))}}
	var streak, compared int
	var last ledger.Index
	for k, own := range h.Hashes {
		i := h.From + ledger.Index(k)
		want, undecided, known := s.truth(i)
		if compared += int(flag(known)); !known || own == want {
			streak = 0
			continue
		}
		if streak, last = streak+1, i; r.Index == 0 && i > w.judged {
			r.Index, r.Tick, r.Undecided = i, h.Ticks[k], undecided
		}
		r.repair = r.repair || streak >= quarantineStreak && i > w.judged
	}
	if compared == 0 && c == a.suspect && a.settled && len(h.Ticks) > 0 && !s.witness(c) {
		// It is too far behind for anyone to have its hashes, but the digest is proof enough.
		r.Index, r.Tick, r.repair, last = a.at, h.Ticks[min(int(back(a.at, h.From)), len(h.Ticks)-1)], true, a.To
	}
	if last == 0 {
		return
	}
	if w.judged, w.excused = max(w.judged, last), max(w.excused, last+digestWindow-1); r.Index != 0 {
		c.ruling = &r
	}
	// Its word may have been the first on a checkpoint.
	for k := range s.judge.checkpoints {
		if cp := &s.judge.checkpoints[k]; cp.by == w && cp.index >= r.Index && !cp.settled {
			*cp = checkpoint{}
		}
	}
	if r.repair {
		w.bad, w.reloaded = true, false
	}
}

// sentence announces a ruling, and asks for the evidence and the repair.
func (s *sequencer) sentence(c *client, r ruling) {
	w, now := c.watch, s.node.now
	if now-w.struckAt > strikeMemory {
		w.strikes = 0
	}
	if w.repairAt = now; w.strikes > 0 {
		w.repairAt += min(firstBackoff<<min(w.strikes-1, 8), maxBackoff)
	}
	w.strikes, w.struckAt = w.strikes+1, now
	r.Diverging = w.strikes >= 3
	if donor := s.donorFor(c); w.strikes == 1 && donor != nil && donor.reply != nil {
		r.Evidence = s.commonState(r.Index, c, donor)
		c.transfer = &transfer{request: stateRequest{At: r.Evidence, Exact: true, Bad: r.Index}, evidence: true, load: r.repair, wantedAt: now}
		s.ask(c, donor)
	}
	for _, other := range s.clients {
		if other.stage == resumed {
			r.Own = other == c
			other.send(message(kindVerdict, r.verdict))
		}
	}
	if s.node.member == nil {
		s.node.stats.Mismatches++
		s.node.emit(Event{Kind: Mismatch, Tick: r.Tick, Seat: int(r.Seat), Desync: &Desync{Tick: r.Tick, Seat: int(r.Seat), Undecided: r.Undecided}})
	}
	c.explains = true
}

// commonState returns the earliest frame from bad on whose state both peers
// still hold, or else one that neither has reached yet.
func (s *sequencer) commonState(bad ledger.Index, a, b *client) ledger.Index {
	x, y := a.reply, b.reply
	if i := max(bad, x.HeldFirst, y.HeldFirst); x.HeldFirst != 0 && y.HeldFirst != 0 && i <= min(x.HeldLast, y.HeldLast) {
		return i
	}
	return s.head.Index + s.head.Frames(max(a.rtt, b.rtt)+100*time.Millisecond)
}

// explain passes on what a peer found when it compared its state with the reference.
func (s *sequencer) explain(c *client, e explanation) {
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

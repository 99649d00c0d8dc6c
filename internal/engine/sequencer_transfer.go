package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
	"github.com/lockstep/lockstep/internal/wire"
)

const (
	// transferRest is the least time between two keyframes for one peer.
	transferRest = 500 * time.Millisecond

	// maxDonations is how many keyframes one peer makes at once.
	maxDonations = 2

	// donorPatience is how long a donor may send nothing of a keyframe.
	donorPatience = 8 * time.Second
)

// A transfer is one keyframe on its way from a donor, through the sequencer.
type transfer struct {
	request                  stateRequest
	load, shortcut, evidence bool
	wantedAt                 time.Duration

	donor, failed *client
	session       uint32
	askedAt       time.Duration
	head          *stateHead
	packed        []byte
}

func (s *sequencer) wantState(c *client, w wantState) {
	if c.stage != resumed {
		return
	}
	switch c.base = w.Base; {
	case !w.Shortcut:
		if c.loading = true; c.transfer == nil || !c.transfer.load {
			c.transfer = &transfer{load: true, wantedAt: s.node.now}
		}
	case c.transfer == nil && !c.watch.bad && !c.loading:
		c.transfer = &transfer{shortcut: true, wantedAt: s.node.now}
	}
}

func (s *sequencer) loaded(c *client, i ledger.Index) {
	w := c.watch
	if !c.loading || i > s.head.Index+keptEntries {
		return
	}
	c.loading, c.transfer, c.pending = false, nil, digest{}
	w.reloaded, w.judged, w.excused, w.agreed = w.bad, i, i, min(w.agreed, i)
}

// donorFor returns the best peer to make a keyframe for c, or nil.
func (s *sequencer) donorFor(c *client) (best *client) {
	var bestScore uint32
	for _, d := range s.byMember {
		if d == c || !s.witness(d) || !s.hears(d.id) {
			continue
		}
		failed := c.transfer != nil && c.transfer.failed == d
		score := 1 + 8*flag(!failed) + 4*flag(s.node.now-d.watch.ready < silenceLimit) + 2*flag(d.reply != nil) + flag(d.local)
		if score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

func (s *sequencer) ask(c, donor *client) {
	t := c.transfer
	s.requests++
	if t.request.ID, t.request.Base = s.requests, c.base; !t.request.Exact {
		t.request.At = s.head.Index
	}
	t.donor, t.session, t.askedAt, t.head, t.packed = donor, donor.session, s.node.now, nil, nil
	c.askedAt = s.node.now
	donor.owes++
	donor.send(message(kindStateRequest, t.request))
}

func (s *sequencer) takeState(donor *client, h *stateHead, packed []byte) {
	if a := &s.archive; a.donor == donor && a.request == h.ID {
		a.head, a.packed = h, packed
	}
	for _, c := range s.clients {
		if t := c.transfer; t != nil && t.donor == donor && t.request.ID == h.ID {
			t.head, t.packed = h, packed
		}
	}
}

func (s *sequencer) tendTransfers() {
	now := s.node.now
	for _, c := range s.clients {
		if c.stage != resumed {
			continue
		}
		if w := c.watch; w.bad && !w.reloaded && !c.loading && c.transfer == nil && now >= w.repairAt {
			c.transfer = &transfer{load: true, wantedAt: now}
		}
		if c.transfer != nil {
			s.tendTransfer(c, c.transfer)
		}
	}
}

func (s *sequencer) tendTransfer(c *client, t *transfer) {
	now, d := s.node.now, t.donor
	if d != nil && (!d.sound() || d.session != t.session || d.silence() > 2*silenceLimit ||
		t.head == nil && now-max(t.askedAt, d.streamed) > donorPatience) {
		*t = transfer{load: t.load, wantedAt: now, failed: d}
		d = nil
	}
	switch {
	case d == nil && !t.shortcut && (!t.load || !c.loading && !c.watch.bad), d == nil && t.shortcut && (s.donorFor(c) == nil || c.watch.bad):
		c.transfer = nil
	case d == nil:
		donor := s.donorFor(c)
		if donor == nil && c.loading && (!s.witnessExpected() && !s.anyQuarantined(c) || now-t.wantedAt > s.head.Setup.RejoinWindow) {
			s.refuse(c, causeLost, "no peer that holds the state is left")
		} else if donor != nil && now-c.askedAt >= transferRest && c.out.Waiting() < batchBytes*streamFrames/8 && s.donations(donor) < maxDonations {
			s.ask(c, donor)
		}
	case t.head != nil && (d.watch.agreed >= t.head.Index || s.node.Dedicated) && t.head.Index <= s.visible(c):
		// The donor's digest past the keyframe has been agreed, so it is the reference.
		t.head.Load, t.head.Shortcut, t.head.Evidence = t.load, t.shortcut, t.evidence
		c.out.Add(wire.Bulk, message(kindState, *t.head))
		c.out.Add(wire.Bulk, wire.Message{Kind: kindPayload, Body: t.packed})
		c.transfer, c.loading = nil, c.loading || t.load
	}
}

// visible returns the latest frame whose state c may be given.
func (s *sequencer) visible(c *client) ledger.Index {
	if c.id != ledger.Nobody {
		return s.head.Index
	}
	return back(s.head.Index, s.head.Frames(s.head.Setup.SpectatorDelay))
}

func (s *sequencer) anyQuarantined(except *client) bool {
	for _, c := range s.byMember {
		if c != nil && c != except && c.watch.bad && !c.loading {
			return true
		}
	}
	return false
}

func (s *sequencer) donations(donor *client) (n int) {
	for _, c := range s.clients {
		if t := c.transfer; t != nil && t.donor == donor && t.head == nil {
			n++
		}
	}
	return n
}

package engine

import (
	"bytes"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
)

// evidenceTimeout is how long a desync waits for the reference state before it
// is reported without a path.
const evidenceTimeout = 30 * time.Second

// A suspicion is a member's own side of a desync, kept until the reference
// state arrives to be compared with.
type suspicion struct {
	job
	verdict
	until      time.Duration
	good, mine *snapshot
	fields     []uint64
	comparing  bool
	desync     Desync
}

func (m *member) readVerdict(v verdict) {
	n, h := m.node, &m.history
	n.stats.Mismatches++
	d := Desync{Tick: v.Tick, Seat: int(v.Seat), Own: v.Own, Undecided: v.Undecided}
	announced := d
	n.emit(Event{Kind: Mismatch, Tick: v.Tick, Seat: d.Seat, Desync: &announced})
	if v.Diverging {
		n.emit(Event{Kind: Diverging, Tick: v.Tick, Seat: d.Seat})
	}
	if !v.Own || v.Evidence == 0 || !m.canRun() {
		return
	}
	// Only a state whose hash was compared is known to be good.
	good := back(v.Index, 1)
	for good > h.first && h.has(good) && h.at(good).tick%uint32(n.setup.HashEvery) != 0 {
		good--
	}
	s := &suspicion{verdict: v, until: n.now + evidenceTimeout, desync: d, mine: m.snapshotAt(v.Evidence), good: m.snapshotAt(good)}
	if h.has(v.Index) {
		s.fields = slices.Clone(h.fieldsAt(v.Index))
	}
	m.loader.suspicion = s
}

// compare explains a desync from the reference state.
func (m *member) compare(in *incoming) {
	n, s := m.node, m.loader.suspicion
	if s == nil || s.comparing {
		return
	}
	i := in.ledger.Index
	if s.mine == nil || s.mine.ledger.Index != i {
		s.mine = m.snapshotAt(i)
	}
	evidence := &Evidence{Build: n.Build, ReferenceBuild: printable(in.head.Build)}
	if s.good != nil && m.log.has(s.good.ledger.Index) && m.log.has(i) {
		for k := s.good.ledger.Index + 1; k <= i; k++ {
			evidence.Frames = append(evidence.Frames, bytes.Clone(n.coder.Encode(n.setup, m.log.find(k))))
		}
	} else {
		s.good = nil
	}
	// The member is about to run on the reference state, so the job gets its own.
	reference := &snapshot{state: n.Machine.Blank(), ledger: in.ledger.Clone()}
	n.Machine.Copy(reference.state, in.state)
	s.comparing, s.desync.Evidence = true, evidence
	s.desync.Fields = differingFields(n.Machine.Fields(), s.fields, in.head.Fields)
	s.start(n, func() {
		evidence.Good, evidence.Mine, evidence.Reference = n.keyframe(s.good), n.keyframe(s.mine), n.keyframe(reference)
		if s.mine != nil {
			s.desync.Difference = n.Machine.Compare(s.mine.state, reference.state)
		}
	})
}

// awaitsOwnState reports whether a comparison needs a state that the member has yet to reach.
func (m *member) awaitsOwnState(i ledger.Index) bool {
	s := m.loader.suspicion
	return s != nil && !s.comparing && s.mine == nil && s.Evidence == i && m.confirmed.Index < i && !m.stale
}

// keyframe encodes a snapshot. It may run on any goroutine.
func (n *Node) keyframe(s *snapshot) *Keyframe {
	if s == nil {
		return nil
	}
	return &Keyframe{s.ledger.Index, s.ledger.Tick, n.Machine.Rehash(s.state), s.ledger.Encode(), n.Machine.Schema(), n.encode(s.state)}
}

// encode runs off the tick's thread. For a large state most of its time goes on
// faulting in fresh pages, so it does that first, a stretch at a time.
func (n *Node) encode(state State) []byte {
	const page, stretch = 4 << 10, 1 << 20
	size := n.Machine.Size(state)
	room := make([]byte, size+size/8)
	for i := stretch; n.Rest != nil && i < size; i += page {
		if room[i] = 1; i%stretch == 0 {
			n.Rest()
		}
	}
	return n.Machine.Encode(room[:0], state)
}

func (m *member) tendSuspicion() {
	n, s := m.node, m.loader.suspicion
	if s == nil || s.comparing && !s.done.Load() || !s.comparing && n.now < s.until {
		return
	}
	m.loader.suspicion = nil
	d := &s.desync
	n.emit(Event{Kind: Desynced, Tick: d.Tick, Seat: d.Seat, Desync: d})
	if m.inSession {
		m.upstream.send(message(kindExplanation, explanation{
			Tick: d.Tick, Undecided: d.Undecided, Fields: d.Fields[:min(len(d.Fields), 32)],
			Difference: Difference{clip(d.Path), clip(d.Mine), clip(d.Reference)},
		}))
	}
}

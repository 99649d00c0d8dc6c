package engine

import (
	"bytes"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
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
	mended     bool // a re-run has repaired the state
	desync     Desync
}

func (m *member) readVerdict(v verdict) {
	m.announceVerdict(v)
	if !v.Own {
		return
	}
	m.history.condemned = m.history.condemned || v.Repair
	if v.Evidence != 0 && m.canRun() {
		m.suspicion = m.suspect(v)
		m.suspicion.mine = m.snapshotAt(v.Evidence)
	}
}

func (v verdict) desync() Desync {
	return Desync{Tick: v.Tick, Seat: int(v.Seat), Own: v.Own, Undecided: v.Undecided, Repaired: v.Repaired}
}

func (m *member) announceVerdict(v verdict) {
	n, d := m.node, v.desync()
	n.stats.Mismatches++
	n.emit(Event{Kind: Mismatch, Tick: v.Tick, Seat: d.Seat, Desync: &d})
	if v.Diverging {
		n.emit(Event{Kind: Diverging, Tick: v.Tick, Seat: d.Seat})
	}
}

// suspect keeps what the member still knows of the frame on which it went wrong.
func (m *member) suspect(v verdict) *suspicion {
	n, h := m.node, &m.history
	// Only a state whose hash was compared is known to be good.
	good := back(v.Index, 1)
	for good > h.first && h.has(good) && h.at(good).tick%uint32(n.setup.HashEvery) != 0 {
		good--
	}
	s := &suspicion{verdict: v, until: n.now + evidenceTimeout, desync: v.desync(), good: m.snapshotAt(good)}
	if h.has(v.Index) {
		s.fields = slices.Clone(h.fieldsAt(v.Index))
	}
	return s
}

// compare explains a desync from the reference state, as of l, and the reference's
// field hashes on the first bad frame.
func (m *member) compare(state State, l *ledger.Ledger, fields []uint64, build string) {
	n, s := m.node, m.suspicion
	if s == nil || s.comparing {
		return
	}
	i := l.Index
	if s.mine == nil || s.mine.ledger.Index != i {
		s.mine = m.snapshotAt(i)
	}
	evidence := &Evidence{Build: n.Build, ReferenceBuild: printable(build)}
	if s.good != nil && m.log.has(s.good.ledger.Index) && m.log.has(i) {
		for k := s.good.ledger.Index + 1; k <= i; k++ {
			evidence.Frames = append(evidence.Frames, bytes.Clone(n.coder.Encode(n.setup, m.log.find(k))))
		}
	} else {
		s.good = nil
	}
	// The member is about to run on the reference state, so the job gets its own.
	reference := &snapshot{state: n.Machine.Blank(), ledger: l.Clone()}
	n.Machine.Copy(reference.state, state)
	s.comparing, s.desync.Evidence = true, evidence
	s.desync.Fields = differingFields(n.Machine.Fields(), s.fields, fields)
	s.start(n, func() {
		evidence.Good, evidence.Mine, evidence.Reference = n.keyframe(s.good), n.keyframe(s.mine), n.keyframe(reference)
		if s.mine != nil {
			s.desync.Difference = n.Machine.Compare(s.mine.state, reference.state)
		}
	})
}

// awaitsOwnState reports whether a comparison needs a state that the member has yet to reach.
func (m *member) awaitsOwnState(i ledger.Index) bool {
	s := m.suspicion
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
		room[i] = 1
		if i%stretch == 0 {
			n.Rest()
		}
	}
	return n.Machine.Encode(room[:0], state)
}

func (m *member) tendSuspicion() {
	n, s := m.node, m.suspicion
	if s == nil || m.rerun.running() || s.comparing && !s.done.Load() || !s.comparing && n.now < s.until {
		return
	}
	m.suspicion = nil
	d := &s.desync
	n.emit(Event{Kind: Desynced, Tick: d.Tick, Seat: d.Seat, Desync: d})
	if s.mended {
		n.emit(Event{Kind: Repaired, Seat: d.Seat})
	}
	if m.inSession {
		m.upstream.send(message(kindExplanation, explanation{
			Tick: d.Tick, Undecided: d.Undecided, Fields: d.Fields[:min(len(d.Fields), 32)],
			Difference: Difference{clip(d.Path), clip(d.Mine), clip(d.Reference)},
		}))
	}
}

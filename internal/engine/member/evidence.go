package member

import (
	"bytes"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

// evidenceTimeout is how long a desync waits for the reference state before it
// is reported without a path.
const evidenceTimeout = 30 * time.Second

// A suspicion is a member's own side of a desync, kept until the reference
// state arrives to be compared with.
type suspicion struct {
	job
	protocol.Verdict
	until      time.Duration
	good, mine *snapshot
	fields     []uint64
	comparing  bool
	mended     bool // a re-run has repaired the state
	desync     model.Desync
}

// evidence explains the member's own desyncs: it keeps the wrong state, and compares it with the right one.
type evidence struct {
	node      *node.Env
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots

	suspicion *suspicion
}

func (e *evidence) readVerdict(v protocol.Verdict) {
	e.announceVerdict(v)
	if v.Own && v.Evidence != 0 && e.confirmed.canRun() {
		e.suspicion = e.suspect(v)
		e.suspicion.mine = e.snapshots.at(v.Evidence)
	}
}

func (e *evidence) announceVerdict(v protocol.Verdict) {
	n, d := e.node, v.Desync()
	n.Stats.Mismatches++
	n.Emit(model.Event{Kind: model.EventMismatch, Tick: model.Tick(v.Tick), Seat: d.Seat, Desync: &d})
	if v.Diverging {
		n.Emit(model.Event{Kind: model.EventDiverging, Tick: model.Tick(v.Tick), Seat: d.Seat})
	}
}

// suspect keeps what the member still knows of the frame on which it went wrong.
func (e *evidence) suspect(v protocol.Verdict) *suspicion {
	n, h := e.node, &e.confirmed.hashes
	// Only a state whose hash was compared is known to be good.
	good := ledger.Back(v.Index, 1)
	for good > h.First && h.Has(good) && h.At(good).Tick%uint32(n.Match.HashEvery) != 0 {
		good--
	}
	s := &suspicion{Verdict: v, until: n.Now + evidenceTimeout, desync: v.Desync(), good: e.snapshots.at(good)}
	if h.Has(v.Index) {
		s.fields = slices.Clone(h.FieldsAt(v.Index))
	}
	return s
}

// adopt takes over the suspicion of a re-run, which may have repaired the state by itself.
func (e *evidence) adopt(s *suspicion, mended bool) { e.suspicion, s.mended = s, mended }

// capture copies the confirmed state if it is the one that is to be compared.
func (e *evidence) capture() {
	if s := e.suspicion; s.lacksState() && s.Evidence == e.confirmed.Index {
		s.mine = e.snapshots.at(s.Evidence)
	}
}

func (s *suspicion) lacksState() bool { return s != nil && !s.comparing && s.mine == nil }

// awaitsOwnState reports whether a comparison needs a state that the member has yet to reach.
func (e *evidence) awaitsOwnState(i ledger.Index) bool {
	s := e.suspicion
	return s.lacksState() && s.Evidence == i && e.confirmed.Index < i && !e.confirmed.stale()
}

// compare explains a desync from the reference state, as of l, and the reference's
// field hashes on the first bad frame.
func (e *evidence) compare(state node.State, l *ledger.Ledger, fields []uint64, build string) {
	n, s := e.node, e.suspicion
	if s == nil || s.comparing {
		return
	}
	i := l.Index
	if s.mine == nil || s.mine.ledger.Index != i {
		s.mine = e.snapshots.at(i)
	}
	found := &model.Evidence{Setup: n.Described, GotBuild: n.Build, WantBuild: protocol.Printable(build)}
	if s.good != nil && e.log.Has(s.good.ledger.Index) && e.log.Has(i) {
		for k := s.good.ledger.Index + 1; k <= i; k++ {
			found.Frames = append(found.Frames, bytes.Clone(n.Coder.Encode(n.Match, e.log.Find(k))))
		}
	} else {
		s.good = nil
	}
	// The member is about to run on the reference state, so the job gets its own.
	reference := &snapshot{state: n.Machine.Blank(), ledger: l.Clone()}
	n.Machine.Copy(reference.state, state)
	s.comparing, s.desync.Evidence = true, found
	s.desync.Fields = repair.DifferingFields(n.Machine.Fields(), s.fields, fields)
	s.start(n, func() {
		found.Good, found.Got, found.Want = encodeKeyframe(n, s.good), encodeKeyframe(n, s.mine), encodeKeyframe(n, reference)
		if s.mine != nil {
			d := n.Machine.Compare(s.mine.state, reference.state)
			s.desync.Path, s.desync.Got, s.desync.Want = d.Path, d.Mine, d.Reference
		}
	})
}

// ready reports whether the comparison is done, or has waited too long for the reference state.
func (s *suspicion) ready(now time.Duration) bool {
	if s.comparing {
		return s.done.Load()
	}
	return now >= s.until
}

// tend reports a desync once it has been explained.
func (e *evidence) tend(rerunning bool) {
	n, s := e.node, e.suspicion
	if s == nil || rerunning || !s.ready(n.Now) {
		return
	}
	e.suspicion = nil
	d := &s.desync
	n.Emit(model.Event{Kind: model.EventDesync, Tick: d.Tick, Seat: d.Seat, Desync: d})
	if s.mended {
		n.Emit(model.Event{Kind: model.EventRepaired, Seat: d.Seat})
	}
	e.session.send(protocol.Marshal(protocol.KindExplanation, protocol.Explanation{
		Tick: uint32(d.Tick), Undecided: d.Undecided, Fields: d.Fields[:min(len(d.Fields), 32)],
		Difference: protocol.Difference{Path: protocol.Clip(d.Path), Mine: protocol.Clip(d.Got), Reference: protocol.Clip(d.Want)},
	}))
}

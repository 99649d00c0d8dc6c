package engine

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// maxBaseBytes is the largest keyframe that is kept as the base of a delta.
	maxBaseBytes = 8 << 20
	keptBases    = 3

	maxRequests = 8

	// A member that is minKeyframeLag behind weighs the log against a keyframe,
	// which until one has been timed is taken to travel at assumedBytesPerSecond.
	minKeyframeLag        = 2500 * time.Millisecond
	assumedBytesPerSecond = 1 << 20
)

// A job is work on another goroutine. Its results are read once done is set.
type job struct {
	done    atomic.Bool
	running sync.WaitGroup
}

func (j *job) wait() { j.running.Wait() }

func (j *job) start(n *Node, work func()) {
	j.running.Add(1)
	n.Background(func() {
		defer j.running.Done()
		work()
		j.done.Store(true)
	})
}

// A loader takes in the member's keyframes.
type loader struct {
	// What the next payload on the stream is.
	offer *ledger.Ref
	head  *stateHead

	past      []past // of the next keyframe
	pastBytes int

	wanted   bool
	askedAt  time.Duration
	took     time.Duration // the last time
	failures int
	incoming []*incoming
	bases    []base // newest last
}

type base struct {
	id   uint64
	data []byte
}

type incoming struct {
	job
	head   *stateHead
	past   []past
	ledger *ledger.Ledger
	state  State
	base   base
	err    error
}

func (l *loader) busy() bool {
	return l.wanted || l.head != nil || len(l.incoming)+len(l.past) > 0
}
func (l *loader) arrived() bool { return len(l.incoming) > 0 }

func (l *loader) asked(now time.Duration) { l.wanted, l.askedAt = true, now }

// resume also forgets a keyframe that the last session cut short, which would
// otherwise keep the loader busy for good.
func (l *loader) resume() {
	l.wanted, l.head, l.past, l.pastBytes = false, nil, nil, 0
}

func (l *loader) baseID() uint64 {
	if len(l.bases) == 0 {
		return 0
	}
	return l.bases[len(l.bases)-1].id
}

func (l *loader) base(id uint64) base {
	if i := slices.IndexFunc(l.bases, func(b base) bool { return b.id == id }); i >= 0 {
		return l.bases[i]
	}
	return base{}
}

func newBase(data []byte) base {
	if len(data) > maxBaseBytes {
		return base{}
	}
	return base{xxh3.Hash(data) | 1, data}
}

func (l *loader) keep(b base) {
	if b.id != 0 {
		l.bases = append(slices.Delete(l.bases, 0, max(0, len(l.bases)+1-keptBases)), b)
	}
}

// capture takes the copies of the confirmed state that somebody is waiting for.
func (m *member) capture() {
	m.donor.capture()
	if s := m.suspicion; s != nil && !s.comparing && s.mine == nil && s.Evidence == m.confirmed.Index {
		s.mine = m.snapshotAt(s.Evidence)
	}
	m.captureForRecorder()
}

func (m *member) readPast(p past) {
	l := &m.loader
	l.past, l.pastBytes = append(l.past, p), l.pastBytes+len(p.Frames)
	if l.pastBytes > m.node.MaxStateBytes || len(l.past) > maxLogFrames {
		m.upstream.fail("it sent too much of the past log")
	}
}

func (m *member) decodeKeyframe(head *stateHead, packed []byte) {
	n, l := m.node, &m.loader
	if len(l.incoming) >= maxRequests {
		m.upstream.fail("it sent too many keyframes")
		return
	}
	in, against := &incoming{head: head, past: l.past}, l.base(head.Base)
	n.stats.KeyframeBytes += int64(len(packed) + l.pastBytes)
	l.incoming, l.past, l.pastBytes = append(l.incoming, in), nil, 0
	in.start(n, func() { in.err = in.decode(n, packed, against) })
}

// decode runs off the tick's thread.
func (in *incoming) decode(n *Node, packed []byte, against base) (err error) {
	head := in.head
	if head.Origin == withReceiver {
		return nil
	}
	in.ledger, err = ledger.Decode(n.setup, head.Ledger)
	if err != nil {
		return err
	}
	if head.Origin == fromNew && !in.ledger.Started {
		return nil
	}
	data, err := wire.Unpack(packed, against.data, n.MaxStateBytes)
	if err != nil {
		return err
	}
	in.state, err = n.Machine.Decode(data)
	if err != nil {
		return err
	}
	if n.Machine.Rehash(in.state) != head.Hash || in.ledger.Index != head.Index || !head.fitsHashes(n.setup) {
		return errors.New("a keyframe does not match its hash")
	}
	in.base = newBase(data)
	return nil
}

// fitsHashes reports whether a keyframe's hash is the one that its donor reported for that frame.
func (h *stateHead) fitsHashes(setup *ledger.Setup) bool {
	return len(h.Hashes) == windowLength(h.Index) && (setup.HashEvery > 1 || h.hashed())
}

func (m *member) tendLoader() {
	l := &m.loader
	for len(l.incoming) > 0 && l.incoming[0].done.Load() && m.inSession {
		in := l.incoming[0]
		whole := in.err == nil && in.ledger != nil
		if whole && in.ledger.Index > m.head.Index && ledger.Common(in.ledger, m.head) == m.head.Index {
			break // its frame is still to come
		}
		if whole && in.head.Evidence && m.awaitsOwnState(in.ledger.Index) {
			break
		}
		l.incoming = slices.Delete(l.incoming, 0, 1)
		if in.head.Origin == withReceiver {
			m.receiveOwnPast(in.past)
		} else {
			m.receiveKeyframe(in)
		}
	}
	m.tendSuspicion()
}

func (m *member) receiveOwnPast(frames []past) {
	switch {
	case m.canRun():
		// There is no keyframe to jump to, so it runs the log as fast as it can.
		m.pace.rushUntil, m.loader.wanted = max(m.head.Index, m.latest), false
	case m.closeGap(frames):
		m.pace.rushUntil, m.pace.reloading, m.loader.wanted = m.head.Index, true, false
		m.upstream.send(message(kindLoaded, loaded{m.confirmed.Index, m.loader.baseID(), true}))
	default:
		m.askForKeyframe(false)
	}
}

// reaches reports whether the log, with the frames that came with a keyframe, continues from it.
func (m *member) reaches(in *incoming) bool {
	i := in.ledger.Index
	return ledger.Common(in.ledger, m.head) >= i && (m.log.has(i) || in.head.Load && m.bridge(in.ledger, frameLog{}, in.past))
}

func (m *member) receiveKeyframe(in *incoming) {
	n, l := m.node, &m.loader
	if in.head.Shortcut {
		l.took = n.now - l.askedAt
	}
	usable := in.err == nil && m.reaches(in)
	gains := in.head.Shortcut && usable && m.canRun() && in.ledger.Index > m.confirmed.Index
	if in.err != nil {
		l.bases = nil
	} else {
		l.keep(in.base)
		if in.head.Evidence && in.state != nil {
			m.compare(in.state, in.ledger, in.head.Fields, in.head.Build)
		}
	}
	switch {
	case !in.head.Load && !gains:
	case usable:
		m.load(in)
	case in.err != nil && l.failures >= 2:
		n.fail(errors.Join(ErrLost, in.err))
	default:
		l.failures += int(flag(in.err != nil))
		m.askForKeyframe(false)
	}
}

func (m *member) load(in *incoming) {
	n, l, from := m.node, &m.loader, in.head
	if in.state == nil {
		var err error
		in.state, err = n.Machine.New()
		if err != nil {
			n.fail(err)
			return
		}
		from = nil
	}
	if l.wanted {
		l.took = n.now - l.askedAt
	}
	if m.state != nil {
		m.flushRecorder()
		n.stats.Recoveries++
	}
	l.wanted, l.failures, m.pace.reloading = false, 0, true
	if len(in.past) > 0 {
		m.pace.rushUntil = m.head.Index
	}
	n.Machine.Reloaded()
	m.install(in.state, in.ledger, from)
	m.settleSkipped(in.ledger)
	if in.head.Load {
		m.upstream.send(message(kindLoaded, loaded{Index: in.ledger.Index, Base: l.baseID()}))
	}
}

func (m *member) askForKeyframe(shortcut bool) {
	m.loader.asked(m.node.now)
	m.upstream.send(message(kindWantState, wantState{m.loader.baseID(), shortcut, m.gap.from()}))
}

// considerKeyframe asks for a keyframe if that would end a lag sooner than the log.
func (m *member) considerKeyframe(lag time.Duration) {
	n, l := m.node, &m.loader
	if lag < minKeyframeLag || l.busy() || m.confirmed.Index < m.pace.rushUntil || !m.inSession || !m.head.Started || m.head.Ended || m.head.Index < m.confirmed.Index || m.lastWithState() {
		return
	}
	ticks := time.Duration(m.head.Tick-m.confirmed.Tick) + time.Duration(back(m.latest, m.head.Index))
	byLog := ticks * m.head.Period() * 100 / time.Duration(n.FastForward-100)
	byKeyframe := max(2*l.took, 3*m.upstream.rtt+300*time.Millisecond+time.Duration(n.Machine.Size(m.state))*time.Second/assumedBytesPerSecond)
	if byKeyframe < byLog && n.now-l.askedAt > byKeyframe {
		m.askForKeyframe(true)
	}
}

// lastWithState reports whether no other member is playing, who could donate.
func (m *member) lastWithState() bool {
	for id := range m.head.Members {
		if other := &m.head.Members[id]; ledger.MemberID(id) != m.id && other.Plays(m.head.Index) && !other.Quarantined {
			return false
		}
	}
	return true
}

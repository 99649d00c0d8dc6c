package engine

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/ledger"
	"github.com/lockstep/lockstep/internal/wire"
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

// A loader makes keyframes for other peers, and takes in the member's own.
type loader struct {
	// What the next payload on the stream is.
	offer *ledger.Ref
	head  *stateHead

	wanted   bool
	askedAt  time.Duration
	took     time.Duration // the last time
	failures int
	incoming []*incoming
	bases    []base // newest last

	requests  []stateRequest
	donations []*donation
	suspicion *suspicion
}

type base struct {
	id   uint64
	data []byte
}

type donation struct {
	job
	snapshot *snapshot
	head     stateHead
	base     base
	packed   []byte
	stale    bool // an earlier session asked for it
}

type incoming struct {
	job
	head   *stateHead
	ledger *ledger.Ledger
	state  State
	base   base
	err    error
}

func (l *loader) busy() bool {
	return l.wanted || l.head != nil || len(l.incoming)+len(l.donations) > 0
}
func (l *loader) arrived() bool { return len(l.incoming) > 0 }

func (l *loader) asked(now time.Duration) { l.wanted, l.askedAt = true, now }

// resume also forgets a keyframe that the last session cut short, which would
// otherwise keep the loader busy for good.
func (l *loader) resume() {
	l.wanted, l.requests, l.head = false, nil, nil
	for _, d := range l.donations {
		d.stale = true
	}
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

func (m *member) donate(r stateRequest) {
	if l := &m.loader; len(l.requests) < maxRequests && m.state != nil {
		l.requests = append(l.requests, r)
		m.capture()
	}
}

// capture takes the copies of the confirmed state that somebody is waiting for.
func (m *member) capture() {
	l, now := &m.loader, m.confirmed.Index
	if len(l.requests) > 0 && !m.stale {
		l.requests = slices.DeleteFunc(l.requests, func(r stateRequest) bool {
			if r.At <= now {
				m.startDonation(r)
			}
			return r.At <= now
		})
	}
	if s := l.suspicion; s != nil && !s.comparing && s.mine == nil && s.Evidence == now {
		s.mine = m.snapshotAt(now)
	}
	m.captureForRecorder()
}

func (m *member) startDonation(r stateRequest) {
	n, h := m.node, &m.history
	var s *snapshot
	if r.Exact {
		s = m.snapshotAt(r.At)
	}
	if s == nil {
		s = m.snapshotAt(m.confirmed.Index)
	}
	d := &donation{snapshot: s}
	against := m.loader.base(r.Base)
	d.head = stateHead{
		ID: r.ID, Index: s.ledger.Index, Hashes: h.window(s.ledger.Index),
		Refusals: slices.Clone(h.refusals), Build: n.Build, Base: against.id,
	}
	if r.Schema {
		d.head.Schema = n.Machine.Schema()
	}
	if r.Bad != 0 && h.has(r.Bad) {
		d.head.Fields = slices.Clone(h.fieldsAt(r.Bad))
	}
	m.loader.donations = append(m.loader.donations, d)
	d.start(n, func() {
		data := n.encode(s.state)
		d.head.Hash, d.head.Ledger = n.Machine.Rehash(s.state), s.ledger.Encode()
		d.packed, d.base = wire.PackGently(data, against.data, n.Rest), newBase(data)
	})
}

func (m *member) decodeKeyframe(head *stateHead, packed []byte) {
	n, l := m.node, &m.loader
	if len(l.incoming) >= maxRequests {
		m.upstream.fail("it sent too many keyframes")
		return
	}
	in, against := &incoming{head: head}, l.base(head.Base)
	l.incoming = append(l.incoming, in)
	n.stats.KeyframeBytes += int64(len(packed))
	in.start(n, func() {
		var data []byte
		if in.ledger, in.err = ledger.Decode(n.setup, head.Ledger); in.err != nil {
			return
		}
		if data, in.err = wire.Unpack(packed, against.data, n.MaxStateBytes); in.err != nil {
			return
		}
		if in.state, in.err = n.Machine.Decode(data); in.err != nil {
			return
		}
		i := in.ledger.Index
		if n.Machine.Rehash(in.state) != head.Hash || i != head.Index || len(head.Hashes) != int(i-back(i, digestWindow-1))+1 ||
			n.setup.HashEvery == 1 && head.Hashes[len(head.Hashes)-1] != head.Hash {
			in.err = errors.New("a keyframe does not match its hash")
		}
		in.base = newBase(data)
	})
}

func (m *member) tendLoader() {
	l := &m.loader
	for len(l.donations) > 0 && l.donations[0].done.Load() {
		d := l.donations[0]
		if len(m.history.held) == 0 {
			m.history.warm = d.snapshot
		}
		if l.donations = slices.Delete(l.donations, 0, 1); !d.stale && m.inSession {
			l.keep(d.base)
			m.upstream.out.Add(wire.Bulk, message(kindState, d.head))
			m.upstream.out.Add(wire.Bulk, wire.Message{Kind: kindPayload, Body: d.packed})
		}
	}
	for len(l.incoming) > 0 && l.incoming[0].done.Load() && m.inSession {
		in := l.incoming[0]
		if in.err == nil && in.ledger.Index > m.head.Index && ledger.Common(in.ledger, m.head) == m.head.Index {
			break // its frame is still to come
		}
		if in.err == nil && in.head.Evidence && m.awaitsOwnState(in.ledger.Index) {
			break
		}
		l.incoming = slices.Delete(l.incoming, 0, 1)
		m.receiveKeyframe(in)
	}
	m.tendSuspicion()
}

func (m *member) receiveKeyframe(in *incoming) {
	n, l := m.node, &m.loader
	if in.head.Shortcut {
		l.took = n.now - l.askedAt
	}
	usable := in.err == nil && m.log.has(in.ledger.Index) && ledger.Common(in.ledger, m.head) >= in.ledger.Index
	gains := in.head.Shortcut && usable && m.canRun() && in.ledger.Index > m.confirmed.Index
	if in.err != nil {
		l.bases = nil
	} else if l.keep(in.base); in.head.Evidence {
		m.compare(in)
	}
	switch {
	case !in.head.Load && !gains:
	case !usable:
		if l.failures += int(flag(in.err != nil)); l.failures >= 3 {
			n.fail(errors.Join(ErrLost, in.err))
			return
		}
		m.askForKeyframe(false)
	default:
		if l.wanted {
			l.took = n.now - l.askedAt
		}
		if m.state != nil {
			m.flushRecorder()
			n.stats.Recoveries++
		}
		l.wanted, l.failures, m.pace.reloading = false, 0, true
		n.Machine.Reloaded()
		m.install(in.state, in.ledger, in.head)
		m.settleSkipped(in.ledger)
		if in.head.Load {
			m.upstream.send(message(kindLoaded, loaded{in.ledger.Index, l.baseID()}))
		}
	}
}

func (m *member) askForKeyframe(shortcut bool) {
	m.loader.asked(m.node.now)
	m.upstream.send(message(kindWantState, wantState{m.loader.baseID(), shortcut}))
}

// considerKeyframe asks for a keyframe if that would end a lag sooner than the log.
func (m *member) considerKeyframe(lag time.Duration) {
	n, l := m.node, &m.loader
	if lag < minKeyframeLag || l.busy() || !m.inSession || !m.head.Started || m.head.Ended || m.head.Index < m.confirmed.Index || m.lastWithState() {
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

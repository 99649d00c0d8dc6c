package engine

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A recorder hands the durable, confirmed part of the log to Config.Record.
type recorder struct {
	done      ledger.Index
	based     bool // what has been recorded leads up to the log
	keyframes []*pendingKeyframe
}

type pendingKeyframe struct {
	job
	index    ledger.Index
	keyframe *Keyframe
}

func (r *recorder) withdraw(keep ledger.Index) {
	r.keyframes = slices.DeleteFunc(r.keyframes, func(k *pendingKeyframe) bool { return k.index > keep })
}

// recordInstalled starts the recording, or bridges a gap in it, with the new state.
func (m *member) recordInstalled() {
	r, i := &m.recorder, m.confirmed.Index
	switch {
	case m.node.Record == nil || i <= r.done && r.based:
	case i == 0:
		r.based = true
	default:
		if !m.log.has(r.done) {
			r.based, r.keyframes = false, nil
		}
		m.queueKeyframe()
	}
}

func (m *member) captureForRecorder() {
	n, l := m.node, m.confirmed
	if r := &m.recorder; n.Record != nil && n.KeyframeTicks > 0 && (l.Index == l.EndIndex || l.Tick%uint32(n.KeyframeTicks) == 0 && m.log.at(l.Index).stepped && !l.Ended) &&
		l.Index > r.done && len(r.keyframes) < 4 && (len(r.keyframes) == 0 || r.keyframes[len(r.keyframes)-1].index < l.Index) {
		m.queueKeyframe()
	}
}

func (m *member) queueKeyframe() {
	s, k := m.snapshotAt(m.confirmed.Index), &pendingKeyframe{index: m.confirmed.Index}
	m.recorder.withdraw(k.index - 1)
	m.recorder.keyframes = append(m.recorder.keyframes, k)
	k.start(m.node, func() { k.keyframe = m.node.keyframe(s) })
}

func (m *member) tendRecorder() { m.record(false) }

// flushRecorder records what it can without waiting for keyframes.
func (m *member) flushRecorder() { m.record(true) }

func (m *member) record(hurry bool) {
	n, r, h := m.node, &m.recorder, &m.history
	if n.Record == nil || m.state == nil {
		return
	}
	for limit := min(h.last, m.result.sure(), m.head.Index); ; {
		if len(r.keyframes) > 0 {
			if k := r.keyframes[0]; k.index <= limit && (k.index <= r.done || !r.based) {
				if hurry && k.index == m.confirmed.EndIndex {
					k.wait() // the last keyframe is worth it, and no tick is left to hold up
				}
				if k.done.Load() {
					r.done, r.based = k.index, true
					n.emitRecord(Record{Kind: RecordKeyframe, Index: k.index, Tick: k.keyframe.Tick, Epoch: m.head.EpochAt(k.index), Hash: k.keyframe.Hash, Hashed: true, Keyframe: k.keyframe})
				} else if !hurry || !r.based {
					return
				}
				r.keyframes = r.keyframes[1:]
				continue
			}
		}
		i := r.done + 1
		if !r.based || i > limit || !m.log.has(r.done) || m.stale && !hurry {
			return
		}
		r.done = i
		f := *m.log.at(i)
		if m.confirmed.Ended && i > m.confirmed.EndIndex {
			f.tick, f.stepped = m.confirmed.Tick, false // the log went on counting until it heard of the end
		}
		n.recordFrame(RecordFrame, i, &f, m.head, h.at(i).hash, h.has(i) && h.at(i).taken)
	}
}

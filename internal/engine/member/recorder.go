package member

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
)

// maxPendingKeyframes is how many keyframes may be on their way into the recording.
const maxPendingKeyframes = 4

// A recorder hands the durable, confirmed part of the log to Config.Record.
type recorder struct {
	node      *node.Env
	log       *memberLog
	confirmed *confirmedState
	snapshots *snapshots

	done      ledger.Index
	based     bool // what has been recorded leads up to the log
	keyframes []*pendingKeyframe
}

type pendingKeyframe struct {
	job
	index    ledger.Index
	keyframe *model.Keyframe
}

func (r *recorder) withdraw(keep ledger.Index) {
	r.keyframes = slices.DeleteFunc(r.keyframes, func(k *pendingKeyframe) bool { return k.index > keep })
}

// installed starts the recording, or bridges a gap in it, with the new state.
func (r *recorder) installed() {
	i := r.confirmed.Index
	switch {
	case r.node.Record == nil || i <= r.done && r.based:
	case i == 0:
		r.based = true
	default:
		if !r.log.Has(r.done) {
			r.based, r.keyframes = false, nil
		}
		r.queueKeyframe()
	}
}

// capture starts a keyframe of the confirmed state, if one is due.
func (r *recorder) capture() {
	n, l := r.node, r.confirmed.Ledger
	if n.Record == nil || n.KeyframeTicks <= 0 {
		return
	}
	periodic := l.Tick%uint32(n.KeyframeTicks) == 0 && r.log.At(l.Index).Stepped && !l.Ended
	pending := len(r.keyframes)
	isNew := l.Index > r.done && (pending == 0 || r.keyframes[pending-1].index < l.Index)
	if (periodic || l.Index == l.EndIndex) && isNew && pending < maxPendingKeyframes {
		r.queueKeyframe()
	}
}

func (r *recorder) queueKeyframe() {
	s, k := r.snapshots.at(r.confirmed.Index), &pendingKeyframe{index: r.confirmed.Index}
	r.withdraw(k.index - 1)
	r.keyframes = append(r.keyframes, k)
	k.start(r.node, func() { k.keyframe = encodeKeyframe(r.node, s) })
}

// tend records the frames up to sure.
func (r *recorder) tend(sure ledger.Index) { r.record(sure, false) }

// flush does so without waiting for keyframes.
func (r *recorder) flush(sure ledger.Index) { r.record(sure, true) }

func (r *recorder) record(sure ledger.Index, hurry bool) {
	n, h := r.node, &r.confirmed.hashes
	if n.Record == nil || r.confirmed.state == nil {
		return
	}
	for limit := min(h.Last, sure, r.log.head.Index); ; {
		if len(r.keyframes) > 0 {
			if k := r.keyframes[0]; k.index <= limit && (k.index <= r.done || !r.based) {
				if hurry && k.index == r.confirmed.EndIndex {
					k.wait() // the last keyframe is worth it, and no tick is left to hold up
				}
				if k.done.Load() {
					r.done, r.based = k.index, true
					n.RecordKeyframe(k.keyframe, r.log.head)
				} else if !hurry || !r.based {
					return
				}
				r.keyframes = r.keyframes[1:]
				continue
			}
		}
		i := r.done + 1
		if !r.based || i > limit || !r.log.Has(r.done) || r.confirmed.stale() && !hurry {
			return
		}
		r.done = i
		f := *r.log.At(i)
		if r.confirmed.Ended && i > r.confirmed.EndIndex {
			f.Tick, f.Stepped = r.confirmed.Tick, false // the log went on counting until it heard of the end
		}
		n.RecordFrame(model.RecordFrame, i, &f, r.log.head, h.At(i).Hash, h.Has(i) && h.At(i).Taken)
	}
}

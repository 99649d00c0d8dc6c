package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A relay's recording waits up to hashPatience for the players to agree on a frame, and up
// to endPatience at the last one. A successor's votes reach further back than either.
const (
	hashPatience = 2 * time.Second
	endPatience  = 3500 * time.Millisecond

	// maxUnrecorded bounds the frames that wait for absent players to agree on the end.
	maxUnrecorded = 1 << 14
)

// An archive hands a relay's log to Config.Record, with the hashes that the players agreed.
// One that has taken a match over begins with the frames that the votes brought,
// which overlap its predecessor's recording. It adds a keyframe from a player,
// so that its own recording plays alone too.
type archive struct {
	s      *sequencer
	done   ledger.Index
	tick   uint32 // of that frame
	based  bool
	tried  uint32 // the request of the last keyframe that was looked at
	sealed bool   // the last hash has been recorded
}

func (a *archive) active() bool { return a.s.node.member == nil && a.s.node.Record != nil }

func (a *archive) wantsBase() bool { return a.active() && !a.based }

// floor returns the earliest frame that the log must keep.
func (a *archive) floor() ledger.Index {
	if head := a.s.head.Index; !a.active() || a.s.log.blockBytes > a.s.node.MaxLogBytes/2 {
		return head
	}
	return max(a.done, back(a.s.head.Index, maxUnrecorded+1))
}

func (a *archive) tend() {
	s := a.s
	if !a.active() {
		return
	}
	if k := s.supply.held; !a.based && k != nil && k.request.ID != a.tried && s.durable >= k.head.Index {
		a.tried = k.request.ID
		a.recordBase(k)
	}
	limit := a.settled()
	if !a.based && !s.over() {
		// Later frames wait for the keyframe that belongs before them, but not until the log drops them.
		limit = min(limit, max(s.epochStart, back(s.head.Index, keptFrames/8)))
	}
	if s.log.blockBytes >= s.node.MaxLogBytes/4 {
		limit = s.durable
	}
	a.recordUpTo(min(limit, s.durable))
}

// settled returns the last frame whose hash and tick are known, or have been waited for long enough.
func (a *archive) settled() ledger.Index {
	s, head := a.s, a.s.head
	if _, agreed := s.finish.agreed(); agreed {
		return head.Index
	}
	overdue := func(d time.Duration) ledger.Index { return back(head.Index, min(head.Frames(d), keptFrames/2)) }
	limit := max(back(s.judge.latest.index, digestWindow), overdue(hashPatience))
	if head.Ended {
		limit = min(limit, max(head.EndIndex-1, overdue(endPatience)))
	}
	for id := range each(s.finish.jury()) {
		switch w := &s.watches[id]; {
		case w.result.Index == 0:
		case s.finish.passed(w.result) == 0 && !s.judge.live():
			// Only absent players could play on, so these frames probably come after the end.
			limit = min(limit, max(w.result.Index-1, back(head.Index, maxUnrecorded)))
		default:
			limit = min(limit, max(w.result.Index-1, overdue(endPatience)))
		}
	}
	return limit
}

// flush records all that is durable, when the relay stops.
func (a *archive) flush() {
	if a.active() && a.s.epoch != 0 {
		a.recordUpTo(min(a.s.durable, a.s.log.last))
	}
}

func (a *archive) recordUpTo(limit ledger.Index) {
	s := a.s
	end, ended := s.finish.agreed()
	for a.done = max(a.done, s.log.first); a.done < limit; {
		a.done++
		f := *s.log.at(a.done)
		if ended && a.done > end.Index {
			f.tick, f.stepped = max(end.Tick, a.tick), false // the log went on counting until it heard of the end
		}
		if ended && a.done >= end.Index && !a.sealed {
			f.hash, a.sealed = end.Hash, true
		}
		a.tick = f.tick
		s.node.recordFrame(RecordFrame, a.done, &f, s.head, f.hash, f.hash != 0)
	}
}

func (a *archive) recordBase(k *shipment) {
	s, n, head := a.s, a.s.node, &k.head
	l, err := ledger.Decode(n.setup, head.Ledger)
	if err != nil || l.Index != head.Index || len(head.Schema) == 0 || !s.log.has(l.Index) {
		return
	}
	state, err := wire.Unpack(k.packed, nil, 2*n.MaxStateBytes)
	if err != nil {
		return
	}
	a.based = true
	a.recordUpTo(l.Index)
	n.emitRecord(Record{
		Kind: RecordKeyframe, Index: l.Index, Tick: l.Tick, Epoch: s.head.EpochAt(l.Index), Hash: head.Hash, Hashed: true,
		Keyframe: &Keyframe{l.Index, l.Tick, head.Hash, head.Ledger, head.Schema, state},
	})
}

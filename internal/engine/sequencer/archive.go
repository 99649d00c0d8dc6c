package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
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
	node    *node.Env
	office  *election.Office
	log     *sealedLog
	clients *clients
	judge   *judge
	results *results

	done   ledger.Index
	tick   uint32 // of that frame
	based  bool
	tried  uint32 // the request of the last keyframe that was looked at
	sealed bool   // the last hash has been recorded
}

func (a *archive) active() bool { return a.node.IsRelay() && a.node.Record != nil }

func (a *archive) wantsBase() bool { return a.active() && !a.based }

// beginAtStart notes that the recording begins with the match, and so needs no keyframe.
func (a *archive) beginAtStart() { a.based = true }

// floor returns the earliest frame that the log must keep.
func (a *archive) floor() ledger.Index {
	if head := a.log.head.Index; !a.active() || a.log.BlockBytes > a.node.MaxLogBytes/2 {
		return head
	}
	return max(a.done, ledger.Back(a.log.head.Index, maxUnrecorded+1))
}

// tend records what has settled. k is the latest agreed keyframe, or nil.
func (a *archive) tend(k *donation) {
	if !a.active() {
		return
	}
	if !a.based && k != nil && k.request.ID != a.tried && a.office.Durable >= k.head.Index {
		a.tried = k.request.ID
		a.recordBase(k)
	}
	limit := a.settled()
	if !a.based && !a.office.Over(a.log.head) {
		// Later frames wait for the keyframe that belongs before them, but not until the log drops them.
		limit = min(limit, max(a.office.Start, ledger.Back(a.log.head.Index, protocol.KeptFrames/8)))
	}
	if a.log.BlockBytes >= a.node.MaxLogBytes/4 {
		limit = a.office.Durable
	}
	a.recordUpTo(min(limit, a.office.Durable))
}

// settled returns the last frame whose hash and tick are known, or have been waited for long enough.
func (a *archive) settled() ledger.Index {
	head := a.log.head
	if _, agreed := a.results.agreed(); agreed {
		return head.Index
	}
	overdue := func(d time.Duration) ledger.Index {
		return ledger.Back(head.Index, min(head.Frames(d), protocol.KeptFrames/2))
	}
	limit := max(ledger.Back(a.judge.Latest.Index, protocol.DigestWindow), overdue(hashPatience))
	if head.Ended {
		limit = min(limit, max(head.EndIndex-1, overdue(endPatience)))
	}
	for id := range ledger.Each(a.results.electors()) {
		switch w := &a.clients.peers[id]; {
		case w.result.Index == 0:
		case a.results.passed(w.result) == 0 && !a.judge.live():
			// Only absent players could play on, so these frames probably come after the end.
			limit = min(limit, max(w.result.Index-1, ledger.Back(head.Index, maxUnrecorded)))
		default:
			limit = min(limit, max(w.result.Index-1, overdue(endPatience)))
		}
	}
	return limit
}

// flush records all that is durable, when the relay stops.
func (a *archive) flush() {
	if a.active() && a.office.State().Elected() {
		a.recordUpTo(min(a.office.Durable, a.log.Last))
	}
}

func (a *archive) recordUpTo(limit ledger.Index) {
	end, ended := a.results.agreed()
	for a.done = max(a.done, a.log.First); a.done < limit; {
		a.done++
		f := *a.log.At(a.done)
		if ended && a.done > end.Index {
			f.Tick, f.Stepped = max(end.Tick, a.tick), false // the log went on counting until it heard of the end
		}
		if ended && a.done >= end.Index && !a.sealed {
			f.Hash, a.sealed = end.Hash, true
		}
		a.tick = f.Tick
		a.node.RecordFrame(model.RecordFrame, a.done, &f, a.log.head, f.Hash, f.Hash != 0)
	}
}

func (a *archive) recordBase(k *donation) {
	n, head := a.node, &k.head
	l, err := ledger.Decode(n.Match, head.Ledger)
	if err != nil || l.Index != head.Index || len(head.Schema) == 0 || !a.log.Has(l.Index) {
		return
	}
	state, err := wire.Unpack(k.packed, nil, 2*n.MaxStateBytes)
	if err != nil {
		return
	}
	a.based = true
	a.recordUpTo(l.Index)
	n.RecordKeyframe(&model.Keyframe{
		Index: int(l.Index), Tick: model.Tick(l.Tick), Hash: model.Hash(head.Hash), Ledger: head.Ledger, Schema: head.Schema, State: state,
	}, a.log.head)
}

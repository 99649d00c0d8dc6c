package member

import (
	"sync"
	"sync/atomic"

	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
)

// A job is work on another goroutine. Its results are read once done is set.
type job struct {
	done    atomic.Bool
	running sync.WaitGroup
}

func (j *job) wait() { j.running.Wait() }

func (j *job) start(n *node.Env, work func()) {
	j.running.Add(1)
	n.Background(func() {
		defer j.running.Done()
		work()
		j.done.Store(true)
	})
}

// encodeKeyframe encodes a snapshot. It may run on any goroutine.
func encodeKeyframe(n *node.Env, s *snapshot) *model.Keyframe {
	if s == nil {
		return nil
	}
	return &model.Keyframe{
		Index: int(s.ledger.Index), Tick: model.Tick(s.ledger.Tick), Hash: model.Hash(n.Machine.Hash(s.state)),
		Ledger: s.ledger.Encode(), Schema: n.Machine.Schema(), State: encodeState(n, s.state),
	}
}

// encodeState runs off the tick's thread. For a large state most of its time goes on
// faulting in fresh pages, so it does that first, a stretch at a time.
func encodeState(n *node.Env, state node.State) []byte {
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

package member

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A server keeps a keyframe every minKeepInterval, which bounds what it has to run again after a
// crash. A large state is kept less often, so that it takes keptBytesPerSecond of the disk.
const (
	minKeepInterval    = 2 * time.Second
	maxKeepInterval    = 30 * time.Second
	keptBytesPerSecond = 1 << 20
)

// A keeper gives a server's journal a keyframe from time to time.
type keeper struct {
	node      *node.Env
	log       *memberLog
	confirmed *confirmedState
	outbox    *outbox

	due      ledger.Index
	stage    keeperStage
	snapshot snapshot
	head     protocol.StateHead
	job      job
}

type keeperStage uint8

const (
	keeperIdle    keeperStage = iota
	keeperWaiting             // for its snapshot's frame to be durable, so that no later epoch withdraws it
	keeperWriting
)

// capture copies the confirmed state, if a keyframe is due. A state that is over has a ledger that the log does not give.
func (k *keeper) capture() {
	n, l := k.node, k.confirmed.Ledger
	if n.Journal == nil || l.Index < k.due || k.stage != keeperIdle || l.Ended || !l.Started {
		return
	}
	k.confirmed.save(&k.snapshot)
	k.head = protocol.StateHead{Index: l.Index, Hashes: k.confirmed.hashes.AppendWindow(k.head.Hashes[:0], l.Index), Refusals: slices.Clone(k.outbox.refusals)}
	forSize := time.Duration(n.Machine.Size(k.confirmed.state)) * time.Second / keptBytesPerSecond
	k.stage, k.due = keeperWaiting, l.Index+l.Frames(min(max(forSize, minKeepInterval), maxKeepInterval))
}

func (k *keeper) tend() {
	switch {
	case k.stage == keeperWaiting && k.log.durable >= k.head.Index:
		k.stage = keeperWriting
		k.job.done.Store(false)
		k.job.start(k.node, k.write)
	case k.stage == keeperWriting && k.job.done.Load():
		k.stage = keeperIdle
	}
}

// write runs off the tick's thread.
func (k *keeper) write() {
	n, s := k.node, &k.snapshot
	k.head.Ledger, k.head.Hash = s.ledger.Encode(), n.Machine.Hash(s.state)
	n.Journal.Keep(&node.KeptState{Head: k.head, State: encodeState(n, s.state)})
}

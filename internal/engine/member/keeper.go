package member

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A server keeps a keyframe once the ticks since the last have taken rerunTime, which is what
// it has to spend again after a crash. A large state takes at most keptBytesPerSecond of the disk.
const (
	rerunTime          = 400 * time.Millisecond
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

	earliest, latest ledger.Index  // for the next keyframe
	workedAt         time.Duration // the last
	stage            keeperStage
	snapshot         snapshot
	head             protocol.StateHead
	job              job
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
	if n.Journal == nil || l.Index < k.earliest || k.stage != keeperIdle || l.Ended || !l.Started {
		return
	}
	if n.Worked != nil {
		if n.Worked()-k.workedAt < rerunTime && l.Index < k.latest {
			return
		}
		k.workedAt = n.Worked()
	}
	k.confirmed.save(&k.snapshot)
	k.head = protocol.StateHead{Index: l.Index, Hashes: k.confirmed.hashes.AppendWindow(k.head.Hashes[:0], l.Index), Refusals: slices.Clone(k.outbox.refusals)}
	forSize := time.Duration(n.Machine.Size(k.confirmed.state)) * time.Second / keptBytesPerSecond
	k.earliest = l.Index + l.Frames(min(max(forSize, minKeepInterval), maxKeepInterval))
	k.stage, k.latest = keeperWaiting, l.Index+l.Frames(maxKeepInterval)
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

package relay

import (
	"log/slog"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/transport"
)

// A sequencer is the Match of a relay that has no game code.
type sequencer struct {
	*lockstep.Relay
	node      *node
	log       *slog.Logger
	recording *recording

	// handover is kept up to date only in a cluster.
	handover []byte
}

// newSequencer completes options with the node's own.
func newSequencer(n *node, room roomLabel, listener transport.Listener, options lockstep.RelayOptions) *sequencer {
	q := &sequencer{node: n, log: room.log, handover: options.Handover}
	options.Clustered, options.Wake = n.directory.Shared(), room.wake
	options.MaxStateBytes, options.MaxLogBytes = n.limits.RoomBytes/4, n.limits.RoomBytes/2
	if n.options.RecordDir != "" {
		q.recording = newRecording(n, room)
		options.Record = q.recording.recorder.Record
	}
	q.Relay = lockstep.NewRelay(listener, options)
	return q
}

func (q *sequencer) Update(now time.Time) {
	q.Relay.Update(now)
	for event := range q.Events() {
		switch event.Kind {
		case lockstep.EventSeat:
			if q.node.directory.Shared() {
				q.handover = q.Handover()
			}
		case lockstep.EventMismatch:
			q.node.metrics.desyncs.Inc()
			q.log.Warn("desync", "tick", int(event.Tick), "seat", int(event.Seat))
		case lockstep.EventDisputed:
			q.log.Warn("disputed", "tick", int(event.Tick))
		}
	}
}

// Close finishes the recording of a relay that has stopped.
func (q *sequencer) Close() error {
	if q.recording != nil {
		q.node.workers.Go(q.recording.finish) // the room does not wait for the disk
	}
	return nil
}

package relay

import (
	"log/slog"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/transport"
)

// A sequencer is the Match of a relay that has no game code.
type sequencer struct {
	*lockstep.Relay
	node      *node
	log       *slog.Logger
	recording *recording
	kept      *core.KeptRelay // the same relay, if the cluster keeps its log
	released  bool

	// handover is kept up to date only in a cluster.
	handover []byte
}

// newSequencer completes options with the node's own. It keeps the match in store, unless that is nil.
func newSequencer(n *node, room roomLabel, listener transport.Listener, options lockstep.RelayOptions, store directory.MatchStore) (*sequencer, error) {
	q := &sequencer{node: n, log: room.log, handover: options.Handover}
	options.Clustered, options.Wake = n.directory.Shared(), room.wake
	options.MaxStateBytes, options.MaxLogBytes = n.limits.RoomBytes/4, n.limits.RoomBytes/2
	if n.options.RecordDir != "" {
		// A takeover that has to be tried again leaves no file.
		options.Record = func(r *lockstep.Record) {
			if q.recording == nil {
				q.recording = newRecording(n, room)
			}
			q.recording.recorder.Record(r)
		}
	}
	if store == nil {
		q.Relay = lockstep.NewRelay(listener, options)
		return q, nil
	}
	keeping := core.RelayKeeping{Disk: store, MayPass: mayPass, Opened: store.RideOutOutages}
	keeping.Abandoned = func(err error) {
		n.metrics.directoryErrors.Inc()
		room.log.Warn("the match goes on, but another node would have to take the players' word for its log", "error", err)
	}
	kept, err := core.NewKeptRelay(listener, options, keeping)
	if err != nil {
		return nil, err
	}
	q.kept, q.Relay = kept, kept.Relay
	return q, nil
}

// Release leaves the match for another node.
func (q *sequencer) Release() {
	q.released = true
	q.Relay.Release()
}

func (q *sequencer) Update(now time.Time) {
	if q.kept != nil {
		q.kept.Update(now)
	} else {
		q.Relay.Update(now)
	}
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

// Close finishes the recording and the journal of a relay that has stopped.
func (q *sequencer) Close() error {
	if q.recording != nil {
		q.node.workers.Go(q.recording.finish) // the room does not wait for the disk
	}
	if q.kept != nil {
		return q.kept.CloseJournal(!q.released)
	}
	return nil
}

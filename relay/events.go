package relay

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/relay/internal/outbox"
)

// openOutbox keeps the events in the cluster, or else in EventDir, or else in memory.
func (n *node) openOutbox() (closeStore func() error, err error) {
	config := outbox.Config{
		Store: n.directory.Store(), Node: n.id, Shared: n.directory.Shared(), Limit: n.limits.Events, Log: n.log,
		Neighbours: n.neighbours, Running: n.mayBeRunning,
		Count: func(outcome string) { n.metrics.events.WithLabelValues(outcome).Inc() },
		Health: func(id string) directory.Health {
			_, health := n.directory.Find(id)
			return health
		},
	}
	closeStore = func() error { return nil }
	if n.options.EventDir != "" && !config.Shared {
		disk, err := outbox.OpenDisk(n.options.EventDir, n.id)
		if err != nil {
			return nil, fmt.Errorf("cannot keep events in %s: %w", n.options.EventDir, err)
		}
		config.Store, config.Health, closeStore = disk, disk.Health, disk.Close
	}
	if n.options.OnEvent != nil {
		config.Deliver = n.tell
	}
	n.outbox = outbox.New(config)
	return closeStore, nil
}

// tell turns a panic of the embedder's into a failed delivery.
func (n *node) tell(ctx context.Context, body []byte) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("OnEvent panicked: %v", value)
		}
	}()
	var event Event
	if err := json.Unmarshal(body, &event); err != nil {
		return err
	}
	return n.options.OnEvent(ctx, event)
}

func (n *node) neighbours() string {
	var ids []string
	for _, other := range n.directory.Others() {
		ids = append(ids, other.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

// mayBeRunning is true whenever the directory cannot tell.
func (n *node) mayBeRunning(room, match string) bool {
	e, revision, err := n.load(room)
	if err != nil {
		return true
	}
	_, health := n.directory.Find(e.Node)
	return revision != 0 && e.Open && e.matchID() == match && (e.Node == n.id || health != directory.Dead)
}

// UnmarshalJSON leaves a Result of null as nil.
func (r *Report) UnmarshalJSON(data []byte) error {
	type plain Report
	err := json.Unmarshal(data, (*plain)(r))
	if r.Source == "" {
		r.Result = nil
	}
	return err
}

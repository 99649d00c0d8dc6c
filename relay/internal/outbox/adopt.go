package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	neighbourPoll = 500 * time.Millisecond
	searchRest    = time.Minute
)

// watchOthers searches the store for the messages of dead nodes: at the start, when a node may have died, and now and then.
func (o *Outbox) watchOthers() {
	var searchedAt, sweptAt time.Time
	neighbours, complete := "", false
	for running := true; running; running = o.pause(neighbourPoll) {
		if now := o.Neighbours(); !complete || now != neighbours || time.Since(searchedAt) > searchRest {
			neighbours, searchedAt, complete = now, time.Now(), o.adoptAll()
		}
		if disk, ok := o.Store.(*Disk); ok && time.Since(sweptAt) > time.Hour {
			sweptAt = time.Now()
			disk.Sweep()
		}
	}
}

// adoptAll reports whether it has left nothing to try again soon.
func (o *Outbox) adoptAll() (complete bool) {
	var keys []string
	err := o.call(func(ctx context.Context) (err error) {
		keys, err = o.Store.Keys(ctx, queued)
		return err
	})
	complete = err == nil
	health := map[string]directory.Health{o.Node: directory.Alive}
	for _, key := range keys {
		node, _, _ := strings.Cut(strings.TrimPrefix(key, queued+"."), ".")
		if _, known := health[node]; !known {
			health[node] = o.Health(node)
		}
		switch {
		case health[node] == directory.Overdue:
			complete = false
		case health[node] == directory.Dead && !o.Full():
			complete = o.call(func(ctx context.Context) error { return o.adopt(ctx, key) }) == nil && complete
		}
	}
	return complete
}

// adopt copies a message to this node's name before it takes it from the other's, so
// that it is always in the store. Of several nodes that do so, one keeps its copy.
func (o *Outbox) adopt(ctx context.Context, key string) error {
	data, found, err := o.Store.Get(ctx, key)
	if !found {
		return err
	}
	var m Message
	if err := json.Unmarshal(data, &m); err != nil {
		o.Log.Error("a stored event is damaged, and is left where it is", "key", key, "error", err)
		return nil
	}
	own := queued + "." + o.Node + key[strings.LastIndexByte(key, '.'):]
	copyErr := o.Store.Create(ctx, own, data)
	if copyErr != nil && !errors.Is(copyErr, directory.ErrConflict) {
		return copyErr
	}
	if err := o.Store.Remove(ctx, key); errors.Is(err, directory.ErrConflict) && copyErr == nil {
		return o.remove(ctx, own)
	}
	if m.Fallback > 0 {
		o.reserve(m, true)
	} else if o.Post(m, nil) == nil && o.life.Err() == nil {
		return o.remove(ctx, own)
	}
	return nil
}

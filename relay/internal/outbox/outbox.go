// Package outbox brings a relay's events to its backend at least once, through outages and crashes.
//
// A message waits in the store under "queued.NODE.ID" until it is delivered. When a node dies,
// another moves its messages to its own name. The last message of a match is first written to
// "result.MATCH", where the first writer wins, so that nodes which ran one match in turn all tell
// the same end. That key is emptied on delivery, and stays as the mark of a match that is over.
package outbox

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	queued  = "queued"
	results = "result"

	// parallel is how many deliveries, and how many calls to the store, are under way at once.
	parallel     = 16
	storeTimeout = 2 * time.Second
	closeTimeout = 5 * time.Second
)

// A Message is one event.
type Message struct {
	ID, Match, Room string
	Body            []byte
	Made            time.Time
	// Last marks the end of a match, and Kept a message that is never dropped for lack of room.
	Last, Kept bool
	// Resumed says that another node has run the match, and may have stored its end.
	Resumed bool `json:",omitempty"`
	// A Fallback is sent as the last, if no node has run its match for that long and none has ended it.
	Fallback time.Duration `json:",omitempty"`
}

// Config describes an Outbox. No field has a default here.
type Config struct {
	Store directory.Store
	Node  string
	// Shared says that another node may take a match over.
	Shared bool
	// Health is that of another node, and Neighbours changes whenever one may have died.
	Health     func(node string) directory.Health
	Neighbours func() string
	// Running reports whether a node may still be running a match.
	Running func(room, match string) bool
	// Deliver is nil if nobody listens. The outbox then only marks the matches that are over.
	Deliver func(ctx context.Context, body []byte) error
	// Limit bounds the messages that wait, and apart from those the Kept ones, by way of Full.
	Limit int
	// Count is told what becomes of each try: "delivered", "failed" or "dropped".
	Count func(outcome string)
	Log   *slog.Logger
}

// An Outbox is safe for concurrent use. Only the methods with a context, and Close, block.
type Outbox struct {
	Config
	life             context.Context
	stop             context.CancelFunc
	workers          sync.WaitGroup
	storing, sending chan struct{}

	mu          sync.Mutex
	waiting     map[string]*Parcel // by id
	latest      map[string]*Parcel // by match
	fallbacks   map[string]*fallback
	kept, other int
}

// New starts an outbox, which takes up what dead nodes have left in the store.
func New(config Config) *Outbox {
	o := &Outbox{
		Config: config, storing: make(chan struct{}, parallel), sending: make(chan struct{}, parallel),
		waiting: map[string]*Parcel{}, latest: map[string]*Parcel{}, fallbacks: map[string]*fallback{},
	}
	o.life, o.stop = context.WithCancel(context.Background())
	if o.Deliver != nil {
		o.workers.Go(o.watchOthers)
	}
	return o
}

// Post queues a message, to be sent once after is closed, if that is not nil. It returns nil for one that it drops.
func (o *Outbox) Post(m Message, after <-chan struct{}) *Parcel {
	o.mu.Lock()
	defer o.mu.Unlock()
	if p := o.waiting[m.ID]; p != nil || o.life.Err() != nil || o.Deliver == nil && !m.Kept {
		return p
	}
	if !m.Kept && o.other >= o.Limit {
		o.Count("dropped")
		if m.Last {
			o.cancelFallback(m.Match)
		}
		return nil
	}
	p := &Parcel{Message: m, outbox: o, after: after, tried: make(chan struct{})}
	if earlier := o.latest[m.Match]; earlier != nil {
		p.turn = earlier.tried
	}
	o.waiting[m.ID], o.latest[m.Match] = p, p
	*o.countOf(m)++
	o.workers.Go(func() {
		p.run()
		o.forget(p)
	})
	return p
}

func (o *Outbox) countOf(m Message) *int {
	if m.Kept {
		return &o.kept
	}
	return &o.other
}

func (o *Outbox) forget(p *Parcel) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.waiting, p.ID)
	if o.latest[p.Match] == p {
		delete(o.latest, p.Match)
	}
	*o.countOf(p.Message)--
}

// Waiting returns the number of messages that have yet to be delivered.
func (o *Outbox) Waiting() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.waiting)
}

// Full reports whether no match may begin whose end would have to be Kept.
func (o *Outbox) Full() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.kept >= o.Limit
}

// Over reports whether a match has had its last message.
func (o *Outbox) Over(ctx context.Context, match string) (bool, error) {
	o.mu.Lock()
	p := o.latest[match]
	o.mu.Unlock()
	if p != nil && p.Last {
		return true, nil
	}
	_, found, err := o.Store.Get(ctx, results+"."+match)
	return found, err
}

// call runs one use of the store.
func (o *Outbox) call(use func(context.Context) error) error {
	if err := o.life.Err(); err != nil {
		return err
	}
	select {
	case o.storing <- struct{}{}:
		defer func() { <-o.storing }()
	case <-o.life.Done():
		return o.life.Err()
	}
	ctx, cancel := context.WithTimeout(o.life, storeTimeout)
	defer cancel()
	return use(ctx)
}

// pause reports false if the outbox is closed meanwhile.
func (o *Outbox) pause(d time.Duration) bool {
	select {
	case <-o.life.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Close gives each message a moment to be tried and stored, and then stops.
func (o *Outbox) Close() {
	for deadline := time.Now().Add(closeTimeout); time.Now().Before(deadline) && !o.atRest(); {
		time.Sleep(10 * time.Millisecond)
	}
	o.mu.Lock()
	o.stop()
	left := len(o.waiting)
	o.mu.Unlock()
	o.workers.Wait()
	if left > 0 {
		o.Log.Warn("events are still undelivered", "count", left)
	}
}

func (o *Outbox) atRest() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, p := range o.waiting {
		if !p.Safe() || !p.failed.Load() {
			return false
		}
	}
	for _, f := range o.fallbacks {
		if !f.stored.Load() || f.ended.Err() != nil {
			return false
		}
	}
	return true
}

package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	deliverTimeout = 15 * time.Second
	firstRetry     = 500 * time.Millisecond
	lastRetry      = 30 * time.Second
	storeRetry     = 500 * time.Millisecond
)

// A Parcel is a message on its way. One goroutine sees it through.
type Parcel struct {
	Message
	outbox *Outbox

	// It is first tried once after and turn are closed. The turn is the tried of the
	// match's message before, so that the backend gets them in order unless one fails.
	after, turn <-chan struct{}
	tried       chan struct{}

	safe, failed atomic.Bool
}

// Safe reports whether the message would survive a crash, being stored or delivered.
func (p *Parcel) Safe() bool { return p.safe.Load() }

func (p *Parcel) key() string { return queued + "." + p.outbox.Node + "." + p.ID }

func (p *Parcel) run() {
	o, noteTried := p.outbox, sync.OnceFunc(func() { close(p.tried) })
	defer noteTried()
	var retry <-chan time.Time
	for pause := firstRetry; time.Since(p.Made) < directory.StoreLife; {
		// A store that is down does not keep the message from a backend that is up, unless it may hold another end.
		var storeAgain <-chan time.Time
		if !p.Safe() && o.call(p.store) != nil {
			storeAgain = time.After(storeRetry)
		}
		if len(p.Body) == 0 || o.Deliver == nil {
			p.finish()
			return
		}
		var sending chan struct{}
		if p.after == nil && p.turn == nil && retry == nil && (p.Safe() || !p.Resumed) {
			sending = o.sending
		}
		select {
		case <-o.life.Done():
			return
		case <-storeAgain:
		case <-p.after:
			p.after = nil
		case <-p.turn:
			p.turn = nil
		case <-retry:
			retry = nil
		case sending <- struct{}{}:
			delivered := p.deliver()
			noteTried()
			if delivered {
				p.finish()
				return
			}
			retry, pause = time.After(pause/2+rand.N(pause/2)), min(2*pause, lastRetry)
		}
	}
	o.Count("dropped")
	o.Log.Error("giving up on an event", "event", p.ID, "room", p.Room)
	p.finish()
}

// store leaves the body empty if the match's end has been delivered already.
func (p *Parcel) store(ctx context.Context) error {
	o := p.outbox
	if p.Last {
		err := o.Store.Create(ctx, results+"."+p.Match, p.Body)
		if errors.Is(err, directory.ErrConflict) {
			var first []byte
			first, _, err = o.Store.Get(ctx, results+"."+p.Match)
			if err == nil {
				p.Body = first
			}
		}
		if err != nil {
			return err
		}
	}
	if len(p.Body) > 0 && o.Deliver != nil {
		if err := o.Store.Set(ctx, p.key(), p.encode()); err != nil {
			return err
		}
	}
	p.becomeSafe()
	return nil
}

func (m *Message) encode() []byte {
	data, err := json.Marshal(m)
	if err != nil {
		panic(err)
	}
	return data
}

func (p *Parcel) becomeSafe() {
	p.safe.Store(true)
	if p.Last {
		p.outbox.mu.Lock()
		defer p.outbox.mu.Unlock()
		p.outbox.cancelFallback(p.Match)
	}
}

// deliver gives back the place that its caller has taken among those who are sending.
func (p *Parcel) deliver() bool {
	o := p.outbox
	defer func() { <-o.sending }()
	ctx, cancel := context.WithTimeout(o.life, deliverTimeout)
	defer cancel()
	err := o.Deliver(ctx, p.Body)
	if err == nil {
		o.Count("delivered")
		return true
	}
	o.Count("failed")
	if !p.failed.Swap(true) && o.life.Err() == nil {
		o.Log.Warn("an event was not delivered, and will be tried again", "event", p.ID, "room", p.Room, "error", err)
	}
	return false
}

// finish takes the message out of the store. If that never succeeds, it is delivered twice.
func (p *Parcel) finish() {
	o := p.outbox
	p.safe.Store(true)
	for o.call(p.clear) != nil && o.pause(storeRetry) {
		p.failed.Store(true)
	}
	if o.life.Err() == nil {
		p.becomeSafe()
	}
}

func (p *Parcel) clear(ctx context.Context) error {
	if p.Last {
		if err := p.outbox.Store.Set(ctx, results+"."+p.Match, nil); err != nil {
			return err
		}
	}
	return p.outbox.remove(ctx, p.key())
}

func (o *Outbox) remove(ctx context.Context, key string) error {
	if err := o.Store.Remove(ctx, key); !errors.Is(err, directory.ErrConflict) {
		return err
	}
	return nil
}

package outbox

import (
	"context"
	"sync/atomic"
	"time"
)

const fallbackPoll = 2 * time.Second

// A fallback stands in the store for a match that is being played, so that the backend
// hears of its end even if the match is lost with its node.
type fallback struct {
	message atomic.Pointer[Message]
	changed chan struct{}
	stored  atomic.Bool
	// unattended says that this node does not run the match.
	unattended atomic.Bool

	ended context.Context
	end   context.CancelFunc
}

// Reserve stores, or replaces, the message to send if a match that this node runs is lost.
func (o *Outbox) Reserve(m Message) { o.reserve(m, false) }

// Leave says that the match has gone to another node, or may have.
func (o *Outbox) Leave(match string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if f := o.fallbacks[match]; f != nil {
		f.unattended.Store(true)
	}
}

func (o *Outbox) reserve(m Message, unattended bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	f := o.fallbacks[m.Match]
	if o.Deliver == nil || o.life.Err() != nil || f != nil && unattended {
		return
	}
	if f == nil {
		f = &fallback{changed: make(chan struct{}, 1)}
		f.ended, f.end = context.WithCancel(o.life)
		o.fallbacks[m.Match] = f
		defer o.workers.Go(func() { o.keep(f) })
	}
	f.message.Store(&m)
	f.stored.Store(false)
	f.unattended.Store(unattended)
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// cancelFallback needs the lock.
func (o *Outbox) cancelFallback(match string) {
	if f := o.fallbacks[match]; f != nil {
		f.end()
	}
}

func (o *Outbox) fallbackKey(m *Message) string {
	return queued + "." + o.Node + "." + m.ID + "_fallback"
}

func (o *Outbox) keep(f *fallback) {
	attendedAt := time.Now()
	var written *Message
	for f.ended.Err() == nil {
		m := f.message.Load()
		if m != written && o.call(func(ctx context.Context) error { return o.Store.Set(ctx, o.fallbackKey(m), m.encode()) }) == nil {
			written = m
		}
		f.stored.Store(written == m)
		if !f.unattended.Load() || !o.isOver(m) && o.Shared && o.Running(m.Room, m.Match) {
			attendedAt = time.Now()
		} else if !o.Shared || time.Since(attendedAt) > m.Fallback || o.isOver(m) {
			// If the match did end, it is that end which gets delivered, unless it has been.
			last := *m
			last.Last, last.Resumed, last.Fallback, last.Made = true, true, 0, time.Now()
			o.Post(last, nil)
		}
		select {
		case <-f.changed:
		case <-f.ended.Done():
		case <-time.After(fallbackPoll):
		}
	}
	m := f.message.Load()
	for o.call(func(ctx context.Context) error { return o.remove(ctx, o.fallbackKey(m)) }) != nil && o.pause(storeRetry) {
		continue
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.fallbacks, m.Match)
}

func (o *Outbox) isOver(m *Message) (over bool) {
	err := o.call(func(ctx context.Context) (err error) {
		_, over, err = o.Store.Get(ctx, results+"."+m.Match)
		return err
	})
	return over && err == nil
}

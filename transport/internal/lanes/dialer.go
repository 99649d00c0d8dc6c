package lanes

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

const dialTimeout = 10 * time.Second

// Connect opens a link. The context bounds the opening, not the link.
type Connect func(ctx context.Context, to invite.Invite) (*Link, error)

// A Dialer implements transport.DialCloser.
type Dialer struct {
	Invite  string
	Connect Connect

	conns group
}

// Dial implements transport.Dialer.
func (d *Dialer) Dial(address string) transport.Conn {
	if address == "" {
		address = d.Invite
	}
	to, err := invite.Parse(address)
	if err != nil {
		return Failed(&transport.RefusedError{Cause: err})
	}
	c := newConn(transport.Info{Remote: to.Address})
	d.conns.add(c)
	go func() {
		ctx, cancel := context.WithTimeout(c.life, dialTimeout)
		link, err := d.connect(ctx, to)
		cancel()
		if err != nil {
			c.fail(fmt.Errorf("cannot connect to %s: %w", to.Address, err))
			d.conns.release(c)
			return
		}
		d.conns.abortAtEnd(c, link)
		if _, err := link.Stream.Write(appendFrame(nil, openFrame, []byte(to.Target()))); err != nil {
			c.fail(fmt.Errorf("cannot connect to %s: %w", to.Address, err))
			return
		}
		c.run(link)
	}()
	return c
}

// connect holds any host but the invite's own to the rule for addresses that other players give.
func (d *Dialer) connect(ctx context.Context, to invite.Invite) (*Link, error) {
	own, _ := invite.Parse(d.Invite) // without one, no host is its own
	ctx, err := reach.Limit(ctx, to.Host(), own.Host())
	if err != nil {
		return nil, &transport.RefusedError{Cause: err}
	}
	return d.Connect(ctx, to)
}

// Close implements transport.DialCloser.
func (d *Dialer) Close() error {
	d.conns.awaitClosing()
	return nil
}

// Failed returns a connection that has already ended with err.
func Failed(err error) transport.Conn {
	c := newConn(transport.Info{})
	c.fail(err)
	return c
}

// Race starts the ways in order, each when the one before has failed or has
// had its head start, and keeps the first link to open. A refusal is final.
func Race(headStart time.Duration, ways ...Connect) Connect {
	type result struct {
		link *Link
		err  error
	}
	return func(ctx context.Context, to invite.Invite) (*Link, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		results := make(chan result, len(ways))
		started, finished := 0, 0
		defer func() {
			go func() {
				for range started - finished {
					if late := <-results; late.err == nil {
						late.link.Abort()
					}
				}
			}()
		}()
		var failure error
		for finished < len(ways) {
			var next <-chan time.Time
			if started < len(ways) {
				go func(connect Connect) {
					link, err := connect(ctx, to)
					results <- result{link, err}
				}(ways[started])
				started++
				next = time.After(headStart)
			}
			select {
			case <-next:
			case r := <-results:
				finished++
				if _, refused := errors.AsType[*transport.RefusedError](r.err); r.err == nil || refused {
					return r.link, r.err
				}
				if failure != nil {
					r.err = fmt.Errorf("%w; %w", failure, r.err)
				}
				failure = r.err
			}
		}
		return nil, failure
	}
}

package webrtc

import (
	"context"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

const (
	// gatherTime bounds the wait for STUN and TURN servers. Whatever addresses
	// are known by then are offered.
	gatherTime = 2 * time.Second

	negotiateTime = 20 * time.Second

	firstRetry, lastRetry = 5 * time.Second, 2 * time.Minute
)

// A path is one attempt at a direct connection, with a single channel that is
// neither ordered nor retransmitted. Pion and the browser each provide one.
type path interface {
	// describe makes our offer or, given the other side's, our answer.
	describe(ctx context.Context, offer string) (string, error)
	accept(ctx context.Context, answer string) error
	open(ctx context.Context) (lanes.Messages, error)
	close()
}

// keepDirectPath looks for a direct path, and again whenever there is none. The
// caller makes the offers, and the callee's side lasts until the next one.
func (c *conn) keepDirectPath(caller bool) {
	if caller {
		for pause := firstRetry; c.life.Err() == nil; pause = min(2*pause, lastRetry) {
			c.tryPath(c.life, "")
			sleep(c.life, pause)
		}
		return
	}
	for offer := c.nextSignal(c.life); offer != ""; {
		ctx, cancel := context.WithCancel(c.life)
		done := make(chan struct{})
		go func(offer string) {
			defer close(done)
			c.tryPath(ctx, offer)
		}(offer)
		sleep(c.life, firstRetry)
		offer = c.nextSignal(c.life)
		cancel()
		<-done
	}
}

func awaitGathering(ctx context.Context, gathered <-chan struct{}) {
	select {
	case <-gathered:
	case <-time.After(gatherTime):
	case <-ctx.Done():
	}
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}

func (c *conn) nextSignal(ctx context.Context) string {
	select {
	case description := <-c.signals:
		return description
	case <-ctx.Done():
		return ""
	}
}

// tryPath returns when the attempt fails or its path ends. No failure is
// reported, because the relay is carrying the datagrams meanwhile.
func (c *conn) tryPath(life context.Context, offer string) {
	p, err := newPath(c.node.iceServers(), c.node.options)
	if err != nil {
		return
	}
	defer p.close()
	ctx, cancel := context.WithTimeout(life, negotiateTime)
	defer cancel()
	description, err := p.describe(ctx, offer)
	if err != nil {
		return
	}
	if offer == "" && len(c.signals) > 0 {
		<-c.signals // It answers an earlier offer.
	}
	if c.node.session.Send(relaywire.New(relaywire.Signal, "peer", c.peer, "call", c.call, "sdp", description)) != nil {
		return
	}
	if offer == "" && p.accept(ctx, c.nextSignal(ctx)) != nil {
		return
	}
	if channel, err := p.open(ctx); err == nil {
		c.carry(life, channel)
	}
}

package wtlink

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// A throttlingBrowser opens sessions as Chromium does, on a network that is down until upAt.
type throttlingBrowser struct {
	mu        sync.Mutex
	upAt      time.Time
	knowsIt   bool // that it is offline
	penalties []time.Time
	open      atomic.Int32
}

func (b *throttlingBrowser) down() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Now().Before(b.upAt)
}

func (b *throttlingBrowser) failFor(outage time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.upAt = time.Now().Add(outage)
}

func (b *throttlingBrowser) delay() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.penalties = slices.DeleteFunc(b.penalties, func(at time.Time) bool { return time.Since(at) > 5*time.Minute })
	return min(5*time.Millisecond<<min(len(b.penalties), 20), time.Minute)
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (b *throttlingBrowser) handshake(ctx context.Context, _ invite.Invite) (*lanes.Link, error) {
	if !pause(ctx, b.delay()) {
		return nil, ctx.Err()
	}
	// It sends its first packet four times, and gives up after 4 s.
	for _, wait := range []time.Duration{300, 600, 1200, 1900} {
		if !b.down() && pause(ctx, 100*time.Millisecond) {
			b.open.Add(1)
			return &lanes.Link{Abort: func() { b.open.Add(-1) }}, nil
		}
		if b.knowsIt || !pause(ctx, wait*time.Millisecond) {
			break
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.penalties = append(b.penalties, time.Now())
	return nil, errors.New("the opening handshake failed")
}

func (b *throttlingBrowser) paced() lanes.Connect {
	return (&pacer{handshake: b.handshake, offline: func(invite.Invite) bool { return b.knowsIt && b.down() }}).connect
}

// comeback redials as a peer does, and returns how long after the outage it is through.
func (b *throttlingBrowser) comeback(connect lanes.Connect, outage time.Duration) time.Duration {
	b.failFor(outage)
	for began := time.Now(); ; time.Sleep(400 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		_, err := connect(ctx, invite.Invite{Address: "server:1"})
		cancel()
		if late := time.Since(began) - outage; err == nil || late > time.Minute {
			return late
		}
	}
}

func TestBrowserIsBackWithinSecondsOfTheNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unpaced := new(throttlingBrowser)
		if late := unpaced.comeback(unpaced.handshake, 40*time.Second); late < 20*time.Second {
			t.Fatalf("without the pacer it was back in %v, so this browser does not throttle", late)
		}
		for outage := time.Second; outage <= 46*time.Second; outage += time.Second / 2 {
			silent, told := new(throttlingBrowser), &throttlingBrowser{knowsIt: true}
			if late := silent.comeback(silent.paced(), outage); late > 6*time.Second {
				t.Errorf("it was back %v after an outage of %v", late, outage)
			}
			if late := told.comeback(told.paced(), outage); late > time.Second {
				t.Errorf("it was back %v after being offline for %v", late, outage)
			}
		}
		twice := new(throttlingBrowser)
		connect := twice.paced()
		twice.comeback(connect, 40*time.Second)
		if late := twice.comeback(connect, 40*time.Second); late > 20*time.Second {
			t.Errorf("it was back %v after a second outage", late)
		}
		time.Sleep(handshakeLimit)
	})
}

func TestDialsRunTogetherAndAnUnwantedSessionIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		browser, to := new(throttlingBrowser), invite.Invite{Address: "server:1"}
		connect, began := browser.paced(), time.Now()
		var dials sync.WaitGroup
		for range 8 {
			dials.Go(func() {
				if _, err := connect(t.Context(), to); err != nil {
					t.Error(err)
				}
			})
		}
		dials.Wait()
		if took := time.Since(began); took > 150*time.Millisecond {
			t.Errorf("eight dials took %v", took)
		}
		hurried, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := connect(hurried, to); err == nil {
			t.Error("a dial outlasted its context")
		}
		time.Sleep(time.Minute)
		if open := browser.open.Load(); open != 8 || len(browser.penalties) > 0 {
			t.Errorf("%d sessions are open for 8 dials, and %d handshakes were cancelled", open, len(browser.penalties))
		}
	})
}

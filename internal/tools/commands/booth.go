//go:build !js

package commands

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/inspector"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/internal/tools/web/timeline"
)

// A booth is where pages reach a running session. It holds its lock for the
// length of each update, so other goroutines can use the peer in between.
type booth[S, I any] struct {
	session *session[S, I]

	// standIn plays the seat while no page does. It may be nil.
	standIn func(*lockstep.Pilot[S, I])

	// faults, if set, are the page's to bring about.
	faults player.Faults

	mu     sync.Mutex
	screen *player.Screen[S, I]
	left   chan error // tells the screen's page that it is done with
}

// newBooth must be called before the session runs.
func newBooth[S, I any](s *session[S, I]) *booth[S, I] {
	b := &booth[S, I]{session: s}
	// Coming first and last puts the other watchers inside the lock.
	s.watchers = append([]watcher{boothDoor[S, I]{b}}, append(s.watchers, b)...)
	return b
}

// A boothDoor takes a booth's lock, which the booth's own After releases.
type boothDoor[S, I any] struct{ booth *booth[S, I] }

func (d boothDoor[S, I]) Before()            { d.booth.mu.Lock() }
func (boothDoor[S, I]) Event(lockstep.Event) {}
func (boothDoor[S, I]) After(time.Time)      {}

func (b *booth[S, I]) Before() {
	if b.screen != nil {
		b.screen.Before()
	}
}

func (b *booth[S, I]) Event(event lockstep.Event) {
	if b.screen != nil {
		b.screen.Event(event)
	}
}

func (b *booth[S, I]) After(now time.Time) {
	defer b.mu.Unlock()
	if b.screen == nil {
		return
	}
	b.screen.After(now)
	if gone, err := b.screen.Gone(); gone {
		b.vacate(err)
	}
}

func (b *booth[S, I]) visit(f func(*lockstep.Peer[S, I])) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f(b.session.peer)
}

// play gives a page the session until it goes, unless another page has it.
func (b *booth[S, I]) play(ctx context.Context, link page.Link, tools bool) (played bool, err error) {
	left := make(chan error, 1)
	b.visit(func(peer *lockstep.Peer[S, I]) {
		played = b.screen == nil
		if played {
			b.screen, b.left = player.NewScreen(b.session.game, peer, link), left
			b.screen.Faults, b.screen.Tools = b.faults, tools
			b.handOver(nil)
		}
	})
	if !played {
		return false, nil
	}
	select {
	case err = <-left:
	case <-ctx.Done():
		b.visit(func(*lockstep.Peer[S, I]) {
			if b.left == left {
				b.vacate(nil)
			}
		})
	}
	return true, err
}

func (b *booth[S, I]) vacate(err error) {
	b.left <- err
	b.screen, b.left = nil, nil
	b.handOver(b.standIn)
}

// handOver gives the seat to a pilot, or with nil to whoever sets its input,
// with nothing held down.
func (b *booth[S, I]) handOver(pilot func(*lockstep.Pilot[S, I])) {
	var neutral I
	b.session.peer.SetPilot(pilot)
	if seat := b.session.seat(); seat != lockstep.NoSeat {
		b.session.peer.SetInput(seat, neutral)
	}
}

// playPage gives each page the first booth that is free.
func playPage[S, I any](booths []*booth[S, I], tools bool) web.Session {
	return func(ctx context.Context, link page.Link) error {
		for _, b := range booths {
			if played, err := b.play(ctx, link, tools); played {
				return err
			}
		}
		if len(booths) == 1 {
			return errors.New("another tab is playing this seat")
		}
		return fmt.Errorf("other tabs are playing all %d seats; start the demo with more --players", len(booths))
	}
}

// openPage lets the user play a session that has not started to run.
func (s *session[S, I]) openPage(env *Env, flags pageFlags) (*web.Server, error) {
	b := newBooth(s)
	b.handOver(nil)
	return flags.serve(env, web.Pages{Play: playPage([]*booth[S, I]{b}, false)})
}

// openPages lets the user take over a demo's bots, one for each tab, and look
// into its match. The log is that of its first session.
func (d *demo[S, I]) openPages(env *Env, flags pageFlags) (*web.Server, error) {
	game := d.sessions[0].game
	booths := map[*session[S, I]]*booth[S, I]{}
	var members []inspector.Member[S, I]
	for _, s := range d.sessions {
		booths[s] = newBooth(s)
		members = append(members, inspector.Member[S, I]{Name: s.id, Visit: booths[s].visit})
	}
	var seats []*booth[S, I]
	for seat, s := range d.players {
		b := booths[s]
		b.standIn, b.faults = game.Bot, sessionFaults[S, I]{s}
		seats = append(seats, b)
		for i := range d.sessions {
			if d.sessions[i] == s {
				members[i].Name = fmt.Sprintf("seat %d", seat)
			}
		}
	}
	return flags.serve(env, web.Pages{
		Play:     playPage(seats, true),
		Timeline: timeline.Serve,
		Inspect: func(ctx context.Context, link page.Link) error {
			source, err := inspector.NewLive(game, &d.log, members)
			if err != nil {
				return err
			}
			return inspector.Serve(ctx, link, game, source)
		},
	})
}

// sessionFaults gives the panel's sliders and buttons a session to act on.
type sessionFaults[S, I any] struct{ *session[S, I] }

func (f sessionFaults[S, I]) Cut(length time.Duration) { f.link.Cut(length) }

func (f sessionFaults[S, I]) Corrupt() string {
	f.corrupted = true
	return f.peer.Corrupt(uint64(f.peer.Tick()))
}

func (f sessionFaults[S, I]) Conditions() player.Conditions {
	c := f.link.Conditions()
	return player.Conditions{RTTMs: c.RTT.Seconds() * 1000, JitterMs: c.Jitter.Seconds() * 1000, LossPercent: c.Loss * 100}
}

func (f sessionFaults[S, I]) Set(asked player.Conditions) {
	duration := func(ms float64) time.Duration {
		return time.Duration(max(0, min(ms, 10_000)) * float64(time.Millisecond))
	}
	c := f.link.Conditions()
	c.RTT, c.Jitter, c.Loss = duration(asked.RTTMs), duration(asked.JitterMs), max(0, min(asked.LossPercent/100, 1))
	f.link.Set(c)
}

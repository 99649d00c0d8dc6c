//go:build !js

package commands

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/inspector"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/player"
	"github.com/lockstep/lockstep/internal/tools/web/timeline"
)

// A pageAccess is where pages reach a running session. It holds its lock for the
// length of each update, so other goroutines can use the peer in between.
type pageAccess struct {
	session *session

	// standIn plays the seat while no page does. It may be nil.
	standIn func(*core.Pilot)

	// faults, if set, are the page's to bring about.
	faults player.Faults

	// others are the process's other sessions, which bear witness for the profiler.
	others []*pageAccess

	// probe times the session for its own page, and witness for another's, from the next update.
	probe, witness atomic.Pointer[core.Probe]

	mu      sync.Mutex
	profile *panelProfile
	screen  *player.Screen
	left    chan error // tells the screen's page that it is done with
}

// newPageAccess must be called before the session runs.
func newPageAccess(s *session) *pageAccess {
	b := &pageAccess{session: s}
	// Coming first and last puts the other watchers inside the lock.
	s.watchers = append([]watcher{accessLock{b}}, append(s.watchers, b)...)
	return b
}

// An accessLock takes a pageAccess's lock, which the pageAccess's own After releases.
type accessLock struct{ pageAccess *pageAccess }

func (d accessLock) Before()            { d.pageAccess.mu.Lock() }
func (accessLock) Event(lockstep.Event) {}
func (accessLock) After(time.Time)      {}

func (b *pageAccess) Before() {
	if b.screen != nil {
		b.screen.Before()
	}
	core.SetProbe(b.session.peer, b.currentProbe())
}

func (b *pageAccess) Event(event lockstep.Event) {
	if b.screen != nil {
		b.screen.Event(event)
	}
}

func (b *pageAccess) After(now time.Time) {
	defer b.mu.Unlock()
	if b.screen == nil {
		return
	}
	b.screen.After(now)
	b.profile.after(now)
	if gone, err := b.screen.Gone(); gone {
		b.vacate(err)
	}
}

func (b *pageAccess) visit(f func(*core.Peer)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f(b.session.peer)
}

// play gives a page the session until it goes, unless another page has it.
func (b *pageAccess) play(ctx context.Context, env *Env, link page.Link, tools bool) (played bool, err error) {
	left := make(chan error, 1)
	b.visit(func(peer *core.Peer) {
		played = b.screen == nil
		if played {
			b.screen, b.left = player.NewScreen(b.session.game, peer, link), left
			b.screen.Faults, b.screen.Tools = b.faults, tools
			b.profile = &panelProfile{env: env, access: b, link: link, due: true}
			b.screen.OnAction = b.profile.act
			b.handOver(nil)
		}
	})
	if !played {
		return false, nil
	}
	select {
	case err = <-left:
	case <-ctx.Done():
		b.visit(func(*core.Peer) {
			if b.left == left {
				b.vacate(nil)
			}
		})
	}
	return true, err
}

func (b *pageAccess) vacate(err error) {
	b.profile.stop()
	b.left <- err
	b.screen, b.profile, b.left = nil, nil, nil
	b.handOver(b.standIn)
}

// handOver gives the seat to a pilot, or with nil to whoever sets its input,
// with nothing held down.
func (b *pageAccess) handOver(pilot func(*core.Pilot)) {
	neutral := reflect.New(b.session.game.Input).Interface()
	b.session.peer.SetPilot(pilot)
	if seat := b.session.seat(); seat != lockstep.NoSeat {
		b.session.peer.SetInput(seat, neutral)
	}
}

// playPage gives each page the pageAccess that it asks for, or else the first that is free.
func playPage(env *Env, accesses []*pageAccess, tools bool) web.Session {
	return func(ctx context.Context, link page.Link) error {
		asked, chooses := web.AskedSeat(ctx)
		for i, b := range accesses {
			if chooses && i != asked {
				continue
			}
			if played, err := b.play(ctx, env, link, tools); played {
				return err
			}
		}
		if len(accesses) == 1 || chooses && asked < len(accesses) {
			return errors.New("another tab is playing this seat")
		}
		return fmt.Errorf("other tabs are playing all %d seats; start the demo with more --players", len(accesses))
	}
}

// openPage lets the user play a session that has not started to run.
func (s *session) openPage(env *Env, flags pageFlags) (*web.Server, error) {
	b := newPageAccess(s)
	b.handOver(nil)
	return flags.serve(env, web.Pages{Play: playPage(env, []*pageAccess{b}, false)})
}

// pages lets the user take over a demo's bots, one for each tab, and look
// into its match. The log is that of its first session.
func (d *demo) pages(env *Env) web.Pages {
	game := d.sessions[0].game
	accesses := map[*session]*pageAccess{}
	var members []inspector.Member
	for _, s := range d.sessions {
		accesses[s] = newPageAccess(s)
		members = append(members, inspector.Member{Name: s.id, Visit: accesses[s].visit})
	}
	var seats []*pageAccess
	for seat, s := range d.players {
		b := accesses[s]
		b.standIn, b.faults = game.Bot, sessionFaults{s}
		seats = append(seats, b)
		for i, other := range d.sessions {
			if other == s {
				members[i].Name = fmt.Sprintf("seat %d", seat)
			} else {
				b.others = append(b.others, accesses[other])
			}
		}
	}
	return web.Pages{
		Play:     playPage(env, seats, true),
		Timeline: timeline.Serve,
		Inspect: func(ctx context.Context, link page.Link) error {
			source, err := inspector.NewLive(game, &d.log, members)
			if err != nil {
				return err
			}
			return inspector.Serve(ctx, link, game, source)
		},
	}
}

// sessionFaults gives the panel's sliders and buttons a session to act on.
type sessionFaults struct{ *session }

func (f sessionFaults) Cut(length time.Duration) { f.link.Cut(length) }

func (f sessionFaults) Corrupt() string {
	f.corrupted = true
	return f.peer.Corrupt(uint64(f.peer.Tick()))
}

func (f sessionFaults) Conditions() player.Conditions {
	c := f.link.Conditions()
	return player.Conditions{RTTMs: c.RTT.Seconds() * 1000, JitterMs: c.Jitter.Seconds() * 1000, LossPercent: c.Loss * 100}
}

func (f sessionFaults) Set(asked player.Conditions) {
	duration := func(ms float64) time.Duration {
		return time.Duration(max(0, min(ms, 10_000)) * float64(time.Millisecond))
	}
	c := f.link.Conditions()
	c.RTT, c.Jitter, c.Loss = duration(asked.RTTMs), duration(asked.JitterMs), max(0, min(asked.LossPercent/100, 1))
	f.link.Set(c)
}

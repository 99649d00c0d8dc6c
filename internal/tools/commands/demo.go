//go:build !js

package commands

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/watch"
	"github.com/lockstep/lockstep/internal/tools/web/inspector"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/transport/quic"
)

// maxDemoSpectators bounds the copies of the game that one process runs.
const maxDemoSpectators = 32

type demoCommand struct {
	Game string `arg:"" optional:"" help:"One of ${games}."`
	matchFlags
	fileFlags
	linkFlags
	pageFlags

	Headless bool `help:"Stay in the terminal, with bots in every seat."`
	Watch    bool `help:"Rebuild the game when its source changes, and play on under the new code."`
}

func (c *demoCommand) Run(env *Env) error {
	game, err := env.game(c.Game)
	if err != nil {
		return err
	}
	switch {
	case c.delegates():
		return c.watchSource(env, game)
	case c.Watch:
		return c.runWatched(env, game)
	}
	return game.withFiles(env, &c.fileFlags, &c.matchFlags, func(game loadedGame) error { return game.demo(env, c) })
}

// A demo is every peer of one match, in one process and over real sockets.
type demo struct {
	sessions []*session     // the host's first
	players  []*session     // by seat
	log      inspector.Log  // of the host, for the live inspector
	history  *watch.History // of the host, under --watch
}

func (g loadedGame) demo(env *Env, c *demoCommand) error {
	var pages pageSeries
	defer pages.close()
	for {
		if err := g.demoMatch(env, c, &pages); err != nil || !c.rematches(g) || env.Context.Err() != nil {
			return err
		}
		select {
		case <-env.Context.Done():
			return nil
		case <-time.After(resultTime):
		}
	}
}

func (g loadedGame) demoMatch(env *Env, c *demoCommand, pages *pageSeries) error {
	var d demo
	defer d.close()
	if err := d.open(env, g, c); err != nil {
		return err
	}
	if c.Headless {
		d.players[len(d.players)-1].narrate(env, time.Second)
	} else if err := pages.show(env, c.pageFlags, d.pages(env)); err != nil {
		return err
	}
	var running sync.WaitGroup
	for _, s := range d.sessions {
		s.staysToEnd = true
		running.Go(func() { s.run(env.Context) })
	}
	running.Wait()
	if !c.rematches(g) || env.Context.Err() != nil {
		pages.close()
	}
	err := d.close()
	return cmp.Or(concludeLive(env, &c.matchFlags, d.sessions...), err)
}

func (d *demo) open(env *Env, g loadedGame, c *demoCommand) error {
	g.Defaults.Match.Players = min(max(g.Defaults.Match.Players, g.MinSeats, 2), cmp.Or(g.MaxSeats, lockstep.MaxSeats))
	g.files.skipServer()
	g.hasPages = !c.Headless
	options, err := g.liveOptions(&c.matchFlags)
	if err != nil {
		return err
	}
	if c.spectators() > maxDemoSpectators {
		return fmt.Errorf("a demo has at most %d spectators, not %d", maxDemoSpectators, c.spectators())
	}
	if options.Match.Topology == lockstep.TopologyRelay {
		// Nobody pauses without a budget there, and the inspector needs to.
		options.Match.PauseBudget = cmp.Or(options.Match.PauseBudget, 24*time.Hour)
	}
	conditions, listen := c.conditions(), noListener
	if playerHosted(options.Match) {
		conditions, listen = half(conditions), ""
	}
	seat := func(number int) (lockstep.Options, *lag.Link) {
		own := options
		own.Spectate = number >= options.Match.Players
		if !own.Spectate {
			own.Name, own.Seats = fmt.Sprintf("Player %d", number+1), []lockstep.Seat{lockstep.Seat(number)}
		}
		return own, lag.New(options.Match.Seed+uint64(number), conditions)
	}

	listener, err := quic.Listen("", quic.Options{Game: g.Name})
	if err != nil {
		return err
	}
	target, err := invite.Parse(listener.Address())
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	own, link := options, (*lag.Link)(nil)
	if playerHosted(options.Match) {
		own, link = seat(0)
	}
	if !c.Headless {
		d.log.Attach(&own)
	}
	if d.history != nil {
		d.history.Attach(&own, g.TickRate)
	}
	first, err := g.host(listener, own, link)
	if err != nil {
		return err
	}
	d.sessions = append(d.sessions, first)
	if link != nil {
		d.players = append(d.players, first)
	}
	spectators := 0
	if options.Match.Topology == lockstep.TopologyRelay {
		spectators++ // the one who set it up
	}
	for number := len(d.players); number < options.Match.Players+c.spectators(); number++ {
		own, link := seat(number)
		s, err := g.dial(target, listen, own, link)
		if err != nil {
			return err
		}
		d.sessions = append(d.sessions, s)
		if own.Spectate {
			s.id = fmt.Sprintf("s%d", spectators)
			spectators++
		} else {
			d.players = append(d.players, s)
		}
	}
	env.logf("%s: %d players, %v, %v; to watch: %s join --spectate '%s'",
		g.Name, options.Match.Players, options.Match.Mode, options.Match.Topology, env.program.Name, target)
	return nil
}

// half returns conditions that give c when both ends of a connection apply them.
func half(c lag.Conditions) lag.Conditions {
	c.RTT, c.Jitter = c.RTT/2, c.Jitter/2
	for _, share := range []*float64{&c.Loss, &c.Duplicate, &c.Reorder} {
		*share = 1 - math.Sqrt(1-*share)
	}
	return c
}

// close closes the sessions side by side, as each waits for its goodbyes.
func (d *demo) close() error {
	errs := make([]error, len(d.sessions))
	var closing sync.WaitGroup
	for i, s := range d.sessions {
		closing.Go(func() { errs[i] = s.close() })
	}
	closing.Wait()
	return errors.Join(errs...)
}

//go:build !js

package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/lag"
)

// statusPeriod is the time between the status lines of serve and join.
const statusPeriod = 10 * time.Second

type serveCommand struct {
	Game string `arg:"" help:"One of ${games}."`
	matchFlags
	fileFlags
	listenFlags

	InviteFile string `placeholder:"FILE" help:"Write the invite to this file."`
}

func (c *serveCommand) Run(env *Env) error {
	game, err := env.game(c.Game)
	if err != nil {
		return err
	}
	return game.withFiles(env, &c.fileFlags, &c.matchFlags, func(game loadedGame) error { return game.serve(env, c) })
}

// liveOptions applies the flags for a match on the real clock, which by default
// gets a new seed.
func (g loadedGame) liveOptions(flags *matchFlags) (lockstep.Options, error) {
	defaults := g.Defaults
	seedOr(&defaults.Match, uint64(rand.Uint32()))
	return flags.options(defaults, g.Settings, g.TickRate)
}

func (g loadedGame) serve(env *Env, c *serveCommand) error {
	options, err := g.liveOptions(&c.matchFlags)
	if err != nil {
		return err
	}
	if c.Spectators != nil {
		options.MaxSpectators = cmp.Or(*c.Spectators, -1)
	}
	options.StateDir = c.StateDir
	if c.StateDir != "" && options.Match.Topology != lockstep.TopologyServer {
		return fmt.Errorf("--state-dir is for a dedicated server, and this is a %v match; add --topology server", options.Match.Topology)
	}
	listener, err := c.listen(g.Name)
	if err != nil {
		return err
	}
	address := listener.Address()
	s, err := g.host(listener, options, nil)
	if err != nil {
		return err
	}
	defer s.close()
	if playerHosted(options.Match) {
		if kept := findSeat(env, address); kept != nil {
			s.keep(kept)
		}
		env.logf("this process plays seat 0 of a %v match; --topology server hosts without playing", options.Match.Topology)
	}
	if c.InviteFile != "" {
		stop, err := atomicfile.Keep(c.InviteFile, listener.Address)
		if err != nil {
			return fmt.Errorf("--invite-file: %w", err)
		}
		defer stop()
	}
	if s.peer.Recovered() {
		env.logf("took up the match in %s, with its own settings; its players return by themselves, and a new one runs: %s join '%s'", c.StateDir, env.program.Name, address)
	} else {
		env.logf("waiting for %d players; each runs: %s join '%s'", s.peer.Setup().Match().Players, env.program.Name, address)
	}
	if c.Web != "" {
		env.logf("or in a browser, open %s", web.SiteURL(address))
	}
	s.narrate(env, statusPeriod)
	s.outlastsProcess = c.StateDir != ""
	s.run(env.Context)
	if s.released {
		env.logf("the match is kept in %s; its players wait %v for this command to run again", c.StateDir, s.peer.Setup().Match().RejoinWindow)
		return s.close()
	}
	err = s.close()
	return cmp.Or(concludeLive(env, &c.matchFlags, s), err)
}

// host creates a match behind listener, which it takes over. The session is the
// server, or seat 0, or the spectator who sets up a relay in this process. link
// may be nil.
func (g loadedGame) host(listener transport.Listener, options lockstep.Options, link *lag.Link) (*session, error) {
	s := g.newSession(&options)
	dialer := auto.Dialer(listener.Address())
	s.link, s.closers, options.Dialer = link, append(s.closers, dialer), dialer
	var err error
	switch options.Match.Topology {
	case lockstep.TopologyServer:
		s.id, s.staysToEnd = "server", true
		s.peer, err = core.Serve(&g.Game, listener, options)
	case lockstep.TopologyRelay:
		s.id, options.Create, options.Spectate = "s0", true, true
		s.peer, err = core.Join(&g.Game, dialer, options)
		if err == nil {
			s.closers = append(s.closers, startRelay(listener, options.MaxSpectators))
		}
	default:
		s.id = "0"
		if link != nil {
			listener, options.Dialer = link.Listener(listener), link.Dialer(dialer)
		}
		s.peer, err = core.Host(&g.Game, listener, options)
		if err == nil {
			s.peer.SetPilot(g.Bot)
		}
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close(), s.close())
	}
	return s, nil
}

// A localRelay is the relay of one match, on a goroutine of this process.
type localRelay struct {
	stop    context.CancelFunc
	stopped chan struct{}
}

func startRelay(listener transport.Listener, maxSpectators int) localRelay {
	ctx, stop := context.WithCancel(context.Background())
	r := localRelay{stop, make(chan struct{})}
	if maxSpectators != 0 {
		maxSpectators = max(maxSpectators, 0) + 1 // for the one who sets it up
	}
	woken := newAlarm()
	relay := lockstep.NewRelay(listener, lockstep.RelayOptions{MaxSpectators: maxSpectators, Wake: woken.ring})
	go func() {
		defer close(r.stopped)
		defer relay.Close("the server stopped")
		for relay.Update(time.Now()); !relay.Done() && ctx.Err() == nil; relay.Update(time.Now()) {
			select {
			case <-time.After(relay.Idle()):
			case <-woken:
			case <-ctx.Done():
			}
		}
	}()
	return r
}

// Close gives the players a moment to finish, then stops the relay.
func (r localRelay) Close() error {
	defer time.AfterFunc(endGrace, r.stop).Stop()
	<-r.stopped
	return nil
}

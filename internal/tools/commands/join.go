//go:build !js

package commands

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/transport/quic"
)

// noListener, as join's --listen, keeps other players from dialling in.
const noListener = "none"

type joinCommand struct {
	Invite string `arg:"" help:"The URL that serve or relay printed."`
	matchFlags
	fileFlags
	linkFlags
	pageFlags

	Open      bool   `help:"Play or watch in the browser, in place of the bot."`
	Spectate  bool   `help:"Watch, without a seat."`
	Name      string `placeholder:"NAME" help:"What the other players call you."`
	Listen    string `placeholder:"ADDR|none" help:"Where the other players of a listen or mesh match reach this one. The default is a free port on the way to the host."`
	TokenFile string `placeholder:"FILE" help:"Where to keep the seat's token, so that a killed process can return. The default is in the user's cache."`

	Game   string `group:"Relay" placeholder:"GAME" help:"The game, if the invite names none."`
	Room   string `group:"Relay" placeholder:"NAME" help:"The room to join. If it is absent, the match flags create it."`
	Ticket string `group:"Relay" placeholder:"TICKET" help:"What admits you to the room."`

	RelayOnly bool `group:"Relay" help:"With --topology mesh or listen, hide your address from the other players."`
}

func (c *joinCommand) Run(env *Env) error {
	target, err := invite.Parse(c.Invite)
	if err != nil {
		return err
	}
	target.Room, target.Ticket = cmp.Or(c.Room, target.Room), cmp.Or(c.Ticket, target.Ticket)
	name := cmp.Or(c.Game, target.Game)
	if name == "" && len(env.program.Games) > 1 {
		return fmt.Errorf("the invite names no game; add --game with one of %s", env.program.gameNames())
	}
	game, err := env.game(name)
	if err != nil {
		return err
	}
	target.Game = game.Name
	return game.withFiles(env, &c.fileFlags, &c.matchFlags, func(game loadedGame) error { return game.join(env, c, target) })
}

func (g loadedGame) join(env *Env, c *joinCommand, target invite.Invite) error {
	options, err := g.liveOptions(&c.matchFlags)
	if err != nil {
		return err
	}
	options.Name, options.Spectate, options.Create = c.Name, c.Spectate, target.Room != "" && !c.Spectate
	if c.Buffer != nil {
		options.Buffer = options.Match.Buffer
	}
	var kept *keptSeat
	if c.TokenFile != "" && !c.Spectate {
		kept, err = openSeat(env, c.TokenFile)
		if err != nil {
			return fmt.Errorf("--token-file: %w", err)
		}
	} else if !c.Spectate {
		kept = findSeat(env, target.String())
	}
	if kept != nil {
		defer kept.Close()
		options.Token, options.Hosts = kept.Token, kept.Hosts
		if kept.Token != "" {
			env.logf("returning to the seat kept in %s", kept.path)
		}
	}
	var link *lag.Link
	if conditions := c.conditions(); conditions != (lag.Conditions{}) {
		link = lag.New(options.Match.Seed, conditions)
	}
	g.hasPages = c.Open
	var s *session
	if target.Room != "" && c.Topology != nil && playerHosted(options.Match) {
		s, err = g.joinPeers(env, target, c.RelayOnly, options, link)
	} else {
		s, err = g.dial(target, c.Listen, options, link)
	}
	if err != nil {
		return err
	}
	defer s.close()
	if kept != nil {
		s.keep(kept)
	}
	s.narrate(env, statusPeriod)
	closePage := func() {}
	if c.Open {
		page, err := s.openPage(env, c.pageFlags)
		if err != nil {
			return err
		}
		closePage = page.Close
	}
	s.run(env.Context)
	closePage()
	err = s.close()
	return cmp.Or(concludeLive(env, &c.matchFlags, s), err)
}

// dial returns a session that joins a match, with the game's bot at the
// controls. link may be nil.
func (g loadedGame) dial(target invite.Invite, listen string, options lockstep.Options, link *lag.Link) (s *session, err error) {
	s = g.newSession(&options)
	dialer := auto.Dialer(target.String())
	s.link, s.closers, options.Dialer = link, append(s.closers, dialer), dialer
	if target.Room != "" {
		options.Dialer = lobby.Dialer(dialer, target.String())
	} else if listen != noListener && !options.Spectate {
		if listen == "" {
			options.Listener, err = quic.ListenPeer(target.String(), quic.Options{Game: g.Name})
		} else {
			options.Listener, err = quic.Listen(listen, quic.Options{Game: g.Name})
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%w; --listen none joins without listening", err), s.close())
		}
		s.closers = append(s.closers, options.Listener)
	}
	if link != nil {
		options.Dialer = link.Dialer(options.Dialer)
		if options.Listener != nil {
			options.Listener = link.Listener(options.Listener)
		}
	}
	s.peer, err = core.Join(&g.Game, options.Dialer, options)
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	s.peer.SetPilot(g.Bot)
	return s, nil
}

package core

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/transport"
)

func Join(game *Game, dialer transport.Dialer, options Options) (*Peer, error) {
	if dialer == nil {
		return nil, errors.New("joining needs a dialer")
	}
	options = options.WithDefaults(game.Defaults)
	options.Dialer, options.Match.Topology = dialer, model.TopologyRelay
	return newPeer(game, options, false, startNode)
}

func Host(game *Game, listener transport.Listener, options Options) (*Peer, error) {
	if options.Spectate {
		if listener != nil {
			_ = listener.Close() // the first error is the one that matters
		}
		return nil, errors.New("a host plays; to host without a seat, use Serve")
	}
	defaults := game.Defaults
	defaults.Spectate = false
	if listener == nil {
		defaults.Seats = nil
	}
	if listener == nil && len(options.Seats) > 0 && options.Match.Players == 0 {
		// Nobody else can come, so the match must not wait for the usual number.
		defaults.Match.Seats = cmp.Or(defaults.Match.Seats, defaults.Match.Players)
		defaults.Match.Players = min(defaults.Match.Players, max(len(options.Seats), game.MinSeats))
	}
	options = options.WithDefaults(defaults)
	if options.Match.Topology != model.TopologyMesh {
		options.Match.Topology = model.TopologyListen
	}
	options.Listener = listener
	if listener == nil && options.Match.FillSeats {
		options.Match.HostPowers = true // there is no other machine to keep the bots from
	}
	if listener == nil && len(options.Seats) == 0 {
		for seat := range min(cmp.Or(options.Match.Players, game.MinSeats, 1), model.MaxSeats) {
			options.Seats = append(options.Seats, Seat(seat))
		}
	}
	return newPeer(game, options, true, startNode)
}

func Serve(game *Game, listener transport.Listener, options Options) (*Peer, error) {
	if listener == nil || options.StateDir == "" {
		return serve(game, listener, options, startNode)
	}
	return serve(game, listener, options, func(p *Peer, config engine.Config) error {
		k, err := keepInFolder(&options)
		if err == nil {
			err = k.start(p, config, options.Virtual)
		}
		if err == nil {
			return nil
		}
		if k != nil {
			_ = k.Disk.Close() // the first error is the one that matters
		}
		return fmt.Errorf("the state folder %s: %w", options.StateDir, err)
	})
}

// ServeKeeping is Serve with the match kept elsewhere than in Options.StateDir.
func ServeKeeping(game *Game, listener transport.Listener, options Options, k Keeping) (*Peer, error) {
	p, err := serve(game, listener, options, func(p *Peer, config engine.Config) error { return k.start(p, config, options.Virtual) })
	if err != nil {
		_ = k.Disk.Close() // the first error is the one that matters
	}
	return p, err
}

func serve(game *Game, listener transport.Listener, options Options, start starter) (*Peer, error) {
	if listener == nil {
		return nil, errors.New("a server needs a listener")
	}
	options = options.WithDefaults(game.Defaults)
	options.Listener, options.Match.Topology = listener, model.TopologyServer
	options.Spectate, options.Seats, options.Predict = true, nil, 0
	return newPeer(game, options, true, start)
}

// A starter gives a peer its node.
type starter func(*Peer, engine.Config) error

func startNode(p *Peer, config engine.Config) error {
	p.node = engine.New(config)
	return p.node.Err()
}

func newPeer(game *Game, options Options, host bool, start starter) (_ *Peer, err error) {
	defer func() {
		if err != nil && options.Listener != nil {
			_ = options.Listener.Close() // the first error is the one that matters
		}
	}()
	m, err := newMachine(game)
	if err != nil {
		return nil, err
	}
	config, err := options.config()
	if err != nil {
		return nil, err
	}
	if config.Listener != nil && len(config.Listener.Address()) > ledger.MaxTextBytes {
		return nil, errors.New("the listener's address is longer than 512 bytes")
	}
	if host || options.Create {
		config.Setup, err = options.setup(m)
		if err != nil {
			return nil, err
		}
		config.Setup.Match = options.matchID(config.Token, config.Setup)
	}
	config.Offer = func(b *Booking) (*ledger.Setup, error) {
		setup, err := m.offer(b, options.Match.Files)
		if err == nil {
			setup.Match = options.matchID(config.Token, setup)
		}
		return setup, err
	}
	m.measure = options.Measure
	p := &Peer{token: config.Token}
	p.controls = newControls(m, nil)
	config.Machine, config.Identity = &p.controls, m.identity
	config.Host, config.Dedicated = host, host && options.Spectate
	config.CustomGuess = game.Predict != nil
	config.Record = options.Record
	config.OutOfTime = p.outOfTime
	if !options.Virtual {
		config.Process = xxh3.HashString(rand.Text())
		p.budget = cmp.Or(options.CatchUpBudget, 25*time.Millisecond)
	}
	if err := start(p, config); err != nil {
		return nil, err
	}
	p.controls.session = p.node
	supervise(p.node)
	return p, nil
}

// setup returns that of the match which o creates.
func (o *Options) setup(m *machine) (*ledger.Setup, error) {
	if b := bookingOf(o.Listener); b != nil {
		return m.bookedSetup(b, o.Match, o.Match.Files)
	}
	if o.needsSeed() {
		o.Match.Seed = freshSeed()
	}
	return m.newSetup(o.Match)
}

// matchID returns a number that recordings hold, so it says nothing of a real token.
func (o *Options) matchID(token string, setup *ledger.Setup) uint64 {
	if !o.Virtual {
		token = rand.Text()
	}
	return xxh3.HashStringSeed(token, setup.Seed) | 1
}

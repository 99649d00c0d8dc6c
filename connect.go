package lockstep

import (
	"cmp"
	"crypto/rand"
	"errors"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/transport"
)

// Join returns at once with a peer that joins the match behind dialer. Events
// tell how that goes. It keeps trying while nobody answers.
func Join[S, I any](game Game[S, I], dialer transport.Dialer, options Options) (*Peer[S, I], error) {
	if dialer == nil {
		return nil, errors.New("joining needs a dialer")
	}
	options = options.WithDefaults(game.Defaults)
	options.Dialer, options.Match.Topology = dialer, TopologyRelay
	return newPeer(game, options, false)
}

// Host creates options.Match on a player's machine, and plays in it. With a nil
// listener it plays offline, and by default holds every starting seat. The peer
// closes the listener.
func Host[S, I any](game Game[S, I], listener transport.Listener, options Options) (*Peer[S, I], error) {
	if options.Spectate {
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
	if options.Match.Topology != TopologyMesh {
		options.Match.Topology = TopologyListen
	}
	options.Listener = listener
	if listener == nil && len(options.Seats) == 0 {
		for seat := range min(cmp.Or(options.Match.Players, game.MinSeats, 1), MaxSeats) {
			options.Seats = append(options.Seats, Seat(seat))
		}
	}
	return newPeer(game, options, true)
}

// Serve creates options.Match on a dedicated server: a peer with no seat, which
// simulates, is the authority, and is the reference for hashes. The peer closes
// the listener.
func Serve[S, I any](game Game[S, I], listener transport.Listener, options Options) (*Peer[S, I], error) {
	if listener == nil {
		return nil, errors.New("a server needs a listener")
	}
	options = options.WithDefaults(game.Defaults)
	options.Listener, options.Match.Topology = listener, TopologyServer
	options.Spectate, options.Seats, options.Predict = true, nil, 0
	return newPeer(game, options, true)
}

func newPeer[S, I any](game Game[S, I], options Options, host bool) (_ *Peer[S, I], err error) {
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
		if options.needsSeed() {
			options.Match.Seed = freshSeed()
		}
		config.Setup, err = m.newSetup(options.Match)
		if err != nil {
			return nil, err
		}
		// Recordings hold this number, so it says nothing of a real token.
		source := config.Token
		if !options.Virtual {
			source = rand.Text()
		}
		config.Setup.Match = xxh3.HashStringSeed(source, options.Match.Seed) | 1
	}
	m.measure = options.Measure
	p := &Peer[S, I]{token: config.Token}
	p.crew.machine = m
	config.Machine, config.Identity = &p.crew, m.identity
	config.Host, config.Dedicated = host, host && options.Spectate
	config.CustomGuess = game.Predict != nil
	config.Record = recorder(options.Record, p.Setup)
	config.OutOfTime = p.outOfTime
	if !options.Virtual {
		config.Process = xxh3.HashString(rand.Text())
		p.budget = cmp.Or(options.CatchUpBudget, 25*time.Millisecond)
	}
	p.node = engine.New(config)
	p.crew.stage = p.node
	if err := p.node.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

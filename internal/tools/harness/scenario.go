package harness

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/virtual"
	"github.com/lockstep/lockstep/transport/lag"
)

// maxSpectators bounds the network, which has a path between every two hosts.
const maxSpectators = 256

// A Scenario describes a match and what happens to it.
type Scenario struct {
	// Options are every peer's, and Options.Match is the match. Those that are
	// unset take the game's Defaults. The Seed, which is 0 if neither has one,
	// also seeds the network and the faults. Record receives the match's one
	// durable log, whoever crashes.
	Options lockstep.Options

	// Spectators is how many peers watch.
	Spectators int

	// Link holds the conditions between any two hosts.
	Link lag.Conditions

	// Trace, if set, puts the last seat behind a recorded link.
	Trace *Trace

	// Faults are written AT,WHO,WHAT[=VALUE], as in "10s,1,outage=3s". AT
	// counts from the first tick.
	Faults []string

	// UpdateEvery is the time between calls of each peer's Update, as between
	// a game's rendered frames. The default is a quarter of a tick. With
	// [lockstep.Auto] each peer sleeps for its Idle time or until it is woken.
	UpdateEvery time.Duration

	// MaxStateBytes is the relay's limit on a keyframe; see [lockstep.RelayOptions].
	MaxStateBytes int

	// Audit turns on the costlier checks of [Torture]. Every player then also
	// sends numbered commands, which the game never sees, and each is followed
	// into the log.
	Audit bool

	// Configure may change one peer's options, each time its process starts.
	Configure func(id string, options *lockstep.Options)

	// Probe returns what times a peer, each time its process starts. The offline run of the log has the empty id.
	Probe func(id string) core.Probe

	// OnEvent sees every event of every peer.
	OnEvent func(id string, event lockstep.Event)

	// OnPacket sees every packet of data as it leaves.
	OnPacket func(virtual.Flight)
}

// A Trace is a recording of a link's capacity in each direction.
type Trace struct{ up, down *virtual.Trace }

// ParseTrace reads two files in Mahimahi's format, where each line is a
// millisecond at which the link can deliver 1,500 bytes.
func ParseTrace(up, down []byte) (*Trace, error) {
	var trace Trace
	var err error
	trace.up, err = virtual.ParseTrace(up)
	if err != nil {
		return nil, fmt.Errorf("the .up file: %w", err)
	}
	trace.down, err = virtual.ParseTrace(down)
	if err != nil {
		return nil, fmt.Errorf("the .down file: %w", err)
	}
	return &trace, nil
}

func (s *Scenario) validate() error {
	switch link := s.Link; {
	case s.Spectators < 0 || s.Spectators > maxSpectators:
		return fmt.Errorf("a simulated match has 0 to %d spectators, not %d", maxSpectators, s.Spectators)
	case link.RTT < 0 || link.Jitter < 0 || max(link.RTT, link.Jitter) > time.Minute:
		return errors.New("the round trip and the jitter must be from 0 to 1m")
	case s.UpdateEvery < lockstep.Auto:
		return fmt.Errorf("a peer cannot be updated every %v", s.UpdateEvery)
	}
	return nil
}

// Play runs a match to its end with the game's bots, and judges it. The error is
// for a scenario that cannot be set up; see Report.Consistent for the verdict.
func Play(game *core.Game, scenario Scenario) (*Report, error) {
	if scenario.Options.WithDefaults(game.Defaults).Match.Ticks <= 0 && game.Over == nil {
		return nil, errors.New("the match would never end; set Options.Match.Ticks")
	}
	m, err := NewMatch(game, scenario)
	if err != nil {
		return nil, err
	}
	return m.Finish(), nil
}

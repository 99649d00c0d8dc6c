//go:build !js

package commands

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/transport/lag"
)

// maxTicks is the longest match that a setup can describe.
const maxTicks = 1 << 30

// matchFlags describe a match. One that is left out keeps the game's default.
type matchFlags struct {
	Players      *int           `group:"Match" placeholder:"N" help:"Players needed to start."`
	Seats        int            `group:"Match" placeholder:"N" help:"Seats in all; those beyond --players are for late joiners."`
	Teams        []int          `group:"Match" placeholder:"N" help:"The team of each seat, such as 0,0,1,1. A shorter list is repeated."`
	FillSeats    bool           `group:"Match" help:"Let bots play the seats that nobody has taken or that are given up."`
	Spectators   *int           `group:"Match" placeholder:"N" help:"Spectators to start (sim, demo) or to admit (serve)."`
	Ticks        *int           `group:"Match" placeholder:"N" xor:"length" help:"End after this many ticks."`
	Duration     *time.Duration `group:"Match" placeholder:"5m" xor:"length" help:"End after this much game time."`
	Seed         *uint64        `group:"Match" placeholder:"N" help:"Root of all randomness."`
	Mode         *string        `group:"Match" placeholder:"paced|barrier" enum:"paced,barrier" help:"Seal frames by the clock, or once every input is in."`
	Topology     *string        `group:"Match" placeholder:"KIND" enum:"server,listen,relay,mesh" help:"Where frames are sealed: server, listen, relay or mesh."`
	Predict      *int           `group:"Match" placeholder:"TICKS" help:"How far to run ahead on guesses, from 0 to 60."`
	Buffer       *bufferFlag    `group:"Match" placeholder:"150ms|auto" help:"How long after its sealing a paced frame is played."`
	Delay        *delayFlag     `group:"Match" placeholder:"TICKS|auto" help:"Input delay. The default is the game's, or else auto."`
	RejoinWindow time.Duration  `group:"Match" placeholder:"60s" help:"How long a silent peer keeps its seat."`
	Set          []string       `group:"Match" placeholder:"KEY=VALUE" sep:"none" help:"One of the game's settings. Repeatable."`
	JSON         bool           `help:"Print the report as one JSON object."`
}

// options applies the flags to a game's defaults.
func (f *matchFlags) options(options lockstep.Options, declared []lockstep.Setting, tickRate int) (lockstep.Options, error) {
	options = lockstep.Options{}.WithDefaults(options)
	match := &options.Match
	if f.Players != nil {
		if *f.Players < 1 {
			return options, fmt.Errorf("--players is %d; a match needs at least 1", *f.Players)
		}
		match.Players, match.Seats = *f.Players, max(match.Seats, *f.Players)
	}
	if f.Spectators != nil && *f.Spectators < 0 {
		return options, fmt.Errorf("--spectators is %d; it cannot be negative", *f.Spectators)
	}
	match.Seats = cmp.Or(f.Seats, match.Seats)
	if f.Teams != nil {
		match.Teams = f.Teams
	}
	match.FillSeats = match.FillSeats || f.FillSeats
	match.RejoinWindow = cmp.Or(f.RejoinWindow, match.RejoinWindow)
	if f.Seed != nil {
		match.Seed, match.ExactSeed = *f.Seed, true
	}
	overrideTicks(&options.Predict, f.Predict)
	overrideTicks(&options.Delay, (*int)(f.Delay))
	override(&match.Buffer, (*time.Duration)(f.Buffer))
	for _, mode := range []lockstep.Mode{lockstep.ModePaced, lockstep.ModeBarrier} {
		if f.Mode != nil && *f.Mode == mode.String() {
			match.Mode = mode
		}
	}
	for _, topology := range []lockstep.Topology{lockstep.TopologyServer, lockstep.TopologyListen, lockstep.TopologyRelay, lockstep.TopologyMesh} {
		if f.Topology != nil && *f.Topology == topology.String() {
			match.Topology = topology
		}
	}
	var err error
	match.Ticks, err = f.length(match.Ticks, tickRate)
	if err != nil {
		return options, err
	}
	return options, applySettings(match, declared, f.Set)
}

func override[T any](value, flag *T) {
	if flag != nil {
		*value = *flag
	}
}

// overrideTicks keeps a flag of 0 from leaving its option unset.
func overrideTicks(option, flag *int) {
	if flag != nil {
		*option = cmp.Or(*flag, lockstep.Zero)
	}
}

// seedOr gives a match that has no seed of its own this one.
func seedOr(match *lockstep.Match, seed uint64) {
	if match.Seed == 0 && !match.ExactSeed {
		match.Seed = seed
	}
}

func (f *matchFlags) length(ticks, tickRate int) (int, error) {
	switch {
	case f.Ticks != nil && (*f.Ticks < 1 || *f.Ticks > maxTicks):
		return 0, fmt.Errorf("--ticks is %d; it must be from 1 to %d", *f.Ticks, maxTicks)
	case f.Ticks != nil:
		return *f.Ticks, nil
	case f.Duration != nil && (*f.Duration <= 0 || *f.Duration > 1000*time.Hour):
		return 0, fmt.Errorf("--duration is %v; it must be above 0 and at most 1000h", *f.Duration)
	case f.Duration != nil:
		return int((*f.Duration*time.Duration(tickRate) + time.Second - 1) / time.Second), nil
	}
	return ticks, nil
}

func (f *matchFlags) spectators() (count int) {
	override(&count, f.Spectators)
	return count
}

// linkFlags describe a link.
type linkFlags struct {
	RTT       timeFlag  `group:"Network" placeholder:"100ms" help:"Round trip."`
	Jitter    timeFlag  `group:"Network" placeholder:"20ms" help:"How far a round trip may differ from that."`
	Loss      shareFlag `group:"Network" placeholder:"5%" help:"Packets lost, in each direction."`
	Burst     uint16    `group:"Network" placeholder:"N" help:"Mean length of a run of losses, in packets."`
	Duplicate shareFlag `group:"Network" placeholder:"1%" help:"Datagrams that arrive twice."`
	Reorder   shareFlag `group:"Network" placeholder:"1%" help:"Datagrams held back for up to 100 ms."`
	Rate      rateFlag  `group:"Network" placeholder:"1MB" help:"Bytes per second, in each direction."`
}

func (f *linkFlags) conditions() lag.Conditions {
	return lag.Conditions{
		RTT: time.Duration(f.RTT), Jitter: time.Duration(f.Jitter), Loss: float64(f.Loss), BurstPackets: int(f.Burst),
		Duplicate: float64(f.Duplicate), Reorder: float64(f.Reorder), BytesPerSecond: int(f.Rate),
	}
}

type (
	timeFlag   time.Duration
	bufferFlag time.Duration
	delayFlag  int
	shareFlag  float64
	rateFlag   int
)

func (f *timeFlag) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	*f = timeFlag(d)
	if err != nil || d < 0 || d > time.Minute {
		return fmt.Errorf("%q is not a time from 0 to 1m, such as 100ms", text)
	}
	return nil
}

func (f *bufferFlag) UnmarshalText(text []byte) error {
	if string(text) == "auto" {
		*f = lockstep.Auto
		return nil
	}
	d, err := time.ParseDuration(string(text))
	if err != nil || d < 0 || d > 5*time.Second {
		return fmt.Errorf("%q is neither auto nor a time from 0 to 5s, such as 150ms", text)
	}
	*f = bufferFlag(max(d, time.Nanosecond)) // 0 would mean the default
	return nil
}

func (f *delayFlag) UnmarshalText(text []byte) error {
	if string(text) == "auto" {
		*f = lockstep.Auto
		return nil
	}
	ticks, err := strconv.ParseUint(string(text), 10, 16)
	*f = delayFlag(ticks)
	if err != nil {
		return fmt.Errorf("%q is neither auto nor a number of ticks", text)
	}
	return nil
}

func (f *shareFlag) UnmarshalText(text []byte) error {
	share, err := harness.ParseShare(string(text))
	*f = shareFlag(share)
	return err
}

// A sizeFlag is a number of bytes.
type sizeFlag int

func (f *sizeFlag) UnmarshalText(text []byte) error {
	size, err := harness.ParseBytes(string(text))
	*f = sizeFlag(size)
	return err
}

func (f *rateFlag) UnmarshalText(text []byte) error {
	rate, err := harness.ParseRate(string(text))
	*f = rateFlag(rate)
	return err
}

//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/relayload"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/websocket"
	"github.com/lockstep/lockstep/transport/webtransport"
)

const (
	// Each player takes a socket, and a machine has about 28,000 ports to give.
	maxLoadPlayers = 20_000

	loadArrivalsPerSecond = 200
)

type loadCommand struct {
	Relay     []string      `arg:"" name:"url" help:"Your relay's URL, or those of several of its nodes."`
	Players   int           `default:"100" help:"Players in all."`
	RoomSize  int           `default:"4" help:"Players in each room."`
	Duration  time.Duration `default:"30s" help:"Length of each match, at 30 Hz."`
	Mode      string        `default:"paced" enum:"paced,barrier" help:"paced or barrier."`
	Transport string        `default:"quic" enum:"quic,webtransport,websocket" help:"quic, webtransport or websocket."`
	JSON      bool          `help:"Print the result as one JSON object."`
	keyFlags
}

func (c *loadCommand) Run(env *commands.Env) error {
	load, err := c.load()
	if err != nil {
		return err
	}
	load.Playing = func() { fmt.Fprintf(env.Stderr, "all %d players are playing\n", c.Players) }
	result := load.Run(env.Context)
	if c.JSON {
		err = json.NewEncoder(env.Stdout).Encode(result)
	} else {
		_, err = fmt.Fprintf(env.Stdout, "%d of %d rooms ended in sync; %d players, %d commands, %d takeovers, longest pause %d ms\n",
			result.Rooms-len(result.Problems), result.Rooms, result.Players, result.Commands, result.Takeovers, result.LongestPauseMS)
	}
	if err == nil && !result.Consistent {
		err = commands.Failure(fmt.Errorf("%d rooms failed; the first is %s", len(result.Problems), result.Problems[0]))
	}
	return err
}

func (c *loadCommand) load() (load relayload.Load, err error) {
	switch {
	case c.RoomSize < 1 || c.RoomSize > lockstep.MaxSeats:
		return load, fmt.Errorf("--room-size is %d; it must be from 1 to %d", c.RoomSize, lockstep.MaxSeats)
	case c.Players < 1 || c.Players > maxLoadPlayers || c.Players%c.RoomSize != 0:
		return load, fmt.Errorf("--players is %d; it must be a multiple of --room-size, from %d to %d", c.Players, c.RoomSize, maxLoadPlayers)
	case c.Duration < time.Second || c.Duration > 1000*time.Hour:
		return load, fmt.Errorf("--duration is %v; it must be from 1s to 1000h", c.Duration)
	}
	load = relayload.Load{
		Rooms: c.Players / c.RoomSize, RoomSize: c.RoomSize, Ticks: int(c.Duration.Seconds() * float64(tally.Game.TickRate)),
		Ramp: time.Duration(c.Players) * time.Second / loadArrivalsPerSecond,
		Dialer: map[string]func(string) transport.DialCloser{
			"quic": quic.Dialer, "webtransport": webtransport.Dialer, "websocket": websocket.Dialer,
		}[c.Transport],
	}
	if c.Mode == lockstep.ModeBarrier.String() {
		load.Mode = lockstep.ModeBarrier
	}
	for _, url := range c.Relay {
		node, err := invite.Parse(url)
		if err != nil {
			return load, err
		}
		load.Relays = append(load.Relays, node)
	}
	load.TicketKey, err = c.ticketKey()
	return load, err
}

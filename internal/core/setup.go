package core

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// NewSetup checks a match against a game, and fills in the library's defaults.
func NewSetup(game *Game, match Match) (Setup, error) {
	m, err := newMachine(game)
	if err != nil {
		return Setup{}, err
	}
	s, err := m.newSetup(match)
	if err != nil {
		return Setup{}, err
	}
	return model.SetupOf(s, game.Settings), nil
}

// narrow converts to a field's type without wrapping, so that Validate sees a
// value that is out of range as such.
func narrow[T uint8 | uint16 | uint32](n int) T {
	if n < 0 || int64(n) > int64(^T(0)) {
		return ^T(0)
	}
	return T(n)
}

func (m *machine) newSetup(match Match) (*ledger.Setup, error) {
	g := m.game
	low, high := cmp.Or(g.MinSeats, 1), cmp.Or(g.MaxSeats, model.MaxSeats)
	players := cmp.Or(match.Players, low)
	seats := cmp.Or(match.Seats, players)
	switch {
	case seats < low || seats > high:
		return nil, fmt.Errorf("%s is for %d to %d players, not %d", g.Name, low, high, seats)
	case players < 1 || players > seats:
		return nil, fmt.Errorf("a match of %d seats cannot start with %d players", seats, players)
	case model.Amount(match.Ticks) < 0:
		return nil, fmt.Errorf("a match cannot last %d ticks", match.Ticks)
	case match.Mode > model.ModePaced:
		return nil, fmt.Errorf("there is no mode %d", match.Mode)
	}
	limits := match.Limits
	pending, commandBytes := cmp.Or(limits.PendingCommands, 4096), cmp.Or(limits.CommandBytes, 16<<20)
	s := &ledger.Setup{
		Identity: m.identity, Seed: match.Seed,
		Seats: uint8(seats), Players: uint8(players),
		InputBytes: narrow[uint16](m.inputs.size), InputSchema: m.inputs.Schema(), Kinds: m.commands.kinds,
		Legend:      m.states.Legend(),
		TickRate:    narrow[uint16](g.TickRate),
		MinTickRate: narrow[uint16](cmp.Or(g.MinTickRate, g.TickRate)),
		MaxTickRate: narrow[uint16](cmp.Or(g.MaxTickRate, g.TickRate)),
		HashEvery:   narrow[uint16](cmp.Or(g.HashEvery, 1)),
		Ticks:       narrow[uint32](model.Amount(match.Ticks)),

		EndsWhenOver: true,

		Barrier: match.Mode == model.ModeBarrier, Topology: model.LoggedTopology(match.Topology),
		AllowFork: match.AllowFork, AuthorityControls: match.AuthorityControls,
		HostPowers: match.HostPowers, AllowSpeed: match.AllowSpeed, AllowFiller: match.AllowFiller,
		Buffer:         cmp.Or(model.BufferOf(match.Buffer), 150*time.Millisecond),
		WaitLimit:      cmp.Or(match.WaitLimit, 2*time.Second),
		RejoinWindow:   cmp.Or(match.RejoinWindow, time.Minute),
		SpectatorDelay: model.Amount(match.SpectatorDelay),
		PauseBudget:    max(cmp.Or(match.PauseBudget, 2*time.Minute), -1),

		CommandsPerTick: narrow[uint16](cmp.Or(limits.CommandsPerTick, 16)),
		PendingCommands: narrow[uint32](pending),
		PendingPerSeat:  narrow[uint16](cmp.Or(limits.PendingPerSeat, min(256, max(1, pending/(seats+1))))),
		CommandBytes:    narrow[uint32](commandBytes),
		PendingBytes:    narrow[uint32](cmp.Or(limits.PendingBytes, 2*min(commandBytes, math.MaxInt32/2))),
	}
	if err := chooseBots(s, g, &match); err != nil {
		return nil, err
	}
	if k := match.From; k != nil {
		if err := m.checkSave(k); err != nil {
			return nil, err
		}
		s.SavedLedger, s.SavedSchema, s.SavedState = k.Ledger, k.Schema, k.State
	}
	for seat := 0; seat < seats && len(match.Teams) > 0; seat++ {
		team := match.Teams[seat%len(match.Teams)]
		if team < model.NoTeam || team > ledger.MaxTeam {
			return nil, fmt.Errorf("the team of seat %d is %d; it must be from 0 to %d, or NoTeam", seat, team, ledger.MaxTeam)
		}
		s.Teams = append(s.Teams, uint8(team))
	}
	var err error
	s.Settings, err = model.ResolveSettings(g.Settings, &match)
	if err != nil {
		return nil, err
	}
	return s, s.Validate()
}

// chooseBots settles who runs the bots. It refuses to fill seats with bots that nobody may run.
func chooseBots(s *ledger.Setup, g *Game, match *Match) error {
	s.Bots, s.FillSeats = (g.Bot != nil || g.StandIn != nil) && !match.NoBots, match.FillSeats
	s.StandIn = s.Bots && g.StandIn != nil
	s.AuthorityBots = s.Bots && !s.StandIn && match.HostPowers
	switch {
	case !s.FillSeats:
	case match.NoBots:
		return errors.New("a match cannot have both FillSeats and NoBots")
	case !s.Bots:
		return fmt.Errorf("game %s has no Bot or StandIn to fill seats with", g.Name)
	case !s.StandIn && !s.AuthorityBots && s.Topology != ledger.Server && !allHaveTeammates(match.Teams):
		return errors.New("an opponent would steer the bots that fill seats; give the game a StandIn, use a server or teams, or set Match.HostPowers")
	}
	return nil
}

func allHaveTeammates(teams []int) bool {
	for seat, team := range teams {
		if team == ledger.NoTeam || !slices.Contains(teams[:seat], team) && !slices.Contains(teams[seat+1:], team) {
			return false
		}
	}
	return len(teams) > 0
}

package main

import (
	"errors"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/locksteptest"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/view"
)

// This file holds the code that docs/tutorial.md adds to the template. It is
// not part of a new game.

// Jump spends three coins to move at once.
type Jump struct{ To Point }

func (w *World) Jump(_ *lockstep.Frame[Input], seat lockstep.Seat, c Jump) error {
	p := &w.Players[seat]
	if c.To.X < 0 || c.To.X > width || c.To.Y < 0 || c.To.Y > height {
		return errors.New("that is off the field")
	}
	if p.Score < 3 {
		return errors.New("a jump costs three coins")
	}
	p.At, p.Score = c.To, p.Score-3
	return nil
}

var jumping = lockstep.Game[World, Input]{
	Name: "jumping", TickRate: 60, New: NewWorld, Step: (*World).Step, Bot: bot,

	Commands: []lockstep.Command[World, Input]{lockstep.PlayerCommand("jump", (*World).Jump)},

	Controls: func(p *lockstep.Pilot[World, Input], device *view.Device) {
		for _, click := range device.Clicks {
			_ = p.Send(Jump{Point{int(click.To.X * 1000), int(click.To.Y * 1000)}})
		}
	},
}

func TestAClickJumpsForThreeCoins(t *testing.T) {
	locksteptest.Check(t, jumping, locksteptest.CheckOptions{Ticks: 100})

	setup, err := lockstep.NewSetup(jumping, lockstep.Match{})
	if err != nil {
		t.Fatal(err)
	}
	sim, err := lockstep.NewSimulation(jumping, setup)
	if err != nil {
		t.Fatal(err)
	}
	sim.State().Players[0].Score = 4
	sim.SetPilot(func(p *lockstep.Pilot[World, Input]) {
		jumping.Controls(p, &view.Device{Clicks: []view.Click{{To: view.V(1, 2)}}})
	})
	for range 3 {
		if _, err := sim.Advance(); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := sim.State().Players[0], (Player{Point{1000, 2000}, 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMatchSurvivesAnOutage(t *testing.T) {
	options := Game.Defaults
	options.Match.Ticks = 600
	report, err := locksteptest.Play(Game, locksteptest.Scenario{
		Options: options,
		Link:    lag.Conditions{Loss: 0.05},
		Faults:  []string{"2s,1,outage=3s"},
	})
	if err != nil || !report.Consistent {
		t.Fatal(err, report)
	}
}

package core

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/view"
)

// A State is a pointer to a value of a game's State type.
type State = any

// A Game describes a game. Its fields are those of the root package's Game.
type Game struct {
	Name, Version string
	Content       uint64

	TickRate                 int
	MinTickRate, MaxTickRate int
	MinSeats, MaxSeats       int
	HashEvery                int

	State, Input reflect.Type
	Commands     []Command
	Settings     []Setting
	Defaults     Options

	New     func(Setup) (State, error)
	Upgrade func(State, Saved) error
	Step    func(State, *Frame)
	Over    func(State) bool
	Result  func(State) any

	Director func(*Director)
	Bot      func(*Pilot)
	StandIn  func(*Pilot)

	// MergeInput leaves its result in earlier, and Predict changes input in place.
	MergeInput func(earlier, later any)
	Predict    func(input any)

	Draw     func(*Sight, *view.Scene)
	Controls func(*Pilot, *view.Device)
	Stats    func(State) map[string]float64

	// Probe, if set, times every peer and simulation that is made from this copy of the game.
	Probe Probe

	// Code holds functions of a Go game, by which a tool can find its package.
	Code []any
}

// AnyGame is a game of any state and input types.
type AnyGame interface{ Untyped() *Game }

// Untyped returns g.
func (g *Game) Untyped() *Game { return g }

// A Command is one type of order that a game accepts.
type Command struct {
	Name       string
	ServerOnly bool
	Type       reflect.Type

	// Run is given a pointer to the value, which is valid during the call.
	Run func(s State, f *Frame, seat Seat, value any) error
}

// A SentCommand is a command together with the seat that sent it.
type SentCommand struct {
	Seat  Seat
	Name  string
	Value any

	// Err is the handler's, in a [Summary] of a tick on which it rejected the command.
	Err error
}

func (g *Game) check() error {
	switch {
	case g.Name == "":
		return errors.New("the game has no Name")
	case g.New == nil || g.Step == nil:
		return fmt.Errorf("game %s needs both New and Step", g.Name)
	case g.TickRate < 1 || g.TickRate > ledger.MaxTickRate:
		return fmt.Errorf("game %s has TickRate %d; it must be from 1 to %d", g.Name, g.TickRate, ledger.MaxTickRate)
	}
	return nil
}

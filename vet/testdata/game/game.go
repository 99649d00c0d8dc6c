// Package game shows where the search starts, and how far it goes.
package game

import (
	"container/heap"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/vet/testdata/ai"
)

type World struct {
	Now   int64
	Queue queue
}
type Input struct{}
type Frame = lockstep.Frame[Input]

// Difficulty is changed by package host.
var Difficulty = 1

var Game = lockstep.Game[World, Input]{
	New: func(lockstep.Setup) (*World, error) {
		return &World{Now: time.Now().Unix()}, nil // want `time.Now depends on the clock.*\(in Game.New\)`
	},
	Step: (*World).Step,
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("fire", (*World).Fire),
		lockstep.ServerCommand[World, Input, int]("wave", wave),
	},
	Bot: func(*lockstep.Pilot[World, Input]) { time.Now() },
}

var systems = []func(){system}

func (w *World) Step(f *Frame) {
	f.Emit(lockstep.Effect{Key: uint64(Difficulty)})
	ai.Think() // want `deep/deep.go:6: os.Getenv depends on this machine.*\(in game.World.Step → ai.Think → deep.Mood\)`
	ai.Log()   //lockstep:allow the log is never read back
	ai.Excused()
	for _, run := range systems {
		run()
	}
	ai.Run(restless{})
	ai.RunAny[*generic](nil)
	heap.Init(&w.Queue)
	go work() //lockstep:allow it is joined before the step ends
}

func (w *World) Fire(*Frame, lockstep.Seat, int) error {
	time.Sleep(1) // want `time.Sleep.*\(in game.World.Fire\)`
	//lockstep:allow a directive may stand above its line,
	// and go on for several.
	time.Sleep(2)
	time.Sleep(3) // want `time.Sleep`
	time.Sleep(4) //lockstep:allow // want `needs a reason` `time.Sleep`
	//lockstep:alow a slip // want `unknown directive`
	//lockstep:deterministic // want `must stand directly above a function`
	return nil
}

func wave(*World, *Frame, lockstep.Seat, int) error {
	select {} // want `select chooses by timing`
}

func system() { time.Now() } // want `\(in game.World.Step → game.systems → game.system\)`

func work() { time.Now() } // want `game.work\)`

func unreached() { time.Now() }

type restless struct{}

func (restless) Act()  { time.Now() } // want `ai.Run → game.restless.Act\)`
func (restless) Draw() { time.Now() }

type generic struct{}

func (*generic) Decide() { time.Now() } // want `ai.RunAny → game.generic.Decide\)`

type neverHandled struct{}

func (neverHandled) Act() { time.Now() }

type queue struct{ heap.Interface }

func (queue) Less(i, j int) bool { return time.Now().IsZero() } // want `game.queue.Less\)`

func Variant() lockstep.Game[World, Input] {
	game := Game
	step := func(*World, *Frame) { time.Now() } // want `\(in Game.Step\)`
	game.Step = step
	matches := 0
	game.New = func(setup lockstep.Setup) (*World, error) {
		matches++ // want `matches is captured`
		setup.Seats++
		return nil, nil
	}
	time.Now()
	return game
}

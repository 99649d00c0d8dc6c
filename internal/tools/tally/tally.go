// Package tally is the smallest game that notices everything: it folds each
// input, status and command into its state, so that any difference between two
// logs changes every later hash. Torture and protocol tests play it.
package tally

import (
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/view"
)

// World is the whole state.
type World struct {
	Sum   uint64
	Waves uint32
	Seats []Count

	// Ballast gives keyframes a size, and does not compress.
	Ballast []uint64
}

// A Count is what one seat has done.
type Count struct {
	Sum      uint64
	Commands uint32
}

// Input is any two bytes.
type Input struct{ Value uint16 }

// A Note is a player's command.
type Note struct{ Data []byte }

// A Wave is the director's command, sent every 30 ticks.
type Wave struct{ Tick lockstep.Tick }

// Game runs at 30 Hz, and allows 10 to 60.
var Game = lockstep.Game[World, Input]{
	Name: "tally", Version: "1",
	TickRate: 30, MinTickRate: 10, MaxTickRate: 60,
	New:  newWorld,
	Step: (*World).step,
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("note", (*World).note),
		lockstep.ServerCommand("wave", (*World).wave),
	},
	Settings: []lockstep.Setting{lockstep.IntSetting("ballast", 0, 0, 1<<28, "bytes of state that do not compress")},
	Defaults: lockstep.Options{Match: lockstep.Match{Players: 2}},
	Director: direct,
	Bot:      bot,
	Draw:     draw,
	Stats:    (*World).stats,
}

func newWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Sum: setup.Seed, Seats: make([]Count, setup.Seats), Ballast: make([]uint64, setup.Int("ballast")/8)}
	dice := rng.New(setup.Seed, "ballast")
	for i := range w.Ballast {
		w.Ballast[i] = dice.Uint64()
	}
	return w, nil
}

// fold mixes a value into a sum, so that order matters and nothing cancels out.
func fold(sum *uint64, value uint64) {
	mixed := (*sum ^ value + 1) * 0x9e3779b97f4a7c15
	*sum = mixed ^ mixed>>29
}

func (w *World) step(f *lockstep.Frame[Input]) {
	fold(&w.Sum, uint64(f.Tick)<<16|uint64(f.TickRate))
	for seat, input := range f.Inputs {
		value := uint64(input.Value)<<8 | uint64(f.Status(lockstep.Seat(seat)))
		fold(&w.Seats[seat].Sum, value)
		fold(&w.Sum, value)
	}
	if len(w.Ballast) > 0 {
		fold(&w.Ballast[w.Sum%uint64(len(w.Ballast))], w.Sum)
	}
}

func (w *World) note(f *lockstep.Frame[Input], seat lockstep.Seat, n Note) error {
	fold(&w.Sum, uint64(seat))
	for _, b := range n.Data {
		fold(&w.Sum, uint64(b))
	}
	if seat != lockstep.NoSeat {
		w.Seats[seat].Commands++
		f.Emit(lockstep.Effect{Kind: "note", Key: uint64(seat)<<32 | uint64(w.Seats[seat].Commands)})
	}
	return nil
}

func (w *World) wave(_ *lockstep.Frame[Input], _ lockstep.Seat, wave Wave) error {
	fold(&w.Sum, uint64(wave.Tick))
	w.Waves++
	return nil
}

func direct(d *lockstep.Director[World]) {
	if d.Tick%30 == 0 {
		_ = d.SendAfter(66*time.Millisecond, Wave{d.Tick}) // a refusal is also an event
	}
}

// bot changes its input about six times a second, and sends about one command.
func bot(p *lockstep.Pilot[World, Input]) {
	dice := rng.NewKey(p.Seed, "bot").At(uint64(p.Tick), uint64(p.Seat))
	if dice.IntN(p.TickRate) < 6 {
		p.Input.Value = uint16(dice.Uint64())
	}
	if dice.IntN(p.TickRate) == 0 {
		_ = p.Send(Note{[]byte{byte(dice.Uint64()), byte(p.Tick)}}) // when busy, it lets this one go
	}
}

// draw shows each seat as a dial whose hand moves with its commands.
func draw(sight *lockstep.Sight[World, Input], scene *view.Scene) {
	for seat, count := range sight.State.Seats {
		scene.Add(view.Shape{
			ID: view.ID(0, uint64(seat)), Kind: view.Triangle, Color: view.SeatColor(seat),
			Pos: view.V(3*float64(seat), 0), Size: view.Vec{X: 1}, Angle: float64(count.Commands) / 2,
		})
	}
}

func (w *World) stats() map[string]float64 {
	var commands uint32
	for _, count := range w.Seats {
		commands += count.Commands
	}
	return map[string]float64{"commands": float64(commands), "waves": float64(w.Waves)}
}

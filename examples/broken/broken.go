// Package broken is a small game with three planted causes of desyncs, to practise on.
// docs/desyncs.md hunts each down.
//
// Miners drift along a seam and race for nuggets. The setting "plant" chooses which causes are
// live: all, order, scratch, float or none.
package broken

import (
	"maps"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/rng"
)

var causes = []string{"all", "order", "scratch", "float", "none"}

// Game is the whole game.
var Game = lockstep.Game[World, Input]{
	Name: "broken", Version: "1", TickRate: 30, MinSeats: 2, MaxSeats: 8,
	New:      NewWorld,
	Step:     (*World).Step,
	Settings: []lockstep.Setting{lockstep.ChoiceSetting("plant", causes, "Which causes of desyncs are live.")},
	Bot: func(p *lockstep.Pilot[World, Input]) {
		if p.Tick%5 == 0 {
			dice := rng.NewKey(p.Seed, "bot").At(uint64(p.Tick), uint64(p.Seat))
			p.Input.Push = int8(dice.IntN(3) - 1)
		}
	},
}

// Input is one miner's controls.
type Input struct{ Push int8 }

// A Miner is one seat's character.
type Miner struct {
	X, Speed float64
	Gold     int32
}

// World is the state.
type World struct {
	Plant   string
	Miners  []Miner
	Nuggets map[int32]int32 // each one's worth, by its place
	Dice    rng.Stream

	// Poorest saves looking for that miner on every tick.
	Poorest int `lockstep:"-"`
}

const (
	seamLength = 40
	reach      = 6
)

// NewWorld puts the miners in the middle of an empty seam.
func NewWorld(setup lockstep.Setup) (*World, error) {
	return &World{
		Plant:   setup.Text("plant"),
		Miners:  slices.Repeat([]Miner{{X: seamLength / 2}}, setup.Seats),
		Nuggets: map[int32]int32{},
		Dice:    rng.New(setup.Seed, "nuggets"),
	}, nil
}

// Step runs one tick.
func (w *World) Step(f *lockstep.Frame[Input]) {
	w.Nuggets[int32(w.Dice.IntN(seamLength))] = int32(1 + w.Dice.IntN(9))
	for seat, input := range f.Inputs {
		miner := &w.Miners[seat]
		w.move(miner, input)
		if (int(f.Tick)+seat)%20 == 0 {
			w.dig(miner)
		}
	}
	w.payAlms(f.Tick)
}

func (w *World) planted(cause string) bool { return w.Plant == cause || w.Plant == "all" }

func (w *World) move(miner *Miner, input Input) {
	push := float64(float64(input.Push) / 16)
	if w.planted("float") {
		miner.Speed = miner.Speed*0.9 + push
	} else {
		miner.Speed = float64(miner.Speed*0.9) + push
	}
	miner.X = min(max(miner.X+miner.Speed, 0), seamLength)
}

// dig takes one nugget that is within reach.
func (w *World) dig(miner *Miner) {
	var places []int32
	if w.planted("order") {
		for place := range w.Nuggets {
			places = append(places, place)
		}
	} else {
		places = slices.Sorted(maps.Keys(w.Nuggets))
	}
	for _, place := range places {
		if gap := float64(place) - miner.X; -reach <= gap && gap <= reach {
			miner.Gold += w.Nuggets[place]
			delete(w.Nuggets, place)
			return
		}
	}
}

// payAlms helps the poorest miner.
func (w *World) payAlms(tick lockstep.Tick) {
	if !w.planted("scratch") || tick%30 == 0 {
		w.Poorest = 0
		for seat, miner := range w.Miners {
			if miner.Gold <= w.Miners[w.Poorest].Gold {
				w.Poorest = seat
			}
		}
	}
	if tick%10 == 0 {
		w.Miners[w.Poorest].Gold++
	}
}

package rally

import (
	"slices"

	"github.com/lockstep/lockstep"
)

const tickRate = 60

// Game is Rally: races on one circuit after another, without end.
var Game = lockstep.Game[World, Input]{
	Name: "rally", Version: "1",
	TickRate: tickRate,
	MinSeats: 2, MaxSeats: 8,

	New:  NewWorld,
	Step: (*World).Step,
	Settings: []lockstep.Setting{
		lockstep.IntSetting("laps", 3, 1, 99, "laps in each race"),
		lockstep.ChoiceSetting("circuit", circuitNames, "where the first race is run"),
	},
	Defaults: lockstep.Options{
		Match:   lockstep.Match{Players: 6, Mode: lockstep.ModePaced, Topology: lockstep.TopologyRelay},
		Predict: 20,
	},

	Bot:      playBot,
	Draw:     draw,
	Controls: readControls,
	Stats:    stats,
}

// Input is a driver's controls for one tick.
type Input struct {
	Steer     int8 // from -FullLock, to the left, to FullLock
	Pedal     int8 // 1 accelerates; -1 brakes, and then reverses
	Handbrake bool
	Boost     bool // burns nitro, which jumps and crates refill
	Rescue    bool // asks to be put back on the road
}

// FullLock is the largest [Input.Steer]. Few steps mean few wrong guesses for the other peers.
const FullLock = 8

type (
	frame = lockstep.Frame[Input]
	pilot = lockstep.Pilot[World, Input]
)

func stats(w *World) map[string]float64 {
	var laps, bests []float64
	total := map[string]float64{"race": float64(w.Race + 1), "saturations": float64(w.Physics.Saturations()), "laps": 0}
	for _, seat := range w.standings() {
		car := &w.Cars[seat]
		total["cars"]++
		total["laps"] += float64(car.TotalLaps)
		total["jumps"] += float64(car.Jumps)
		total["rescues"] += float64(car.Rescues)
		laps = append(laps, float64(car.TotalLaps))
		if car.BestLap > 0 {
			bests = append(bests, float64(car.BestLap)/tickRate)
		}
	}
	if len(laps) > 0 {
		total["fewest_laps"] = slices.Min(laps)
	}
	if len(bests) > 0 {
		total["best_lap_seconds"] = slices.Min(bests)
	}
	return total
}

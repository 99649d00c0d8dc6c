package racer

import "github.com/lockstep/lockstep"

const tickRate = 60

// Game is Racer: a championship that goes round three circuits without end.
var Game = lockstep.Game[World, Input]{
	Name: "racer", Version: "1",
	TickRate: tickRate,
	MinSeats: 2, MaxSeats: 8,

	New:  NewWorld,
	Step: (*World).Step,
	Settings: []lockstep.Setting{
		lockstep.IntSetting("laps", 3, 1, 99, "laps in each race"),
		lockstep.ChoiceSetting("circuit", circuitNames(), "where the first race is run"),
	},
	Defaults: lockstep.Options{
		Match:   lockstep.Match{Players: 6, Mode: lockstep.ModePaced, Topology: lockstep.TopologyRelay},
		Predict: 20,
	},

	Bot:      playBot,
	StandIn:  drive,
	Controls: readControls,
	Draw:     draw,
	Stats:    stats,
}

// Input is a driver's controls for one tick.
type Input struct {
	// Steer runs from -FullLock, to the left, to FullLock. The steps are coarse
	// because each change is a wrong guess, and a rollback, for the other peers.
	Steer int8
	// Pedal is 1 to accelerate, and -1 to brake and then reverse.
	Pedal int8
	// Drift pulls the handbrake, and Boost burns nitro.
	Drift, Boost bool
}

// FullLock is the largest [Input.Steer].
const FullLock = 8

type (
	frame = lockstep.Frame[Input]
	pilot = lockstep.Pilot[World, Input]
	sight = lockstep.Sight[World, Input]
)

func stats(w *World) map[string]float64 {
	var laps, cars, rescues, best int
	fewest := -1
	for _, car := range w.Cars {
		if !car.Entered {
			continue
		}
		cars, laps, rescues = cars+1, laps+car.TotalLaps, rescues+car.Rescues
		if fewest < 0 || car.TotalLaps < fewest {
			fewest = car.TotalLaps
		}
		if car.BestLap > 0 && (best == 0 || car.BestLap < best) {
			best = car.BestLap
		}
	}
	return map[string]float64{
		"cars":             float64(cars),
		"laps":             float64(laps),
		"fewest_laps":      float64(max(fewest, 0)),
		"race":             float64(w.Race + 1),
		"best_lap_seconds": float64(best) / tickRate,
		"rescues":          float64(rescues),
	}
}

package horde

import "github.com/lockstep/lockstep"

// MaxAgents is the highest cap on the number of zombies.
const MaxAgents = 2_000_000

// Game is Horde. It is paced and does not predict: the world is too large to
// run twice, and nobody waits for a slow player.
var Game = lockstep.Game[World, Input]{
	Name: "horde", Version: "1",
	TickRate: 30, MinTickRate: 20, MaxTickRate: 60,
	MinSeats: 1, MaxSeats: 16,

	New:  NewWorld,
	Step: (*World).Step,
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("aura", (*World).castAura),
		lockstep.ServerCommand("wave", (*World).spawnWave),
		lockstep.ServerCommand("gates", (*World).moveGates),
		lockstep.ServerCommand("place", (*World).placeAvatar),
	},
	Settings: []lockstep.Setting{
		lockstep.IntSetting("agents", 10_000, 1, MaxAgents, "the most zombies alive at once"),
		lockstep.BoolSetting("prefill", false, "start with all the zombies"),
		mapSetting(),
		lockstep.ChoiceSetting("avatar", []string{"simulated", "external"}, "what moves the players: the game, or a controller outside it"),
	},
	Defaults: lockstep.Options{Match: lockstep.Match{Players: 4}},

	Director: direct,
	Bot:      playBot,
	Controls: readControls,
	Draw:     draw,
	Stats:    stats,
}

// Input is a player's controls for one tick. Every packet repeats the changes
// that are not yet acknowledged, so it is kept to two bytes.
type Input struct {
	// Heading is 0 to stand, or one of 32 directions: 1 is east, and they run clockwise.
	Heading uint8
	Dash    bool
}

type (
	frame    = lockstep.Frame[Input]
	pilot    = lockstep.Pilot[World, Input]
	sight    = lockstep.Sight[World, Input]
	director = lockstep.Director[World]
)

func stats(w *World) map[string]float64 {
	var score, kills, deaths int
	for _, p := range w.Players {
		score, kills, deaths = score+p.Score, kills+p.Kills, deaths+p.Deaths
	}
	return map[string]float64{
		"agents":  float64(w.Zombies.Alive()),
		"night":   float64(w.night()),
		"seconds": w.Clock.Seconds(),
		"score":   float64(score),
		"kills":   float64(kills),
		"deaths":  float64(deaths),
	}
}

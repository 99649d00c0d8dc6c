package horde

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/crowd"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/profile"
	"github.com/lockstep/lockstep/state"
)

// World is all that is simulated. Speeds are per second and durations are in
// game time, never in ticks, so the tick rate may change during a match.
type World struct {
	Cap      int  // the most zombies alive at once
	External bool // whether Place commands move the avatars

	Grid  nav.Grid
	Start fixed.Vec2 // where players enter
	Gates []Gate
	// Relief has the height of each cell of a 3D level. Only Draw reads it.
	Relief state.Immutable[[]int16]

	Clock time.Duration
	Onset time.Duration // how long the waves have been coming
	Dice  rng.Stream

	Players []Player // by seat
	Zombies crowd.Crowd[ZombieColumns]
	Field   nav.FlowField // leads to the nearest player
	Pickups []Pickup
	Fuses   []Fuse
}

const (
	maxPlayers = 16
	nightTime  = 30 * time.Second
)

// NewWorld builds the level, and fills it if the match asks for that.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{
		Cap:      setup.Int("agents"),
		External: setup.Text("avatar") == "external",
		Dice:     rng.New(setup.Seed, "horde"),
		Players:  make([]Player, setup.Seats),
		Pickups:  make([]Pickup, 0, maxPickups),
		Fuses:    make([]Fuse, 0, maxFuses),
	}
	var ground level
	var err error
	if file := setup.File("map"); file == nil {
		ground, err = generateArena(w.Cap, setup.Seed)
	} else {
		ground, err = loadLevel(file, w.Cap)
		if err != nil {
			err = fmt.Errorf("map %s: %w", setup.Text("map"), err)
		}
	}
	if err != nil {
		return nil, err
	}
	w.Grid, w.Gates = ground.grid, ground.gates
	if ground.heights != nil {
		w.Relief = state.Freeze(ground.heights)
	}
	w.Zombies, err = crowd.New[ZombieColumns](&w.Grid, crowd.Config{CellSize: ground.cellSize})
	if err != nil {
		return nil, err
	}
	w.Start = w.Zombies.Center(ground.start)
	w.Field.Update(&w.Grid, []nav.Cell{ground.start}, nav.Unlimited)
	if setup.Bool("prefill") {
		w.prefill(setup.TickRate)
	}
	return w, nil
}

// Step advances the world by one tick.
func (w *World) Step(f *lockstep.Frame[Input]) {
	elapsed := period(f.TickRate)
	w.Clock += elapsed
	if f.Tick > firstWaveTick {
		w.Onset += elapsed
	}
	section := profile.Begin("players")
	for seat := range w.Players {
		w.stepPlayer(f, lockstep.Seat(seat))
	}
	section = section.Next("items")
	w.stepPickups(f)
	w.stepFuses(f)
	if w.Clock/debuffPulse != (w.Clock-elapsed)/debuffPulse {
		w.pulseDebuffs(f)
	}
	section = section.Next("zombies")
	w.stepZombies(f)
	section.End()
}

// night counts from 1. Each night's zombies are tougher than the last's.
func (w *World) night() int { return int(max(0, w.Clock)/nightTime) + 1 }

func (w *World) passable(at fixed.Vec2) bool { return w.Grid.Passable(w.Zombies.Cell(at)) }

func (w *World) inSight(a, b fixed.Vec2) bool {
	return w.Grid.LineOfSight(w.Zombies.Cell(a), w.Zombies.Cell(b))
}

func period(tickRate int) time.Duration { return time.Second / time.Duration(tickRate) }

// perTick returns one tick's share of a velocity.
func perTick(velocity fixed.Vec2, tickRate int) fixed.Vec2 {
	return velocity.Scale(fixed.Ratio(1, tickRate))
}

// countDown takes one tick off a timer, which stops at zero.
func countDown(timer *time.Duration, tickRate int) { *timer = max(0, *timer-period(tickRate)) }

// The kinds of effect. The data of each is a position, a radius or a kind, and a count.
const (
	auraEffect  = "aura"  // by seat: element and kills
	blastEffect = "blast" // radius
	killEffect  = "kill"  // by zombie: its kind
	dashEffect  = "dash"  // by seat
	fallEffect  = "fall"  // by seat
	levelEffect = "level" // by seat: the new level
	healEffect  = "heal"
	gateEffect  = "gate" // by gate
)

func emit(f *frame, kind string, key uint64, at fixed.Vec2, detail, count int64) {
	f.Emit(lockstep.Effect{Kind: kind, Key: key, Data: [4]int64{int64(at.X), int64(at.Y), detail, count}})
}

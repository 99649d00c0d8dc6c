package physics

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/profile"
	"github.com/lockstep/lockstep/state"
)

const (
	maxSubsteps        = 16
	defaultSubstepRate = 240
	leastRoundRate     = 60 // a longer tick is split into rounds
	maxTickRate        = 1000
	maxGravity         = 1000 * fixed.One
)

// Config is what holds throughout a world.
type Config struct {
	Gravity fixed.Vec2 // in m/s², up to 1,000 along each axis
	// Substeps is the number of solver passes in a step, up to 16. More make
	// stacks and joints stiffer. Zero picks enough for 240 a second, at any tick rate.
	Substeps int
	NoSleep  bool // keep simulating bodies that have come to rest
}

func (c Config) check() error {
	if c.Substeps < 0 || c.Substeps > maxSubsteps {
		return fmt.Errorf("physics: Substeps is %d, outside the supported range 0 to %d", c.Substeps, maxSubsteps)
	}
	return checkRanges(withinVec("Gravity", c.Gravity, maxGravity))
}

// World is a set of bodies, shapes and joints. Make it a field of the game's
// state. The zero value is an empty world without gravity.
//
// Given an id that names nothing, a method that reads returns zero, one that
// returns an error wraps [ErrNotFound], and any other does nothing.
//
// Queries and changes need the world to themselves; methods that only read one
// body, shape or joint may run concurrently. Don't copy a World by assignment.
type World struct {
	form worldForm

	// The rest is derived from the form, and results never depend on its history.
	broad   broadPhase
	narrow  narrowPhase
	solver  solver
	linkage linkage
	sweeper sweeper
	impact  impact
	graph   graph
	islands islands
}

// worldForm is all that shapes the future.
type worldForm struct {
	Config   Config
	Bodies   rigid.Pool[body]
	Geometry state.Tracked[geometry] `lockstep:"inline"`
	Joints   rigid.Pool[joint]
	Contacts []contact // ascending by key
	Loads    []load    // forces for the next step, ascending by body
	Events   []Event   // of the last step
	Partings []Event   // caused by removals since then

	SubstepRate int64 // of the last step, by which stored impulses are scaled
	Saturations int64
	Dither      uint32 // the fraction by which the last substep rounded
}

// Configure sets the gravity and the solver's options, and wakes every body.
func (w *World) Configure(config Config) error {
	if err := config.check(); err != nil {
		return err
	}
	w.form.Config = config
	for id := range w.Bodies() {
		w.Wake(id)
	}
	return nil
}

// Step advances the world by one tick. The rate may change from step to step,
// and is clamped to between 1 and 1,000. Step allocates only while the world is
// growing.
func (w *World) Step(tickRate int) {
	defer profile.Begin("physics").End()
	w.form.Events = append(w.form.Events[:0], w.form.Partings...)
	w.form.Partings = w.form.Partings[:0]

	rate, substeps := int64(min(max(tickRate, 1), maxTickRate)), int64(w.form.Config.Substeps)
	if substeps == 0 {
		substeps = (defaultSubstepRate + rate - 1) / rate
	}
	w.form.setSubstepRate(rate * substeps)
	w.broad.refresh(&w.form)
	w.solver.borne = rigid.Resize(w.solver.borne, len(w.form.Joints.Items))
	clear(w.solver.borne)

	rounds := max(leastRoundRate/rate, 1)
	perRound := (substeps + rounds - 1) / rounds
	for substeps > 0 {
		substeps -= w.round((substeps-1)%perRound + 1)
	}
	w.form.Loads = w.form.Loads[:0]
}

// Saturations counts the times that a speed, a position or an impulse was held
// at the edge of its supported range. The world stays deterministic, but was
// not physical at those moments: a game's tests should expect zero.
func (w *World) Saturations() int64 { return w.form.Saturations }

// StateForm implements [state.Former].
func (w *World) StateForm() (form any, version int) { return &w.form, 1 }

// StateRestored implements [state.Former].
func (w *World) StateRestored() { w.broad.current = false }

// StateLoaded implements [state.Former].
func (w *World) StateLoaded() error {
	w.StateRestored()
	return w.form.validate()
}

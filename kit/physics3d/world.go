package physics3d

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/profile"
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
	Gravity fixed.Vec3 // in m/s², up to 1,000 along each axis
	// Substeps is the number of solver passes in a step, up to 16. More make
	// stacks and joints stiffer. Zero picks enough for 240 a second, at any tick
	// rate. There are never fewer than 60 a second.
	Substeps int
	NoSleep  bool // keep simulating bodies that have come to rest
}

func (c Config) check() error {
	if c.Substeps < 0 || c.Substeps > maxSubsteps {
		return fmt.Errorf("physics3d: Substeps is %d, outside the supported range 0 to %d", c.Substeps, maxSubsteps)
	}
	return checkRanges(within("Gravity", c.Gravity, maxGravity))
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
	islands islands
	solver  solver
	linkage linkage
	sweeper sweeper
	impact  impact

	reserved int // the number of bodies that the working memory has room for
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

// Config returns what Configure last set.
func (w *World) Config() Config { return w.form.Config }

// Step advances the world by one tick. The rate may change from step to step,
// and is clamped to between 1 and 1,000. Step allocates only while the world is
// growing.
func (w *World) Step(tickRate int) {
	defer profile.Begin("physics3d").End()
	f := &w.form
	f.Events = append(f.Events[:0], f.Partings...)
	f.Partings = f.Partings[:0]

	rate, substeps := int64(min(max(tickRate, 1), maxTickRate)), int64(f.Config.Substeps)
	if substeps == 0 {
		substeps = (defaultSubstepRate + rate - 1) / rate
	}
	substeps = max(substeps, (leastRoundRate+rate-1)/rate)
	f.setSubstepRate(rate * substeps)
	w.reserve()
	w.broad.refresh(f)
	w.linkage.borne = rigid.Resize(w.linkage.borne, len(f.Joints.Items))
	clear(w.linkage.borne)

	rounds := max(leastRoundRate/rate, 1)
	perRound := (substeps + rounds - 1) / rounds
	for substeps > 0 {
		substeps -= w.round((substeps-1)%perRound + 1)
	}
	f.Loads = f.Loads[:0]
}

// reserve makes room for the work that a commotion brings, so that a world
// which has been quiet doesn't allocate when one begins.
func (w *World) reserve() {
	bodies := len(w.form.Bodies.Items)
	if bodies <= w.reserved {
		return
	}
	w.reserved = bodies + bodies/4
	w.broad.pairs.Reserve(8 * w.reserved)
	w.narrow.reserve(w.reserved)
	w.sweeper.reserve(w.reserved)
	w.impact.reserve(w.reserved)
	w.solver.kernels.overlaps = rigid.Reserve(w.solver.kernels.overlaps, w.reserved)
}

// round simulates up to the given number of substeps, which share one search for
// contacts, and returns how many it did.
//
// The method is Erin Catto's soft step: each substep makes one pass with soft
// constraints, moves the bodies, and makes one more to remove the energy that
// the first added.
func (w *World) round(substeps int64) (done int64) {
	f, s := &w.form, &w.solver
	s.begin(f, substeps)
	section := profile.Begin("contacts")
	w.narrow.update(w)
	section = section.Next("prepare")
	w.islands.spreadWaking(f, &w.narrow)
	s.startBodies(f)
	w.sweeper.begin(w)
	w.impact.begin(w)
	chooseHolds(w)
	w.linkage.prepare(w)
	s.kernels.prepare(w)
	section = section.Next("solve")
	for ; done == 0 || done < substeps && !s.interrupted; done++ {
		s.accelerate(f)
		sweep(warmStart, s.kernels.batches, s.bodies)
		w.linkage.run(w, push)
		s.kernels.noteOverlaps(w.narrow.holds)
		sweep(push, s.kernels.batches, s.bodies)
		s.limitSpeeds()
		w.sweeper.run(w)
		s.advance()
		s.kernels.withdrawPushes(w.narrow.holds, s.bodies)
		w.linkage.run(w, relax)
		sweep(relax, s.kernels.batches, s.bodies)
	}
	defer section.Next("finish").End()
	s.kernels.storeImpulses(f, w.narrow.holds)
	w.linkage.finish(f)
	w.narrow.keepHits(f)
	s.finish(w, done)
	w.islands.sleep(f)
	return done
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
	return validate(&w.form)
}

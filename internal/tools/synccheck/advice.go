package synccheck

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/rerun"
)

const outsideTheState = "Some state lives outside the saved struct (a global, a closure, a cache), or the game " +
	"reads a map's order, the clock or global randomness. In a Go game, vet can name the line."

const (
	// trials is how often an experiment on the whole log is made whose outcome may be chance.
	trials = 4

	adviceBudget = 5 * time.Second
)

// advise finds the likely cause of a variant's difference, by re-running the log in ways that each
// change one thing.
func (c *checker) advise(v *variant) string {
	for range trials {
		if !c.repeats(func(*core.Simulation) error { return nil }) {
			return outsideTheState
		}
	}
	// Chance must be ruled out first, or it would fail one of the experiments below and take its name.
	if c.lastStepVaries() {
		return outsideTheState
	}
	if v.threaded {
		return "The result depends on the number of threads, or on the order in which goroutines finish."
	}
	if path := c.guiltyScratch(); path != "" {
		return fmt.Sprintf("The result depends on scratch: on %s, which a rollback keeps and a keyframe loses. "+
			"Save it, or make the result the same whatever it holds.", path)
	}
	return v.advice
}

// lastStepVaries reports whether the step that brought the difference, or else the game's New, gives
// different states when it is run many times from the same one.
func (c *checker) lastStepVaries() (varies bool) {
	_ = safely(func() error { // a failure is for the other experiments to explain
		last := len(c.log) - 1
		sim, err := c.runThrough(c.log[:max(last, 0)])
		if err != nil {
			return err
		}
		step := func() (err error) {
			sim, err = core.NewSimulation(c.game, c.setup)
			return err
		}
		if last >= 0 {
			before := sim.Keyframe()
			step = func() error {
				if _, err := sim.Load(before); err != nil {
					return err
				}
				return c.follow(sim, c.log[last])
			}
		}
		outcomes := map[uint64]bool{}
		for range rerun.Within(adviceBudget, trials) {
			var hash uint64
			if step() == nil {
				hash = c.plan.Rehash(sim.State())
			}
			outcomes[hash] = true
			varies = len(outcomes) > 1
			if varies {
				break
			}
		}
		return nil
	})
	return varies
}

// guiltyScratch returns the scratch whose being zero, or being left over from a wrong guess, changes
// the results.
func (c *checker) guiltyScratch() string {
	paths := c.plan.Scratch()
	for _, path := range paths {
		if !c.repeats(func(sim *core.Simulation) error { c.plan.ZeroScratch(sim.State(), path); return nil }) {
			return path
		}
	}
	keepingOnly := func(kept string) func(*core.Simulation) error {
		return func(sim *core.Simulation) error {
			err := c.guessWrongly(sim, maxWrongTicks)
			if _, blameless := errors.AsType[*guessError](err); blameless {
				err = nil
			}
			for _, path := range paths {
				if path != kept {
					c.plan.ZeroScratch(sim.State(), path)
				}
			}
			return err
		}
	}
	for range trials {
		if len(paths) == 0 || !c.repeats(keepingOnly("")) {
			break
		}
		for _, path := range paths {
			if !c.repeats(keepingOnly(path)) {
				return path
			}
		}
	}
	return ""
}

// repeats reports whether the log gives the straight run's hashes again, if each step is preceded
// by a call to meddle.
func (c *checker) repeats(meddle func(*core.Simulation) error) bool {
	return safely(func() error {
		sim, err := core.NewSimulation(c.game, c.setup)
		if err != nil {
			return err
		}
		if !bytes.Equal(sim.Keyframe().State, c.marks[0].State) {
			return errors.New("another first state")
		}
		for _, e := range c.log {
			if err := errors.Join(meddle(sim), c.follow(sim, e)); err != nil {
				return err
			}
			if c.plan.Rehash(sim.State()) != e.hash {
				return errors.New("another hash")
			}
		}
		return nil
	}) == nil
}

package synccheck

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep"
)

const outsideTheState = "Some state lives outside the saved struct (a global, a closure, a cache), or the game " +
	"reads a map's order, the clock or global randomness. vet can name the line."

// trials is how often an experiment is made whose outcome may be chance.
const trials = 4

// advise finds the likely cause of a variant's difference, by re-running the log in ways that each
// change one thing.
func (c *checker[S, I]) advise(v *variant[S, I]) string {
	for range trials {
		if !c.repeats(func(*lockstep.Simulation[S, I]) error { return nil }) {
			return outsideTheState
		}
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

// guiltyScratch returns the scratch whose being zero, or being left over from a wrong guess, changes
// the results.
func (c *checker[S, I]) guiltyScratch() string {
	paths := c.plan.Scratch()
	for _, path := range paths {
		if !c.repeats(func(sim *lockstep.Simulation[S, I]) error { c.plan.ZeroScratch(sim.State(), path); return nil }) {
			return path
		}
	}
	keepingOnly := func(kept string) func(*lockstep.Simulation[S, I]) error {
		return func(sim *lockstep.Simulation[S, I]) error {
			err := c.guessWrongly(sim, maxWrongTicks)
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
func (c *checker[S, I]) repeats(meddle func(*lockstep.Simulation[S, I]) error) bool {
	return safely(func() error {
		sim, err := lockstep.NewSimulation(c.game, c.setup)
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

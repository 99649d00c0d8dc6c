package synccheck

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

const guessName = "a tick played with the inputs and commands of other ticks"

// A guessError holds faults that a wrong guess came upon, which the same ticks would have with no
// rollback before or after them.
type guessError struct{ findings []Finding }

func (e *guessError) Error() string { return fmt.Sprint(e.findings) }

// guessWrongly runs ticks that did not happen, made of inputs and commands from other ticks, and
// rolls them back.
func (c *checker) guessWrongly(sim *core.Simulation, ticks int) error {
	hash := c.plan.Hash(sim.State())
	c.snapshot.CopyFrom(sim)
	var frames [][]byte
	for range ticks {
		c.inventor.replay(sim)
		frame, err := sim.Advance()
		frames = append(frames, bytes.Clone(frame))
		if err != nil {
			tick := sim.Tick()
			sim.CopyFrom(c.snapshot)
			if c.panicsAnyway(err, sim.Index(), frames) {
				return &guessError{[]Finding{{Tick: tick, Problem: describe(err), Runs: []string{guessName}}}}
			}
			return err
		}
	}
	tick := sim.Tick()
	sim.CopyFrom(c.snapshot)
	if c.plan.Rehash(sim.State()) == hash {
		return nil
	}
	// The next true tick may call Write, and so wipe out the evidence of a write that bypassed it.
	var findings []Finding
	for _, flaw := range c.plan.Audit(sim.State(), nil) {
		findings = append(findings, Finding{Tick: tick, Path: flaw.Path, Problem: flaw.Problem, Runs: []string{guessName}})
	}
	if findings == nil {
		return nil
	}
	return &guessError{findings}
}

// panicsAnyway reports whether the frames that ended in a failure also do so when they follow a
// straight run of the log up to a frame's index.
func (c *checker) panicsAnyway(failure error, index int, frames [][]byte) bool {
	crash, ok := errors.AsType[*lockstep.PanicError](failure)
	if !ok || crash.In == "Director" { // which Apply does not run
		return ok
	}
	sim, err := core.NewSimulation(c.game, c.setup)
	for i := 0; err == nil && i < len(c.log) && sim.Index() < index; i++ {
		err = c.follow(sim, c.log[i])
	}
	return err == nil && slices.ContainsFunc(frames, func(frame []byte) bool { return sim.Apply(frame) != nil })
}

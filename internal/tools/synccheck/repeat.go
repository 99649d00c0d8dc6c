package synccheck

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/rerun"
)

const repeatName = "a repeat of the straight run"

// leastRepeatTime is how long repeats may take however quick the rest of the check was.
var leastRepeatTime = 200 * time.Millisecond

// repeatRuns runs the log again for half as long as the comparison took. A handful of variants often
// agree by chance where a map's order matters once in a match.
func (c *checker) repeatRuns() error {
	for run := range rerun.Within(max(time.Since(c.began)/2, leastRepeatTime), 0) {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if err := c.repeatRun(); err != nil || len(c.report.Findings) > 0 {
			return err
		}
		c.report.Coverage.Repeats = run + 1
	}
	return nil
}

func (c *checker) repeatRun() error {
	sim, err := core.NewSimulation(c.game, c.setup)
	if err != nil {
		return err
	}
	for i, e := range c.log {
		err := c.follow(sim, e)
		if err == nil && c.plan.Hash(sim.State()) == e.hash {
			continue
		}
		f := Finding{Tick: sim.Tick(), Problem: "the state differs", Runs: []string{repeatName}, Advice: outsideTheState}
		if err != nil {
			f.Problem = describe(err)
		} else if straight := c.straightAfter(c.log[:i+1]); straight != nil {
			for _, d := range c.plan.Diff(straight, sim.State(), 1) {
				f.Path, f.Problem = d.Path, fmt.Sprintf("is %s in the straight run and %s in a repeat of it", d.A, d.B)
			}
		}
		c.found(f)
		break
	}
	return nil
}

// straightAfter returns the state that the straight run had after some of its log, or nil if
// several runs fail to give it again.
func (c *checker) straightAfter(log []entry) core.State {
	for range rerun.Within(adviceBudget, trials) {
		sim, err := c.runThrough(log)
		if sim == nil {
			break
		}
		if err == nil && c.plan.Rehash(sim.State()) == log[len(log)-1].hash {
			return sim.State()
		}
	}
	return nil
}

package synccheck

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/lockstep/lockstep/internal/core"
)

// A variant is a run that must give the same states as the straight one.
type variant struct {
	name     string
	advice   string // for when no better cause is found
	threaded bool

	sim    *core.Simulation
	follow func(e entry, step int) error
	err    error
}

const (
	// onwardTicks is how long a keyframe is run onward, to show what diverges slowly from a cold start.
	onwardTicks = 250

	maxWrongTicks = 3
)

func (c *checker) variants() ([]*variant, error) {
	const lostOnLoading = "The result depends on something that a keyframe does not hold: a slice's capacity, whether an " +
		"empty slice is nil, an address, or what a Former's StateLoaded rebuilds."
	second := &variant{name: "a second run", advice: outsideTheState}
	rollback := &variant{name: "a run with a rollback at every tick", advice: "The result depends on something that a " +
		"rollback does not restore: scratch, a Former's cache that StateRestored keeps, or state outside the saved struct."}
	often := &variant{name: "a run that keeps loading keyframes", advice: lostOnLoading}
	onward := &variant{name: "a keyframe run onward", advice: lostOnLoading}
	variants := []*variant{second, rollback, often, onward}
	for _, sim := range []**core.Simulation{&c.snapshot, &second.sim, &rollback.sim, &often.sim, &onward.sim} {
		var err error
		*sim, err = core.NewSimulation(c.game, c.setup)
		if err != nil {
			return nil, err
		}
	}
	second.follow = func(e entry, _ int) error { return c.follow(second.sim, e) }
	rollback.follow = func(e entry, step int) error {
		if err := c.guessWrongly(rollback.sim, 1+step%maxWrongTicks); err != nil {
			return err
		}
		return c.follow(rollback.sim, e)
	}
	often.follow = c.reloading(often.sim, due)
	onward.follow = c.reloading(onward.sim, func(step int) bool { return step%onwardTicks == thoroughTicks })
	threaded, err := c.threadVariants()
	return append(variants, threaded...), err
}

func (c *checker) reloading(sim *core.Simulation, when func(step int) bool) func(entry, int) error {
	return func(e entry, step int) error {
		if when(step) {
			if _, err := sim.Load(sim.Keyframe()); err != nil {
				return fmt.Errorf("the state's own keyframe does not load: %w", err)
			}
		}
		return c.follow(sim, e)
	}
}

func (c *checker) threadVariants() (variants []*variant, err error) {
	if runtime.GOARCH == "wasm" {
		c.report.Skipped = append(c.report.Skipped, "other thread counts: wasm has one thread")
		return nil, nil
	}
	for _, threads := range []int{1, 3, 8} {
		v := &variant{name: fmt.Sprintf("a run with GOMAXPROCS=%d", threads), threaded: true}
		withThreads(threads, func() { v.sim, err = core.NewSimulation(c.game, c.setup) })
		if err != nil {
			return nil, err
		}
		v.follow = func(e entry, _ int) (err error) {
			withThreads(threads, func() { err = c.follow(v.sim, e) })
			return err
		}
		variants = append(variants, v)
	}
	return variants, nil
}

// threadCount keeps checks that run in parallel from restoring each other's setting.
var threadCount sync.Mutex

func withThreads(threads int, run func()) {
	threadCount.Lock()
	defer threadCount.Unlock()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
	run()
}

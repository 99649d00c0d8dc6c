package synccheck

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/view"
)

const (
	// Audits and keyframes cost more than a step, so after the first ticks they come less often.
	thoroughTicks = 32
	sparseTicks   = 8
)

func due(step int) bool { return step < thoroughTicks || step%sparseTicks == 0 }

// watched returns the game with each part that may only read the state held to that.
func (c *checker) watched() *core.Game {
	game := new(*c.game)
	if c.game.Bot != nil {
		game.Bot = func(p *core.Pilot) { c.readOnly("Bot", p.Tick, p.State, func() { c.game.Bot(p) }) }
	}
	if c.game.Director != nil {
		game.Director = func(d *core.Director) {
			c.readOnly("Director", d.Tick, d.State, func() { c.game.Director(d) })
		}
	}
	if c.game.Draw != nil {
		game.Draw = func(s *core.Sight, scene *view.Scene) {
			c.readOnly("Draw", s.Tick, s.State, func() { c.game.Draw(s, scene) })
		}
	}
	return game
}

// compareRuns plays the straight run, and has each variant follow it tick by tick.
func (c *checker) compareRuns() error {
	game := c.watched()
	straight, err := core.NewSimulation(game, c.setup)
	if err != nil {
		return err
	}
	if !c.audit(straight, nil) {
		return nil
	}
	if game.Bot == nil {
		game.Bot = c.inventor.playAtRandom
	}
	straight.SetPilot(game.Bot)
	variants, err := c.variants()
	if err != nil {
		return err
	}
	next, stop := c.source(straight)
	defer stop()
	first := straight.Tick()
	c.marks = append(c.marks, straight.Keyframe())
	for ok := c.compare(straight, variants, 0); ok; {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		e, err := next()
		if errors.Is(err, io.EOF) {
			for _, v := range variants {
				c.report.Passed = append(c.report.Passed, v.name)
			}
			break
		}
		if _, crashed := errors.AsType[*lockstep.PanicError](err); crashed {
			if c.audit(straight, nil) {
				c.found(Finding{Tick: straight.Tick(), Problem: describe(err), Runs: []string{"the straight run"}})
			}
			break
		} else if err != nil {
			return err
		}
		c.log = append(c.log, e)
		if e.keyframe != nil && len(c.log) == 1 {
			first = straight.Tick()
		}
		ok = len(c.report.Findings) == 0 && c.step(straight, variants)
		c.report.Ticks = int(straight.Tick() - first)
		if ok && (c.report.Ticks == c.ticks && c.ticks > 0 || straight.Ended()) {
			next = func() (entry, error) { return entry{}, io.EOF }
		}
	}
	if len(c.report.Findings) == 0 {
		c.report.FinalHash = straight.Hash().String()
		c.noteCoverage(straight)
	}
	return nil
}

// source returns a function that moves the straight run on by one entry.
func (c *checker) source(straight *core.Simulation) (next func() (entry, error), stop func()) {
	if c.recording == nil {
		return func() (entry, error) {
			frame, err := straight.Advance()
			return entry{frame: bytes.Clone(frame)}, err
		}, func() {}
	}
	pull, stop := iter.Pull2(c.recording.Records())
	return func() (entry, error) {
		r, err, more := pull()
		if !more {
			return entry{}, io.EOF
		} else if err != nil {
			return entry{}, err
		}
		e := entry{frame: r.Frame, keyframe: r.Keyframe}
		return e, c.follow(straight, e)
	}, stop
}

// step brings the variants to where the straight run is, and reports whether all is well.
func (c *checker) step(straight *core.Simulation, variants []*variant) bool {
	count := len(c.log)
	e := &c.log[count-1]
	err := safely(func() error {
		e.hash = c.plan.Rehash(straight.State())
		if e.hash != c.plan.Hash(straight.State()) {
			return errors.New("a remembered hash is out of date")
		}
		if count%(4*sparseTicks) == 1 {
			straight.Draw(0, new(view.Scene))
		}
		return nil
	})
	if (err != nil || due(count)) && !c.audit(straight, variants[0].sim.State()) || len(c.report.Findings) > 0 {
		return false
	}
	if err != nil {
		c.found(Finding{Tick: straight.Tick(), Problem: err.Error(), Runs: []string{"the straight run"}})
		return false
	}
	summary := straight.Summary()
	c.inventor.learn(summary)
	c.noteCommands(summary)
	if count >= 16 && count&(count-1) == 0 {
		c.marks = append(c.marks, straight.Keyframe())
	}
	for _, v := range variants {
		v.err = safely(func() error { return v.follow(*e, count) })
	}
	return c.compare(straight, variants, e.hash)
}

// compare reports whether every variant has the straight run's state, whose hash is given or 0.
func (c *checker) compare(straight *core.Simulation, variants []*variant, hash uint64) bool {
	if hash == 0 {
		hash = c.plan.Rehash(straight.State())
	}
	wrong := slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool {
		return v.err == nil && c.plan.Rehash(v.sim.State()) == hash
	})
	if len(wrong) == 0 {
		return true
	}
	if guess, ok := errors.AsType[*guessError](wrong[0].err); ok {
		for _, f := range guess.findings {
			c.found(f)
		}
		return false
	}
	// A flaw explains a difference better than the difference does.
	if !c.audit(straight, wrong[0].sim.State()) || !c.audit(wrong[0].sim, nil, wrong[0].name) {
		return false
	}
	f := Finding{Tick: straight.Tick(), Advice: c.advise(wrong[0])}
	for _, v := range wrong {
		f.Runs = append(f.Runs, v.name)
	}
	if v := wrong[0]; v.err != nil {
		f.Problem = describe(v.err)
	} else {
		for _, d := range c.plan.Diff(straight.State(), v.sim.State(), 1) {
			f.Path, f.Problem = d.Path, fmt.Sprintf("is %s in the straight run and %s in %s", d.A, d.B, v.name)
		}
	}
	c.found(f)
	return false
}

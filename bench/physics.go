package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/pyramid"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
)

func init() {
	register("physics", "the pyramid on one thread, beside Box2D 2.4.1 and Rapier; Racer's rollback", measurePhysics)
}

// A pyramidResult is from three equal runs of steps. The pyramid settles, and
// stands; then its lowest five rows are thrown outward and it collapses. The
// collapse shows the cost when no contact can be reused from step to step.
type pyramidResult struct {
	standing, collapsing float64 // nanoseconds per step
	topX, topY           float64 // while it stands
}

// A physicsEngine runs the pyramid. A missing one gives zeros.
type physicsEngine struct {
	name string
	run  func(rows, steps int) (pyramidResult, error)

	standing, collapsing []float64
}

func measurePhysics(r *run) error {
	box2D, err := findBox2D(r)
	if err != nil {
		return err
	}
	ours, portable := &physicsEngine{name: "lockstep", run: runPyramid}, &physicsEngine{name: "lockstep without AVX2", run: runPortablePyramid}
	peers := []*physicsEngine{box2D, findRapier(r)}
	rows, steps := pick(r, 50, 6), pick(r, 180, 3)
	for range pick(r, 3, 1) {
		for _, engine := range append(peers, ours, portable) {
			result, err := engine.run(rows, steps)
			if err != nil {
				return err
			}
			engine.standing, engine.collapsing = append(engine.standing, result.standing), append(engine.collapsing, result.collapsing)
			if result.standing > 0 {
				r.note("In %s the top box stood at (%.2f, %.2f).", engine.name, result.topX, result.topY)
			}
		}
	}
	for _, peer := range peers {
		standing := percentile(peer.standing, 50)
		r.add(row{work: "Pyramid, per step", ours: percentile(ours.standing, 50), unit: "ns", peer: peer.name, theirs: standing, atMost: 0.5})
		r.add(row{work: "Pyramid collapsing, per step", ours: percentile(ours.collapsing, 50), unit: "ns", peer: peer.name, theirs: percentile(peer.collapsing, 50)})
		r.add(row{work: "Pyramid without AVX2, per step", ours: percentile(portable.standing, 50), unit: "ns", peer: peer.name, theirs: standing})
	}
	if err := measurePyramidMemory(r, rows, steps); err != nil {
		return err
	}
	results, err := r.goBenchmarks("./examples/racer", "Rollback")
	if err != nil {
		return err
	}
	rollback, err := results.median("Rollback", "ns/op")
	r.add(row{work: "Racer, 8 cars: restore, then step, save and hash 8 ticks", ours: rollback, unit: "ns"})
	return err
}

func newPyramid(rows int) (*pyramid.World, error) {
	setup, err := lockstep.NewSetup(pyramid.Game, lockstep.Match{Settings: map[string]string{"rows": strconv.Itoa(rows)}})
	if err != nil {
		return nil, err
	}
	return pyramid.NewWorld(setup)
}

func runPyramid(rows, steps int) (result pyramidResult, err error) {
	w, err := newPyramid(rows)
	if err != nil {
		return result, err
	}
	perStep := func() float64 { return float64(repeat(func() { w.Physics.Step(60) }, steps)) / float64(steps) }
	perStep()
	result.standing = perStep()
	top := w.Physics.Body(w.Top).Center
	result.topX, result.topY = top.X.Float(), top.Y.Float()
	for id := range w.Physics.Bodies() {
		if at := w.Physics.Body(id).Center; at.Y < 5*fixed.One {
			w.Physics.SetVelocity(id, fixed.Vec2{X: at.X}, 0)
		}
	}
	result.collapsing = perStep()
	return result, nil
}

// runPortablePyramid clears the flag that GODEBUG=cpu.avx2=off would.
func runPortablePyramid(rows, steps int) (pyramidResult, error) {
	defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
	cpu.X86.HasAVX2 = false
	return runPyramid(rows, steps)
}

func measurePyramidMemory(r *run, rows, steps int) error {
	w, err := newPyramid(rows)
	if err != nil {
		return err
	}
	plan, err := codec.For[pyramid.World]()
	if err != nil {
		return err
	}
	// AllocsPerRun warms up with one run, and would round an average down.
	allocations := testing.AllocsPerRun(1, func() { repeat(func() { w.Physics.Step(60) }, steps) })
	r.add(row{work: fmt.Sprintf("Pyramid, allocations in %d steps", steps), ours: allocations, atMost: none})
	r.add(row{work: "Pyramid, snapshot", ours: float64(len(plan.Append(nil, w))) / 1000, unit: "KB", atMost: 500})
	return nil
}

func findBox2D(r *run) (*physicsEngine, error) {
	const name = "Box2D 2.4.1"
	if _, err := output(nil, "c++", "-E", "-x", "c++", "-include", "box2d/b2_world.h", "-o", os.DevNull, os.DevNull); err != nil {
		return missingEngine(r, name, "install a C++ compiler and Box2D 2.4 (Debian 12: apt install g++ libbox2d-dev)"), nil
	}
	program := filepath.Join(r.scratch, "box2d")
	_, err := output(nil, "c++", "-O2", "-o", program, "peers/box2d.cpp", "-lbox2d")
	return externalEngine(name, program), err
}

func findRapier(r *run) *physicsEngine {
	const name = "Rapier (deterministic)"
	_, noNode := exec.LookPath("node")
	if _, noPackage := os.Stat("peers/node_modules/@dimforge/rapier2d-deterministic-compat"); noNode != nil || noPackage != nil {
		return missingEngine(r, name, "install Node.js, then run npm install in bench/peers")
	}
	return externalEngine(name, "node", "peers/rapier.mjs")
}

func missingEngine(r *run, name, install string) *physicsEngine {
	r.missing(name, install)
	return &physicsEngine{name: name, run: func(int, int) (pyramidResult, error) { return pyramidResult{}, nil }}
}

func externalEngine(name, program string, args ...string) *physicsEngine {
	return &physicsEngine{name: name, run: func(rows, steps int) (result pyramidResult, err error) {
		text, err := output(nil, program, append(args, strconv.Itoa(rows), strconv.Itoa(steps))...)
		if err != nil {
			return result, err
		}
		if _, err := fmt.Sscan(text, &result.standing, &result.collapsing, &result.topX, &result.topY); err != nil {
			return result, fmt.Errorf("reading the result of %s, %q: %w", name, text, err)
		}
		return result, nil
	}}
}

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sys/cpu"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/pyramid3d"
	"github.com/lockstep/lockstep/examples/rally"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
)

func init() {
	register("physics3d", "the 3D pyramid and a rollback of Rally on one thread, beside Jolt", measurePhysics3D)
}

// A pyramid3DResult is from three equal runs of steps, as a pyramidResult is.
// Times are nanoseconds per step.
type pyramid3DResult struct {
	standing, collapsing float64
	strayed              float64 // how far the top cube is from its place, while it stands
}

type pyramid3DRuns struct{ standing, collapsing []float64 }

func (p *pyramid3DRuns) add(result pyramid3DResult) {
	p.standing, p.collapsing = append(p.standing, result.standing), append(p.collapsing, result.collapsing)
}

const joltName = "Jolt 5.5"

func measurePhysics3D(r *run) error {
	runJolt, err := findJolt(r)
	if err != nil {
		return err
	}
	layers, steps := pick(r, 15, 4), pick(r, 180, 3)
	var jolt, ours, portable pyramid3DRuns
	for range pick(r, 3, 1) {
		for _, engine := range []struct {
			name string
			runs *pyramid3DRuns
			run  func(layers, steps int) (pyramid3DResult, error)
		}{{joltName, &jolt, runJolt}, {"lockstep", &ours, runPyramid3D}, {"lockstep without AVX2", &portable, runPortablePyramid3D}} {
			result, err := engine.run(layers, steps)
			if err != nil {
				return err
			}
			engine.runs.add(result)
			if result.standing > 0 {
				r.note("In %s the top cube stood %.1f cm from its place.", engine.name, 100*result.strayed)
			}
		}
	}
	standing := percentile(jolt.standing, 50)
	r.add(row{work: "3D pyramid, per step", ours: percentile(ours.standing, 50), unit: "ns", peer: joltName, theirs: standing, atMost: 2.0 / 3})
	r.add(row{work: "3D pyramid collapsing, per step", ours: percentile(ours.collapsing, 50), unit: "ns", peer: joltName, theirs: percentile(jolt.collapsing, 50), atMost: 2.0 / 3})
	r.add(row{work: "3D pyramid without AVX2, per step", ours: percentile(portable.standing, 50), unit: "ns", peer: joltName, theirs: standing})
	_, rollbacks, err := timeRollbacks(rally.Game, lockstep.Match{Players: 8, Seed: 1}, pick[lockstep.Tick](r, 3600, 40))
	if err != nil {
		return err
	}
	r.add(row{work: "Rally, 8 cars, 8-tick rollback", ours: percentile(rollbacks, 50), unit: "ns", peer: joltName + "'s pyramid step", theirs: standing, atMost: 0.25})
	r.add(row{work: "Rally, 8 cars, 8-tick rollback, p99", ours: percentile(rollbacks, 99), unit: "ns", peer: joltName + "'s pyramid step", theirs: standing})
	return measurePyramid3DMemory(r, layers, steps)
}

func newPyramid3D(layers int) (*pyramid3d.World, error) {
	setup, err := lockstep.NewSetup(pyramid3d.Game, lockstep.Match{Settings: map[string]string{"layers": strconv.Itoa(layers)}})
	if err != nil {
		return nil, err
	}
	return pyramid3d.NewWorld(setup)
}

func runPyramid3D(layers, steps int) (result pyramid3DResult, err error) {
	w, err := newPyramid3D(layers)
	if err != nil {
		return result, err
	}
	perStep := func() float64 { return float64(repeat(func() { w.Physics.Step(60) }, steps)) / float64(steps) }
	perStep()
	result.standing = perStep()
	result.strayed = w.Top().Dist(fixed.Vec3{Y: fixed.FromInt(layers) - fixed.Half}).Float()
	w.Collapse()
	result.collapsing = perStep()
	return result, nil
}

// runPortablePyramid3D clears the flag that GODEBUG=cpu.avx2=off would.
func runPortablePyramid3D(layers, steps int) (pyramid3DResult, error) {
	defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
	cpu.X86.HasAVX2 = false
	return runPyramid3D(layers, steps)
}

func measurePyramid3DMemory(r *run, layers, steps int) error {
	w, err := newPyramid3D(layers)
	if err != nil {
		return err
	}
	plan, err := codec.For[pyramid3d.World]()
	if err != nil {
		return err
	}
	allocations := func() float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		repeat(func() { w.Physics.Step(60) }, steps)
		runtime.ReadMemStats(&after)
		return float64(after.Mallocs - before.Mallocs)
	}
	allocations()
	r.add(row{work: fmt.Sprintf("3D pyramid, allocations in %d steps", steps), ours: allocations(), atMost: none})
	r.add(row{work: "3D pyramid, snapshot", ours: float64(len(plan.Append(nil, w))) / 1000, unit: "KB", atMost: 1100})
	w.Collapse()
	var collapsed pyramid3d.World
	plan.Copy(&collapsed, w)
	r.add(row{work: fmt.Sprintf("3D pyramid collapsing, allocations in %d steps", steps), ours: allocations(), atMost: none})
	plan.Copy(w, &collapsed)
	r.add(row{work: "The same steps after a rollback, once the solver's buffers have grown", ours: allocations(), atMost: none})
	return nil
}

// findJolt builds the peer against the conda-forge package in $JOLT_PREFIX, or
// else where .ci/run installs it. Without that, the peer gives zeros.
func findJolt(r *run) (func(layers, steps int) (pyramid3DResult, error), error) {
	tools := cmp.Or(os.Getenv("LOCKSTEP_TOOLS"), filepath.Join(os.TempDir(), "lockstep-tools"))
	prefix := cmp.Or(os.Getenv("JOLT_PREFIX"), filepath.Join(tools, "jolt"))
	if _, missing := os.Stat(filepath.Join(prefix, "include", "Jolt", "Jolt.h")); missing != nil || !cpu.X86.HasAVX2 {
		r.missing(joltName, "on a CPU with AVX2, install a C++ compiler and run micromamba create -p "+prefix+" -c conda-forge jolt-physics=5.5")
		return func(int, int) (pyramid3DResult, error) { return pyramid3DResult{}, nil }, nil
	}
	program, libraries := filepath.Join(r.scratch, "jolt"), filepath.Join(prefix, "lib")
	_, err := output(nil, "c++", "-O2", "-std=c++17", "-DNDEBUG", "-DJPH_SHARED_LIBRARY", "-DJPH_CROSS_PLATFORM_DETERMINISTIC", "-DJPH_OBJECT_STREAM",
		"-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c", "-pthread", "-I", filepath.Join(prefix, "include"),
		"-o", program, "peers/jolt.cpp", "-L", libraries, "-Wl,-rpath,"+libraries, "-lJolt")
	return func(layers, steps int) (result pyramid3DResult, err error) {
		text, err := output(nil, program, strconv.Itoa(layers), strconv.Itoa(steps))
		if err != nil {
			return result, err
		}
		if _, err := fmt.Sscan(text, &result.standing, &result.collapsing, &result.strayed); err != nil {
			return result, fmt.Errorf("reading the result of %s, %q: %w", joltName, text, err)
		}
		return result, nil
	}, err
}

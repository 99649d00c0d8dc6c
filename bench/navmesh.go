package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh"
)

func init() {
	register("navmesh", "baking, paths and obstacles, beside Recast and Detour; LOCKSTEP_MESHES names a folder with Recast's sample levels", measureNavmesh)
}

// A navResult is from one bake, and one pass over a level's queries.
type navResult struct {
	bake, path, obstacle float64   // nanoseconds
	lengths              []float64 // -1 where the goal was not reached
}

func measureNavmesh(r *run) error {
	recast, err := buildRecast(r)
	if err != nil {
		return err
	}
	levels, err := navLevels(r)
	if err != nil {
		return err
	}
	// With one processor, the collector's work is counted too.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, level := range levels {
		if err := measureNavLevel(r, level, recast); err != nil {
			return fmt.Errorf("%s: %w", level.name, err)
		}
	}
	return nil
}

func measureNavLevel(r *run, level *navLevel, recast func(*navLevel, int) (navResult, error)) error {
	var ours, theirs []navResult
	repeats := pick(r, 20, 1)
	for range pick(r, 9, 1) {
		own, err := runNavmesh(level, repeats)
		if err != nil {
			return err
		}
		peer, err := recast(level, repeats)
		if err != nil {
			return err
		}
		ours, theirs = append(ours, own), append(theirs, peer)
	}
	median := func(results []navResult, of func(navResult) float64) float64 {
		var samples []float64
		for _, result := range results {
			samples = append(samples, of(result))
		}
		return percentile(samples, 50)
	}
	bake, path := func(n navResult) float64 { return n.bake }, func(n navResult) float64 { return n.path }
	r.add(row{work: level.name + ": bake", ours: median(ours, bake), unit: "ns", peer: "Recast", theirs: median(theirs, bake), atMost: 1.5})
	r.add(row{work: level.name + ": path", ours: median(ours, path), unit: "ns", peer: "Detour", theirs: median(theirs, path), atMost: 2})
	r.add(row{
		work: level.name + ": add an obstacle", ours: median(ours, func(n navResult) float64 { return n.obstacle }), unit: "ns",
		peer: "our bake", theirs: median(ours, bake), atMost: 1.0 / 20,
	})
	compareLengths(r, level.name, ours[0].lengths, theirs[0].lengths)
	mesh, ends, err := level.bake()
	if err != nil {
		return err
	}
	var finder navmesh.Finder
	var found navmesh.Path
	allocations := testing.AllocsPerRun(1, func() {
		for _, q := range ends {
			finder.Find(&found, &mesh, q[0], q[1], navmesh.Filter{})
		}
	})
	r.add(row{work: level.name + ": allocations, all paths", ours: allocations, atMost: none})
	return nil
}

func compareLengths(r *run, name string, ours, theirs []float64) {
	var ratios []float64
	poor := 0
	for i, length := range theirs {
		if length <= 0 {
			continue
		}
		ratio := ours[i] / length
		if ratio < 0 {
			ratio = math.Inf(1)
		}
		if ratio > 1.05 {
			poor++
		}
		ratios = append(ratios, ratio)
	}
	if len(ratios) > 0 {
		r.add(row{work: name + ": median length, against Detour's", ours: 100 * percentile(ratios, 50), unit: "%", atMost: 100})
		r.add(row{work: name + ": paths missed, or over 1.05× Detour's", ours: 100 * float64(poor) / float64(len(ratios)), unit: "%", atMost: 5})
	}
}

func runNavmesh(level *navLevel, repeats int) (result navResult, err error) {
	mesh, ends, err := level.bake()
	if err != nil {
		return result, err
	}
	result.bake = processorTime(func() { _, err = navmesh.Bake(level.vertices, level.triangles, navmesh.Options{}) })
	if err != nil {
		return result, err
	}
	var finder navmesh.Finder
	var path navmesh.Path
	result.path = processorTime(func() {
		for range repeats {
			for i := range ends {
				finder.Find(&path, &mesh, ends[i][0], ends[i][1], navmesh.Filter{})
			}
		}
	}) / float64(repeats*len(ends))
	for _, q := range ends {
		length := -1.0
		if finder.Find(&path, &mesh, q[0], q[1], navmesh.Filter{}) == navmesh.Complete {
			length = path.Length().Float()
		}
		result.lengths = append(result.lengths, length)

		at := q[0].Position
		barrel := navmesh.Obstacle{Shape: geom.Circle(fixed.Vec2{X: at.X, Y: at.Z}, fixed.One), Bottom: at.Y, Top: at.Y + 2*fixed.One}
		var id navmesh.ObstacleID
		result.obstacle += processorTime(func() { id, err = mesh.AddObstacle(barrel) }) / float64(len(ends))
		if err != nil {
			return result, err
		}
		mesh.RemoveObstacle(id)
	}
	return result, nil
}

// buildRecast returns a function that runs Recast and Detour. That gives zeros if they are not installed.
func buildRecast(r *run) (func(level *navLevel, repeats int) (navResult, error), error) {
	if _, err := output(nil, "c++", "-E", "-x", "c++", "-include", "recastnavigation/Recast.h", "-o", os.DevNull, os.DevNull); err != nil {
		r.missing("Recast", "install a C++ compiler and Recast (Debian: apt install g++ librecast-dev)")
		return func(*navLevel, int) (navResult, error) { return navResult{}, nil }, nil
	}
	program, file := filepath.Join(r.scratch, "recast"), filepath.Join(r.scratch, "level.txt")
	if _, err := output(nil, "c++", "-O2", "-o", program, "peers/recast.cpp", "-lRecast", "-lDetour"); err != nil {
		return nil, err
	}
	return func(level *navLevel, repeats int) (result navResult, err error) {
		if err := os.WriteFile(file, level.text(), 0o666); err != nil {
			return result, err
		}
		text, err := output(nil, program, file, strconv.Itoa(repeats))
		if err != nil {
			return result, err
		}
		numbers := make([]float64, 2+len(level.queries))
		reader := strings.NewReader(text)
		for i := range numbers {
			if _, err := fmt.Fscan(reader, &numbers[i]); err != nil {
				return result, fmt.Errorf("reading Recast's result: %w", err)
			}
		}
		return navResult{bake: numbers[0], path: numbers[1], lengths: numbers[2:]}, nil
	}, nil
}

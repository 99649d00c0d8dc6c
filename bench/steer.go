package main

import (
	"math"
	"math/rand/v2"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/steer"
)

func init() { register("steer", "10,000 steering units, beside DetourCrowd", measureSteering) }

// A steerScene is a scene of peers/detour.cpp, and the way that ours runs it.
type steerScene struct {
	work               string
	cross, mesh, avoid bool
	atMost             float64
}

func measureSteering(r *run) error {
	detour, err := buildDetour(r)
	if err != nil {
		return err
	}
	for _, scene := range []steerScene{
		{work: "Steering, a march on a grid, no foresight", atMost: 0.5},
		{work: "Steering, a march on a mesh, no foresight", mesh: true, atMost: 0.5},
		{work: "Steering, a march on a grid", avoid: true},
		{work: "Steering, a march on a mesh", mesh: true, avoid: true},
		{work: "Steering, crossing on a grid, no foresight", cross: true, atMost: 0.5},
		{work: "Steering, crossing on a grid", cross: true, avoid: true},
	} {
		peer, words := "DetourCrowd, no avoidance", []string(nil)
		if scene.avoid {
			peer, words = "DetourCrowd, avoidance", []string{"avoid"}
		}
		if scene.cross {
			words = append(words, "cross")
		}
		theirs, err := detour(words...)
		if err != nil {
			return err
		}
		ours, err := scene.nanosPerUnit(pick(r, 90, 3))
		if err != nil {
			return err
		}
		r.add(row{work: scene.work + ", per unit", ours: ours, unit: "ns", peer: peer, theirs: theirs, atMost: scene.atMost})
	}
	return nil
}

// nanosPerUnit returns the median over the first ticks of the scene. Unlike
// DetourCrowd's agents, which are given a velocity, ours are sent to goals.
func (s steerScene) nanosPerUnit(ticks int) (float64, error) {
	const across, side, margin, journey, tickRate = 100, 250, 50, 40, 30
	grid, err := nav.NewGrid(side, side)
	if err != nil {
		return 0, err
	}
	var units steer.Units
	step, radius := func() { units.Step(&grid, tickRate) }, fixed.Ratio(3, 10)
	if s.mesh {
		mesh, err := navmesh.BakeGrid(&grid, fixed.One, navmesh.Options{Radius: radius})
		if err != nil {
			return 0, err
		}
		step = func() { units.StepOnMesh(&mesh, navmesh.Filter{}, tickRate) }
	}
	if err := units.SetOptions(steer.Options{NoForesight: !s.avoid}); err != nil {
		return 0, err
	}
	dice, spacing := rand.New(rand.NewPCG(1, 1)), math.Sqrt(0.5)
	if s.cross {
		spacing *= 2
	}
	scatter := func(place int) fixed.Num { return fixed.FromFloat(margin + (float64(place)+dice.Float64())*spacing) }
	for i := range detourAgents {
		start, way := fixed.Vec2{X: scatter(i % across), Y: scatter(i / across)}, fixed.V2(journey, 0)
		if s.cross && i%2 == 1 {
			way = way.Neg()
		}
		id, err := units.Add(steer.Def{Position: start, Radius: radius, Speed: 3 * fixed.One, Acceleration: 20 * fixed.One})
		if err != nil {
			return 0, err
		}
		units.Move(id, steer.To(start.Add(way)))
	}
	samples := make([]float64, ticks)
	for tick := range samples {
		samples[tick] = processorTime(step) / detourAgents
	}
	return percentile(samples, 50), nil
}

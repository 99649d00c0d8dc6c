package character

import (
	"fmt"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/rng"
)

func TestItKeepsItsPaceAndItsFootingOverBumpyGround(t *testing.T) {
	for _, cell := range []fixed.Num{one / 5, one, 4 * one} {
		dice, side := rng.New(3, "bumps"), int(40*one/cell)+1
		heights := make([]fixed.Num, side*side)
		for i := range heights {
			heights[i] = dice.NumRange(0, cell*7/10) // no slope is above 45°
		}
		s := emptyScene(60, fixed.V3(20, 4, 20))
		s.add(physics3d.BodyDef{}, must(geom3d.HeightField(side, side, cell, heights)))
		s.run(2, Controls{})
		var aloft, slowed int
		for range 15 {
			way := dice.Direction().Scale(dice.NumRange(one/2, 9*one))
			for tick := range 120 {
				controls := Controls{Walk: fixed.Vec3{X: way.X, Z: way.Y}.Scale(fixed.FromInt(1 - tick/60*2))}
				aloft += s.tick(controls)
				if !flat(s.Hero.Moved).Within(controls.Walk.Div(60*one), way.Len()/60/5) {
					slowed++
				}
			}
			s.run(0.05, Controls{})
			rest := s.Hero.Position
			s.run(0.5, Controls{})
			s.expect(t, "standing still", rest, 0.0001)
		}
		if aloft > 0 || slowed > 0 {
			t.Errorf("on cells of %v, it was aloft for %d ticks and off its course for %d", cell, aloft, slowed)
		}
	}
}

func TestItTakesNarrowStairsAtAnAngleAndUnderALowCeiling(t *testing.T) {
	for _, tread := range []float64{0.15, 0.28} {
		for _, way := range []fixed.Vec3{vec(1, 0, 0), vec(6, 0, 0), vec(1, 0, 4), vec(0.5, 0, 6)} {
			s := newScene(60)
			for i := range 8 {
				x, y := 0.5+tread*float64(i), 0.18*float64(i+1)
				s.block(vec(x, 0, -50), vec(9, y, 50))
				s.block(vec(x-0.7, y+2, -50), vec(x-0.7+tread, 9, 50))
			}
			seconds := 4 / way.X.Float()
			aloft := s.run(seconds, Controls{Walk: way})
			s.expect(t, fmt.Sprint("up treads of ", tread, " at ", way), vec(4, 1.44, way.Z.Float()*seconds), 0.15)
			aloft += s.run(seconds, Controls{Walk: way.Neg()})
			s.expect(t, fmt.Sprint("down treads of ", tread, " at ", way), fixed.Vec3{}, 0.15)
			if aloft > 0 {
				t.Errorf("on treads of %v at %v, it was aloft for %d ticks", tread, way, aloft)
			}
		}
	}
}

func TestItStandsOnACrateTipsASeesawAndSetsOffASensor(t *testing.T) {
	s := newScene(60)
	crate := s.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(0, 0.25, 5)}, geom3d.Box(vec(0.25, 0.25, 0.25)))
	s.Hero.Teleport(&s.World, vec(0.1, 0.6, 5))
	s.run(5, Controls{})
	s.expect(t, "on a light crate", vec(0.1, 0.5, 5), 0.02)
	if s.Hero.Ground.Body != crate {
		t.Errorf("it stands on %+v", s.Hero.Ground)
	}

	s.block(vec(9.9, 0, -1), vec(10.1, 0.3, 1))
	plank := s.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(10, 0.35, 0)}, geom3d.Box(vec(2, 0.05, 0.5)))
	s.Hero.Teleport(&s.World, vec(11.5, 0.5, 0))
	s.run(3, Controls{})
	if end := s.World.Body(plank).Transform().Apply(vec(2, -0.05, 0)); end.Y.Abs() > one/50 || s.Hero.Ground.Body != plank {
		t.Errorf("the seesaw's end is at %v, and the hero is %+v", end, s.Hero)
	}

	s.Hero.Teleport(&s.World, vec(0, 0, -5))
	must(s.World.Add(physics3d.BodyDef{Position: vec(2, 1, -5)}, geom3d.Box(vec(0.1, 1, 1)), physics3d.ShapeDef{Sensor: true}))
	var kinds []physics3d.EventKind
	for range 60 {
		s.tick(walk(4, 0))
		for _, event := range s.World.Events() {
			kinds = append(kinds, event.Kind)
		}
	}
	s.expect(t, "through a sensor", vec(4, 0, -5), 0.01)
	if len(kinds) != 2 || kinds[0] != physics3d.SensorEntered {
		t.Errorf("the events were %v", kinds)
	}
}

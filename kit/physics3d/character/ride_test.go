package character

import (
	"fmt"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// cabin puts the hero in a room with thin walls, 6 m long and 2.5 m high, and brings that up to a velocity.
func cabin(rate int, velocity fixed.Vec3, furnish func(*scene)) (*scene, physics3d.BodyID) {
	s := emptyScene(rate, fixed.Vec3{})
	room := must(s.World.AddBody(physics3d.BodyDef{Kind: physics3d.Kinematic}))
	for _, side := range []float64{-1, 1} {
		must(s.World.AddShape(room, geom3d.Box(vec(4, 0.05, 4)), physics3d.ShapeDef{Offset: geom3d.At(vec(0, 1.25+1.3*side, 0)), Friction: 4 * one}))
		must(s.World.AddShape(room, geom3d.Box(vec(0.05, 2, 4)), physics3d.ShapeDef{Offset: geom3d.At(vec(3.05*side, 1, 0))}))
	}
	furnish(s)
	s.run(0.2, Controls{})
	for tick := range 10 * rate {
		s.World.SetVelocity(room, velocity.Scale(fixed.Ratio(tick+1, 10*rate)), fixed.Vec3{})
		s.tick(Controls{})
	}
	return s, room
}

func TestItJumpsAboutInATrainOrALiftAsInARoomAtRest(t *testing.T) {
	for _, rate := range []int{10, 30, 60} {
		for _, velocity := range []fixed.Vec3{vec(5, 0, 0), vec(60, 0, 0), vec(0, 15, 0), vec(-30, -15, 10)} {
			t.Run(fmt.Sprint(rate, velocity), func(t *testing.T) {
				still, _ := cabin(rate, fixed.Vec3{}, func(*scene) {})
				moving, room := cabin(rate, velocity, func(*scene) {})
				for tick := range 6 * rate {
					controls := walk(float64(tick/(3*rate)*8-4), 0)
					if tick%rate == 0 {
						controls.Jump = 5 * one
					}
					still.tick(controls)
					moving.tick(controls)
					if at := moving.Hero.Position.Sub(moving.World.Body(room).Position); !at.Within(still.Hero.Position, one/20) {
						t.Fatalf("on tick %d it is at %v in the room, want %v", tick, at, still.Hero.Position)
					}
				}
			})
		}
	}
}

func TestCargoOnATrainDoesNotHoldItBack(t *testing.T) {
	s, room := cabin(30, vec(60, 0, 0), func(s *scene) {
		s.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(-0.9, 0.5, 0)}, geom3d.Box(vec(0.5, 0.5, 0.5)))
	})
	s.run(1, Controls{})
	s.expect(t, "ahead of a crate", s.World.Body(room).Position, 0.01)
}

func TestItLeapsFromASinkingLiftOntoALedge(t *testing.T) {
	s := emptyScene(60, fixed.Vec3{})
	lift := s.add(physics3d.BodyDef{Kind: physics3d.Kinematic, Position: vec(0, -0.5, 0)}, geom3d.Box(vec(1, 0.5, 1)))
	s.run(0.2, Controls{})
	s.World.SetVelocity(lift, vec(0, -3, 0), fixed.Vec3{})
	s.block(vec(1.1, -9, -9), vec(9, -1.7, 9))
	s.run(0.5, Controls{})
	leap := walk(4, 0)
	leap.Jump = 6 * one
	s.tick(leap)
	if aloft := s.run(1, walk(4, 0)); aloft < 30 || aloft > 45 {
		t.Errorf("it was aloft for %d ticks, want about 40", aloft)
	}
	s.expect(t, "on the ledge", vec(4.07, -1.7, 0), 0.05)
}

package character

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

const one = fixed.One

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func vec(x, y, z float64) fixed.Vec3 {
	return fixed.Vec3{X: fixed.FromFloat(x), Y: fixed.FromFloat(y), Z: fixed.FromFloat(z)}
}

type scene struct {
	World physics3d.World
	Hero  Character
	Rate  int
}

func emptyScene(rate int, at fixed.Vec3) *scene {
	s := &scene{Rate: rate}
	must(0, s.World.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)}))
	s.Hero = must(New(&s.World, at, Def{}))
	return s
}

// newScene has a floor at height 0, and the hero standing at the origin.
func newScene(rate int) *scene {
	s := emptyScene(rate, fixed.Vec3{})
	s.block(vec(-100, -1, -100), vec(100, 0, 100))
	s.run(0.2, Controls{})
	return s
}

func (s *scene) block(from, to fixed.Vec3) {
	s.add(physics3d.BodyDef{Position: from.Lerp(to, fixed.Half)}, geom3d.Box(to.Sub(from).Scale(fixed.Half)))
}

func (s *scene) add(def physics3d.BodyDef, shape geom3d.Shape) physics3d.BodyID {
	return must(s.World.Add(def, shape, physics3d.ShapeDef{Friction: fixed.Half, Density: 50 * one}))
}

// ramp rises along +X from x = 1.
func (s *scene) ramp(degrees float64) {
	rise := math.Tan(degrees * math.Pi / 180)
	s.add(physics3d.BodyDef{}, must(geom3d.Hull([]fixed.Vec3{
		vec(1, 0, -20), vec(1, 0, 20), vec(21, 0, -20), vec(21, 0, 20), vec(21, 20*rise, -20), vec(21, 20*rise, 20),
	})))
}

// run returns how many of the ticks ended with the hero not standing.
func (s *scene) run(seconds float64, controls Controls) (aloft int) {
	for range int(math.Round(seconds * float64(s.Rate))) {
		aloft += s.tick(controls)
	}
	return aloft
}

func (s *scene) tick(controls Controls) (aloft int) {
	s.World.Step(s.Rate)
	s.Hero.Move(&s.World, controls, s.Rate)
	if s.Hero.Ground.Footing != Standing {
		return 1
	}
	return 0
}

func walk(x, z float64) Controls { return Controls{Walk: vec(x, 0, z)} }

func (s *scene) expect(t *testing.T, what string, want fixed.Vec3, slack float64) {
	t.Helper()
	if !s.Hero.Position.Within(want, fixed.FromFloat(slack)) {
		t.Errorf("%s, at %d Hz: the hero is at %v, want %v", what, s.Rate, s.Hero.Position, want)
	}
}

func TestItWalksUpAndDownSlopesAtFullSpeedAndStandsStillOnThem(t *testing.T) {
	for _, degrees := range []float64{5, 30, 49} {
		s := newScene(60)
		s.ramp(degrees)
		aloft := s.run(2, walk(5, 1))
		s.run(3, Controls{})
		angle := degrees * math.Pi / 180
		s.expect(t, "up a ramp", vec(10, 9*math.Tan(angle)+0.3/math.Cos(angle)-0.3, 2), 0.02)
		aloft += s.run(1, walk(-12, 0))
		s.expect(t, "down again", vec(-2, 0, 2), 0.02)
		if aloft > 0 {
			t.Errorf("on %v° it left the ground for %d ticks", degrees, aloft)
		}
	}
}

func TestASteepSlopeIsAWallAndCannotBeJumpedUp(t *testing.T) {
	for _, degrees := range []float64{52, 70} {
		s := newScene(60)
		s.ramp(degrees)
		if aloft := s.run(2, walk(5, 2)); aloft > 0 {
			t.Errorf("at the foot of %v° it left the ground", degrees)
		}
		s.expect(t, "along a steep ramp", vec(1-0.3*math.Tan(degrees*math.Pi/360), 0, 4), 0.03)
		for range 600 {
			if s.tick(Controls{Walk: vec(5, 0, 0), Jump: 4 * one}); s.Hero.Position.Y > one {
				t.Fatalf("it jumped up %v° to %v", degrees, s.Hero.Position)
			}
		}
		s.Hero.Teleport(&s.World, vec(5, 15, 0))
		s.run(6, Controls{})
		if s.Hero.Position.Y > one/100 {
			t.Errorf("dropped on %v°, it stayed at %v", degrees, s.Hero.Position)
		}
	}
}

func TestItClimbsStepsUpToItsStepHeightAtAnyPace(t *testing.T) {
	for _, rate := range []int{15, 60, 240} {
		for _, speed := range []float64{0.3, 8} {
			for _, height := range []float64{0.05, 0.2, 0.39, 0.42, 0.6} {
				s := newScene(rate)
				s.block(vec(0.5, 0, -9), vec(9, height, 9))
				aloft := s.run(1.6/speed, walk(speed, speed))
				want := vec(1.6, height, 1.6)
				if height > 0.4 {
					want = vec(0.2, 0, 1.6)
				}
				s.expect(t, fmt.Sprint("a step of ", height, " at ", speed), want, 0.05)
				aloft += s.run(1.6/speed, walk(-speed, 0))
				if aloft > 0 || s.Hero.Position.Y > one/100 {
					t.Errorf("a step of %v at %v m/s and %d Hz: %d ticks aloft, ending at %v", height, speed, rate, aloft, s.Hero.Position)
				}
			}
		}
	}
}

func TestItSlidesAlongWallsAndRestsInCorners(t *testing.T) {
	s := newScene(60)
	for z := -1.0; z < 6; z++ {
		s.block(vec(1, 0, z), vec(2, 3, z+1))
	}
	s.block(vec(-5, 0, 5), vec(2, 3, 6))
	s.run(1, walk(3, 3))
	s.expect(t, "along a wall of blocks", vec(0.7, 0, 3), 0.01)
	s.run(1, walk(3, 3))
	s.expect(t, "in the corner", vec(0.7, 0, 4.7), 0.01)
	if s.tick(walk(3, 3)); s.Hero.Moved.Len() > gap {
		t.Errorf("it jitters by %v", s.Hero.Moved)
	}
	s.run(1, walk(250, 0))
	s.expect(t, "at full tilt", vec(0.7, 0, 4.7), 0.01)
}

func TestAJumpIsAsHighAtAnyTickRateAndStopsAtACeiling(t *testing.T) {
	for _, rate := range []int{10, 60, 240} {
		s := newScene(rate)
		s.tick(Controls{Jump: 5 * one})
		s.run(0.5-1/float64(rate), Controls{Jump: 5 * one})
		s.expect(t, "the top of a jump", vec(0, 1.25, 0), 0.002)
		s.run(1, Controls{})
		s.block(vec(-1, 2, -1), vec(1, 3, 1))
		if aloft := s.tick(Controls{Jump: 5 * one}) + s.run(1, Controls{}); aloft > rate*3/10 {
			t.Errorf("at %d Hz it hung under the ceiling for %d ticks", rate, aloft)
		}
	}
}

func TestItFallsOffALedgeAndCanJumpOutOfACrevice(t *testing.T) {
	s := newScene(60)
	s.block(vec(-1, 0, -1), vec(1, 2, 1))
	s.Hero.Teleport(&s.World, vec(0, 2, 0))
	s.run(0.1, Controls{})
	if aloft := s.run(2, walk(2, 0)); aloft < 25 {
		t.Errorf("a fall of 2 m took %d ticks", aloft)
	}
	s = emptyScene(60, vec(0.5, 3, 0))
	s.add(physics3d.BodyDef{}, must(geom3d.Mesh(
		[]fixed.Vec3{vec(0, 0, -9), vec(0, 0, 9), vec(-3, 6, 0), vec(3, 6, 0)}, [][3]int32{{0, 1, 2}, {0, 1, 3}})))
	s.run(2, Controls{})
	if aloft := s.run(1, walk(0, 1)); aloft > 0 {
		t.Errorf("it has no footing in a crevice: %+v", s.Hero)
	}
}

func TestItRidesPlatformsAndKeepsTheirSpeedInAJump(t *testing.T) {
	deck := geom3d.Box(vec(4, 0.5, 4))
	for _, velocity := range []fixed.Vec3{vec(3, 0, 0), vec(0, 6, 0), vec(1, -6, 2)} {
		s := emptyScene(60, vec(0, 0.5, 0))
		lift := s.add(physics3d.BodyDef{Kind: physics3d.Kinematic}, deck)
		s.run(0.2, Controls{})
		s.World.SetVelocity(lift, velocity, fixed.Vec3{})
		if aloft := s.run(2, Controls{}); aloft > 0 {
			t.Errorf("it left a platform going %v", velocity)
		}
		s.expect(t, "carried", velocity.Scale(2*one).Add(vec(0, 0.5, 0)), 0.01)
		aloft := s.tick(Controls{Jump: 4 * one}) + s.run(2, Controls{})
		s.expect(t, "after a jump", s.World.Body(lift).Position.Add(vec(0, 0.5, 0)), 0.08)
		if aloft < 44 || aloft > 52 {
			t.Errorf("a jump of 48 ticks from a platform going %v took %d", velocity, aloft)
		}
	}
	s := emptyScene(60, vec(2, 0.5, 0))
	table := s.add(physics3d.BodyDef{Kind: physics3d.Kinematic}, deck)
	s.run(0.2, Controls{})
	s.World.SetVelocity(table, fixed.Vec3{}, fixed.Vec3{Y: fixed.HalfPi})
	s.run(1, Controls{})
	s.expect(t, "a quarter turn", vec(0, 0.5, -2), 0.01)
	if (60*s.Hero.Turned - fixed.HalfPi).Abs() > one/100 {
		t.Errorf("it turns by %v in a tick", s.Hero.Turned)
	}
}

func TestItPushesWhatItIsStrongEnoughFor(t *testing.T) {
	for half, moves := range map[float64]bool{0.5: true, 1.5: false} {
		s := newScene(60)
		crate := s.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(1+half, half, 0)}, geom3d.Box(vec(half, half, half)))
		s.run(3, walk(2, 0))
		body := s.World.Body(crate)
		if pushed := body.Position.X.Float() - 1 - half; (pushed > 4) != moves || !moves && pushed > 0.02 || body.Rotation.W < one*9/10 {
			t.Errorf("a crate of %v kg ends as %+v", body.Mass, body)
		}
	}
}

func TestAHeavyBodyKnocksItAndALightOneBouncesOff(t *testing.T) {
	for half, knocks := range map[float64]bool{0.1: false, 1: true} {
		s := newScene(60)
		thrown := s.add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: vec(-3, 1.1, 0), Velocity: vec(10, 0, 0), Buoyancy: one}, geom3d.Box(vec(half, half, half)))
		s.run(1, Controls{})
		if (s.Hero.Position.X > 2*one) != knocks || s.World.Body(thrown).Position.X > s.Hero.Position.X {
			t.Errorf("%+v left the hero at %v", s.World.Body(thrown), s.Hero.Position)
		}
	}
}

func TestAMovingWallPushesItButNotThroughAnother(t *testing.T) {
	s := newScene(60)
	s.add(physics3d.BodyDef{}, must(geom3d.Mesh([]fixed.Vec3{vec(3, -1, -50), vec(3, -1, 50), vec(3, 50, 0)}, [][3]int32{{0, 1, 2}})))
	s.add(physics3d.BodyDef{Kind: physics3d.Kinematic, Position: vec(-6, 2, 0), Velocity: vec(2, 0, 0)}, geom3d.Box(vec(5, 5, 5)))
	s.run(1, Controls{})
	s.expect(t, "pushed", vec(1.3, 0, 0), 0.15)
	for range 300 {
		if s.tick(Controls{}); s.Hero.Position.X > vec(2.71, 0, 0).X || s.Hero.Position.Y < -one/100 {
			t.Fatalf("crushed, it is at %v", s.Hero.Position)
		}
	}
}

func TestCharactersBlockEachOtherUnlessFiltered(t *testing.T) {
	for _, filter := range []physics3d.Filter{{}, {Ignores: 1}} {
		s := newScene(60)
		other := must(New(&s.World, vec(2, 0, 0), Def{Filter: filter}))
		for range 60 {
			s.tick(walk(4, 0))
			other.Move(&s.World, Controls{}, 60)
		}
		if passed := s.Hero.Position.X > other.Position.X; passed != (filter.Ignores != 0) {
			t.Errorf("with %+v they are at %v and %v", filter, s.Hero.Position, other.Position)
		}
	}
}

func TestItCrouchesUnderABeamAndStandsOnlyWithRoom(t *testing.T) {
	s := newScene(60)
	s.block(vec(1, 1.2, -1), vec(3, 2, 1))
	s.run(1, walk(2, 0))
	s.expect(t, "at the beam", vec(0.7, 0, 0), 0.01)
	crouched := s.Hero.Resize(&s.World, one)
	s.run(1, walk(1.3, 0))
	stoodUnder := s.Hero.Resize(&s.World, 2*one)
	s.run(1, walk(2, 0))
	if !crouched || stoodUnder || !s.Hero.Resize(&s.World, 2*one) || len(s.World.AppendShapes(nil, s.Hero.Body)) != 1 {
		t.Errorf("crouched: %v; stood under the beam: %v; %+v", crouched, stoodUnder, s.Hero)
	}
	s.expect(t, "past the beam", vec(4, 0, 0), 0.01)
}

func TestBadDefinitionsAreNamed(t *testing.T) {
	for want, def := range map[string]Def{"Radius": {Radius: -one}, "Height": {Height: one / 2}, "MaxSlope": {MaxSlope: 45 * one}} {
		if _, err := New(new(physics3d.World), fixed.Vec3{}, def); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want a word of %s", err, want)
		}
	}
}

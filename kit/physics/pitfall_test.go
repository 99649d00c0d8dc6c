package physics

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

// These are scenes in which users have found other engines wrong.

func TestASleeperFollowsWhatItIsJoinedTo(t *testing.T) {
	for _, kind := range []BodyKind{Static, Kinematic} {
		w := earth()
		hook, bob := must(w.AddBody(BodyDef{Kind: kind})), must(w.Add(at(0, -1), ball(0.2), wood))
		must(w.AddJoint(JointDef{Kind: DistanceJoint, A: hook, B: bob, End: xy(0, -1)}))
		w.run(120)
		if w.Body(bob).Awake {
			t.Fatal("it did not sleep")
		}
		w.SetVelocity(hook, xy(0, 0.002), 0)
		if kind == Static {
			w.Teleport(hook, xy(0, 0.02), 0)
		}
		w.run(600)
		near(t, "height", w.Body(bob).Position.Y, -0.98, 0.001)
	}
}

func TestJointsWorkOnBodiesThatCannotTurn(t *testing.T) {
	for kind, want := range map[JointKind]float64{DistanceJoint: 0, RevoluteJoint: 0, WeldJoint: 0, PrismaticJoint: -1, WheelJoint: -1} {
		w := earth()
		id := must(w.Add(BodyDef{Kind: Dynamic, FixedRotation: true}, box(0.5, 0.5), wood))
		def := JointDef{Kind: kind, A: must(w.AddBody(BodyDef{})), B: id, Anchor: xy(0, 2), Axis: xy(1, 1)}
		if want != 0 {
			def.Drive.Limit = Limit{true, num(-math.Sqrt2), 0}
		}
		must(w.AddJoint(def))
		w.run(120)
		near(t, "distance from its place", w.Body(id).Position.Dist(xy(want, want)), 0, 0.002)
	}
}

func TestAJumpThroughAPlatformBesideAWallIsAnOrdinaryJump(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.fall(gravity)
		must(c.Add(BodyDef{Position: xy(1+c.size, 0)}, box(1, 200), ShapeDef{}))
		check(c.AddChain(must(c.AddBody(BodyDef{})), []fixed.Vec2{xy(c.size, 0), xy(0, 0), xy(-9, 0)}, ShapeDef{}))
		rise := 3*c.size + c.spread(0.5, 20)
		def := thrown(0, -2*c.size, 0, math.Sqrt(2*gravity*rise))
		def.FixedRotation = true
		id, top := must(c.Add(def, oneOf(c, box(c.size, c.size), ball(c.size)), ShapeDef{})), 0.0
		c.during(6, func() {
			c.SetVelocity(id, fixed.Vec2{X: 3 * fixed.One, Y: c.Body(id).Velocity.Y}, 0)
			top = max(top, c.Body(id).Position.Y.Float())
		})
		c.near("the top of the jump", top, rise-2*c.size, 0.07)
		c.near("the height at the end", c.Body(id).Position.Y.Float(), c.size, 0.002)
	})
}

func TestACharacterPressedToAWallOfTilesFallsFreely(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.size = max(c.size, 0.2)
		c.fall(gravity)
		snug, press := c.dice.Bool(), c.between(0, 10)
		for y := 2 * c.size; y > -8-2*c.size; y -= c.size {
			must(c.Add(BodyDef{Position: xy(1.5*c.size, y)}, box(c.size/2, c.size/2), ShapeDef{}))
			if snug {
				must(c.Add(BodyDef{Position: xy(-1.5*c.size, y)}, box(c.size/2, c.size/2), ShapeDef{}))
			}
		}
		id := must(c.Add(BodyDef{Kind: Dynamic, FixedRotation: true}, oneOf(c, box(c.size, c.size), ball(c.size), box(c.size/2, c.size).Rounded(num(c.size/2))), ShapeDef{}))
		c.during(1, func() { c.SetVelocity(id, fixed.Vec2{X: num(press), Y: c.Body(id).Velocity.Y}, 0) })
		c.near("the speed of its fall", c.Body(id).Velocity.Y.Float(), -gravity, 0.02)
	})
}

func TestAWheelRollsOverTilesAndALiftOfThem(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.size = min(c.size, 1)
		c.fall(gravity)
		speed, rising := c.size*c.spread(0.5, 20), oneOf(c, 0, 3.0)
		floor := must(c.AddBody(BodyDef{Kind: Kinematic, Velocity: xy(0, rising)}))
		for i := -2.0; i < 45; i++ {
			must(c.AddShape(floor, box(c.size/2, c.size/2).Translate(xy(i*c.size, -c.size/2)), wood))
		}
		def := thrown(0, c.size, speed, rising)
		def.Spin = num(-speed / c.size)
		id := must(c.Add(def, ball(c.size), wood))
		c.during(2, nil)
		c.near("its speed", c.Body(id).Velocity.X.Float(), speed, speed/200+0.001)
	})
}

func TestNothingIsForcedThroughAStaticWall(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		wall := must(c.AddBody(BodyDef{}))
		if material := (ShapeDef{Filter: Filter{Category: 2}}); c.dice.Bool() {
			check(c.AddChain(wall, []fixed.Vec2{xy(900, 0), xy(-900, 0)}, material))
		} else {
			must(c.AddShape(wall, geom.Segment(xy(900, 0), xy(-900, 0)), material))
		}
		id := must(c.Add(at(0, 1.1*c.size), c.anyShape(c.size), wood))
		speed := c.size * c.spread(1, 30)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Position: xy(0, 4*c.size), Velocity: xy(0, -speed)}
		ram := must(c.Add(def, box(4*c.size, c.size), ShapeDef{Density: num(1000), Friction: fixed.One, Filter: Filter{Ignores: 2}}))
		if def.Kind == Dynamic && c.dice.Bool() {
			c.Teleport(ram, xy(0, -2*c.size), 0)
			must(c.AddJoint(JointDef{Kind: DistanceJoint, A: id, B: ram, Anchor: xy(0, 1.1*c.size), End: xy(0, -2*c.size)}))
		}
		c.during(0.2+7*c.size/speed, func() {
			if at := c.Body(id).Center; at.Y <= 0 {
				c.Errorf("it is at %v", at)
			}
		})
	})
}

func TestAMotorisedFlipperThrowsTheBallThatRestsOnIt(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.size = min(c.size, 0.5)
		c.fall(gravity)
		length, spin := 8*c.size, c.between(10, 40)
		flipper := must(c.Add(at(0, 0), box(length/2, 0.01).Translate(xy(length/2, 0)), ShapeDef{Density: num(c.spread(1, 100))}))
		drive := JointDrive{Limit: Limit{true, 0, num(0.5)}, Motor: Motor{num(-1), num(1e6)}}
		hinge := must(c.AddJoint(JointDef{Kind: RevoluteJoint, A: must(c.AddBody(BodyDef{})), B: flipper, Drive: drive}))
		id := must(c.Add(at(0.6*length, c.size/2+0.01), ball(c.size/2), ShapeDef{Restitution: num(oneOf(c, 0, 0.3))}))
		c.during(0.2, nil)
		drive.Motor.Speed = num(spin)
		check(c.SetDrive(hinge, drive))
		fastest := 0.0
		c.during(0.1, func() { fastest = max(fastest, c.Body(id).Velocity.Len().Float()) })
		// Carried to the stop, it leaves at √cosh(1) times the speed of the place where it lay. A bounce adds to that.
		if place := spin * 0.6 * length; fastest < 0.95*place-1 || fastest > 1.24*1.3*place || c.Body(id).Velocity.Y < 0 {
			c.Errorf("it left at %.2f from a place that moved at %.2f", fastest, place)
		}
	})
}

func TestAFastSensorFindsWhatItPasses(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		target := must(c.Add(BodyDef{Kind: oneOf(c, Static, Dynamic), Position: xy(5, 0)}, ball(0.02), wood))
		c.during(1, nil)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Angle: num(-c.between(0.5, 2)), Spin: num(c.spread(10, 100))}
		blade := geom.Segment(xy(0, 0), xy(6, 0))
		if c.dice.Bool() {
			def, blade = BodyDef{Kind: def.Kind, Velocity: xy(c.spread(30, 250), 0)}, ball(0.01)
		}
		must(c.Add(def, blade, ShapeDef{Sensor: true}))
		found := false
		c.during(0.3, func() {
			for _, e := range c.Events() {
				found = found || e.Kind == SensorEntered && e.BodyB == target
			}
		})
		if !found {
			c.Error("it was missed")
		}
	})
}

func TestARagdollFallsAsleep(t *testing.T) {
	forSeeds(t, 10, func(c *trial) {
		c.fall(gravity)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(200, 1), wood))
		flesh := ShapeDef{Friction: num(0.6), Density: num(c.spread(1, 100)), Filter: Filter{Group: -1}}
		torso := must(c.Add(thrown(0, 2, c.between(-9, 9), c.between(-9, 9)), box(0.15, 0.35), flesh))
		for _, limb := range [][2]float64{{0.3, 1}, {0.3, -1}, {-0.3, 1}, {-0.3, -1}} {
			last := torso
			for i := range 2 {
				x := limb[1] * (0.1 + 0.4*float64(i))
				next := must(c.Add(at(x+0.2*limb[1], 2+limb[0]), rod(0.17, 0.05), flesh))
				drive := JointDrive{Limit: Limit{true, num(-1), num(1)}, Motor: Motor{MaxForce: flesh.Density / 500}}
				must(c.AddJoint(JointDef{Kind: RevoluteJoint, A: last, B: next, Anchor: xy(x, 2+limb[0]), Drive: drive}))
				last = next
			}
		}
		c.during(15, nil)
		if c.Body(torso).Awake {
			c.Error("it is awake")
		}
	})
}

func TestBodiesSpawnedOnOneSpotPartGently(t *testing.T) {
	forSeeds(t, 14, func(c *trial) {
		c.size = min(max(c.size, 0.1), 0.5)
		for range 30 {
			def := at(0, 0)
			def.LinearDamping, def.AngularDamping = fixed.One, fixed.One
			must(c.Add(def, c.anyShape(c.size), ShapeDef{Restitution: num(oneOf(c, 0, 0.5))}))
		}
		c.during(8, func() {
			for id := range c.Bodies() {
				if speed := c.Body(id).Velocity.Len(); speed > 10*fixed.One {
					c.Fatalf("%v flies at %v", id, speed)
				}
			}
		})
		for i := range c.form.Contacts {
			gaps := c.form.currentGaps(&c.form.Contacts[i])
			c.near("an overlap", widen(min(gaps[0], gaps[1], 0)).Float(), 0, 0.003)
		}
	})
}

func TestAnElasticBodyTumblesWithAllItsEnergy(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = min(max(c.size, 0.4), 1) // a smaller body would reach MaxSpin
		c.fall(gravity)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(900, 1), ShapeDef{}))
		def := at(0, c.size+c.between(3, 10))
		def.Angle = c.dice.NumRange(0, fixed.Pi)
		must(c.Add(def, c.anyShape(c.size), ShapeDef{Restitution: fixed.One}))
		start := c.energy(0)
		c.during(30, nil)
		c.near("the share of energy left", c.energy(0)/start, 1, 0.02)
	})
}

func TestASlowSpringReachesItsTarget(t *testing.T) {
	w := new(World)
	door := must(w.Add(at(1, 0), box(1, 0.05), wood))
	hinge := must(w.AddJoint(JointDef{Kind: RevoluteJoint, A: must(w.AddBody(BodyDef{})), B: door, Drive: JointDrive{Spring: Spring{num(0.1), fixed.One, num(0.03)}}}))
	w.run(1800)
	near(t, "angle", w.Joint(hinge).Coordinate, 0.03, 0.005)
}

package physics3d

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

// swings returns the mean period of a value that starts below zero, and its last peak.
func swings(c *trial, seconds float64, value func() float64) (period, peak float64) {
	var crossings []float64
	ticks, before, widest := 0.0, value(), 0.0
	c.during(seconds, func() {
		now := value()
		if before < 0 && now >= 0 {
			crossings, peak, widest = append(crossings, (ticks+before/(before-now))/float64(c.rate)), widest, 0
		}
		ticks, before, widest = ticks+1, now, max(widest, math.Abs(now))
	})
	if len(crossings) < 5 {
		c.Fatalf("it swung %d times", len(crossings))
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1), peak
}

func TestAPendulumHasItsPeriod(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		const angle = 0.1
		c.fall(gravity)
		length, kind := max(c.size, 0.5)*2, oneOf(c, DistanceJoint, BallJoint, HingeJoint)
		turn := fixed.QuatFromAxisAngle(xy(0, 1), num(c.between(0, 6)))
		def := BodyDef{Kind: Dynamic, Position: turn.Rotate(xy(-length*math.Sin(angle), -length*math.Cos(angle))), NoSleep: true}
		bob := must(c.Add(def, ball(length/4), wood))
		must(c.AddJoint(JointDef{Kind: kind, A: must(c.AddBody(BodyDef{})), B: bob, End: def.Position, Axis: turn.Rotate(xyz(0, 0, 1))}))
		if kind != DistanceJoint {
			length *= 1 + 0.4/16 // the bob turns too
		}
		want := 2 * math.Pi * math.Sqrt(length/gravity) * (1 + angle*angle/16)
		period, _ := swings(c, 6*want, func() float64 { return turn.Unrotate(c.Body(bob).Position).X.Float() })
		c.near("the period", period, want, want/1000)
	})
}

func TestAGyroscopePrecesses(t *testing.T) {
	w := earth()
	const spin, radius, arm = 60, 0.5, 0.1
	top := must(w.Add(BodyDef{Kind: Dynamic, Position: xy(arm, 0), Spin: xy(spin, 0)}, cuboid(0.05, radius, radius), wood))
	must(w.AddJoint(JointDef{Kind: BallJoint, A: must(w.AddBody(BodyDef{})), B: top}))
	w.run(600)
	at := w.Body(top).Position
	near(t, "the angle that it has gone round", fixed.Atan2(-at.Z, at.X), 10*gravity*arm/(2*radius*radius/3*spin), 0.03)
	near(t, "its height", at.Y, 0, 0.005)
}

func TestASpringHasItsFrequencyWhereverItIsAnchored(t *testing.T) {
	forSeeds(t, 24, func(c *trial) {
		c.size = max(c.size, 0.04)
		check(c.Configure(Config{NoSleep: true}))
		hertz := c.spread(0.5, min(10, float64(c.rate)/6))
		a := must(c.Add(BodyDef{Kind: oneOf(c, Static, Dynamic)}, c.anyShape(c.size), ShapeDef{Density: num(c.spread(100, 10_000))}))
		b := must(c.Add(at(4*c.size, 0, 0), c.anyShape(c.size), ShapeDef{Density: num(c.spread(100, 10_000))}))
		def := JointDef{Kind: oneOf(c, DistanceJoint, HingeJoint, SliderJoint), A: a, B: b, Anchor: inBall(&c.dice, num(2*c.size)), End: xy(4*c.size, 0), Axis: inBall(&c.dice, fixed.One)}
		swing := 0.01
		if def.Kind != HingeJoint {
			swing *= c.size
		}
		def.Drive.Spring = Spring{Hertz: num(hertz), Target: num(swing)}
		joint := must(c.AddJoint(def))
		rest := c.Joint(joint).Coordinate.Float() + swing
		period, peak := swings(c, 7/hertz, func() float64 { return c.Joint(joint).Coordinate.Float() - rest })
		c.near("the frequency", 1/period, hertz, hertz/100)
		c.near("the swing", peak, swing, swing/7)
	})
}

func TestASpringTurnsABallJointToItsPose(t *testing.T) {
	forSeeds(t, 16, func(c *trial) {
		c.size = max(c.size, 0.1)
		frame, start, pose := anyRotation(&c.dice), anyRotation(&c.dice), fixed.QuatFromRotationVector(inBall(&c.dice, 2*fixed.One))
		limb := must(c.Add(BodyDef{Kind: Dynamic, Position: xy(c.size, 0), Rotation: start}, c.anyShape(c.size), wood))
		must(c.AddJoint(JointDef{
			Kind: oneOf(c, BallJoint, WeldJoint), A: must(c.AddBody(BodyDef{Rotation: frame})), B: limb,
			Drive: JointDrive{Spring: Spring{Hertz: num(c.spread(2, 20)), Damping: fixed.One, Pose: pose}},
		}))
		c.during(4, nil)
		want := frame.Mul(pose).Mul(frame.Inverse()).Mul(start)
		c.near("the angle from the pose", c.Body(limb).Rotation.Mul(want.Inverse()).RotationVector().Len().Float(), 0, 0.005)
	})
}

func TestLimitsStopEveryKind(t *testing.T) {
	forSeeds(t, 32, func(c *trial) {
		c.size = max(c.size, 0.1)
		kind, axis, way := oneOf(c, DistanceJoint, BallJoint, HingeJoint, SliderJoint), inBall(&c.dice, fixed.One).Normalize(), oneOf(c, -1.0, 1)
		id := must(c.Add(BodyDef{Kind: Dynamic, Position: axis.Scale(2 * fixed.One), Rotation: anyRotation(&c.dice)}, c.anyShape(c.size), wood))
		rest, reach := map[JointKind]float64{DistanceJoint: 2}[kind], map[bool]float64{true: 8, false: 1}[kind == HingeJoint]
		drive := JointDrive{Limit: Limit{true, num(rest - reach), num(rest + reach)}, Motor: Motor{num(5 * way), c.Body(id).Mass.Mul(num(20 * min(c.size*c.size, 1)))}}
		if kind == DistanceJoint || kind == SliderJoint {
			drive.Motor.MaxForce = c.Body(id).Mass * 10
		}
		joint := must(c.AddJoint(JointDef{Kind: kind, A: must(c.AddBody(BodyDef{})), B: id, End: c.Body(id).Position, Axis: axis, Drive: drive}))
		c.during(4, func() { c.near("the coordinate", c.Joint(joint).Coordinate.Float(), rest, reach+0.01) })
		c.near("the coordinate at the end", c.Joint(joint).Coordinate.Float(), rest+way*reach, 0.005)
	})
}

func TestAConeHoldsALimbUp(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		c.size = max(c.size, 0.1)
		c.fall(gravity)
		cone, lean := c.between(0.3, 2.5), inBall(&c.dice, num(0.2))
		def := BodyDef{Kind: Dynamic, Position: xy(0, 1).Add(lean).Scale(num(2 * c.size)), AngularDamping: fixed.One}
		limb := must(c.Add(def, c.anyShape(c.size), wood))
		joint := must(c.AddJoint(JointDef{Kind: BallJoint, A: must(c.AddBody(BodyDef{})), B: limb, ConeAxis: xy(0, 1), Drive: JointDrive{Cone: num(cone)}}))
		c.during(8, func() { c.near("the swing", c.Joint(joint).Swing.Float(), 0, cone+0.02) })
		c.near("the angle from upright", math.Acos(c.Body(limb).Position.Normalize().Y.Float()), cone, 0.02)
	})
}

func TestAMotorLiftsOnlyWhatItIsStrongEnoughFor(t *testing.T) {
	for strength, want := range map[float64]float64{1.2: 1, 0.9: -2} {
		w := earth()
		id := must(w.Add(at(0, 0, 0), cube(0.5), wood))
		drive := JointDrive{Motor: Motor{fixed.One, num(strength * 1000 * gravity)}}
		must(w.AddJoint(JointDef{Kind: SliderJoint, A: must(w.AddBody(BodyDef{})), B: id, Anchor: xy(2, 0), Axis: xy(0, 1), Drive: drive}))
		w.run(120)
		near(t, "the velocity's error", w.Body(id).Velocity.Dist(xy(0, want)), 0, 0.001)
	}
}

func TestAJointsLoadBalancesItsWeight(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		c.fall(gravity)
		frame, material := must(c.AddBody(BodyDef{})), ShapeDef{Density: num(c.spread(1, 3000))}
		id := must(c.Add(at(0, -2*c.size, 0), cube(c.size), material))
		weight := c.Body(id).Mass.Float() * gravity
		def := JointDef{Kind: oneOf(c, DistanceJoint, SliderJoint), A: frame, B: id, End: c.Body(id).Position, Axis: xy(0, 1)}
		switch c.dice.IntN(4) {
		case 0:
			def.Drive.Limit = Limit{true, num(-0.1), num(2*c.size + 0.1)}
		case 1:
			def.Drive.Spring = Spring{Hertz: num(c.spread(2, 500)), Damping: fixed.One}
		case 2:
			def.Drive.Motor = Motor{num(oneOf(c, 0, 0.1)), num(2 * weight)}
		default:
			def.Kind, def.Axis = JointKind(1+c.dice.IntN(5)), xy(1, 0)
		}
		hanger := must(c.AddJoint(def))

		beam := must(c.Add(at(9*c.size, 0, 0), cube(c.size), material))
		def = JointDef{Kind: HingeJoint, A: frame, B: beam, Anchor: xy(6*c.size, 0), Axis: xyz(0, 0, 1)}
		def.Drive = oneOf(c, JointDrive{}, JointDrive{Limit: Limit{Enabled: true}}, JointDrive{Motor: Motor{MaxForce: num(9 * weight * c.size)}}, JointDrive{Spring: Spring{Hertz: num(30), Damping: fixed.One}})
		if def.Drive == (JointDrive{}) {
			def.Kind = WeldJoint
		}
		bracket := must(c.AddJoint(def))

		c.during(2, nil)
		c.near("the hanger's force", c.Joint(hanger).Force.Float(), weight, weight/200)
		c.near("the bracket's force", c.Joint(bracket).Force.Float(), weight, weight/200)
		c.near("the bracket's torque", c.Joint(bracket).Torque.Float(), 3*c.size*weight, 3*c.size*weight/200)
	})
}

func TestAJointsLoadAccountsForEveryJolt(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		speed := c.spread(1, 50)
		id := must(c.Add(thrown(xy(c.size, 0), xy(speed, 0)), ball(c.size), ShapeDef{Density: num(100)}))
		def := JointDef{Kind: DistanceJoint, A: must(c.AddBody(BodyDef{})), B: id, End: xy(c.size, 0)}
		momentum := c.Body(id).Mass.Float() * speed
		if c.dice.Bool() {
			def.Drive.Limit = Limit{true, 0, num(c.size + speed*c.between(0, 0.2))}
		} else {
			c.SetVelocity(id, zero, zero)
			must(c.Add(thrown(xy(3*c.size+speed*c.between(0.01, 0.2), 0), xy(-speed, 0)), ball(c.size), ShapeDef{Density: num(100), Restitution: fixed.One}))
			momentum *= 2
		}
		joint, total := must(c.AddJoint(def)), 0.0
		c.during(0.4, func() { total += c.Joint(joint).Force.Float() / float64(c.rate) })
		c.near("the joint's impulse", total, momentum, momentum/50)
	})
}

func TestAChainBearsAWreckingBall(t *testing.T) {
	forSeeds(t, 4, func(c *trial) {
		c.fall(gravity)
		c.size = max(c.size, 0.1)
		const links = 8
		last, kind := must(c.AddBody(BodyDef{})), oneOf(c, BallJoint, DistanceJoint)
		for i := 1; i <= links; i++ {
			x, material := float64(i)*c.size, ShapeDef{Density: num(20), Filter: Filter{Group: -1}}
			if i == links {
				material.Density = num(20 * c.spread(10, 1000))
			}
			next, def := must(c.Add(at(0.6*x, 0, 0.8*x), ball(c.size/4), material)), JointDef{Kind: kind}
			def.A, def.B, def.Anchor, def.End, last = last, next, c.Body(last).Position, c.Body(next).Position, next
			must(c.AddJoint(def))
		}
		start, length := c.energy(-links*c.size), links*c.size
		c.during(3, func() {
			if reach, energy := c.Body(last).Position.Len().Float()/length, c.energy(-length)/start; reach > 1.03 || energy > 1.01 {
				c.Errorf("the chain has %.3f of its length and %.3f of its energy", reach, energy)
			}
		})
	})
}

func TestATautBridgeDoesNotFlingWhatLandsOnIt(t *testing.T) {
	forSeeds(t, 3, func(c *trial) {
		c.fall(gravity)
		c.size = max(c.size, 0.2)
		banks := must(c.AddBody(BodyDef{}))
		last := banks
		for i := -5.0; i <= 5; i++ {
			next := banks
			if i < 5 {
				next = must(c.Add(at((i+0.5)*c.size, 0, 0), cuboid(c.size/2, c.size/8, c.size), ShapeDef{Density: num(100), Friction: num(0.6)}))
			}
			must(c.AddJoint(JointDef{Kind: HingeJoint, A: last, B: next, Anchor: xy(i*c.size, 0), Axis: xyz(0, 0, 1)}))
			last = next
		}
		drop, density := c.size*c.between(0.7, 4), 100*c.spread(1, 200)
		load := must(c.Add(at(c.size*c.between(-2, 2), drop, 0), cube(c.size/2), ShapeDef{Density: num(density), Friction: num(0.6)}))
		c.during(2, func() {
			if y := c.Body(load).Position.Y.Float(); y > drop || y < -c.size {
				c.Errorf("a crate of density %.0f dropped from %.2f is at %.2f", density, drop, y)
			}
		})
	})
}

func TestAChainOfThirtyLinksComesToRest(t *testing.T) {
	const links, length = 30, 0.25
	// One hangs from a hook, where only the air slows it. The other falls on the ground.
	for _, hung := range []bool{true, false} {
		w, last := floored()
		var joints []JointID
		for i := range links {
			def := at((float64(i)+0.5)*length, 9, 0)
			def.Rotation = aboutZ(math.Pi / 2)
			if hung {
				def.LinearDamping, def.AngularDamping = fixed.One, fixed.One
			} else {
				def.Position.Y, def.Velocity = fixed.One, xyz(0, float64(i%5), math.Sin(float64(i)/3))
			}
			next := must(w.Add(def, rod(length/2-0.04, 0.04), ShapeDef{Friction: num(0.6), RollingResistance: num(0.05)}))
			if hung || i > 0 {
				joints = append(joints, must(w.AddJoint(JointDef{Kind: BallJoint, A: last, B: next, Anchor: def.Position.Sub(xy(length/2, 0))})))
			}
			last = next
		}
		ticks := w.ticksToSleep(1800)
		t.Logf("it slept after %d ticks", ticks)
		if ticks == 1800 || w.Saturations() != 0 {
			t.Errorf("hung %v: it moves at %v, after %d saturations", hung, w.Body(last).Velocity, w.Saturations())
		}
		for _, id := range joints {
			near(t, "a joint's gap", w.Joint(id).OnA.Dist(w.Joint(id).OnB), 0, 0.003)
		}
	}
}

func TestRagdollsComeToRest(t *testing.T) {
	w := ragdolls(sized(4, 50))
	ticks := w.ticksToSleep(1800)
	t.Logf("they slept after %d ticks", ticks)
	if ticks == 1800 || w.Saturations() != 0 {
		t.Errorf("they stay awake, after %d saturations", w.Saturations())
	}
	for _, id := range w.AppendJoints(nil) {
		j := w.Joint(id)
		near(t, "a joint's gap", j.OnA.Dist(j.OnB), 0, 0.005)
		near(t, "the excess over a limit", max(j.Coordinate-j.Drive.Limit.Upper, j.Drive.Limit.Lower-j.Coordinate, j.Swing-j.Drive.Cone, 0), 0, 0.03)
	}
}

func TestASleeperFollowsWhatItIsJoinedTo(t *testing.T) {
	for _, kind := range []BodyKind{Static, Kinematic} {
		w := earth()
		hook, bob := must(w.AddBody(BodyDef{Kind: kind})), must(w.Add(at(0, -1, 0), ball(0.2), wood))
		must(w.AddJoint(JointDef{Kind: DistanceJoint, A: hook, B: bob, End: xy(0, -1)}))
		if w.ticksToSleep(120) == 120 {
			t.Fatal("it did not sleep")
		}
		w.SetVelocity(hook, xy(0, 0.002), zero)
		if kind == Static {
			w.Teleport(hook, xy(0, 0.02), fixed.Quat{})
		}
		w.run(600)
		near(t, "height", w.Body(bob).Position.Y, -0.98, 0.001)
	}
}

func TestJointsWorkOnBodiesWithLockedAxes(t *testing.T) {
	for _, locks := range []Locks{LockSpin, LockSpin | LockZ, LockZ | LockSpinX | LockSpinY} {
		for kind, want := range map[JointKind]float64{DistanceJoint: 0, BallJoint: 0, HingeJoint: 0, WeldJoint: 0, SliderJoint: -1} {
			w := earth()
			id := must(w.Add(BodyDef{Kind: Dynamic, Locks: locks}, cube(0.5), wood))
			def := JointDef{Kind: kind, A: must(w.AddBody(BodyDef{})), B: id, Anchor: xy(0, 2), Axis: xy(1, 1)}
			if want != 0 {
				def.Drive.Limit = Limit{true, num(-math.Sqrt2), 0}
			}
			must(w.AddJoint(def))
			w.run(120)
			near(t, "distance from its place", w.Body(id).Position.Dist(xy(want, want)), 0, 0.002)
		}
	}
}

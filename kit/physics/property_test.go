package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

func TestEnergyNeverGrows(t *testing.T) {
	forSeeds(t, 24, func(c *trial) {
		c.fall(oneOf(c, 0.0, 10))
		material := func() ShapeDef {
			return ShapeDef{Friction: num(oneOf(c, 0, 0.3, 1)), Restitution: num(oneOf(c, 0, 0, 0.5, 0.9, 1))}
		}
		c.room(5*c.size, material())
		ids := c.scatter(min(c.spread(1, 30), 40*c.size), oneOf(c, 1.0, 10, 1000), material)
		for i := range c.dice.IntN(3) {
			a, b := c.Body(ids[3*i]).Position, c.Body(ids[3*i+1]).Position
			must(c.AddJoint(JointDef{Kind: JointKind(1 + c.dice.IntN(4)), A: ids[3*i], B: ids[3*i+1], Anchor: a.Lerp(b, fixed.Half), End: b, Axis: xy(0, 1)}))
		}
		start := c.energy(-5 * c.size)
		least := start
		c.during(3, func() {
			now := c.energy(-5 * c.size)
			least = min(least, now)
			if now > least+start/100 {
				c.Errorf("the energy rose from %.4f to %.4f of its start", least/start, now/start)
			}
		})
	})
}

func TestRockingNeitherGainsNorLosesMuch(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = max(c.size, 0.1)
		c.fall(gravity)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(200, 1), wood))
		def := at(0, c.size)
		def.Angle, def.NoSleep = num(c.spread(0.05, 1)), true
		id := must(c.Add(def, ball(c.size), wood))
		must(c.AddShape(id, geom.Circle(xy(0, -c.size/2), num(c.size/2.1)), ShapeDef{Density: num(c.spread(1, 10))}))
		period := 12 * math.Sqrt(c.size/gravity) * 2
		c.during(5*period, nil)
		widest := 0.0
		c.during(period, func() { widest = max(widest, c.Body(id).Angle.Abs().Float()) })
		if share := widest / def.Angle.Float(); share > 1.01 || share < 0.3 {
			c.Errorf("it rocks %.3f as far as the %v that it began with", share, def.Angle)
		}
	})
}

func TestElasticScenesKeepTheirEnergy(t *testing.T) {
	forSeeds(t, 24, func(c *trial) {
		rubber := ShapeDef{Restitution: fixed.One}
		c.room(5*c.size, rubber)
		c.scatter(min(c.spread(0.5, 30), 10*c.size), oneOf(c, 1.0, 10), func() ShapeDef { return rubber })
		start := c.energy(0)
		c.during(5, nil)
		c.near("the share of energy left", c.energy(0)/start, 1, 0.01)
	})
}

func TestDroppedBodiesRiseByTheSquareOfTheirRestitution(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		c.fall(gravity)
		height, restitution := c.spread(0.5, 20), oneOf(c, 0.5, 0.8, 1)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(c.size*oneOf(c, 0.2, 5), 1), ShapeDef{}))
		id := must(c.Add(at(0, c.size+height), oneOf(c, ball(c.size), box(c.size, c.size)), ShapeDef{Restitution: num(restitution)}))
		if kind := JointKind(c.dice.IntN(5)); kind > 0 {
			rider := must(c.Add(at(0, 4*c.size+height), ball(c.size), ShapeDef{Density: num(c.spread(0.1, 300))}))
			must(c.AddJoint(JointDef{Kind: kind, A: id, B: rider, Anchor: c.Body(id).Position, End: c.Body(rider).Position, Axis: xy(1, 0)}))
		}
		for c.Body(id).Velocity.Y <= 0 && c.Body(id).Awake {
			c.Step(c.rate)
		}
		b := c.Body(id)
		speed := b.Velocity.Y.Float() - gravity/float64(2*c.form.SubstepRate)
		c.near("the rise", b.Position.Y.Float()-c.size+speed*speed/2/gravity, height*restitution*restitution, height/200)
		c.near("the spin", b.Spin.Float(), 0, 0.01)
	})
}

func TestABlowTravelsToTheEndOfARow(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		speed, gap, rubber := c.spread(0.2, 100), oneOf(c, 0, 1e-5, 0.001, 0.015, 0.05), ShapeDef{Restitution: fixed.One}
		shape, count := oneOf(c, ball(c.size), box(c.size, c.size)), 2+c.dice.IntN(12)
		var ids []BodyID
		for i := range count {
			ids = append(ids, must(c.Add(at(float64(i)*(2*c.size+gap), 0), shape, rubber)))
		}
		c.during(oneOf(c, 0.0, 1), nil) // they may sleep
		ids = append(ids, must(c.Add(thrown(-2*c.size-oneOf(c, 0, 0.1), 0, speed, 0), shape, rubber)))
		c.during(0.2+(0.1+float64(count)*gap)/speed, nil)
		for i, id := range ids {
			c.near(fmt.Sprint("the speed of number ", i), c.Body(id).Velocity.X.Float(), map[bool]float64{true: speed}[i == count-1], speed/200)
		}
	})
}

func TestShapesThatDoNotTouchExchangeNoImpulse(t *testing.T) {
	forSeeds(t, 150, func(c *trial) {
		speed, clearance, turn := c.spread(0.05, 200), c.spread(0.0005, 0.02), fixed.RotFromAngle(c.dice.NumRange(0, fixed.TwoPi))
		passer := c.anyShape(c.size).Transform(fixed.Vec2{}, fixed.RotFromAngle(c.dice.NumRange(0, fixed.Pi)))
		obstacle := c.anyShape(c.spread(0.03, 3)).Transform(fixed.Vec2{}, fixed.RotFromAngle(c.dice.NumRange(0, fixed.Pi)))
		aside := obstacle.Bounds().Max.Y - passer.Bounds().Min.Y + num(clearance)
		distance := min(c.size+3, 2*speed) * c.between(0.5, 1)
		material := ShapeDef{Friction: fixed.Half, Restitution: num(oneOf(c, 0, 0.5))}
		must(c.Add(BodyDef{Kind: oneOf(c, Static, Kinematic, Dynamic), Angle: turn.Angle()}, obstacle, material))
		id := must(c.Add(BodyDef{
			Kind: Dynamic, Angle: turn.Angle(), Position: turn.Rotate(fixed.Vec2{X: num(-distance), Y: aside}), Velocity: turn.Rotate(xy(speed, 0)),
		}, passer, material))
		before := c.Body(id).Velocity
		c.during(0.1+2*distance/speed, nil)
		if b := c.Body(id); b.Velocity != before || b.Spin != 0 {
			c.Errorf("passing %.4f clear changed the velocity from %v to %v", clearance, before, b.Velocity)
		}
	})
}

func TestNothingCatchesOnASeam(t *testing.T) {
	forSeeds(t, 60, func(c *trial) {
		speed, tile, angle := min(c.spread(0.1, 60), 100*c.size), c.size*c.spread(0.5, 5), num(oneOf(c, 0, 0, 1, -2.5))
		turn, seconds := fixed.RotFromAngle(angle), min(2, 30*tile/speed)
		check(c.Configure(Config{Gravity: turn.Rotate(xy(0, -gravity))}))
		floor := must(c.AddBody(BodyDef{Kind: oneOf(c, Static, Kinematic), Angle: angle}))
		separate := c.dice.Bool() || 70*tile > MaxSize.Float()
		for x := -3 * c.size; x < speed*(seconds+0.1)+3*c.size+tile; x += tile {
			if separate {
				must(c.Add(BodyDef{Position: turn.Rotate(xy(x, -tile/2)), Angle: angle}, box(tile/2, tile/2), ShapeDef{}))
			} else {
				must(c.AddShape(floor, box(tile/2, tile/2).Translate(xy(x, -tile/2)), ShapeDef{}))
			}
		}
		id := must(c.Add(BodyDef{
			Kind: Dynamic, Angle: angle, Position: turn.Rotate(xy(0, c.size+oneOf(c, 0, 0.1))), Velocity: turn.Rotate(xy(speed, 0)), FixedRotation: c.dice.Bool(),
		}, oneOf(c, ball(c.size), box(c.size, c.size), rod(c.size, c.size)), ShapeDef{Restitution: num(oneOf(c, 0, 0, 0.5))}))
		c.during(seconds, func() {
			c.near("the speed along the floor", turn.Unrotate(c.Body(id).Velocity).X.Float(), speed, speed/500+0.002)
		})
	})
}

func TestABoxSlidesFromAFloorOntoARamp(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.fall(gravity)
		speed, slope := c.spread(2, 30), c.between(0.1, 0.7)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(200, 1), ShapeDef{}))
		must(c.Add(BodyDef{}, must(geom.Polygon(xy(0, 0), xy(100, 0), xy(100, 100*math.Tan(slope)))), ShapeDef{}))
		def := thrown(-c.size-speed*c.between(0.2, 0.3), c.size, speed, 0)
		def.FixedRotation = true
		id := must(c.Add(def, box(c.size, c.size), ShapeDef{}))
		start := c.energy(c.size)
		c.during(0.4, nil)
		c.near("the share of energy left", c.energy(c.size)/start, math.Pow(math.Cos(slope), 2), 0.03)
		if c.Body(id).Position.X.Float() < -c.size {
			c.Error("it did not climb")
		}
	})
}

func TestNothingTunnelsOutOfARoom(t *testing.T) {
	forSeeds(t, 24, func(c *trial) {
		c.fall(oneOf(c, 0.0, 10))
		material := func() ShapeDef { return ShapeDef{Friction: num(oneOf(c, 0, 0.5)), Restitution: num(oneOf(c, 0, 0.9))} }
		c.room(5*c.size, material())
		ids := c.scatter(c.spread(20, 250), oneOf(c, 1.0, 1000), material)
		c.during(0.5, func() {
			for _, id := range ids {
				if p := c.Body(id).Center; max(p.X.Abs(), p.Y.Abs()).Float() > 5*c.size {
					c.Errorf("%v escaped to %v", id, p)
				}
			}
		})
	})
}

func TestNothingTunnelsThroughAMovingBody(t *testing.T) {
	forSeeds(t, 100, func(c *trial) {
		speed, share := c.spread(5, 120), oneOf(c, 0, 0.5, 1)
		start := 3*c.size + speed*c.between(0, 0.1)
		bat := must(c.Add(BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Position: xy(-start, 0), Velocity: xy(speed*share, 0), FixedRotation: true},
			box(0.01, 60), ShapeDef{Density: num(c.spread(1, 1000))}))
		id := must(c.Add(thrown(0, 0, speed*(share-1), 0), c.anyShape(c.size), ShapeDef{Restitution: num(oneOf(c, 0, 1.0))}))
		c.during(0.2+start/speed, func() {
			if c.Body(id).Center.X < c.Body(bat).Center.X {
				c.Error("the bat passed through")
			}
		})
	})
}

func TestAFlipperAlwaysStrikes(t *testing.T) {
	forSeeds(t, 100, func(c *trial) {
		length := 8 * c.size
		spin, radius, restitution := min(c.spread(5, 120), 100/length), length*c.between(0.45, 0.9), oneOf(c, 0, 1.0)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Angle: num(-c.between(0.5, 1.5)), Spin: num(spin)}
		flipper := must(c.Add(def, box(length, 0.01), ShapeDef{Density: num(30_000)}))
		if def.Kind == Dynamic {
			must(c.AddJoint(JointDef{Kind: RevoluteJoint, A: must(c.AddBody(BodyDef{})), B: flipper}))
		}
		id := must(c.Add(at(radius, c.size/2+0.01), ball(c.size/2), ShapeDef{Restitution: num(restitution), Density: num(0.2)}))
		c.during(0.1+1.5/spin, nil)
		if speed, least := c.Body(id).Velocity.Len().Float(), (1+restitution)*spin*radius; speed < 0.98*least || restitution == 1 && speed > 1.02*least {
			c.Errorf("the ball left at %.3f, not %.3f", speed, least)
		}
	})
}

func TestSensorsAndTouchesReportWhatPassesWithinATick(t *testing.T) {
	forSeeds(t, 100, func(c *trial) {
		speed := c.spread(5, 250)
		start := 2*c.size + speed*c.between(0.01, 0.1)
		gate := must(c.Add(BodyDef{Kind: oneOf(c, Static, Kinematic)}, oneOf(c, geom.Segment(xy(0, -1), xy(0, 1)), ball(0.01), box(0.001, 1)), ShapeDef{Sensor: true}))
		wall := must(c.Add(BodyDef{Position: xy(3*c.size+0.1, 0)}, geom.Segment(xy(0, -9), xy(0, 9)), ShapeDef{ReportContacts: true}))
		must(c.Add(BodyDef{Position: xy(3*c.size+0.2, 0)}, box(0.01, 1), ShapeDef{Sensor: true})) // never reached
		must(c.Add(thrown(-start, 0, speed, 0), oneOf(c, ball(c.size), box(c.size, c.size)), ShapeDef{Restitution: fixed.One}))
		counts := map[EventKind]int{}
		c.during(0.3+(start+6*c.size+0.2)/speed, func() {
			for _, e := range c.Events() {
				counts[e.Kind]++
				if e.BodyA != gate && e.BodyA != wall {
					c.Errorf("an event of %v", e.BodyA)
				}
				if e.Kind == TouchBegan {
					c.near("the speed of impact", e.Speed.Float(), speed, speed/1000)
				}
			}
		})
		// Both passages may fall within one round, or run together.
		if entered := counts[SensorEntered]; entered < 1 || entered > 2 || counts[SensorLeft] != entered || counts[TouchBegan] != 1 || counts[TouchEnded] != 1 {
			c.Errorf("the events by kind are %v", counts)
		}
	})
}

func TestAJointsLoadBalancesItsWeight(t *testing.T) {
	forSeeds(t, 80, func(c *trial) {
		c.fall(gravity)
		frame := must(c.AddBody(BodyDef{}))
		id := must(c.Add(at(0, -2*c.size), box(c.size, c.size), ShapeDef{Density: num(c.spread(0.1, 1000))}))
		weight := c.Body(id).Mass.Float() * gravity
		def := JointDef{Kind: oneOf(c, DistanceJoint, PrismaticJoint, WheelJoint), A: frame, B: id, End: c.Body(id).Position, Axis: xy(0, 1)}
		switch c.dice.IntN(4) {
		case 0:
			def.Drive.Limit = Limit{true, num(-0.1), num(2*c.size + 0.1)}
		case 1:
			def.Drive.Spring = Spring{Hertz: num(c.spread(2, 500)), Damping: fixed.One}
		case 2:
			def.Kind, def.Drive.Motor = oneOf(c, DistanceJoint, PrismaticJoint), Motor{num(oneOf(c, 0, 0.1)), num(2 * weight)}
		default:
			def.Kind, def.Axis = JointKind(1+c.dice.IntN(5)), xy(1, 0)
		}
		hanger := must(c.AddJoint(def))

		beam := must(c.Add(at(9*c.size, 0), box(c.size, c.size), ShapeDef{Density: c.form.shapes()[0].Density.Num()}))
		def = JointDef{Kind: RevoluteJoint, A: frame, B: beam, Anchor: xy(6*c.size, 0)}
		def.Drive = oneOf(c, JointDrive{Limit: Limit{Enabled: true}}, JointDrive{Motor: Motor{MaxForce: num(9 * weight * c.size)}}, JointDrive{Spring: Spring{Hertz: num(30), Damping: fixed.One}})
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
		id := must(c.Add(thrown(c.size, 0, speed, 0), ball(c.size), ShapeDef{}))
		def := JointDef{Kind: DistanceJoint, A: must(c.AddBody(BodyDef{})), B: id, End: xy(c.size, 0)}
		momentum := c.Body(id).Mass.Float() * speed
		if c.dice.Bool() {
			def.Drive.Limit = Limit{true, 0, num(c.size + speed*c.between(0, 0.2))}
		} else {
			c.SetVelocity(id, fixed.Vec2{}, 0)
			must(c.Add(thrown(3*c.size+speed*c.between(0.01, 0.2), 0, -speed, 0), ball(c.size), ShapeDef{Restitution: fixed.One}))
			momentum *= 2
		}
		joint, total := must(c.AddJoint(def)), 0.0
		c.during(0.4, func() { total += c.Joint(joint).Force.Float() / float64(c.rate) })
		c.near("the joint's impulse", total, momentum, momentum/50)
	})
}

func TestASpringHasItsFrequencyWhereverItIsAnchored(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		check(c.Configure(Config{NoSleep: true}))
		hertz := c.spread(0.5, min(10, float64(c.rate)/6))
		a := must(c.Add(BodyDef{Kind: oneOf(c, Static, Dynamic)}, c.anyShape(c.size), ShapeDef{Density: num(c.spread(1, 100))}))
		b := must(c.Add(at(4*c.size, 0), c.anyShape(c.size), ShapeDef{Density: num(c.spread(1, 100))}))
		def := JointDef{Kind: JointKind(1 + c.dice.IntN(5)), A: a, B: b, Anchor: c.dice.InDisc(num(2 * c.size)), End: xy(4*c.size, 0), Axis: c.dice.Direction()}
		swing := 0.01
		if def.Kind != RevoluteJoint && def.Kind != WeldJoint {
			swing *= c.size
		}
		def.Drive.Spring = Spring{Hertz: num(hertz), Target: num(swing)}
		joint := must(c.AddJoint(def))
		rest := c.Joint(joint).Coordinate.Float() + swing
		var crossings []float64
		ticks, before, widest := 0.0, -swing, 0.0
		c.during(8/hertz, func() {
			now := c.Joint(joint).Coordinate.Float() - rest
			if before < 0 && now >= 0 {
				crossings = append(crossings, (ticks+before/(before-now))/float64(c.rate))
			}
			ticks, before = ticks+1, now
			if len(crossings) > 5 {
				widest = max(widest, math.Abs(now))
			}
		})
		if len(crossings) < 7 {
			c.Fatalf("it swung %d times", len(crossings))
		}
		c.near("the frequency", 6/(crossings[6]-crossings[0]), hertz, hertz/100)
		c.near("the swing", widest, swing, swing/7)
	})
}

func TestWhatIsDrivenNeverSleeps(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		const seconds = 4
		def := at(0, 0)
		switch c.dice.IntN(4) {
		case 0:
			g := c.spread(0.0001, 0.1)
			c.fall(g)
			id := must(c.Add(def, c.anyShape(c.size), wood))
			c.during(seconds, nil)
			c.near("the speed of a weak fall", c.Body(id).Velocity.Y.Float(), -g*seconds, g*seconds/100)
		case 1:
			g := c.spread(0.001, 0.1)
			c.fall(g)
			def.LinearDamping = 10 * fixed.One
			id := must(c.Add(def, c.anyShape(c.size), wood))
			c.during(seconds, nil)
			c.near("the terminal speed", c.Body(id).Velocity.Y.Float(), -g/10, g/200+2e-6)
		case 2:
			speed := c.spread(0.003, 0.3)
			joint := must(c.AddJoint(JointDef{
				Kind: oneOf(c, RevoluteJoint, PrismaticJoint), A: must(c.AddBody(BodyDef{})), B: must(c.Add(def, c.anyShape(c.size), wood)),
				Axis: xy(1, 0), Drive: JointDrive{Motor: Motor{num(speed), num(1000)}},
			}))
			c.during(seconds, nil)
			c.near("the motor's travel", c.Joint(joint).Coordinate.Float(), speed*seconds, speed*seconds/50)
		default:
			angle := c.spread(0.003, 0.02)
			w, id := slope(angle, ball(0.25), 1)
			w.form.body(id).Flags &^= sleepless
			c.World = w
			c.during(seconds, nil)
			c.near("the speed down a gentle slope", c.Body(id).Velocity.Len().Float(), seconds*gravity*angle*2/3, angle)
		}
	})
}

func TestWhatIsNotDrivenComesToRest(t *testing.T) {
	forSeeds(t, 16, func(c *trial) {
		c.size = min(max(c.size, 0.1), 1)
		c.fall(gravity)
		material := func() ShapeDef { return ShapeDef{Friction: num(0.6), Restitution: num(oneOf(c, 0, 0.5))} }
		c.room(5*c.size, material())
		ids := c.scatter(5, oneOf(c, 1.0, 10, 1000), material)
		for _, id := range ids {
			c.form.body(id).AngularDamping = 2 * fixed.One32 // or what is round would roll for ever
		}
		c.during(60, nil)
		for _, id := range ids {
			if b := c.Body(id); b.Awake {
				c.Fatalf("%v still moves at %v and %v", id, b.Velocity, b.Spin)
			}
		}
	})
}

func TestDampingFollowsItsCurveAllTheWayToZero(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		damping, speed := c.spread(0.05, 20), c.spread(0.0005, 0.005)
		def := BodyDef{Kind: Dynamic, Velocity: xy(speed, -speed), Spin: num(speed / c.size), LinearDamping: num(damping), AngularDamping: num(damping), NoSleep: true}
		id := must(c.Add(def, ball(c.size), wood))
		seconds := math.Ceil(1/damping*float64(c.rate)) / float64(c.rate)
		c.during(seconds, nil)
		c.near("the speed", c.Body(id).Velocity.X.Float(), speed*math.Exp(-damping*seconds), speed/50)
		c.during(25/damping, nil)
		if b := c.Body(id); b.Velocity != (fixed.Vec2{}) || b.Spin != 0 {
			c.Errorf("it keeps %v and %v", b.Velocity, b.Spin)
		}
	})
}

func TestALightBoxBearsAHeavyOne(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.fall(gravity)
		ratio, count := c.spread(30, 10_000), 1+c.dice.IntN(3)
		must(c.Add(BodyDef{Position: xy(0, -1)}, box(200, 1), wood))
		for i := range count {
			must(c.Add(at(0, float64(2*i+1)*c.size), box(c.size, c.size), wood))
		}
		height := float64(2*count+1) * c.size
		top := must(c.Add(at(c.between(-0.3, 0.3)*c.size, height+oneOf(c, 0, 0.01, 2)), box(c.size, c.size), ShapeDef{Density: num(ratio), Friction: num(0.6)}))
		c.during(4, nil)
		c.near(fmt.Sprintf("the height of a box %.0f times as heavy on %d", ratio, count), c.Body(top).Position.Y.Float(), height, 0.002*float64(count+1))
		if c.Body(top).Awake {
			c.Error("it is awake")
		}
	})
}

func TestAChainBearsAWreckingBall(t *testing.T) {
	forSeeds(t, 8, func(c *trial) {
		c.fall(gravity)
		c.size = max(c.size, 0.1)
		const links = 8
		last, kind := must(c.AddBody(BodyDef{})), oneOf(c, RevoluteJoint, DistanceJoint)
		for i := 1; i <= links; i++ {
			x, material := float64(i)*c.size, ShapeDef{Filter: Filter{Group: -1}}
			if i == links {
				material.Density = num(c.spread(10, 1000))
			}
			next, def := must(c.Add(at(x, 0), ball(c.size/4), material)), JointDef{Kind: kind, Anchor: xy(x-c.size, 0), End: xy(x, 0)}
			def.A, def.B, last = last, next, next
			must(c.AddJoint(def))
		}
		start, length := c.energy(-links*c.size), links*c.size
		c.during(4, func() {
			if reach, energy := c.Body(last).Position.Len().Float()/length, c.energy(-length)/start; reach > 1.03 || energy > 1.01 {
				c.Errorf("the chain has %.3f of its length and %.3f of its energy", reach, energy)
			}
		})
	})
}

func TestATautBridgeDoesNotFlingWhatLandsOnIt(t *testing.T) {
	forSeeds(t, 8, func(c *trial) {
		c.fall(gravity)
		c.size = max(c.size, 0.2)
		banks := must(c.AddBody(BodyDef{}))
		last := banks
		for i := -5.0; i <= 5; i++ {
			next := banks
			if i < 5 {
				next = must(c.Add(at((i+0.5)*c.size, 0), box(c.size/2, c.size/8), wood))
			}
			must(c.AddJoint(JointDef{Kind: RevoluteJoint, A: last, B: next, Anchor: xy(i*c.size, 0)}))
			last = next
		}
		drop, density := c.size*c.between(0.7, 4), c.spread(1, 200)
		crate := must(c.Add(at(c.size*c.between(-2, 2), drop), box(c.size/2, c.size/2), ShapeDef{Density: num(density), Friction: num(0.6)}))
		c.during(3, func() {
			if y := c.Body(crate).Position.Y.Float(); y > drop || y < -c.size {
				c.Errorf("a crate of density %.0f dropped from %.2f is at %.2f", density, drop, y)
			}
		})
	})
}

func TestTickRatesThatDivideSixtyGiveTheSameBits(t *testing.T) {
	poses := func(rate int) (all []Body) {
		w := pileUp(6, 20)
		check(w.Configure(Config{Gravity: xy(0, -gravity), NoSleep: true}))
		for range 2 * rate {
			w.Step(rate)
		}
		for id := range w.Bodies() {
			all = append(all, w.Body(id))
		}
		return all
	}
	want := fmt.Sprint(poses(60))
	for _, rate := range []int{1, 5, 12, 20, 30} {
		if fmt.Sprint(poses(rate)) != want {
			t.Errorf("%d Hz differs from 60", rate)
		}
	}
}

func TestRotationsAreRightToTheirLastBits(t *testing.T) {
	dice := rng.New(1, "angles")
	for i := range 20_000 {
		angle := dice.NumRange(-maxAngle, maxAngle) >> (i % 40)
		var exact body
		exact.setAngle(angle)
		if got := rotationOf(angle); got.sub(exact.Rotation.vec()).manhattan() > 6 {
			t.Fatalf("%v gives %v, not %v", angle, got, exact.Rotation)
		}
	}
}

package physics3d

import (
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

func TestEnergyNeverGrows(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		c.size = max(c.size, 0.04)
		c.fall(oneOf(c, 0.0, 10))
		material := func() ShapeDef {
			return ShapeDef{Friction: num(oneOf(c, 0, 0.3, 1)), Restitution: num(oneOf(c, 0, 0, 0.5, 0.9, 1))}
		}
		c.room(3*c.size, material())
		ids := c.scatter(min(c.spread(1, 30), 40*c.size), oneOf(c, 1.0, 10, 1000), material)
		for i := range c.dice.IntN(3) {
			a, b := c.Body(ids[2*i]).Position, c.Body(ids[2*i+1]).Position
			must(c.AddJoint(JointDef{Kind: JointKind(1 + c.dice.IntN(5)), A: ids[2*i], B: ids[2*i+1], Anchor: a.Lerp(b, fixed.Half), End: b, Axis: xy(0, 1)}))
		}
		start := c.energy(-3 * c.size)
		least := start
		c.during(2, func() {
			now := c.energy(-3 * c.size)
			least = min(least, now)
			if now > least+start/100 {
				c.Errorf("the energy rose from %.4f to %.4f of its start", least/start, now/start)
			}
		})
	})
}

func TestRockingNeitherGainsNorLosesMuch(t *testing.T) {
	forSeeds(t, 10, func(c *trial) {
		c.size = max(c.size, 0.1)
		c.fall(gravity)
		c.ground(wood)
		angle, heading := c.spread(0.05, 1), c.between(0, 6)
		def := BodyDef{Kind: Dynamic, Position: xy(0, c.size), NoSleep: true}
		def.Rotation = fixed.QuatFromAxisAngle(xyz(math.Cos(heading), 0, math.Sin(heading)), num(angle))
		id := must(c.Add(def, ball(c.size), wood))
		must(c.AddShape(id, ball(c.size/2.1), ShapeDef{Density: num(1000 * c.spread(2, 20))}.at(xy(0, -c.size/2))))
		period := 24 * math.Sqrt(c.size/gravity)
		c.during(5*period, nil)
		widest := 0.0
		c.during(period, func() { widest = max(widest, math.Acos(min(c.Body(id).Rotation.Rotate(xy(0, 1)).Y.Float(), 1))) })
		if share := widest / angle; share > 1.01 || share < 0.3 {
			c.Errorf("it rocks %.3f as far as the %.3f that it began with", share, angle)
		}
	})
}

func TestElasticScenesKeepTheirEnergy(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		c.size = max(c.size, 0.04)
		rubber := ShapeDef{Restitution: fixed.One}
		c.room(3*c.size, rubber)
		c.scatter(min(c.spread(0.5, 30), 5*c.size), oneOf(c, 1.0, 10), func() ShapeDef { return rubber }) // any faster reaches MaxSpin
		start := c.energy(0)
		c.during(5, nil)
		c.near("the share of energy left", c.energy(0)/start, 1, 0.01)
	})
}

func TestDroppedBodiesRiseByTheSquareOfTheirRestitution(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		c.fall(gravity)
		height, restitution, width := c.spread(0.5, 20), oneOf(c, 0.5, 0.8, 1), c.size*oneOf(c, 0.2, 5)
		must(c.Add(BodyDef{Position: xy(0, -1)}, cuboid(width, 1, width), ShapeDef{}))
		id := must(c.Add(at(0, c.size+height, 0), oneOf(c, ball(c.size), cube(c.size)), ShapeDef{Density: num(50), Restitution: num(restitution)}))
		if kind := JointKind(c.dice.IntN(6)); kind > 0 {
			rider := must(c.Add(at(0, 4*c.size+height, 0), ball(c.size), ShapeDef{Density: num(50 * c.spread(0.1, 300))}))
			must(c.AddJoint(JointDef{Kind: kind, A: id, B: rider, Anchor: c.Body(id).Position, End: c.Body(rider).Position, Axis: xy(1, 0)}))
		}
		for c.Body(id).Velocity.Y <= 0 && c.Body(id).Awake {
			c.Step(c.rate)
		}
		b := c.Body(id)
		speed := b.Velocity.Y.Float() - gravity/float64(2*c.form.SubstepRate)
		c.near("the rise", b.Position.Y.Float()-c.size+speed*speed/2/gravity, height*restitution*restitution, height/200)
		c.near("the spin", b.Spin.Len().Float(), 0, 0.01)
	})
}

func TestABlowTravelsToTheEndOfARow(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		speed, gap, rubber := c.spread(0.2, 100), oneOf(c, 0, 1e-5, 0.001, 0.015, 0.05), ShapeDef{Restitution: fixed.One}
		shape, count := oneOf(c, ball(c.size), cube(c.size)), 2+c.dice.IntN(12)
		var ids []BodyID
		for i := range count {
			ids = append(ids, must(c.Add(at(float64(i)*(2*c.size+gap), 0, 0), shape, rubber)))
		}
		c.during(oneOf(c, 0.0, 1), nil) // they may sleep
		ids = append(ids, must(c.Add(thrown(xy(-2*c.size-oneOf(c, 0, 0.1), 0), xy(speed, 0)), shape, rubber)))
		c.during(0.2+(0.1+float64(count)*gap)/speed, nil)
		for i, id := range ids {
			c.near(fmt.Sprint("the speed of number ", i), c.Body(id).Velocity.X.Float(), map[bool]float64{true: speed}[i == count-1], speed/200)
		}
	})
}

func TestShapesThatDoNotTouchExchangeNoImpulse(t *testing.T) {
	forSeeds(t, 100, func(c *trial) {
		c.size = max(c.size, 0.04)
		speed, clearance, turn := c.spread(0.05, 200), c.spread(0.0005, 0.02), anyRotation(&c.dice)
		passer, obstacle := c.anyShape(c.size), c.anyShape(c.spread(0.04, 3))
		ofPasser := ShapeDef{Friction: fixed.Half, Restitution: num(oneOf(c, 0, 0.5))}
		ofObstacle := ofPasser
		ofPasser.Offset.Rotation, ofObstacle.Offset.Rotation = anyRotation(&c.dice), anyRotation(&c.dice)
		aside := obstacle.Bounds(ofObstacle.Offset).Max.Y - passer.Bounds(ofPasser.Offset).Min.Y + num(clearance)
		// Their nearest points pass right over each other.
		far := func(y float64) geom3d.Transform { return geom3d.At(xy(0, y)) }
		low, high := geom3d.Distance(passer, ofPasser.Offset, cuboid(9, 1, 9), far(-9)).OnA, geom3d.Distance(obstacle, ofObstacle.Offset, cuboid(9, 1, 9), far(9)).OnA
		distance := min(c.size+3, 2*speed) * c.between(0.5, 1)
		must(c.Add(BodyDef{Kind: oneOf(c, Static, Kinematic, Dynamic), Rotation: turn}, obstacle, ofObstacle))
		def := thrown(turn.Rotate(fixed.Vec3{X: high.X - low.X - num(distance), Y: aside, Z: high.Z - low.Z}), turn.Rotate(xy(speed, 0)))
		def.Rotation = turn
		id := must(c.Add(def, passer, ofPasser))
		before := c.Body(id).Velocity
		c.during(0.1+2*distance/speed, nil)
		if b := c.Body(id); b.Velocity != before || b.Spin != zero {
			c.Errorf("passing %.4f clear changed the velocity from %v to %v", clearance, before, b.Velocity)
		}
	})
}

func TestNothingCatchesOnASeamOrAnInnerEdge(t *testing.T) {
	forSeeds(t, 100, func(c *trial) {
		speed, tile := min(c.spread(0.1, 60), 100*c.size), c.size*c.spread(0.5, 5)
		turn, seconds := oneOf(c, fixed.Quat{}, anyRotation(&c.dice)), min(1, 12*tile/speed)
		check(c.Configure(Config{Gravity: turn.Rotate(xy(0, -gravity))}))
		length := speed*(seconds+0.1) + 3*c.size + tile
		switch floor, kind := must(c.AddBody(BodyDef{Rotation: turn})), c.dice.IntN(3); kind {
		case 0:
			flat, corner := field(2*int(length/tile+1), tile, func(_, _ float64) float64 { return 0 })
			must(c.AddShape(floor, flat, ShapeDef{}.at(corner)))
		default:
			for x := -3 * c.size; x < length; x += tile {
				for _, z := range []float64{-2 * c.size, 2 * c.size} {
					place, outline := xyz(x, -tile/2, z+c.size/3), cuboid(tile/2, tile/2, 2*c.size)
					if kind == 1 {
						must(c.Add(BodyDef{Position: turn.Rotate(place), Rotation: turn}, outline, ShapeDef{}))
					} else {
						must(c.AddShape(floor, outline, ShapeDef{}.at(place)))
					}
				}
			}
		}
		def := thrown(turn.Rotate(xy(0, c.size+oneOf(c, 0, 0.1))), turn.Rotate(xy(speed, 0)))
		def.Rotation, def.Locks = turn.Mul(fixed.QuatFromAxisAngle(xy(0, 1), num(oneOf(c, 0, 0.5)))), oneOf(c, 0, LockSpin)
		material := ShapeDef{Restitution: num(oneOf(c, 0, 0, 0.5)), Offset: geom3d.Transform{Rotation: aboutZ(math.Pi / 2)}}
		id := must(c.Add(def, oneOf(c, ball(c.size), cube(c.size), rod(c.size, c.size)), material))
		c.during(seconds, func() {
			along := turn.Unrotate(c.Body(id).Velocity)
			c.near("the change of velocity along the floor", math.Hypot(along.X.Float()-speed, along.Z.Float()), 0, speed/500+0.002)
		})
	})
}

func TestABoxSlidesFromAFloorOntoARamp(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		c.fall(gravity)
		speed, slope := c.spread(2, 30), c.between(0.1, 0.7)
		c.ground(ShapeDef{})
		top := 100 * math.Tan(slope)
		wedge := must(geom3d.Hull([]fixed.Vec3{xyz(0, 0, -9), xyz(0, 0, 9), xyz(100, 0, -9), xyz(100, 0, 9), xyz(100, top, -9), xyz(100, top, 9)}))
		must(c.Add(BodyDef{}, wedge, ShapeDef{}))
		def := thrown(xy(-c.size-speed*c.between(0.2, 0.3), c.size), xy(speed, 0))
		def.Locks = LockSpin
		id := must(c.Add(def, cube(c.size), ShapeDef{}))
		start := c.energy(c.size)
		c.during(0.4, nil)
		c.near("the share of energy left", c.energy(c.size)/start, math.Pow(math.Cos(slope), 2), 0.03)
		if c.Body(id).Position.X.Float() < -c.size {
			c.Error("it did not climb")
		}
	})
}

func TestNothingTunnelsOutOfARoom(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		c.size = max(c.size, 0.04)
		c.fall(oneOf(c, 0.0, 10))
		material := func() ShapeDef { return ShapeDef{Friction: num(oneOf(c, 0, 0.5)), Restitution: num(oneOf(c, 0, 0.9))} }
		c.room(3*c.size, material())
		ids := c.scatter(c.spread(20, 250), oneOf(c, 1.0, 1000), material)
		c.during(0.3, func() {
			for _, id := range ids {
				if p := c.Body(id).Center.Abs(); max(p.X, p.Y, p.Z).Float() > 3*c.size {
					c.Errorf("%v escaped to %v", id, p)
				}
			}
		})
	})
}

func TestNothingTunnelsThroughAMovingBody(t *testing.T) {
	forSeeds(t, 60, func(c *trial) {
		c.size = max(c.size, 0.04)
		speed, share := c.spread(5, 120), oneOf(c, 0, 0.5, 1)
		start := 3*c.size + speed*c.between(0, 0.1)
		bat := must(c.Add(BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Position: xy(-start, 0), Velocity: xy(speed*share, 0), Locks: LockSpin},
			cuboid(0.01, 60, 60), ShapeDef{Density: num(c.spread(0.01, 1000))}))
		def := thrown(zero, xy(speed*(share-1), 0))
		def.Rotation = anyRotation(&c.dice)
		id := must(c.Add(def, c.anyShape(c.size), ShapeDef{Restitution: num(oneOf(c, 0, 1.0))}))
		c.during(0.2+start/speed, func() {
			if c.Body(id).Center.X < c.Body(bat).Center.X {
				c.Error("the bat passed through")
			}
		})
	})
}

func TestAFlipperAlwaysStrikes(t *testing.T) {
	forSeeds(t, 60, func(c *trial) {
		length := 8 * c.size
		spin, radius, restitution := min(c.spread(5, 120), 100/length), length*c.between(0.45, 0.9), oneOf(c, 0, 1.0)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Rotation: aboutZ(-c.between(0.5, 1.5)), Spin: xyz(0, 0, spin)}
		flipper := must(c.Add(def, cuboid(length, 0.01, c.size), ShapeDef{Density: num(30_000)}))
		if def.Kind == Dynamic {
			must(c.AddJoint(JointDef{Kind: HingeJoint, A: must(c.AddBody(BodyDef{})), B: flipper, Axis: xyz(0, 0, 1)}))
		}
		id := must(c.Add(at(radius, c.size/2+0.01, 0), ball(c.size/2), ShapeDef{Restitution: num(restitution), Density: num(0.3 / c.size)}))
		c.during(0.1+1.5/spin, nil)
		if speed, least := c.Body(id).Velocity.Len().Float(), (1+restitution)*spin*radius; speed < 0.98*least || restitution == 1 && speed > 1.02*least {
			c.Errorf("the ball left at %.3f, not %.3f", speed, least)
		}
	})
}

func TestSensorsAndTouchesReportWhatPassesWithinATick(t *testing.T) {
	forSeeds(t, 60, func(c *trial) {
		speed := c.spread(5, 250)
		start := 2*c.size + speed*c.between(0.01, 0.1)
		gate := must(c.Add(BodyDef{Kind: oneOf(c, Static, Kinematic)}, oneOf(c, rod(1, 0.001), ball(0.01), cuboid(0.001, 1, 1)), ShapeDef{Sensor: true}))
		wall := must(c.Add(BodyDef{Position: xy(3*c.size+0.1-90, 0)}, crate(90), ShapeDef{ReportContacts: true}))
		must(c.Add(BodyDef{Position: xy(3*c.size+0.2, 0)}, cuboid(0.01, 1, 1), ShapeDef{Sensor: true})) // never reached
		must(c.Add(thrown(xy(-start, 0), xy(speed, 0)), oneOf(c, ball(c.size), cube(c.size)), ShapeDef{Restitution: fixed.One}))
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

func TestWhatIsDrivenNeverSleeps(t *testing.T) {
	forSeeds(t, 24, func(c *trial) {
		const seconds = 4
		c.size = max(c.size, 0.04)
		def := at(0, 0, 0)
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
				Kind: oneOf(c, HingeJoint, SliderJoint, BallJoint), A: must(c.AddBody(BodyDef{})), B: must(c.Add(def, c.anyShape(c.size), wood)),
				Axis: xyz(1, 2, 3), Drive: JointDrive{Motor: Motor{num(speed), num(1e7)}},
			}))
			c.during(seconds, nil)
			c.near("the motor's travel", c.Joint(joint).Coordinate.Float(), speed*seconds, speed*seconds/50)
		default:
			angle := c.spread(0.003, 0.02)
			w, id, _ := slope(angle, c.between(0, 6), ball(0.25), 0.25, wood)
			c.World = w
			c.during(seconds, nil)
			c.near("the speed down a gentle slope", c.Body(id).Velocity.Len().Float(), seconds*gravity*angle*5/7, angle)
		}
	})
}

func TestWhatIsNotDrivenComesToRest(t *testing.T) {
	forSeeds(t, 8, func(c *trial) {
		c.size = min(max(c.size, 0.1), 1)
		c.fall(gravity)
		material := func() ShapeDef { return ShapeDef{Friction: num(0.6), Restitution: num(oneOf(c, 0, 0.5))} }
		c.room(3*c.size, material())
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
	forSeeds(t, 10, func(c *trial) {
		c.size = max(c.size, 0.04)
		damping, speed := c.spread(0.2, 20), c.spread(0.0005, 0.005)
		def := BodyDef{Kind: Dynamic, Velocity: xy(speed, -speed), Spin: xyz(speed/c.size, 0, speed/c.size), LinearDamping: num(damping), AngularDamping: num(damping), NoSleep: true}
		id := must(c.Add(def, c.anyShape(c.size), wood))
		seconds := math.Ceil(1/damping*float64(c.rate)) / float64(c.rate)
		c.during(seconds, nil)
		c.near("the speed", c.Body(id).Velocity.X.Float(), speed*math.Exp(-damping*seconds), speed/50)
		c.during(25/damping, nil)
		if b := c.Body(id); b.Velocity != zero || b.Spin != zero {
			c.Errorf("it keeps %v and %v", b.Velocity, b.Spin)
		}
	})
}

func TestALightBoxBearsAHeavyOne(t *testing.T) {
	forSeeds(t, 16, func(c *trial) {
		c.fall(gravity)
		ratio, count := c.spread(30, 10_000), 1+c.dice.IntN(3)
		c.ground(wood)
		for i := range count {
			must(c.Add(at(0, float64(2*i+1)*c.size, 0), cube(c.size), ShapeDef{Density: fixed.One, Friction: num(0.6)}))
		}
		height := float64(2*count+1) * c.size
		def := at(c.between(-0.3, 0.3)*c.size, height+oneOf(c, 0, 0.01, 2), c.between(-0.3, 0.3)*c.size)
		top := must(c.Add(def, cube(c.size), ShapeDef{Density: num(ratio), Friction: num(0.6)}))
		c.during(4, nil)
		c.near(fmt.Sprintf("the height of a box %.0f times as heavy on %d", ratio, count), c.Body(top).Position.Y.Float(), height, 0.002*float64(count+1))
		if c.Body(top).Awake {
			c.Error("it is awake")
		}
	})
}

func TestNothingIsForcedThroughAStaticWall(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = max(c.size, 0.04)
		material := ShapeDef{Filter: Filter{Category: 2}}
		if c.dice.Bool() {
			must(c.Add(BodyDef{Position: xy(0, 400)}, crate(400), material))
		} else {
			must(c.Add(BodyDef{Position: xy(0, -0.001)}, cuboid(900, 0.001, 900), material))
		}
		id := must(c.Add(at(0, 1.1*c.size, 0), c.anyShape(c.size), ShapeDef{Density: num(20), Friction: num(0.6)}))
		speed := c.size * c.spread(1, 30)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Position: xy(0, 4*c.size), Velocity: xy(0, -speed)}
		ram := must(c.Add(def, cuboid(2*c.size, c.size, 2*c.size), ShapeDef{Density: num(10_000), Friction: fixed.One, Filter: Filter{Ignores: 2}}))
		if def.Kind == Dynamic && c.dice.Bool() {
			c.Teleport(ram, xy(0, -2*c.size), fixed.Quat{})
			must(c.AddJoint(JointDef{Kind: DistanceJoint, A: id, B: ram, Anchor: xy(0, 1.1*c.size), End: xy(0, -2*c.size)}))
		}
		c.during(0.2+min(7*c.size/speed, 3), func() {
			if at := c.Body(id).Center; at.Y <= 0 {
				c.Errorf("it is at %v", at)
			}
		})
	})
}

func TestBodiesSpawnedOnOneSpotPartGently(t *testing.T) {
	forSeeds(t, 3, func(c *trial) {
		c.size = min(max(c.size, 0.1), 0.5)
		for range 16 {
			def := BodyDef{Kind: Dynamic, LinearDamping: fixed.One, AngularDamping: fixed.One}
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
			c.near("an overlap", widen(min(c.form.Contacts[i].measuredGap(), 0)).Float(), 0, 0.008)
		}
	})
}

func TestAnElasticBodyTumblesWithAllItsEnergy(t *testing.T) {
	forSeeds(t, 10, func(c *trial) {
		c.size = min(max(c.size, 0.5), 1) // a smaller body would reach MaxSpin
		c.fall(gravity)
		c.ground(ShapeDef{})
		def := at(0, c.size+c.between(3, 10), 0)
		def.Rotation = anyRotation(&c.dice)
		must(c.Add(def, c.anyShape(c.size), ShapeDef{Restitution: fixed.One}))
		start := c.energy(0)
		c.during(30, nil)
		c.near("the share of energy left", c.energy(0)/start, 1, 0.02)
	})
}

func TestACharacterPressedToAWallOfTilesFallsFreely(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = max(c.size, 0.2)
		c.fall(gravity)
		press := c.between(0, 10)
		for y := 2 * c.size; y > -8-2*c.size; y -= c.size {
			must(c.Add(BodyDef{Position: xy(1.5*c.size, y)}, cuboid(c.size/2, c.size/2, 2*c.size), ShapeDef{}))
		}
		id := must(c.Add(BodyDef{Kind: Dynamic, Locks: LockSpin}, oneOf(c, cube(c.size), ball(c.size), rod(c.size, c.size)), ShapeDef{}))
		c.during(1, func() { c.SetVelocity(id, fixed.Vec3{X: num(press), Y: c.Body(id).Velocity.Y}, zero) })
		c.near("the speed of its fall", c.Body(id).Velocity.Y.Float(), -gravity, 0.02)
	})
}

func TestABallRollsOverTilesAndALiftOfThem(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = min(c.size, 1)
		c.fall(gravity)
		speed, rising := c.size*c.spread(0.5, 20), oneOf(c, 0, 3.0)
		floor := must(c.AddBody(BodyDef{Kind: Kinematic, Velocity: xy(0, rising)}))
		for i := -2.0; i < 45; i++ {
			must(c.AddShape(floor, cube(c.size/2), wood.at(xy(i*c.size, -c.size/2))))
		}
		def := thrown(xy(0, c.size), xy(speed, rising))
		def.Spin = xyz(0, 0, -speed/c.size)
		id := must(c.Add(def, ball(c.size), wood))
		c.during(2, nil)
		c.near("its speed", c.Body(id).Velocity.X.Float(), speed, speed/200+0.001)
	})
}

func TestAFastSensorFindsWhatItPasses(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		target := must(c.Add(BodyDef{Kind: oneOf(c, Static, Dynamic), Position: xy(5, 0)}, ball(0.02), wood))
		c.during(1, nil)
		def := BodyDef{Kind: oneOf(c, Kinematic, Dynamic), Rotation: aboutZ(-c.between(0.5, 2)), Spin: xyz(0, 0, c.spread(10, 100))}
		blade, material := cuboid(3, 0.001, 0.1), ShapeDef{Sensor: true}.at(xy(3, 0))
		if c.dice.Bool() {
			def, blade = BodyDef{Kind: def.Kind, Velocity: xy(c.spread(30, 250), 0)}, ball(0.01)
		}
		must(c.Add(def, blade, material))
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

func TestTickRatesThatDivideSixtyGiveTheSameBits(t *testing.T) {
	poses := func(rate int) (all []Body) {
		w := pileUp(6, 10)
		check(w.Configure(Config{Gravity: xy(0, -gravity), NoSleep: true}))
		for range rate {
			w.Step(rate)
		}
		for id := range w.Bodies() {
			all = append(all, w.Body(id))
		}
		return all
	}
	want := fmt.Sprint(poses(60))
	for _, rate := range []int{1, 12, 20, 30} {
		if fmt.Sprint(poses(rate)) != want {
			t.Errorf("%d Hz differs from 60", rate)
		}
	}
}

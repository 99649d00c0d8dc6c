package physics3d

import (
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

func TestAProjectileFollowsAParabola(t *testing.T) {
	for _, rate := range []int{10, 60, 144} {
		w := earth()
		dropped, flung := must(w.Add(at(0, 0, 0), ball(1), wood)), must(w.Add(thrown(xy(9, 0), xyz(3, 20, -4)), cuboid(1, 2, 3), wood))
		for range 3 * rate {
			w.Step(rate)
		}
		const lead = gravity*3/240/2 + 1e-3 // of an integrator that moves at each substep's final speed
		near(t, "the fall", w.Body(dropped).Position.Y, -45, lead)
		near(t, "its speed", w.Body(dropped).Velocity.Y, -30, 1e-4)
		near(t, "the miss", w.Body(flung).Position.Dist(xyz(18, 15, -12)), 0, lead)
	}
}

func TestMassAndInertiaComeFromTheShapes(t *testing.T) {
	var w World
	turn := fixed.QuatFromRotationVector(xyz(0.3, -1, 0.7))
	whole := must(w.Add(BodyDef{Kind: Dynamic, Rotation: turn}, cuboid(1, 2, 3), ShapeDef{Density: num(10)}))
	halves := must(w.AddBody(BodyDef{Kind: Dynamic}))
	for _, z := range []float64{-1.5, 1.5} {
		offset := geom3d.Transform{Position: turn.Rotate(xyz(0, 0, z)).Add(xy(5, 0)), Rotation: turn}
		must(w.AddShape(halves, cuboid(1, 2, 1.5), ShapeDef{Density: num(10), Offset: offset}))
	}
	near(t, "the centre's error", w.Body(halves).Center.Dist(xy(5, 0)), 0, 1e-5)
	for _, id := range []BodyID{whole, halves} {
		near(t, "mass", w.Body(id).Mass, 480, 1e-3)
		for axis, moment := range map[fixed.Vec3]float64{xyz(1, 0, 0): 160 * 13, xyz(0, 1, 0): 160 * 10, xyz(0, 0, 1): 160 * 5} {
			axis = turn.Rotate(axis)
			near(t, "the inertia's error", w.Inertia(id).MulVec(axis).Dist(axis.Scale(num(moment))), 0, moment*1e-5)
			near(t, "the inverse's error", w.InverseInertia(id).MulVec(axis.Scale(num(moment))).Dist(axis), 0, 1e-5)
		}
	}
	needle := must(w.Add(at(0, 0, 0), cuboid(0.01, 2, 0.01), wood))
	near(t, "a needle's moment about its length", w.Inertia(needle).Y.Y, 1.6*0.0002/3, 1e-7)
	lowered := must(w.Add(BodyDef{Kind: Dynamic, CenterShift: xy(0, -0.25)}, cube(1), wood))
	near(t, "a lowered centre", w.Body(lowered).Center.Y, -0.25, 1e-6)
	near(t, "the mass felt at a cube's edge", w.MassAt(lowered, xy(1, 0), xy(0, 1)), 8000/2.5, 0.1)
}

// momenta returns the sum of the bodies' momentum, and of their angular momentum about the origin.
func momenta(w *World) (linear, angular fixed.Vec3) {
	for id := range w.Bodies() {
		b := w.Body(id)
		own := b.Velocity.Scale(b.Mass)
		linear, angular = linear.Add(own), angular.Add(b.Center.Cross(own)).Add(w.Inertia(id).MulVec(b.Spin))
	}
	return linear, angular
}

func TestCollisionsKeepMomentumAndAngularMomentum(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		c.size = max(c.size, 0.2)
		check(c.Configure(Config{NoSleep: true}))
		speed, material := c.spread(1, 10), ShapeDef{Friction: num(oneOf(c, 0, 0.5)), Restitution: num(oneOf(c, 0, 0.5, 1))}
		def := thrown(xy(-3*c.size, 0).Add(inBall(&c.dice, num(c.size/3))), xy(speed, 0))
		def.Rotation, def.Spin = anyRotation(&c.dice), inBall(&c.dice, num(speed/c.size/2))
		material.Density = num(10)
		first := must(c.Add(def, c.anyShape(c.size), material))
		material.Density = num(10 * c.spread(1, 1000))
		second := must(c.Add(BodyDef{Kind: Dynamic, Rotation: anyRotation(&c.dice)}, c.anyShape(c.size), material))
		linear, angular := momenta(c.World)
		c.during(0.2+5*c.size/speed, nil)
		linearAfter, angularAfter := momenta(c.World)
		scale := linear.Len().Float()
		c.near("the change of the common velocity", linearAfter.Dist(linear).Div(c.Body(first).Mass+c.Body(second).Mass).Float(), 0, 1e-4)
		c.near("the change of angular momentum", angularAfter.Dist(angular).Float(), 0, scale*c.size/100)
		if c.Body(first).Velocity == def.Velocity {
			c.Error("they missed")
		}
	})
}

func TestBodiesPartByTheirRestitution(t *testing.T) {
	forSeeds(t, 30, func(c *trial) {
		speed, restitution, outline := c.spread(0.5, 50), oneOf(c, 0.3, 0.8, 1), oneOf(c, ball(c.size), cube(c.size))
		a := must(c.Add(thrown(xy(-3*c.size, 0), xy(speed, 0)), outline, ShapeDef{Density: num(10), Restitution: num(restitution)}))
		b := must(c.Add(at(0, 0, 0), outline, ShapeDef{Density: num(10 * c.spread(1, 1000))}))
		c.during(0.2+c.size/speed, nil)
		c.near("the parting speed", (c.Body(b).Velocity.X - c.Body(a).Velocity.X).Float(), restitution*speed, 0.001+speed/5000)
	})
}

func TestATumblingBoxFollowsEulersEquations(t *testing.T) {
	var w World
	id := must(w.Add(BodyDef{Kind: Dynamic, Spin: xyz(0.1, 5, 0.1)}, cuboid(0.1, 0.3, 0.5), wood))
	moments, spin := [3]float64{0.34, 0.26, 0.10}, [3]float64{0.1, 5, 0.1}
	later := func(by [3]float64, seconds float64) (next [3]float64) {
		for i := range 3 {
			j, k := (i+1)%3, (i+2)%3
			next[i] = spin[i] + (moments[j]-moments[k])/moments[i]*by[j]*by[k]*seconds
		}
		return next
	}
	_, start := momenta(&w)
	energy, flips, was := start.Dot(w.Body(id).Spin).Float(), 0, spin[1]
	for tick := range 3600 {
		w.Step(60)
		b := w.Body(id)
		own := b.Rotation.Unrotate(b.Spin)
		if own.Y.Float()*was < 0 {
			flips, was = flips+1, -was
		}
		if tick >= 180 || t.Failed() {
			continue
		}
		for range 100 {
			spin = later(later(spin, 1.0/12_000), 1.0/6000)
		}
		near(t, fmt.Sprint("the spin's error on tick ", tick), own.Dist(xyz(spin[0], spin[1], spin[2])), 0, 0.01)
	}
	_, end := momenta(&w)
	near(t, "the share of angular momentum that changed in a minute", end.Dist(start).Div(start.Len()), 0, 1e-4)
	near(t, "the energy", end.Dot(w.Body(id).Spin), energy, energy*1e-4)
	if flips < 10 {
		t.Errorf("it flipped %d times", flips)
	}
}

func TestAFastTumbleKeepsItsEnergy(t *testing.T) {
	forSeeds(t, 20, func(c *trial) {
		c.size = min(max(c.size, 0.1), 1)
		def := BodyDef{Kind: Dynamic, Rotation: anyRotation(&c.dice), Spin: inBall(&c.dice, num(c.spread(1, 60)))}
		must(c.Add(def, cuboid(c.size, c.size*c.between(0.1, 1), c.size*c.between(0.1, 1)), wood))
		_, start := momenta(c.World)
		energy := c.energy(0)
		c.during(5, nil)
		_, end := momenta(c.World)
		c.near("the share of energy left", c.energy(0)/energy, 1, 0.002)
		c.near("the share of angular momentum that changed", end.Dist(start).Div(start.Len()).Float(), 0, 0.002)
	})
}

// slope returns a body on ground that falls toward some heading, and the direction down it.
func slope(angle, heading float64, outline geom3d.Shape, height float64, material ShapeDef) (*World, BodyID, fixed.Vec3) {
	w, tilt := earth(), fixed.QuatFromAxisAngle(xy(0, 1), num(heading)).Mul(aboutZ(-angle))
	must(w.Add(BodyDef{Position: tilt.Rotate(xy(0, -1)), Rotation: tilt}, cuboid(200, 1, 200), material))
	askew := tilt.Mul(fixed.QuatFromAxisAngle(xy(0, 1), num(heading*3)))
	return w, must(w.Add(BodyDef{Kind: Dynamic, Position: tilt.Rotate(xy(0, height)), Rotation: askew}, outline, material)), tilt.Rotate(xy(1, 0))
}

func TestASphereRollsDownASlopeAtFiveSevenths(t *testing.T) {
	for _, radius := range []float64{0.1, 0.5, 3} {
		w, id, down := slope(0.3, radius, ball(radius), radius, wood)
		w.run(120)
		b, want := w.Body(id), 2*gravity*math.Sin(0.3)*5/7
		near(t, "the velocity's error", b.Velocity.Dist(down.Scale(num(want))), 0, want/500)
		near(t, "the speed of its rim", b.Spin.Len().Mul(num(radius)), want, want/200)
	}
}

func TestABoxStartsToSlideAtTheAngleOfFrictionInAnyDirection(t *testing.T) {
	const quarterDegree = math.Pi / 720
	for _, friction := range []float64{0.1, 0.4, 0.8} {
		for _, heading := range []float64{0, 0.4, math.Pi / 4, 2} {
			material, angle := ShapeDef{Friction: num(friction)}, math.Atan(friction)
			w, id, _ := slope(angle-quarterDegree, heading, cuboid(0.5, 0.2, 0.5), 0.2, material)
			w.run(180)
			near(t, "the speed just below the angle", w.Body(id).Velocity.Len(), 0, 1e-4)

			angle += quarterDegree
			w, id, down := slope(angle, heading, cuboid(0.5, 0.2, 0.5), 0.2, material)
			w.run(60)
			before := w.Body(id).Velocity
			w.run(120)
			want := 2 * gravity * (math.Sin(angle) - friction*math.Cos(angle))
			near(t, "the error of the speed gained just above it", w.Body(id).Velocity.Sub(before).Dist(down.Scale(num(want))), 0, want/10)
		}
	}
}

func TestRollingResistanceHoldsABallUpToItsSlope(t *testing.T) {
	material := ShapeDef{Friction: fixed.One, RollingResistance: num(0.1)}
	w, id, _ := slope(math.Atan(0.095), 1, ball(0.3), 0.3, material)
	w.SetVelocity(id, zero, xy(0, 3))
	if w.ticksToSleep(600) == 600 {
		t.Errorf("it still moves at %v and %v", w.Body(id).Velocity, w.Body(id).Spin)
	}
	angle := math.Atan(0.2)
	w, id, _ = slope(angle, 1, ball(0.3), 0.3, material)
	w.run(120)
	near(t, "the speed on twice that slope", w.Body(id).Velocity.Len(), 2*gravity*(math.Sin(angle)-0.1*math.Cos(angle))*5/7, 0.01)
}

func TestForcesImpulsesDampingAndBuoyancy(t *testing.T) {
	var w World
	id := must(w.Add(at(0, 0, 0), cuboid(0.5, 1, 1.5), ShapeDef{Density: num(2)})) // 12 kg; moments 13, 10 and 5
	w.ApplyImpulse(id, xyz(0, 6, 0), xy(1, 0))
	near(t, "the velocity's error", w.Body(id).Velocity.Dist(xy(0, 0.5)), 0, 1e-5)
	near(t, "the spin's error", w.Body(id).Spin.Dist(xyz(0, 0, 1.2)), 0, 1e-5)
	near(t, "the error at the point", w.Body(id).VelocityAt(xy(1, 0)).Dist(xy(0, 1.7)), 0, 1e-5)
	w.ApplyAngularImpulse(id, xyz(0, 0, -6))
	for range 60 {
		w.ApplyForce(id, xyz(0, 0, 24), w.Body(id).Center)
		w.ApplyTorque(id, xy(13, 0))
		w.Step(60)
	}
	near(t, "the velocity's error", w.Body(id).Velocity.Dist(xyz(0, 0.5, 2)), 0, 1e-4)
	near(t, "the spin's error", w.Body(id).Spin.Dist(xy(1, 0)), 0, 1e-3)

	air := earth()
	def := BodyDef{Kind: Dynamic, Velocity: xy(4, 0), Spin: xy(0, 4), LinearDamping: fixed.One, AngularDamping: 2 * fixed.One, Buoyancy: fixed.One}
	id = must(air.Add(def, ball(1), wood))
	air.run(60)
	near(t, "the damped velocity's error", air.Body(id).Velocity.Dist(xy(4/math.E, 0)), 0, 1e-4)
	near(t, "the damped spin", air.Body(id).Spin.Y, 4/math.E/math.E, 1e-4)
}

func TestLockedAxesStayStillAndTheRestKeepTheirInertia(t *testing.T) {
	forSeeds(t, 40, func(c *trial) {
		c.fall(gravity)
		c.ground(wood)
		def := BodyDef{Kind: Dynamic, Position: xy(0, 2*c.size), Rotation: anyRotation(&c.dice), Velocity: inBall(&c.dice, fixed.One)}
		outline := cuboid(0.8*c.size, 0.4*c.size, 0.5*c.size)
		free := must(c.Add(def, outline, wood))
		inertia := c.Inertia(free)
		c.RemoveBody(free)
		def.Locks = Locks(c.dice.IntN(64)) &^ LockY
		id, all := must(c.Add(def, outline, wood)), vec{metre, metre, metre}
		moves, turns := def.Locks.free(all).wide(), def.Locks.spins().free(all).wide()
		spin := xyz(1, -2, 0.5).Mul(turns)
		c.ApplyAngularImpulse(id, inertia.MulVec(spin))
		c.near("the spin's error", c.Body(id).Spin.Dist(spin).Float(), 0, 0.002)
		c.during(3, func() {
			if b := c.Body(id); b.Position.Mul(moves) != b.Position || b.Spin.Mul(turns) != b.Spin || b.Position.Y.Float() < 0.35*c.size {
				c.Errorf("with locks %06b it is at %v and spins at %v", def.Locks, b.Position, b.Spin)
			}
		})
	})
}

func TestEveryShapeRestsOnEveryKindOfGround(t *testing.T) {
	flat, corner := field(8, 0.5, func(_, _ float64) float64 { return 0 })
	grounds := map[geom3d.Shape]fixed.Vec3{cube(2): xy(0, -2), crate(4): xy(0, 4), flat: corner, geom3d.Cylinder(fixed.One, 3*fixed.One): xy(0, -1)}
	for ground, place := range grounds {
		for outline, height := range map[geom3d.Shape]float64{ball(0.3): 0.3, cube(0.4): 0.4, tetrahedron(0.6): 0.2, geom3d.Cylinder(num(0.2), num(0.5)): 0.2} {
			w := earth()
			must(w.Add(BodyDef{Position: place}, ground, wood))
			def := at(0.1, 1, 0.2)
			def.Rotation = aboutZ(0.2)
			id := must(w.Add(def, outline, wood))
			if w.ticksToSleep(400) == 400 {
				t.Errorf("a %v on a %v stays awake", outline.Kind(), ground.Kind())
			}
			near(t, fmt.Sprintf("the height of a %v on a %v", outline.Kind(), ground.Kind()), w.Body(id).Position.Y, height, 0.002)
		}
	}
}

func TestATowerOfTenBoxesComesToRestAtEveryScale(t *testing.T) {
	for _, half := range []float64{0.05, 0.25, 0.5, 5} {
		w, _ := floored()
		var top BodyID
		for i := range 10 {
			def := at(half*0.04*float64(i%3-1), half*(2.02*float64(i)+1), half*0.04*float64(i%2))
			def.Rotation = fixed.QuatFromAxisAngle(xy(0, 1), num(0.1*float64(i%4)))
			top = must(w.Add(def, cube(half), wood))
		}
		if w.ticksToSleep(900) == 900 {
			t.Errorf("boxes of %v m stay awake", 2*half)
		}
		near(t, "the top's error", w.Body(top).Position.Dist(xyz(-0.04*half, 19*half, 0.04*half)), 0, 0.03+half/20)
	}
}

func TestATallColumnDoesNotBuckle(t *testing.T) {
	for _, column := range []struct {
		boxes int
		half  float64
	}{{10, 0.1}, {12, 0.1}, {20, 0.5}} {
		w, _ := floored()
		half := column.half
		var top BodyID
		for i := range column.boxes {
			top = must(w.Add(at(half*0.1*float64(i%3), half*(2.02*float64(i)+1), half*0.05*float64(i%2)), cube(half), wood))
		}
		want := w.Body(top).Position
		want.Y = num(half * float64(2*column.boxes-1))
		w.ticksToSleep(600)
		near(t, fmt.Sprint("the top's error in ", column), w.Body(top).Position.Dist(want), 0, half/4)
	}
}

func TestABoxKeepsItsPlaceOnATurntable(t *testing.T) {
	for _, kind := range []BodyKind{Kinematic, Dynamic} {
		w, spin := earth(), xy(0, 1)
		table := must(w.Add(BodyDef{Kind: kind, Spin: spin}, cuboid(5, 0.1, 5), wood))
		if kind == Dynamic {
			must(w.AddJoint(JointDef{Kind: HingeJoint, A: must(w.AddBody(BodyDef{})), B: table, Axis: spin}))
		}
		box := must(w.Add(BodyDef{Kind: Dynamic, Position: xy(3, 0.6), Velocity: xyz(0, 0, -3), Spin: spin}, cube(0.5), wood))
		w.run(3600)
		near(t, "its creep in a minute", w.Body(table).Transform().Unapply(w.Body(box).Position).Dist(xy(3, 0.6)), 0, 0.03)
	}
}

func TestThePyramidStands(t *testing.T) {
	layers := sized(8, 15)
	w, top := pyramid(layers)
	start, farthest := w.Body(top).Position, fixed.Num(0)
	for range sized(600, 3600) {
		w.Step(60)
		farthest = max(farthest, w.Body(top).Position.Dist(start))
	}
	size := len(plan.Append(nil, w))
	t.Logf("the top cube strayed by %v m; a snapshot has %d bytes", farthest, size)
	near(t, "the top's error", farthest, 0, 0.05)
	if size > 1_100_000*len(w.form.Bodies.Items)/1240 {
		t.Errorf("a snapshot has %d bytes", size)
	}
}

func TestAKinematicBodyCarriesWhatRidesOnIt(t *testing.T) {
	w := earth()
	table := must(w.Add(BodyDef{Kind: Kinematic, Velocity: xyz(0.5, 0.3, 0), Spin: xy(0, 0.5)}, cuboid(4, 0.5, 4), wood))
	id := must(w.Add(at(2, 1, 0), cube(0.5), wood))
	w.run(60)
	place := w.Body(table).Transform().Unapply(w.Body(id).Position)
	w.run(300)
	near(t, "its slip", w.Body(table).Transform().Unapply(w.Body(id).Position).Dist(place), 0, 0.03)
	near(t, "its spin", w.Body(id).Spin.Y, 0.5, 0.001)
}

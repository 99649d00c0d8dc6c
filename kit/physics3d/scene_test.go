package physics3d

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/rng"
)

const gravity = 10.0

var (
	full      = flag.Bool("full", false, "run the long versions of the tests")
	moreSeeds = flag.Int("seeds", 1, "try this many times as many seeds in the property tests")

	num  = fixed.FromFloat
	wood = ShapeDef{Friction: num(0.6)}
	plan = must(codec.For[World]())
	zero fixed.Vec3
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// sized picks the size of a test that has a long version.
func sized(short, long int) int {
	if *full {
		return long
	}
	return short
}

func xyz(x, y, z float64) fixed.Vec3 { return fixed.Vec3{X: num(x), Y: num(y), Z: num(z)} }
func xy(x, y float64) fixed.Vec3     { return xyz(x, y, 0) }

func aboutZ(angle float64) fixed.Quat { return fixed.QuatFromAxisAngle(xyz(0, 0, 1), num(angle)) }

func cuboid(x, y, z float64) geom3d.Shape { return geom3d.Box(xyz(x, y, z)) }
func cube(half float64) geom3d.Shape      { return cuboid(half, half, half) }
func ball(radius float64) geom3d.Shape    { return geom3d.Sphere(num(radius)) }

func rod(halfLength, radius float64) geom3d.Shape {
	return geom3d.Capsule(num(halfLength), num(radius))
}

func tetrahedron(radius float64) geom3d.Shape {
	r := radius / math.Sqrt(3)
	return must(geom3d.Hull([]fixed.Vec3{xyz(r, r, r), xyz(r, -r, -r), xyz(-r, r, -r), xyz(-r, -r, r)}))
}

// crate returns a mesh of the six sides of a cube.
func crate(half float64) geom3d.Shape {
	var corners []fixed.Vec3
	for i := range 8 {
		corners = append(corners, xyz(half*float64(i&1*2-1), half*float64(i&2-1), half*float64(i&4/2-1)))
	}
	var triangles [][3]int32
	for _, q := range [][4]int32{{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}} {
		triangles = append(triangles, [3]int32{q[0], q[1], q[2]}, [3]int32{q[0], q[2], q[3]})
	}
	return must(geom3d.Mesh(corners, triangles))
}

// field returns a height field of so many cells each way, and the place that centres it on the origin.
func field(cells int, cell float64, height func(x, z float64) float64) (geom3d.Shape, fixed.Vec3) {
	var heights []fixed.Num
	half := float64(cells) * cell / 2
	for row := range cells + 1 {
		for column := range cells + 1 {
			heights = append(heights, num(height(float64(column)*cell-half, float64(row)*cell-half)))
		}
	}
	shape := must(geom3d.HeightField(cells+1, cells+1, num(cell), heights))
	middle := shape.Bounds(geom3d.Transform{}).Center()
	return shape, fixed.Vec3{X: -middle.X, Z: -middle.Z}
}

func at(x, y, z float64) BodyDef { return BodyDef{Kind: Dynamic, Position: xyz(x, y, z)} }

func thrown(from, velocity fixed.Vec3) BodyDef {
	return BodyDef{Kind: Dynamic, Position: from, Velocity: velocity}
}

func (def ShapeDef) at(offset fixed.Vec3) ShapeDef {
	def.Offset.Position = offset
	return def
}

func inBall(dice *rng.Stream, radius fixed.Num) fixed.Vec3 {
	for {
		v := fixed.Vec3{X: dice.NumRange(-radius, radius), Y: dice.NumRange(-radius, radius), Z: dice.NumRange(-radius, radius)}
		if v.Within(zero, radius) {
			return v
		}
	}
}

func anyRotation(dice *rng.Stream) fixed.Quat {
	return fixed.QuatFromRotationVector(inBall(dice, fixed.Pi))
}

func near(t *testing.T, what string, got fixed.Num, want, tolerance float64) {
	t.Helper()
	if math.Abs(got.Float()-want) > tolerance {
		t.Errorf("%s is %.6f, want %.6f within %v", what, got.Float(), want, tolerance)
	}
}

func earth() *World {
	w := new(World)
	check(w.Configure(Config{Gravity: xy(0, -gravity)}))
	return w
}

// floored returns a world with gravity and ground at y = 0.
func floored() (*World, BodyID) {
	w := earth()
	return w, must(w.Add(BodyDef{Position: xy(0, -1)}, cuboid(200, 1, 200), wood))
}

// run steps at 60 Hz.
func (w *World) run(ticks int) {
	for range ticks {
		w.Step(60)
	}
}

// ticksToSleep returns how long it takes for every body to sleep, or the limit.
func (w *World) ticksToSleep(limit int) int {
	for tick := range limit {
		w.Step(60)
		awake := false
		for id := range w.Bodies() {
			awake = awake || w.Body(id).Awake
		}
		if !awake {
			return tick
		}
	}
	return limit
}

// pyramid returns square layers of unit cubes, and the top one.
func pyramid(layers int) (w *World, top BodyID) {
	w, _ = floored()
	check(w.Configure(Config{Gravity: xy(0, -gravity), NoSleep: true}))
	for layer := range layers {
		side := layers - layer
		for i := range side * side {
			place := func(i int) float64 { return 1.25 * (float64(i) - float64(side-1)/2) }
			top = must(w.Add(at(place(i%side), float64(layer)+0.5, place(i/side)), cube(0.5), wood))
		}
	}
	return w, top
}

// collapse throws a pyramid's five lowest layers outward.
func (w *World) collapse() {
	for id := range w.Bodies() {
		if b := w.Body(id); b.Position.Y < 5*fixed.One {
			w.SetVelocity(id, fixed.Vec3{X: b.Position.X, Z: b.Position.Z}, zero)
		}
	}
}

// ragdoll builds a figure of eleven parts, 1.7 m tall, with its feet at a place.
func ragdoll(w *World, feet geom3d.Transform, velocity fixed.Vec3) (torso BodyID) {
	flesh := ShapeDef{Friction: num(0.6), RollingResistance: num(0.05)}
	part := func(outline geom3d.Shape, x, y, lean float64) BodyID {
		def := thrown(feet.Apply(xy(x, y)), velocity)
		def.Rotation = feet.Rotation.Mul(aboutZ(lean))
		return must(w.Add(def, outline, flesh))
	}
	join := func(kind JointKind, a, b BodyID, x, y float64, axis fixed.Vec3, lower, upper, cone float64) {
		drive := JointDrive{Limit: Limit{true, num(lower), num(upper)}, Cone: num(cone), Motor: Motor{MaxForce: fixed.One}}
		must(w.AddJoint(JointDef{Kind: kind, A: a, B: b, Anchor: feet.Apply(xy(x, y)), Axis: feet.Rotation.Rotate(axis), Drive: drive}))
	}
	hips, torso := part(cuboid(0.16, 0.09, 0.1), 0, 0.98, 0), part(cuboid(0.17, 0.19, 0.1), 0, 1.27, 0)
	join(BallJoint, hips, torso, 0, 1.07, zero, -0.4, 0.4, 0.5)
	join(BallJoint, torso, part(ball(0.11), 0, 1.6, 0), 0, 1.48, zero, -0.8, 0.8, 0.6)
	for _, side := range []float64{-1, 1} {
		thigh, arm := part(rod(0.14, 0.07), 0.1*side, 0.67, 0), part(rod(0.1, 0.05), 0.33*side, 1.4, math.Pi/2)
		join(BallJoint, hips, thigh, 0.1*side, 0.89, zero, -0.4, 0.4, 1)
		join(HingeJoint, thigh, part(rod(0.16, 0.06), 0.1*side, 0.23, 0), 0.1*side, 0.45, xy(1, 0), 0, 2.2, 0)
		join(BallJoint, torso, arm, 0.18*side, 1.4, zero, -0.8, 0.8, 1.3)
		join(HingeJoint, arm, part(rod(0.11, 0.04), 0.63*side, 1.4, math.Pi/2), 0.48*side, 1.4, xy(0, -side), 0, 2.2, 0)
	}
	return torso
}

// pileUp drops one of everything into a bumpy pit with a paddle, a sensor and every kind of joint.
// It is built without floats, so it is the same on every CPU.
func pileUp(seed uint64, count int) *World {
	w, dice := earth(), rng.New(seed, "pile")
	heights := make([]fixed.Num, 81)
	for i := range heights {
		heights[i] = dice.NumRange(0, fixed.Half)
	}
	ground := must(geom3d.HeightField(9, 9, 2*fixed.One, heights))
	pit := must(w.AddBody(BodyDef{}))
	middle := ground.Bounds(geom3d.Transform{}).Center()
	must(w.AddShape(pit, ground, wood.at(fixed.Vec3{X: -middle.X, Z: -middle.Z})))
	must(w.AddShape(pit, crate(6), wood.at(xy(0, 5))))
	must(w.AddShape(pit, ball(2), ShapeDef{Sensor: true}.at(xy(0, 2))))
	must(w.Add(BodyDef{Kind: Kinematic, Position: xyz(4, 3, 4), Spin: xyz(1, 0, 1)}, rod(1, 0.25), wood))
	shapes := []geom3d.Shape{
		ball(0.375), cuboid(0.5, 0.25, 0.375), rod(0.25, 0.25), cube(0.25),
		must(geom3d.Hull([]fixed.Vec3{xyz(0, 0, 0), xyz(0.75, 0, 0), xyz(0.25, 0.625, 0), xyz(0.25, 0.25, 0.625)})),
	}
	var previous BodyID
	for i := range count {
		def := BodyDef{
			Kind: Dynamic, Position: fixed.V3(i%3*3-3, i/9*3+4, i/3%3*3-3).Scale(fixed.Half), Rotation: anyRotation(&dice),
			Velocity: inBall(&dice, 10*fixed.One), Bullet: i%9 == 0, AngularDamping: fixed.One,
			Locks: map[int]Locks{5: LockZ | LockSpinX | LockSpinY, 6: LockSpinY, 13: LockSpin}[i],
		}
		id := must(w.Add(def, shapes[i%len(shapes)], ShapeDef{
			Density: dice.NumRange(200*fixed.One, 2000*fixed.One), Friction: dice.NumRange(0, fixed.One),
			Restitution: fixed.Num(i%3) * fixed.One / 4, RollingResistance: fixed.Num(i%4/3) * fixed.One / 8, ReportContacts: i%2 == 0,
		}))
		if kind := JointKind(i/3 + 1); i%3 == 1 && kind <= WeldJoint {
			drive := JointDrive{Spring: Spring{Hertz: fixed.Num(i%2) * 3 * fixed.One, Damping: fixed.Half}}
			if kind != WeldJoint {
				drive.Limit, drive.Motor = Limit{true, -fixed.Half, 2 * fixed.One}, Motor{MaxForce: fixed.One}
			}
			if kind == BallJoint {
				drive.Cone = fixed.One
			}
			must(w.AddJoint(JointDef{Kind: kind, A: previous, B: id, Anchor: w.Body(previous).Position, End: def.Position, Axis: xy(1, 0), Drive: drive}))
		}
		previous = id
	}
	return w
}

// A trial is one seeded case of a property: a world, a tick rate, and a size to build at.
type trial struct {
	*testing.T
	*World
	dice rng.Stream
	rate int
	size float64
}

func forSeeds(t *testing.T, count int, test func(*trial)) {
	for seed := range count * *moreSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := &trial{T: t, World: new(World), dice: rng.New(uint64(seed), "property")}
			c.rate, c.size = oneOf(c, 10, 20, 25, 30, 50, 60, 60, 120, 144, 500), c.spread(0.03, 3)
			test(c)
			if t.Failed() {
				t.Logf("at %d Hz and size %.3f", c.rate, c.size)
			}
		})
	}
}

func oneOf[T any](c *trial, choices ...T) T { return choices[c.dice.IntN(len(choices))] }

func (c *trial) between(low, high float64) float64 {
	return c.dice.NumRange(num(low), num(high)).Float()
}

// spread draws evenly from the orders of magnitude in a range.
func (c *trial) spread(low, high float64) float64 { return low * math.Pow(high/low, c.between(0, 1)) }

func (c *trial) fall(g float64) { check(c.Configure(Config{Gravity: xy(0, -g)})) }

func (c *trial) ground(def ShapeDef) BodyID {
	return must(c.Add(BodyDef{Position: xy(0, -1)}, cuboid(900, 1, 900), def))
}

// anyShape returns one that lies within radius of its middle, and is no thinner than a third of that.
func (c *trial) anyShape(radius float64) geom3d.Shape {
	return oneOf(c, ball(radius), cube(0.57*radius), cuboid(0.75*radius, 0.4*radius, 0.5*radius), rod(0.6*radius, 0.4*radius), tetrahedron(radius))
}

// during steps for a time, and calls each, if there is one, after every step.
func (c *trial) during(seconds float64, each func()) {
	for tick := 0; tick < int(math.Round(seconds*float64(c.rate))) && !c.Failed(); tick++ {
		c.Step(c.rate)
		if each != nil {
			each()
		}
	}
}

// room encloses a cube about the origin with a mesh or thin boxes.
func (c *trial) room(half float64, def ShapeDef) {
	id := must(c.AddBody(BodyDef{}))
	if c.dice.Bool() {
		must(c.AddShape(id, crate(half), def))
		return
	}
	for _, axis := range []fixed.Vec3{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)} {
		wall := geom3d.Box(xyz(half+0.02, half+0.02, half+0.02).Sub(axis.Scale(num(half + 0.01))))
		must(c.AddShape(id, wall, def.at(axis.Scale(num(half+0.01)))))
		must(c.AddShape(id, wall, def.at(axis.Scale(num(-half-0.01)))))
	}
}

// scatter puts eight bodies in a room of 3 sizes each way.
func (c *trial) scatter(speed, massRatio float64, def func() ShapeDef) (ids []BodyID) {
	for i := range 8 {
		body := at(float64(i&1*2-1)*1.5*c.size, float64(i&2-1)*1.5*c.size, float64(i&4/2-1)*1.5*c.size)
		body.Rotation, body.Velocity = anyRotation(&c.dice), inBall(&c.dice, num(speed))
		material := def()
		material.Density = num(20 * c.spread(1, massRatio))
		ids = append(ids, must(c.Add(body, c.anyShape(c.size), material)))
	}
	return ids
}

// energy is measured from a height. The stored velocity is that of half a substep ago.
func (c *trial) energy(floor float64) (total float64) {
	g := -c.form.Config.Gravity.Y.Float()
	for id := range c.Bodies() {
		b := c.Body(id)
		speed, swirl := b.Velocity.Len().Float(), c.form.body(id).Swirl.vec().wide().Len().Float()
		height := b.Center.Y.Float() - b.Velocity.Y.Float()/float64(2*max(c.form.SubstepRate, 240)) - floor
		total += b.Mass.Float() * ((speed*speed+swirl*swirl)/2 + g*height)
	}
	return total
}

func (c *trial) near(what string, got, want, tolerance float64) {
	c.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		c.Errorf("%s is %.6g, want %.6g within %.3g", what, got, want, tolerance)
	}
}

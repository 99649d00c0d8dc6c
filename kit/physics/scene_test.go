package physics

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

const gravity = 10.0

var (
	num  = fixed.FromFloat
	wood = ShapeDef{Friction: num(0.6)}
	plan = must(codec.For[World]())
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

func xy(x, y float64) fixed.Vec2 { return fixed.Vec2{X: num(x), Y: num(y)} }

func box(halfWidth, halfHeight float64) geom.Shape {
	return geom.BoxAround(fixed.Vec2{}, xy(halfWidth, halfHeight)).Shape()
}

func ball(radius float64) geom.Shape { return geom.Circle(fixed.Vec2{}, num(radius)) }

func rod(halfLength, radius float64) geom.Shape {
	return geom.Capsule(xy(-halfLength, 0), xy(halfLength, 0), num(radius))
}

func at(x, y float64) BodyDef { return BodyDef{Kind: Dynamic, Position: xy(x, y)} }

func thrown(x, y, speedX, speedY float64) BodyDef {
	return BodyDef{Kind: Dynamic, Position: xy(x, y), Velocity: xy(speedX, speedY)}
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
	return w, must(w.Add(BodyDef{Position: xy(0, -1)}, box(200, 1), wood))
}

// run steps at 60 Hz.
func (w *World) run(ticks int) {
	for range ticks {
		w.Step(60)
	}
}

func pyramid(rows int) *World {
	w, _ := floored()
	check(w.Configure(Config{Gravity: xy(0, -gravity), NoSleep: true}))
	for row := range rows {
		for i := range rows - row {
			must(w.Add(at(float64(i)-float64(rows-row-1)/2, float64(row)+0.5), box(0.5, 0.5), wood))
		}
	}
	return w
}

// pileUp drops one of everything into a bowl with a paddle, a sensor and every kind of joint.
func pileUp(seed uint64, count int) *World {
	w, dice := earth(), rng.New(seed, "pile")
	bowl := must(w.AddBody(BodyDef{}))
	check(w.AddChain(bowl, []fixed.Vec2{xy(7, 40), xy(7, 3), xy(4, 0), xy(0, 0.3), xy(-4, 0), xy(-7, 3), xy(-7, 40), xy(7, 40)}, wood))
	must(w.AddShape(bowl, geom.Circle(xy(0, 3), num(2)), ShapeDef{Sensor: true}))
	must(w.Add(BodyDef{Kind: Kinematic, Position: xy(4, 8), Spin: fixed.One}, rod(1, 0.2), wood))
	shapes := []geom.Shape{
		ball(0.4), box(0.5, 0.3), rod(0.4, 0.25), box(0.3, 0.3).Rounded(num(0.1)),
		must(geom.Polygon(xy(0, 0), xy(0.9, 0), xy(0.2, 0.7))),
	}
	var previous BodyID
	for i := range count {
		def := BodyDef{
			Kind: Dynamic, Position: fixed.V2(i%7*3-9, i/7*3+6).Scale(fixed.Half), Angle: dice.NumRange(0, fixed.Pi),
			Velocity: dice.InDisc(20 * fixed.One), Bullet: i%9 == 0, AngularDamping: fixed.One,
		}
		id := must(w.Add(def, shapes[i%len(shapes)], ShapeDef{
			Density: dice.NumRange(fixed.One, 8*fixed.One), Friction: dice.NumRange(0, fixed.One),
			Restitution: fixed.Num(i%3) * fixed.One / 4, ReportContacts: i%2 == 0,
		}))
		if kind := JointKind(i/7 + 1); i%7 == 1 && kind <= WheelJoint {
			drive := JointDrive{Spring: Spring{Hertz: fixed.Num(i%2) * 3 * fixed.One, Damping: fixed.Half}}
			if kind != WeldJoint {
				drive.Limit, drive.Motor = Limit{true, -fixed.Half, 2 * fixed.One}, Motor{MaxForce: fixed.One}
			}
			must(w.AddJoint(JointDef{Kind: kind, A: previous, B: id, Anchor: w.Body(previous).Position, End: def.Position, Axis: xy(1, 0), Drive: drive}))
		}
		previous = id
	}
	return w
}

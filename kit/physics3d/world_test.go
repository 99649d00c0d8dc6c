package physics3d

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/rng"
)

// fling throws small bodies about a level at 20 to 250 m/s, and counts those whose
// centre ever passes through it. They pass through each other.
func fling(t *testing.T, scenery geom3d.Shape, place fixed.Vec3, count int) (escaped int) {
	const volley = 100
	dice, bounds := rng.New(1, "fling"), scenery.Bounds(geom3d.At(place))
	shapes := []geom3d.Shape{ball(0.05), cube(0.05), rod(0.1, 0.04), cuboid(0.2, 0.03, 0.1), tetrahedron(0.15)}
	struck := 0
	for range count / volley {
		w := earth()
		must(w.Add(BodyDef{Position: place}, scenery, ShapeDef{Friction: fixed.Half, ReportContacts: true}))
		paths := map[BodyID]fixed.Vec3{}
		for len(paths) < volley {
			from := fixed.Vec3{X: dice.NumRange(bounds.Min.X, bounds.Max.X), Y: dice.NumRange(bounds.Min.Y, bounds.Max.Y), Z: dice.NumRange(bounds.Min.Z, bounds.Max.Z)}
			def := thrown(from, inBall(&dice, fixed.One).Normalize().Scale(dice.NumRange(20*fixed.One, 250*fixed.One)))
			_, aimed := geom3d.Ray{From: from, To: from.Add(def.Velocity.Scale(fixed.One / 8))}.Cast(scenery, geom3d.At(place))
			if !aimed || geom3d.Overlap(ball(0.3), geom3d.At(from), scenery, geom3d.At(place)) {
				continue
			}
			def.Rotation, def.Spin = anyRotation(&dice), inBall(&dice, 30*fixed.One)
			material := ShapeDef{Friction: dice.NumRange(0, fixed.One), Restitution: fixed.Num(dice.IntN(3)) * fixed.One * 2 / 5, Filter: Filter{Group: -1}}
			paths[must(w.Add(def, shapes[len(paths)%len(shapes)], material))] = from
		}
		through, hit := map[BodyID]bool{}, map[BodyID]bool{}
		// A straight line between two ticks may cut a corner that the body went round.
		w.solver.moved = func(slot int32, to fixed.Vec3) {
			id := w.form.bodyID(slot)
			if _, crossed := (geom3d.Ray{From: paths[id], To: to}).Cast(scenery, geom3d.At(place)); crossed {
				through[id] = true
				t.Logf("a %v went from %v to %v", w.Shape(w.AppendShapes(nil, id)[0]).Outline.Kind(), paths[id], to)
			}
			paths[id] = to
		}
		for range 12 {
			w.Step(60)
			for _, e := range w.Events() {
				hit[e.BodyB] = true
			}
		}
		escaped, struck = escaped+len(through), struck+len(hit)
	}
	if struck < count*9/10 {
		t.Errorf("only %d of %d struck the level", struck, count)
	}
	return escaped
}

func TestFastBodiesNeverPassThroughAHeightField(t *testing.T) {
	hills, corner := field(64, 1, func(x, z float64) float64 { return 3*math.Sin(x/3)*math.Cos(z/4) + (x*x+z*z)/50 })
	if escaped := fling(t, hills, corner, sized(100, 10_000)); escaped > 0 {
		t.Errorf("%d passed through", escaped)
	}
}

func TestFastBodiesNeverPassThroughABuilding(t *testing.T) {
	folder := os.Getenv("LOCKSTEP_MESHES")
	if folder == "" {
		t.Skip("set LOCKSTEP_MESHES to a folder that holds building.obj")
	}
	building := must(level.Load(filepath.Join(folder, "building.obj"), level.Options{}))
	if escaped := fling(t, must(geom3d.Mesh(building.Vertices, building.Triangles)), zero, sized(100, 10_000)); escaped > 0 {
		t.Errorf("%d passed through", escaped)
	}
}

func TestABulletNeverOverlapsWhatItStrikes(t *testing.T) {
	var w World
	def := thrown(xy(-1.3, 0), xy(5, 0))
	def.Bullet = true
	a, b := must(w.Add(def, cube(0.5), wood)), must(w.Add(at(0, 0, 0), cube(0.5), wood))
	for range 30 {
		w.Step(60)
		near(t, "the overlap", min(w.Body(b).Position.X-w.Body(a).Position.X-fixed.One, 0), 0, 0.001)
	}
	near(t, "the struck cube's speed", w.Body(b).Velocity.X, 2.5, 0.01)
}

func TestSleepersWakeWhenDisturbed(t *testing.T) {
	for name, disturb := range map[string]func(w *World, ground, lower BodyID){
		"impulse":        func(w *World, _, lower BodyID) { w.ApplyImpulse(lower, xy(9000, 0), xy(0, 0.5)) },
		"removal":        func(w *World, _, lower BodyID) { w.RemoveBody(lower) },
		"ground removed": func(w *World, ground, _ BodyID) { w.RemoveBody(ground) },
		"ground moved":   func(w *World, ground, _ BodyID) { w.Teleport(ground, xy(0, -3), fixed.Quat{}) },
		"filter":         func(w *World, _, lower BodyID) { w.SetFilter(w.AppendShapes(nil, lower)[0], Filter{Ignores: 1}) },
		"gravity":        func(w *World, _, _ BodyID) { check(w.Configure(Config{Gravity: xy(0, gravity)})) },
		"blow":           func(w *World, _, _ BodyID) { must(w.Add(thrown(xy(-5, 1.5), xy(100, 0)), ball(0.2), wood)) },
	} {
		w, ground := floored()
		lower, upper := must(w.Add(at(0, 0.5, 0), cube(0.5), wood)), must(w.Add(at(0, 1.5, 0), cube(0.5), wood))
		if w.ticksToSleep(120) == 120 {
			t.Fatal("they did not sleep")
		}
		disturb(w, ground, lower)
		w.run(30)
		if moved := w.Body(upper).Position.Dist(xy(0, 1.5)); moved < fixed.One/5 {
			t.Errorf("%s moved the upper cube only %v", name, moved)
		}
	}
}

func TestFilters(t *testing.T) {
	for _, c := range []struct {
		a, b    Filter
		collide bool
	}{
		{Filter{}, Filter{}, true},
		{Filter{Category: 2}, Filter{Ignores: 2}, false},
		{Filter{Ignores: 1}, Filter{}, false},
		{Filter{Group: -3}, Filter{Group: -3}, false},
		{Filter{Group: -3}, Filter{Group: -4}, true},
		{Filter{Group: 3, Ignores: 1}, Filter{Group: 3}, true},
	} {
		w := earth()
		must(w.Add(BodyDef{}, cube(1), ShapeDef{Filter: c.a}))
		id := must(w.Add(at(0, 2, 0), ball(0.5), ShapeDef{Filter: c.b}))
		w.run(60)
		if (w.Body(id).Position.Y > 0) != c.collide {
			t.Errorf("%+v and %+v: the ball is at %v", c.a, c.b, w.Body(id).Position)
		}
	}
}

func TestEventsTellTheStoryOfAFallIntoACorner(t *testing.T) {
	w := earth()
	id := must(w.Add(thrown(xy(0, 5.5), xy(3, 0)), ball(0.5), wood))
	room := must(w.Add(BodyDef{Position: xy(0, 5.5)}, crate(5.5), ShapeDef{ReportContacts: true}))
	must(w.Add(BodyDef{Position: xy(2, 3)}, cube(0.5), ShapeDef{Sensor: true}))
	var story []EventKind
	listen := func() {
		w.Step(60)
		for _, e := range w.Events() {
			story = append(story, e.Kind)
			if e.Kind == TouchBegan {
				near(t, "the speed of the landing", e.Speed, 10, 0.1)
				near(t, "the normal's error", e.Normal.Dist(xy(0, -1)), 0, 1e-6)
				near(t, "the height of the point", e.Point.Y, 0, 0.011)
			}
		}
	}
	for range 150 {
		listen()
	}
	if touching := w.AppendContacts(nil, id); len(touching) != 2 || touching[0].BodyA != id || touching[1].BodyB != room {
		t.Errorf("in the corner it touches %+v", touching)
	}
	w.RemoveBody(id)
	listen()
	if want := []EventKind{SensorEntered, SensorLeft, TouchBegan, TouchEnded}; !slices.Equal(story, want) {
		t.Errorf("the events were %v, want %v", story, want)
	}
}

func TestQueriesFindTheNearestAdmittedShape(t *testing.T) {
	var w World
	gate := must(w.Add(BodyDef{Position: xy(2, 0)}, cube(0.5), ShapeDef{Sensor: true}))
	glass := must(w.Add(at(5, 0, 0), ball(1), ShapeDef{Filter: Filter{Category: 2}}))
	wall := must(w.Add(BodyDef{Position: xy(9, 0), Rotation: aboutZ(math.Pi / 2)}, cuboid(3, 1, 3), wood.at(xy(0, -1))))
	for filter, want := range map[QueryFilter]struct {
		body     BodyID
		distance float64
	}{{}: {glass, 4}, {Sensors: true}: {gate, 1.5}, {Ignores: 2}: {wall, 9}, {Skip: glass}: {wall, 9}} {
		ray, _ := w.CastRay(geom3d.Ray{To: xy(1e6, 0)}, filter)
		swept, _ := w.CastShape(cube(0.25), geom3d.Transform{}, xy(20, 0), filter)
		if ray.Body != want.body || swept.Body != want.body || w.BodyOf(ray.Shape) != want.body {
			t.Errorf("%+v finds %v and %v", filter, ray.Body, swept.Body)
		}
		near(t, "the ray's length", ray.Distance, want.distance, 1e-4)
		near(t, "the cube's way", swept.Distance, want.distance-0.25, 1e-3)
	}
	inside, beside := geom3d.At(xyz(5.5, 0.5, 0.5)), geom3d.At(xyz(5.7, 0.7, 0.7))
	if len(w.Overlapping(nil, ball(0), inside, QueryFilter{})) != 1 || len(w.Overlapping(nil, ball(0), beside, QueryFilter{})) != 0 {
		t.Error("a point in or beside the ball is misjudged")
	}
	everywhere := geom3d.Bounds{Min: fixed.Vec3{X: fixed.Min, Y: fixed.Min, Z: fixed.Min}, Max: fixed.Vec3{X: fixed.Max, Y: fixed.Max, Z: fixed.Max}}
	if found := w.InBounds(nil, everywhere, QueryFilter{Sensors: true}); len(found) != 3 {
		t.Errorf("all of space holds %v", found)
	}
}

func TestStaleIDsNameNothing(t *testing.T) {
	w, ground := floored()
	old := must(w.Add(at(0, 1, 0), ball(1), wood))
	shape, joint := w.AppendShapes(nil, old)[0], must(w.AddJoint(JointDef{Kind: BallJoint, A: ground, B: old}))
	w.RemoveBody(old)
	must(w.AddJoint(JointDef{Kind: BallJoint, A: ground, B: must(w.Add(at(0, 1, 0), ball(1), wood))}))
	before := plan.Hash(w)
	for _, id := range []BodyID{old, 0, 1<<64 - 1} {
		w.RemoveBody(id)
		w.Teleport(id, xy(1, 1), fixed.Quat{})
		w.SetVelocity(id, xy(1, 1), xy(1, 1))
		w.ApplyForce(id, xy(1, 1), zero)
		w.ApplyImpulse(id, xy(1, 1), zero)
		_, err := w.AddShape(id, ball(1), wood)
		if !errors.Is(err, ErrNotFound) || w.Body(id) != (Body{}) || w.MassAt(id, zero, xy(1, 0)) != 0 || w.Inertia(id) != (fixed.Mat3{}) {
			t.Errorf("%v names something", id)
		}
	}
	w.RemoveShape(shape)
	w.RemoveJoint(joint)
	if !errors.Is(w.SetDrive(joint, JointDrive{}), ErrNotFound) || w.Shape(shape) != (Shape{}) || w.Joint(joint) != (Joint{}) || plan.Hash(w) != before {
		t.Error("a stale id did something")
	}
}

func TestDefinitionsOutOfRangeAreErrorsThatLeaveNothingBehind(t *testing.T) {
	w, ground := floored()
	id := must(w.Add(at(0, 1, 0), ball(1), wood))
	add := func(body BodyDef, outline geom3d.Shape, def ShapeDef) error {
		_, err := w.Add(body, outline, def)
		return err
	}
	join := func(def JointDef) error {
		def.A, def.B = ground, id
		_, err := w.AddJoint(def)
		return err
	}
	for want, err := range map[string]error{
		"Position":         add(at(0, 2e6, 0), ball(1), wood),
		"Spin":             add(BodyDef{Kind: Dynamic, Spin: xyz(100, 100, 0)}, ball(1), wood),
		"can't move":       add(BodyDef{Velocity: xy(1, 0)}, ball(1), wood),
		"Locks":            add(BodyDef{Locks: 64}, ball(1), wood),
		"thickness":        add(at(0, 0, 0), cuboid(1, 0.001, 1), wood),
		"extent":           add(at(0, 0, 0), cuboid(65, 1, 1), wood),
		"mass":             add(at(0, 0, 0), cube(30), wood),
		"can't be dynamic": add(at(0, 0, 0), crate(1), wood),
		"be a sensor":      add(BodyDef{}, crate(1), ShapeDef{Sensor: true}),
		"Offset":           add(BodyDef{}, ball(1), wood.at(xy(5000, 0))),
		"Friction":         add(BodyDef{}, ball(1), ShapeDef{Friction: -1}),
		"needs an Axis":    join(JointDef{Kind: HingeJoint}),
		"takes a Cone":     join(JointDef{Kind: WeldJoint, Drive: JointDrive{Cone: fixed.One}}),
		"not Enabled":      join(JointDef{Kind: BallJoint, Drive: JointDrive{Limit: Limit{Upper: fixed.One}}}),
		"anchor":           join(JointDef{Kind: BallJoint, Anchor: xy(100, 0)}),
		"Substeps":         w.Configure(Config{Substeps: 17}),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %q, which lacks %q", fmt.Sprint(err), want)
		}
	}
	if bodies, joints := len(w.AppendBodies(nil)), len(w.AppendJoints(nil)); bodies != 2 || joints != 0 {
		t.Errorf("there are %d bodies and %d joints", bodies, joints)
	}
}

func TestExtremesSaturateAndAreCounted(t *testing.T) {
	var w World
	id, huge := must(w.Add(at(999_990, 0, 0), cuboid(0.1, 0.2, 0.3), wood)), fixed.Vec3{X: fixed.Max, Y: fixed.Max, Z: fixed.Min}
	w.ApplyImpulse(id, huge, zero)
	for range 30 {
		w.ApplyForce(id, huge, huge)
		w.Step(60)
	}
	b := w.Body(id)
	if b.Center.X != MaxPosition || b.Velocity.Y != MaxSpeed || b.Velocity.Z != -MaxSpeed || b.Spin.Len() > MaxSpin*101/100 || w.Saturations() == 0 {
		t.Errorf("it is %+v after %d saturations", b, w.Saturations())
	}
}

func TestContactsWorkAtTheEdgeOfTheWorldAndOfALevel(t *testing.T) {
	w, corner := earth(), xyz(998_000, -998_000, 998_000)
	must(w.Add(BodyDef{Position: corner, Rotation: fixed.QuatFromAxisAngle(xy(0, 1), num(0.01))}, cube(1000), wood))
	start := corner.Add(xyz(980, 1001, 980))
	lower, upper := must(w.Add(thrown(start, zero), cube(0.5), wood)), must(w.Add(thrown(start.Add(xy(0.1, 1.5)), zero), cuboid(0.2, 0.1, 0.3), wood))
	if w.ticksToSleep(300) == 300 {
		t.Error("they did not sleep")
	}
	near(t, "the lower's height", w.Body(lower).Position.Y-corner.Y, 1000.5, 0.002)
	near(t, "the upper's height", w.Body(upper).Position.Y-corner.Y, 1001.1, 0.002)
}

func TestWhateverAGameDoesItsKeyframeLoadsAndHasTheSameFuture(t *testing.T) {
	forSeeds(t, 12, func(c *trial) {
		c.fall(gravity)
		c.ground(wood)
		wild := func() fixed.Vec3 { return inBall(&c.dice, fixed.One<<oneOf(c, 0, 1, 2, 2, 5, 29)) }
		for range 40 {
			bodies := c.AppendBodies(nil)
			a, b := oneOf(c, append(bodies, 0)...), oneOf(c, append(bodies, 0)...)
			material := ShapeDef{Density: num(c.spread(0.01, 30_000)), Friction: num(c.between(0, 4)), Restitution: num(oneOf(c, 0, 1.0)), Sensor: c.dice.IntN(8) == 0}
			// Errors are expected, and must leave the world sound.
			switch c.dice.IntN(9) {
			case 0, 1, 2:
				def := BodyDef{Kind: oneOf(c, Dynamic, Dynamic, Kinematic), Position: wild(), Velocity: wild(), Spin: wild(), Locks: Locks(oneOf(c, 0, c.dice.IntN(64)))}
				_, _ = c.Add(def, cuboid(c.spread(0.01, 60), c.spread(0.01, 3), c.spread(0.01, 3)), material)
			case 3:
				_, _ = c.AddShape(a, c.anyShape(c.spread(0.01, 30)), material.at(wild()))
			case 4:
				drive := oneOf(c, JointDrive{}, JointDrive{Motor: Motor{MaxSpeed, fixed.Max}}, JointDrive{Spring: Spring{Hertz: maxHertz}}, JointDrive{Limit: Limit{Enabled: true}})
				_, _ = c.AddJoint(JointDef{Kind: JointKind(1 + c.dice.IntN(5)), A: a, B: b, Anchor: wild(), End: wild(), Axis: wild(), Drive: drive})
			case 5:
				c.Teleport(a, wild(), fixed.Quat{X: wild().X, W: wild().Y})
			case 6:
				c.ApplyImpulse(a, wild(), wild())
				c.ApplyForce(b, wild(), wild())
			case 7:
				c.RemoveShape(oneOf(c, append(c.AppendShapes(nil, a), 0)...))
			default:
				check(c.Configure(Config{Gravity: xy(0, -gravity), Substeps: c.dice.IntN(5)}))
			}
			var loaded World
			if err := plan.Decode(plan.Append(nil, c.World), &loaded); err != nil {
				c.Fatal(err)
			}
			c.Step(c.rate)
			loaded.Step(c.rate)
			if plan.Hash(&loaded) != plan.Hash(c.World) {
				c.Fatal("the loaded world diverged")
			}
		}
	})
}

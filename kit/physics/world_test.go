package physics

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

func TestFastBodiesStayInsideThinWalls(t *testing.T) {
	corners := []fixed.Vec2{xy(-5, -5), xy(-5, 5), xy(5, 5), xy(5, -5), xy(-5, -5)}
	dice := rng.New(1, "fast")
	for i := range 120 {
		w := new(World)
		room := must(w.AddBody(BodyDef{Kind: BodyKind(i / 60)}))
		if i%2 == 0 {
			check(w.AddChain(room, corners, wood))
		} else {
			for side := range 4 {
				must(w.AddShape(room, geom.Segment(corners[side], corners[side+1]), wood))
			}
		}
		def := BodyDef{Kind: Dynamic, Velocity: dice.Direction().Scale(num(250)), Spin: dice.NumRange(num(-60), num(60))}
		shape := []geom.Shape{ball(0.02), box(0.3, 0.3), rod(1, 0.05)}[i%3]
		id := must(w.Add(def, shape, ShapeDef{Friction: num(0.2), Restitution: num(0.9)}))
		for tick := range 100 {
			w.Step(tickRates[i%5%3])
			if at := w.Body(id).Position; max(at.X.Abs(), at.Y.Abs()) > 5*fixed.One {
				t.Fatalf("body %d escaped to %v on tick %d", i, at, tick)
			}
		}
	}
}

func TestFastBodiesAreSweptAgainstDynamicOnes(t *testing.T) {
	w := new(World)
	plank := must(w.Add(at(5, 0), box(0.05, 2), wood))
	shot := must(w.Add(thrown(0, 0, 200, 0), box(0.05, 0.05), wood))
	w.run(10)
	near(t, "the plank's speed", w.Body(plank).Velocity.X, 200.0/41, 0.05)
	near(t, "the shot's speed", w.Body(shot).Velocity.X, 200.0/41, 0.05)
}

func TestABulletNeverOverlapsWhatItStrikes(t *testing.T) {
	for isBullet, want := range map[bool]float64{false: 0.06, true: 0} {
		w := new(World)
		crate := must(w.Add(at(1.04, 0), box(0.5, 0.5), wood))
		shot := must(w.Add(BodyDef{Kind: Dynamic, Velocity: xy(6, 0), Bullet: isBullet}, box(0.5, 0.5), wood))
		w.run(1)
		near(t, "the overlap", fixed.One-w.Body(crate).Position.X+w.Body(shot).Position.X, want, 0.001)
	}
}

func TestShapesSlideAlongAChainWithoutCatching(t *testing.T) {
	for _, speed := range []float64{3, 60} {
		for _, shape := range []geom.Shape{box(0.5, 0.5), ball(0.5), rod(0.5, 0.5)} {
			w := earth()
			var ground []fixed.Vec2
			for x := 400; x > -5; x-- {
				ground = append(ground, xy(float64(x)/3, 0))
			}
			check(w.AddChain(must(w.AddBody(BodyDef{})), ground, ShapeDef{}))
			id := must(w.Add(thrown(0, 0.48, speed, 0), shape, ShapeDef{}))
			w.run(120)
			near(t, "distance", w.Body(id).Position.X, 2*speed, speed/1000)
			near(t, "height", w.Body(id).Position.Y, 0.5, 0.002)
		}
	}
}

func TestChainLetsBodiesThroughFromBehind(t *testing.T) {
	w := earth()
	check(w.AddChain(must(w.AddBody(BodyDef{})), []fixed.Vec2{xy(5, 0), xy(-5, 0)}, wood))
	id := must(w.Add(thrown(0, -2, 0, 12), box(0.5, 0.5), wood))
	w.run(240)
	near(t, "height", w.Body(id).Position.Y, 0.5, 0.005)
}

func TestSleepersWakeWhenDisturbed(t *testing.T) {
	for name, disturb := range map[string]func(w *World, ground, bottom BodyID){
		"an impulse":       func(w *World, _, bottom BodyID) { w.ApplyImpulse(bottom, xy(5, 0), xy(0, 0.5)) },
		"a removal":        func(w *World, _, bottom BodyID) { w.RemoveBody(bottom) },
		"a teleport":       func(w *World, _, bottom BodyID) { w.Teleport(bottom, xy(-9, 0.5), 0) },
		"the ground going": func(w *World, ground, _ BodyID) { w.Teleport(ground, xy(0, -5), 0) },
		"a thrown ball":    func(w *World, _, _ BodyID) { must(w.Add(thrown(-1.2, 0.6, 9, 0), ball(0.5), wood)) },
		"a new wall":       func(w *World, _, _ BodyID) { must(w.Add(BodyDef{Position: xy(0.9, 0.5)}, box(0.5, 0.4), wood)) },
		"a filter": func(w *World, _, bottom BodyID) {
			for shape := range w.Shapes(bottom) {
				w.SetFilter(shape, Filter{Ignores: 1})
			}
		},
	} {
		w, ground := floored()
		bottom := must(w.Add(at(0, 0.5), box(0.5, 0.5), wood))
		must(w.Add(at(0, 1.5), box(0.5, 0.5), wood))
		top := must(w.Add(at(0, 2.5), box(0.5, 0.5), wood))
		apart := must(w.Add(at(20, 0.5), box(0.5, 0.5), wood))
		w.run(60)
		asleep := plan.Hash(w)
		w.run(5)
		if w.Body(top).Awake || plan.Hash(w) != asleep {
			t.Fatal("the stack did not sleep")
		}
		disturb(w, ground, bottom)
		w.run(4)
		if !w.Body(top).Awake || w.Body(apart).Awake != (name == "the ground going") {
			t.Errorf("after %s the top is awake: %v, and the far box: %v", name, w.Body(top).Awake, w.Body(apart).Awake)
		}
	}
}

func TestFilters(t *testing.T) {
	for _, c := range []struct {
		wall, ball Filter
		blocked    bool
	}{
		{Filter{}, Filter{}, true},
		{Filter{Category: 2}, Filter{Ignores: 2}, false},
		{Filter{Ignores: 1}, Filter{}, false},
		{Filter{Ignores: 4}, Filter{Category: 2}, true},
		{Filter{Group: -1}, Filter{Group: -1}, false},
		{Filter{Group: 1, Ignores: 1}, Filter{Group: 1}, true},
	} {
		w := new(World)
		must(w.Add(BodyDef{}, box(0.5, 5), ShapeDef{Filter: c.wall}))
		id := must(w.Add(thrown(-3, 0, 30, 0), ball(0.5), ShapeDef{Filter: c.ball}))
		w.run(30)
		if (w.Body(id).Position.X < 0) != c.blocked {
			t.Errorf("%+v: the ball ended at %v", c, w.Body(id).Position)
		}
	}
}

func TestEventsTellTheStoryOfAFall(t *testing.T) {
	w, ground := floored()
	id := must(w.Add(at(3, 5.5), ball(0.5), ShapeDef{ReportContacts: true}))
	gate := must(w.Add(BodyDef{Position: xy(3, 3)}, box(1, 0.1), ShapeDef{Sensor: true}))
	var story []Event
	for range 120 {
		w.Step(60)
		story = append(story, w.Events()...)
	}
	if touching := slices.Collect(w.Contacts(id)); len(touching) != 1 || touching[0].BodyB != ground || touching[0].Normal != xy(0, -1) {
		t.Errorf("the ball touches %+v", touching)
	}
	w.RemoveBody(id)
	w.Step(60)
	story = append(story, w.Events()...)
	if !slices.EqualFunc(story, []EventKind{SensorEntered, SensorLeft, TouchBegan, TouchEnded}, func(e Event, kind EventKind) bool {
		return e.Kind == kind && e.BodyB == id && (e.BodyA == gate) == (kind >= SensorEntered)
	}) {
		t.Fatalf("events were %+v", story)
	}
	near(t, "speed of impact", story[2].Speed, 10, 0.2)
	near(t, "place of impact", story[2].Point.Dist(xy(3, 0)), 0, 0.1)
}

func TestQueriesFindTheNearestAdmittedShape(t *testing.T) {
	w := new(World)
	far := must(w.Add(BodyDef{Position: xy(10, 0), Angle: fixed.Pi / 4}, box(1, 1), wood))
	nearer := must(w.Add(at(5, 0), ball(1), ShapeDef{Filter: Filter{Category: 2}}))
	gate := must(w.Add(BodyDef{Position: xy(2, 0)}, ball(1), ShapeDef{Sensor: true}))
	check(w.AddChain(must(w.AddBody(BodyDef{})), []fixed.Vec2{xy(0.5, -5), xy(0.5, 5)}, wood))
	for _, c := range []struct {
		filter   QueryFilter
		body     BodyID
		distance float64
	}{{QueryFilter{}, nearer, 4}, {QueryFilter{Sensors: true}, gate, 1}, {QueryFilter{Ignores: 2}, far, 8.58579}, {QueryFilter{Skip: nearer}, far, 8.58579}} {
		hit, _ := w.CastRay(geom.Ray{To: xy(20, 0)}, c.filter)
		wide, _ := w.CastShape(ball(0.25), xy(20, 0), c.filter)
		if hit.Body != c.body || wide.Body != c.body || w.BodyOf(hit.Shape) != c.body {
			t.Errorf("%+v hit %v and %v, want %v", c.filter, hit.Body, wide.Body, c.body)
		}
		near(t, "ray's distance", hit.Distance, c.distance, 1e-4)
		near(t, "ball's distance", wide.Distance, c.distance-0.25, 1e-4)
	}
	if _, ok := w.CastRay(geom.Ray{From: xy(1, 0)}, QueryFilter{}); !ok {
		t.Error("a ray passed through the front of the chain")
	}
	w.Teleport(nearer, xy(9.2, 0.8), 0)
	if found := w.Overlapping(nil, geom.Circle(xy(9.1, 0.9), 0), QueryFilter{}); len(found) != 1 || w.BodyOf(found[0]) != nearer {
		t.Errorf("found %v at the point", found)
	}
}

func TestStaleIDsNameNothing(t *testing.T) {
	w, ground := floored()
	old := must(w.Add(at(0, 5), ball(1), wood))
	shape, hinge := slices.Collect(w.Shapes(old))[0], must(w.AddJoint(JointDef{Kind: RevoluteJoint, A: ground, B: old}))
	w.ApplyTorque(old, fixed.One)
	w.RemoveBody(old)
	heir := must(w.Add(at(0, 5), ball(1), wood))
	before := plan.Hash(w)
	for _, id := range []BodyID{old, 0, 1<<64 - 1, 1 << 31} {
		w.ApplyImpulse(id, xy(1, 0), xy(0, 0))
		w.Teleport(id, xy(1, 1), 0)
		w.RemoveBody(id)
		if _, err := w.AddShape(id, ball(1), wood); !errors.Is(err, ErrNotFound) || w.Exists(id) || w.Body(id) != (Body{}) {
			t.Errorf("%v still names a body", id)
		}
	}
	if got := fmt.Sprint(old, heir, shape, hinge, BodyID(0)); got != "body 1v1 body 1v2 shape 1v1 joint 0v1 body none" {
		t.Errorf("the ids print as %s", got)
	}
	w.RemoveShape(shape)
	if w.Joint(hinge) != (Joint{}) || plan.Hash(w) != before {
		t.Error("a stale id reached the world")
	}
	w.Step(60)
	near(t, "the new body's spin", w.Body(heir).Spin, 0, 0)
}

func TestRemovedShapesLeaveNothingBehind(t *testing.T) {
	w := new(World)
	keeper := must(w.Add(at(0, 0), box(1, 2), wood))
	for i := range 5000 {
		w.RemoveShape(must(w.AddShape(keeper, box(1+float64(i)/1000, 1).Translate(xy(3, 0)), wood)))
	}
	near(t, "mass", w.Body(keeper).Mass, 8, 1e-6)
	near(t, "width", w.Outline(slices.Collect(w.Shapes(keeper))[0]).Bounds().Max.X, 1, 1e-6)
	if size := len(plan.Append(nil, w)); size > 20_000 {
		t.Errorf("one box takes %d bytes", size)
	}
}

func TestDefinitionsOutOfRangeAreErrors(t *testing.T) {
	w, ground := floored()
	crate := must(w.Add(at(0, 1), box(1, 1), wood))
	before := plan.Hash(w)
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"Gravity is -2000":      w.Configure(Config{Gravity: xy(0, -2000)}),
		"Substeps is 17":        w.Configure(Config{Substeps: 17}),
		"Position is 2e+06":     failure(w.AddBody(at(0, 2e6))),
		"Velocity is -300":      failure(w.AddBody(thrown(0, 0, -300, 0))),
		"static body can't":     failure(w.AddBody(BodyDef{Spin: fixed.One})),
		"half thickness is":     failure(w.AddShape(crate, geom.Segment(xy(0, 0), xy(1, 0)), wood)),
		"point of the shape is": failure(w.AddShape(crate, box(65, 1), wood)),
		"radius is":             failure(w.AddShape(ground, geom.Circle(xy(0, 0), fixed.Max), wood)),
		"mass is 4e+06":         failure(w.AddShape(crate, box(10, 10), ShapeDef{Density: num(10_000)})),
		"Friction is -1":        failure(w.AddShape(crate, ball(1), ShapeDef{Friction: -fixed.One})),
		"edge shorter":          failure(w.AddShape(ground, box(1, 1e-4), wood)),
		"can't be dynamic":      w.AddChain(crate, []fixed.Vec2{xy(0, 0), xy(1, 0)}, wood),
		"points 1 and 2":        w.AddChain(ground, []fixed.Vec2{xy(0, 0), xy(1, 0), xy(1, 0)}, wood),
		"at point 1":            w.AddChain(ground, []fixed.Vec2{xy(0, 0), xy(1001, 0)}, wood),
		"needs an Axis":         failure(w.AddJoint(JointDef{Kind: WheelJoint, A: ground, B: crate})),
		"two different":         failure(w.AddJoint(JointDef{Kind: WeldJoint, A: crate, B: crate})),
		"offset from body B":    failure(w.AddJoint(JointDef{Kind: WeldJoint, A: ground, B: crate, Anchor: xy(99, 0)})),
		"Limit.Upper is 0":      failure(w.AddJoint(JointDef{Kind: RevoluteJoint, A: ground, B: crate, Drive: JointDrive{Limit: Limit{true, 1, 0}}})),
		"Wheelbase is 0":        failure(w.NewVehicle(crate, VehicleDef{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if plan.Hash(w) != before {
		t.Error("a refused definition changed the world")
	}
}

func TestExtremesSaturateAndAreCounted(t *testing.T) {
	for name, abuse := range map[string]func(*World, BodyID){
		"impulse":  func(w *World, id BodyID) { w.ApplyImpulse(id, fixed.Vec2{X: fixed.Max}, fixed.Vec2{Y: fixed.Min}) },
		"force":    func(w *World, id BodyID) { w.ApplyForce(id, fixed.Vec2{X: fixed.Max}, fixed.Vec2{Y: fixed.Min}) },
		"velocity": func(w *World, id BodyID) { w.SetVelocity(id, fixed.Vec2{X: fixed.Max}, fixed.Max) },
	} {
		w := new(World)
		id := must(w.Add(at(999_990, 0), ball(MinSize.Float()), wood))
		for range 10 {
			abuse(w, id)
			abuse(w, id)
			w.Step(60)
		}
		if b := w.Body(id); b.Velocity.X != MaxSpeed || b.Position.X != MaxPosition || (b.Spin-MaxSpin).Abs() > fixed.One/100 || w.Saturations() == 0 {
			t.Errorf("the largest %s gives %+v and %d saturations", name, b, w.Saturations())
		}
	}
}

func TestLightBodyIsNotCrushedThroughAWall(t *testing.T) {
	for _, shape := range []geom.Shape{ball(0.3), box(0.3, 0.3)} {
		w := new(World)
		check(w.AddChain(must(w.AddBody(BodyDef{})), []fixed.Vec2{xy(5, 0), xy(-5, 0)}, ShapeDef{Filter: Filter{Category: 2}}))
		light := must(w.Add(at(0, 0.3), shape, wood))
		must(w.Add(thrown(0, 1.6, 0, -2), box(3, 1), ShapeDef{Density: num(10_000), Filter: Filter{Ignores: 2}}))
		w.run(120)
		if w.Body(light).Position.Y <= 0 {
			t.Errorf("it ended at %v", w.Body(light).Position)
		}
	}
}

func TestContactsWorkAtTheEdgeOfTheWorld(t *testing.T) {
	w := earth()
	ground := BodyDef{Position: xy(998_000, -999_000), Angle: fixed.Pi / 4}
	must(w.Add(ground, geom.Segment(xy(-1000, 1000), xy(1000, -1000)), wood))
	id := must(w.Add(at(999_400, -998_998), box(0.5, 0.5), wood))
	w.run(120)
	near(t, "distance from its place", w.Body(id).Position.Dist(xy(999_400, -998_999.5)), 0, 0.005)
}

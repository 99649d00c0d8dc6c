package frozen

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"testing"
	"time"

	"github.com/lockstep/lockstep/kit/crowd"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/nav/level"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/kit/timer"
)

// A digest sums up results, so that a difference names the package that gave them.
// It takes numbers and the fields of structs that are picked out by name, since
// a struct of the kit's may gain fields.
type digest uint32

func (d *digest) add(results ...any) {
	*d = digest(crc32.Update(uint32(*d), crc32.IEEETable, fmt.Appendln(nil, results...)))
}

// tour covers the kit's results and stored forms that the other games leave out.
type tour struct {
	Dice rng.Stream
	Key  rng.Key

	Things ecs.World[parts]
	Kinds  ecs.Templates[kind]
	Tasks  timer.Queue[int32]

	Grid   nav.Grid
	Change nav.Change
	Field  nav.FlowField
	Agents crowd.Crowd[struct{}]

	Shape  geom.Shape
	Places geom.Index[int16]

	Yard   physics.World
	Car    physics.Vehicle
	Hinge  physics.JointID
	Crates []physics.BodyID

	Fixed, Rng, ECS, Timer, Geom, Nav, Level, Crowd, Physics digest
}

type parts struct {
	Load   ecs.Column[int32]
	Asleep ecs.Column[struct{}]
}

type kind struct{ Load int32 }

func (k kind) Apply(c *parts, row ecs.Row) { c.Load.Set(row, k.Load) }

// levels holds a level of each format. The mask's pixels lie either side of mid-grey and of half opaque.
var levels = []string{
	"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
	"\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x04\x00\x00\x00\x01\x08\x04\x00\x00\x00\x53" +
		"\x35\xc7\x46\x00\x00\x00\x11\x49\x44\x41\x54\x78\xda\x63\xa8\xff\xdf\xf0\x9f\xa1\x9e\xa1\x01\x00\x14\xf2\x03\xfd\x75\xe0" +
		"\x75\x20\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82",
	`<map orientation="orthogonal" width="3" height="2"><tileset firstgid="1">
	<tile id="1"><properties><property name="collides" value="true"/></properties></tile>
	<tile id="2"><properties><property name="mud" value="5"/></properties></tile></tileset>
	<layer><data encoding="csv">1,2,3,2147483650,0,1</data></layer></map>`,
	`{"orientation": "isometric", "width": 2, "height": 1, "layers": [{"type": "tilelayer", "encoding": "base64",
	"data": "AAAAAAcAAAA=", "properties": [{"name": "collides", "value": true}]}]}`,
}

func (t *tour) begin(seed uint64) error {
	t.Dice, t.Key = rng.New(seed, "tour"), rng.NewKey(seed, "tour")
	for _, file := range levels {
		grid := must(level.Parse([]byte(file), level.Options{CostProperty: "mud"}))
		t.Level.add(grid.Width(), grid.Costs())
	}
	t.Grid = must(nav.FromCosts(12, 10, slices.Repeat([]uint8{1, 1, 1, 4, 1, 1, 1, 1}, 15)))
	t.Agents = must(crowd.New[struct{}](&t.Grid, crowd.Config{CellSize: 2}))
	t.Tasks.Every(timer.Ticks(110*time.Millisecond, tickRate), 0)

	wall := must(t.Yard.AddBody(physics.BodyDef{}))
	must(t.Yard.AddShape(wall, geom.Circle(fixed.V2(3, 0), 2*fixed.One), physics.ShapeDef{Sensor: true}))
	car := must(t.Yard.Add(physics.BodyDef{Kind: physics.Dynamic}, geom.BoxAround(fixed.Vec2{}, fixed.V2(2, 1)).Shape(), physics.ShapeDef{}))
	t.Car = must(t.Yard.NewVehicle(car, physics.VehicleDef{
		Engine: 90 * fixed.One, Reverse: 60 * fixed.One, Brakes: 50 * fixed.One, Rolling: fixed.One, Drag: fixed.Half, Wheelbase: 3 * fixed.One,
		MaxSteer: fixed.Half, SteerRate: 4 * fixed.One, FrontGrip: 9 * fixed.One, RearGrip: 9 * fixed.One, HandbrakeGrip: 3 * fixed.One,
	}))
	door := must(t.Yard.Add(physics.BodyDef{Kind: physics.Dynamic, Position: fixed.V2(-4, 4)}, geom.Capsule(fixed.Vec2{}, fixed.V2(2, 0), fixed.Half), physics.ShapeDef{}))
	t.Hinge = must(t.Yard.AddJoint(physics.JointDef{Kind: physics.RevoluteJoint, A: wall, B: door, Anchor: fixed.V2(-4, 4)}))
	must(t.Yard.Add(physics.BodyDef{Kind: physics.Kinematic, Position: fixed.V2(4, -5), Spin: fixed.One}, geom.Capsule(fixed.Vec2{}, fixed.V2(2, 0), fixed.Half), physics.ShapeDef{}))
	return errors.Join(
		t.Yard.AddChain(wall, []fixed.Vec2{fixed.V2(-8, -8), fixed.V2(-8, 8), fixed.V2(8, 8), fixed.V2(8, -8), fixed.V2(-8, -8)}, physics.ShapeDef{}),
		t.Kinds.Register("0", kind{1}),
	)
}

func (t *tour) poke(p poke) error {
	if key := fmt.Sprint(p.At % 4); !t.Kinds.Unregister(key) {
		return t.Kinds.Register(key, kind{int32(p.At)})
	}
	return nil
}

func (t *tour) step(f *frame) {
	t.stepNumbers(f)
	t.stepEntities(f)
	t.stepShapes()
	t.stepRoutes(f)
	t.stepYard(f)
}

func (t *tour) stepNumbers(f *frame) {
	number := func() fixed.Num { return fixed.Num(t.Dice.Uint64()) >> (24 + t.Dice.IntN(10)) }
	a, b, c := number(), number(), number()
	t.Fixed.add(a.Floor(), a.Ceil(), a.Trunc(), a.Round(), a.Int(), a.Sign(), a.Mod(b), a.Snap(b), a.Text(3), fixed.MustParse(b.Text(11)),
		fixed.Log2(a), fixed.Atan(a), fixed.WrapAngle(a), fixed.Pow(a.Round(), 3*fixed.One), fixed.SmoothStep(a, b, c), fixed.MoveToward(a, b, c),
		fixed.Quantize(a.Float(), c), a.Num32().Div(b.Num32()).Abs(), a.Num32().Int(), c.Num32().Float())
	v, w := fixed.Vec2{X: a, Y: b}, fixed.Vec2{X: c, Y: a}
	turn := fixed.RotToward(v).Slerp(fixed.Rot{}, c.Frac()).Normalize()
	t.Fixed.add(v.Angle(), v.Lerp(w, c), v.MoveToward(w, c), turn.Angle(), turn.Unrotate(w))
	x, y := fixed.Vec3{X: a, Y: b, Z: c}, fixed.Vec3{X: c, Y: a, Z: b}
	q := fixed.QuatBetween(x, y)
	t.Fixed.add(x.Dist(y), x.LenSq(), x.Scale(a), x.Lerp(y, c), x.MoveToward(y, c), q.Rotate(y), q.Dot(fixed.Quat{}))

	dice := t.Key.At(uint64(f.Tick), uint64(a))
	t.Rng.add(dice.IntRange(-5, 900), dice.Bool(), dice.Chance(fixed.Half), dice.Direction())
	t.Rng.add(rng.Pick(&dice, []int{4, 5, 6}))
}

var systems = ecs.Systems[tour, int]{
	{Run: func(t *tour, kind int) {
		row, _ := ecs.Instantiate(&t.Things, &t.Kinds, fmt.Sprint(kind))
		t.ECS.add(t.Things.ID(row), t.Kinds.Fingerprint(), slices.Collect(t.Kinds.Keys()))
	}},
	{Every: 7, Offset: 2, Run: func(t *tour, _ int) {
		c := t.Things.Columns()
		for row := range t.Things.Query(&c.Load).Without(&c.Asleep).All() {
			*c.Load.Edit(row)++
			switch t.Dice.IntN(5) {
			case 0:
				t.Things.Despawn(row + 1)
				c.Load.Set(t.Things.Spawn(), c.Load.Get(row))
			case 1:
				c.Asleep.Set(row, struct{}{})
				t.Things.Remove(row-1, &c.Asleep)
			}
		}
		t.ECS.add(t.Things.Query(&c.Asleep).Count(), ecs.Collect(nil, t.Things.Query(), 2, func(row ecs.Row) (ecs.Row, bool) { return row, c.Load.Get(row)%2 == 0 }))
	}},
}

func (t *tour) stepEntities(f *frame) {
	systems.Run(t, t.Dice.IntN(4), uint64(f.Tick))
	t.Tasks.Advance(func(task *timer.Task[int32]) {
		t.Timer.add(task.ID, task.Vars)
		task.Vars++
		switch {
		case task.ID == 1:
			t.Tasks.Every(t.Dice.IntN(9), 0)
		case task.Vars > 4:
			task.Stop()
		case t.Dice.Bool():
			task.Sleep(3)
		default:
			t.Timer.add(t.Tasks.Reschedule(task.ID+1, 2), t.Tasks.SetVars(task.ID+2, -1), t.Tasks.Cancel(task.ID+3))
		}
	})
	for id, vars := range t.Tasks.All() {
		ticks, _ := t.Tasks.Remaining(id)
		t.Timer.add(vars, ticks)
	}
}

func (t *tour) stepShapes() {
	point := func() fixed.Vec2 { return t.Dice.InDisc(4 * fixed.One) }
	other := must(geom.Polygon(point(), point(), point())).Rounded(t.Dice.Num() - fixed.Half)
	gap := geom.Distance(t.Shape, other)
	t.Geom.add(gap.Distance, gap.Normal, gap.OnA, gap.OnB, geom.Overlap(t.Shape, other), other.Contains(point()), other.Bounds().Center())
	swept, _ := geom.Cast(t.Shape.Translate(fixed.V2(-9, 0)), point().Add(fixed.V2(9, 0)), other)
	ray, _ := geom.Ray{From: fixed.V2(0, 9), To: point()}.Cast(other)
	for _, hit := range []geom.Hit{swept, ray} {
		t.Geom.add(hit.Distance, hit.Fraction, hit.Point, hit.Normal)
	}
	t.Places.Set(int16(t.Dice.IntN(20)), geom.BoxAround(point(), fixed.V2(1, 0)))
	t.Geom.add(t.Places.InBox(nil, other.Bounds()), t.Places.Along(nil, geom.Box{}, point()))
	t.Shape = other
}

func (t *tour) stepRoutes(f *frame) {
	cell := func() nav.Cell { return nav.Cell{X: t.Dice.IntN(12), Y: t.Dice.IntN(10)} }
	edited := t.Grid.Clone()
	edited.Set(cell(), uint8(t.Dice.IntN(4)))
	if change, differs := t.Grid.Diff(&edited, nav.Encoding(f.Tick%3)); differs {
		t.Change = change
		must(0, t.Grid.Apply(change))
	}
	var finder nav.Finder
	path, arrived := finder.AppendPathToward(nil, &t.Grid, cell(), cell(), 15)
	t.Nav.add(path, arrived, nav.Length(path), t.Grid.LineOfSight(cell(), cell()), t.Grid.Checksum())
	t.Nav.add(t.Field.Update(&t.Grid, []nav.Cell{{X: 1, Y: 1}, {X: 10, Y: int(f.Tick / 20)}}, 70))
	t.Nav.add(t.Field.AppendPath(nil, cell()))

	t.Agents.Add(t.Agents.Center(cell()).Add(t.Dice.InDisc(fixed.One)), t.Dice.NumRange(0, 9*fixed.One))
	t.Agents.Follow(&t.Field, f.TickRate)
	if row, ok := t.Agents.Find(crowd.ID(t.Dice.IntN(60))); ok {
		t.Crowd.add(row, t.Agents.Cell(t.Agents.Position(row)), t.Agents.Velocity(row), t.Agents.Speed(row))
		t.Agents.SetVelocity(row, t.Dice.InDisc(70*fixed.One))
	}
	t.Agents.Step(&t.Grid, f.TickRate)
}

func (t *tour) stepYard(f *frame) {
	w, stick := &t.Yard, f.Inputs[0].vector()
	crate, _ := rng.Pick(&t.Dice, t.Crates)
	shape, _ := rng.Pick(&t.Dice, slices.Collect(w.Shapes(crate)))
	switch f.Tick % 12 {
	case 0, 6:
		def := physics.BodyDef{
			Kind: physics.Dynamic, Position: t.Dice.InDisc(6 * fixed.One), Velocity: t.Dice.InDisc(90 * fixed.One),
			LinearDamping: 9 * fixed.One, AngularDamping: 9 * fixed.One, Bullet: t.Dice.Bool(),
		}
		t.Crates = append(t.Crates, must(w.Add(def, geom.OrientedBox(fixed.Vec2{}, fixed.V2(1, 1).Scale(fixed.Half), def.Position.X), physics.ShapeDef{})))
	case 1:
		w.Teleport(crate, t.Dice.InDisc(6*fixed.One), t.Dice.Num())
		w.SetVelocity(crate, stick, fixed.One)
	case 2:
		w.ApplyTorque(crate, 9*fixed.One)
		w.ApplyAngularImpulse(crate, fixed.Half)
	case 3:
		w.SetFilter(shape, physics.Filter{Category: 2, Ignores: 2})
	case 4:
		must(0, w.SetDrive(t.Hinge, physics.JointDrive{
			Spring: physics.Spring{Hertz: fixed.One, Damping: fixed.Half, Target: stick.X},
			Limit:  physics.Limit{Enabled: true, Lower: -fixed.Half, Upper: fixed.Half},
			Motor:  physics.Motor{Speed: 4 * stick.Y, MaxForce: 50 * fixed.One},
		}))
	case 5:
		w.RemoveShape(shape)
	case 7:
		w.RemoveBody(crate)
	}
	t.Car.Drive(w, physics.VehicleControls{Throttle: stick.Y, Steer: stick.X, Brake: f.Inputs[1].vector().X / 2, Handbrake: f.Inputs[1].Y > 60}, f.TickRate)
	w.Step(f.TickRate)

	hinge, car := w.Joint(t.Hinge), w.Body(t.Car.Body)
	hit, _ := w.CastShape(geom.Circle(car.Center, fixed.Half), t.Dice.InDisc(20*fixed.One), physics.QueryFilter{Skip: t.Car.Body})
	t.Physics.add(hinge.Coordinate, hinge.Force, hinge.OnB, car.Spin, car.Gyration, uint64(hit.Shape), hit.Point, w.Outline(hit.Shape).Point(0), w.Saturations())
	for _, shape := range w.Overlapping(nil, geom.Circle(car.Center, 3*fixed.One), physics.QueryFilter{Sensors: true}) {
		t.Physics.add(uint64(w.BodyOf(shape)))
	}
	for contact := range w.Contacts(t.Car.Body) {
		t.Physics.add(uint64(contact.ShapeB), contact.Point, contact.Normal, contact.Speed)
	}
}

func TestGoldenTourFiles(t *testing.T) { testGame(t, gameOf[tour]("tour"), 2) }

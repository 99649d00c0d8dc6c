package physics

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

// A meddler calls a world's methods at random, now and then with an extreme
// number or an id that is stale.
type meddler struct {
	rng.Stream
	*World
}

func (m *meddler) number(usual fixed.Num) fixed.Num {
	if m.IntN(12) == 0 {
		edges := []fixed.Num{0, 1, MinSize, MaxSize, MaxSpin, MaxSpeed, MaxScenery, MaxPosition, maxAngle, fixed.Max}
		return edges[m.IntN(len(edges))] * fixed.Num(2*m.IntN(2)-1)
	}
	return m.NumRange(-usual, usual)
}

func (m *meddler) size(usual int) fixed.Num { return m.number(fixed.FromInt(usual)).Abs() }

func (m *meddler) vector(usual int) fixed.Vec2 {
	return fixed.Vec2{X: m.number(fixed.FromInt(usual)), Y: m.number(fixed.FromInt(usual))}
}

func (m *meddler) outline() geom.Shape {
	return []geom.Shape{
		geom.Circle(m.vector(1), m.size(2)), geom.Capsule(m.vector(2), m.vector(2), m.size(1)), geom.Segment(m.vector(5), m.vector(5)),
		geom.OrientedBox(m.vector(1), m.vector(2), m.size(7)), geom.BoxAround(fixed.Vec2{}, m.vector(2)).Shape().Rounded(m.size(1)),
	}[m.IntN(5)]
}

func (m *meddler) material() ShapeDef {
	return ShapeDef{Density: m.size(50), Friction: m.size(2), Restitution: m.size(1), Sensor: m.IntN(6) == 0, ReportContacts: m.Bool()}
}

func (m *meddler) drive() (d JointDrive) {
	if m.Bool() {
		d.Spring = Spring{m.size(20), m.size(2), m.number(fixed.One)}
	}
	if m.Bool() {
		d.Limit, d.Motor = Limit{true, -m.size(2), m.size(2)}, Motor{m.number(9 * fixed.One), m.size(500)}
	}
	return d
}

// meddle does one thing, and returns what the world answered.
func (m *meddler) meddle() string {
	bodies := append(slices.Collect(m.Bodies()), BodyID(m.Uint64()))
	body, _ := rng.Pick(&m.Stream, bodies)
	other, _ := rng.Pick(&m.Stream, bodies)
	shape, _ := rng.Pick(&m.Stream, slices.Collect(m.Shapes(body)))
	joint := JointID(m.IntN(4))<<32 | JointID(m.IntN(4))
	switch m.IntN(22) {
	case 0, 1, 2:
		def := BodyDef{Kind: min(BodyKind(m.IntN(6)), Dynamic), Position: m.vector(5), Angle: m.size(7), Bullet: m.Bool(), FixedRotation: m.IntN(5) == 0}
		if def.Kind != Static {
			def.Velocity, def.Spin, def.AngularDamping, def.Buoyancy = m.vector(9), m.size(9), m.size(2), m.size(1)
		}
		return fmt.Sprint(m.Add(def, m.outline(), m.material()))
	case 3:
		return fmt.Sprint(m.AddShape(body, m.outline(), m.material()))
	case 4:
		return fmt.Sprint(m.AddChain(body, []fixed.Vec2{m.vector(9), m.vector(9), m.vector(9)}, m.material()))
	case 5, 6:
		return fmt.Sprint(m.AddJoint(JointDef{
			Kind: JointKind(m.IntN(6)), A: body, B: other, Anchor: m.vector(5), End: m.vector(5), Axis: m.vector(1), Drive: m.drive(), Collide: m.Bool(),
		}))
	case 7:
		m.RemoveBody(body)
	case 8:
		m.RemoveShape(shape)
		m.RemoveJoint(joint)
	case 9:
		m.Teleport(body, m.vector(5), m.size(7))
	case 10:
		m.SetVelocity(body, m.vector(50), m.size(9))
		m.Wake(other)
	case 11:
		m.ApplyImpulse(body, m.vector(50), m.vector(5))
		m.ApplyAngularImpulse(other, m.size(50))
	case 12:
		m.ApplyForce(body, m.vector(500), m.vector(5))
		m.ApplyTorque(other, m.size(500))
	case 13:
		m.SetFilter(shape, Filter{uint32(m.IntN(4)), uint32(m.IntN(4)), int32(m.IntN(3) - 1)})
		return fmt.Sprint(m.SetDrive(joint, m.drive()), m.Joint(joint))
	case 14:
		return fmt.Sprint(m.Configure(Config{Gravity: m.vector(10), Substeps: m.IntN(5), NoSleep: m.IntN(4) == 0}))
	case 15:
		hit, _ := m.CastShape(geom.Circle(m.InDisc(9*fixed.One), m.size(1)), m.vector(20), QueryFilter{Sensors: m.Bool()})
		return fmt.Sprint(hit, m.Overlapping(nil, m.outline(), QueryFilter{}), slices.Collect(m.Contacts(body)))
	case 16:
		car := Vehicle{Body: body, Def: VehicleDef{Engine: m.size(900), Drag: m.size(2), Wheelbase: m.size(3), MaxSteer: m.size(1), FrontGrip: m.size(9)}}
		car.Drive(m.World, VehicleControls{Throttle: m.size(1), Steer: m.size(1)}, m.IntN(90))
	default:
		m.Step([]int{0, 20, 60, 60, 60, 5000}[m.IntN(6)])
	}
	return ""
}

func TestWhateverAGameDoesItsKeyframeLoadsAndHasTheSameFuture(t *testing.T) {
	seeds := 15
	if *full {
		seeds = 3000
	}
	for seed := range uint64(seeds) {
		old := meddler{rng.New(seed, "meddle"), new(World)}
		for call := range 300 {
			joiner := meddler{old.Stream, new(World)}
			if err := plan.Decode(plan.Append(nil, old.World), joiner.World); err != nil {
				t.Fatalf("seed %d, call %d: %v", seed, call, err)
			}
			if want, got := old.meddle(), joiner.meddle(); got != want || plan.Hash(joiner.World) != plan.Hash(old.World) {
				t.Fatalf("seed %d, call %d: got %s, want %s; %v", seed, call, got, want, plan.Diff(old.World, joiner.World, 2))
			}
		}
	}
}

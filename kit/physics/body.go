package physics

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// BodyKind says what moves a body.
type BodyKind uint32

// The kinds of body.
const (
	Static    BodyKind = iota // nothing: walls and ground
	Kinematic                 // its velocity alone: lifts and doors
	Dynamic                   // forces, contacts and joints
)

// BodyDef describes a new body. The zero value is a static body at the origin.
type BodyDef struct {
	Kind     BodyKind
	Position fixed.Vec2
	Angle    fixed.Num
	Velocity fixed.Vec2
	Spin     fixed.Num // radians a second, from +X toward +Y

	// Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	LinearDamping, AngularDamping fixed.Num
	// Buoyancy is the share of gravity that the body doesn't feel, within ±100.
	Buoyancy fixed.Num

	FixedRotation bool // it never turns
	NoSleep       bool
	// Bullet has every impact of the body found at its exact moment. Without it,
	// a slow one with a dynamic body of like mass may overlap a little first.
	Bullet bool

	Tag uint64 // for the game, such as an entity's id
}

const (
	maxDamping  = 1000 * fixed.One
	maxBuoyancy = 100 * fixed.One
	maxAngle    = fixed.One << 30
)

type bodyFlags uint32

const (
	// awake bodies have their contacts updated. A static body is awake for one
	// step after a change, which wakes whatever it touches.
	awake bodyFlags = 1 << iota
	// disturbed bodies were changed by the game, so their contacts are measured anew.
	disturbed
	fixedRotation
	bullet
	sleepless
)

// noShape ends a body's list of shapes.
const noShape = -1

type body struct {
	Center fixed.Vec2 // of mass
	Angle  fixed.Num
	Mass   fixed.Num // zero unless dynamic
	Tag    uint64

	Rotation    packed // derived from Angle
	Velocity    packed
	LocalCenter packed
	// Swirl is the spin times the radius of gyration. With it, turning and
	// moving are both speeds and cost the same energy, so one number format
	// serves bodies of every size and mass.
	Swirl       int32
	InvGyration int32 // zero if the body can't turn
	Reach       int32 // from the centre of mass to the farthest point
	Thickness   int32 // the least distance from a solid shape's middle to its side

	LinearDamping, AngularDamping, Buoyancy fixed.Num32
	RestTime                                fixed.Num32
	// The velocity and swirl that it would have if nothing but damping had acted
	// on it since RestTime was zero.
	Coasting      packed
	CoastingSwirl int32

	FirstShape int32
	Kind       BodyKind
	Flags      bodyFlags
}

func (b *body) is(flag bodyFlags) bool { return b.Flags&flag != 0 }

func (b *body) wake() { b.Flags, b.RestTime = b.Flags|awake, 0 }

func (b *body) disturb() {
	b.wake()
	b.Flags |= disturbed
}

func (b *body) rot() fixed.Rot {
	unit := b.Rotation.vec().wideUnit()
	return fixed.Rot{Cos: unit.X, Sin: unit.Y}
}

func (b *body) origin() fixed.Vec2 {
	return b.Center.Sub(b.LocalCenter.vec().rotate(b.Rotation.vec()).wide())
}

// setAngle keeps whole turns, which joints count, until they near the end of the range.
func (b *body) setAngle(angle fixed.Num) {
	if angle.Abs() > maxAngle {
		angle = fixed.WrapAngle(angle)
	}
	sin, cos := fixed.SinCos(angle)
	b.Angle, b.Rotation = angle, narrowUnit(fixed.Vec2{X: cos, Y: sin}).pack()
}

// turn is setAngle for a body in motion. It gives up the last few bits for speed.
func (b *body) turn(by fixed.Num) {
	b.Angle += by
	if b.Angle.Abs() > maxAngle {
		b.Angle = fixed.WrapAngle(b.Angle)
	}
	b.Rotation = rotationOf(b.Angle).pack()
}

func (b *body) motion() motion { return motion{x: b.Velocity.X, y: b.Velocity.Y, swirl: b.Swirl} }

// rimSpeed returns how fast a swirl moves a point at a distance from the centre of mass.
func (b *body) rimSpeed(swirl int32, distance int64) int64 {
	return abs(int64(swirl)) * int64(b.InvGyration) >> lengthBits * distance >> lengthBits
}

func (b *body) spin() fixed.Num {
	return fixed.Num(shift(int64(b.Swirl)*int64(b.InvGyration), 2*lengthBits-32))
}

// swirlLimit is the largest Swirl that keeps within both MaxSpin and MaxSpeed.
func (b *body) swirlLimit() int64 {
	const spinLimit = int64(MaxSpin) << (2*lengthBits - 32)
	if int64(b.InvGyration) <= spinLimit/speedLimit {
		return speedLimit
	}
	return spinLimit / int64(b.InvGyration)
}

// AddBody creates a body with no shapes. Until it has a solid one, a dynamic
// body weighs 1 kg.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if def.Kind > Dynamic {
		return 0, fmt.Errorf("physics: body kind %d is not Static, Kinematic or Dynamic", def.Kind)
	}
	if def.Kind == Static && (def.Velocity != fixed.Vec2{} || def.Spin != 0) {
		return 0, errors.New("physics: a static body can't move; set Kind to Kinematic or Dynamic")
	}
	if err := checkRanges(
		withinVec("Position", def.Position, MaxPosition),
		withinVec("Velocity", def.Velocity, MaxSpeed),
		rigid.Within("Spin", MaxSpin, def.Spin),
		rigid.Between("LinearDamping", def.LinearDamping, 0, maxDamping),
		rigid.Between("AngularDamping", def.AngularDamping, 0, maxDamping),
		rigid.Within("Buoyancy", maxBuoyancy, def.Buoyancy),
	); err != nil {
		return 0, err
	}
	b := body{
		Kind: def.Kind, Center: def.Position, Velocity: narrowVec(def.Velocity).pack(), Tag: def.Tag,
		LinearDamping: def.LinearDamping.Num32(), AngularDamping: def.AngularDamping.Num32(), Buoyancy: def.Buoyancy.Num32(),
		FirstShape: noShape,
		Flags:      awake | rigid.FlagIf(def.FixedRotation, fixedRotation) | rigid.FlagIf(def.Bullet, bullet) | rigid.FlagIf(def.NoSleep, sleepless),
	}
	b.setAngle(def.Angle)
	setMass(&w.form, &b, measureMass(&w.form, &b))
	setSpin(&w.form, &b, def.Spin)
	return BodyID(w.form.Bodies.Add(b)), nil
}

// RemoveBody deletes a body with its shapes and joints, and wakes what it touched.
func (w *World) RemoveBody(id BodyID) {
	b := w.form.body(id)
	if b == nil {
		return
	}
	slot := id.slot()
	for i := range int32(len(w.form.Joints.Items)) {
		if j := &w.form.Joints.Items[i]; j.Kind != 0 && (j.A == slot || j.B == slot) {
			w.RemoveJoint(JointID(w.form.Joints.Handle(i)))
		}
	}
	shapes := w.form.shapes()
	dropContacts(&w.form, func(shape int32) bool { return shapes[shape].Body == slot })
	for b.FirstShape != noShape {
		w.unlinkShape(b, b.FirstShape)
	}
	if at, found := w.form.findLoad(slot); found {
		w.form.Loads = slices.Delete(w.form.Loads, at, at+1)
	}
	w.form.Bodies.Remove(slot)
}

// Bodies yields every body, in an order that depends on the state alone. The
// loop may remove and add bodies. It sees one that it adds only if that reuses a
// slot which it has yet to reach.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for slot := range int32(len(w.form.Bodies.Items)) {
			if w.form.Bodies.Used(slot) && !yield(w.form.bodyID(slot)) {
				return
			}
		}
	}
}

// Exists reports whether id names a body.
func (w *World) Exists(id BodyID) bool { return w.form.body(id) != nil }

func (f *worldForm) body(id BodyID) *body     { return f.Bodies.Get(rigid.Handle(id)) }
func (f *worldForm) bodyID(slot int32) BodyID { return BodyID(f.Bodies.Handle(slot)) }

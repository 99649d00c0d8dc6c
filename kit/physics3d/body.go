package physics3d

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

// Locks is a set of the world's axes along or about which a body can't move.
type Locks uint16

// The axes that can be locked. LockZ|LockSpinX|LockSpinY keeps a body in a plane.
const (
	LockX Locks = 1 << iota
	LockY
	LockZ
	LockSpinX
	LockSpinY
	LockSpinZ

	LockSpin = LockSpinX | LockSpinY | LockSpinZ // it never turns
)

// free returns v without its coordinates along the locked axes.
func (l Locks) free(v vec) vec {
	return vec{v.x & (int64(l&1) - 1), v.y & (int64(l>>1&1) - 1), v.z & (int64(l>>2&1) - 1)}
}

// spins returns the locks of turning, in the places of LockX, LockY and LockZ.
func (l Locks) spins() Locks { return l >> 3 }

// BodyDef describes a new body. The zero value is a static body at the origin.
type BodyDef struct {
	Kind     BodyKind
	Position fixed.Vec3
	Rotation fixed.Quat
	Velocity fixed.Vec3
	Spin     fixed.Vec3 // the axis in the world, times radians a second

	// Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	LinearDamping, AngularDamping fixed.Num
	// Buoyancy is the share of gravity that the body doesn't feel, within ±100.
	Buoyancy fixed.Num
	// CenterShift moves a dynamic body's centre of mass from where its shapes put
	// it, in its own coordinates. Lowering it keeps a car from rolling over.
	CenterShift fixed.Vec3

	Locks   Locks
	NoSleep bool
	// Bullet has every impact of the body found at its exact moment. Without it,
	// a slow one with a dynamic body of like mass may overlap a little first.
	Bullet bool

	Tag uint64 // for the game, such as an entity's id
}

const (
	maxDamping  = 1000 * fixed.One
	maxBuoyancy = 100 * fixed.One
)

type bodyFlags uint16

const (
	// awake bodies have their contacts updated. A static body is awake for one
	// step after a change, which wakes whatever it touches.
	awake bodyFlags = 1 << iota
	// disturbed bodies were changed by the game, so their contacts are measured anew.
	disturbed
	bullet
	sleepless
)

// noShape ends a body's list of shapes.
const noShape = -1

type body struct {
	Center fixed.Vec3 // of mass
	Mass   fixed.Num  // zero unless dynamic
	Tag    uint64

	Rotation quat
	Velocity packed
	// Swirl is the spin, stretched along each principal axis by the radius of
	// gyration about it. With it, turning and moving are both speeds and cost the
	// same energy, so one number format serves bodies of every size, shape and mass.
	Swirl packed

	LocalCenter, CenterShift packed
	Axes                     quat   // the principal ones, in the body's coordinates
	InvGyration              packed // about each of them; zero if the body can't turn
	Reach                    int32  // from the centre of mass to the farthest point
	Thickness                int32  // the least distance from a solid shape's middle to its side

	LinearDamping, AngularDamping, Buoyancy fixed.Num32
	RestTime                                fixed.Num32
	// The velocity and swirl that it would have if nothing but damping had acted
	// on it since RestTime was zero.
	Coasting, CoastingSwirl packed

	FirstShape int32
	Kind       BodyKind
	Flags      bodyFlags
	Locks      Locks
}

func (b *body) is(flag bodyFlags) bool { return b.Flags&flag != 0 }

func (b *body) asleep() bool { return b.Kind == Dynamic && !b.is(awake) }

func (b *body) wake() { b.Flags, b.RestTime = b.Flags|awake, 0 }

func (b *body) wakeIfAsleep() {
	if b.asleep() {
		b.wake()
	}
}

func (b *body) disturb() {
	b.wake()
	b.Flags |= disturbed
}

func (b *body) motion() motion { return motion{linear: b.Velocity, swirl: b.Swirl} }

// even reports whether a body turns as easily about one axis as about any other.
func (b *body) even() bool {
	g := b.InvGyration
	return g.X == g.Y && g.X == g.Z && (b.Locks&LockSpin == 0 || g.X == 0)
}

// agility bounds the spin that a unit of swirl gives.
func (b *body) agility() int64 { return int64(max(b.InvGyration.X, b.InvGyration.Y, b.InvGyration.Z)) }

func (b *body) sizeLimit() fixed.Num {
	if b.Kind == Static {
		return MaxScenery
	}
	return MaxSize
}

// AddBody creates a body with no shapes. Until it has a solid one, a dynamic
// body weighs 1 kg.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	switch {
	case def.Kind > Dynamic:
		return 0, fmt.Errorf("physics3d: body kind %d is not Static, Kinematic or Dynamic", def.Kind)
	case def.Kind == Static && (def.Velocity != fixed.Vec3{} || def.Spin != fixed.Vec3{}):
		return 0, errors.New("physics3d: a static body can't move; set Kind to Kinematic or Dynamic")
	case def.Locks >= LockSpinZ<<1:
		return 0, fmt.Errorf("physics3d: Locks is %#x, which has bits that name no axis", uint16(def.Locks))
	}
	if err := checkRanges(
		within("Position", def.Position, MaxPosition),
		within("Velocity", def.Velocity, MaxSpeed),
		rigid.Within("Spin", MaxSpin, def.Spin.Len()),
		within("CenterShift", def.CenterShift, MaxSize),
		rigid.Between("LinearDamping", def.LinearDamping, 0, maxDamping),
		rigid.Between("AngularDamping", def.AngularDamping, 0, maxDamping),
		rigid.Within("Buoyancy", maxBuoyancy, def.Buoyancy),
	); err != nil {
		return 0, err
	}
	b := body{
		Kind: def.Kind, Center: def.Position, Rotation: narrowQuat(def.Rotation), Axes: noRotation(), Tag: def.Tag,
		LinearDamping: def.LinearDamping.Num32(), AngularDamping: def.AngularDamping.Num32(), Buoyancy: def.Buoyancy.Num32(),
		CenterShift: narrowVec(def.CenterShift).pack(), FirstShape: noShape, Locks: def.Locks,
		Flags: awake | rigid.FlagIf(def.Bullet, bullet) | rigid.FlagIf(def.NoSleep, sleepless),
	}
	f := &w.form
	setMass(f, &b, measureMass(f, &b, nil))
	setVelocity(f, &b, narrowVec(def.Velocity))
	setSpin(f, &b, def.Spin)
	return BodyID(f.Bodies.Add(b)), nil
}

// RemoveBody deletes a body with its shapes and joints, and wakes what it touched.
func (w *World) RemoveBody(id BodyID) {
	f := &w.form
	b := f.body(id)
	if b == nil {
		return
	}
	slot := id.slot()
	for i := range int32(len(f.Joints.Items)) {
		if j := &f.Joints.Items[i]; j.Kind != 0 && (j.A == slot || j.B == slot) {
			w.RemoveJoint(JointID(f.Joints.Handle(i)))
		}
	}
	shapes := f.shapes()
	dropContacts(f, func(shape int32) bool { return shapes[shape].Body == slot })
	for b.FirstShape != noShape {
		w.unlinkShape(b, b.FirstShape)
	}
	if at, found := f.findLoad(slot); found {
		f.Loads = slices.Delete(f.Loads, at, at+1)
	}
	f.Bodies.Remove(slot)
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

// AppendBodies appends what [World.Bodies] yields.
func (w *World) AppendBodies(found []BodyID) []BodyID {
	for id := range w.Bodies() {
		found = append(found, id)
	}
	return found
}

// Exists reports whether id names a body.
func (w *World) Exists(id BodyID) bool { return w.form.body(id) != nil }

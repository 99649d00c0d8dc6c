package physics3d

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// Body is a reading of a body's state. Changing it does not change the body.
type Body struct {
	Kind     BodyKind
	Position fixed.Vec3 // of its origin
	Center   fixed.Vec3 // of its mass
	Rotation fixed.Quat
	Velocity fixed.Vec3 // of its centre of mass
	Spin     fixed.Vec3 // the axis in the world, times radians a second
	Mass     fixed.Num  // zero unless dynamic
	Awake    bool
	Tag      uint64
}

// VelocityAt returns the velocity of the part of b that is at a point of the world.
func (b Body) VelocityAt(point fixed.Vec3) fixed.Vec3 {
	return b.Velocity.Add(b.Spin.Cross(point.Sub(b.Center)))
}

// Transform returns what takes a point from b's coordinates to the world's.
func (b Body) Transform() geom3d.Transform {
	return geom3d.Transform{Position: b.Position, Rotation: b.Rotation}
}

// Body reads a body's state.
func (w *World) Body(id BodyID) Body {
	b := w.form.body(id)
	if b == nil {
		return Body{}
	}
	p := poseOf(b)
	return Body{
		Kind: b.Kind, Position: p.place(vec{}), Center: b.Center, Rotation: b.Rotation.wide(),
		Velocity: b.Velocity.vec().wide(), Spin: p.spin(b.Swirl.vec()).from(spinBits),
		Mass: b.Mass, Awake: b.is(awake) && b.Kind != Static, Tag: b.Tag,
	}
}

// Inertia returns a dynamic body's inertia tensor about its centre of mass, along
// the world's axes, in kg·m². It is zero about a locked axis, and saturates at 2³¹.
func (w *World) Inertia(id BodyID) fixed.Mat3 {
	b := w.form.body(id)
	if b == nil {
		return fixed.Mat3{}
	}
	p := poseOf(b)
	gyration := p.gyration()
	return gyration.Scale(b.Mass).Mul(gyration)
}

// InverseInertia returns what turns an angular impulse into a change of a body's
// spin. It is zero unless the body is dynamic.
func (w *World) InverseInertia(id BodyID) fixed.Mat3 {
	b := w.form.body(id)
	if b == nil || b.Kind != Dynamic {
		return fixed.Mat3{}
	}
	p := poseOf(b)
	agile := p.agile.from(agilityBits)
	square := agile.Mul(agile)
	return fixed.Mat3{X: square.X.Div(b.Mass), Y: square.Y.Div(b.Mass), Z: square.Z.Div(b.Mass)}
}

// MassAt returns the impulse that changes the speed of a point of a body by 1 m/s
// along a direction of length 1. It is zero if no impulse would.
func (w *World) MassAt(id BodyID, point, direction fixed.Vec3) fixed.Num {
	b := w.form.body(id)
	if b == nil {
		return 0
	}
	response := b.Locks.free(narrowUnit(direction)).wideUnit().LenSq().AddSat(b.swirlFrom(b.leverTo(point).Cross(direction)).LenSq())
	if response == 0 {
		return 0
	}
	return b.Mass.Div(response)
}

// Wake makes a sleeping body move again, with all that it touches.
func (w *World) Wake(id BodyID) {
	if b := w.form.body(id); b != nil {
		b.wake()
	}
}

// Teleport puts a body's origin at position, passing through whatever lies between.
func (w *World) Teleport(id BodyID, position fixed.Vec3, rotation fixed.Quat) {
	f := &w.form
	b := f.body(id)
	if b == nil {
		return
	}
	p := poseOf(b)
	spin := p.spin(b.Swirl.vec()).from(spinBits)
	b.Rotation = narrowQuat(rotation)
	p.set(b, b.stance())
	f.setCenter(b, addSat(position, p.basis.rotate(b.LocalCenter.vec()).wide()))
	if !b.even() {
		setSpin(f, b, spin)
	}
	b.disturb()
	w.broad.refit(f, b)
}

// SetVelocity sets the velocity and spin of a body that is not static.
func (w *World) SetVelocity(id BodyID, velocity, spin fixed.Vec3) {
	if b := w.form.body(id); b != nil && b.Kind != Static {
		setVelocity(&w.form, b, narrowVec(velocity))
		setSpin(&w.form, b, spin)
		b.wake()
	}
}

// ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its
// velocity changes at once.
func (w *World) ApplyImpulse(id BodyID, impulse, point fixed.Vec3) {
	if b := w.form.dynamic(id); b != nil {
		change := impulse.Div(b.Mass)
		setVelocity(&w.form, b, b.Velocity.vec().add(narrowVec(change)))
		setSwirl(&w.form, b, b.Swirl.vec().add(narrowVec(b.swirlFrom(b.leverTo(point).Cross(change)))))
	}
}

// ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s.
func (w *World) ApplyAngularImpulse(id BodyID, impulse fixed.Vec3) {
	if b := w.form.dynamic(id); b != nil {
		setSwirl(&w.form, b, b.Swirl.vec().add(narrowVec(b.swirlFrom(impulse.Div(b.Mass)))))
	}
}

// ApplyForce pushes a dynamic body at a point of the world throughout the next
// step, in newtons. To push without turning it, use its Center.
func (w *World) ApplyForce(id BodyID, force, point fixed.Vec3) {
	if b := w.form.dynamic(id); b != nil {
		acceleration := force.Div(b.Mass)
		addLoad(&w.form, id, acceleration, b.leverTo(point).Cross(acceleration))
	}
}

// ApplyTorque turns a dynamic body throughout the next step, in N·m.
func (w *World) ApplyTorque(id BodyID, torque fixed.Vec3) {
	if b := w.form.dynamic(id); b != nil {
		addLoad(&w.form, id, fixed.Vec3{}, torque.Div(b.Mass))
	}
}

func addSat(v, w fixed.Vec3) fixed.Vec3 {
	return fixed.Vec3{X: v.X.AddSat(w.X), Y: v.Y.AddSat(w.Y), Z: v.Z.AddSat(w.Z)}
}

func (b *body) leverTo(point fixed.Vec3) fixed.Vec3 { return addSat(point, b.Center.Neg()) }

// swirlFrom returns the change of swirl from a moment that has been divided by the body's mass.
func (b *body) swirlFrom(moment fixed.Vec3) fixed.Vec3 {
	p := poseOf(b)
	return p.agile.from(agilityBits).MulVec(moment)
}

// load is the force and the torque on a body, each divided by its mass.
type load struct {
	Force, Torque fixed.Vec3
	Body          int64
}

func addLoad(f *worldForm, id BodyID, force, torque fixed.Vec3) {
	at, found := f.findLoad(id.slot())
	if !found {
		f.Loads = slices.Insert(f.Loads, at, load{Body: int64(id.slot())})
	}
	l := &f.Loads[at]
	l.Force, l.Torque = addSat(l.Force, force), addSat(l.Torque, torque)
}

func setVelocity(f *worldForm, b *body, v vec) {
	b.Velocity = f.hold(b.Locks.free(v), speedLimit).pack()
}

func setSpin(f *worldForm, b *body, spin fixed.Vec3) {
	b.Swirl = packed{}
	if spin != (fixed.Vec3{}) {
		p := poseOf(b)
		setSwirl(f, b, narrowVec(p.gyration().MulVec(spin)))
	}
}

func setSwirl(f *worldForm, b *body, swirl vec) {
	var held bool
	b.Swirl, held = b.limitSwirl(f.hold(b.Locks.spins().free(swirl), speedLimit).pack(), spinLimit)
	if held {
		f.Saturations++
	}
}

// limitSwirl slows a swirl whose spin is above a limit, and reports whether it did.
func (b *body) limitSwirl(swirl packed, limit int64) (_ packed, held bool) {
	const coarse = 8 // bits dropped so that the spin's square fits
	if swirl.vec().manhattan()*b.agility()>>(lengthBits+agilityBits-spinBits) <= limit {
		return swirl, false
	}
	p := poseOf(b)
	spin := p.spin(swirl.vec()).scale(1, 2*coarse).length()
	if spin < 1<<20 {
		spin = p.spin(swirl.vec()).scale(1, coarse).length()
	} else {
		spin <<= coarse
	}
	// A spin that was set to the limit may read a little above it.
	if spin <= (limit+limit>>12)>>coarse {
		return swirl, false
	}
	return swirl.vec().times(limit << (unitBits - coarse) / spin).pack(), true
}

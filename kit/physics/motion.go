package physics

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Body is a reading of a body's state. Changing it does not change the body.
type Body struct {
	Kind     BodyKind
	Position fixed.Vec2 // of its origin
	Center   fixed.Vec2 // of its mass
	Angle    fixed.Num  // counts whole turns
	Rotation fixed.Rot
	Velocity fixed.Vec2 // of its centre of mass
	Spin     fixed.Num
	Mass     fixed.Num // zero unless dynamic
	// Gyration is the radius of gyration: the moment of inertia is
	// Mass×Gyration². It is zero unless the body is dynamic and can turn.
	Gyration fixed.Num
	Awake    bool
	Tag      uint64
}

// VelocityAt returns the velocity of the part of b that is at a point of the world.
func (b Body) VelocityAt(point fixed.Vec2) fixed.Vec2 {
	return b.Velocity.Add(point.Sub(b.Center).Perp().Scale(b.Spin))
}

// Body reads a body's state.
func (w *World) Body(id BodyID) Body {
	b := w.form.body(id)
	if b == nil {
		return Body{}
	}
	reading := Body{
		Kind: b.Kind, Position: b.origin(), Center: b.Center, Angle: b.Angle, Rotation: b.rot(),
		Velocity: b.Velocity.vec().wide(), Spin: b.spin(), Mass: b.Mass, Awake: b.is(awake) && b.Kind != Static, Tag: b.Tag,
	}
	if b.Kind == Dynamic && b.InvGyration != 0 {
		reading.Gyration = fixed.One.Div(widen(int64(b.InvGyration)))
	}
	return reading
}

// Wake makes a sleeping body move again, with all that it touches.
func (w *World) Wake(id BodyID) {
	if b := w.form.body(id); b != nil {
		b.wake()
	}
}

// Teleport puts a body's origin at position, passing through whatever lies between.
func (w *World) Teleport(id BodyID, position fixed.Vec2, angle fixed.Num) {
	b := w.form.body(id)
	if b == nil {
		return
	}
	b.setAngle(angle)
	offset := b.LocalCenter.vec().rotate(b.Rotation.vec()).wide()
	w.form.setCenter(b, fixed.Vec2{X: position.X.AddSat(offset.X), Y: position.Y.AddSat(offset.Y)})
	b.disturb()
	w.broad.refit(&w.form, b)
}

// SetVelocity sets the velocity and spin of a body that is not static.
func (w *World) SetVelocity(id BodyID, velocity fixed.Vec2, spin fixed.Num) {
	if b := w.form.body(id); b != nil && b.Kind != Static {
		setVelocity(&w.form, b, narrowVec(velocity))
		setSpin(&w.form, b, spin)
		b.wake()
	}
}

// ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its
// velocity changes at once.
func (w *World) ApplyImpulse(id BodyID, impulse, point fixed.Vec2) {
	if b := w.form.dynamic(id); b != nil {
		change := impulse.Div(b.Mass)
		setVelocity(&w.form, b, b.Velocity.vec().add(narrowVec(change)))
		addSwirl(&w.form, b, b.leverTo(point).Cross(change))
	}
}

// ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s.
func (w *World) ApplyAngularImpulse(id BodyID, impulse fixed.Num) {
	if b := w.form.dynamic(id); b != nil {
		addSwirl(&w.form, b, impulse.Div(b.Mass))
	}
}

// ApplyForce pushes a dynamic body at a point of the world throughout the next
// step, in newtons. To push without turning it, use its Center.
func (w *World) ApplyForce(id BodyID, force, point fixed.Vec2) {
	if b := w.form.dynamic(id); b != nil {
		acceleration := force.Div(b.Mass)
		addLoad(&w.form, id, acceleration, b.leverTo(point).Cross(acceleration))
	}
}

// ApplyTorque turns a dynamic body throughout the next step, in N·m.
func (w *World) ApplyTorque(id BodyID, torque fixed.Num) {
	if b := w.form.dynamic(id); b != nil {
		addLoad(&w.form, id, fixed.Vec2{}, torque.Div(b.Mass))
	}
}

// dynamic wakes and returns a body that forces can move, or else returns nil.
func (f *worldForm) dynamic(id BodyID) *body {
	b := f.body(id)
	if b == nil || b.Kind != Dynamic {
		return nil
	}
	b.wake()
	return b
}

func (b *body) leverTo(point fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: point.X.SubSat(b.Center.X), Y: point.Y.SubSat(b.Center.Y)}
}

// load is the force and the torque on a body, each divided by its mass.
type load struct {
	Force  fixed.Vec2
	Torque fixed.Num
	Body   int64
}

func (f *worldForm) findLoad(slot int32) (int, bool) {
	return slices.BinarySearchFunc(f.Loads, int64(slot), func(l load, slot int64) int { return cmp.Compare(l.Body, slot) })
}

func addLoad(f *worldForm, id BodyID, force fixed.Vec2, torque fixed.Num) {
	at, found := f.findLoad(id.slot())
	if !found {
		f.Loads = slices.Insert(f.Loads, at, load{Body: int64(id.slot())})
	}
	l := &f.Loads[at]
	l.Force = fixed.Vec2{X: l.Force.X.AddSat(force.X), Y: l.Force.Y.AddSat(force.Y)}
	l.Torque = l.Torque.AddSat(torque)
}

// hold clamps x to ±limit, and counts a saturation if that changed it.
func (f *worldForm) hold(x, limit int64) int64 {
	held := clamp(x, limit)
	if held != x {
		f.Saturations++
	}
	return held
}

func (f *worldForm) setCenter(b *body, center fixed.Vec2) {
	b.Center.X = fixed.Num(f.hold(int64(center.X), int64(MaxPosition)))
	b.Center.Y = fixed.Num(f.hold(int64(center.Y), int64(MaxPosition)))
}

func setVelocity(f *worldForm, b *body, v vec) {
	b.Velocity = vec{f.hold(v.x, speedLimit), f.hold(v.y, speedLimit)}.pack()
}

func setSpin(f *worldForm, b *body, spin fixed.Num) {
	b.Swirl = 0
	if b.InvGyration != 0 {
		b.Swirl = int32(f.hold(narrow(spin.Div(widen(int64(b.InvGyration)))), b.swirlLimit()))
	}
}

// addSwirl applies an angular impulse that has been divided by the body's mass.
func addSwirl(f *worldForm, b *body, impulse fixed.Num) {
	b.Swirl = int32(f.hold(int64(b.Swirl)+narrow(impulse.Mul(widen(int64(b.InvGyration)))), b.swirlLimit()))
}

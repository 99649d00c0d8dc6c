package physics3d

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// validator checks a decoded form. Whatever passes can be stepped without a
// panic, a hang or an access out of bounds, and the kernels' inputs are in the
// ranges for which they agree.
type validator struct{ *worldForm }

func validate(f *worldForm) error {
	if err := f.Config.check(); err != nil {
		return err
	}
	if f.SubstepRate < 0 || f.SubstepRate > maxTickRate*maxSubsteps {
		return fmt.Errorf("physics3d: damaged world: substep rate %d", f.SubstepRate)
	}
	v := validator{f}
	for _, section := range [...]struct {
		name  string
		check func() error
	}{
		{"bodies", func() error { return f.Bodies.Validate(v.checkBody) }},
		{"shapes", func() error { return f.Shapes.Read().Validate(v.checkShape) }},
		{"lists of shapes", v.checkShapeLists},
		{"joints", func() error { return f.Joints.Validate(v.checkJoint) }},
		{"contacts", v.checkContacts},
		{"forces", v.checkLoads},
	} {
		if err := section.check(); err != nil {
			return fmt.Errorf("physics3d: damaged %s: %w", section.name, err)
		}
	}
	return nil
}

const unitTolerance = 1 << 12

func isUnit(p packed) bool { return isRotation(quat{p.X, p.Y, p.Z, 0}) }

func isRotation(q quat) bool {
	return max(q.vec().largest(), abs(int64(q.W))) <= unitOne+unitTolerance && abs(q.excess()) <= unitTolerance
}

func (validator) checkBody(b *body) error {
	const leastAgility, mostAgility = 1 << agilityBits / 256, 201 << agilityBits
	moves, g := b.motion() != motion{}, b.InvGyration
	turns := b.Kind != Static && b.Locks&LockSpin != LockSpin
	switch {
	case b.Kind > Dynamic || (b.Kind == Dynamic) != (b.Mass != 0) || b.Locks >= LockSpinZ<<1:
		return errors.New("its kind, mass and locks disagree")
	case !isRotation(b.Rotation) || !isRotation(b.Axes):
		return errors.New("a rotation is not of length 1")
	case moves && (b.Kind == Static || !b.is(awake)):
		return errors.New("it moves though it is static or asleep")
	case turns && (min(g.X, g.Y, g.Z) < leastAgility || b.agility() > mostAgility), !turns && g != packed{}:
		return errors.New("its inertia is impossible")
	}
	return checkRanges(
		within("position", b.Center, MaxPosition),
		within("velocity", b.Velocity.vec().wide(), MaxSpeed),
		within("swirl", b.Swirl.vec().wide(), MaxSpeed),
		within("centre of mass", b.LocalCenter.vec().wide(), MaxSize),
		within("shift of the centre", b.CenterShift.vec().wide(), MaxSize),
		rigid.Between("mass", b.Mass, fixed.Num(b.Kind/Dynamic)*MinMass, MaxMass),
		rigid.Between("reach", widen(int64(b.Reach)), 0, 4*MaxSize),
		rigid.Between("thickness", widen(int64(b.Thickness)), 0, 2*MaxSize),
		rigid.Between("damping", b.LinearDamping.Num(), 0, maxDamping),
		rigid.Between("angular damping", b.AngularDamping.Num(), 0, maxDamping),
		rigid.Within("buoyancy", maxBuoyancy, b.Buoyancy.Num()),
		rigid.Between("rest time", b.RestTime.Num(), 0, sleepTime.Num()),
	)
}

func (v validator) checkShape(s *shape) error {
	if !v.Bodies.Used(s.Body) || !isRotation(s.Rotation) || s.Flags >= reporting<<1 {
		return errors.New("its body, rotation or flags are wrong")
	}
	b := &v.Bodies.Items[s.Body]
	def := ShapeDef{
		Offset: s.offset(), Density: s.Density.Num(), Friction: s.Friction.Num(), Restitution: s.Restitution.Num(), RollingResistance: s.Rolling.Num(),
	}
	if err := def.check(b); err != nil {
		return err
	}
	return s.check(b)
}

// checkShapeLists makes sure that each shape is once in its own body's list.
func (v validator) checkShapeLists() error {
	shapes := v.Shapes.Read()
	listed := make([]bool, len(shapes.Items))
	for slot := range int32(len(v.Bodies.Items)) {
		for at := v.Bodies.Items[slot].FirstShape; v.Bodies.Used(slot) && at != noShape; at = shapes.Items[at].Next {
			if !shapes.Used(at) || listed[at] || shapes.Items[at].Body != slot {
				return fmt.Errorf("body %d wrongly lists shape %d", slot, at)
			}
			listed[at] = true
		}
	}
	for at, found := range listed {
		if !found && shapes.Used(int32(at)) {
			return fmt.Errorf("shape %d is in no list", at)
		}
	}
	return nil
}

// pushable reports whether two bodies exist, differ, and can act on each other.
func (v validator) pushable(a, b int32) bool {
	return a != b && v.Bodies.Used(a) && v.Bodies.Used(b) && max(v.Bodies.Items[a].Kind, v.Bodies.Items[b].Kind) == Dynamic
}

func (v validator) checkJoint(j *joint) error {
	if j.Kind < DistanceJoint || j.Kind > WeldJoint || !v.pushable(j.A, j.B) {
		return errors.New("its kind or its bodies are wrong")
	}
	if !isUnit(j.Axis) || !isUnit(j.ConeAxis) || !isRotation(j.Rest) {
		return errors.New("an axis is not of length 1")
	}
	return errors.Join(j.check(&v.Bodies.Items[j.A], &v.Bodies.Items[j.B]), checkRanges(
		rigid.Within("an impulse", maxJointImpulse, j.Impulses[:]...),
		rigid.Within("angle", maxAngle, j.Angle),
	))
}

func (v validator) checkContacts() error {
	shapes, run := v.Shapes.Read(), 0
	for i := range v.Contacts {
		c := &v.Contacts[i]
		run++
		if i == 0 || c.A != v.Contacts[i-1].A || c.B != v.Contacts[i-1].B {
			run = 1
		}
		if !shapes.Used(c.A) || !shapes.Used(c.B) || run > geom3d.MaxManifolds || i > 0 && run == 1 && c.key() <= v.Contacts[i-1].key() {
			return fmt.Errorf("number %d has the wrong shapes, or is out of order", i)
		}
		a, b := &shapes.Items[c.A], &shapes.Items[c.B]
		if c.Flags != a.Flags|b.Flags || a.Body == b.Body || c.solid() && v.Bodies.Items[b.Body].Kind != Dynamic {
			return fmt.Errorf("number %d is between shapes that can't touch", i)
		}
		if !c.hasSoundPoints() {
			return fmt.Errorf("number %d has impossible points", i)
		}
	}
	return nil
}

func (c *contact) hasSoundPoints() bool {
	for point, impulse := range c.Impulses[:maxPoints] {
		if impulse < 0 || impulse > 0 && point >= int(c.Count) {
			return false
		}
	}
	return c.Count >= 1 && c.Count <= maxPoints && isUnit(c.Normal) && isRotation(c.Turn)
}

func (v validator) checkLoads() error {
	previous := int64(-1)
	for _, l := range v.Loads {
		if l.Body <= previous || l.Body >= int64(len(v.Bodies.Items)) || v.Bodies.Items[l.Body].Kind != Dynamic {
			return fmt.Errorf("body %d is out of order or not dynamic", l.Body)
		}
		previous = l.Body
	}
	return nil
}

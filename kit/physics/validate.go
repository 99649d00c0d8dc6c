package physics

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// validate checks a decoded form. Whatever passes can be stepped without a
// panic, a hang or an access out of bounds, and the kernels' inputs are in the
// ranges for which they agree.
func (f *worldForm) validate() error {
	if err := f.Config.check(); err != nil {
		return err
	}
	if f.SubstepRate < 0 || f.SubstepRate > maxTickRate*maxSubsteps {
		return fmt.Errorf("physics: damaged world: substep rate %d", f.SubstepRate)
	}
	for _, section := range [...]struct {
		name  string
		check func() error
	}{
		{"bodies", func() error { return f.Bodies.Validate(f.checkBody) }},
		{"shapes", func() error { return f.Geometry.Read().Shapes.Validate(f.checkShape) }},
		{"vertices", f.checkPacked},
		{"lists of shapes", f.checkShapeLists},
		{"joints", func() error { return f.Joints.Validate(f.checkJoint) }},
		{"contacts", f.checkContacts},
		{"forces", f.checkLoads},
	} {
		if err := section.check(); err != nil {
			return fmt.Errorf("physics: damaged %s: %w", section.name, err)
		}
	}
	return nil
}

func isUnit(p packed) bool { return abs(p.vec().length()-unitOne) <= 64 }

func (f *worldForm) checkBody(b *body) error {
	moves := b.Velocity != packed{} || b.Swirl != 0
	switch {
	case b.Kind > Dynamic || (b.Kind == Dynamic) != (b.Mass != 0):
		return errors.New("its kind and mass disagree")
	case !isUnit(b.Rotation):
		return errors.New("its rotation is not of length 1")
	case b.Kind == Static && (moves || b.InvGyration != 0), moves && !b.is(awake):
		return errors.New("it moves though it is static or asleep")
	}
	return checkRanges(
		withinVec("position", b.Center, MaxPosition),
		rigid.Within("angle", maxAngle, b.Angle),
		withinVec("velocity", b.Velocity.vec().wide(), MaxSpeed),
		rigid.Within("swirl", MaxSpeed, widen(int64(b.Swirl))),
		withinVec("centre of mass", b.LocalCenter.vec().wide(), MaxSize),
		rigid.Between("mass", b.Mass, 0, MaxMass),
		rigid.Between("inverse gyration", widen(int64(b.InvGyration)), 0, 201*fixed.One),
		rigid.Between("reach", widen(int64(b.Reach)), 0, 3*MaxSize),
		rigid.Between("thickness", widen(int64(b.Thickness)), 0, 2*MaxSize),
		rigid.Between("damping", b.LinearDamping.Num(), 0, maxDamping),
		rigid.Between("angular damping", b.AngularDamping.Num(), 0, maxDamping),
		rigid.Within("buoyancy", maxBuoyancy, b.Buoyancy.Num()),
		rigid.Between("rest time", b.RestTime.Num(), 0, sleepTime.Num()),
	)
}

func (f *worldForm) checkShape(s *shape) error {
	vertices := f.Geometry.Read().Vertices
	switch {
	case !f.Bodies.Used(s.Body):
		return errors.New("its body does not exist")
	case s.Count < 1 || s.Count > geom.MaxPoints || s.is(chained) && s.Count != 2:
		return fmt.Errorf("it has %d points", s.Count)
	case s.First < 0 || int64(s.First)+int64(s.stored()) > int64(len(vertices)):
		return errors.New("its points are missing")
	}
	limit := f.Bodies.Items[s.Body].sizeLimit()
	for _, v := range vertices[s.First : s.First+s.stored()] {
		if s.Count > 1 && !isUnit(v.Normal) {
			return errors.New("a normal is not of length 1")
		}
		if err := checkRanges(withinVec("a point", v.Point.vec().wide(), limit)); err != nil {
			return err
		}
	}
	return checkRanges(
		rigid.Between("radius", widen(int64(s.Radius)), 0, limit),
		rigid.Between("density", s.Density.Num(), minDensity, maxDensity),
		rigid.Between("friction", s.Friction.Num(), 0, maxFriction),
		rigid.Between("restitution", s.Restitution.Num(), 0, fixed.One),
	)
}

func (f *worldForm) checkPacked() error {
	if g := f.Geometry.Read(); g.Packed < 0 || g.Packed > int64(len(g.Vertices)) {
		return fmt.Errorf("%d of %d are said to be packed", g.Packed, len(g.Vertices))
	}
	return nil
}

// checkShapeLists makes sure that each shape is once in its own body's list.
func (f *worldForm) checkShapeLists() error {
	shapes := &f.Geometry.Read().Shapes
	unlisted := len(shapes.Items) - len(shapes.Free)
	for slot := range int32(len(f.Bodies.Items)) {
		if !f.Bodies.Used(slot) {
			continue
		}
		for at := f.Bodies.Items[slot].FirstShape; at != noShape; at = shapes.Items[at].Next {
			unlisted--
			if unlisted < 0 || !shapes.Used(at) || shapes.Items[at].Body != slot {
				return fmt.Errorf("body %d wrongly lists shape %d", slot, at)
			}
		}
	}
	if unlisted > 0 {
		return fmt.Errorf("%d shapes are in no list", unlisted)
	}
	return nil
}

// pushable reports whether two bodies exist, differ, and can act on each other.
func (f *worldForm) pushable(a, b int32) bool {
	return a != b && f.Bodies.Used(a) && f.Bodies.Used(b) && max(f.Bodies.Items[a].Kind, f.Bodies.Items[b].Kind) == Dynamic
}

func (f *worldForm) checkJoint(j *joint) error {
	if j.Kind < DistanceJoint || j.Kind > WheelJoint || !f.pushable(j.A, j.B) {
		return errors.New("its kind or its bodies are wrong")
	}
	for _, impulse := range append(j.Impulses[:], j.Surplus.X, j.Surplus.Y, j.Surplus.Z) {
		if impulse != limitImpulse(impulse) {
			return errors.New("an impulse is out of range")
		}
	}
	return errors.Join(j.check(&f.Bodies.Items[j.A], &f.Bodies.Items[j.B]), checkRanges(withinVec("axis", j.Axis, 2*fixed.One)))
}

func (f *worldForm) checkContacts() error {
	shapes := &f.Geometry.Read().Shapes
	for i := range f.Contacts {
		c := &f.Contacts[i]
		if !shapes.Used(c.A) || !shapes.Used(c.B) || c.A >= c.B || i > 0 && c.key() <= f.Contacts[i-1].key() {
			return fmt.Errorf("number %d has the wrong shapes, or is out of order", i)
		}
		a, b := &shapes.Items[c.A], &shapes.Items[c.B]
		if c.Flags != a.Flags|b.Flags || a.Body == b.Body || c.solid() && !f.pushable(a.Body, b.Body) {
			return fmt.Errorf("number %d is between shapes that can't touch", i)
		}
		if c.Count < 1 || c.Count > 2 || !isUnit(c.Normal) || min(c.Points[0].Impulse, c.Points[1].Impulse) < 0 {
			return fmt.Errorf("number %d has impossible points", i)
		}
	}
	return nil
}

func (f *worldForm) checkLoads() error {
	previous := int64(-1)
	for _, l := range f.Loads {
		if l.Body <= previous || l.Body >= int64(len(f.Bodies.Items)) || f.Bodies.Items[l.Body].Kind != Dynamic {
			return fmt.Errorf("body %d is out of order or not dynamic", l.Body)
		}
		previous = l.Body
	}
	return nil
}

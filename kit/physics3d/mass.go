package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

// maxLever bounds a point's distance from a principal axis, in radii of gyration
// about it. A body whose mass is more concentrated is given extra inertia.
const maxLever = 18

// massData describes a body's mass and extent.
type massData struct {
	mass      fixed.Num
	center    fixed.Vec3
	inertia   fixed.Mat3 // per unit of mass
	axes      fixed.Quat // principal
	gyration  fixed.Vec3 // about each
	reach     fixed.Num
	thickness fixed.Num
}

// add takes in a solid shape, by the parallel axis theorem.
func (m *massData) add(s *shape) {
	own, offset := s.Outline.Mass(), s.offset()
	basis, center := offset.Rotation.Mat3(), offset.Apply(own.Center)
	mass := own.Volume.Mul(s.Density.Num())
	m.mass = m.mass.AddSat(mass)
	share, apart := mass.Div(m.mass), center.Sub(m.center)
	outer := fixed.Mat3{X: apart.Scale(apart.X), Y: apart.Scale(apart.Y), Z: apart.Scale(apart.Z)}
	parallel := fixed.IdentityMat3().Scale(apart.LenSq()).Sub(outer)
	turned := basis.Mul(own.Inertia).Mul(basis.Transpose())
	m.inertia = m.inertia.Scale(fixed.One - share).Add(turned.Scale(share)).Add(parallel.Scale(share.Mul(fixed.One - share)))
	m.center = m.center.Lerp(center, share)
	m.thickness = min(m.thickness, s.Outline.InnerRadius())
}

// principal returns the axes in which an inertia is diagonal, and that diagonal, by Jacobi's method.
func principal(inertia fixed.Mat3) (axes fixed.Quat, moments fixed.Vec3) {
	axes = fixed.IdentityQuat()
	negligible := (inertia.X.X+inertia.Y.Y+inertia.Z.Z)>>26 + 4
	for range 24 {
		basis := axes.Mat3()
		m := basis.Transpose().Mul(inertia).Mul(basis)
		moments = fixed.Vec3{X: m.X.X, Y: m.Y.Y, Z: m.Z.Z}
		about, off, difference := fixed.V3(1, 0, 0), m.Y.Z, m.Y.Y-m.Z.Z
		if m.Z.X.Abs() > off.Abs() {
			about, off, difference = fixed.V3(0, 1, 0), m.Z.X, m.Z.Z-m.X.X
		}
		if m.X.Y.Abs() > off.Abs() {
			about, off, difference = fixed.V3(0, 0, 1), m.X.Y, m.X.X-m.Y.Y
		}
		if off.Abs() <= negligible {
			break
		}
		if difference < 0 {
			off, difference = -off, -difference
		}
		axes = axes.Mul(fixed.QuatFromAxisAngle(about, fixed.Atan2(2*off, difference)/2)).Normalize()
	}
	return axes, moments
}

// measureMass returns what b would be like with one more shape, which may be nil.
func measureMass(f *worldForm, b *body, more *shape) massData {
	m := massData{thickness: MaxSize}
	if b.Kind == Static {
		return m
	}
	shapes := func(yield func(*shape) bool) {
		for slot := b.FirstShape; slot != noShape; slot = f.shapes()[slot].Next {
			yield(&f.shapes()[slot])
		}
		if more != nil {
			yield(more)
		}
	}
	solid := false
	for s := range shapes {
		if b.Kind == Dynamic && !s.is(sensor) {
			m.add(s)
			solid = true
		}
	}
	moments := fixed.V3(1, 1, 1)
	if solid {
		m.axes, moments = principal(m.inertia)
	} else if b.Kind == Dynamic {
		m.mass = fixed.One
	}
	if b.Kind == Dynamic {
		m.center = narrowVec(m.center).add(b.CenterShift.vec()).clamp(narrow(MaxSize)).wide()
	}

	var extent fixed.Vec3 // of the solid shapes, along the principal axes
	toPrincipal := geom3d.Transform{Position: m.center, Rotation: m.axes}.Inverse()
	for s := range shapes {
		placed := toPrincipal.Mul(s.offset())
		bounds := s.Outline.Bounds(placed)
		corner := bounds.Min.Abs().Max(bounds.Max.Abs())
		m.reach = max(m.reach, min(corner.Len(), placed.Position.Len()+s.Outline.OuterRadius()))
		if !s.is(sensor) {
			extent = extent.Max(corner)
		}
	}
	radius := func(moment, across, up fixed.Num) fixed.Num {
		return max(fixed.Sqrt(moment), (fixed.Hypot(across, up)+widen(margin))/maxLever, MinSize/2)
	}
	m.gyration = fixed.Vec3{X: radius(moments.X, extent.Y, extent.Z), Y: radius(moments.Y, extent.Z, extent.X), Z: radius(moments.Z, extent.X, extent.Y)}
	most := max(m.gyration.X, m.gyration.Y, m.gyration.Z)
	if b.Kind == Kinematic || most-min(m.gyration.X, m.gyration.Y, m.gyration.Z) <= most>>14 {
		m.axes, m.gyration = fixed.Quat{}, fixed.Vec3{X: most, Y: most, Z: most}
	}
	return m
}

// setMass changes b's mass without moving its origin or changing how its shapes move.
func setMass(f *worldForm, b *body, m massData) {
	before, center := poseOf(b), narrowVec(m.center)
	spin := before.spin(b.Swirl.vec()).from(spinBits)
	moved := before.basis.rotate(center.sub(b.LocalCenter.vec())).wide()
	b.LocalCenter, b.Reach, b.Thickness = center.pack(), int32(narrow(min(m.reach, 4*MaxSize))), int32(narrow(max(m.thickness, 0)))
	f.setCenter(b, b.Center.Add(moved))
	setVelocity(f, b, b.Velocity.vec().add(narrowVec(spin.Cross(moved))))
	if b.Kind == Dynamic {
		b.Mass = fixed.Clamp(m.mass, MinMass, MaxMass)
	}
	if b.Kind != Static && b.Locks&LockSpin != LockSpin {
		inverse := func(radius fixed.Num) int32 { return int32(fixed.Num(1 << agilityBits).Div(min(radius, 4*MaxSize))) }
		b.Axes, b.InvGyration = narrowQuat(m.axes), packed{inverse(m.gyration.X), inverse(m.gyration.Y), inverse(m.gyration.Z)}
		setSpin(f, b, spin)
	}
	b.disturb()
}

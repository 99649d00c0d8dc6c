package physics

import "github.com/lockstep/lockstep/kit/fixed"

// maxArm bounds a lever divided by its body's radius of gyration. A body whose
// mass is more concentrated than that is given extra inertia.
const maxArm = 32

// massData describes a body's or a shape's mass and extent.
type massData struct {
	mass            fixed.Num
	center          fixed.Vec2
	gyrationSquared fixed.Num
	reach           int64
	thickness       int64
}

// merge adds the mass of other, by the parallel axis theorem.
func (m *massData) merge(other massData) {
	m.mass = m.mass.AddSat(other.mass)
	share := other.mass.Div(m.mass)
	apart := other.center.Sub(m.center).LenSq()
	m.gyrationSquared = fixed.Lerp(m.gyrationSquared, other.gyrationSquared, share) + apart.Mul(share).Mul(fixed.One-share)
	m.center = m.center.Lerp(other.center, share)
}

// measureMass returns what b would be like with some more parts.
func measureMass(f *worldForm, b *body, more ...part) massData {
	total := massData{thickness: narrow(MaxSize)}
	if b.Kind == Static {
		return total
	}
	parts := func(yield func(part) bool) {
		for slot := b.FirstShape; slot != noShape; slot = f.shapes()[slot].Next {
			yield(f.part(&f.shapes()[slot]))
		}
		for _, p := range more {
			yield(p)
		}
	}
	solid := false
	for p := range parts {
		if b.Kind == Dynamic && !p.is(sensor) {
			total.merge(p.massData())
			total.thickness, solid = min(total.thickness, p.thickness()), true
		}
	}
	// A loaded polygon may cross itself, which can put its centre anywhere.
	total.center = fixed.Vec2{X: fixed.Clamp(total.center.X, -MaxSize, MaxSize), Y: fixed.Clamp(total.center.Y, -MaxSize, MaxSize)}
	for p := range parts {
		total.reach = max(total.reach, p.reachFrom(narrowVec(total.center)))
	}
	switch {
	case b.Kind == Kinematic:
		total.gyrationSquared = fixed.One
	case !solid:
		total.mass, total.gyrationSquared = fixed.One, fixed.One
	}
	return total
}

// setMass changes b's mass without moving its origin or changing how its shapes move.
func setMass(f *worldForm, b *body, m massData) {
	origin, spin := b.origin(), b.spin()
	center := narrowVec(m.center)
	moved := center.sub(b.LocalCenter.vec()).rotate(b.Rotation.vec())
	b.LocalCenter, b.Reach, b.Thickness = center.pack(), int32(m.reach), int32(max(m.thickness, 0))
	f.setCenter(b, origin.Add(center.rotate(b.Rotation.vec()).wide()))
	setVelocity(f, b, b.Velocity.vec().add(narrowVec(moved.perp().wide().Scale(spin))))
	if b.Kind == Dynamic {
		b.Mass = fixed.Clamp(m.mass, MinMass, MaxMass)
	}
	if b.Kind != Static && !b.is(fixedRotation) {
		gyration := max(fixed.Sqrt(m.gyrationSquared), widen(m.reach+margin)/(maxArm-1), MinSize/2)
		b.InvGyration = int32(narrow(fixed.One.Div(gyration)))
		setSpin(f, b, spin)
	}
	b.disturb()
}

func (p part) reachFrom(center vec) int64 {
	var reach int64
	for _, v := range p.vertices {
		reach = max(reach, v.Point.vec().sub(center).length())
	}
	return reach + int64(p.Radius)
}

// massData cuts a rounded polygon into a triangle and a strip for each edge and
// a sector for each corner. It works at a size of 1, since the fourth power of a
// small shape's true size would be lost to rounding.
func (p part) massData() massData {
	middle := p.middle()
	size := widen(p.reachFrom(middle))
	radius := widen(int64(p.Radius)).Div(size)
	radiusSquared := radius.Mul(radius)

	var area, second fixed.Num
	var first fixed.Vec2
	for i, v := range p.vertices {
		next := p.vertices[(i+1)%len(p.vertices)]
		from, to := v.Point.vec().sub(middle).wide().Div(size), next.Point.vec().sub(middle).wide().Div(size)
		normal, nextNormal := v.Normal.vec().wideUnit(), next.Normal.vec().wideUnit()

		triangle := from.Cross(to) / 2
		first = first.Add(from.Add(to).Scale(triangle / 3))
		second += triangle.Mul(from.LenSq()+from.Dot(to)+to.LenSq()) / 6

		length := from.Dist(to)
		strip, stripCenter := length.Mul(radius), from.Add(to).Add(normal.Scale(radius)).Scale(fixed.Half)
		first = first.Add(stripCenter.Scale(strip))
		second += strip.Mul(stripCenter.LenSq() + (length.Mul(length)+radiusSquared)/12)

		angle := fixed.TwoPi
		if p.Count > 1 {
			angle = fixed.Atan2(normal.Cross(nextNormal), normal.Dot(nextNormal)).Abs()
		}
		sector := angle.Mul(radiusSquared) / 2
		aboutCorner := normal.Sub(nextNormal).Perp().Scale(radiusSquared.Mul(radius) / 3)
		first = first.Add(to.Scale(sector)).Add(aboutCorner)
		second += sector.Mul(to.LenSq()+radiusSquared/2) + 2*to.Dot(aboutCorner)

		area += triangle + strip + sector
	}
	center := first.Div(area)
	return massData{
		mass:            p.Density.Num().Mul(size).Mul(area).Mul(size),
		center:          middle.wide().Add(center.Scale(size)),
		gyrationSquared: (second.Div(area) - center.LenSq()).Mul(size).Mul(size),
	}
}

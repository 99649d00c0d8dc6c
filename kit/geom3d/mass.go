package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Mass describes a solid of even density.
type Mass struct {
	Volume  fixed.Num  // saturates for a cube of side 1,290
	Center  fixed.Vec3 // of mass, in the shape's frame
	Inertia fixed.Mat3 // the tensor about Center, for a mass of 1
}

// Mass returns the mass properties of s. They are zero for a mesh or a height field.
func (s Shape) Mass() Mass {
	switch s.kind {
	case KindSphere, KindCapsule:
		return capsuleMass(s.half.Y, s.radius)
	case KindBox:
		size, squares := s.half.Add(s.half), s.half.Mul(s.half)
		return Mass{Volume: size.X.Mul(size.Y).Mul(size.Z), Inertia: fixed.DiagonalMat3(fixed.Vec3{
			X: (squares.Y + squares.Z) / 3, Y: (squares.X + squares.Z) / 3, Z: (squares.X + squares.Y) / 3,
		})}
	case KindHull:
		return s.hull.Get().mass
	default:
		return Mass{}
	}
}

func capsuleMass(h, r fixed.Num) Mass {
	length := 2*h + 4*r/3 // of a cylinder with the same volume
	tube := (2 * h).Div(length)
	caps := fixed.One - tube
	rr, hh := r.Mul(r), h.Mul(h)
	along := tube.Mul(rr/2) + caps.Mul(2*rr/5)
	across := tube.Mul(rr/4+hh/3) + caps.Mul(2*rr/5+hh+3*h.Mul(r)/4)
	return Mass{
		Volume:  fixed.Pi.Mul(length).Mul(r).Mul(r),
		Inertia: fixed.DiagonalMat3(fixed.Vec3{X: across, Y: along, Z: across}),
	}
}

// hullMass adds up the tetrahedra between a vertex and each triangle, at a
// scale where fifth powers of lengths fit.
func hullMass(vertices []fixed.Vec3, triangles [][3]int32) Mass {
	apex := vertices[triangles[0][0]]
	shift := shiftTo(fast.Magnitude(boundsOf(vertices).half()), 3)
	outer := func(v fixed.Vec3) fixed.Mat3 { return fixed.Mat3{X: v.Scale(v.X), Y: v.Scale(v.Y), Z: v.Scale(v.Z)} }
	var (
		sixVolumes fixed.Num
		first      fixed.Vec3
		second     fixed.Mat3
	)
	for _, t := range triangles {
		corner := func(i int) fixed.Vec3 { return fast.Shift(vertices[t[i]].Sub(apex), shift) }
		a, b, c := corner(0), corner(1), corner(2)
		det, sum := a.Dot(b.Cross(c)), a.Add(b).Add(c)
		sixVolumes += det
		first = first.Add(sum.Scale(det))
		second = second.Add(outer(a).Add(outer(b)).Add(outer(c)).Add(outer(sum)).Scale(det))
	}
	center, central := first.Div(4*sixVolumes), 20*sixVolumes
	spread := fixed.Mat3{X: second.X.Div(central), Y: second.Y.Div(central), Z: second.Z.Div(central)}.Sub(outer(center))
	inertia := fixed.DiagonalMat3(splat(spread.X.X + spread.Y.Y + spread.Z.Z)).Sub(spread)
	back := fast.Shift(splat(fixed.One), -shift).X
	return Mass{
		Volume:  (sixVolumes / 6).Mul(back).Mul(back).Mul(back),
		Center:  center.Scale(back).Add(apex),
		Inertia: inertia.Scale(back).Scale(back),
	}
}

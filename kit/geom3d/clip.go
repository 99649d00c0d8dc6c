package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

const (
	// flatSlack is the difference in depth that is not worth another point or another normal.
	flatSlack = fixed.One >> 11
	// edgeSlack is how far outside a face a point still counts as on its edge.
	edgeSlack = fixed.One >> 16
)

// polygon is a convex polygon, a segment or a point.
type polygon struct {
	count  int
	points [2 * maxFaceCorners]fixed.Vec3
}

func (p *polygon) add(point fixed.Vec3) {
	if p.count < len(p.points) {
		p.points[p.count] = point
		p.count++
	}
}

// cut writes to out the part of p that is behind a plane through origin.
func (p *polygon) cut(out *polygon, origin, outward fixed.Vec3) {
	out.count = 0
	if p.count == 0 {
		return
	}
	from := p.points[p.count-1]
	atFrom := fast.Dot(from.Sub(origin), outward) - edgeSlack
	for i, to := range p.points[:p.count] {
		atTo := fast.Dot(to.Sub(origin), outward) - edgeSlack
		retraced := p.count == 2 && i == 0 // a segment has one side, not two
		if (atFrom > 0) != (atTo > 0) && !retraced {
			out.add(crossing(from, to, atFrom, atTo))
		}
		if atTo <= 0 {
			out.add(to)
		}
		from, atFrom = to, atTo
	}
}

// patch holds the points of a contact on the surface of the first shape.
type patch struct {
	count  int
	points [maxFaceCorners]ContactPoint
}

func (p *patch) add(point ContactPoint, normal fixed.Vec3) {
	if p.count == len(p.points) {
		p.count = len(reduce(p.points[:], normal))
	}
	p.points[p.count] = point
	p.count++
}

func (p *patch) deepest() *ContactPoint {
	best := &p.points[0]
	for i := 1; i < p.count; i++ {
		if p.points[i].Separation < best.Separation {
			best = &p.points[i]
		}
	}
	return best
}

// around finds the contact about a gap. It has at least one point.
func (p *patch) around(a, b *convex, gap Gap, margin fixed.Num) {
	p.count = 0
	if a.kind != KindSphere && b.kind != KindSphere {
		p.clip(a, b, gap.Normal, margin)
	}
	if p.count == 0 || p.deepest().Separation > gap.Distance+flatSlack {
		p.add(ContactPoint{gap.OnA, gap.Distance}, gap.Normal)
	}
}

// clip finds the corners of the region in which the parts of a and b that face
// each other overlap, as seen along normal.
func (p *patch) clip(a, b *convex, normal fixed.Vec3, margin fixed.Num) {
	var partA, partB, spare polygon
	normalA, normalB := a.facing(&partA, normal), b.facing(&partB, normal.Neg())
	cosA, cosB := fast.Dot(normalA, normal), -fast.Dot(normalB, normal)
	if max(cosA, cosB) < fixed.One/8 {
		if a.kind == KindCapsule && b.kind == KindCapsule {
			p.sideBySide(a, partB.points[0], partB.points[1], normal, b.radius, margin)
		}
		return
	}
	// The better aligned part is the face, to whose sides the other is cut.
	face, part, faceNormal, toward, cos := &partA, &partB, normalA, normal, cosA
	if cosB > cosA {
		face, part, faceNormal, toward, cos = &partB, &partA, normalB, normal.Neg(), cosB
	}
	from, out := face.points[face.count-1], &spare
	for _, to := range face.points[:face.count] {
		part.cut(out, from, fast.Cross(resize(to.Sub(from), 1), toward))
		from, part, out = to, out, part
	}
	secant := fixed.One.Div(cos)
	for _, point := range part.points[:part.count] {
		apart := fast.Mul(fast.Dot(point.Sub(from), faceNormal), secant)
		separation := apart - a.radius - b.radius
		if separation > margin {
			continue
		}
		toSurface := a.radius
		if face == &partA {
			toSurface -= apart
		}
		p.add(ContactPoint{fast.AddScaled(point, normal, toSurface), separation}, normal)
	}
}

// sideBySide adds the ends of the stretch along which the capsule a, which is
// upright, lies against a nearly parallel one from one point to another.
func (p *patch) sideBySide(a *convex, from, to, normal fixed.Vec3, radius, margin fixed.Num) {
	if from.Y > to.Y {
		from, to = to, from
	}
	low, high := max(from.Y, -a.half.Y), min(to.Y, a.half.Y)
	if low >= high || abs(normal.Y) > fixed.One/8 {
		return
	}
	for _, y := range [2]fixed.Num{low, high} {
		onAxis := fixed.Vec3{Y: y}
		offset := crossing(from, to, from.Y-y, to.Y-y).Sub(onAxis)
		apart := fast.Dot(offset, normal)
		separation, askew := apart-a.radius-radius, fast.Magnitude(fast.AddScaled(offset, normal, -apart))
		if separation <= margin && askew < uint64(4*flatSlack) {
			p.add(ContactPoint{fast.AddScaled(onAxis, normal, a.radius), separation}, normal)
		}
	}
}

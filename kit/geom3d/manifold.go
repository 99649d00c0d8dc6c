package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// MaxManifolds is the most manifolds that [Collide] gives for one pair.
const MaxManifolds = 8

// Manifold is a patch over which two shapes touch, or nearly do.
type Manifold struct {
	Normal   fixed.Vec3 // of length 1, from the first shape toward the second
	Count    int32      // of Points, from 1 to 4
	Triangle int32      // of the mesh or height field, at the deepest point; otherwise -1
	Points   [4]ContactPoint
}

// ContactPoint is a corner of a [Manifold].
type ContactPoint struct {
	Position   fixed.Vec3 // midway between the two surfaces
	Separation fixed.Num  // along the normal; negative where the shapes overlap
}

// Collide appends to found the manifolds between two shapes, with the points
// that are at most margin apart. Two convex shapes give at most one.
//
// A mesh or a height field gives one for each direction in which it pushes,
// and none for an edge that lies within its surface, so a shape slides over it
// without catching. A mesh pushes a shape to the side that its center of mass
// is on, and a height field always pushes it out on top. Two shapes of which
// neither is convex give nothing.
func Collide(found []Manifold, a *Shape, poseA *Pose, b *Shape, poseB *Pose, margin fixed.Num) []Manifold {
	margin = fixed.Clamp(margin, 0, MaxExtent/8)
	switch {
	case a.kind == KindBox && b.kind == KindBox:
		return collideBoxes(found, a, poseA, b, poseB, margin)
	case b.kind < KindMesh && a.kind < KindMesh:
		return collideConvex(found, a, poseA, b, poseB, margin)
	case b.kind < KindMesh:
		return collideSurface(found, a.surface.Get(), poseA, b, poseB, margin)
	case a.kind < KindMesh:
		start := len(found)
		found = collideSurface(found, b.surface.Get(), poseB, a, poseA, margin)
		for i := start; i < len(found); i++ {
			found[i].Normal = found[i].Normal.Neg()
		}
	}
	return found
}

func collideConvex(found []Manifold, a *Shape, poseA *Pose, b *Shape, poseB *Pose, margin fixed.Num) []Manifold {
	var first, second convex
	first.set(a)
	second.place(b, poseA.relative(poseB))
	gap, relation := gapBetween(&first, &second, margin)
	if relation == coresBeyondLimit || gap.Distance > margin {
		return found
	}
	if a.kind == KindSphere || b.kind == KindSphere {
		return appendManifold(found, poseA, gap.Normal, -1, []ContactPoint{{gap.OnA, gap.Distance}})
	}
	var p patch
	p.around(&first, &second, gap, margin)
	return appendManifold(found, poseA, gap.Normal, -1, p.points[:p.count])
}

// appendManifold takes points on the surface of the first shape, in the frame
// of pose, to the world. It may reorder them.
func appendManifold(found []Manifold, pose *Pose, normal fixed.Vec3, triangle int32, points []ContactPoint) []Manifold {
	points = reduce(points, normal)
	found = append(found, Manifold{Normal: fast.Rotate(&pose.Basis, normal), Count: int32(len(points)), Triangle: triangle})
	m := &found[len(found)-1]
	for i, p := range points {
		m.Points[i] = ContactPoint{pose.apply(fast.AddScaled(p.Position, normal, p.Separation/2)), p.Separation}
	}
	return found
}

// samePoint is how near two points of a manifold are when one of them is enough.
const samePoint = fixed.One >> 11

// bearingDepth is how far above the deepest point another counts for half as much.
const bearingDepth = fixed.One >> 9

// reduce moves to the front at most four distinct points that include the
// deepest and cover most of the patch, and returns them.
func reduce(points []ContactPoint, normal fixed.Vec3) []ContactPoint {
	if len(points) <= 4 && distinct(points) {
		return points
	}
	// Among points of nearly one depth, a slight slant picks the same one on every tick.
	lowest, bottom := 0, fixed.Max
	for i, p := range points {
		if slanted := p.Separation - (7*p.Position.X+3*p.Position.Y+5*p.Position.Z)>>16; slanted < bottom {
			lowest, bottom = i, slanted
		}
	}
	points[0], points[lowest] = points[lowest], points[0]
	kept, floor := 1, points[0].Separation
	keepBest := func(least fixed.Num, score func(p ContactPoint) fixed.Num) bool {
		best, most := -1, fixed.Min
		for i := kept; i < len(points); i++ {
			s := score(points[i])
			if s <= least {
				continue
			}
			// On uneven ground, the points that bear the shape matter more than wider ones that don't.
			lift := int64(fixed.Clamp(points[i].Separation-floor, 0, fixed.One)) / int64(bearingDepth>>16)
			s = s.Div(fixed.One + fixed.Num(lift*lift))
			if s > most {
				best, most = i, s
			}
		}
		if best >= 0 {
			points[kept], points[best] = points[best], points[kept]
			kept++
		}
		return best >= 0
	}
	first := points[0].Position
	if !keepBest(fast.Mul(samePoint, samePoint), func(p ContactPoint) fixed.Num { return p.Position.Sub(first).LenSq() }) {
		return points[:kept]
	}
	side := unit(fast.Cross(points[1].Position.Sub(first), normal))
	if !keepBest(samePoint, func(p ContactPoint) fixed.Num { return abs(fast.Dot(p.Position.Sub(first), side)) }) {
		return points[:kept]
	}
	// The fourth adds the most area to the triangle of the others.
	if fast.Dot(points[2].Position.Sub(first), side) > 0 {
		points[1], points[2] = points[2], points[1]
	}
	var outward [3]fixed.Vec3
	for i := range outward {
		outward[i] = fast.Cross(points[(i+1)%3].Position.Sub(points[i].Position), normal)
	}
	least := fast.Mul(samePoint, fixed.Num(fast.Magnitude(outward[0])))
	keepBest(least, func(p ContactPoint) (area fixed.Num) {
		for i, direction := range outward {
			area = max(area, p.Position.Sub(points[i].Position).Dot(direction))
		}
		return area
	})
	return points[:kept]
}

func distinct(points []ContactPoint) bool {
	for i := range points {
		for j := range i {
			if fast.Magnitude(points[i].Position.Sub(points[j].Position)) < uint64(samePoint) {
				return false
			}
		}
	}
	return true
}

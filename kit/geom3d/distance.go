package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Gap is the shortest way between two shapes.
type Gap struct {
	Distance fixed.Num  // if they overlap, minus the shortest move that parts them
	OnA, OnB fixed.Vec3 // the nearest points, or the deepest
	Normal   fixed.Vec3 // of length 1, from the first shape toward the second
}

func (g Gap) reversed() Gap { return Gap{g.Distance, g.OnB, g.OnA, g.Normal.Neg()} }

// Overlap reports whether two shapes share a point. A mesh or a height field is
// only its surface, so a shape that is wholly inside or under one does not
// overlap it.
func Overlap(a Shape, atA Transform, b Shape, atB Transform) bool {
	_, found := DistanceWithin(a, atA, b, atB, 0)
	return found
}

// Distance returns the gap between two shapes. For a mesh or a height field, it
// is the gap to the nearest or deepest triangle.
func Distance(a Shape, atA Transform, b Shape, atB Transform) Gap {
	gap, _ := DistanceWithin(a, atA, b, atB, fixed.Max)
	return gap
}

// DistanceWithin returns the gap between two shapes if it is at most limit. It
// is faster than [Distance] for shapes that are far apart.
func DistanceWithin(a Shape, atA Transform, b Shape, atB Transform, limit fixed.Num) (Gap, bool) {
	poseA, poseB := atA.Pose(), atB.Pose()
	return PosedDistance(&a, &poseA, &b, &poseB, limit)
}

// PosedDistance is [DistanceWithin] for poses.
func PosedDistance(a *Shape, poseA *Pose, b *Shape, poseB *Pose, limit fixed.Num) (Gap, bool) {
	if a.Convex() && !b.Convex() {
		gap, found := PosedDistance(b, poseB, a, poseA, limit)
		return gap.reversed(), found
	}
	search := gapSearch{limit: fixed.Clamp(limit, -maxMotion, maxMotion)}
	relative := poseA.relative(poseB)
	if b.Convex() {
		var second convex
		second.place(b, relative)
		search.against(a, &second, b.PosedBounds(&relative))
	} else {
		search.betweenSurfaces(a, b, &relative)
	}
	if !search.found {
		return Gap{}, false
	}
	gap := search.best
	return Gap{gap.Distance, poseA.apply(gap.OnA), poseA.apply(gap.OnB), fast.Rotate(&poseA.Basis, gap.Normal)}, true
}

// gapSearch keeps the least of many gaps.
type gapSearch struct {
	limit  fixed.Num
	best   Gap
	found  bool
	pieces bool // whether the second shape changes from gap to gap
}

// touchNoise is the gap that rounding can leave between shapes that touch.
const touchNoise = 16

func (s *gapSearch) try(a, b *convex) {
	gap, relation := gapBetween(a, b, max(s.limit, 0)+touchNoise)
	if relation == coresBeyondLimit || !s.improves(gap.Distance) {
		return
	}
	if relation == coresOverlap {
		gap = deepestPoints(a, b, gap)
	}
	s.keep(gap)
}

// settle finds the gap to a triangle if its plane is enough for that, and
// otherwise returns the least that the gap can be. The middle of b's bounds says
// which side of the plane to ask about.
func (s *gapSearch) settle(t *triangle, b *convex, middle fixed.Vec3) (atLeast fixed.Num, settled bool) {
	if t.height(middle) < 0 {
		t.flip()
	}
	tip := b.support(t.normal.Neg())
	height := t.height(tip)
	atLeast = height - b.radius
	if !s.improves(atLeast) {
		return atLeast, true
	}
	if height <= 0 || !t.covers(tip, t.normal, 0) {
		return atLeast, false
	}
	s.keep(Gap{atLeast, fast.AddScaled(tip, t.normal, -height), fast.AddScaled(tip, t.normal, -b.radius), t.normal})
	return atLeast, true
}

func (s *gapSearch) improves(distance fixed.Num) bool {
	return distance <= s.limit+touchNoise && (!s.found || distance < s.best.Distance)
}

func (s *gapSearch) keep(gap Gap) { s.best, s.found, s.limit = gap, true, min(s.limit, gap.Distance) }

func (s *gapSearch) against(a *Shape, b *convex, bounds Bounds) {
	var first convex
	if a.Convex() {
		first.set(a)
		s.try(&first, b)
		return
	}
	// Triangles that need a search wait, since one that doesn't may soon rule them out.
	var waiting [16]struct {
		triangle triangle
		atLeast  fixed.Num
	}
	count := 0
	search := func() {
		for i := range count {
			first.kind, first.triangle = kindTriangle, waiting[i].triangle
			if s.improves(waiting[i].atLeast) && !s.behindBest(&first.triangle) {
				s.try(&first, b)
			}
		}
		count = 0
	}
	p := region{area: bounds.Grow(max(s.limit, 0) + touchNoise), origin: bounds.Center()}
	a.surface.Get().walk(&p, func(_ int32, corners [3]fixed.Vec3) {
		next := &waiting[count]
		if !next.triangle.set(&corners) {
			return
		}
		atLeast, settled := s.settle(&next.triangle, b, p.origin)
		if !settled {
			next.atLeast = atLeast
			count++
		}
		if count == len(waiting) {
			search()
		}
		p.area = bounds.Grow(max(s.limit, 0) + touchNoise)
	})
	search()
}

// behindBest reports whether the plane of the best gap shows that t is no nearer
// to the same convex shape.
func (s *gapSearch) behindBest(t *triangle) bool {
	if !s.found || s.pieces {
		return false
	}
	front := t.corners[farthestAlong(t.corners[:], s.best.Normal)]
	return fast.Dot(front.Sub(s.best.OnA), s.best.Normal) <= touchNoise
}

// betweenSurfaces compares a with each triangle of b that is near enough.
func (s *gapSearch) betweenSurfaces(a, b *Shape, poseB *Pose) {
	poseA := poseB.relative(&Pose{Basis: fixed.IdentityMat3()})
	bounds := a.PosedBounds(&poseA)
	p := region{area: bounds.Grow(max(s.limit, 0) + touchNoise), origin: bounds.Center()}
	second := convex{kind: kindTriangle}
	s.pieces = true
	b.surface.Get().walk(&p, func(_ int32, corners [3]fixed.Vec3) {
		if second.triangle.setPosed(&corners, poseB) {
			s.against(a, &second, boundsOf(second.triangle.corners[:]))
			p.area = bounds.Grow(max(s.limit, 0) + touchNoise)
		}
	})
}

// deepestPoints moves the points of a gap between overlapping cores to where
// the shapes really meet, as one of several equally deep vertices may not.
func deepestPoints(a, b *convex, gap Gap) Gap {
	var found patch
	found.clip(a, b, gap.Normal, gap.Distance+flatSlack)
	if found.count > 0 {
		gap.OnA = found.deepest().Position
		gap.OnB = fast.AddScaled(gap.OnA, gap.Normal, gap.Distance)
	}
	return gap
}

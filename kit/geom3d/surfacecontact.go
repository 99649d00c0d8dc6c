package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// A triangle on its own has edges that would stop a sliding shape. In a surface
// most of them are no obstacle, because another triangle carries on from there
// toward the shape. So a contact counts only if nothing else at its point leads
// out along its normal. That needs no table of neighbours, and so it holds as
// well for unwelded seams, for T-junctions and for the buried sides of blocks
// that were pushed together.

const (
	// seamWidth is how far apart two triangles may be and still join.
	seamWidth = fixed.One >> 11
	// sinkDepth is how far a shape may have sunk into a surface and still slide over what that covers.
	sinkDepth = fixed.One / 32
	// sameNormal is the cosine above which two contacts share a manifold.
	sameNormal = fixed.One - fixed.One>>22
	// similarNormal is the same for when all manifolds are in use.
	similarNormal = fixed.One - fixed.One/2048
	// faceNormal is the cosine above which a normal is that of its triangle.
	faceNormal = fixed.One - fixed.One>>24
	// nearFaceNormal is the cosine above which an edge may seem exposed although it is not.
	nearFaceNormal = fixed.One - fixed.One>>13
	// gentleFold is the cosine above which two triangles count as one slope.
	gentleFold = fixed.One * 7 / 10
)

// surfaceContact gathers the contacts of a convex shape with a surface, in the surface's frame.
type surfaceContact struct {
	surface  *surface
	triangle convex // the one being tried
	shape    convex
	center   fixed.Vec3
	margin   fixed.Num
	patch    patch
	groups   [MaxManifolds]contactGroup
	count    int

	// Where a shape has sunk into a crease or onto a peak, each contact can be
	// hidden by the next triangle. The deepest of those is kept in reserve.
	reserve struct {
		point    ContactPoint
		normal   fixed.Vec3
		triangle int32
	}
}

// contactGroup is the points that share a normal.
type contactGroup struct {
	normal   fixed.Vec3 // of the first triangle
	normals  fixed.Vec3 // the sum of all, which stays steady as a resting shape rocks between them
	deepest  fixed.Num
	triangle int32
	onFace   bool
	count    int
	points   [16]ContactPoint
}

func collideSurface(found []Manifold, s *surface, poseA *Pose, b *Shape, poseB *Pose, margin fixed.Num) []Manifold {
	var c surfaceContact
	c.surface, c.margin, c.triangle.kind = s, margin, kindTriangle
	c.shape.place(b, poseA.relative(poseB))
	c.center = c.shape.pose.apply(b.center())
	p := region{area: b.PosedBounds(&c.shape.pose).Grow(margin + touchNoise)}
	s.walk(&p, func(index int32, corners [3]fixed.Vec3) {
		if !c.triangle.triangle.set(&corners) {
			return
		}
		c.patch.count = 0
		if normal := c.touch(index); c.patch.count > 0 {
			c.merge(index, normal, normal == c.triangle.triangle.normal)
		}
	})
	c.useReserve()
	c.foldEdges()
	for i := range c.count {
		g := &c.groups[i]
		if g.count == 0 {
			continue
		}
		found = appendManifold(found, poseA, unit(g.normals), g.triangle, g.points[:g.count])
	}
	return found
}

// touch fills the patch with the shape's contact with the triangle, and returns its normal.
func (c *surfaceContact) touch(index int32) fixed.Vec3 {
	t := &c.triangle.triangle
	underground := false
	if t.height(c.center) < 0 {
		switch {
		case c.surface.kind() == KindMesh:
			t.flip()
		case t.covers(c.center, up, 0):
			underground = true
		default:
			return t.normal
		}
	}
	tip := c.shape.support(t.normal.Neg())
	height := t.height(tip)
	gap := Gap{Distance: height - c.shape.radius, OnA: fast.AddScaled(tip, t.normal, -height), Normal: t.normal}
	if gap.Distance > c.margin {
		return t.normal
	}
	if underground {
		c.patch.around(&c.triangle, &c.shape, gap, c.margin)
		return t.normal
	}

	centered := t.covers(c.center, t.normal, 0)
	if height < -sinkDepth/4 || !t.covers(tip, t.normal, 0) {
		nearest, relation := gapBetween(&c.triangle, &c.shape, c.margin)
		if relation == coresBeyondLimit || nearest.Distance > c.margin {
			return t.normal
		}
		// A way out that is hardly shorter, or that leads through the triangle, is not taken.
		through := centered && fast.Dot(nearest.Normal, t.normal) < -gentleFold
		if relation == coresOverlap && (nearest.Distance < gap.Distance+flatSlack || through) {
			c.patch.clip(&c.triangle, &c.shape, t.normal, c.margin)
		}
		if c.patch.count == 0 {
			gap = nearest
		}
	}
	if c.patch.count == 0 {
		c.patch.around(&c.triangle, &c.shape, gap, c.margin)
	}
	if fast.Dot(gap.Normal, t.normal) < faceNormal {
		point := gap.OnA
		if gap.Distance+c.shape.radius <= 0 {
			point = c.patch.deepest().Position // the cores overlap, so the gap's point may be off the shape
		}
		if !c.hidden(index, point, gap.Normal, false) {
			return gap.Normal
		}
		if r := &c.reserve; c.patch.deepest().Separation < r.point.Separation {
			r.point, r.normal, r.triangle = *c.patch.deepest(), gap.Normal, index
		}
		// The face may still bear the part of the shape that is over it. A part far
		// below it is beside the surface, as at a step, and not sunk into it.
		c.patch.count = 0
		c.patch.clip(&c.triangle, &c.shape, t.normal, c.margin)
		if c.patch.count > 0 && !centered && c.patch.deepest().Separation < min(gap.Distance, 0)-sinkDepth {
			c.patch.count = 0
		}
	}
	if c.patch.count > 0 && !centered && c.hidden(index, c.patch.deepest().Position, t.normal, true) {
		c.patch.count = 0
	}
	return t.normal
}

// useReserve adds the hidden contact if it is clearly deeper than all others.
// On a flat surface it never is, since the way up is also a way out of it.
func (c *surfaceContact) useReserve() {
	var deepest fixed.Num
	for i := range c.count {
		deepest = min(deepest, c.groups[i].deepest)
	}
	if r := &c.reserve; r.point.Separation < deepest-2*flatSlack {
		c.patch.count, c.patch.points[0] = 1, r.point
		c.merge(r.triangle, r.normal, false)
	}
}

// hidden reports whether another triangle leads on along normal from a
// point of this one. A face is hidden only if it is wholly buried under
// such a triangle, since a wall is not hidden by the floor at its foot.
func (c *surfaceContact) hidden(index int32, point, normal fixed.Vec3, onFace bool) (hidden bool) {
	t := &c.triangle.triangle
	p := region{area: Bounds{point, point}.Grow(sinkDepth)}
	c.surface.walk(&p, func(otherIndex int32, corners [3]fixed.Vec3) {
		var other triangle
		if hidden || otherIndex == index || !leadsAlong(&corners, point, normal) || !other.set(&corners) {
			return
		}
		if other.height(c.center) < 0 {
			other.flip()
		}
		height := other.height(point)
		if height > seamWidth || height < -sinkDepth || !other.covers(point, other.normal, seamWidth) {
			return
		}
		buried := max(other.height(t.corners[0]), other.height(t.corners[1]), other.height(t.corners[2])) <= seamWidth
		if onFace {
			hidden = buried && abs(fast.Dot(other.normal, t.normal)) < gentleFold
		} else {
			hidden = buried || height >= -seamWidth
		}
	})
	return hidden
}

// leadsAlong reports whether a corner lies clearly ahead of point.
func leadsAlong(corners *[3]fixed.Vec3, point, direction fixed.Vec3) bool {
	for _, corner := range corners {
		offset := corner.Sub(point)
		// The corners of a small triangle are all near, so for those the angle counts.
		distance := fixed.Num(fast.Magnitude(offset))
		if fast.Dot(offset, direction) > min(2*seamWidth+distance>>12, seamWidth/16+distance>>8) {
			return true
		}
	}
	return false
}

// groupFor returns the group for a contact, or -1 if it can be left out. With no
// room for a new group it joins a similar one, or the shallowest gives way.
func (c *surfaceContact) groupFor(normal fixed.Vec3, separation fixed.Num) int {
	likest, likeness, shallowest := 0, fixed.Min, 0
	for i := range c.count {
		if cos := fast.Dot(c.groups[i].normal, normal); cos > likeness {
			likest, likeness = i, cos
		}
		if c.groups[i].deepest > c.groups[shallowest].deepest {
			shallowest = i
		}
	}
	switch {
	case likeness > sameNormal:
		return likest
	case c.count < len(c.groups):
		c.count++
		return c.count - 1
	case likeness > similarNormal && c.groups[shallowest].deepest < bearingDepth:
		return likest
	case separation < c.groups[shallowest].deepest:
		c.groups[shallowest].count = 0
		return shallowest
	default:
		return -1
	}
}

// merge adds the patch to the group with its normal.
func (c *surfaceContact) merge(index int32, normal fixed.Vec3, onFace bool) {
	at := c.groupFor(normal, c.patch.deepest().Separation)
	if at < 0 {
		return
	}
	g := &c.groups[at]
	if g.count == 0 || onFace && !g.onFace {
		g.normal, g.normals, g.onFace = normal, fixed.Vec3{}, onFace
	}
	if onFace == g.onFace {
		g.normals = g.normals.Add(normal)
	}
	g.add(index, c.patch.points[:c.patch.count])
}

func (g *contactGroup) add(triangle int32, points []ContactPoint) {
	for _, point := range points {
		if g.count == 0 || point.Separation < g.deepest {
			g.deepest, g.triangle = point.Separation, triangle
		}
		if g.count == len(g.points) {
			g.count = len(reduce(g.points[:], g.normal))
		}
		g.points[g.count] = point
		g.count++
	}
}

// foldEdges gives the points on an edge to a face that pushes nearly the same way.
func (c *surfaceContact) foldEdges() {
	for i := range c.count {
		edge := &c.groups[i]
		for k := 0; k < c.count && !edge.onFace; k++ {
			if face := &c.groups[k]; face.onFace && fast.Dot(face.normal, edge.normal) > nearFaceNormal {
				face.add(edge.triangle, edge.points[:edge.count])
				edge.count = 0
			}
		}
	}
}

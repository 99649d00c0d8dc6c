package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// kindTriangle is the kind of a convex that is one triangle of a surface.
const kindTriangle = KindHeightField + 1

// convex is a convex shape as the algorithms see it: all points within radius
// of a core, which is a point, a segment, a triangle or a polytope. A pair is
// compared in the frame of its first member, so only the second has a pose.
type convex struct {
	kind     Kind
	radius   fixed.Num
	half     fixed.Vec3
	polytope *polytope
	triangle triangle
	posed    bool
	pose     Pose
}

// triangle is counterclockwise about its unit normal.
type triangle struct {
	corners [3]fixed.Vec3
	normal  fixed.Vec3
}

func (c *convex) set(s *Shape) {
	c.kind, c.radius, c.half, c.polytope = s.kind, s.radius, s.half, s.hull.Get()
	if s.kind == KindBox {
		c.polytope = cube
	}
}

func (c *convex) place(s *Shape, pose Pose) {
	c.set(s)
	c.posed, c.pose = true, pose
}

func (c *convex) toLocal(direction fixed.Vec3) fixed.Vec3 {
	if c.posed {
		return fast.Unrotate(&c.pose.Basis, direction)
	}
	return direction
}

func (c *convex) fromLocal(direction fixed.Vec3) fixed.Vec3 {
	if c.posed {
		return fast.Rotate(&c.pose.Basis, direction)
	}
	return direction
}

func (c *convex) localVertex(i int32) fixed.Vec3 {
	switch c.kind {
	case KindHull:
		return c.polytope.form.Vertices[i]
	case kindTriangle:
		return c.triangle.corners[i]
	default:
		return boxCorner(c.half, i) // a capsule's ends are corners 0 and 2
	}
}

func (c *convex) vertex(i int32) fixed.Vec3 {
	if c.kind == KindSphere {
		return c.pose.Position
	}
	return c.fromLocal(c.localVertex(i)).Add(c.pose.Position)
}

// localSupport returns the vertex of the core that is farthest along a local direction.
func (c *convex) localSupport(d fixed.Vec3) int32 {
	switch c.kind {
	case KindHull:
		return farthestAlong(c.polytope.form.Vertices, d)
	case kindTriangle:
		return farthestAlong(c.triangle.corners[:], d)
	case KindBox:
		return int32(^d.X>>63&1 | ^d.Y>>63&2 | ^d.Z>>63&4)
	default:
		return int32(^d.Y >> 63 & 2)
	}
}

func farthestAlong(points []fixed.Vec3, direction fixed.Vec3) int32 {
	best, most := 0, fixed.Min
	for i, p := range points {
		if along := fast.Dot(p, direction); along > most {
			best, most = i, along
		}
	}
	return int32(best)
}

// support returns the point of the core that is farthest along a direction.
func (c *convex) support(direction fixed.Vec3) fixed.Vec3 {
	if c.kind == KindSphere {
		return c.pose.Position
	}
	return c.vertex(c.localSupport(c.toLocal(direction)))
}

// offset returns how far a face of the polytope is from the shape's origin.
func (c *convex) offset(f *face) fixed.Num {
	if c.kind == KindBox {
		return fast.Dot(absVec(f.normal), c.half)
	}
	return f.offset
}

// edges returns the core's edges in its own frame, using room if it has no polytope.
func (c *convex) edges(room *[3]edge) []edge {
	switch c.kind {
	case KindSphere:
		return nil
	case KindCapsule:
		room[0] = edge{from: 0, to: 2, direction: up}
		return room[:1]
	case kindTriangle:
		for i := range int32(3) {
			next := (i + 1) % 3
			direction := unit(c.triangle.corners[next].Sub(c.triangle.corners[i]))
			inward := fast.Cross(c.triangle.normal, direction)
			room[i] = edge{i, next, direction, [2]fixed.Vec3{inward, inward}}
		}
		return room[:]
	default:
		return c.polytope.edges
	}
}

// facing writes to p the part of the core that faces most nearly along a
// direction. It returns that part's normal, or zero for a point or a segment.
func (c *convex) facing(p *polygon, direction fixed.Vec3) fixed.Vec3 {
	p.count = 0
	switch c.kind {
	case KindSphere:
		p.add(c.pose.Position)
		return fixed.Vec3{}
	case KindCapsule:
		p.add(c.vertex(0))
		p.add(c.vertex(2))
		return fixed.Vec3{}
	case kindTriangle:
		t := c.triangle
		if fast.Dot(t.normal, direction) < 0 {
			t.flip()
		}
		p.count = copy(p.points[:], t.corners[:])
		return t.normal
	}
	// The best aligned face of all may be far from the contact, so only those
	// through the supporting vertex count.
	local := c.toLocal(direction)
	tip := c.localVertex(c.localSupport(local))
	slack := fixed.Num(fast.Magnitude(tip.Sub(c.polytope.mass.Center))>>11) + 16
	best, most := &c.polytope.faces[0], fixed.Min
	for i := range c.polytope.faces {
		f := &c.polytope.faces[i]
		along := fast.Dot(f.normal, local)
		if along > most && (c.kind == KindBox || fast.Dot(f.normal, tip) >= f.offset-slack) {
			best, most = f, along
		}
	}
	for _, corner := range best.loop {
		p.add(c.vertex(corner))
	}
	return c.fromLocal(best.normal)
}

func (t *triangle) flip() {
	t.corners[1], t.corners[2] = t.corners[2], t.corners[1]
	t.normal = t.normal.Neg()
}

// height returns how far p is in front of t's plane.
func (t *triangle) height(p fixed.Vec3) fixed.Num { return fast.Dot(p.Sub(t.corners[0]), t.normal) }

// covers reports whether the line through p along a direction, which points to
// t's front, passes through t or within about slack of it.
func (t *triangle) covers(p, direction fixed.Vec3, slack fixed.Num) bool {
	for i, from := range t.corners {
		outward := fast.Cross(resize(t.corners[(i+1)%3].Sub(from), 1), direction)
		if fast.Dot(p.Sub(from), outward) > slack {
			return false
		}
	}
	return true
}

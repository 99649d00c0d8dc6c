package navmesh

import "github.com/lockstep/lockstep/kit/navmesh/internal/plane"

// A portal is a side as an agent sees it who is about to cross it.
type portal struct{ Left, Right plane.Point }

// portalParts is the number of steps in which a point can be placed exactly on
// a portal, since its ends are corners of cells.
const portalParts = plane.Cell

func (p portal) at(part int32) plane.Point {
	along := p.Left.Sub(p.Right)
	return p.Right.Add(plane.Point{X: along.X >> plane.CellBits * part, Z: along.Z >> plane.CellBits * part})
}

// cheapest returns the point of the portal at which a convex cost is least.
func (p portal) cheapest(cost func(plane.Point) int64) plane.Point {
	low, high := int32(0), int32(portalParts)
	for high-low > portalParts/512 {
		middle, margin := (low+high)/2, (high-low)/16
		if cost(p.at(middle-margin)) < cost(p.at(middle+margin)) {
			high = middle + margin
		} else {
			low = middle - margin
		}
	}
	switch {
	case low == 0:
		return p.Right
	case high == portalParts:
		return p.Left
	}
	return p.at((low + high) / 2)
}

// beyond returns p, or its mirror image if it lies before the portal. A way
// through the portal is as long to the one as to the other.
func (p portal) beyond(point plane.Point) plane.Point {
	along := p.Left.Sub(p.Right)
	along = plane.Point{X: along.X >> plane.CellBits, Z: along.Z >> plane.CellBits}
	before := along.Cross(point.Sub(p.Right))
	if before <= 0 {
		return point
	}
	const fractionBits = 8
	scale := before << (fractionBits + 1) / along.Dot(along)
	return plane.Point{X: point.X + int32(int64(along.Z)*scale>>fractionBits), Z: point.Z - int32(int64(along.X)*scale>>fractionBits)}
}

// A cone is what a taut path can see from its last bend, through the portals
// that it has crossed since. An edge that lies at the apex hides nothing.
type cone struct {
	Apex, Left, Right plane.Point
	Portal            portal // the last that it crossed
}

func coneAt(apex plane.Point) cone { return cone{apex, apex, apex, portal{apex, apex}} }

// toBend is rounded up generously, so that a path with a slight bend never seems shorter than the straight one.
func toBend(from, bend plane.Point) int64 { return plane.Distance(from, bend) + 2 }

// cross moves a copy of a node's cone on through a portal. It returns how far
// the apex moved around corners, if the portal was out of sight.
func (c *cone) cross(next portal, nodes []node, from int32) (moved int64) {
	for back := len(nodes); plane.Turn(c.Apex, c.Left, next.Right) > 0; {
		moved += toBend(c.Apex, c.Left)
		c.Apex, c.Right = c.Left, c.Left
		c.Left, back = nextCorner(c.Apex, true, nodes, from, back)
	}
	for back := len(nodes); plane.Turn(c.Apex, c.Right, next.Left) < 0; {
		moved += toBend(c.Apex, c.Right)
		c.Apex, c.Left = c.Right, c.Right
		c.Right, back = nextCorner(c.Apex, false, nodes, from, back)
	}
	if plane.Turn(c.Apex, c.Left, next.Left) <= 0 {
		c.Left = next.Left
	}
	if plane.Turn(c.Apex, c.Right, next.Right) >= 0 {
		c.Right = next.Right
	}
	c.Portal = next
	return moved
}

// nextCorner returns the corner that hides most on one side of a new apex, or the apex if none does. It looks at
// the portals of a node and its forebears, fewer than limit, and also returns how many come after that corner.
func nextCorner(apex plane.Point, left bool, nodes []node, at int32, limit int) (best plane.Point, after int) {
	best = apex
	for back := 0; back < limit && at >= 0; back++ {
		corner, inward := nodes[at].Cone.Portal.Right, int64(1)
		if left {
			corner, inward = nodes[at].Cone.Portal.Left, -1
		}
		if corner == apex {
			break
		}
		if back == 0 || inward*plane.Turn(apex, best, corner) > 0 {
			best, after = corner, back
		}
		at = nodes[at].Parent
	}
	return best, after
}

// distance returns the length of the way from the apex to a point on or beyond the portal.
// Of the corners that it bends around, it knows only the first and the last, so it may be a little short.
func (c *cone) distance(to plane.Point) int64 {
	switch {
	case plane.Turn(c.Apex, c.Left, to) > 0:
		if plane.Turn(c.Left, c.Portal.Left, to) > 0 {
			return toBend(c.Apex, c.Left) + toBend(c.Left, c.Portal.Left) + plane.Distance(c.Portal.Left, to)
		}
		return toBend(c.Apex, c.Left) + plane.Distance(c.Left, to)
	case plane.Turn(c.Apex, c.Right, to) < 0:
		if plane.Turn(c.Right, c.Portal.Right, to) < 0 {
			return toBend(c.Apex, c.Right) + toBend(c.Right, c.Portal.Right) + plane.Distance(c.Portal.Right, to)
		}
		return toBend(c.Apex, c.Right) + plane.Distance(c.Right, to)
	}
	return plane.Distance(c.Apex, to)
}

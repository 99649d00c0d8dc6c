package navmesh

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// A crossing is a place that a path must pass: a portal, or a point.
type crossing struct {
	portal
	into PolygonID // the polygon in which the path goes on
	kind crossingKind
	node int32
}

type crossingKind uint8

const (
	throughPortal crossingKind = iota
	atPin                      // a point of a portal, where the cost of ground changes
	atTakeoff
	atEnd // of the path, or of a link
)

// A bend is a point of the straightened path, and the crossing that it lies on.
type bend struct {
	at       plane.Point
	crossing int
}

// A funnel pulls a chain of nodes taut.
type funnel struct {
	crossings []crossing
	bends     []bend
}

func (f *funnel) straighten(path *Path, e *explorer, r *route, last int32) {
	pinned := f.list(e, r, last)
	f.pull()
	const rounds = 4
	for round := 0; pinned && round < rounds; round++ {
		f.refract(e)
		f.pull()
	}
	for i := range f.crossings[:len(f.crossings)-1] {
		if c := &f.crossings[i]; c.kind != atTakeoff {
			path.Polygons = append(path.Polygons, c.into)
		}
	}
	path.Waypoints = append(path.Waypoints, Waypoint{Point: r.From})
	for i := 1; i < len(f.bends); i++ {
		b, c := f.bends[i], &f.crossings[f.bends[i].crossing]
		added := Waypoint{Point: r.To}
		if i < len(f.bends)-1 {
			added.Point = Point{e.position(b.at, e.heightAt(spot{b.at, c.into.ref()})), c.into}
		}
		if c.kind == atTakeoff {
			added.Link = e.Nodes[c.node].Link
		}
		// A bend at the same place as the one before replaces it.
		previous := &path.Waypoints[len(path.Waypoints)-1]
		switch {
		case b.at != f.bends[i-1].at || previous.Link != 0 || i == len(f.bends)-1 && len(path.Waypoints) == 1:
			path.Waypoints = append(path.Waypoints, added)
		case len(path.Waypoints) == 1:
			previous.Link = added.Link
		default:
			*previous = added
		}
	}
}

// list collects the crossings from the start to the goal, and reports whether any is pinned.
func (f *funnel) list(e *explorer, r *route, last int32) (pinned bool) {
	point := func(at plane.Point) portal { return portal{at, at} }
	f.crossings = append(f.crossings[:0], crossing{point(r.Goal.At), r.To.Polygon, atEnd, last})
	// The bound matters only for a damaged Search, whose parents may form a loop.
	for at := last; at > 0 && len(f.crossings) <= 2*len(e.Nodes); at = e.Nodes[at].Parent {
		switch n := &e.Nodes[at]; {
		case n.Link != 0:
			f.crossings = append(f.crossings, crossing{point(n.Cone.Apex), n.Polygon, atEnd, at}, crossing{point(n.Takeoff), e.Nodes[n.Parent].Polygon, atTakeoff, at})
		case n.Pinned:
			f.crossings = append(f.crossings, crossing{point(n.Cone.Apex), n.Polygon, atPin, at})
			pinned = true
		default:
			f.crossings = append(f.crossings, crossing{n.Cone.Portal, n.Polygon, throughPortal, at})
		}
	}
	f.crossings = append(f.crossings, crossing{point(r.Start.At), e.Nodes[0].Polygon, atEnd, 0})
	slices.Reverse(f.crossings)
	return pinned
}

// pull finds the bends. From each, it narrows what is in sight until a crossing lies wholly to one side.
func (f *funnel) pull() {
	apex := bend{f.crossings[0].Left, 0}
	left, right := apex, apex
	f.bends = append(f.bends[:0], apex)
	for i := 1; i < len(f.crossings); i++ {
		c := &f.crossings[i]
		switch {
		case plane.Turn(apex.at, left.at, c.Right) > 0:
			apex = left
		case plane.Turn(apex.at, right.at, c.Left) < 0:
			apex = right
		case c.kind != throughPortal:
			apex = bend{c.Left, i}
		default:
			if plane.Turn(apex.at, left.at, c.Left) <= 0 {
				left = bend{c.Left, i}
			}
			if plane.Turn(apex.at, right.at, c.Right) >= 0 {
				right = bend{c.Right, i}
			}
			continue
		}
		f.bends = append(f.bends, apex)
		left, right, i = apex, apex, apex.crossing
	}
}

// refract slides each pin along its portal to where the stretches on both sides cost least.
func (f *funnel) refract(e *explorer) {
	weightAfter := func(c *crossing) weight { return e.filter.weight(e.level, e.polygon(c.into.ref()).Area) }
	for i := 1; i < len(f.bends)-1; i++ {
		b := &f.bends[i]
		c := &f.crossings[b.crossing]
		if c.kind != atPin {
			continue
		}
		before, after := weightAfter(&f.crossings[b.crossing-1]), weightAfter(c)
		from, to := f.bends[i-1].at, f.bends[i+1].at
		b.at = e.Nodes[c.node].Cone.Portal.cheapest(func(p plane.Point) int64 {
			return before.times(plane.Distance(from, p)) + after.times(plane.Distance(p, to))
		})
		c.portal = portal{b.at, b.at}
	}
}

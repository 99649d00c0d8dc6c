package navmesh

import (
	"math"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// A node is a way into a polygon: from a neighbour, by a link, or by starting there.
type node struct {
	Polygon PolygonID
	Key     uint64 // the same for every way through the same portal or jump
	Cone    cone
	Cost    int64 // of the way to the cone's apex
	Score   int64 // an estimate of the whole path's cost, by which ways through one portal are compared
	Parent  int32
	Link    LinkID      // that it came by
	Takeoff plane.Point // where it took that link
	Pinned  bool        // the path passes through the apex, as the cost of ground changes there
	Closed  bool
}

// An explorer runs A* over portals. Each node carries its path's last bend, so
// its cost is that of the straightened path, not of a way from portal to portal.
type explorer struct {
	surface
	*frontier
	index    *nodeIndex
	filter   Filter
	jumps    []jump
	goal     spot
	shortcut int64 // the least cost from the start of any link that is cheaper than its length to the goal
}

// A frontier is what a search has found so far.
type frontier struct {
	Nodes []node
	Queue queue
}

func (m *Mesh) explorer(f *frontier, index *nodeIndex, filter *Filter) explorer {
	return explorer{surface: m.surface(), frontier: f, index: index, filter: *filter, jumps: m.form.Edits.Read().Jumps}
}

func (e *explorer) aim(goal spot) {
	e.goal, e.shortcut = goal, math.MaxInt64
	for i := range e.jumps {
		j := &e.jumps[i]
		if cost := e.filter.weight(e.level, j.Area).times(j.Cost); cost+1 < plane.Distance(j.From.At, j.To.At) && !e.barred().bars(j.Area) {
			e.shortcut = min(e.shortcut, cost+plane.Distance(j.To.At, goal.At))
		}
	}
}

func (e *explorer) barred() exclusion { return exclusion(e.filter.Exclude) }

func (e *explorer) begin(start spot) {
	e.Nodes = append(e.Nodes[:0], node{Polygon: e.id(start.Polygon), Cone: coneAt(start.At), Parent: -1})
	e.Queue = append(e.Queue[:0], entry{})
	e.index.reset()
}

// run expands at most a budget of nodes. It returns Complete and the node that reached
// the goal, Searching if the budget ran out, or Partial if the nodes did.
func (e *explorer) run(budget int) (Status, int32) {
	for len(e.Queue) > 0 {
		if budget <= 0 {
			return Searching, 0
		}
		next := e.Queue.pop()
		n := &e.Nodes[next]
		if n.Closed {
			continue
		}
		if n.Polygon.ref() == e.goal.Polygon {
			return Complete, next
		}
		n.Closed = true
		e.expand(next)
		budget--
	}
	return Partial, 0
}

func (e *explorer) expand(parent int32) {
	from := &e.Nodes[parent] // if Nodes grows, this stays good for reading
	at, back := from.Polygon.ref(), ref(0)
	if from.Parent >= 0 && from.Link == 0 {
		back = e.Nodes[from.Parent].Polygon.ref()
	}
	t := e.tiles[at.tile()].Get()
	here := &t.Polygons[at.index()]
	ground := e.filter.weight(e.level, here.Area)
	sides := t.sidesOf(here)
	for i := range sides {
		side := &sides[i]
		if side.Beyond == 0 || side.Beyond == back {
			continue
		}
		beyond, next := e.polygon(side.Beyond), ground
		if beyond.DeadEnd && side.Beyond != e.goal.Polygon && (len(e.jumps) == 0 || len(jumpsFrom(e.jumps, side.Beyond)) == 0) {
			continue
		}
		if beyond.Area != here.Area {
			if e.barred().bars(beyond.Area) {
				continue
			}
			next = e.filter.weight(e.level, beyond.Area)
		}
		plain := ground == unitWeight && next == unitWeight
		key := uint64(at)<<32 | uint64(side.Beyond)
		slot := e.index.find(key)
		if plain && slot.node >= 0 && e.Nodes[slot.node].Closed {
			continue
		}
		n := node{Polygon: e.id(side.Beyond), Key: key, Cone: from.Cone, Parent: parent}
		n.Cost = from.Cost + ground.times(n.Cone.cross(portal{side.End, side.Start}))
		n.Score = n.Cost + n.Cone.distance(n.Cone.Portal.beyond(e.goal.At))
		least := n.Score
		if !plain {
			least = e.weigh(&n, ground, next)
		}
		e.offer(slot, &n, least)
	}
	if len(e.jumps) > 0 {
		e.jump(parent, ground)
	}
}

// weigh scores a node whose portal has costly ground on either side, and returns the least that its path can cost.
func (e *explorer) weigh(n *node, before, after weight) (least int64) {
	seen, goal := n.Cone, e.goal.At
	// The ground beyond is taken to last until the goal, unless it is costlier than both this and the goal's.
	rest := min(before, after)
	if e.goal.Polygon != 0 {
		rest = max(rest, min(after, e.filter.weight(e.level, e.polygon(e.goal.Polygon).Area)))
	}
	crossing := seen.Portal.cheapest(func(p plane.Point) int64 {
		return before.times(seen.distance(p)) + rest.times(plane.Distance(p, goal))
	})
	cost := n.Cost + before.times(seen.distance(crossing))
	least = n.Score + (before - unitWeight).times(plane.Distance(seen.Apex, plane.Closest(seen.Portal.Left, seen.Portal.Right, seen.Apex)))
	n.Score = cost + rest.times(plane.Distance(crossing, goal))
	if before != after {
		n.Cone.Apex, n.Cone.Left, n.Cone.Right = crossing, crossing, crossing
		n.Cost, n.Pinned = cost, true
	}
	if n.Polygon.ref() == e.goal.Polygon {
		return n.Score
	}
	return least
}

func (e *explorer) jump(parent int32, ground weight) {
	from := e.Nodes[parent]
	for _, j := range jumpsFrom(e.jumps, from.Polygon.ref()) {
		area := e.polygon(j.To.Polygon).Area
		if e.barred().bars(j.Area) || e.barred().bars(area) {
			continue
		}
		// A portal's key never ends in 16 zero bits.
		key := uint64(j.Link) << 32
		if j.Backward {
			key |= 1 << 16
		}
		n := node{Polygon: e.id(j.To.Polygon), Key: key, Cone: coneAt(j.To.At), Parent: parent, Link: j.Link, Takeoff: j.From.At}
		n.Cost = from.Cost + ground.times(from.Cone.distance(j.From.At)) + e.filter.weight(e.level, j.Area).times(j.Cost)
		rest := unitWeight
		if j.To.Polygon == e.goal.Polygon {
			rest = e.filter.weight(e.level, area)
		}
		n.Score = n.Cost + rest.times(plane.Distance(j.To.At, e.goal.At))
		e.offer(e.index.find(key), &n, n.Score)
	}
}

// offer queues a node, unless one as good has been found at the same place.
func (e *explorer) offer(slot *slot, n *node, least int64) {
	switch {
	case slot.node < 0 || e.Nodes[slot.node].Closed && n.Score+n.Score>>8+plane.Cell < e.Nodes[slot.node].Score:
		// On costly ground a much better way can come late. The earlier node stays, as its children's parent.
		slot.node = int32(len(e.Nodes))
		e.Nodes = append(e.Nodes, *n)
	case !e.Nodes[slot.node].Closed && n.Score < e.Nodes[slot.node].Score:
		e.Nodes[slot.node] = *n
	default:
		return
	}
	if e.shortcut < least-n.Cost && n.Polygon.ref() != e.goal.Polygon {
		least = n.Cost + e.shortcut
	}
	e.Queue.push(entry{least, slot.node})
}

// nearest returns the spot nearest to a goal, among the polygons that the search has reached.
func (e *explorer) nearest(goal Point) spot {
	p := e.probe(goal.Position, math.MaxInt32)
	for n := range e.Nodes {
		at := e.Nodes[n].Polygon.ref()
		p.try(e.surface, at, e.polygon(at))
		sides := e.sides(at)
		for i := range sides {
			// Dead ends get no node.
			if beyond := sides[i].Beyond; e.passes(at, &sides[i], e.barred()) && e.polygon(beyond).DeadEnd {
				p.try(e.surface, beyond, e.polygon(beyond))
			}
		}
	}
	return p.best
}

package navmesh

import (
	"math"
	"math/bits"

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

func (m *Mesh) explorer(f *frontier, index *nodeIndex, filter *Filter, goal spot) explorer {
	e := explorer{m.surface(), f, index, *filter, m.form.Edits.Read().Jumps, goal, math.MaxInt64}
	for i := range e.jumps {
		j := &e.jumps[i]
		if cost := e.filter.weight(e.level, j.Area).times(j.Cost); cost+1 < plane.Distance(j.From.At, j.To.At) && !e.barred().bars(j.Area) {
			e.shortcut = min(e.shortcut, cost+plane.Distance(j.To.At, goal.At))
		}
	}
	return e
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
	sides, n := t.sidesOf(here), node{Parent: parent}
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
		n.Cone = from.Cone
		n.Cost = from.Cost + ground.times(n.Cone.cross(portal{side.End, side.Start}, e.Nodes, parent))
		n.Polygon, n.Key, n.Pinned = e.id(side.Beyond), uint64(at)<<32|uint64(side.Beyond), false
		if ground == unitWeight && next == unitWeight {
			e.offerPlain(&n)
		} else {
			e.offer(e.index.find(n.Key), &n, e.weigh(&n, ground, next))
		}
	}
	if len(e.jumps) > 0 {
		e.jump(parent, ground)
	}
}

// offerPlain scores and offers a node on ground of the least cost. One way may be
// the better to a portal's left end, and another to its right, so a portal has room for two.
func (e *explorer) offerPlain(n *node) {
	const margin = plane.Cell
	ends := n.Cone.Portal
	if opposite := e.index.lookUp(bits.RotateLeft64(n.Key, 32)); opposite >= 0 {
		if other := &e.Nodes[opposite]; n.lead(other, ends.Left) <= 0 && n.lead(other, ends.Right) <= 0 && n.lead(other, ends.at(portalParts/2)) <= 0 {
			return
		}
	}
	slot := e.index.find(n.Key)
	if slot.node >= 0 {
		first := &e.Nodes[slot.node]
		left, right := n.lead(first, ends.Left), n.lead(first, ends.Right)
		switch most := max(left, right); {
		case most <= 0 || most <= margin && first.Closed:
			return
		case first.Closed || most > margin && min(left, right) < -margin:
			n.Key = ^n.Key
			slot = e.index.find(n.Key)
		}
	}
	if n.Polygon.ref() == e.goal.Polygon {
		n.Score = n.Cost + e.lastStretch(n)
	} else {
		n.Score = n.Cost + n.Cone.distance(ends.beyond(e.goal.At))
	}
	e.offer(slot, n, n.Score)
}

// lead returns by how much a node's way to a point of its portal is shorter than another's.
func (n *node) lead(other *node, at plane.Point) int64 {
	return other.Cost + other.Cone.distance(at) - n.Cost - n.Cone.distance(at)
}

// lastStretch returns the exact distance from the apex of a node in the goal's polygon to the goal.
func (e *explorer) lastStretch(n *node) int64 {
	seen, nodes := n.Cone, append(e.Nodes, *n)
	e.Nodes = nodes[:len(nodes)-1]
	moved := seen.cross(portal{e.goal.At, e.goal.At}, nodes, int32(len(e.Nodes)))
	return moved + plane.Distance(seen.Apex, e.goal.At)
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
	least = n.Cost + seen.distance(seen.Portal.beyond(goal)) +
		(before - unitWeight).times(plane.Distance(seen.Apex, plane.Closest(seen.Portal.Left, seen.Portal.Right, seen.Apex)))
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

// settleFor returns the spot nearest to a goal among the polygons that the search has reached, and the best node into its polygon.
func (e *explorer) settleFor(goal Point) (end spot, last int32) {
	p := e.lookFrom(goal.Position, math.MaxInt32)
	var door *side // into the nearest polygon, if that is a dead end, which may have no node
	var host ref
	for n := range e.Nodes {
		at := e.Nodes[n].Polygon.ref()
		if p.try(e.surface, at, e.polygon(at)) {
			host, door = at, nil
		}
		sides := e.sides(at)
		for i := range sides {
			beyond := sides[i].Beyond
			if e.passes(at, &sides[i], e.barred()) && e.polygon(beyond).DeadEnd && p.try(e.surface, beyond, e.polygon(beyond)) {
				host, door = at, &sides[i]
			}
		}
	}
	ground, least := e.filter.weight(e.level, e.polygon(host).Area), int64(math.MaxInt64)
	for i := range e.Nodes {
		if n := &e.Nodes[i]; n.Polygon.ref() == host {
			if cost := n.Cost + ground.times(n.Cone.distance(p.best.At)); cost < least {
				last, least = int32(i), cost
			}
		}
	}
	if door == nil {
		return p.best, last
	}
	e.Nodes = append(e.Nodes, node{Polygon: e.id(door.Beyond), Cone: cone{Portal: portal{door.End, door.Start}}, Parent: last})
	return p.best, int32(len(e.Nodes) - 1)
}

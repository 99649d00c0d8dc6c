package geom

import "github.com/lockstep/lockstep/kit/fixed"

// difference is the Minkowski difference b - a: every offset by which a could
// move to overlap b. It turns each question about two shapes into one about
// the origin and a single rounded polygon.
type difference struct {
	corners [2 * MaxPoints]fixed.Vec2 // counterclockwise
	onB     [2 * MaxPoints]fixed.Vec2 // the point of b behind each corner
	count   int
	radius  fixed.Num
}

// build merges the edges of b and of -a by direction. Parallel edges stay
// separate, so that along any one edge only one shape's point moves.
func (d *difference) build(a, b *Shape) {
	coreA, coreB := a.core(), b.core()
	i, j := 0, 0
	for k, point := range coreA {
		if below(coreA[i], point) {
			i = k
		}
	}
	for k, point := range coreB {
		if below(point, coreB[j]) {
			j = k
		}
	}
	leftA, leftB := edgeCount(coreA), edgeCount(coreB)
	d.count, d.radius = max(leftA+leftB, 1), a.radius+b.radius
	for k := range d.count {
		d.corners[k], d.onB[k] = coreB[j].Sub(coreA[i]), coreB[j]
		nextI, nextJ := following(i, len(coreA)), following(j, len(coreB))
		if leftA == 0 || leftB > 0 && precedes(coreB[nextJ].Sub(coreB[j]), coreA[i].Sub(coreA[nextI])) {
			j, leftB = nextJ, leftB-1
		} else {
			i, leftA = nextI, leftA-1
		}
	}
}

// edge is one side of a difference, from corner number index to the next.
type edge struct {
	from, to  fixed.Vec2
	direction fixed.Vec2 // of length 1, or zero if the ends coincide
	index     int
}

func (d *difference) edge(index int) edge {
	from, to := d.corners[index], d.corners[following(index, d.count)]
	return edge{from, to, to.Sub(from).Normalize(), index}
}

func (e *edge) outward() fixed.Vec2 { return fixed.Vec2{X: e.direction.Y, Y: -e.direction.X} }

// sourceOnB returns the point of b behind the point that lies a distance along e.
func (d *difference) sourceOnB(e *edge, along fixed.Num) fixed.Vec2 {
	from := d.onB[e.index]
	if from == d.onB[following(e.index, d.count)] {
		return from
	}
	return from.Add(e.direction.Scale(along))
}

func edgeCount(core []fixed.Vec2) int {
	if len(core) == 1 {
		return 0
	}
	return len(core)
}

func following(i, count int) int {
	if i+1 == count {
		return 0
	}
	return i + 1
}

func below(a, b fixed.Vec2) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

// precedes orders directions by their angle in [0, 2π).
func precedes(a, b fixed.Vec2) bool {
	lateA, lateB := below(a, fixed.Vec2{}), below(b, fixed.Vec2{})
	if lateA != lateB {
		return lateB
	}
	return turn(a, b) >= 0
}

package physics

import (
	"math"

	"github.com/lockstep/lockstep/kit/geom"
)

// manifold is how two shapes meet: up to two points that share a normal, which
// leads from the first shape to the second.
type manifold struct {
	normal vec
	points [2]vec // midway between the surfaces
	gaps   [2]int64
	count  int

	reach int64 // the widest gap at which a point is wanted
	// With a reach of farApart: a direction, and how far apart the shapes are along it.
	axis      vec
	clearance int64
}

// hull is a convex shape in the coordinates in which a pair is compared.
type hull struct {
	points, normals [geom.MaxPoints]vec
	count           int
	radius          int64
}

// tieBreak is the lead that one feature needs over another to be chosen, so
// that rounding doesn't flip between them.
const tieBreak = metre / 2000

func (h *hull) set(p part) {
	h.count, h.radius = len(p.vertices), int64(p.Radius)
	for i, v := range p.vertices {
		h.points[i], h.normals[i] = v.Point.vec(), v.Normal.vec()
	}
}

func (h *hull) setMoved(p part, offset, rotation vec) {
	h.count, h.radius = len(p.vertices), int64(p.Radius)
	for i, v := range p.vertices {
		h.points[i], h.normals[i] = v.Point.vec().rotate(rotation).add(offset), v.Normal.vec().rotate(rotation)
	}
}

func (h *hull) edge(i int) (from, to vec) {
	if i+1 == h.count {
		return h.points[i], h.points[0]
	}
	return h.points[i], h.points[i+1]
}

// heightAbove returns how far h's lowest corner is above a line.
func (h *hull) heightAbove(point, normal vec) int64 {
	lowest := int64(math.MaxInt64)
	for _, p := range h.points[:h.count] {
		lowest = min(lowest, p.x*normal.x+p.y*normal.y)
	}
	return shift(lowest-point.x*normal.x-point.y*normal.y, unitBits)
}

// bestFace returns the face of h that other lies farthest outside.
func (h *hull) bestFace(other *hull) (face int, height int64) {
	height = math.MinInt64
	if p := &other.points; other.count == 4 { // boxes are common enough to unroll
		for i, n := range h.normals[:h.count] {
			lowest := min(p[0].x*n.x+p[0].y*n.y, p[1].x*n.x+p[1].y*n.y, p[2].x*n.x+p[2].y*n.y, p[3].x*n.x+p[3].y*n.y)
			if above := shift(lowest-h.points[i].x*n.x-h.points[i].y*n.y, unitBits); above > height {
				face, height = i, above
			}
		}
		return face, height
	}
	for i := range h.count {
		if above := other.heightAbove(h.points[i], h.normals[i]); above > height {
			face, height = i, above
		}
	}
	return face, height
}

// collide fills m, which is empty. If only one shape is a circle, it must be b.
func (m *manifold) collide(a, b *hull) {
	if a.count == 1 {
		m.betweenCorners(a, b, a.points[0], b.points[0], vec{x: unitOne})
		return
	}
	reach := a.radius + b.radius + m.reach
	faceA, heightA := a.bestFace(b)
	if heightA > reach {
		return
	}
	if b.count == 1 {
		m.faceAndCircle(a, b, faceA, heightA)
		return
	}
	faceB, heightB := b.bestFace(a)
	switch {
	case heightB > reach:
	case heightB > heightA+tieBreak:
		m.clip(b, a, faceB, true)
		m.normal = m.normal.neg()
	default:
		m.clip(a, b, faceA, true)
	}
}

// measureClearance takes the normal as the axis.
func (m *manifold) measureClearance(a, b *hull) {
	if m.reach == farApart {
		m.axis = m.normal
		m.clearance = b.heightAbove(vec{}, m.normal) + a.heightAbove(vec{}, m.normal.neg()) - a.radius - b.radius
	}
}

// add records where a point of b's core lies at a height above a's core.
func (m *manifold) add(a, b *hull, onB vec, height int64) {
	if gap := height - a.radius - b.radius; gap <= m.reach {
		m.points[m.count], m.gaps[m.count] = onB.sub(m.normal.times(b.radius+gap/2)), gap
		m.count++
	}
}

func (m *manifold) betweenCorners(a, b *hull, onA, onB, ifCoincident vec) {
	apart := onB.sub(onA)
	m.normal, m.count = ifCoincident, 0
	if apart != (vec{}) {
		m.normal = apart.direction()
	}
	m.add(a, b, onB, m.normal.dot(apart))
}

func (m *manifold) faceAndCircle(a, b *hull, face int, height int64) {
	from, to := a.edge(face)
	normal, center := a.normals[face], b.points[0]
	outside := height > 0 || a.count == 2
	switch {
	case outside && normal.cross(center.sub(from)) < 0:
		m.betweenCorners(a, b, from, center, normal)
	case outside && normal.cross(center.sub(to)) > 0:
		m.betweenCorners(a, b, to, center, normal)
	default:
		m.normal = normal
		m.add(a, b, center, height)
	}
}

// clip cuts the edge of b that faces a's face down to the part above that face.
// With corners set, two rounded corners may meet instead.
func (m *manifold) clip(a, b *hull, face int, corners bool) {
	m.normal = a.normals[face]
	facing, most := 0, int64(math.MaxInt64)
	for i, normal := range b.normals[:b.count] {
		if alike := m.normal.dot(normal); alike < most {
			facing, most = i, alike
		}
	}
	from, to := a.edge(face)
	last, first := b.edge(facing) // it runs the other way
	length := m.normal.cross(to.sub(from))
	start, end := m.normal.cross(first.sub(from)), m.normal.cross(last.sub(from))

	lowest := int64(math.MaxInt64)
	if end >= 0 && start <= length {
		ends := [2]vec{first, last}
		if span := end - start; span > 0 {
			if start < 0 {
				ends[0] = first.add(last.sub(first).times(-start << unitBits / span))
			}
			if end > length {
				ends[1] = last.add(first.sub(last).times((end - length) << unitBits / span))
			}
		}
		for _, point := range ends[:min(b.count, 2)] {
			height := m.normal.dot(point.sub(from))
			lowest = min(lowest, height)
			m.add(a, b, point, height)
		}
	}
	if corners && a.radius+b.radius > 0 {
		m.preferCorners(a, b, [2]vec{from, to}, [2]vec{first, last}, lowest-tieBreak)
	}
}

// preferCorners replaces m if a corner of each edge are nearer each other than nearest.
func (m *manifold) preferCorners(a, b *hull, edgeA, edgeB [2]vec, nearest int64) {
	nearest = min(nearest, a.radius+b.radius+m.reach)
	for _, onA := range edgeA {
		for _, onB := range edgeB {
			apart := onB.sub(onA)
			if abs(apart.x) < nearest && abs(apart.y) < nearest && apart.length() < nearest {
				nearest = apart.length()
				m.betweenCorners(a, b, onA, onB, m.normal)
			}
		}
	}
}

// parallelSine is the tilt within which two normals count as the same.
const parallelSine = unitOne / 4000

// collideChain is collide for a one-sided segment, given its neighbours'
// normals. It allows only normals that the chain as a whole has, so nothing
// catches on a join.
func (m *manifold) collideChain(segment, b *hull, before, after vec) {
	normal := segment.normals[0]
	var total int64
	for _, point := range b.points[:b.count] {
		total += normal.dot(point.sub(segment.points[0]))
	}
	if total < 0 && m.reach != farApart {
		return
	}
	m.collide(segment, b)
	m.measureClearance(segment, b)
	if total < 0 {
		m.count = 0
	}
	tilt := normal.cross(m.normal)
	if m.count == 0 || abs(tilt) <= parallelSine && normal.dot(m.normal) > 0 {
		return
	}
	corner, neighbour, side := segment.points[1], after, int64(1)
	if tilt < 0 {
		corner, neighbour, side = segment.points[0], before, -1
	}
	if convex := side*normal.cross(neighbour) > 0; convex {
		if side*m.normal.cross(neighbour) >= 0 {
			return // the corner itself faces this way
		}
		if b.heightAbove(corner, neighbour) > b.heightAbove(corner, normal)+tieBreak {
			m.count = 0 // the neighbour is the one being touched
			return
		}
	}
	m.count = 0
	m.clip(segment, b, 0, false)
}

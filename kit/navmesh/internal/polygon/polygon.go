// Package polygon covers a sheet's ground with convex polygons. It traces the
// outlines, straightens them, triangulates what lies between them, and merges
// the triangles.
//
// Straightened outlines may cross. The triangulation notices, and those
// outlines are straightened less, down to the cells' own edges, which cannot.
package polygon

import (
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// What lies beyond a side, if not another polygon of the sheet.
const (
	Wall = -1
	Gate = -2 // perhaps another sheet
)

// A Side starts at a corner of a cell, counted from the sheet's first, and ends
// where the next begins. The polygon is on its left.
type Side struct {
	Start  plane.Point
	Beyond int32 // a polygon, Wall or Gate
}

// A Polygon is a range of sides.
type Polygon struct {
	First, End int32
	Area       uint8
}

// A Builder holds its last result and its working memory. The zero value is ready.
type Builder struct {
	Polygons []Polygon
	Sides    []Side

	outlines outlines
	mesh     triangulation
	corners  []plane.Point // of the straightened chains, one after another
	vertices []int32       // of the triangulation, for each of corners
	edges    []uint64
	owners   []int32 // by half-edge: its polygon
}

// Build covers cells, which are those of s or a painted copy.
func (b *Builder) Build(s *sheet.Sheet, cells []uint8) {
	b.Polygons, b.Sides = b.Polygons[:0], b.Sides[:0]
	b.outlines.trace(s, cells)
	if len(b.outlines.chains) == 0 {
		return
	}
	// After a few attempts at the guilty chains alone, all are made stricter.
	const patience = 3
	for attempt := 0; !b.triangulate(s); attempt++ {
		chains := b.outlines.chains
		all := attempt >= patience || !slices.ContainsFunc(chains, func(c chain) bool { return c.guilty })
		if attempt > patience+int(exact) {
			panic("navmesh: the edges of cells cross each other")
		}
		for i := range chains {
			if all || chains[i].guilty {
				chains[i].strictness = min(chains[i].strictness+1, exact)
			}
			chains[i].guilty = false
		}
	}
	b.merge()
	b.emit()
}

func (b *Builder) triangulate(s *sheet.Sheet) bool {
	chains := b.outlines.chains
	b.corners, b.vertices = b.corners[:0], b.vertices[:0]
	b.mesh.reset(s.Width, s.Depth)
	for i := range chains {
		chains[i].first = int32(len(b.corners))
		b.corners = b.outlines.straighten(b.corners, &chains[i])
		chains[i].end = int32(len(b.corners))
	}
	for _, corner := range b.corners {
		b.vertices = append(b.vertices, b.mesh.insert(corner))
	}
	sound := true
	for i := range chains {
		c := &chains[i]
		for at := c.first + 1; at < c.end; at++ {
			if blocker := b.mesh.constrain(b.vertices[at-1], b.vertices[at], int32(i), c.left, c.right); blocker != none {
				c.guilty, chains[blocker].guilty, sound = true, true, false
			}
		}
	}
	return sound && b.mesh.fill()
}

// merge removes the edges between triangles, longest first, while both ends stay convex.
func (b *Builder) merge() {
	m := &b.mesh
	b.edges = b.edges[:0]
	for i := range m.edges {
		e := &m.edges[i]
		e.next, e.previous = next(int32(i)), previous(int32(i))
		if e.label >= sheet.Ground && e.chain == none && e.twin > int32(i) {
			b.edges = append(b.edges, uint64(plane.DistanceSquared(m.start(int32(i)), m.start(e.twin)))<<32|uint64(i))
		}
	}
	slices.Sort(b.edges)
	for _, key := range slices.Backward(b.edges) {
		e := &m.edges[uint32(key)]
		twin := &m.edges[e.twin]
		if m.convex(e.previous, twin.next) && m.convex(twin.previous, e.next) {
			m.edges[e.previous].next, m.edges[twin.next].previous = twin.next, e.previous
			m.edges[twin.previous].next, m.edges[e.next].previous = e.next, twin.previous
			e.label, twin.label = outside, outside
		}
	}
}

func (b *Builder) emit() {
	m := &b.mesh
	b.owners = filled(b.owners, len(m.edges), Wall)
	for first := range int32(len(m.edges)) {
		if m.edges[first].label < sheet.Ground || b.owners[first] != Wall {
			continue
		}
		p := Polygon{First: int32(len(b.Sides)), Area: m.edges[first].label - sheet.Ground}
		for e := first; b.owners[e] == Wall; e = m.edges[e].next {
			b.owners[e] = int32(len(b.Polygons))
			b.Sides = append(b.Sides, Side{m.start(e), m.edges[e].twin})
		}
		p.End = int32(len(b.Sides))
		b.Polygons = append(b.Polygons, p)
	}
	for i := range b.Sides {
		twin := b.Sides[i].Beyond
		b.Sides[i].Beyond = b.owners[twin]
		if c := m.edges[twin].chain; c != none && b.outlines.chains[c].gate {
			b.Sides[i].Beyond = Gate
		}
	}
}

func filled[T any](memory []T, count int, value T) []T {
	memory = slices.Grow(memory[:0], count)[:count]
	for i := range memory {
		memory[i] = value
	}
	return memory
}

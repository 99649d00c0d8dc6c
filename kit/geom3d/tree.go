package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// node is part of a surface's tree. A branch's lower child follows it.
type node struct {
	bounds Bounds
	index  int32 // of a branch's upper child, or of a leaf's first triangle
	count  uint8 // of a leaf's triangles; 0 for a branch
	axis   uint8 // along which a branch is split
}

const (
	leafTriangles = 4
	leafCells     = 2
	// Below this depth branches are halved by count, which bounds the depth of any mesh.
	lopsidedDepth = 36
	maxDepth      = lopsidedDepth + 24
)

// splitMesh builds the tree over a stretch of s.order, given each triangle's bounds.
func (s *surface) splitMesh(bounds []Bounds, start, end, depth int) {
	order := s.order[start:end]
	whole := bounds[order[0]]
	centers := Bounds{whole.Center(), whole.Center()}
	for _, t := range order[1:] {
		center := bounds[t].Center()
		whole, centers = whole.Union(bounds[t]), centers.Union(Bounds{center, center})
	}
	at := len(s.nodes)
	if len(order) <= leafTriangles {
		s.nodes = append(s.nodes, node{bounds: whole, index: int32(start), count: uint8(len(order))})
		return
	}
	axis := longestAxis(centers.half())
	middle, lower := coordinates(centers.Center())[axis], 0
	for i, t := range order {
		if coordinates(bounds[t].Center())[axis] < middle {
			order[i], order[lower] = order[lower], t
			lower++
		}
	}
	if lower == 0 || depth >= lopsidedDepth {
		lower = len(order) / 2
	}
	s.nodes = append(s.nodes, node{bounds: whole, axis: uint8(axis)})
	s.splitMesh(bounds, start, start+lower, depth+1)
	s.nodes[at].index = int32(len(s.nodes))
	s.splitMesh(bounds, start+lower, end, depth+1)
}

// splitField builds the tree over a rectangle of cells. A leaf is part of one row.
func (s *surface) splitField(x, z, width, depth int) {
	at := len(s.nodes)
	if depth == 1 && width <= leafCells {
		leaf := node{
			bounds: Bounds{splat(maxMotion), splat(-maxMotion)}, // what stays so is all holes, and meets nothing
			index:  int32(2 * (z*int(s.form.Columns-1) + x)), count: uint8(2 * width),
		}
		var c [3]fixed.Vec3
		for i := range int32(leaf.count) {
			if s.corners(&c, leaf.index+i) {
				leaf.bounds = leaf.bounds.Union(boundsOf(c[:]))
			}
		}
		s.nodes = append(s.nodes, leaf)
		return
	}
	s.nodes = append(s.nodes, node{})
	var upper, axis int
	if width > max(depth, leafCells) {
		s.splitField(x, z, width/2, depth)
		upper = len(s.nodes)
		s.splitField(x+width/2, z, width-width/2, depth)
	} else {
		s.splitField(x, z, width, depth/2)
		upper, axis = len(s.nodes), 2
		s.splitField(x, z+depth/2, width, depth-depth/2)
	}
	s.nodes[at] = node{bounds: s.nodes[at+1].bounds.Union(s.nodes[upper].bounds), index: int32(upper), axis: uint8(axis)}
}

// A region is the space that a walk visits. The visitor may shrink it.
type region struct {
	area   Bounds
	origin fixed.Vec3 // nearer parts tend to be visited first

	// A region that moves is a box of size half, going from origin for length.
	moves   bool
	half    fixed.Vec3
	inverse [3]fixed.Num // of each coordinate of the direction, or 0
	length  fixed.Num
}

// movingRegion returns the region that bounds pass through along a unit direction.
func movingRegion(bounds Bounds, direction fixed.Vec3, length fixed.Num) region {
	bounds = bounds.Grow(edgeSlack + length>>28)
	p := region{area: bounds.Sweep(fast.Scale(direction, length)), origin: bounds.Center(), half: bounds.half(), length: length}
	axes := 0
	for i, d := range coordinates(direction) {
		if abs(d) > 4 {
			p.inverse[i] = fixed.One.Div(d)
			axes++
		}
	}
	// The area alone is tight for a short way, or a straight one.
	p.moves = length > fixed.One && axes > 1 || length > 16*fixed.One
	return p
}

// passes reports whether a moving region goes through b, which meets its area.
func (p *region) passes(b *Bounds) bool {
	low, high := coordinates(b.Min.Sub(p.half).Sub(p.origin)), coordinates(b.Max.Add(p.half).Sub(p.origin))
	enter, leave := fixed.Num(0), p.length
	for i, inverse := range p.inverse {
		if inverse != 0 {
			a, b := low[i].Mul(inverse), high[i].Mul(inverse)
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
	}
	return enter <= leave
}

// walk visits every triangle whose bounds meet the region, in an order that
// depends only on the surface and the region.
func (s *surface) walk(p *region, visit func(triangle int32, corners [3]fixed.Vec3)) {
	var stack [maxDepth + 1]int32
	var c [3]fixed.Vec3
	origin := coordinates(p.origin)
	for top := 1; top > 0; {
		top--
		at := stack[top]
		n := &s.nodes[at]
		if !n.bounds.meets(&p.area) || p.moves && !p.passes(&n.bounds) {
			continue
		}
		if n.count == 0 {
			near, far := at+1, n.index
			if 2*origin[n.axis] > coordinates(n.bounds.Min)[n.axis]+coordinates(n.bounds.Max)[n.axis] {
				near, far = far, near
			}
			stack[top], stack[top+1] = far, near
			top += 2
			continue
		}
		for i := range int32(n.count) {
			triangle := n.index + i
			if s.order != nil {
				triangle = s.order[triangle]
			}
			if !s.corners(&c, triangle) {
				continue
			}
			if bounds := (Bounds{c[0].Min(c[1]).Min(c[2]), c[0].Max(c[1]).Max(c[2])}); bounds.meets(&p.area) {
				visit(triangle, c)
			}
		}
	}
}

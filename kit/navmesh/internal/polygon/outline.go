package polygon

import (
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
)

// outside is the label of whatever is not ground. Ground is labelled by its cells' value.
const outside = sheet.Margin

// A chain is a stretch of outline with the same ground on each side all along.
// It runs from one junction to another, or around a loop. Its left is ground.
type chain struct {
	from, to    int32 // its corners, in outlines.points
	left, right uint8
	gate        bool
	strictness  strictness
	guilty      bool  // its straightened form crossed another
	first, end  int32 // its straightened corners, in Builder.corners
}

// A corner is where four cells meet. It has the index of the cell at its +X
// and +Z, and each of its fields has one bit for each direction.
type corner struct{ edges, gates, traced uint8 }

// junction reports whether chains end here: where three meet, and where a gate ends or bends.
func (c corner) junction() bool {
	const alongX, alongZ = 1<<sheet.West | 1<<sheet.East, 1<<sheet.North | 1<<sheet.South
	gates := c.gates & c.edges
	return bits.OnesCount8(c.edges) > 2 || gates != 0 && gates != alongX && gates != alongZ
}

// outlines holds the chains of a sheet.
type outlines struct {
	chains []chain
	points []plane.Point

	cells   []uint8
	width   int32
	corners []corner
	found   []int32 // the corners that have edges
	kept    []int32 // the points of a chain that straightening keeps
}

func (o *outlines) label(cell int32) uint8 { return max(o.cells[cell], outside) }

func (o *outlines) trace(s *sheet.Sheet, cells []uint8) {
	o.chains, o.points, o.cells, o.width = o.chains[:0], o.points[:0], cells, s.Width
	o.corners = slices.Grow(o.corners[:0], len(cells))[:len(cells)]
	clear(o.corners)
	o.findEdges(s.Depth)
	o.markGates(s.Gates)
	for _, at := range o.found {
		if o.corners[at].junction() {
			o.traceFrom(at)
		}
	}
	for _, at := range o.found {
		o.traceFrom(at)
	}
}

func (o *outlines) findEdges(depth int32) {
	o.found = o.found[:0]
	for z := int32(1); z < depth; z++ {
		north, south := o.cells[(z-1)*o.width:][:o.width], o.cells[z*o.width:][:o.width]
		northWest, southWest := outside, outside
		for x := range south {
			northEast, southEast := max(north[x], outside), max(south[x], outside)
			if northEast != northWest || southEast != southWest || northEast != southEast {
				at := z*o.width + int32(x)
				o.corners[at].edges = differ(northWest, southWest)<<sheet.West | differ(northEast, southEast)<<sheet.East |
					differ(northWest, northEast)<<sheet.North | differ(southWest, southEast)<<sheet.South
				o.found = append(o.found, at)
			}
			northWest, southWest = northEast, southEast
		}
	}
}

func differ(a, b uint8) uint8 { return min(a^b, 1) }

func (o *outlines) markGates(gates []sheet.Gate) {
	for _, gate := range gates {
		at, side := int32(gate.Cell), gate.Direction
		switch side {
		case sheet.East:
			at++
		case sheet.South:
			at += o.width
		}
		if side == sheet.West || side == sheet.East {
			o.corners[at].gates |= 1 << sheet.South
			o.corners[at+o.width].gates |= 1 << sheet.North
		} else {
			o.corners[at].gates |= 1 << sheet.East
			o.corners[at+1].gates |= 1 << sheet.West
		}
	}
}

// traceFrom follows each edge of a corner that no chain has yet.
func (o *outlines) traceFrom(start int32) {
	for c := &o.corners[start]; c.edges != c.traced; {
		o.follow(start, bits.TrailingZeros8(c.edges&^c.traced))
	}
}

func (o *outlines) follow(start int32, direction int) {
	steps := [4]int32{sheet.West: -1, sheet.East: 1, sheet.North: -o.width, sheet.South: o.width}
	lefts := [4]int32{sheet.West: -o.width - 1, sheet.East: 0, sheet.North: -o.width, sheet.South: -1}
	rights := [4]int32{sheet.West: -1, sheet.East: -o.width, sheet.North: -o.width - 1, sheet.South: 0}
	c := chain{
		from: int32(len(o.points)), left: o.label(start + lefts[direction]), right: o.label(start + rights[direction]),
		gate: o.corners[start].gates>>direction&1 != 0,
	}
	o.addPoint(start)
	for at := start; ; {
		o.corners[at].traced |= 1 << direction
		at += steps[direction]
		here := &o.corners[at]
		here.traced |= 1 << (direction ^ 1)
		if at == start || here.junction() {
			o.addPoint(at)
			break
		}
		if onward := bits.TrailingZeros8(here.edges &^ here.traced); onward != direction {
			o.addPoint(at)
			direction = onward
		}
	}
	c.to = int32(len(o.points))
	if c.left == outside {
		c.left, c.right = c.right, c.left
		slices.Reverse(o.points[c.from:])
	}
	o.chains = append(o.chains, c)
}

func (o *outlines) addPoint(at int32) {
	o.points = append(o.points, plane.Point{X: at % o.width, Z: at / o.width})
}

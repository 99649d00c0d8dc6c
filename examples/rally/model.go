package rally

import (
	"math"

	"github.com/lockstep/lockstep/view"
)

// model builds a mesh from faces that each have their own color.
type model struct{ view.Mesh }

// face adds a convex polygon, counterclockwise as seen from its front.
func (m *model) face(color view.Color, corners ...view.Vec3) {
	first := int32(len(m.Vertices))
	for i, corner := range corners {
		m.Vertices, m.Colors = append(m.Vertices, corner), append(m.Colors, color)
		if i >= 2 {
			m.Triangles = append(m.Triangles, [3]int32{first, first + int32(i) - 1, first + int32(i)})
		}
	}
}

// A rib is an upright cross-section of something that is the same left and right.
type rib struct{ z, bottom, top, bottomHalfWidth, topHalfWidth float64 }

// hull adds a closed skin over ribs, which go from the back to the front. x is its middle.
func (m *model) hull(color view.Color, x float64, ribs ...rib) {
	corners := func(r rib) [4]view.Vec3 {
		return [4]view.Vec3{
			{X: x - r.bottomHalfWidth, Y: r.bottom, Z: r.z}, {X: x + r.bottomHalfWidth, Y: r.bottom, Z: r.z},
			{X: x + r.topHalfWidth, Y: r.top, Z: r.z}, {X: x - r.topHalfWidth, Y: r.top, Z: r.z},
		}
	}
	back := corners(ribs[0])
	m.face(color, back[3], back[2], back[1], back[0])
	for _, r := range ribs[1:] {
		front := corners(r)
		for i := range 4 {
			m.face(color, back[i], back[(i+1)%4], front[(i+1)%4], front[i])
		}
		back = front
	}
	m.face(color, back[:]...)
}

func (m *model) box(color view.Color, center, half view.Vec3) {
	side := rib{center.Z - half.Z, center.Y - half.Y, center.Y + half.Y, half.X, half.X}
	other := side
	other.z = center.Z + half.Z
	m.hull(color, center.X, side, other)
}

// band adds the wall between two rings round the line from bottom to top. across
// is a unit vector at right angles to that line.
func (m *model) band(color view.Color, sides int, bottom, top, across view.Vec3, bottomRadius, topRadius float64) {
	spoke := func(side int) view.Vec3 {
		return view.Turn(top.Sub(bottom), 2*math.Pi*float64(side)/float64(sides)).Rotate(across)
	}
	for side := range sides {
		a, b := spoke(side), spoke(side+1)
		corners := []view.Vec3{bottom.Add(a.Scale(bottomRadius)), bottom.Add(b.Scale(bottomRadius)), top.Add(b.Scale(topRadius))}
		if topRadius > 0 {
			corners = append(corners, top.Add(a.Scale(topRadius)))
		}
		m.face(color, corners...)
	}
}

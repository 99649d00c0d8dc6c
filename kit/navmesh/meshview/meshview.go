package meshview

import (
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/view"
)

const (
	wallColor  = view.White
	linkColor  = view.Pink
	innerAlpha = 0.25
	// pieceCells is the longest straight piece over uneven ground, in the bake's cells.
	pieceCells = 6
)

// AreaColor returns the color in which an area is drawn.
func AreaColor(area navmesh.Area) view.Color {
	if area == 0 {
		return view.Cyan
	}
	others := [...]view.Color{view.Orange, view.Green, view.Yellow, view.Red, view.Blue, view.Gray}
	return others[int(area-1)%len(others)]
}

// A Painter keeps the picture of a mesh until the mesh changes. Keep it between
// draws, with lockstep.Remember. The zero value is ready.
type Painter struct {
	checksum uint64
	surface  *view.Mesh
	lines    []view.Line3
}

// Mesh draws the polygons just above the ground, colored by area, with their walls and the links.
func (p *Painter) Mesh(space *view.Space, mesh *navmesh.Mesh) {
	p.update(mesh)
	if len(p.surface.Triangles) > 0 {
		space.Add(view.Solid{Mesh: p.surface, Color: view.White.Alpha(0.45), Glow: 0.5})
	}
	space.Lines = append(space.Lines, p.lines...)
}

// FlatMesh draws the polygons' sides and the links, seen from above.
func (p *Painter) FlatMesh(scene *view.Scene, mesh *navmesh.Mesh) {
	p.update(mesh)
	flatten(scene, p.lines, mesh.Options().Cell.Float()/4)
}

// Path draws a path along the ground, and an arc for each link that it takes.
func Path(space *view.Space, mesh *navmesh.Mesh, path *navmesh.Path, color view.Color) {
	space.Lines = newTracer(mesh).path(space.Lines, path, color)
}

// FlatPath draws a path seen from above.
func FlatPath(scene *view.Scene, mesh *navmesh.Mesh, path *navmesh.Path, color view.Color) {
	flatten(scene, newTracer(mesh).path(nil, path, color), mesh.Options().Cell.Float()/2)
}

func flatten(scene *view.Scene, lines []view.Line3, width float64) {
	for _, line := range lines {
		scene.Line(0, view.V(line.From.X, line.From.Z), view.V(line.To.X, line.To.Z), width, line.Color)
	}
}

func (p *Painter) update(mesh *navmesh.Mesh) {
	if p.surface != nil && p.checksum == mesh.Checksum() {
		return
	}
	*p = Painter{checksum: mesh.Checksum(), surface: new(view.Mesh), lines: p.lines[:0]}
	t := newTracer(mesh)
	var corners []navmesh.Corner
	for _, id := range mesh.AppendPolygons(nil) {
		corners = mesh.AppendCorners(corners[:0], id)
		color := AreaColor(mesh.Area(id))
		point := func(i int) navmesh.Point {
			return navmesh.Point{Position: corners[i%len(corners)].Position, Polygon: id}
		}
		for i, corner := range corners {
			if corner.Beyond == 0 {
				p.lines = t.line(p.lines, point(i), point(i+1).Position, wallColor)
			} else if corner.Beyond > id {
				p.lines = t.line(p.lines, point(i), point(i+1).Position, color.Alpha(innerAlpha))
			}
			if i >= 2 {
				t.triangle(p.surface, id, [3]fixed.Vec3{corners[0].Position, corner.Position, corners[i-1].Position}, color)
			}
		}
	}
	for _, id := range mesh.AppendLinks(nil) {
		link, _ := mesh.Link(id)
		p.lines = t.arc(p.lines, link.From, link.To, linkColor)
	}
}

// A tracer lays lines and triangles on a mesh's ground.
type tracer struct {
	mesh *navmesh.Mesh
	cell fixed.Num
}

func newTracer(mesh *navmesh.Mesh) tracer { return tracer{mesh, mesh.Options().Cell} }

func (t tracer) lifted(position fixed.Vec3) view.Vec3 {
	return view.Vec3Of(position).Add(view.Vec3{Y: t.cell.Float() / 3})
}

func (t tracer) pieces(from, to fixed.Vec3) int {
	return min(from.Dist(to).Div(pieceCells*t.cell).Int(), navmesh.MaxSide) + 1
}

// line joins the pieces that lie in one line, so level ground takes only one.
func (t tracer) line(lines []view.Line3, from navmesh.Point, to fixed.Vec3, color view.Color) []view.Line3 {
	first, at := len(lines), from
	for left := t.pieces(from.Position, to); left > 0; left-- {
		step := to.Sub(at.Position).Div(fixed.FromInt(left))
		next := t.mesh.Move(at, fixed.Vec2{X: step.X, Y: step.Z}, navmesh.Filter{})
		piece := view.Line3{From: t.lifted(at.Position), To: t.lifted(next.Position), Color: color}
		if last := len(lines) - 1; last >= first && direction(lines[last]).Sub(direction(piece)).Len() < 0.01 {
			lines[last].To = piece.To
		} else {
			lines = append(lines, piece)
		}
		at = next
	}
	return lines
}

func direction(line view.Line3) view.Vec3 { return line.To.Sub(line.From).Normalize() }

func (t tracer) arc(lines []view.Line3, from, to fixed.Vec3, color view.Color) []view.Line3 {
	const pieces = 8
	a, b := t.lifted(from), t.lifted(to)
	point := func(i int) view.Vec3 {
		share := float64(i) / pieces
		return a.Lerp(b, share).Add(view.Vec3{Y: math.Sin(math.Pi*share) * b.Sub(a).Len() / 4})
	}
	for i := range pieces {
		lines = append(lines, view.Line3{From: point(i), To: point(i + 1), Color: color})
	}
	return lines
}

func (t tracer) path(lines []view.Line3, path *navmesh.Path, color view.Color) []view.Line3 {
	for i := 1; i < len(path.Waypoints); i++ {
		from, to := path.Waypoints[i-1], path.Waypoints[i].Point.Position
		if from.Link != 0 {
			lines = t.arc(lines, from.Point.Position, to, color)
		} else {
			lines = t.line(lines, from.Point, to, color)
		}
	}
	return lines
}

// triangle adds part of a polygon, halved until it follows the ground.
func (t tracer) triangle(surface *view.Mesh, id navmesh.PolygonID, c [3]fixed.Vec3, color view.Color) {
	ground := func(p fixed.Vec3) fixed.Vec3 {
		p.Y = t.mesh.Move(navmesh.Point{Position: p, Polygon: id}, fixed.Vec2{}, navmesh.Filter{}).Position.Y
		return p
	}
	span := func(i int) fixed.Num {
		return fixed.Hypot(c[i].X-c[(i+1)%3].X, c[i].Z-c[(i+1)%3].Z)
	}
	for span(0) < max(span(1), span(2)) {
		c = [3]fixed.Vec3{c[1], c[2], c[0]}
	}
	middle := c[0].Lerp(c[1], fixed.Half)
	uneven := false
	for _, p := range [...]fixed.Vec3{middle, middle.Lerp(c[2], fixed.One/3), c[0].Lerp(c[2], fixed.Half), c[1].Lerp(c[2], fixed.Half)} {
		uneven = uneven || (ground(p).Y-p.Y).Abs() > t.cell/4
	}
	if uneven && span(0) > 2*t.cell {
		t.triangle(surface, id, [3]fixed.Vec3{c[0], ground(middle), c[2]}, color)
		t.triangle(surface, id, [3]fixed.Vec3{ground(middle), c[1], c[2]}, color)
		return
	}
	first := int32(len(surface.Vertices))
	surface.Vertices = append(surface.Vertices, t.lifted(c[0]), t.lifted(c[1]), t.lifted(c[2]))
	surface.Colors = append(surface.Colors, color, color, color)
	surface.Triangles = append(surface.Triangles, [3]int32{first, first + 1, first + 2})
}

package tiled

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/outline"
)

const maxPoints = 4096

// A drawing is the geometry of an object, in the pixels of its file.
type drawing struct {
	kind     string // one of drawingKinds, or empty for a rectangle
	position fixed.Vec2
	size     fixed.Vec2
	rotation fixed.Rot    // about position, on the screen
	points   []fixed.Vec2 // of a polygon or a polyline, from position
}

var drawingKinds = [...]string{"polygon", "polyline", "ellipse", "capsule", "point", "text"}

func kindOf(n *node) string {
	for _, kind := range drawingKinds {
		if n.child(kind) != nil || n.get(kind) == "true" {
			return kind
		}
	}
	return ""
}

// readDrawing reads an object, which takes what it lacks from its template, if any.
func readDrawing(n, template *node, size fixed.Vec2, count *items) (drawing, error) {
	var read numbers
	degrees := read.decimal(n, "rotation", read.decimal(template, "rotation", 0))
	d := drawing{
		position: read.pair(n, "x", "y", fixed.Vec2{}),
		size:     read.pair(n, "width", "height", read.pair(template, "width", "height", size)),
		rotation: rotationBy(degrees),
	}
	if kindOf(n) == "" && template != nil {
		n = template
	}
	d.kind = kindOf(n)
	if d.kind == "polygon" || d.kind == "polyline" {
		d.points = readPoints(n, d.kind, &read)
	}
	if len(d.points) > maxPoints {
		return d, fmt.Errorf("the %s has more than the limit of %d points", d.kind, maxPoints)
	}
	if read.err != nil {
		return d, read.err
	}
	return d, count.add(len(d.points))
}

// rotationBy is exact for quarter turns.
func rotationBy(degrees fixed.Num) fixed.Rot {
	const quarter = 90 * fixed.One
	degrees = degrees.Mod(4 * quarter)
	rotation := fixed.RotFromAngle(fixed.MulDiv(degrees.Mod(quarter), fixed.HalfPi, quarter))
	for range int(degrees / quarter) {
		rotation = fixed.Rot{Cos: -rotation.Sin, Sin: rotation.Cos}
	}
	return rotation
}

// readPoints stops soon after it has too many.
func readPoints(n *node, kind string, read *numbers) (points []fixed.Vec2) {
	for child := range n.all(kind) {
		list, isXML := child.attr("points")
		if !isXML {
			points = append(points, read.pair(child, "x", "y", fixed.Vec2{}))
		}
		for pair := range strings.FieldsSeq(list.value) {
			x, y := list, list
			x.value, y.value, _ = strings.Cut(pair, ",")
			points = append(points, fixed.Vec2{X: read.parseDecimal(x), Y: read.parseDecimal(y)})
			if len(points) > maxPoints {
				return points
			}
		}
	}
	return points
}

// hasExtent reports whether d can be a wall.
func (d drawing) hasExtent() bool {
	switch d.kind {
	case "point", "text":
		return false
	case "polygon", "polyline":
		return len(d.points) > 1
	}
	return d.size != fixed.Vec2{}
}

// A mapping takes a point from one space to another. It is affine.
type mapping func(fixed.Vec2) fixed.Vec2

// placed returns the mapping from d's own pixels, by way of the screen, to cells.
func (d drawing) placed(drawn projection, toCells mapping) mapping {
	return func(point fixed.Vec2) fixed.Vec2 {
		return toCells(drawn.toScreen(d.position).Add(d.rotation.Rotate(drawn.toScreen(point))))
	}
}

// figure returns d in cells.
func (d drawing) figure(place mapping) outline.Figure {
	points := d.points
	var round *geom.Shape
	switch d.kind {
	case "":
		points = boxCorners(d.size)
	case "ellipse", "capsule":
		points, round = d.curve(place)
	}
	placed := make([]fixed.Vec2, len(points))
	for i, point := range points {
		placed[i] = place(point)
	}
	if d.kind == "polyline" {
		return outline.Line(placed)
	}
	figure := outline.Area(placed)
	figure.Round = round
	return figure
}

func boxCorners(size fixed.Vec2) []fixed.Vec2 {
	return []fixed.Vec2{{}, {X: size.X}, size, {Y: size.Y}}
}

// curve returns points around an ellipse or a capsule, and its exact shape in
// cells if geom has one.
func (d drawing) curve(place mapping) (points []fixed.Vec2, exact *geom.Shape) {
	center := d.size.Scale(fixed.Half)
	radii := fixed.Vec2{X: center.X.Abs(), Y: center.Y.Abs()}
	var straight fixed.Vec2 // from the centre to that of a capsule's end
	if d.kind == "capsule" {
		radius := min(radii.X, radii.Y)
		straight, radii = fixed.Vec2{X: radii.X - radius, Y: radii.Y - radius}, fixed.Vec2{X: radius, Y: radius}
	}
	across := place(center.Add(fixed.Vec2{X: radii.X})).Sub(place(center))
	down := place(center.Add(fixed.Vec2{Y: radii.Y})).Sub(place(center))
	const tolerance = fixed.One / 1024
	if across.Perp().Within(down, tolerance) || across.Perp().Within(down.Neg(), tolerance) {
		exact = new(geom.Capsule(place(center.Sub(straight)), place(center.Add(straight)), across.Len()))
	}
	// The points stay within about a fiftieth of a cell of the curve.
	sides := min(4*fixed.Sqrt(max(across.Len(), down.Len())).Ceil().Int(), 32)
	quarter, end := fixed.IdentityRot(), straight
	for range 4 {
		for i := range sides + 1 {
			way := quarter.Rotate(rotationBy(fixed.Ratio(90*i, sides)).Rotate(fixed.V2(1, 0)))
			points = append(points, center.Add(end).Add(fixed.Vec2{X: way.X.Mul(radii.X), Y: way.Y.Mul(radii.Y)}))
		}
		quarter = fixed.Rot{Cos: -quarter.Sin, Sin: quarter.Cos}
		diagonal := quarter.Rotate(fixed.V2(1, 1))
		end = fixed.Vec2{X: diagonal.X.Mul(straight.X), Y: diagonal.Y.Mul(straight.Y)}
	}
	return points, exact
}

// A projection is how a map lies on the screen. The top corner of cell 0,0 is
// at the screen's origin.
type projection struct {
	isometric bool
	cell      fixed.Vec2 // the size of a cell, in pixels
}

func (p projection) check() error {
	if p.cell.X <= 0 || p.cell.Y <= 0 {
		return errors.New("its shape cannot be placed, since the map has no tilewidth and tileheight")
	}
	return nil
}

// toScreen projects an object's coordinates. On an isometric map they run along
// the cells' sides, and a cell's height stands for the length of each.
func (p projection) toScreen(point fixed.Vec2) fixed.Vec2 {
	if !p.isometric {
		return point
	}
	return fixed.Vec2{X: fixed.MulDiv(point.X-point.Y, p.cell.X, 2*p.cell.Y), Y: (point.X + point.Y) / 2}
}

func (p projection) toCells(screen fixed.Vec2) fixed.Vec2 {
	x, y := screen.X.Div(p.cell.X), screen.Y.Div(p.cell.Y)
	if !p.isometric {
		return fixed.Vec2{X: x, Y: y}
	}
	return fixed.Vec2{X: y + x, Y: y - x}
}

// tileAnchor returns where the bottom left corner of the tile in cell 0,0 is drawn.
func (p projection) tileAnchor() fixed.Vec2 {
	if p.isometric {
		return fixed.Vec2{X: -p.cell.X / 2, Y: p.cell.Y}
	}
	return fixed.Vec2{Y: p.cell.Y}
}

// drawnAt returns the mapping from a tile's image to the screen, when it is
// drawn at a size and with the flips of id. The box that it is drawn in has its
// bottom left corner at the origin.
func (t *tile) drawnAt(size fixed.Vec2, id uint32) mapping {
	image := size
	if t.set.keepsForm {
		image = t.size.Scale(min(size.X.Div(t.size.X), size.Y.Div(t.size.Y)))
	}
	scale := func(point fixed.Vec2) fixed.Vec2 {
		return fixed.Vec2{X: fixed.MulDiv(point.X, image.X, t.size.X), Y: fixed.MulDiv(point.Y, image.Y, t.size.Y)}
	}
	return func(point fixed.Vec2) fixed.Vec2 {
		box := size
		point = scale(point).Add(size.Sub(image).Scale(fixed.Half))
		if id&flippedDiagonal != 0 {
			point, box = fixed.Vec2{X: point.Y, Y: point.X}, fixed.Vec2{X: box.Y, Y: box.X}
		}
		if id&flippedAcross != 0 {
			point.X = box.X - point.X
		}
		if id&flippedDown != 0 {
			point.Y = box.Y - point.Y
		}
		return point.Add(scale(t.set.offset)).Sub(fixed.Vec2{Y: box.Y})
	}
}

// figures returns a tile's collision shapes in cells, given where its image goes.
func (t *tile) figures(shapes []drawing, imageToCells mapping, count *items) (figures []outline.Figure, err error) {
	editor := t.set.editor
	var corner fixed.Vec2 // of the editor's one cell, in the image
	if editor.isometric {
		corner = fixed.Vec2{X: editor.cell.X / 2, Y: t.size.Y - editor.cell.Y}
	}
	for _, shape := range shapes {
		figure := shape.figure(shape.placed(editor, func(point fixed.Vec2) fixed.Vec2 { return imageToCells(point.Add(corner)) }))
		if err := count.add(1 + max(len(shape.points), len(figure.Points))/4); err != nil {
			return nil, err
		}
		figure.Source = t.label
		if !figure.IsEmpty() {
			figures = append(figures, figure)
		}
	}
	return figures, nil
}

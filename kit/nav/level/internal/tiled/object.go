package tiled

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/outline"
)

// An Object is one thing on an object layer.
type Object struct {
	ID                 int
	Name, Class, Layer string
	Position           fixed.Vec2
	Bounds             geom.Box
	Wall               bool
	Properties         map[string]string
}

// A placedObject is an object with what it does to the grid, in Tiled's cells.
type placedObject struct {
	Object
	cost    uint8
	figures []outline.Figure
	label   string
}

// An instance is an object's element, with what it inherits from.
type instance struct {
	template *node
	tile     *tile
	tileID   uint32
}

// objectReader reads the objects of a map.
type objectReader struct {
	*tilesets
	refs      tilesetRefs
	view      projection
	templates map[string]tilesetRefs
}

// read returns an object.
func (r *objectReader) read(n *node, l *layer) (placedObject, error) {
	var read numbers
	o := placedObject{Object: Object{ID: read.whole(n, "id", 0), Layer: l.name}}
	o.label = fmt.Sprintf("line %d: layer %.80q: object %d", n.line, l.name, o.ID)
	err := read.err
	if err == nil {
		err = r.fill(&o, n, l)
	}
	if err != nil {
		return o, fmt.Errorf("%s: %w", o.label, err)
	}
	return o, nil
}

func (r *objectReader) fill(o *placedObject, n *node, l *layer) error {
	const itemsInObject = 4
	if err := cmp.Or(r.view.check(), r.documents.items.add(itemsInObject)); err != nil {
		return err
	}
	in, err := r.instance(n)
	if err != nil {
		return err
	}
	var size fixed.Vec2
	var tileNode *node
	uses := []string{"object"}
	o.Name, o.Class = cmp.Or(n.get("name"), in.template.get("name")), cmp.Or(classOf(n), classOf(in.template))
	if in.tile != nil {
		size, tileNode = in.tile.size, in.tile.node
		if o.Class == "" {
			o.Class, uses = classOf(tileNode), []string{"object", "tile"}
		}
	}
	shape, err := readDrawing(n, in.template, size, &r.documents.items)
	if err != nil {
		return err
	}
	own, err := r.classes.resolve(o.Class, uses, tileNode, in.template, n)
	if err != nil {
		return err
	}
	role, err := r.roles.of(own)
	if err != nil {
		return err
	}
	if len(own.list) > 0 {
		o.Properties = make(map[string]string, len(own.list))
	}
	for _, p := range own.list {
		o.Properties[p.name] = p.value
	}
	place := shape.placed(r.view, func(screen fixed.Vec2) fixed.Vec2 { return r.view.toCells(screen.Add(l.offset)) })
	o.Position = place(fixed.Vec2{})
	o.Bounds = geom.Box{Min: o.Position, Max: o.Position}
	if !shape.hasExtent() {
		return nil
	}
	if err := role.doubt(); err != nil && !l.solid {
		return err
	}
	o.Wall, o.cost = role.wall || l.solid && !role.open, max(role.cost, l.cost)
	if in.tile != nil {
		return r.placeTile(o, in, shape, l, role)
	}
	o.draw(shape.figure(place))
	return r.documents.items.add(len(o.figures[0].Points) / 4)
}

// draw makes a figure the object's outline.
func (o *placedObject) draw(figure outline.Figure) {
	figure.Source = o.label
	o.figures = []outline.Figure{figure}
	if !figure.IsEmpty() {
		o.Bounds = figure.Bounds()
	}
}

func (r *objectReader) instance(n *node) (in instance, err error) {
	owner, refs := n, r.refs
	if source := resolve("", n.get("template")); source != "" {
		file, err := r.documents.open(source, "template")
		if _, known := r.templates[source]; err == nil && !known {
			r.templates[source], err = refsOf(file, source)
		}
		if err != nil {
			return in, fmt.Errorf("template %.200q: %w", source, err)
		}
		in.template = file.child("object")
		if n.get("gid") == "" {
			owner, refs = in.template, r.templates[source]
		}
	}
	var read numbers
	in.tileID = read.tileID(owner, "gid")
	if read.err != nil {
		return in, read.err
	}
	in.tile, err = r.tile(refs, in.tileID)
	if err == nil && in.tile == nil && in.tileID&tileIDMask != 0 {
		err = fmt.Errorf("no tileset has its tile %d", in.tileID&tileIDMask)
	}
	return in, err
}

// placeTile gives an object that shows a tile its collision shapes, or else its footprint.
func (r *objectReader) placeTile(o *placedObject, in instance, shape drawing, l *layer, role role) error {
	corner := bottomLeft(in.tile.set.alignment, r.view.isometric, shape.size)
	drawn := in.tile.drawnAt(shape.size, in.tileID)
	place := func(point fixed.Vec2) fixed.Vec2 {
		return r.view.toCells(r.view.toScreen(shape.position).Add(shape.rotation.Rotate(drawn(point).Add(corner))).Add(l.offset))
	}
	footprint := boxCorners(in.tile.size)
	if r.view.isometric {
		// The image stands on the diamond at its foot.
		width, foot := in.tile.size.X, in.tile.size.Y
		rise := fixed.MulDiv(width, r.view.cell.Y, 2*r.view.cell.X)
		footprint = []fixed.Vec2{{X: width / 2, Y: foot}, {Y: foot - rise}, {X: width / 2, Y: foot - 2*rise}, {X: width, Y: foot - rise}}
	}
	o.draw(drawing{kind: "polygon", points: footprint}.figure(place))
	if role.open || !o.Wall && r.roles.wallName == "" {
		return nil
	}
	shapes, err := r.shapesOf(in.tile)
	if err == nil && len(shapes) > 0 {
		o.Wall = true
		o.figures, err = in.tile.figures(shapes, place, &r.documents.items)
	}
	return err
}

// bottomLeft returns the way from a tile object's position to that corner of its image.
func bottomLeft(alignment string, isometric bool, size fixed.Vec2) fixed.Vec2 {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if isometric {
			alignment = "bottom"
		}
	}
	corner := fixed.Vec2{X: -size.X / 2, Y: size.Y / 2}
	if strings.HasSuffix(alignment, "left") {
		corner.X = 0
	} else if strings.HasSuffix(alignment, "right") {
		corner.X = -size.X
	}
	if strings.HasPrefix(alignment, "bottom") {
		corner.Y = 0
	} else if strings.HasPrefix(alignment, "top") {
		corner.Y = size.Y
	}
	return corner
}

// Package tiled reads the maps of the Tiled editor, in XML and JSON.
//
// Files become nodes, within limits on all that takes memory or time. Classes
// give tiles, objects and layers their properties, and those give each a role.
// A painter then puts the walls and costs on a canvas.
package tiled

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/outline"
	"github.com/lockstep/lockstep/kit/nav"
)

// Options are as in package level.
type Options struct {
	WallLayers                  []string
	WallProperty, CostProperty  string
	IgnoreClasses, AllowMissing bool
	// SkipBadObjects leaves the error of an object to Map.ObjectsErr, even if it could be a wall.
	SkipBadObjects bool
}

// A Map is what a file holds, in the coordinates of its grid.
type Map struct {
	Grid   nav.Grid
	Origin nav.Cell // Tiled's coordinates of the grid's first cell

	Objects    []Object
	ObjectsErr error // says why some are missing, which the grid did not need

	whole    outline.Cells
	figures  []outline.Figure
	wallsErr error
}

// Walls returns the walls as they were drawn.
func (m *Map) Walls() (nav.Walls, error) {
	if m.wallsErr != nil {
		return nav.Walls{}, m.wallsErr
	}
	shapes, chains, err := outline.Walls(m.whole, m.figures)
	return nav.Walls{Shapes: shapes, Chains: chains}, err
}

// A reader holds a map while it is read.
type reader struct {
	tilesets
	list    layerList
	decoder blockDecoder

	refs          tilesetRefs
	view          projection
	infinite      bool
	width, height int

	result  Map
	objects []*placedObject // those that affect the grid
}

// Read reads a map's cleaned text.
func Read(text []byte, files Files, options Options) (*Map, error) {
	documents := &documents{Files: files, bytes: len(text), opened: map[string]*node{}}
	root, err := parse(text, &documents.items)
	if err != nil {
		return nil, err
	}
	classes := &classes{documents: documents, ignored: options.IgnoreClasses, labelsOnly: predatesClasses(root.get("version"))}
	roles := &roles{wallName: options.WallProperty, costName: options.CostProperty}
	if options.WallProperty == "" && len(options.WallLayers) == 0 {
		roles.wallName = defaultWallProperty
	}
	r := &reader{
		tilesets: tilesets{documents: documents, classes: classes, roles: roles, bySource: map[string]*tileset{}},
		list:     layerList{classes: classes, roles: roles, wallLayers: options.WallLayers},
	}
	if err := r.readHeader(root); err != nil {
		return nil, err
	}
	if err := r.readLayers(root); err != nil {
		return nil, err
	}
	if err := r.readObjects(options.SkipBadObjects); err != nil {
		return nil, err
	}
	canvas, err := r.paint()
	if err != nil {
		return nil, err
	}
	if err := r.checkMissing(options, canvas.hasWall); err != nil && !options.AllowMissing {
		return nil, err
	}
	m := r.result
	m.whole = outline.Cells{Width: r.width, Height: r.height, Costs: canvas.whole}
	m.figures, m.wallsErr = canvas.figures, canvas.incomplete
	m.Grid, err = nav.FromCosts(r.width, r.height, canvas.costs)
	return &m, err
}

// predatesClasses reports whether a file's format is older than 1.9, in which
// tiles, objects and layers were first given the classes of a project.
func predatesClasses(version string) bool {
	major, rest, _ := strings.Cut(version, ".")
	minor, _, _ := strings.Cut(rest, ".")
	number, _ := strconv.Atoi(minor)
	return major == "1" && number < 9
}

func (r *reader) readHeader(root *node) error {
	orientation := strings.ToLower(root.get("orientation"))
	switch {
	case orientation == "" || root.name != "" && root.name != "map":
		return atLine(1, errors.New("the file is not a Tiled map; if it is a tileset, give the map that uses it"))
	case orientation != "orthogonal" && orientation != "isometric":
		return atLine(root.lineOf("orientation"),
			fmt.Errorf("the %.40q orientation is not supported, only orthogonal and isometric", root.get("orientation")))
	}
	var read numbers
	r.cell = read.pair(root, "tilewidth", "tileheight", fixed.Vec2{})
	r.view = projection{isometric: orientation == "isometric", cell: r.cell}
	r.width, r.height = read.whole(root, "width", 0), read.whole(root, "height", 0)
	r.infinite, _ = strconv.ParseBool(root.get("infinite"))
	if read.err != nil || r.infinite {
		return read.err
	}
	line := root.lineOf("height")
	if r.width < 1 || r.width > nav.MaxSide {
		line = root.lineOf("width")
	}
	return atLine(line, checkSize(r.width, r.height))
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > nav.MaxSide {
		return fmt.Errorf("a grid of %d × %d cells is not allowed: each side must be from 1 to %d", width, height, nav.MaxSide)
	}
	return nil
}

func (r *reader) readLayers(root *node) (err error) {
	if err := r.list.add(layer{node: root}); err != nil {
		return err
	}
	if err := r.list.checkNames(); err != nil {
		return err
	}
	if r.infinite {
		err = r.list.findBlocks(0, 0)
	} else {
		err = r.list.findBlocks(r.width, r.height)
	}
	if err != nil {
		return err
	}
	r.refs, err = refsOf(root, "")
	if err != nil || !r.usesProperties() {
		return err
	}
	for _, ref := range r.refs {
		// Tiled's own tilesets are no files, and have no walls.
		if strings.HasPrefix(ref.source, ":/") || strings.HasPrefix(ref.source, "qrc:") {
			ref.node, ref.source = nil, ""
		}
		if err := r.open(ref); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) usesProperties() bool { return r.roles.wallName != "" || r.roles.costName != "" }

func (r *reader) readObjects(skipBad bool) error {
	objects := objectReader{&r.tilesets, r.refs, r.view, map[string]tilesetRefs{}}
	for _, l := range r.list.layers {
		needed := !skipBad && (l.solid || r.usesProperties())
		for n := range l.node.all("object") {
			if !needed && r.result.ObjectsErr != nil {
				break
			}
			o, err := objects.read(n, l)
			switch {
			case err != nil && needed:
				return err
			case err != nil:
				r.result.ObjectsErr = err
			case o.Wall || o.cost > 0:
				r.objects = append(r.objects, &o)
			}
			r.result.Objects = append(r.result.Objects, o.Object)
		}
	}
	return nil
}

func (r *reader) paint() (*canvas, error) {
	if r.infinite {
		if err := r.measure(); err != nil {
			return nil, err
		}
	}
	p := painter{&r.tilesets, newCanvas(r.width, r.height), r.refs, r.view, r.result.Origin}
	for _, l := range r.list.layers {
		if err := p.paintTiles(l, &r.decoder); err != nil {
			return nil, err
		}
	}
	for _, o := range r.objects {
		if err := p.paintObject(o); err != nil {
			return nil, err
		}
	}
	corner := fixed.V2(p.origin.X, p.origin.Y)
	for i := range r.result.Objects {
		o := &r.result.Objects[i]
		o.Position, o.Bounds = o.Position.Sub(corner), geom.Box{Min: o.Bounds.Min.Sub(corner), Max: o.Bounds.Max.Sub(corner)}
	}
	return p.canvas, nil
}

// measure gives an infinite map the size of all that is drawn on it. If that
// fits, the grid also holds the size that the map was made with, so that Tiled's
// coordinates are the grid's unless some are negative.
func (r *reader) measure() error {
	var used *geom.Box
	include := func(box geom.Box) {
		if used == nil {
			used = new(box)
		}
		*used = used.Union(box)
	}
	for _, l := range r.list.layers {
		shift := r.view.shift(l)
		dx, dy := shift.X.Round().Int(), shift.Y.Round().Int()
		if err := r.decoder.eachTile(l, func(x, y int, _ uint32) error {
			include(boxOf(nav.Cell{X: x + dx, Y: y + dy}))
			return nil
		}); err != nil {
			return err
		}
	}
	for _, o := range r.objects {
		include(o.Bounds)
	}
	made := geom.Box{Max: fixed.V2(max(r.width, 1), max(r.height, 1))}
	if used == nil {
		used = &made
	}
	var err error
	for _, box := range []geom.Box{used.Union(made), *used} {
		r.result.Origin = nav.Cell{X: box.Min.X.Int(), Y: box.Min.Y.Int()}
		r.width, r.height = (box.Max.X - box.Min.X.Floor()).Ceil().Int(), (box.Max.Y - box.Min.Y.Floor()).Ceil().Int()
		err = checkSize(r.width, r.height)
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("the infinite map is drawn too far apart: %w", err)
}

// checkMissing reports what is more likely a mistake than a level's design.
func (r *reader) checkMissing(options Options, hasWall bool) error {
	// A map of nothing but layers without tilesets has nowhere to keep a cost.
	canHaveCosts := len(r.refs) > 0 || len(r.result.Objects) > 0
	switch {
	case options.WallProperty != "" && !r.roles.wallSeen:
		return r.roles.unmatched(options.WallProperty)
	case options.CostProperty != "" && !r.roles.costSeen && canHaveCosts:
		return r.roles.unmatched(options.CostProperty)
	case hasWall:
		return nil
	}
	cause := fmt.Sprintf("the layers %.80q are empty", options.WallLayers)
	if r.roles.wallName != "" {
		cause = fmt.Sprintf("no tile or object on it has a collision shape, or the property %q set to true (%s)", r.roles.wallName, r.roles.known())
	}
	return fmt.Errorf("the level has no wall: %s; if it is meant to be open, set AllowMissing (--allow-missing)", cause)
}

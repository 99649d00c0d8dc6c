package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/lockstep/lockstep/kit/fixed"
)

const maxTilesets = 1024

// The top four bits of a tile's id flip and rotate it.
const (
	flippedAcross   = 1 << 31
	flippedDown     = 1 << 30
	flippedDiagonal = 1 << 29
	tileIDMask      = 1<<28 - 1
)

type tileset struct {
	source string           // empty if it is embedded
	tiles  map[uint32]*tile // those that the file describes
	plain  tile             // any other

	offset    fixed.Vec2 // at which its tiles are drawn, in pixels
	alignment string     // of its tiles as objects
	fitsGrid  bool       // its tiles are drawn at the size of the map's cells
	keepsForm bool       // and are not stretched
	editor    projection // in which its collision shapes were drawn
}

type tile struct {
	set   *tileset
	node  *node
	label string     // for errors
	size  fixed.Vec2 // of its image, in pixels
	role  role

	shapesRead bool
	shapes     []drawing
	shapesErr  error
}

// A tilesetRef is a map's or a template's mention of a tileset.
type tilesetRef struct {
	firstID uint32
	node    *node
	source  string // empty if the tileset is embedded
	label   string

	set *tileset
	err error
}

// tilesetRefs are in order of firstID.
type tilesetRefs []*tilesetRef

func refsOf(owner *node, file string) (tilesetRefs, error) {
	var refs tilesetRefs
	var read numbers
	for n := range owner.all("tileset") {
		if len(refs) == maxTilesets {
			return nil, atLine(n.line, fmt.Errorf("the map has more than the limit of %d tilesets", maxTilesets))
		}
		ref := &tilesetRef{firstID: read.tileID(n, "firstgid"), node: n, label: fmt.Sprint("tileset ", len(refs)+1)}
		if source := n.get("source"); source != "" {
			ref.source = resolve(file, source)
			ref.label = fmt.Sprintf("tileset %.200q", ref.source)
		}
		refs = append(refs, ref)
	}
	slices.SortStableFunc(refs, func(a, b *tilesetRef) int { return cmp.Compare(a.firstID, b.firstID) })
	return refs, read.err
}

// tilesets reads each tileset when it is first needed.
type tilesets struct {
	documents *documents
	classes   *classes
	roles     *roles
	cell      fixed.Vec2 // the size of the map's cells, in pixels
	bySource  map[string]*tileset
}

// tile returns the tile with an id, or nil if no tileset has it. An id belongs
// to the last tileset that starts at or before it, however far an earlier one has grown.
func (t *tilesets) tile(refs tilesetRefs, id uint32) (*tile, error) {
	id &= tileIDMask
	after := sort.Search(len(refs), func(i int) bool { return refs[i].firstID > id })
	if after == 0 || id == 0 {
		return nil, nil
	}
	ref := refs[after-1]
	if err := t.open(ref); err != nil {
		return nil, err
	}
	return cmp.Or(ref.set.tiles[id-ref.firstID], &ref.set.plain), nil
}

func (t *tilesets) open(ref *tilesetRef) error {
	if ref.set == nil && ref.source != "" {
		ref.set = t.bySource[ref.source]
	}
	if ref.set != nil || ref.err != nil {
		return ref.err
	}
	root := ref.node
	var err error
	if ref.source != "" {
		root, err = t.documents.open(ref.source, "tileset")
	}
	if err == nil {
		ref.set, err = t.read(root, ref.source, ref.label)
	}
	if err != nil {
		ref.err = fmt.Errorf("%s: %w", ref.label, err)
	}
	t.bySource[ref.source] = ref.set
	return ref.err
}

func (t *tilesets) read(root *node, source, label string) (*tileset, error) {
	var read numbers
	size, grid := read.pair(root, "tilewidth", "tileheight", t.cell), root.child("grid")
	set := &tileset{
		source:    source,
		tiles:     map[uint32]*tile{},
		offset:    read.pair(root.child("tileoffset"), "x", "y", fixed.Vec2{}),
		alignment: root.get("objectalignment"),
		fitsGrid:  root.get("tilerendersize") == "grid",
		keepsForm: root.get("fillmode") == "preserve-aspect-fit",
		editor:    projection{isometric: grid.get("orientation") == "isometric", cell: read.pair(grid, "width", "height", size)},
	}
	set.plain = tile{set: set, label: label, size: size}
	for n := range root.all("tile") {
		id := read.tileID(n, "id")
		image := read.pair(n.child("image"), "width", "height", read.pair(n, "imagewidth", "imageheight", size))
		each := &tile{set: set, node: n, label: fmt.Sprintf("%s: tile %d", label, id), size: read.pair(n, "width", "height", image)}
		own, err := t.classes.resolve(classOf(n), []string{"tile"}, n)
		if err == nil {
			each.role, err = t.roles.of(own)
		}
		if err == nil {
			const itemsInTile = 4
			err = t.documents.items.add(itemsInTile)
		}
		if err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
		set.tiles[id] = each
	}
	return set, read.err
}

// shapesOf returns what was drawn on a tile in the collision editor, but for
// shapes whose wall property is false.
func (t *tilesets) shapesOf(each *tile) ([]drawing, error) {
	if each == nil {
		return nil, nil
	}
	if !each.shapesRead {
		each.shapesRead = true
		each.shapes, each.shapesErr = t.readShapes(each)
		if each.shapesErr != nil {
			each.shapesErr = fmt.Errorf("%s: a collision shape: %w", each.label, each.shapesErr)
		}
	}
	return each.shapes, each.shapesErr
}

func (t *tilesets) readShapes(each *tile) (shapes []drawing, err error) {
	for n := range each.node.child("objectgroup").all("object") {
		var template *node
		if source := n.get("template"); source != "" {
			file, err := t.documents.open(resolve(each.set.source, source), "template")
			if err != nil {
				return nil, fmt.Errorf("template %.200q: %w", source, err)
			}
			template = file.child("object")
		}
		shape, err := readDrawing(n, template, fixed.Vec2{}, &t.documents.items)
		if err != nil {
			return nil, err
		}
		if !shape.hasExtent() {
			continue
		}
		own, err := t.classes.resolve(cmp.Or(classOf(n), classOf(template)), []string{"object"}, template, n)
		if err != nil {
			return nil, err
		}
		role, err := t.roles.of(own)
		err = cmp.Or(err, role.wallDoubt)
		if err != nil {
			return nil, err
		}
		if !role.open {
			shapes = append(shapes, shape)
		}
	}
	return shapes, nil
}

package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// A few compressed bytes can stand for a whole layer, so the file's size alone
// does not bound the work.
const maxTiles = 16 * nav.MaxSide * nav.MaxSide

// A layer holds tiles or objects, and has what it inherits from its groups.
type layer struct {
	node   *node
	name   string
	solid  bool       // all that is on it is a wall
	cost   uint8      // of all that is on it, at least
	offset fixed.Vec2 // in pixels
	blocks []block
}

// layerList lists the tile and object layers in a map, at any depth.
type layerList struct {
	classes    *classes
	roles      *roles
	wallLayers []string

	layers []*layer
	names  []string // of groups too
}

func (list *layerList) add(group layer) error {
	for _, n := range group.node.children {
		if !n.isLayer() {
			continue
		}
		l, err := list.read(n, group)
		if err != nil {
			return atLine(n.line, fmt.Errorf("layer %.80q: %w", l.name, err))
		}
		list.names = append(list.names, l.name)
		if n.name != "group" {
			list.layers = append(list.layers, &l)
		} else if err := list.add(l); err != nil {
			return err
		}
	}
	return nil
}

func (list *layerList) read(n *node, group layer) (layer, error) {
	var read numbers
	l := layer{node: n, name: n.get("name"), offset: group.offset.Add(read.pair(n, "offsetx", "offsety", fixed.Vec2{}))}
	own, err := list.classes.resolve(n.get("class"), []string{"layer"}, n)
	if err != nil {
		return l, err
	}
	role, err := list.roles.of(own)
	l.solid = group.solid || role.wall || containsName(list.wallLayers, l.name)
	l.cost = max(group.cost, role.cost)
	if l.solid {
		role.wallDoubt = nil
	}
	return l, cmp.Or(err, read.err, role.wallDoubt)
}

func containsName(names []string, wanted string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(wanted)) })
}

func (list *layerList) checkNames() error {
	const listed = 40
	for _, wanted := range list.wallLayers {
		if !containsName(list.names, wanted) {
			return fmt.Errorf("no layer is named %q; the map has %.80q", wanted, list.names[:min(len(list.names), listed)])
		}
	}
	return nil
}

// findBlocks gives each tile layer its blocks: one of the map's size, or its chunks.
func (list *layerList) findBlocks(width, height int) error {
	tiles := 0
	for _, l := range list.layers {
		if l.node.name != "layer" {
			continue
		}
		var err error
		l.blocks, err = blocksOf(l.node, width, height)
		if err != nil {
			return fmt.Errorf("layer %.80q: %w", l.name, err)
		}
		for _, b := range l.blocks {
			tiles += b.width * b.height
			if tiles > maxTiles {
				return atLine(b.data.line, fmt.Errorf("the map's layers hold more than the limit of %d tiles", maxTiles))
			}
		}
	}
	return nil
}

// blocksOf takes a size of zero for an infinite map.
func blocksOf(l *node, width, height int) (blocks []block, err error) {
	data := l.child("data")
	encoded := func(b block) block {
		// JSON says on the layer how its strings are encoded, and XML on the layer's data.
		b.encoding = cmp.Or(b.data.get("encoding"), data.get("encoding"), l.get("encoding"))
		b.compression = cmp.Or(data.get("compression"), l.get("compression"))
		return b
	}
	chunks := slices.AppendSeq(slices.Collect(l.all("chunk")), data.all("chunk"))
	var read numbers
	for _, chunk := range chunks {
		b := block{
			x: read.whole(chunk, "x", 0), y: read.whole(chunk, "y", 0),
			width: read.whole(chunk, "width", 0), height: read.whole(chunk, "height", 0),
			owner: "chunk", data: cmp.Or(chunk.child("data"), chunk),
		}
		if read.err == nil && (min(b.width, b.height) < 1 || max(b.width, b.height) > nav.MaxSide) {
			return nil, atLine(chunk.line, fmt.Errorf("a chunk of %d × %d tiles is not allowed: each side must be from 1 to %d", b.width, b.height, nav.MaxSide))
		}
		blocks = append(blocks, encoded(b))
	}
	switch {
	case len(chunks) > 0:
	case width > 0:
		blocks = append(blocks, encoded(block{width: width, height: height, owner: "map", data: cmp.Or(data, &node{line: l.line})}))
	case data != nil && strings.TrimSpace(string(data.text[:min(len(data.text), 1024)])) != "":
		return nil, atLine(data.line, errors.New("the map is infinite, but the layer's tiles are not in chunks"))
	}
	return blocks, read.err
}

package tiled

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/outline"
	"github.com/lockstep/lockstep/kit/nav"
)

// A painter puts a map's tiles and objects on a canvas.
type painter struct {
	*tilesets
	*canvas
	refs   tilesetRefs
	view   projection
	origin nav.Cell // Tiled's coordinates of the canvas's first cell
}

// shift returns how far a layer's offset moves its tiles, in cells. On an
// isometric map an offset shows height, so the tiles stay where they are.
func (p projection) shift(l *layer) fixed.Vec2 {
	if p.isometric || p.check() != nil {
		return fixed.Vec2{}
	}
	return p.toCells(l.offset)
}

func (p *painter) paintTiles(l *layer, decoder *blockDecoder) error {
	if !l.solid && p.roles.wallName == "" && p.roles.costName == "" {
		return decoder.eachTile(l, func(int, int, uint32) error { return nil })
	}
	stamps := map[uint32]*stamp{}
	var last *stamp
	var lastID uint32
	return decoder.eachTile(l, func(x, y int, id uint32) (err error) {
		if id != lastID {
			last, lastID = stamps[id], id
			if last == nil {
				last, err = p.stampOf(id, l)
				if err != nil {
					return err
				}
				stamps[id] = last
			}
		}
		return p.apply(last, x-p.origin.X, y-p.origin.Y)
	})
}

func (p *painter) stampOf(id uint32, l *layer) (*stamp, error) {
	if err := p.documents.items.add(1); err != nil {
		return nil, err
	}
	shift := p.view.shift(l)
	x, y := shift.X.Round().Int(), shift.Y.Round().Int()
	ownCell := []outline.Span{{Y: y, First: x, End: x + 1}}
	byProperty := p.roles.wallName != ""

	t, err := p.tile(p.refs, id)
	var role role
	if t != nil {
		role = t.role
	}
	if doubt := role.doubt(); doubt != nil && !l.solid {
		return nil, fmt.Errorf("%s: %w", t.label, doubt)
	}
	marked := l.solid || role.wall
	var figures []outline.Figure
	if err == nil && (marked || byProperty && !role.open) {
		figures, err = p.figuresOf(t, id, shift)
	}
	if err != nil && (byProperty || !l.solid) {
		return nil, err
	}
	if err != nil {
		p.giveUp(err) // walls that are chosen by layer alone need no tileset for the grid
	}

	s := &stamp{cost: nav.Wall}
	switch {
	case marked:
		s.spans = ownCell
	case len(figures) == 0 && max(role.cost, l.cost) > 0:
		s.cost, s.spans = max(role.cost, l.cost), ownCell
	}
	if marked && len(figures) == 0 {
		square := outline.Area(squareAt(shift).Points)
		s.addWall(square)
		return s, checkRange(square)
	}
	for _, figure := range figures {
		err := checkRange(figure)
		if byProperty {
			err = p.cover(s, figure)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.label, err)
		}
		s.addWall(figure)
	}
	return s, nil
}

// figuresOf returns the collision shapes of a tile in cell 0,0.
func (p *painter) figuresOf(t *tile, id uint32, shift fixed.Vec2) ([]outline.Figure, error) {
	shapes, err := p.shapesOf(t)
	if len(shapes) == 0 {
		return nil, err
	}
	if err := p.view.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", t.label, err)
	}
	size := t.size
	if t.set.fitsGrid {
		size = p.view.cell
	}
	drawn := t.drawnAt(size, id)
	return t.figures(shapes, func(point fixed.Vec2) fixed.Vec2 {
		return p.view.toCells(drawn(point).Add(p.view.tileAnchor())).Add(shift)
	}, &p.documents.items)
}

func (p *painter) paintObject(o *placedObject) error {
	s := &stamp{cost: o.cost}
	if o.Wall {
		s.cost = nav.Wall
	}
	for _, figure := range o.figures {
		if figure.IsEmpty() {
			continue
		}
		figure = figure.Translate(fixed.V2(-p.origin.X, -p.origin.Y))
		if err := p.cover(s, figure); err != nil {
			return fmt.Errorf("%s: %w", o.label, err)
		}
		if o.Wall {
			s.addWall(figure)
		}
	}
	return p.apply(s, 0, 0)
}

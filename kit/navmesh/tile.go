package navmesh

import (
	"cmp"
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	cover "github.com/lockstep/lockstep/kit/navmesh/internal/polygon"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
	"github.com/lockstep/lockstep/state"
)

// A tile holds the polygons of a square of the level. It is never changed, only replaced.
type tile struct {
	Stamp    uint32 // identifies the bake and the obstacles that shaped the polygons
	Polygons []polygon
	Sides    []side
	Gates    []gate // in order of polygon and side
}

type polygon struct {
	First, End  int32 // its sides
	Low, High   plane.Point
	Bottom, Top int32
	Sheet       int32
	Area        Area
	DeadEnd     bool // at most one side leads to another polygon
}

// A side has its polygon on the left, and all along it a wall or one other
// polygon, which has the same side reversed.
type side struct {
	Start, End plane.Point
	Beyond     ref
}

// A gate is where a polygon's sheet meets another. It lies along X or Z, and is
// divided into a side for each polygon or stretch of wall beyond it.
type gate struct {
	Start, End plane.Point
	Polygon    int32
	Side, Span int32 // its first side, and the number of them
}

func (t *tile) sidesOf(p *polygon) []side { return t.Sides[p.First:p.End] }

// direction returns the way out through the gate.
func (g *gate) direction() int {
	switch {
	case g.End.X > g.Start.X:
		return sheet.North
	case g.End.X < g.Start.X:
		return sheet.South
	case g.End.Z > g.Start.Z:
		return sheet.East
	}
	return sheet.West
}

// A builder is the working memory for rebuilding tiles.
type builder struct {
	cover    cover.Builder
	cells    []uint8
	draft    tile
	volumes  []*sheet.Volume
	affected []int32
	rebuilt  []int32
	pieces   []side
}

// rebuild makes the polygons of some tiles again, if their obstacles have changed, and joins them to their neighbours.
func (m *Mesh) rebuild(ranges ...tileRange) {
	if m.builder == nil {
		m.builder = new(builder)
	}
	b, s := m.builder, surface{m.form.Level.Get(), *m.form.Tiles.Write()}
	b.affected, b.rebuilt = b.affected[:0], b.rebuilt[:0]
	for _, r := range ranges {
		b.affected = s.appendTiles(b.affected, r)
	}
	for _, index := range b.affected {
		stamp := b.gather(s.level, index, m.form.Edits.Read().Obstacles)
		if old := s.tiles[index].Get(); old == nil || old.Stamp != stamp {
			s.tiles[index] = state.Freeze(b.build(s.level, index, stamp))
			b.rebuilt = append(b.rebuilt, index)
		}
	}
	b.affected = append(b.affected[:0], b.rebuilt...)
	for _, index := range b.rebuilt {
		for direction := range steps {
			b.affected = append(b.affected, s.beside(index, direction))
		}
	}
	slices.Sort(b.affected)
	for _, index := range slices.Compact(b.affected) {
		if index < 0 {
			continue
		}
		if old := s.tiles[index].Get(); b.join(s, index) {
			s.tiles[index] = state.Freeze(tile{old.Stamp, slices.Clone(b.draft.Polygons), slices.Clone(b.draft.Sides), slices.Clone(b.draft.Gates)})
		}
	}
	m.attachLinks(ranges)
	m.updateChecksum()
}

// gather lists the obstacles that touch a tile's ground, and returns the stamp that they give it.
func (b *builder) gather(l *level, index int32, obstacles []obstacle) uint32 {
	here, stamp := tileRange{l.place(index), l.place(index)}, l.Checksum
	b.volumes = b.volumes[:0]
	for i := range obstacles {
		if o := &obstacles[i]; o.Tiles.overlaps(here) && b.touches(l, index, &o.Volume) {
			b.volumes = append(b.volumes, &o.Volume)
			stamp = plane.Mix(stamp, o.Hash)
		}
	}
	return uint32(stamp >> 32)
}

func (b *builder) touches(l *level, index int32, volume *sheet.Volume) bool {
	return slices.ContainsFunc(l.Sheets[index], func(s sheet.Sheet) bool { return volume.Touches(&s, l.Agent.Radius) })
}

// build returns a tile whose gates are still walls.
func (b *builder) build(l *level, index int32, stamp uint32) tile {
	t := &b.draft
	t.Polygons, t.Sides, t.Gates = t.Polygons[:0], t.Sides[:0], t.Gates[:0]
	for i := range l.Sheets[index] {
		s := &l.Sheets[index][i]
		b.cells = append(b.cells[:0], s.Cells...)
		for _, volume := range b.volumes {
			volume.Paint(s, b.cells, l.Agent.Radius)
		}
		b.cover.Build(s, b.cells)
		if len(t.Polygons)+len(b.cover.Polygons) <= maxPolygons {
			b.addPolygons(index, int32(i), s)
		}
	}
	return tile{stamp, slices.Clone(t.Polygons), slices.Clone(t.Sides), slices.Clone(t.Gates)}
}

func (b *builder) addPolygons(index, sheetIndex int32, s *sheet.Sheet) {
	t, base := &b.draft, len(b.draft.Polygons)
	scaled := func(corner plane.Point) plane.Point {
		return plane.Point{X: (s.X + corner.X) * plane.Cell, Z: (s.Z + corner.Z) * plane.Cell}
	}
	for _, source := range b.cover.Polygons {
		outline := b.cover.Sides[source.First:source.End]
		first := scaled(outline[0].Start)
		p := polygon{First: int32(len(t.Sides)), Low: first, High: first, Sheet: sheetIndex, Area: Area(source.Area)}
		for i, from := range outline {
			added := side{Start: scaled(from.Start), End: scaled(outline[(i+1)%len(outline)].Start)}
			if from.Beyond >= 0 {
				added.Beyond = makeRef(index, base+int(from.Beyond))
			} else if from.Beyond == cover.Gate {
				t.Gates = append(t.Gates, gate{added.Start, added.End, int32(len(t.Polygons)), int32(len(t.Sides)), 1})
			}
			t.Sides = append(t.Sides, added)
			p.Low, p.High = p.Low.Min(added.Start), p.High.Max(added.Start)
		}
		p.End = int32(len(t.Sides))
		p.Bottom, p.Top = s.HeightRange(p.Low, p.High)
		t.Polygons = append(t.Polygons, p)
	}
}

// join drafts a tile with its gates divided among the present polygons beyond
// them, and reports whether that differs from the tile as it is.
func (b *builder) join(s surface, index int32) bool {
	old, t := s.tiles[index].Get(), &b.draft
	t.Polygons, t.Sides, t.Gates = append(t.Polygons[:0], old.Polygons...), t.Sides[:0], append(t.Gates[:0], old.Gates...)
	gates := t.Gates
	for i := range t.Polygons {
		p := &t.Polygons[i]
		at, end := p.First, p.End
		p.First = int32(len(t.Sides))
		for ; len(gates) > 0 && gates[0].Polygon == int32(i); gates = gates[1:] {
			g := &gates[0]
			t.Sides = append(t.Sides, old.Sides[at:g.Side]...)
			at, g.Side = g.Side+g.Span, int32(len(t.Sides))
			b.divide(s, index, g)
			g.Span = int32(len(t.Sides)) - g.Side
		}
		t.Sides = append(t.Sides, old.Sides[at:end]...)
		p.End = int32(len(t.Sides))
		ways := 0
		for _, side := range t.sidesOf(p) {
			ways += int(min(side.Beyond, 1))
		}
		p.DeadEnd = ways <= 1
	}
	return !slices.Equal(t.Sides, old.Sides) || !slices.Equal(t.Polygons, old.Polygons)
}

// divide appends a gate's sides to the draft.
func (b *builder) divide(s surface, index int32, g *gate) {
	b.pieces = b.pieces[:0]
	b.findPieces(s, index, g, index)
	if neighbour := s.beside(index, g.direction()); neighbour >= 0 {
		b.findPieces(s, index, g, neighbour)
	}
	along := func(p plane.Point) int64 { return plane.DistanceSquared(g.Start, p) }
	slices.SortStableFunc(b.pieces, func(p, q side) int { return cmp.Compare(along(p.Start), along(q.Start)) })
	reached := g.Start
	for _, piece := range b.pieces {
		if along(piece.Start) < along(reached) {
			continue
		}
		if piece.Start != reached {
			b.draft.Sides = append(b.draft.Sides, side{Start: reached, End: piece.Start})
		}
		b.draft.Sides = append(b.draft.Sides, piece)
		reached = piece.End
	}
	if reached != g.End {
		b.draft.Sides = append(b.draft.Sides, side{Start: reached, End: g.End})
	}
}

// findPieces lists the stretches that a gate shares with the gates of a tile.
func (b *builder) findPieces(s surface, index int32, g *gate, otherIndex int32) {
	low, high, direction := g.Start.Min(g.End), g.Start.Max(g.End), g.direction()
	others := s.tiles[otherIndex].Get()
	for i := range others.Gates {
		other := &others.Gates[i]
		from, to := low.Max(other.Start.Min(other.End)), high.Min(other.Start.Max(other.End))
		if from.X > to.X || from.Z > to.Z || from == to || other.direction() != direction^1 {
			continue
		}
		own := &s.Sheets[index][b.draft.Polygons[g.Polygon].Sheet]
		theirs := &s.Sheets[otherIndex][others.Polygons[other.Polygon].Sheet]
		inside := plane.Point{X: from.X >> plane.CellBits, Z: from.Z >> plane.CellBits}.Sub(steps[direction].Max(plane.Point{}))
		beyond := inside.Add(steps[direction])
		if !own.Leads(inside, direction, theirs.CellHeight(beyond.X, beyond.Z)) || !theirs.Leads(beyond, direction^1, own.CellHeight(inside.X, inside.Z)) {
			continue
		}
		if g.Start != low {
			from, to = to, from
		}
		b.pieces = append(b.pieces, side{from, to, makeRef(otherIndex, int(other.Polygon))})
	}
}

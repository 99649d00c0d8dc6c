package navmesh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// StateForm implements [state.Former].
func (m *Mesh) StateForm() (form any, version int) { return &m.form, 1 }

// StateRestored implements [state.Former].
func (m *Mesh) StateRestored() {}

// StateLoaded implements [state.Former].
func (m *Mesh) StateLoaded() error {
	s, e := m.surface(), m.form.Edits.Read()
	if s.level == nil {
		if len(s.tiles)+len(e.Obstacles)+len(e.Links)+len(e.Jumps) != 0 {
			return errors.New("the navigation mesh has contents, but no level")
		}
		return nil
	}
	for _, check := range [...]func() error{s.check, s.checkTiles, func() error { return e.check(s.level) }, func() error { return e.checkEnds(s) }} {
		if err := check(); err != nil {
			return fmt.Errorf("the navigation mesh is damaged: %w", err)
		}
	}
	return nil
}

func (l *level) check() error {
	if err := l.Settings.check(); err != nil {
		return err
	}
	want, err := newLevel(l.Settings, l.Origin, l.Origin.Add(l.Size))
	if err != nil {
		return err
	}
	if l.Unit != want.Unit || l.Agent != want.Agent || l.Width != want.Width || l.Depth != want.Depth || l.Columns != want.Columns || len(l.Sheets) != len(want.Sheets) {
		return errors.New("its size does not match its settings")
	}
	side := l.Settings.TileCells
	for index, sheets := range l.Sheets {
		at := l.place(int32(index))
		for i := range sheets {
			if err := sheets[i].Check(at.X*side, at.Z*side, side); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s surface) checkTiles() error {
	if len(s.tiles) != len(s.Sheets) {
		return errors.New("it has the wrong number of tiles")
	}
	for _, t := range s.tiles {
		if t.Get() == nil || len(t.Get().Polygons) > maxPolygons {
			return errors.New("a tile is missing or too large")
		}
	}
	for index, t := range s.tiles {
		if !s.soundPolygons(int32(index), t.Get()) || !t.Get().soundGates() || !s.soundBorders(int32(index), t.Get()) {
			return fmt.Errorf("tile %d is invalid", index)
		}
	}
	return nil
}

func (s surface) soundPolygons(index int32, t *tile) bool {
	size, at := s.Settings.TileCells*plane.Cell, s.place(index)
	low := plane.Point{X: at.X * size, Z: at.Z * size}
	high := low.Add(plane.Point{X: size, Z: size})
	corner := func(p plane.Point) bool { return p.Max(low).Min(high) == p && (p.X|p.Z)&(plane.Cell-1) == 0 }
	next := int32(0)
	for i := range t.Polygons {
		p := &t.Polygons[i]
		placed := p.First == next && p.End > p.First+2 && int(p.End) <= len(t.Sides) && p.Sheet >= 0 && int(p.Sheet) < len(s.Sheets[index])
		if !placed || p.Area >= MaxAreas || !corner(p.Low) || !corner(p.High) || !(plane.Point{X: p.Bottom, Z: p.Top}).InRange() {
			return false
		}
		next = p.End
		previous := t.Sides[p.End-1]
		for _, side := range t.sidesOf(p) {
			joined := corner(side.Start) && side.Start == previous.End && side.Start != side.End
			if !joined || plane.Turn(previous.Start, side.Start, side.End) < 0 || side.Beyond != 0 && !s.exists(side.Beyond) {
				return false
			}
			previous = side
		}
	}
	return true
}

func (t *tile) soundGates() bool {
	next := int32(0)
	for _, g := range t.Gates {
		if g.Polygon < 0 || int(g.Polygon) >= len(t.Polygons) {
			return false
		}
		p := &t.Polygons[g.Polygon]
		if g.Side < max(next, p.First) || g.Span < 1 || g.Span > p.End-g.Side {
			return false
		}
		next = g.Side + g.Span
		if g.Start != t.Sides[g.Side].Start || g.End != t.Sides[next-1].End || (g.Start.X == g.End.X) == (g.Start.Z == g.End.Z) {
			return false
		}
	}
	return true
}

// soundBorders reports whether only gates lead to other tiles, since only they are joined again when those change.
func (s surface) soundBorders(index int32, t *tile) bool {
	gates := t.Gates
	for i, side := range t.Sides {
		if len(gates) > 0 && int(gates[0].Side+gates[0].Span) == i {
			gates = gates[1:]
		}
		allowed := index
		if len(gates) > 0 && int(gates[0].Side) <= i {
			allowed = s.beside(index, gates[0].direction())
		}
		if other := side.Beyond.tile(); side.Beyond != 0 && other != index && other != allowed {
			return false
		}
	}
	return true
}

func (e *edits) check(l *level) error {
	last := uint32(0)
	for _, o := range e.Obstacles {
		if !o.Volume.Valid() || uint32(o.ID) <= last || uint32(o.ID) > e.LastID || o.Tiles != l.tilesOver(o.Volume.Cells(l.Agent.Radius)) {
			return fmt.Errorf("obstacle %d is invalid", o.ID)
		}
		last = uint32(o.ID)
	}
	last = 0
	for i := range e.Links {
		id := uint32(e.Links[i].ID)
		if e.Links[i].Link.check() != nil || id <= last || id > e.LastID {
			return fmt.Errorf("link %d is invalid", id)
		}
		last = id
	}
	return nil
}

func (e *edits) checkEnds(s surface) error {
	for i := range e.Links {
		l := &e.Links[i]
		for end, position := range l.Link.ends() {
			at := l.Ends[end]
			if at.Polygon == 0 {
				continue
			}
			home := tileRange{s.place(at.Polygon.tile()), s.place(at.Polygon.tile())}
			near := s.tilesAround(s.point(position.X, position.Z), l.Link.reach(s.level))
			if !s.exists(at.Polygon) || !at.At.InRange() || !near.overlaps(home) {
				return fmt.Errorf("link %d ends nowhere", l.ID)
			}
		}
	}
	want := edits{Links: e.Links}
	want.listJumps(s)
	if !slices.Equal(e.Jumps, want.Jumps) {
		return errors.New("its links do not agree with each other")
	}
	return nil
}

package navmesh

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
)

// SampleOptions say how a mesh becomes a [Terrain]. The zero value takes the whole mesh.
type SampleOptions struct {
	// CellSize is the side of the grid's cells. The default is two of the bake's cells.
	CellSize fixed.Num
	// Bounds is what the grid covers, as X and Z. The default is the level's
	// bounds. Give it if the level is rebuilt and sent as deltas.
	Bounds geom.Box
	// From, if it is not empty, keeps only the ground that can be walked to from these positions.
	From []fixed.Vec3
	// Filter makes walls of excluded areas, and gives the others their costs, rounded to whole numbers.
	Filter Filter
}

// Sample turns the mesh into a grid with heights. A cell is passable if the mesh
// comes within a quarter of a cell of its middle. Passable cells are neighbours
// only where an agent can walk from one to the other, so a cliff becomes a wall. Links are left out.
//
// A grid has one storey. Where there are several, it takes the one nearest to
// the height of From, or else the lowest of the largest connected piece of ground.
func (m *Mesh) Sample(options SampleOptions) (Terrain, error) {
	s := sampler{surface: m.surface(), barred: exclusion(options.Filter.Exclude)}
	if err := s.cover(&options); err != nil {
		return Terrain{}, err
	}
	return s.finish(&options.Filter)
}

func (s *sampler) cover(options *SampleOptions) error {
	if s.level == nil {
		return errEmpty
	}
	if err := s.layOut(options); err != nil {
		return err
	}
	for _, position := range options.From {
		seed := s.nearest(position, s.reach(0), s.barred)
		if seed.Polygon == 0 {
			return fmt.Errorf("navmesh: From has the position %v, which is not near the mesh", position)
		}
		s.spread(seed)
	}
	if len(options.From) == 0 {
		for _, r := range s.byPreference() {
			s.spread(s.middle(r))
		}
	}
	return nil
}

// A sampler walks over a mesh from cell to cell of a grid.
type sampler struct {
	surface
	barred       exclusion
	terrain      Terrain
	width, depth int
	slack        int32  // how far a cell's spot may be from its middle
	spots        []spot // by cell; a wall's has no polygon
	waiting      queue
}

func (s *sampler) layOut(options *SampleOptions) error {
	size, bounds := cmp.Or(options.CellSize, 2*s.Settings.Cell), options.Bounds
	if bounds == (geom.Box{}) {
		bounds = geom.Box{Min: flatten(s.Origin), Max: flatten(s.Origin.Add(s.Size))}
	}
	if size < minCell || size > maxCell {
		return fmt.Errorf("navmesh: the grid's cell size is %s, but must be from 1/1024 to 1024", short(size))
	}
	cells := func(low, high fixed.Num) int { return (high.SubSat(low).Div(size) - fixed.One/1024).Ceil().Int() }
	s.width, s.depth = cells(bounds.Min.X, bounds.Max.X), cells(bounds.Min.Y, bounds.Max.Y)
	if min(s.width, s.depth) < 1 || max(s.width, s.depth) > nav.MaxSide {
		return fmt.Errorf("navmesh: the grid would have %d × %d cells of %s, but each side must be from 1 to %d; change CellSize or Bounds", s.width, s.depth, short(size), nav.MaxSide)
	}
	// A base that seldom moves lets a rebuilt level be sent as a delta.
	base := s.Origin.Y.Snap(4096 * fixed.One)
	if s.Origin.Y+s.Size.Y-base > fixed.Max32.Num() {
		return fmt.Errorf("navmesh: the level is %s high, which is too much for a grid's heights", short(s.Size.Y))
	}
	s.terrain.form.Origin, s.terrain.form.CellSize = fixed.Vec3{X: bounds.Min.X, Y: base, Z: bounds.Min.Y}, size
	s.spots, s.slack = make([]spot, s.width*s.depth), s.units(size/4+size/64)
	return nil
}

// byPreference lists the polygons: larger pieces of ground first, and each from the bottom up.
func (s *sampler) byPreference() []ref {
	type piece struct {
		polygons []ref
		size     uint64
	}
	var pieces []piece
	seen := map[ref]bool{}
	for index, t := range s.tiles {
		for i, p := range t.Get().Polygons {
			if r := makeRef(int32(index), i); !seen[r] && !s.barred.bars(p.Area) {
				found := piece{polygons: s.around(nil, r, p.Low, 2*plane.Limit, s.barred)}
				for _, member := range found.polygons {
					seen[member] = true
					found.size += s.size(member)
				}
				pieces = append(pieces, found)
			}
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.size, a.size) })
	var all []ref
	for _, p := range pieces {
		slices.SortStableFunc(p.polygons, func(a, b ref) int { return cmp.Compare(s.polygon(a).Top, s.polygon(b).Top) })
		all = append(all, p.polygons...)
	}
	return all
}

// middle returns a spot inside a polygon, as near to the grid as it comes.
func (s *sampler) middle(r ref) spot {
	p, last := s.polygon(r), nav.Cell{X: s.width - 1, Y: s.depth - 1}
	at := p.Low.Add(p.High.Sub(p.Low).Scale(1, 2)).Max(s.centre(nav.Cell{})).Min(s.centre(last))
	return spot{s.closest(r, at), r}
}

func (s *sampler) centre(c nav.Cell) plane.Point {
	position := s.terrain.Center(c)
	return s.point(position.X, position.Z)
}

func (s *sampler) inside(c nav.Cell) bool {
	return c.X >= 0 && c.Y >= 0 && c.X < s.width && c.Y < s.depth
}

func neighbours(c nav.Cell) [4]nav.Cell {
	return [...]nav.Cell{{X: c.X - 1, Y: c.Y}, {X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y - 1}, {X: c.X, Y: c.Y + 1}}
}

// spread claims the cells that can be walked to from a seed, those near its height first.
func (s *sampler) spread(seed spot) {
	level, claimed := s.heightAt(seed), int64(0)
	try := func(from spot, c nav.Cell) {
		if at, ok := s.claim(from, c); ok {
			rise := s.heightAt(at) - level
			claimed++
			s.waiting.push(entry{int64(max(rise, -rise)/max(s.Agent.Height/2, 1))<<32 | claimed, int32(c.Y*s.width + c.X)})
		}
	}
	home := s.terrain.Cell(s.flat(seed.At))
	try(seed, home)
	for _, c := range neighbours(home) {
		try(seed, c)
	}
	for len(s.waiting) > 0 {
		index := int(s.waiting.pop())
		for _, c := range neighbours(nav.Cell{X: index % s.width, Y: index / s.width}) {
			try(s.spots[index], c)
		}
	}
}

// claim makes a free cell passable, if it can be walked to, and from there to each passable neighbour.
func (s *sampler) claim(from spot, c nav.Cell) (spot, bool) {
	if !s.inside(c) || s.spots[c.Y*s.width+c.X].Polygon != 0 {
		return from, false
	}
	at, reached := s.walk(from, s.centre(c))
	if !reached {
		return from, false
	}
	for _, beside := range neighbours(c) {
		if !s.inside(beside) {
			continue
		}
		if other := s.spots[beside.Y*s.width+beside.X]; other.Polygon != 0 && other != from {
			if !s.joined(at, other) {
				return from, false
			}
		}
	}
	s.spots[c.Y*s.width+c.X] = at
	return at, true
}

// joined reports whether an agent gets from one spot to another, sliding around at most one corner.
func (s *sampler) joined(from, to spot) bool {
	end := s.slide(s.slide(from, to.At, s.barred), to.At, s.barred)
	var memory [fewPolygons]ref
	return end == to || end.At == to.At && slices.Contains(s.around(memory[:0], end.Polygon, end.At, 0, s.barred), to.Polygon)
}

func (s *sampler) walk(from spot, to plane.Point) (spot, bool) {
	end := s.slide(from, to, s.barred)
	miss := end.At.Sub(to)
	return end, max(miss.X, -miss.X, miss.Z, -miss.Z) <= s.slack
}

func (s *sampler) finish(filter *Filter) (Terrain, error) {
	form := &s.terrain.form
	costs, heights := make([]uint8, len(s.spots)), make([]fixed.Num32, len(s.spots))
	// Coarse heights compress well, and come out the same after a bake elsewhere in the level.
	step := plane.Raw(1 << max(bits.Len64(uint64(int64(form.CellSize)))-8, 16))
	for i, at := range s.spots {
		if at.Polygon != 0 {
			costs[i] = uint8(min((filter.weight(s.level, s.polygon(at.Polygon).Area)+unitWeight/2)/unitWeight, 255))
			heights[i] = (s.export(at).Position.Y - form.Origin.Y).Snap(step).Num32()
		}
	}
	grid, err := nav.FromCosts(s.width, s.depth, costs)
	form.Grid, *form.Heights.Write() = grid, heights
	return s.terrain, err
}

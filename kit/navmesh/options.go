package navmesh

import (
	"cmp"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/voxel"
)

// None asks for a Radius, Climb or Slope of zero, where zero itself means the default.
const None = -fixed.One

// Options describe the agent that a mesh is baked for. The zero value suits a
// person in a level that is measured in metres.
type Options struct {
	// Radius is how far the agent's centre stays from walls and drops. The default is 0.6.
	Radius fixed.Num
	// Height is the headroom that it needs. The default is 2.
	Height fixed.Num
	// Climb is the highest step that it takes. The default is 0.4 of Height.
	Climb fixed.Num
	// Slope is the steepest ground that it walks, in radians, up to 85°. The default is 45°.
	Slope fixed.Num
	// Cell is the resolution of the bake. The default is half of Radius, or 0.3 with no radius.
	Cell fixed.Num
	// TileCells is the side of a tile, from 16 to 64 cells. An obstacle rebuilds
	// smaller tiles sooner, and paths cross larger ones sooner. The default is 64.
	TileCells int32
	// OneSided makes a triangle walkable only if its corners run counterclockwise seen from above.
	OneSided bool
	// Walkable says that the triangles are another engine's navigation mesh, which
	// keeps its distance from walls already. Radius then applies only to obstacles,
	// and Slope is 85° by default.
	Walkable bool
	// Costs are the areas' usual costs, which a [Filter] can override. Zero means 1.
	Costs [MaxAreas]fixed.Num32
	// Areas gives each triangle its area, or is empty.
	Areas []Area
	// Obstacles are baked in for good. They cost nothing afterwards.
	Obstacles []Obstacle
}

const (
	defaultRadius    = 3 * fixed.One / 5
	defaultTileCells = 64
	minTileCells     = 16
	maxTileCells     = 64
	maxRadiusCells   = 32
	minCell          = fixed.One / 1024
	maxCell          = 1024 * fixed.One
	maxSlope         = 85*fixed.Pi/180 + fixed.One/1000
)

// settings are the options that a mesh keeps, with their defaults filled in.
type settings struct {
	Radius, Height, Climb, Slope, Cell fixed.Num
	TileCells                          int32
	OneSided, Walkable                 bool
	Costs                              [MaxAreas]fixed.Num32
}

func (o *Options) settings() (settings, error) {
	s := settings{
		Radius: cmp.Or(o.Radius, defaultRadius), Height: cmp.Or(o.Height, 2*fixed.One), Slope: cmp.Or(o.Slope, fixed.Pi/4),
		TileCells: cmp.Or(o.TileCells, defaultTileCells), OneSided: o.OneSided, Walkable: o.Walkable, Costs: o.Costs,
	}
	if o.Walkable {
		s.Slope = cmp.Or(o.Slope, maxSlope)
	}
	s.Climb = cmp.Or(o.Climb, s.Height/5*2)
	for _, value := range [...]*fixed.Num{&s.Radius, &s.Climb, &s.Slope} {
		if *value == None {
			*value = 0
		}
	}
	s.Cell = cmp.Or(o.Cell, s.Radius/2, defaultRadius/2)
	for area, cost := range s.Costs {
		s.Costs[area] = cmp.Or(cost, fixed.One32)
	}
	return s, s.check()
}

func (s *settings) check() error {
	switch {
	case s.Radius < 0 || s.Climb < 0 || s.Height < 0:
		return fmt.Errorf("navmesh: the radius %s, height %s and climb %s must not be negative", short(s.Radius), short(s.Height), short(s.Climb))
	case s.Cell < minCell || s.Cell > maxCell:
		return fmt.Errorf("navmesh: the cell is %s, but must be from 1/1024 to 1024", short(s.Cell))
	case s.Radius > maxRadiusCells*s.Cell:
		return fmt.Errorf("navmesh: a radius of %s is more than %d cells of %s; use a larger cell", short(s.Radius), maxRadiusCells, short(s.Cell))
	case s.Height < s.Cell/64 || s.Height > MaxSide*s.Cell:
		return fmt.Errorf("navmesh: the height is %s, but must be from 1/64 of a cell to %d cells of %s", short(s.Height), MaxSide, short(s.Cell))
	case s.Climb >= s.Height:
		return fmt.Errorf("navmesh: the climb, %s, must be less than the height, %s", short(s.Climb), short(s.Height))
	case s.Slope < 0 || s.Slope > maxSlope:
		return fmt.Errorf("navmesh: the slope is %s radians (%s°), but must be from 0° to 85°", short(s.Slope), short(fixed.MulDiv(s.Slope, 180*fixed.One, fixed.Pi)))
	case s.TileCells < minTileCells || s.TileCells > maxTileCells:
		return fmt.Errorf("navmesh: TileCells is %d, but must be from %d to %d", s.TileCells, minTileCells, maxTileCells)
	}
	for area, cost := range s.Costs {
		if cost < fixed.One32 {
			return fmt.Errorf("navmesh: area %d costs %v, but the least cost is 1; raise the others' instead", area, cost)
		}
	}
	return nil
}

// short writes a number to at most four decimals.
func short(n fixed.Num) string {
	return fixed.MustParse(fixed.Clamp(n, fixed.Min/2, fixed.Max/2).Text(4)).String()
}

// unit is the length of one internal unit. It is rounded up, so that no cell is smaller than asked.
func (s *settings) unit() int64 { return (int64(s.Cell) + plane.Cell - 1) >> plane.CellBits }

func (s *settings) agent() voxel.Agent {
	unit := s.unit()
	return voxel.Agent{
		Radius: int32(int64(s.Radius) / unit), Height: int32(int64(s.Height)/unit) - 2, Climb: int32(int64(s.Climb) / unit),
	}
}

// Options returns the options of the bake with their defaults filled in, but for Areas and Obstacles.
// A Radius, Climb or Slope of [None] is returned as zero.
func (m *Mesh) Options() Options {
	l := m.form.Level.Get()
	if l == nil {
		return Options{}
	}
	s := &l.Settings
	return Options{
		Radius: s.Radius, Height: s.Height, Climb: s.Climb, Slope: s.Slope, Cell: s.Cell,
		TileCells: s.TileCells, OneSided: s.OneSided, Walkable: s.Walkable, Costs: s.Costs,
	}
}

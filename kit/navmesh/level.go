package navmesh

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/sheet"
	"github.com/lockstep/lockstep/kit/navmesh/internal/voxel"
)

// The size of the largest level.
const (
	// MaxSide is the most cells along any axis.
	MaxSide = 16384
	// MaxCells is the most cells seen from above.
	MaxCells = 1 << 26
	// MaxStoreys is the most floors above each other.
	MaxStoreys = voxel.MaxStoreys

	maxTiles  = 1 << 16
	maxOrigin = fixed.One << 30
)

// A level is what a bake keeps. Obstacles and links leave it as it is.
type level struct {
	Settings     settings
	Origin       fixed.Vec3 // the least corner of the level
	Size         fixed.Vec3
	Sheets       [][]sheet.Sheet // by tile, row after row
	Checksum     uint64
	Unit         int64 // the rest follows from the settings and the size
	Agent        voxel.Agent
	Width, Depth int32 // in cells
	Columns      int32 // of tiles
}

// newLevel returns a level with no ground yet.
func newLevel(s settings, low, high fixed.Vec3) (*level, error) {
	l := &level{Settings: s, Origin: low, Size: high.Sub(low), Unit: s.unit(), Agent: s.agent()}
	if min(low.X, low.Y, low.Z, high.X, high.Y, high.Z) < -maxOrigin || max(low.X, low.Y, low.Z, high.X, high.Y, high.Z) >= maxOrigin {
		return nil, fmt.Errorf("navmesh: the level reaches from %v to %v, but must lie within ±%v", low, high, maxOrigin)
	}
	if min(l.Size.X, l.Size.Y, l.Size.Z) < 0 {
		return nil, fmt.Errorf("navmesh: the level's least corner, %v, lies beyond its greatest, %v", low, high)
	}
	cells := func(length fixed.Num) int64 { return max(int64(length)-1, 0)/(l.Unit*plane.Cell) + 1 }
	width, depth, side := cells(l.Size.X), cells(l.Size.Z), int64(s.TileCells)
	if max(width, depth, cells(l.Size.Y)) > MaxSide || width*depth > MaxCells {
		return nil, fmt.Errorf("navmesh: the level is too large: %s × %s and %s high is %d × %d × %d cells of %s, and the limits are %d along a side and %d seen from above; use a larger cell",
			short(l.Size.X), short(l.Size.Z), short(l.Size.Y), width, depth, cells(l.Size.Y), short(s.Cell), MaxSide, MaxCells)
	}
	columns, rows := (width+side-1)/side, (depth+side-1)/side
	if columns*rows > maxTiles {
		return nil, fmt.Errorf("navmesh: the level is too large: it has %d tiles, and the limit is %d; use a larger cell or TileCells", columns*rows, maxTiles)
	}
	l.Width, l.Depth, l.Columns = int32(width), int32(depth), int32(columns)
	l.Sheets = make([][]sheet.Sheet, columns*rows)
	return l, nil
}

func (l *level) checksum() uint64 {
	s := &l.Settings
	hash := uint64(s.TileCells)
	for _, n := range [...]fixed.Num{s.Radius, s.Height, s.Climb, s.Cell, l.Origin.X, l.Origin.Y, l.Origin.Z, l.Size.X, l.Size.Z} {
		hash = plane.Mix(hash, uint64(int64(n)))
	}
	for _, cost := range s.Costs {
		hash = plane.Mix(hash, uint64(int64(cost.Num())))
	}
	for _, sheets := range l.Sheets {
		for i := range sheets {
			hash = sheets[i].Hash(hash)
		}
	}
	return hash
}

// units converts a length, rounding to nearest and saturating at the limit.
func (l *level) units(length fixed.Num) int32 {
	limit := l.Unit * plane.Limit
	shifted := uint64(min(max(int64(length), -limit), limit) + limit + l.Unit/2)
	return int32(shifted/uint64(l.Unit)) - plane.Limit
}

func (l *level) length(units int64) fixed.Num { return plane.Raw(units * l.Unit) }

func (l *level) point(x, z fixed.Num) plane.Point {
	return plane.Point{X: l.units(x.SubSat(l.Origin.X)), Z: l.units(z.SubSat(l.Origin.Z))}
}

func (l *level) height(y fixed.Num) int32 { return l.units(y.SubSat(l.Origin.Y)) }

func (l *level) flat(p plane.Point) fixed.Vec2 {
	return fixed.Vec2{X: l.Origin.X + l.length(int64(p.X)), Y: l.Origin.Z + l.length(int64(p.Z))}
}

func (l *level) position(p plane.Point, height int32) fixed.Vec3 {
	flat := l.flat(p)
	return fixed.Vec3{X: flat.X, Y: l.Origin.Y + l.length(int64(height)), Z: flat.Y}
}

// reach converts the distance within which to look for the mesh. Zero means the default.
func (l *level) reach(distance fixed.Num) int32 {
	if distance == 0 {
		return min(2*(l.Agent.Height+l.Agent.Radius), plane.Limit)
	}
	return l.units(max(distance, 0))
}

// A tileRange is a rectangle of tiles, with both corners included.
type tileRange struct{ First, Last plane.Point }

func (r tileRange) overlaps(other tileRange) bool {
	return max(r.First.X, other.First.X) <= min(r.Last.X, other.Last.X) && max(r.First.Z, other.First.Z) <= min(r.Last.Z, other.Last.Z)
}

// tilesOver returns the tiles that hold any cell from first to last.
func (l *level) tilesOver(first, last plane.Point) tileRange {
	first, last = first.Max(plane.Point{}), last.Min(plane.Point{X: l.Width - 1, Z: l.Depth - 1})
	if first.X > last.X || first.Z > last.Z {
		return tileRange{Last: plane.Point{X: -1, Z: -1}}
	}
	side := l.Settings.TileCells
	return tileRange{plane.Point{X: first.X / side, Z: first.Z / side}, plane.Point{X: last.X / side, Z: last.Z / side}}
}

// tilesAround returns the tiles that touch the square around a point.
func (l *level) tilesAround(p plane.Point, reach int32) tileRange {
	return l.tilesOver(
		plane.Point{X: (p.X - reach - 1) >> plane.CellBits, Z: (p.Z - reach - 1) >> plane.CellBits},
		plane.Point{X: (p.X + reach) >> plane.CellBits, Z: (p.Z + reach) >> plane.CellBits})
}

func (l *level) appendTiles(tiles []int32, r tileRange) []int32 {
	for z := r.First.Z; z <= r.Last.Z; z++ {
		for x := r.First.X; x <= r.Last.X; x++ {
			tiles = append(tiles, z*l.Columns+x)
		}
	}
	return tiles
}

// place returns a tile's column and row.
func (l *level) place(tile int32) plane.Point {
	return plane.Point{X: tile % l.Columns, Z: tile / l.Columns}
}

// beside returns the tile in a direction from another, or -1.
func (l *level) beside(tile int32, direction int) int32 {
	at := l.place(tile).Add(steps[direction])
	if at.X < 0 || at.Z < 0 || at.X >= l.Columns || int(at.Z*l.Columns) >= len(l.Sheets) {
		return -1
	}
	return at.Z*l.Columns + at.X
}

var steps = [4]plane.Point{sheet.West: {X: -1}, sheet.East: {X: 1}, sheet.North: {Z: -1}, sheet.South: {Z: 1}}

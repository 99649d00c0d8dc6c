package navmesh

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/state"
)

// A Mesh is the ground on which an agent's centre may be, as convex polygons.
// The zero value has none.
//
// Keep it by value in the game's state. Snapshots share its tiles, so it costs
// nothing on a tick that leaves it alone. Like a slice, an assigned Mesh shares
// memory with the original, so use only one of the two, or [Mesh.Clone].
// Queries only read it, and may run on many goroutines at once.
type Mesh struct {
	form    meshForm
	builder *builder
}

type meshForm struct {
	Level    state.Immutable[level]
	Tiles    state.Tracked[[]state.Immutable[tile]]
	Edits    state.Tracked[edits]
	Checksum uint64
}

// edits are what was added after the bake, in order of id.
type edits struct {
	Obstacles []obstacle
	Links     []link
	Jumps     []jump // the usable directions of the links, in order of the polygon that they leave
	LastID    uint32
}

// A PolygonID names a polygon until its tile is rebuilt. Zero is no polygon.
type PolygonID uint64

// A Point is a position on a mesh. If its polygon has been rebuilt, or its
// position lies outside that, a query starts from the nearest point instead.
// So a Point with only a Position will do, but is slower.
type Point struct {
	Position fixed.Vec3
	Polygon  PolygonID
}

// A ref names a polygon of the present mesh by its tile and its index there, plus one.
// A PolygonID is the tile's stamp and a ref.
type ref uint32

const maxPolygons = 1<<16 - 1 // in a tile

func makeRef(tile int32, index int) ref { return ref(tile)<<16 | ref(index+1) }

func (r ref) tile() int32 { return int32(r >> 16) }

func (r ref) index() int { return int(uint16(r)) - 1 }

func (id PolygonID) ref() ref { return ref(id) }

// A spot is a Point in the level's units.
type spot struct {
	At      plane.Point
	Polygon ref
}

// A surface reads a mesh. With no level, it has no tiles either.
type surface struct {
	*level
	tiles []state.Immutable[tile]
}

func (m *Mesh) surface() surface { return surface{m.form.Level.Get(), *m.form.Tiles.Read()} }

func (s surface) polygon(r ref) *polygon { return &s.tiles[r.tile()].Get().Polygons[r.index()] }

func (s surface) sides(r ref) []side {
	t := s.tiles[r.tile()].Get()
	return t.sidesOf(&t.Polygons[r.index()])
}

func (s surface) id(r ref) PolygonID {
	return PolygonID(s.tiles[r.tile()].Get().Stamp)<<32 | PolygonID(r)
}

func (s surface) exists(r ref) bool {
	return int(r.tile()) < len(s.tiles) && uint(r.index()) < uint(len(s.tiles[r.tile()].Get().Polygons))
}

func (s surface) current(id PolygonID) bool { return s.exists(id.ref()) && s.id(id.ref()) == id }

func (s surface) contains(r ref, p plane.Point) bool {
	for _, side := range s.sides(r) {
		if plane.Turn(side.Start, side.End, p) < 0 {
			return false
		}
	}
	return true
}

func (s surface) heightAt(p spot) int32 {
	return s.Sheets[p.Polygon.tile()][s.polygon(p.Polygon).Sheet].Height(p.At)
}

func (s surface) export(p spot) Point { return Point{s.position(p.At, s.heightAt(p)), s.id(p.Polygon)} }

// exportAs is export for a spot that is the rounding of x and z. It keeps those as they are.
func (s surface) exportAs(p spot, x, z fixed.Num) Point {
	point := s.export(p)
	point.Position.X, point.Position.Z = x, z
	return point
}

func newMesh(l *level, e edits) (Mesh, error) {
	var m Mesh
	m.form.Level = state.Freeze(*l)
	*m.form.Tiles.Write() = make([]state.Immutable[tile], len(l.Sheets))
	*m.form.Edits.Write() = e
	m.rebuild(l.tilesOver(plane.Point{}, plane.Point{X: l.Width, Z: l.Depth}))
	m.builder = nil
	for _, t := range *m.form.Tiles.Read() {
		// The other half is left to obstacles.
		if count := len(t.Get().Polygons); count > maxPolygons/2 {
			return Mesh{}, fmt.Errorf("navmesh: the level is too intricate: a tile has %d polygons, and the limit is %d; lower TileCells", count, maxPolygons/2)
		}
	}
	return m, nil
}

// Clone returns a mesh that can be changed without affecting m. The two share their unchanged tiles.
func (m *Mesh) Clone() Mesh {
	clone := Mesh{form: meshForm{Level: m.form.Level, Checksum: m.form.Checksum}}
	e := m.form.Edits.Read()
	*clone.form.Tiles.Write() = slices.Clone(*m.form.Tiles.Read())
	*clone.form.Edits.Write() = edits{slices.Clone(e.Obstacles), slices.Clone(e.Links), slices.Clone(e.Jumps), e.LastID}
	return clone
}

// Checksum identifies the bake with its present obstacles and links, in constant time.
func (m *Mesh) Checksum() uint64 { return m.form.Checksum }

func (m *Mesh) updateChecksum() {
	e := m.form.Edits.Read()
	sum := m.form.Level.Get().Checksum
	for i := range e.Obstacles {
		sum = plane.Mix(sum, e.Obstacles[i].Hash)
	}
	for i := range e.Links {
		sum = plane.Mix(sum, e.Links[i].Hash)
	}
	m.form.Checksum = sum
}

// Bounds returns the least and the greatest corner of the level that was baked.
func (m *Mesh) Bounds() (low, high fixed.Vec3) {
	if l := m.form.Level.Get(); l != nil {
		return l.Origin, l.Origin.Add(l.Size)
	}
	return low, high
}

// A Corner is a corner of a polygon, and the side that starts there.
type Corner struct {
	Position fixed.Vec3
	Beyond   PolygonID // across the side, or 0 at a wall
}

// AppendPolygons appends the id of every polygon.
func (m *Mesh) AppendPolygons(ids []PolygonID) []PolygonID {
	s := m.surface()
	for tile, t := range s.tiles {
		for i := range t.Get().Polygons {
			ids = append(ids, s.id(makeRef(int32(tile), i)))
		}
	}
	return ids
}

// AppendCorners appends a polygon's corners, which turn from +X toward +Z, or nothing if it is gone.
func (m *Mesh) AppendCorners(corners []Corner, id PolygonID) []Corner {
	s := m.surface()
	if !s.current(id) {
		return corners
	}
	for _, side := range s.sides(id.ref()) {
		corner := Corner{Position: s.export(spot{side.Start, id.ref()}).Position}
		if side.Beyond != 0 {
			corner.Beyond = s.id(side.Beyond)
		}
		corners = append(corners, corner)
	}
	return corners
}

// Area returns a polygon's area, or Unwalkable if it is gone.
func (m *Mesh) Area(id PolygonID) Area {
	if s := m.surface(); s.current(id) {
		return s.polygon(id.ref()).Area
	}
	return Unwalkable
}

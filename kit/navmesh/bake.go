package navmesh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh/internal/plane"
	"github.com/lockstep/lockstep/kit/navmesh/internal/voxel"
)

// maxWork is the most cells that a level's triangles may cover between them.
const maxWork = 1 << 29

// Bake finds where an agent can walk on a level's triangles. Y is up. Triangles
// with no area are ignored. A level on which the agent fits nowhere gives a mesh with no polygons.
func Bake(vertices []fixed.Vec3, triangles [][3]int32, options Options) (Mesh, error) {
	s, err := options.settings()
	if err != nil {
		return Mesh{}, err
	}
	low, high, err := bounds(vertices, triangles, options.Areas)
	if err != nil {
		return Mesh{}, err
	}
	l, err := newLevel(s, low, high)
	if err != nil {
		return Mesh{}, err
	}
	faces := l.faces(vertices, triangles, options.Areas)
	if l.work(faces) > 8*int64(l.Width)*int64(l.Depth)+256*int64(len(faces)) {
		faces = distinct(faces)
	}
	if work := l.work(faces); work > maxWork {
		return Mesh{}, fmt.Errorf("navmesh: the level is too large: its triangles cover %d cells between them, and the limit is %d; use a larger cell", work, maxWork)
	}
	byTile := l.sortIntoTiles(faces)
	return l.bake(options.Obstacles, s.Walkable, func(field *voxel.Field, tile int) {
		for _, face := range byTile[tile] {
			field.Add(&faces[face])
		}
	})
}

// bounds checks the triangles, and returns the box around those that have an area.
func bounds(vertices []fixed.Vec3, triangles [][3]int32, areas []Area) (low, high fixed.Vec3, err error) {
	if len(areas) != 0 && len(areas) != len(triangles) {
		return low, high, fmt.Errorf("navmesh: there are %d areas for %d triangles", len(areas), len(triangles))
	}
	if i := slices.IndexFunc(areas, func(area Area) bool { return area >= MaxAreas && area != Unwalkable }); i >= 0 {
		return low, high, fmt.Errorf("navmesh: triangle %d has area %d, but areas go up to %d", i, areas[i], MaxAreas-1)
	}
	empty := true
	for i, corners := range triangles {
		for _, corner := range corners {
			if corner < 0 || int(corner) >= len(vertices) {
				return low, high, fmt.Errorf("navmesh: triangle %d uses vertex %d, but there are %d vertices", i, corner, len(vertices))
			}
		}
		a, b, c := vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]
		if collapsed(a, b, c) {
			continue
		}
		if empty {
			low, high, empty = a, a, false
		}
		low, high = low.Min(a).Min(b).Min(c), high.Max(a).Max(b).Max(c)
	}
	return low, high, nil
}

func collapsed(a, b, c fixed.Vec3) bool { return b.Sub(a).Cross(c.Sub(a)) == fixed.Vec3{} }

func (l *level) faces(vertices []fixed.Vec3, triangles [][3]int32, areas []Area) []voxel.Triangle {
	local := make([]voxel.Vertex, len(vertices))
	for i, v := range vertices {
		p := l.point(v.X, v.Z)
		local[i] = voxel.Vertex{X: p.X, Y: l.height(v.Y), Z: p.Z}
	}
	// A tenth of a degree keeps ground of exactly the steepest slope walkable, however it was rounded.
	minCosine := int64(fixed.Cos(l.Settings.Slope+fixed.Pi/1800)) >> 2
	faces := make([]voxel.Triangle, 0, len(triangles))
	for i, t := range triangles {
		if collapsed(vertices[t[0]], vertices[t[1]], vertices[t[2]]) {
			continue
		}
		face, hasArea := voxel.NewTriangle(local[t[0]], local[t[1]], local[t[2]], minCosine, !l.Settings.OneSided)
		if len(areas) != 0 {
			face.Area, face.Walkable = uint8(areas[i]), face.Walkable && areas[i] != Unwalkable
		}
		if hasArea {
			faces = append(faces, face)
		}
	}
	return faces
}

// tilesOf returns the tiles on which a face has a bearing.
func (l *level) tilesOf(face *voxel.Triangle) tileRange {
	first, last := face.Cells()
	padding := plane.Point{X: l.Agent.Padding(), Z: l.Agent.Padding()}
	return l.tilesOver(first.Sub(padding), last.Add(padding))
}

// work estimates the cells that the faces cover, and counts each tile of their boxes as some more.
func (l *level) work(faces []voxel.Triangle) (cells int64) {
	for i := range faces {
		c := &faces[i].Corners
		twiceArea := plane.Turn(plane.Point{X: c[0].X, Z: c[0].Z}, plane.Point{X: c[1].X, Z: c[1].Z}, plane.Point{X: c[2].X, Z: c[2].Z})
		first, last := faces[i].Cells()
		width, depth, side := int64(last.X-first.X), int64(last.Z-first.Z), int64(l.Settings.TileCells)
		cells += max(twiceArea, -twiceArea)>>(2*plane.CellBits+1) + width + (depth+4)*(width/side+1)
	}
	return cells
}

// distinct drops repeated faces. The order of faces has no effect on a bake.
func distinct(faces []voxel.Triangle) []voxel.Triangle {
	slices.SortStableFunc(faces, func(a, b voxel.Triangle) int {
		for i, p := range a.Corners {
			if q := b.Corners[i]; p != q {
				return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y), cmp.Compare(p.Z, q.Z))
			}
		}
		return cmp.Compare(a.Area, b.Area)
	})
	return slices.Compact(faces)
}

func (l *level) sortIntoTiles(faces []voxel.Triangle) [][]int32 {
	byTile := make([][]int32, len(l.Sheets))
	var tiles []int32
	for i := range faces {
		tiles = l.appendTiles(tiles[:0], l.tilesOf(&faces[i]))
		for _, tile := range tiles {
			byTile[tile] = append(byTile[tile], int32(i))
		}
	}
	return byTile
}

// bake finds the ground of each tile, whose solids fill supplies. If they are
// exact, no cell reaches over a drop.
func (l *level) bake(obstacles []Obstacle, exact bool, fill func(field *voxel.Field, tile int)) (Mesh, error) {
	placed := make([]obstacle, len(obstacles))
	for i := range obstacles {
		if err := placed[i].set(l, &obstacles[i]); err != nil {
			return Mesh{}, fmt.Errorf("navmesh: obstacle %d %w", i, err)
		}
	}
	agent, side := l.Agent, l.Settings.TileCells
	agent.Exact = exact
	if l.Settings.Walkable {
		agent.Radius = 0
	}
	var field voxel.Field
	for tile := range l.Sheets {
		at := l.place(int32(tile))
		field.Reset(agent, at.X*side, at.Z*side, min(side, l.Width-at.X*side), min(side, l.Depth-at.Z*side))
		fill(&field, tile)
		if field.Crowded() {
			return Mesh{}, fmt.Errorf("navmesh: the level is too large: more than %d floors lie above each other", MaxStoreys)
		}
		l.Sheets[tile] = field.Sheets()
	}
	var tiles []int32
	for i := range placed {
		tiles = l.appendTiles(tiles[:0], placed[i].Tiles)
		for _, tile := range tiles {
			for j := range l.Sheets[tile] {
				s := &l.Sheets[tile][j]
				placed[i].Volume.Paint(s, s.Cells, l.Agent.Radius)
			}
		}
	}
	l.Checksum = l.checksum()
	return newMesh(l, edits{})
}

// BakeShapes bakes a flat level, seen from above: a floor with walls on it.
// A point (X, Y) of the plane is (X, 0, Y) on the mesh.
func BakeShapes(floor geom.Box, walls []geom.Shape, options Options) (Mesh, error) {
	s, err := options.settings()
	if err != nil {
		return Mesh{}, err
	}
	l, err := newLevel(s, fixed.Vec3{X: floor.Min.X, Z: floor.Min.Y}, fixed.Vec3{X: floor.Max.X, Z: floor.Max.Y})
	if err != nil {
		return Mesh{}, err
	}
	obstacles := make([]Obstacle, len(walls), len(walls)+len(options.Obstacles))
	for i, wall := range walls {
		obstacles[i].Shape = wall
	}
	// A last cell that the floor does not fill is left out.
	whole := func(length fixed.Num) int32 { return (l.units(length) + plane.Cell/16) >> plane.CellBits }
	width, depth := whole(l.Size.X), whole(l.Size.Z)
	return l.bake(append(obstacles, options.Obstacles...), true, func(field *voxel.Field, _ int) {
		field.AddLevel(func(x, z int32) (uint8, bool) { return 0, x >= 0 && z >= 0 && x < width && z < depth })
	})
}

// BakeGrid bakes a grid whose cells have the given side. Its cell (X, Y) starts
// at (X, 0, Y) times that. The bake's Cell is lowered to a whole fraction of the side.
//
// Each cost above nav.Open becomes an area of that cost, numbered from 1 in rising order.
func BakeGrid(grid *nav.Grid, cellSize fixed.Num, options Options) (Mesh, error) {
	s, err := options.settings()
	if err != nil {
		return Mesh{}, err
	}
	if cellSize < minCell || cellSize > maxCell {
		return Mesh{}, fmt.Errorf("navmesh: the grid's cells have a side of %s, but it must be from 1/1024 to 1024", short(cellSize))
	}
	parts := int32((int64(cellSize) + int64(s.Cell) - int64(s.Cell)/1024) / int64(s.Cell))
	parts = max(parts, 1)
	s.Cell = plane.Raw(int64(cellSize) / int64(parts))
	areas, err := areasOfCosts(grid, &s)
	if err := cmp.Or(err, s.check()); err != nil {
		return Mesh{}, err
	}
	side := plane.Raw(int64(s.Cell) * int64(parts))
	l, err := newLevel(s, fixed.Vec3{}, fixed.Vec3{X: side.Mul(fixed.FromInt(grid.Width())), Z: side.Mul(fixed.FromInt(grid.Height()))})
	if err != nil {
		return Mesh{}, err
	}
	return l.bake(options.Obstacles, true, func(field *voxel.Field, _ int) {
		field.AddLevel(func(x, z int32) (uint8, bool) {
			cost := grid.Cost(nav.Cell{X: int(x / parts), Y: int(z / parts)})
			return areas[cost], x >= 0 && z >= 0 && cost != nav.Wall
		})
	})
}

// areasOfCosts gives each of a grid's costs an area, and sets that area's cost.
func areasOfCosts(grid *nav.Grid, s *settings) (areas [256]uint8, err error) {
	var used [256]bool
	for _, cost := range grid.Costs() {
		used[cost] = true
	}
	area := uint8(0)
	for cost := int(nav.Open) + 1; cost < len(used); cost++ {
		if !used[cost] {
			continue
		}
		area++
		if area == MaxAreas {
			return areas, errors.New("navmesh: the grid has more than 31 different costs above 1")
		}
		areas[cost], s.Costs[area] = area, fixed.FromInt(cost).Num32()
	}
	return areas, nil
}

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/rng"
)

// A navLevel is a level with pairs of a start and a goal.
type navLevel struct {
	name      string
	vertices  []fixed.Vec3
	triangles [][3]int32
	queries   [][2]fixed.Vec3
}

// navLevels returns two generated levels, and Recast's samples if they are at hand.
func navLevels(r *run) ([]*navLevel, error) {
	side := pick(r, 120, 30)
	hills, err := generateHills(side)
	if err != nil {
		return nil, err
	}
	levels := []*navLevel{generateTown(side), hills}
	for _, l := range levels {
		if err := l.drawQueries(pick(r, 300, 10)); err != nil {
			return nil, err
		}
	}
	folder := os.Getenv("LOCKSTEP_MESHES")
	if folder == "" {
		r.note("Set LOCKSTEP_MESHES to a folder with Recast's nav_test.obj and dungeon.obj, and a .queries file for each, to measure those too.")
		return levels, nil
	}
	for _, name := range []string{"nav_test", "dungeon"} {
		l, err := loadNavLevel(folder, name)
		if err != nil {
			return nil, err
		}
		levels = append(levels, l)
	}
	return levels, nil
}

func loadNavLevel(folder, name string) (*navLevel, error) {
	model, err := level.Load(filepath.Join(folder, name+".obj"), level.Options{})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(folder, name+".queries"))
	if err != nil {
		return nil, err
	}
	l := &navLevel{name: name, vertices: model.Vertices, triangles: model.Triangles}
	for line := range strings.Lines(string(text)) {
		var ends [2]fixed.Vec3
		row := strings.NewReader(line)
		for i := range ends {
			var x, y, z float64
			if _, err := fmt.Fscan(row, &x, &y, &z); err != nil {
				return nil, fmt.Errorf("%s.queries: %w", name, err)
			}
			ends[i] = fixed.Vec3{X: fixed.FromFloat(x), Y: fixed.FromFloat(y), Z: fixed.FromFloat(z)}
		}
		l.queries = append(l.queries, ends)
	}
	return l, nil
}

func (l *navLevel) addBox(centre, half fixed.Vec3, turn fixed.Quat) {
	l.vertices, l.triangles = geom3d.Box(half).Triangles(geom3d.Transform{Position: centre, Rotation: turn}, l.vertices, l.triangles)
}

// scatter adds crates and walls at all angles, one for each so many square units.
func (l *navLevel) scatter(side, spacing int, height fixed.Num) {
	dice := rng.New(1, l.name)
	for range side * side / spacing {
		centre := fixed.Vec3{X: dice.NumRange(0, fixed.FromInt(side)), Z: dice.NumRange(0, fixed.FromInt(side))}
		half := fixed.Vec3{X: dice.NumRange(fixed.Half, 5*fixed.One), Y: height, Z: dice.NumRange(fixed.One/5, fixed.One)}
		l.addBox(centre, half, fixed.QuatFromAxisAngle(fixed.V3(0, 1, 0), dice.NumRange(0, fixed.Pi)))
	}
}

// generateTown is a square with scattered walls, crossed by bridges with a ramp at each end.
func generateTown(side int) *navLevel {
	l, middle, thin := &navLevel{name: "town"}, fixed.FromInt(side)/2, fixed.One/10
	l.addBox(fixed.Vec3{X: middle, Y: -thin, Z: middle}, fixed.Vec3{X: middle, Y: thin, Z: middle}, fixed.Quat{})
	l.scatter(side, 150, 3*fixed.Half)
	for z := 15; z < side; z += 45 {
		span, ramp := middle-14*fixed.One, fixed.V3(0, 0, 3)
		ramp.X, ramp.Y = fixed.Hypot(5*fixed.One, 2*fixed.One), thin
		l.addBox(fixed.Vec3{X: middle, Y: 4 * fixed.One, Z: fixed.FromInt(z)}, fixed.Vec3{X: span, Y: thin, Z: ramp.Z}, fixed.Quat{})
		for _, sign := range []fixed.Num{-fixed.One, fixed.One} {
			centre := fixed.Vec3{X: middle + sign.Mul(span+5*fixed.One), Y: 2 * fixed.One, Z: fixed.FromInt(z)}
			l.addBox(centre, ramp, fixed.QuatFromAxisAngle(fixed.Vec3{Z: -sign}, fixed.Atan2(2*fixed.One, 5*fixed.One)))
		}
	}
	return l
}

// generateHills is rolling ground with slopes too steep to climb, and scattered walls.
func generateHills(side int) (*navLevel, error) {
	var heights []fixed.Num
	for z := range side + 1 {
		for x := range side + 1 {
			swell := fixed.Sin(fixed.Ratio(x, 7)).Mul(fixed.Cos(fixed.Ratio(z, 9)))
			heights = append(heights, 5*swell+2*fixed.Sin(fixed.Ratio(x+2*z, 11)))
		}
	}
	ground, err := geom3d.HeightField(side+1, side+1, fixed.One, heights)
	if err != nil {
		return nil, err
	}
	l := &navLevel{name: "hills"}
	l.vertices, l.triangles = ground.Triangles(geom3d.Transform{}, nil, nil)
	l.scatter(side, 400, 10*fixed.One)
	return l, nil
}

// drawQueries picks pairs of points between which there is a path of some length.
func (l *navLevel) drawQueries(count int) error {
	mesh, _, err := l.bake()
	if err != nil {
		return err
	}
	dice := rng.New(2, l.name)
	var finder navmesh.Finder
	var path navmesh.Path
	for len(l.queries) < count {
		from, _ := mesh.RandomPoint(&dice, navmesh.Filter{})
		to, _ := mesh.RandomPoint(&dice, navmesh.Filter{})
		if finder.Find(&path, &mesh, from, to, navmesh.Filter{}) == navmesh.Complete && path.Length() > 10*fixed.One {
			l.queries = append(l.queries, [2]fixed.Vec3{from.Position, to.Position})
		}
	}
	return nil
}

// bake returns the level's mesh, and the points on it that are nearest to the queries' ends.
func (l *navLevel) bake() (navmesh.Mesh, [][2]navmesh.Point, error) {
	mesh, err := navmesh.Bake(l.vertices, l.triangles, navmesh.Options{})
	ends := make([][2]navmesh.Point, len(l.queries))
	for i, q := range l.queries {
		ends[i][0], _ = mesh.Nearest(q[0], 0, navmesh.Filter{})
		ends[i][1], _ = mesh.Nearest(q[1], 0, navmesh.Filter{})
	}
	return mesh, ends, err
}

// text writes the level for peers/recast.cpp.
func (l *navLevel) text() []byte {
	text := fmt.Appendln(nil, len(l.vertices), len(l.triangles), len(l.queries))
	for _, v := range l.vertices {
		text = fmt.Appendln(text, v.X, v.Y, v.Z)
	}
	for _, t := range l.triangles {
		text = fmt.Appendln(text, t[0], t[1], t[2])
	}
	for _, q := range l.queries {
		text = fmt.Appendln(text, q[0].X, q[0].Y, q[0].Z, q[1].X, q[1].Y, q[1].Z)
	}
	return text
}

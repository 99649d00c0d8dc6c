package frozen

import (
	"errors"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/sight"
	"github.com/lockstep/lockstep/kit/steer"
)

// patrol covers navmesh, steer and sight: a mesh with a ramp, an obstacle and a link,
// a search that is under way, a terrain, units on the mesh and on its grid, and a fog.
type patrol struct {
	Mesh           navmesh.Mesh
	Crate          navmesh.ObstacleID
	Finder         navmesh.Finder
	Search         navmesh.Search
	Path           navmesh.Path
	Terrain        navmesh.Terrain
	OnMesh, OnGrid steer.Units
	Fog            sight.Fog
}

func (p *patrol) begin(uint64) (err error) {
	vertices := []fixed.Vec3{
		fixed.V3(0, 0, 0), fixed.V3(0, 0, 20), fixed.V3(30, 0, 20), fixed.V3(30, 0, 0), // the floor
		fixed.V3(8, 0, 0), fixed.V3(8, 0, 4), fixed.V3(18, 4, 4), fixed.V3(18, 4, 0), // a ramp
		fixed.V3(18, 4, 0), fixed.V3(18, 4, 14), fixed.V3(30, 4, 14), fixed.V3(30, 4, 0), // a balcony
	}
	triangles := [][3]int32{{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}, {8, 9, 10}, {8, 10, 11}}
	p.Mesh, err = navmesh.Bake(vertices, triangles, navmesh.Options{TileCells: 32})
	if err != nil {
		return err
	}
	_, err = p.Mesh.AddLink(navmesh.Link{From: fixed.V3(19, 4, 12), To: fixed.V3(16, 0, 12), OneWay: true})
	errs := []error{err}
	p.Terrain, err = p.Mesh.Sample(navmesh.SampleOptions{CellSize: fixed.One})
	errs = append(errs, err)
	p.Fog, err = sight.New(30, 20, 2)
	errs = append(errs, err)
	p.Fog.Fill(nav.Cell{X: 18}, nav.Cell{X: 29, Y: 13}, sight.Terrain{Level: 1})
	for i := range 16 {
		_, err = []*steer.Units{&p.OnMesh, &p.OnGrid}[i%2].Add(steer.Def{Position: fixed.V2(3, 2+i), Radius: fixed.Ratio(3+i%3, 10)})
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (p *patrol) poke(at poke) (err error) {
	spot := fixed.V2(int(at.At%16)*2, int(at.At/16)+2)
	for _, units := range []*steer.Units{&p.OnMesh, &p.OnGrid} {
		for _, u := range units.AppendAll(nil)[at.At%2*4:][:4] {
			units.Move(u.ID, steer.Goal{Position: spot, Height: fixed.FromInt(int(at.At % 2 * 4))})
		}
	}
	crate := fixed.V2(6+int(at.At%7), 8+int(at.At%9))
	p.Terrain.Grid().Set(nav.CellAt(crate), nav.Wall)
	p.Mesh.RemoveObstacle(p.Crate)
	p.Crate, err = p.Mesh.AddObstacle(navmesh.Obstacle{Shape: geom.Circle(crate, fixed.One)})
	return err
}

func (p *patrol) step(f *frame) {
	for seat, input := range f.Inputs {
		p.OnMesh.Drive(p.OnMesh.AppendAll(nil)[seat].ID, input.vector().Scale(4*fixed.One))
	}
	p.OnMesh.StepOnMesh(&p.Mesh, navmesh.Filter{}, f.TickRate)
	p.OnGrid.Step(p.Terrain.Grid(), f.TickRate)
	units := p.OnMesh.AppendAll(nil)
	for i, u := range units {
		must(0, p.Fog.Set(uint64(i), sight.Viewer{Team: i % 2, Cell: nav.CellAt(u.Position), Radius: 6 * fixed.One}))
	}
	p.Fog.Update()
	if !p.Search.Running() {
		p.Search.Start(navmesh.Point{Position: units[0].Point()}, navmesh.Point{Position: fixed.V3(28, 4, 12)}, navmesh.Filter{})
	}
	p.Finder.Continue(&p.Search, &p.Path, &p.Mesh, 1)
}

func TestGoldenPatrolFiles(t *testing.T) { testGameFrom(t, gameOf[patrol]("patrol"), 2, 2) }

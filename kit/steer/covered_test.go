package steer_test

import (
	"testing"

	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/steer"
)

func TestAUnitThatIsBuiltOverStaysOnItsSideOfAWall(t *testing.T) {
	grid := room(t, 30, 30, [4]int{10, 0, 10, 29})
	baked, err := navmesh.BakeGrid(grid, num(1), navmesh.Options{})
	onMesh, mesh := meshScene(t, 30, baked, err)
	scenes := []*scene{newScene(t, 30, grid), onMesh}
	for _, s := range scenes {
		s.add(steer.Def{Position: at(9.2, 16)})
		s.tick()
	}
	grid.Fill(nav.Cell{X: 3, Y: 10}, nav.Cell{X: 9, Y: 19}, nav.Wall)
	if _, err := mesh.AddObstacle(navmesh.Obstacle{Shape: box(3, 10, 10, 20).Shape()}); err != nil {
		t.Fatal(err)
	}
	for _, s := range scenes {
		s.tick()
		if u := s.now[0]; apart(u.Position, at(9.2, 20.5)) > 0.5 {
			t.Errorf("%+v", u)
		}
	}
}

func TestAUnitThatIsBuiltOverStaysOnItsStorey(t *testing.T) {
	baked, err := slabs([6]float64{0, 0, 30, 0, 0, 30}, [6]float64{0, 3, 30, 3, 0, 30})
	s, mesh := meshScene(t, 30, baked, err)
	s.add(steer.Def{Position: at(16, 15), Height: num(3)})
	s.tick()
	if _, err := mesh.AddObstacle(navmesh.Obstacle{Shape: box(8, 8, 22, 22).Shape(), Bottom: num(3), Top: num(5)}); err != nil {
		t.Fatal(err)
	}
	s.tick()
	if u := s.now[0]; u.Height < num(2.9) || apart(u.Position, at(22.5, 15)) > 0.3 {
		t.Errorf("%+v", u)
	}
}

package steer_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/steer"
)

// meshScene also checks on every tick that each unit is on the mesh.
func meshScene(t *testing.T, rate int, mesh navmesh.Mesh, err error) (*scene, *navmesh.Mesh) {
	if err != nil {
		t.Fatal(err)
	}
	s := newScene(t, rate, nil)
	s.step = func() {
		s.StepOnMesh(&mesh, navmesh.Filter{}, rate)
		for i, u := range s.AppendAll(nil) {
			if (i+s.ticks)%4 != 0 || u.State == steer.Crossing {
				continue
			}
			if p, ok := mesh.Nearest(u.Point(), 0, navmesh.Filter{}); !ok || p.Position.Dist(u.Point()) > num(0.01) {
				t.Fatalf("%+v has left the mesh, which is at %v", u, p.Position)
			}
		}
	}
	return s, &mesh
}

func box(left, top, right, bottom float64) geom.Box {
	return geom.BoxBetween(at(left, top), at(right, bottom))
}

// slabs bakes quads that run along X, each given as x, y, x, y, z, z.
func slabs(quads ...[6]float64) (navmesh.Mesh, error) {
	var vertices []fixed.Vec3
	var triangles [][3]int32
	for _, q := range quads {
		first := int32(len(vertices))
		for _, corner := range [...][3]float64{{q[0], q[1], q[4]}, {q[0], q[1], q[5]}, {q[2], q[3], q[5]}, {q[2], q[3], q[4]}} {
			vertices = append(vertices, fixed.Vec3{X: num(corner[0]), Y: num(corner[1]), Z: num(corner[2])})
		}
		triangles = append(triangles, [3]int32{first, first + 1, first + 2}, [3]int32{first, first + 2, first + 3})
	}
	return navmesh.Bake(vertices, triangles, navmesh.Options{Radius: fixed.Half})
}

func TestTwoGroupsPassThroughOneDoorOfAMesh(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, door := range []float64{3, 2} {
			t.Run(fmt.Sprint(door), func(t *testing.T) {
				walls := []geom.Shape{box(29, 0, 31, 19).Shape(), box(29, 19+door, 31, 40).Shape()}
				mesh, err := navmesh.BakeShapes(box(0, 0, 60, 40), walls, navmesh.Options{Radius: fixed.Half})
				s, _ := meshScene(t, rate, mesh, err)
				twoGroups(s, false)
				s.arrive(30 + 240/(door-1))
				s.requireAtGoals(0.5)
			})
			if !*long {
				break
			}
		}
	})
}

func TestUnitsClimbToAStoreyAndIgnoreThoseBelow(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		mesh, err := slabs([6]float64{0, 0, 40, 0, 0, 20}, [6]float64{8, 0, 20, 4, 8, 12}, [6]float64{20, 4, 36, 4, 4, 16})
		s, _ := meshScene(t, rate, mesh, err)
		below := s.add(steer.Def{Position: at(30, 10)})
		var climbers []steer.ID
		for i := range 12 {
			climbers = append(climbers, s.add(steer.Def{Position: at(24+float64(i), 13)}))
			s.Move(climbers[i], steer.ToPoint(fixed.Vec3{X: num(30), Y: num(4), Z: num(10)}))
		}
		s.arrive(30)
		for _, id := range climbers {
			if u := s.Get(id); u.Height < num(3.5) || apart(u.Position, at(30, 10)) > 4 {
				t.Errorf("%+v", u)
			}
		}
		if u := s.Get(below); u.Position != at(30, 10) || u.Height > num(0.5) {
			t.Errorf("the unit below is %+v", u)
		}
	})
}

func TestUnitsCrossALinkUnlessTheyExcludeItsArea(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		mesh, err := slabs([6]float64{0, 0, 15, 0, 0, 15}, [6]float64{20, 3, 35, 3, 0, 15})
		s, level := meshScene(t, rate, mesh, err)
		s.grace = rate // a unit may land on another
		jump := navmesh.Link{From: fixed.Vec3{X: num(14), Z: num(7)}, To: fixed.Vec3{X: num(21), Y: num(3), Z: num(7)}, Area: 3}
		if _, err := level.AddLink(jump); err != nil {
			t.Fatal(err)
		}
		goal := steer.Goal{Position: at(30, 10), Height: num(3)}
		for i := range 10 {
			s.Move(s.add(steer.Def{Position: at(3, 2+1.2*float64(i))}), goal)
		}
		barred := s.add(steer.Def{Position: at(1, 14), Exclude: 1 << 3})
		s.Move(barred, steer.Goal{Position: at(30, 14), Height: num(3)})
		s.finish(25)
		s.settle(5)
		over := s.count(func(u steer.Unit) bool { return u.State == steer.Arrived && u.Height > num(2.5) })
		if u := s.Get(barred); over != 10 || u.State != steer.Blocked || u.Position.X > num(15) {
			t.Errorf("%d crossed, and the barred one is %+v", over, u)
		}
	})
}

func TestUnitsNoticeAnObstacleOnTheirRouteAndUnderTheirFeet(t *testing.T) {
	mesh, err := navmesh.BakeShapes(box(5000, 0, 5040, 30), nil, navmesh.Options{Radius: fixed.Half})
	s, level := meshScene(t, 30, mesh, err)
	walker := s.send(steer.Def{Position: at(5003, 5)}, at(5037, 5))
	s.add(steer.Def{Position: at(5020, 10)})
	s.run(1)
	if _, err := level.AddObstacle(navmesh.Obstacle{Shape: box(5018, 0, 5022, 24).Shape()}); err != nil {
		t.Fatal(err)
	}
	s.arrive(15)
	if u := s.Get(walker); apart(u.Position, u.Goal) > 0.001 {
		t.Errorf("%+v", u)
	}
}

func TestALoneUnitCatchesOnNoCornerOfAMesh(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 7))
	point := func() fixed.Vec2 {
		return fixed.Vec2{X: fixed.Ratio(dice.IntN(6000), 100), Y: fixed.Ratio(dice.IntN(6000), 100)}
	}
	var walls []geom.Shape
	for i := range 90 {
		walls = append(walls, geom.OrientedBox(point(), at(3, 0.3), fixed.Pi*fixed.Num(i%4)/4))
	}
	mesh, err := navmesh.BakeShapes(box(0, 0, 60, 60), walls, navmesh.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var finder navmesh.Finder
	var path navmesh.Path
	for range 400 {
		var units steer.Units
		from, _ := mesh.Nearest(steer.Unit{Position: point()}.Point(), 0, navmesh.Filter{})
		to, _ := mesh.Nearest(steer.Unit{Position: point()}.Point(), 0, navmesh.Filter{})
		if finder.Find(&path, &mesh, from, to, navmesh.Filter{}) != navmesh.Complete {
			continue
		}
		id, _ := units.Add(steer.Def{Position: steer.ToPoint(from.Position).Position})
		units.Move(id, steer.ToPoint(to.Position))
		for range int(30 * (1.1*path.Length().Float()/4 + 1)) {
			units.StepOnMesh(&mesh, navmesh.Filter{}, 30)
		}
		if u := units.Get(id); u.State != steer.Arrived {
			t.Errorf("from %v: %+v", from.Position, u)
		}
	}
}

func TestAUnitThatMissesARampTurnsBackWithinSeconds(t *testing.T) {
	mesh, err := slabs([6]float64{0, 0, 90, 0, 0, 20}, [6]float64{8, 0, 20, 4, 8, 12}, [6]float64{20, 4, 86, 4, 4, 16})
	s, _ := meshScene(t, 30, mesh, err)
	for i := range 40 {
		s.Move(s.add(steer.Def{Position: at(1+float64(i%4)*1.2, 4+float64(i/4)*1.3)}), steer.Goal{Position: at(80, 10), Height: num(4)})
	}
	for range 30 {
		s.run(1)
		if astray := s.count(func(u steer.Unit) bool { return u.Position.X > num(30) && u.Height < num(3) }); astray > 0 {
			t.Fatalf("%d units walk on beneath their storey", astray)
		}
	}
	s.arrive(30)
}

// A gap of 2 lies on the straight way, and one of 8 far to the side.
func TestEachUnitTakesTheGapThatItFits(t *testing.T) {
	grid := room(t, 60, 40, [4]int{30, 0, 30, 3}, [4]int{30, 6, 30, 31})
	var meshes []*navmesh.Mesh
	for _, radius := range []float64{1.25, 0.7} {
		mesh, err := navmesh.BakeGrid(grid, fixed.One, navmesh.Options{Radius: num(radius), Cell: num(0.2)})
		if err != nil {
			t.Fatal(err)
		}
		meshes = append(meshes, &mesh)
	}
	onMeshes := newScene(t, 30, nil)
	onMeshes.step = func() { onMeshes.StepOnMeshes(meshes, navmesh.Filter{}, 30) }
	for _, s := range []*scene{newScene(t, 30, grid), onMeshes} {
		wide := s.send(steer.Def{Position: at(5, 12), Radius: num(1.25)}, at(55, 12))
		narrow := s.send(steer.Def{Position: at(5, 14.5), Radius: num(0.7)}, at(55, 14.5))
		for range 30 * 20 {
			s.tick()
			for _, u := range s.now {
				atWall := (u.Position.X - num(30.5)).Abs() < fixed.Half
				if !grid.Fits(u.Position, u.Radius-num(0.2)) || atWall && (u.ID == narrow) != (u.Position.Y < num(10)) {
					t.Fatalf("%+v", u)
				}
			}
		}
		if s.Get(wide).State != steer.Arrived || s.Get(narrow).State != steer.Arrived {
			t.Errorf("%+v", s.now)
		}
	}
}

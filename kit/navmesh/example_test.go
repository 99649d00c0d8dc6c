package navmesh_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// level is a yard of 30 × 20, with a ramp up to a balcony over its east end.
func level() (vertices []fixed.Vec3, triangles [][3]int32) {
	for _, q := range [][6]int{{0, 30, 0, 0, 0, 20}, {10, 20, 0, 4, 0, 4}, {20, 30, 4, 4, 0, 20}} {
		first := int32(len(vertices))
		vertices = append(vertices, fixed.V3(q[0], q[2], q[4]), fixed.V3(q[0], q[2], q[5]), fixed.V3(q[1], q[3], q[5]), fixed.V3(q[1], q[3], q[4]))
		triangles = append(triangles, [3]int32{first, first + 1, first + 2}, [3]int32{first, first + 2, first + 3})
	}
	return vertices, triangles
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func yard() navmesh.Mesh {
	vertices, triangles := level()
	return must(navmesh.Bake(vertices, triangles, navmesh.Options{}))
}

var (
	gate    = navmesh.Point{Position: fixed.V3(2, 0, 18)}
	balcony = navmesh.Point{Position: fixed.V3(25, 4, 18)}
)

func Example() {
	vertices, triangles := level()
	mesh, err := navmesh.Bake(vertices, triangles, navmesh.Options{Radius: fixed.Half})
	if err != nil {
		panic(err)
	}
	from, _ := mesh.Nearest(fixed.V3(2, 0, 18), 0, navmesh.Filter{})
	to, _ := mesh.Nearest(fixed.V3(25, 4, 18), 0, navmesh.Filter{})

	var finder navmesh.Finder
	var path navmesh.Path
	status := finder.Find(&path, &mesh, from, to, navmesh.Filter{})
	fmt.Println(status, path.Length().Text(0))
	// Output: complete 41
}

func ExampleMesh_Move() {
	mesh := yard()
	hero := navmesh.Point{Position: fixed.V3(5, 0, 2)}
	for range 10 {
		hero = mesh.Move(hero, fixed.V2(1, 0), navmesh.Filter{})
	}
	fmt.Println(hero.Position.X, hero.Position.Y.Text(2))
	// Output: 15 2.00
}

func ExampleMesh_AddObstacle() {
	mesh := yard()
	var finder navmesh.Finder
	var path navmesh.Path
	finder.Find(&path, &mesh, gate, balcony, navmesh.Filter{})

	barrier := must(mesh.AddObstacle(navmesh.Obstacle{Shape: geom.Segment(fixed.V2(15, 0), fixed.V2(15, 4))}))
	if mesh.Stale(&path) {
		fmt.Println(finder.Find(&path, &mesh, gate, balcony, navmesh.Filter{}))
	}
	mesh.RemoveObstacle(barrier)
	// Output: partial
}

func ExampleMesh_AddLink() {
	mesh := yard()
	var finder navmesh.Finder
	var path navmesh.Path

	const climbing navmesh.Area = 1
	ladder := must(mesh.AddLink(navmesh.Link{From: fixed.V3(19, 0, 18), To: fixed.V3(21, 4, 18), Area: climbing}))
	finder.Find(&path, &mesh, gate, balcony, navmesh.Filter{})
	fmt.Println(path.Length().Text(0), path.Waypoints[1].Link == ladder)

	dog := navmesh.Filter{Exclude: 1 << climbing}
	finder.Find(&path, &mesh, gate, balcony, dog)
	fmt.Println(path.Length().Text(0))
	// Output:
	// 23 true
	// 41
}

func ExampleSearch() {
	mesh := yard()
	var finder navmesh.Finder
	var path navmesh.Path

	var search navmesh.Search
	search.Start(gate, balcony, navmesh.Filter{})
	for search.Running() {
		finder.Continue(&search, &path, &mesh, 2) // once a tick, for two polygons
	}
	fmt.Println(path.Status)
	// Output: complete
}

func ExampleLoad() {
	baked := yard()
	file := must(baked.Save())
	mesh := must(navmesh.Load(file))
	fmt.Println(mesh.Checksum() == baked.Checksum())
	// Output: true
}

func ExampleMesh_Sample() {
	mesh := yard()
	terrain := must(mesh.Sample(navmesh.SampleOptions{From: []fixed.Vec3{balcony.Position}}))

	var field nav.FlowField
	field.Update(terrain.Grid(), []nav.Cell{terrain.Cell(fixed.V2(25, 18))}, nav.Unlimited)
	zombie := terrain.Cell(fixed.V2(2, 18))
	for range 100 {
		zombie = zombie.Step(field.At(zombie))
	}
	fmt.Println(terrain.Center(zombie).Y)
	// Output: 4
}

func ExampleTerrain_Diff() {
	vertices, triangles := level()
	var sent, terrain navmesh.Terrain
	bounds := geom.Box{Max: fixed.V2(30, 20)}

	// The authority samples the other engine's mesh, and sends what changed as a server command.
	mesh := must(navmesh.Bake(vertices, triangles, navmesh.Options{Walkable: true}))
	next := must(mesh.Sample(navmesh.SampleOptions{Bounds: bounds}))
	change, differs := sent.Diff(&next, nav.Smallest)
	sent = next

	// The command's handler applies it on every peer.
	err := terrain.Apply(change)

	fmt.Println(differs, err, terrain.Grid().Checksum() == sent.Grid().Checksum())
	// Output: true <nil> true
}

package meshview_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/navmesh/meshview"
	"github.com/lockstep/lockstep/view"
)

func Example() {
	mesh, _ := navmesh.BakeShapes(geom.Box{Max: fixed.V2(10, 10)}, nil, navmesh.Options{})
	var path navmesh.Path
	new(navmesh.Finder).Find(&path, &mesh, navmesh.Point{Position: fixed.V3(1, 0, 1)}, navmesh.Point{Position: fixed.V3(9, 0, 5)}, navmesh.Filter{})
	scene, painter := new(view.Scene), new(meshview.Painter)

	painter.Mesh(&scene.Space, &mesh)
	meshview.Path(&scene.Space, &mesh, &path, view.Yellow)

	painter.FlatMesh(scene, &mesh)
	meshview.FlatPath(scene, &mesh, &path, view.Yellow)
	fmt.Println(len(scene.Space.Solids), len(scene.Space.Lines), len(scene.Shapes))
	// Output: 1 5 5
}

func TestThePictureFollowsAHillAndIsKeptUntilTheMeshChanges(t *testing.T) {
	hill := func(x, z float64) float64 { return 3 * math.Sin(x*math.Pi/18) * math.Sin(z*math.Pi/18) }
	var heights []fixed.Num
	for i := range 19 * 19 {
		heights = append(heights, fixed.FromFloat(hill(float64(i%19), float64(i/19))))
	}
	ground, err := geom3d.HeightField(19, 19, fixed.One, heights)
	if err != nil {
		t.Fatal(err)
	}
	vertices, triangles := ground.Triangles(geom3d.Transform{}, nil, nil)
	mesh, err := navmesh.Bake(vertices, triangles, navmesh.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var path navmesh.Path
	new(navmesh.Finder).Find(&path, &mesh, navmesh.Point{Position: fixed.V3(1, 0, 9)}, navmesh.Point{Position: fixed.V3(17, 0, 9)}, navmesh.Filter{})
	var painter meshview.Painter
	var space view.Space
	painter.Mesh(&space, &mesh)
	meshview.Path(&space, &mesh, &path, view.Red)

	var middles []view.Vec3
	surface := space.Solids[0].Mesh
	for _, c := range surface.Triangles {
		a, b, c := surface.Vertices[c[0]], surface.Vertices[c[1]], surface.Vertices[c[2]]
		middles = append(middles, a.Add(b).Add(c).Scale(1.0/3))
		if b.Sub(a).Cross(c.Sub(a)).Y < 0 {
			t.Fatal("a triangle faces down")
		}
	}
	for _, line := range space.Lines {
		middles = append(middles, line.From.Lerp(line.To, 0.5))
	}
	for _, p := range middles {
		if above := p.Y - hill(p.X, p.Z); above < 0 || above > 0.25 {
			t.Fatalf("%v is %.2f above the ground", p, above)
		}
	}

	painter.Mesh(&space, &mesh)
	if _, err := mesh.AddObstacle(navmesh.Obstacle{Shape: geom.Circle(fixed.V2(9, 9), fixed.One)}); err != nil {
		t.Fatal(err)
	}
	painter.Mesh(&space, &mesh)
	if space.Solids[1].Mesh != surface || space.Solids[2].Mesh == surface {
		t.Error("the picture must change with the mesh, and only then")
	}
}

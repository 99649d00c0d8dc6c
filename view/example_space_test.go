package view_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
)

func ExampleSpace() {
	const crates = 0
	var scene view.Scene
	position, rotation := fixed.V3(0, 2, 0), fixed.IdentityQuat()

	space := &scene.Space
	space.Camera = view.Camera3{Eye: view.V3(8, 6, 12), Orbit: true}
	space.Add(view.Solid{Size: view.V3(20, 0.1, 20), Color: view.Green, Grain: 0.3})
	space.Add(view.Solid{
		ID: view.ID(crates, 1), Kind: view.Cuboid, Color: view.Orange,
		Pos: view.Vec3Of(position), Rotation: view.QuatOf(rotation), Size: view.Vec3{X: 0.5},
	})

	fmt.Println(space.Solids[1].Pos)
	// Output: {0 2 0}
}

func ExampleMeshOf() {
	mesh := view.MeshOf([]fixed.Vec3{fixed.V3(0, 0, 0), fixed.V3(0, 0, 4), fixed.V3(4, 1, 0)}, [][3]int32{{0, 1, 2}})
	fmt.Println(mesh.Vertices)
	// Output: [{0 0 0} {0 0 4} {4 1 0}]
}

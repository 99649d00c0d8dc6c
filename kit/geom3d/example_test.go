package geom3d_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
)

func ExampleRay_Cast() {
	// A ramp that rises by 2 over 4 along X.
	ramp, err := geom3d.HeightField(2, 2, 4*fixed.One, []fixed.Num{0, 2 * fixed.One, 0, 2 * fixed.One})
	if err != nil {
		panic(err)
	}
	down := geom3d.Ray{From: fixed.V3(3, 10, 1), To: fixed.V3(3, -10, 1)}
	if hit, ok := down.Cast(ramp, geom3d.Transform{}); ok {
		fmt.Println("the ground is at", hit.Point.Y.Text(2))
	}
	// Output: the ground is at 1.50
}

func ExampleCast() {
	ball, wall := geom3d.Sphere(fixed.Half), geom3d.Box(fixed.V3(1, 5, 5))
	hit, _ := geom3d.Cast(ball, geom3d.At(fixed.V3(-10, 0, 0)), fixed.V3(20, 0, 0), wall, geom3d.Transform{})
	fmt.Println("it flies", hit.Distance.Text(2), "and meets a face toward", hit.Normal)
	// Output: it flies 8.50 and meets a face toward (-1, 0, 0)
}

func ExampleCollide() {
	crate := geom3d.Box(fixed.V3(1, 1, 1))
	below, above := geom3d.Transform{}.Pose(), geom3d.At(fixed.V3(1, 2, 0)).Pose()
	for _, m := range geom3d.Collide(nil, &crate, &below, &crate, &above, fixed.One/50) {
		fmt.Println(m.Count, "points push toward", m.Normal)
	}
	// Output: 4 points push toward (0, 1, 0)
}

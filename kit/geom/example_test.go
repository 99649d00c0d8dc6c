package geom_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
)

func ExampleRay_Cast() {
	barrel := geom.Circle(fixed.V2(10, 0), 2*fixed.One)
	if hit, ok := (geom.Ray{From: fixed.V2(0, 0), To: fixed.V2(20, 0)}).Cast(barrel); ok {
		fmt.Println(hit.Point, hit.Normal)
	}
	// Output: (8, 0) (-1, 0)
}

func ExampleMoveAndSlide() {
	walls := []geom.Shape{geom.Segment(fixed.V2(5, -10), fixed.V2(5, 10))}
	position := fixed.V2(0, 0)
	slide := geom.MoveAndSlide(geom.Circle(position, fixed.One), fixed.V2(8, 6), walls)
	position = position.Add(slide.Offset)
	fmt.Println(position.X.Text(2), position.Y.Text(2))
	// Output: 4.00 6.00
}

func ExampleIndex() {
	var units geom.Index[int32]
	units.Set(7, geom.BoxAround(fixed.V2(3, 0), fixed.V2(1, 1)))
	units.Set(2, geom.BoxAround(fixed.V2(0, 4), fixed.V2(1, 1)))
	units.Set(5, geom.BoxAround(fixed.V2(40, 0), fixed.V2(1, 1)))
	fmt.Println(units.InCircle(nil, fixed.V2(0, 0), 5*fixed.One))
	// Output: [2 7]
}

func ExampleIndex_Nearest() {
	var enemies geom.Index[int32]
	enemies.Set(7, geom.BoxAround(fixed.V2(3, 0), fixed.V2(1, 1)))
	enemies.Set(2, geom.BoxAround(fixed.V2(0, 3), fixed.V2(1, 1)))
	enemies.Set(5, geom.BoxAround(fixed.V2(40, 0), fixed.V2(1, 1)))
	near := geom.Near{Point: fixed.V2(0, 0), Within: 10 * fixed.One}
	fmt.Println(enemies.Nearest(nil, near), enemies.NearestExcept(nil, near, []int32{2}))
	// Output: [2] [7]
}

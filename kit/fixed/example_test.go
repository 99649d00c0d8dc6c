package fixed_test

import (
	"encoding/json"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
)

func Example() {
	speed := fixed.MustParse("4.5")
	heading := fixed.RotFromAngle(fixed.Pi / 6)
	velocity := heading.Rotate(fixed.Vec2{X: speed})
	position := fixed.V2(10, 0).Add(velocity.Scale(fixed.Ratio(1, 30)))
	fmt.Println(position.X.Text(4), position.Y.Text(4), velocity.Len().Text(6))
	// Output: 10.1299 0.0750 4.500000
}

func ExampleNum_Div() {
	fmt.Println((-fixed.One).Div(2 * fixed.One))
	fmt.Println(fixed.One.Div(3 * fixed.One))
	fmt.Println(fixed.One.Div(0) == fixed.Max)
	// Output:
	// -0.5
	// 0.3333333333
	// true
}

func ExampleAtan2() {
	fmt.Println(fixed.Atan2(fixed.One, -fixed.One), fixed.Sin(fixed.One), fixed.Sqrt(2*fixed.One))
	// Output: 2.35619449 0.8414709847 1.4142135624
}

func ExampleNum_UnmarshalJSON() {
	var unit struct{ Speed fixed.Num }
	if err := json.Unmarshal([]byte(`{"Speed": 0.1}`), &unit); err != nil {
		panic(err)
	}
	fmt.Println(unit.Speed, unit.Speed.Text(32))
	// Output: 0.1 0.10000000009313225746154785156250
}

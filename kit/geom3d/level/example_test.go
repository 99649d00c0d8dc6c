package level_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/geom3d/level"
)

var file = []byte(`o Floor
v 0 0 0
v 0 0 4
v 4 0 4
v 4 0 0
usemtl Ice
f 1 2 3 4
o Ramp
v 8 1.5 2
usemtl Wood
f 4 3 5
`)

func ExampleParse() {
	yard, err := level.Parse(file, level.Options{})
	if err != nil {
		panic(err)
	}
	for _, part := range yard.Parts {
		fmt.Println(part.Object, part.Material, yard.Triangles[part.First:][:part.Count])
	}
	fmt.Println(yard.Bounds())
	// Output:
	// Floor Ice [[0 1 2] [0 2 3]]
	// Ramp Wood [[3 2 4]]
	// (0, 0, 0) (8, 1.5, 4)
}

func ExampleLevel_Select() {
	yard, err := level.Parse(file, level.Options{})
	if err != nil {
		panic(err)
	}
	ice := yard.Select(func(part level.Part) bool { return part.Material == "Ice" })
	fmt.Println(len(ice.Vertices), len(ice.Triangles))
	// Output: 4 2
}

package level_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/nav/level"
)

func ExampleParse() {
	const tiled = `<map orientation="orthogonal" width="3" height="1">
		<layer name="Walls"><data encoding="csv">0,7,0</data></layer>
	</map>`
	grid, err := level.Parse([]byte(tiled), level.Options{WallLayers: []string{"Walls"}})
	fmt.Printf("%d %v\n", grid.Costs(), err)
	// Output: [1 0 1] <nil>
}

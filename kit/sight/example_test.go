package sight_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/sight"
)

func Example() {
	fog, err := sight.New(40, 20, 2) // a field of the game's state
	if err != nil {
		panic(err)
	}
	fog.Fill(nav.Cell{X: 12, Y: 0}, nav.Cell{X: 20, Y: 19}, sight.Terrain{Level: 1}) // a hill

	const scout, team = 7, 0
	for _, x := range []int{9, 13, 30} {
		viewer := sight.Viewer{Team: team, Cell: nav.Cell{X: x, Y: 5}, Radius: 8 * fixed.One}
		if err := fog.Set(scout, viewer); err != nil {
			panic(err)
		}
		fog.Update()
		fmt.Println(fog.At(team, nav.Cell{X: 15, Y: 5}))
	}
	// Output:
	// Hidden
	// Visible
	// Explored
}

package steer_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/steer"
)

func Example() {
	grid, err := nav.NewGrid(20, 20)
	if err != nil {
		panic(err)
	}
	grid.Fill(nav.Cell{X: 10, Y: 0}, nav.Cell{X: 10, Y: 15}, nav.Wall)

	var units steer.Units // a field of the game's state
	hero, err := units.Add(steer.Def{Position: fixed.V2(2, 5), Radius: fixed.Ratio(6, 10), Speed: 5 * fixed.One})
	if err != nil {
		panic(err)
	}
	units.Move(hero, steer.To(fixed.V2(17, 5)))
	for units.Get(hero).State.Underway() {
		units.Step(&grid, 30) // once in each of the game's ticks
	}
	fmt.Println(units.Get(hero).State, units.Get(hero).Position)
	// Output: Arrived (17, 5)
}

package nav_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// yard returns 8 × 5 cells, with a wall that leaves a gap in the bottom row.
func yard() nav.Grid {
	grid, err := nav.NewGrid(8, 5)
	if err != nil {
		panic(err)
	}
	grid.Fill(nav.Cell{X: 4, Y: 0}, nav.Cell{X: 4, Y: 3}, nav.Wall)
	return grid
}

func ExampleFlowField() {
	grid := yard()
	players := []nav.Cell{{X: 7, Y: 0}}
	zombie := nav.Cell{X: 0, Y: 0}

	var field nav.FlowField
	for range 20 {
		field.Update(&grid, players, 16) // the work of 16 cells a tick
		zombie = zombie.Step(field.At(zombie))
	}
	fmt.Println(zombie, field.At(zombie))
	// Output: {7 0} Goal
}

func ExampleFinder() {
	grid := yard()

	var finder nav.Finder
	path, found := finder.AppendPath(nil, &grid, nav.Cell{X: 0, Y: 0}, nav.Cell{X: 7, Y: 0})
	fmt.Println(found, len(path), grid.Smooth(path))
	// Output: true 11 [{0 0} {3 4} {5 4} {7 0}]
}

func ExampleGrid_Diff() {
	grid := yard()

	// The director edits a copy, and sends the change as a server command.
	edited := grid.Clone()
	edited.Set(nav.Cell{X: 4, Y: 1}, nav.Open)
	change, differs := grid.Diff(&edited, nav.Smallest)

	// The command's handler applies it on every peer.
	err := grid.Apply(change)
	fmt.Println(differs, len(change.Costs), err, grid.Passable(nav.Cell{X: 4, Y: 1}))
	// Output: true 1 <nil> true
}

func ExampleEditor() {
	grid := yard()
	// In a game, send is the director's Send, and the handler calls Apply.
	send := func(command any) error { return grid.Apply(*command.(*nav.Change)) }

	var editor nav.Editor
	editor.Grid(&grid).Fill(nav.Cell{X: 0, Y: 2}, nav.Cell{X: 2, Y: 2}, nav.Wall)
	err := editor.Flush(nav.Smallest, send)
	fmt.Println(err, grid.Passable(nav.Cell{X: 1, Y: 2}))
	// Output: <nil> false
}

func ExampleFinder_AppendRoute() {
	grid := yard()
	var finder nav.Finder
	for _, radius := range []fixed.Num{fixed.Ratio(4, 10), fixed.Ratio(6, 10)} {
		route, arrived := finder.AppendRoute(nil, &grid, fixed.V2(1, 1), fixed.V2(7, 1), nav.RouteOptions{Radius: radius})
		fmt.Println(arrived, route)
	}
	// Output:
	// true [(1, 1) (3.5, 4.5) (5.5, 4.5) (7, 1)]
	// false [(1, 1) (3, 1)]
}

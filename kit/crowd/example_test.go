package crowd_test

import (
	"fmt"
	"log"

	"github.com/lockstep/lockstep/kit/crowd"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

type Columns struct {
	Health []int16
}

type World struct {
	Grid    nav.Grid
	Field   nav.FlowField
	Zombies crowd.Crowd[Columns]
}

func (w *World) Step(trap fixed.Vec2, tickRate int) {
	w.Field.Update(&w.Grid, []nav.Cell{w.Zombies.Cell(trap)}, 1000)
	w.Zombies.Follow(&w.Field, tickRate)
	health := w.Zombies.Columns().Health
	for row := range w.Zombies.Within(trap, 2*fixed.One) {
		health[row]--
		if health[row] <= 0 {
			w.Zombies.Remove(row)
		}
	}
	w.Zombies.Step(&w.Grid, tickRate)
}

// A hundred zombies walk round a wall and into a trap.
func Example() {
	var w World
	var err error
	w.Grid, err = nav.NewGrid(32, 32)
	if err != nil {
		log.Fatal(err)
	}
	w.Grid.Fill(nav.Cell{X: 16, Y: 0}, nav.Cell{X: 16, Y: 24}, nav.Wall)
	w.Zombies, err = crowd.New[Columns](&w.Grid, crowd.Config{})
	if err != nil {
		log.Fatal(err)
	}
	for i := range 100 {
		row := w.Zombies.Add(fixed.V2(1+i%10, 1+i/10), 4*fixed.One)
		w.Zombies.Columns().Health[row] = 10
	}

	for _, seconds := range []int{5, 45} {
		for range 30 * seconds {
			w.Step(fixed.V2(28, 4), 30)
		}
		fmt.Println(w.Zombies.Alive(), "alive")
	}
	// Output:
	// 100 alive
	// 0 alive
}

package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

const (
	spacingSquared = fixed.One * 4 / 5 // within which units push each other apart
	strongestPush  = fixed.One / 5

	// maxNeighbours bounds a tick's cost, however tightly an army is packed.
	maxNeighbours = 12
)

// jostle works out how far each unit's neighbours push it. A unit looks at the
// rest of its own cell and at half of those round it, so a pair meets once.
func (w *World) jostle(*frame) {
	c := w.Things.Columns()
	position := c.Position.Read()
	w.pushes = zeroed(w.pushes, len(position))
	for row := range w.Things.Query(&c.Legs).All() {
		x, y := position[row].X.Int(), position[row].Y.Int()
		budget := maxNeighbours
		for _, other := range [...]ecs.Row{
			w.crowding.after(row),
			w.crowding.head(nav.Cell{X: x + 1, Y: y}), w.crowding.head(nav.Cell{X: x, Y: y + 1}),
			w.crowding.head(nav.Cell{X: x + 1, Y: y + 1}), w.crowding.head(nav.Cell{X: x - 1, Y: y + 1}),
		} {
			for ; other >= 0 && budget > 0; other, budget = w.crowding.after(other), budget-1 {
				push := repulsion(position[row].Sub(position[other]), row)
				w.pushes[row], w.pushes[other] = w.pushes[row].Add(push), w.pushes[other].Sub(push)
			}
		}
	}
}

// repulsion is the hottest code in the game. Neighbours are under two cells
// apart, so with half of their fraction bits dropped, plain integer products
// can't overflow and come out as Nums.
func repulsion(away fixed.Vec2, row ecs.Row) fixed.Vec2 {
	x, y := int64(away.X>>16), int64(away.Y>>16)
	if x|y == 0 { // on the same spot: any direction will do, if every peer picks it
		x, y = int64(row%5-2)<<12, int64(row%2*2-1)<<12
	}
	strength := max(int64(spacingSquared)-x*x-y*y, 0) / 2 >> 16
	return fixed.Vec2{X: fixed.Num(x * strength), Y: fixed.Num(y * strength)}
}

func (w *World) pushOn(row ecs.Row) fixed.Vec2 {
	push := w.pushes[row]
	return fixed.Vec2{
		X: fixed.Clamp(push.X, -strongestPush, strongestPush),
		Y: fixed.Clamp(push.Y, -strongestPush, strongestPush),
	}
}

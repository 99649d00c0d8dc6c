package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/steer"
)

// Legs let a thing walk. Package steer finds its routes and keeps it out of walls
// and other units; this file only says where it should go.
type Legs struct {
	Walker  steer.ID
	Heading fixed.Vec2 // its last velocity that was worth drawing
}

func (w *World) addWalker(row ecs.Row) {
	c := w.Things.Columns()
	plan := w.blueprint(c.Body.Get(row).Kind)
	walker, err := w.Walkers.Add(steer.Def{Position: c.Position.Get(row), Radius: plan.Body.Radius, Speed: plan.Speed})
	if err != nil {
		panic(err) // the blueprints and the map are within steer's limits
	}
	c.Legs.Edit(row).Walker = walker
}

func (w *World) walk(f *frame) {
	c := w.Things.Columns()
	position, legs, order := c.Position.Write(), c.Legs.Write(), c.Order.Write()
	for row := range w.Things.Query(&c.Legs).All() {
		w.direct(f, row, w.Walkers.Get(legs[row].Walker), &order[row])
	}
	w.Walkers.Step(&w.Grid, second)
	for row := range w.Things.Query(&c.Legs).All() {
		walker := w.Walkers.Get(legs[row].Walker)
		position[row] = walker.Position
		if !walker.Velocity.Within(fixed.Vec2{}, walker.Speed/2) {
			legs[row].Heading = walker.Velocity
		}
	}
}

// direct sends a unit to the enemy that it has chosen, or else where it was
// told. It ends an order that has been carried out.
func (w *World) direct(f *frame, row ecs.Row, walker steer.Unit, order *Order) {
	weapon := &w.Things.Columns().Weapon.Read()[row]
	target, fighting := w.Things.Find(weapon.Target)
	ended := walker.State == steer.Arrived || walker.State == steer.Blocked
	switch {
	case fighting && w.reaches(walker.Position, target, weapon.Range):
		w.Walkers.Hold(walker.ID)
	case fighting:
		if turnToThink(f, row) {
			w.Walkers.Move(walker.ID, steer.To(w.edge(target, walker.Position, walker.Radius)))
		}
	case !order.Active:
		if !ended {
			w.Walkers.Stop(walker.ID)
		}
	case !ended || walker.Goal != order.To:
		w.Walkers.Move(walker.ID, steer.To(order.To))
	default:
		hunted, alive := w.Things.Find(order.Target)
		if !alive || weapon.Damage == 0 {
			*order = Order{}
		} else if turnToThink(f, row) {
			order.To = w.edge(hunted, walker.Position, fixed.Half)
			w.Walkers.Move(walker.ID, steer.To(order.To))
		}
	}
}

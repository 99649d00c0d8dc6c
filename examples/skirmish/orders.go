package skirmish

import (
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
)

// Move sends units to a point. They fight whoever they meet, unless they Flee.
type Move struct {
	Units []ecs.ID
	To    fixed.Vec2
	Flee  bool
}

// Attack sends units after one enemy.
type Attack struct {
	Units  []ecs.ID
	Target ecs.ID
}

// Gather sets workers to mine a crystal.
type Gather struct {
	Units   []ecs.ID
	Crystal ecs.ID
}

// Stop cancels the orders of units.
type Stop struct{ Units []ecs.ID }

// Rally sets where new fighters assemble.
type Rally struct{ At fixed.Vec2 }

// Order is what a unit has been told to do. The zero Order is to stand guard.
type Order struct {
	To     fixed.Vec2
	Target ecs.ID // the enemy to hunt, if any
	Active bool
	Flee   bool
}

// obeying returns the rows of the listed units that are the seat's own. The
// rest are ignored: an honest order may name a unit that died while it was on
// its way, and a dishonest one may name anybody's.
func (w *World) obeying(seat lockstep.Seat, units []ecs.ID) ([]ecs.Row, error) {
	if len(units) > maxUnits {
		return nil, fmt.Errorf("an order names %d units; a player has at most %d", len(units), maxUnits)
	}
	c := w.Things.Columns()
	rows := make([]ecs.Row, 0, len(units))
	for _, id := range units {
		if row, _ := w.Things.Find(id); c.Legs.Has(row) && c.Owner.Get(row) == Owner(seat) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (w *World) move(_ *frame, seat lockstep.Seat, order Move) error {
	rows, err := w.obeying(seat, order.Units)
	w.march(rows, Order{To: order.To, Flee: order.Flee})
	return err
}

func (w *World) attack(_ *frame, seat lockstep.Seat, order Attack) error {
	rows, err := w.obeying(seat, order.Units)
	c := w.Things.Columns()
	if target, _ := w.Things.Find(order.Target); c.Owner.Has(target) && c.Owner.Get(target) != Owner(seat) {
		w.march(rows, Order{To: c.Position.Get(target), Target: order.Target})
	}
	return err
}

func (w *World) gather(_ *frame, seat lockstep.Seat, order Gather) error {
	rows, err := w.obeying(seat, order.Units)
	c := w.Things.Columns()
	crystal, _ := w.Things.Find(order.Crystal)
	for _, row := range rows {
		if c.Miner.Has(row) && c.Ore.Has(crystal) {
			w.instruct(row, Order{})
			c.Miner.Edit(row).Crystal = order.Crystal
		}
	}
	return err
}

func (w *World) stop(_ *frame, seat lockstep.Seat, order Stop) error {
	rows, err := w.obeying(seat, order.Units)
	for _, row := range rows {
		w.instruct(row, Order{})
	}
	return err
}

func (w *World) rally(_ *frame, seat lockstep.Seat, order Rally) error {
	w.player(Owner(seat)).Rally = w.openNear(order.At)
	return nil
}

// instruct replaces whatever a unit was doing.
func (w *World) instruct(row ecs.Row, order Order) {
	c := w.Things.Columns()
	c.Order.Set(row, order)
	w.Walkers.Stop(c.Legs.Get(row).Walker)
	if weapon := c.Weapon.Edit(row); weapon != nil {
		weapon.Target = 0
	}
	if miner := c.Miner.Edit(row); miner != nil {
		miner.Crystal, miner.Ticks = 0, 0
	}
}

// march sends a group to one point, round which it gathers.
func (w *World) march(rows []ecs.Row, order Order) {
	order.To, order.Active = w.openNear(order.To), true
	for _, row := range rows {
		w.instruct(row, order)
	}
}

// formation packs places evenly into a disc, as a sunflower does its seeds.
func formation(place int) fixed.Vec2 {
	const goldenAngle = fixed.One * 2_399_963 / 1_000_000
	n := fixed.FromInt(place)
	return fixed.RotFromAngle(n.Mul(goldenAngle)).Rotate(fixed.Vec2{X: fixed.Sqrt(n) * 11 / 20})
}

package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
)

const (
	pursuit  = 12 * fixed.One // how far a fighter follows the enemy that it hunts
	indexLag = 2 * fixed.One  // the farthest that a unit walks from its box in Targets
)

// Weapon lets a thing fight.
type Weapon struct {
	Range, Splash fixed.Num
	Target        ecs.ID
	Damage        int32
	Reload        int16
	Cooldown      int16 // ticks until it can strike again
}

// fight only lowers health. The dead are removed afterwards, so all who strike
// on one tick do so at once, and a low row is no advantage.
func (w *World) fight(f *frame) {
	c := w.Things.Columns()
	position, order, weapons := c.Position.Read(), c.Order.Read(), c.Weapon.Write()
	for row := range w.Things.Query(&c.Weapon).Without(&c.Site).All() {
		weapon := &weapons[row]
		weapon.Cooldown = max(weapon.Cooldown-1, 0)
		if turnToThink(f, row) {
			weapon.Target = w.chooseTarget(row, weapon, &order[row])
		}
		if weapon.Cooldown > 0 || weapon.Target == 0 {
			continue
		}
		if target, ok := w.Things.Find(weapon.Target); ok && w.reaches(position[row], target, weapon.Range) {
			weapon.Cooldown = weapon.Reload
			w.strike(f, row, target, weapon)
		}
	}
}

func (w *World) chooseTarget(row ecs.Row, weapon *Weapon, order *Order) ecs.ID {
	c := w.Things.Columns()
	at := c.Position.Get(row)
	if order.Flee {
		return 0
	}
	if hunted, ok := w.Things.Find(order.Target); ok && w.reaches(at, hunted, pursuit) {
		return order.Target
	}
	if old, ok := w.Things.Find(weapon.Target); ok && c.Legs.Has(old) && w.reaches(at, old, weapon.Range) {
		return weapon.Target
	}
	return w.Things.ID(w.nearbyEnemy(at, c.Owner.Get(row)))
}

// nearbyEnemy returns the closest enemy that is near and in the player's sight, or -1.
func (w *World) nearbyEnemy(at fixed.Vec2, own Owner) ecs.Row {
	var room [1]int32
	best, near := ecs.Row(-1), geom.Near{Point: at, Within: sightRange}
	seen := func(row int32) bool { return w.sees(own, ecs.Row(row)) }
	for rival := range Owner(w.Seats) {
		if rival == own {
			continue
		}
		for _, row := range w.Targets[rival].NearestFunc(room[:0], near, seen) {
			best, near.Within = ecs.Row(row), max(at.Dist(w.edge(ecs.Row(row), at, 0)), fixed.Epsilon)
		}
	}
	return best
}

func (w *World) strike(f *frame, striker, target ecs.Row, weapon *Weapon) {
	c := w.Things.Columns()
	position, owner, health := c.Position.Read(), c.Owner.Read(), c.Health.Write()
	health[target] -= weapon.Damage
	if weapon.Splash == 0 {
		return
	}
	at := w.edge(target, position[striker], 0)
	emit(f, blasted, w.Things.ID(striker), at, owner[striker], int64(weapon.Splash))
	var room [64]int32
	for rival := range Owner(w.Seats) {
		if rival == owner[striker] {
			continue
		}
		for _, row := range w.Targets[rival].InCircle(room[:0], at, weapon.Splash+indexLag) {
			if ecs.Row(row) != target && at.Within(position[row], weapon.Splash) {
				health[row] -= weapon.Damage / 2
			}
		}
	}
}

func (w *World) removeDead(f *frame) {
	c := w.Things.Columns()
	health := c.Health.Read()
	for row := range w.Things.Query(&c.Health).All() {
		if health[row] <= 0 {
			w.kill(f, row)
		}
	}
}

func (w *World) kill(f *frame, row ecs.Row) {
	c := w.Things.Columns()
	emit(f, died, w.Things.ID(row), c.Position.Get(row), c.Owner.Get(row), int64(c.Body.Get(row).Kind))
	w.destroy(row)
}

func (w *World) destroy(row ecs.Row) {
	c := w.Things.Columns()
	switch kind, p := c.Body.Get(row).Kind, w.player(c.Owner.Get(row)); {
	case kind.isUnit():
		p.Units--
		w.Walkers.Remove(c.Legs.Get(row).Walker)
	case kind.isBuilding():
		p.Units -= int(c.Factory.Get(row).Units)
		w.pave(row, nav.Open)
	}
	w.Targets[c.Owner.Get(row)].Remove(int32(row))
	w.Fog.Remove(uint64(row))
	w.Things.Despawn(row)
}

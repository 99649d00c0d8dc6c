package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// sight is how far a fighter notices enemies, and pursuit how far it follows one.
const (
	sight   = 9 * fixed.One
	pursuit = 12 * fixed.One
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

// nearbyEnemy searches outward, and returns the closest enemy in the first ring
// of squares that has one in sight, or -1.
func (w *World) nearbyEnemy(at fixed.Vec2, own Owner) ecs.Row {
	c := w.Things.Columns()
	position, owner := c.Position.Read(), c.Owner.Read()
	best, least := ecs.Row(-1), sight.Mul(sight)
	for distance := 0; distance <= 2 && (best < 0 || distance == 1); distance++ {
		for square := range ring(w.targets.squareOf(at), distance) {
			for row := w.targets.rivalsHead(square, own); row >= 0; row = w.targets.after(row) {
				if owner[row] == own {
					continue
				}
				if gap := position[row].Sub(at).LenSq(); gap < least {
					best, least = row, gap
				}
			}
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
	corner := w.targets.squareOf(at.Sub(fixed.Vec2{X: weapon.Splash, Y: weapon.Splash}))
	for square := range square(corner, 2) {
		for row := w.targets.rivalsHead(square, owner[striker]); row >= 0; row = w.targets.after(row) {
			if row != target && owner[row] != owner[striker] && at.Within(position[row], weapon.Splash) {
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
	case kind.isBuilding():
		p.Units -= int(c.Factory.Get(row).Units)
		w.pave(row, nav.Open)
	}
	w.Things.Despawn(row)
}

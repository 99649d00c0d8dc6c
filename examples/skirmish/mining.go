package skirmish

import (
	"cmp"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
)

const (
	crystalOre  = 2000
	regrowthOre = 20 // for each crystal, each time
	loadOre     = 10
	miningTicks = 3 * second / 2
)

// Miner is a worker's errand.
type Miner struct {
	Crystal, Base ecs.ID
	Load, Ticks   int32
}

// crystalFor picks a crystal near a worker, so that workers spread over a field.
func (w *World) crystalFor(worker ecs.Row) ecs.ID {
	c := w.Things.Columns()
	around := c.Position.Get(worker).Add(formation(200 + int(worker)%50))
	row, _ := w.nearest(around, w.Things.Query(&c.Ore).All(), func(row ecs.Row) bool { return c.Ore.Get(row) >= loadOre })
	return w.Things.ID(row)
}

// mine sends each worker with an errand to and fro between crystal and base.
func (w *World) mine(f *frame) {
	c := w.Things.Columns()
	miners := c.Miner.Write()
	for row := range w.Things.Query(&c.Miner, &c.Order).All() {
		miner, at := &miners[row], c.Position.Get(row)
		crystal, ok := w.Things.Find(miner.Crystal)
		switch {
		case !ok:
		case miner.Load > 0:
			w.deliver(f, row, miner)
		case !w.reaches(at, crystal, fixed.One):
			c.Order.Set(row, Order{Active: true, To: c.Position.Get(crystal)})
		case c.Ore.Get(crystal) < loadOre:
			if turnToThink(f, row) {
				miner.Crystal = cmp.Or(w.crystalFor(row), miner.Crystal)
			}
		default:
			c.Order.Set(row, Order{})
			miner.Ticks++
			if miner.Ticks >= miningTicks {
				c.Ore.Set(crystal, c.Ore.Get(crystal)-loadOre)
				miner.Load, miner.Ticks, miner.Base = loadOre, 0, 0
			}
		}
	}
}

func (w *World) deliver(f *frame, row ecs.Row, miner *Miner) {
	c := w.Things.Columns()
	at, owner := c.Position.Get(row), c.Owner.Get(row)
	switch base, ok := w.Things.Find(miner.Base); {
	case ok && w.reaches(at, base, fixed.One):
		w.player(owner).Ore += int(miner.Load)
		miner.Load = 0
	case ok:
		c.Order.Set(row, Order{Active: true, To: w.edge(base, at, fixed.Half)})
	case turnToThink(f, row):
		base, _ = w.nearest(at, w.owned(owner, &c.Factory), func(row ecs.Row) bool {
			return c.Body.Get(row).Kind == Base && !c.Site.Has(row)
		})
		miner.Base = w.Things.ID(base)
	}
}

func (w *World) regrowCrystals() {
	c := w.Things.Columns()
	ore := c.Ore.Write()
	for row := range w.Things.Query(&c.Ore).All() {
		ore[row] = min(ore[row]+regrowthOre, crystalOre)
	}
}

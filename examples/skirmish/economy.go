package skirmish

import (
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

const (
	maxUnits     = 800 // for each player
	maxBuildings = 60
	maxQueue     = 5 // squads in one building
	buildReach   = 12 * fixed.One
)

// Build starts a building, centred as near to At as the grid allows.
type Build struct {
	Kind Kind
	At   fixed.Vec2
}

// Train queues a squad at the least busy building that can make it.
type Train struct{ Kind Kind }

// Factory is a building's queue of squads. The squads themselves are jobs.
type Factory struct {
	Squads, Units int32
	BusyUntil     lockstep.Tick
}

// A denial is why a well-formed order came to nothing. The world moves on while
// an order travels, so that is part of play: the player is told by an effect,
// and errors are kept for orders that no honest client sends.
type denial uint8

const (
	allowed denial = iota
	noOre
	noRoom
	tooFar
	tooMany
	noFactory
)

func (d denial) String() string {
	return [...]string{
		"", "Not enough ore", "Something is in the way", "Too far from your workers and buildings",
		"You have reached the limit", "No building is free to train that",
	}[d]
}

func deny(f *frame, owner Owner, at fixed.Vec2, why denial) {
	emit(f, denied, ecs.ID(owner), at, owner, int64(why))
}

func (w *World) build(f *frame, seat lockstep.Seat, order Build) error {
	if !order.Kind.isBuilding() {
		return fmt.Errorf("kind %d (%v) is not a building", order.Kind, order.Kind)
	}
	owner, plan, at := Owner(seat), w.blueprint(order.Kind), w.onMap(order.At)
	if why := w.mayBuild(owner, plan, at); why != allowed {
		deny(f, owner, at, why)
		return nil
	}
	w.player(owner).Ore -= plan.Ore
	row := w.erect(owner, order.Kind, at)
	w.Things.Columns().Site.Set(row, w.Jobs.After(plan.Ticks, Job{Does: finishBuilding, Building: w.Things.ID(row)}))
	return nil
}

// mayBuild changes nothing, so bots and the interface can ask it too.
func (w *World) mayBuild(owner Owner, plan Blueprint, at fixed.Vec2) denial {
	c := w.Things.Columns()
	centre, corner, side := footprint(at, plan.Body.Radius)
	for cell := range square(corner, side) {
		if !w.Grid.Passable(cell) {
			return noRoom
		}
	}
	for row := range w.Things.Query(&c.Ore).All() {
		if w.reaches(centre, row, 2*plan.Body.Radius) {
			return noRoom
		}
	}
	near, buildings := false, 0
	for row := range w.owned(owner, &c.Body) {
		kind := c.Body.Get(row).Kind
		if kind.isBuilding() {
			buildings++
		}
		near = near || (kind == Worker || kind.isBuilding() && !c.Site.Has(row)) && w.reaches(centre, row, buildReach)
	}
	switch {
	case !near:
		return tooFar
	case buildings >= maxBuildings:
		return tooMany
	case w.player(owner).Ore < plan.Ore:
		return noOre
	default:
		return allowed
	}
}

// footprint snaps a building to the grid.
func footprint(at fixed.Vec2, radius fixed.Num) (centre fixed.Vec2, corner nav.Cell, side int) {
	half := fixed.Vec2{X: radius, Y: radius}
	corner = nav.Cell{X: (at.X - radius).Round().Int(), Y: (at.Y - radius).Round().Int()}
	return fixed.V2(corner.X, corner.Y).Add(half), corner, (2 * radius).Int()
}

// erect makes a building, which blocks paths from this moment. Flow fields
// notice the changed grid by themselves.
func (w *World) erect(owner Owner, kind Kind, at fixed.Vec2) ecs.Row {
	centre, _, _ := footprint(at, w.blueprint(kind).Body.Radius)
	row := w.spawn(kind, centre)
	w.Things.Columns().Owner.Set(row, owner)
	w.pave(row, nav.Wall)
	w.locate(row)
	return row
}

func (w *World) pave(building ecs.Row, cost uint8) {
	c := w.Things.Columns()
	_, corner, side := footprint(c.Position.Get(building), c.Body.Get(building).Radius)
	w.Grid.Fill(corner, nav.Cell{X: corner.X + side - 1, Y: corner.Y + side - 1}, cost)
}

func (w *World) finishBuilding(f *frame, row ecs.Row) {
	c := w.Things.Columns()
	w.Things.Remove(row, &c.Site)
	emit(f, finished, w.Things.ID(row), c.Position.Get(row), c.Owner.Get(row), int64(c.Body.Get(row).Kind))
}

func (w *World) train(f *frame, seat lockstep.Seat, order Train) error {
	if !order.Kind.isUnit() {
		return fmt.Errorf("kind %d (%v) is not a unit", order.Kind, order.Kind)
	}
	p, plan := w.player(Owner(seat)), w.blueprint(order.Kind)
	row, ok := w.leastBusy(Owner(seat), plan.Maker)
	switch {
	case !ok:
		deny(f, Owner(seat), p.Home, noFactory)
	case p.Units+plan.Squad > maxUnits:
		deny(f, Owner(seat), p.Home, tooMany)
	case p.Ore < plan.Ore:
		deny(f, Owner(seat), p.Home, noOre)
	default:
		p.Ore, p.Units = p.Ore-plan.Ore, p.Units+plan.Squad
		factory := w.Things.Columns().Factory.Edit(row)
		factory.Squads, factory.Units = factory.Squads+1, factory.Units+int32(plan.Squad)
		// Commands run before the tick's jobs, when the queue's clock is one behind.
		factory.BusyUntil = max(factory.BusyUntil, f.Tick-1) + lockstep.Tick(plan.Ticks)
		w.Jobs.After(int(factory.BusyUntil-(f.Tick-1)), Job{finishSquad, w.Things.ID(row), order.Kind})
	}
	return nil
}

func (w *World) leastBusy(owner Owner, kind Kind) (best ecs.Row, ok bool) {
	c := w.Things.Columns()
	for row := range w.owned(owner, &c.Factory) {
		factory := c.Factory.Get(row)
		if c.Body.Get(row).Kind == kind && !c.Site.Has(row) && factory.Squads < maxQueue &&
			(!ok || factory.BusyUntil < c.Factory.Get(best).BusyUntil) {
			best, ok = row, true
		}
	}
	return best, ok
}

func (w *World) finishSquad(building ecs.Row, kind Kind) {
	c := w.Things.Columns()
	owner, squad := c.Owner.Get(building), w.blueprint(kind).Squad
	if factory := c.Factory.Edit(building); factory != nil {
		factory.Squads, factory.Units = factory.Squads-1, factory.Units-int32(squad)
	}
	rally := w.player(owner).Rally
	door := w.edge(building, rally, fixed.One)
	for i := range squad {
		row := w.enlist(owner, kind, door.Add(formation(i)))
		if kind != Worker {
			w.instruct(row, Order{Active: true, To: rally})
		}
	}
}

// enlist makes a unit. A worker sets off to mine by itself.
func (w *World) enlist(owner Owner, kind Kind, at fixed.Vec2) ecs.Row {
	c := w.Things.Columns()
	row := w.spawn(kind, w.openNear(at))
	c.Owner.Set(row, owner)
	w.addWalker(row)
	w.locate(row)
	if kind == Worker {
		c.Miner.Edit(row).Crystal = w.crystalFor(row)
	}
	return row
}

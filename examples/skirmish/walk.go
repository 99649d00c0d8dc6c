package skirmish

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// Pathfinding is budgeted by counts and never by the clock, so that every peer
// gets as far on the same tick.
const (
	routesPerPlayer = 4
	smallestArmy    = 12   // that is worth a flow field
	routeCells      = 2500 // for each player and tick
	searchesPerTick = 24
	searchCells     = 5000 // for each search
)

const (
	wallMargin  = fixed.One / 4
	arrivalZone = 6 * fixed.One // in which a unit gives up, after patience
	patience    = 4 * second
)

// Route is a flow field that a group shares. A new one replaces the player's
// least recently used, whose followers then search for their own paths.
type Route struct {
	Number   uint32
	Goal     nav.Cell
	LastUsed lockstep.Tick
	Field    nav.FlowField
}

// Legs let a thing walk.
type Legs struct {
	Speed   fixed.Num
	Heading fixed.Vec2
	Corner  fixed.Vec2 // of a detour
	Way     way
}

type way uint64

const (
	undecided way = iota
	straight
	byRoute
	detour
)

func (p *Player) routeTo(f *frame, goal nav.Cell) uint32 {
	oldest := &p.Routes[0]
	for i := range p.Routes {
		if route := &p.Routes[i]; route.Number != 0 && route.Goal == goal {
			return route.Number
		} else if route.LastUsed < oldest.LastUsed {
			oldest = route
		}
	}
	p.RoutesMade++
	*oldest = Route{Number: p.RoutesMade, Goal: goal, LastUsed: f.Tick}
	return oldest.Number
}

func (p *Player) route(number uint32) *Route {
	for i := range p.Routes {
		if number != 0 && p.Routes[i].Number == number {
			return &p.Routes[i]
		}
	}
	return nil
}

// updateRoutes works on one unfinished route in use for each player.
func (w *World) updateRoutes(f *frame) {
	for seat := range f.Inputs {
		for i := range routesPerPlayer {
			route := &w.Players[seat].Routes[(i+int(f.Tick%routesPerPlayer))%routesPerPlayer]
			if route.Number != 0 && f.Tick-route.LastUsed < second && !route.Field.Update(&w.Grid, []nav.Cell{route.Goal}, routeCells) {
				break
			}
		}
	}
}

func (w *World) walk(f *frame) {
	c := w.Things.Columns()
	position, legs, order := c.Position.Write(), c.Legs.Write(), c.Order.Write()
	searches := searchesPerTick
	for row := range w.Things.Query(&c.Legs).All() {
		at, legs := position[row], &legs[row]
		if !w.Grid.Passable(cellOf(at)) { // a building went up round it
			at = w.openNear(at)
		}
		step := w.pushOn(row)
		if to, route, going := w.destination(f, row, &order[row]); going {
			if legs.Way == undecided || turnToThink(f, row) {
				if end := w.chooseWay(legs, at, to, route, &searches); to == order[row].To {
					order[row].To = end
				}
			}
			wanted := legs.direction(at, to, route)
			legs.Heading = fixed.Vec2{X: (legs.Heading.X + wanted.X) / 2, Y: (legs.Heading.Y + wanted.Y) / 2}
			step = step.Add(legs.Heading.Scale(legs.Speed))
		}
		position[row] = w.slide(at, step)
	}
}

// destination says where a unit is going now: to the enemy that it has chosen,
// or else where it was told. It ends an order that has been carried out.
func (w *World) destination(f *frame, row ecs.Row, order *Order) (to fixed.Vec2, route *Route, going bool) {
	c := w.Things.Columns()
	at, weapon := c.Position.Read()[row], &c.Weapon.Read()[row]
	if target, ok := w.Things.Find(weapon.Target); ok {
		return w.edge(target, at, wallMargin), nil, !w.reaches(at, target, weapon.Range)
	}
	if !order.Active {
		return at, nil, false
	}
	if at.Within(order.To, arrivalZone) {
		order.Ticks++
		if order.Ticks > patience || at.Within(order.To, fixed.Half) {
			if hunted, ok := w.Things.Find(order.Target); ok && weapon.Damage > 0 {
				*order = Order{Active: true, To: w.edge(hunted, at, fixed.Half), Target: order.Target}
			} else {
				*order = Order{}
			}
			return at, nil, false
		}
	}
	route = w.player(c.Owner.Read()[row]).route(order.Route)
	if route != nil {
		route.LastUsed = f.Tick
	}
	return order.To, route, true
}

// chooseWay returns the destination, which it moves if the way there proves to
// end a few steps ahead.
func (w *World) chooseWay(legs *Legs, at, to fixed.Vec2, route *Route, searches *int) fixed.Vec2 {
	const near = 20 * fixed.One
	here, there := cellOf(at), cellOf(w.openNear(to))
	routed := route != nil && route.Field.At(here) != nav.Goal && (route.Field.At(here) != nav.None || !route.Field.Current())
	switch {
	case (!routed || at.Within(to, near)) && w.Grid.LineOfSight(here, there):
		legs.Way = straight
	case legs.Way == detour && w.Grid.LineOfSight(here, cellOf(legs.Corner)):
	case routed:
		legs.Way = byRoute
	case *searches > 0:
		*searches--
		var arrived bool
		w.path, arrived = w.finder.AppendPathToward(w.path[:0], &w.Grid, here, there, searchCells)
		if steps := len(w.path); !arrived && steps > 0 && steps <= arrivalZone.Int() {
			to = centreOf(w.path[steps-1])
		}
		legs.Way = straight
		if len(w.path) > 1 {
			legs.Way, legs.Corner = detour, centreOf(w.Grid.Smooth(w.path)[1])
		}
	default:
		legs.Way = straight // until its next turn
	}
	return to
}

func (l *Legs) direction(at, to fixed.Vec2, route *Route) fixed.Vec2 {
	switch {
	case l.Way == detour && cellOf(at) == cellOf(l.Corner):
		l.Way = undecided
		return l.Heading
	case l.Way == detour:
		to = l.Corner
	case l.Way == byRoute && route != nil:
		dx, dy := route.Field.At(cellOf(at)).Delta()
		if dx != 0 && dy != 0 {
			const diagonal = fixed.One * 70_711 / 100_000
			return fixed.Vec2{X: fixed.Num(dx) * diagonal, Y: fixed.Num(dy) * diagonal}
		} else if dx != dy {
			return fixed.V2(dx, dy)
		}
	}
	return to.Sub(at).Normalize()
}

// slide moves along one axis and then the other, so a unit glides along a wall
// and never slips between two that touch at a corner.
func (w *World) slide(at, step fixed.Vec2) fixed.Vec2 {
	lead := func(from, by fixed.Num) int { return (from + by + wallMargin*fixed.Num(by.Sign())).Int() }
	if step.X != 0 && w.Grid.Passable(nav.Cell{X: lead(at.X, step.X), Y: at.Y.Int()}) {
		at.X += step.X
	}
	if step.Y != 0 && w.Grid.Passable(nav.Cell{X: at.X.Int(), Y: lead(at.Y, step.Y)}) {
		at.Y += step.Y
	}
	return at
}

package skirmish

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	wantedWorkers = 36
	raidSize      = 40
	raidEvery     = 35  // seconds
	truce         = 140 // seconds before the first full assault, which give a newcomer time
	homeland      = 26 * fixed.One
)

// A general is the bot for one decision. It plans from the state alone, so it
// can take over an absent player's side at any moment.
type general struct {
	*World
	pilot *lockstep.Pilot[World, Input]
	own   Owner
	dice  rng.Stream
	ore   int // not yet spent

	count           [Crystal + 1]int
	idleWorkers     []ecs.ID
	guards, abroad  []ecs.ID // fighters with no order, at home and elsewhere
	fighters, queue int
}

// bot decides once a second: it spends its ore, defends, raids while its army
// grows, and marches when that is full or far ahead.
func bot(pilot *lockstep.Pilot[World, Input]) {
	w, own := pilot.State, Owner(pilot.Seat)
	if (int(pilot.Tick)+2*int(own))%second != 0 || !w.player(own).Playing || w.Over {
		return
	}
	g := general{
		World: w, pilot: pilot, own: own, ore: w.player(own).Ore,
		dice: rng.NewKey(pilot.Seed, "bot").At(uint64(pilot.Tick), uint64(own)),
	}
	g.survey()
	g.spend()
	g.command()
}

// send drops an order that the peer can't take now. The next second brings another.
func (g *general) send(command any) { _ = g.pilot.Send(command) }

func (g *general) survey() {
	c := g.Things.Columns()
	for row := range g.owned(g.own, &c.Body) {
		kind, id := min(c.Body.Get(row).Kind, Crystal), g.Things.ID(row)
		g.count[kind]++
		switch {
		case kind == Barracks:
			g.queue += int(c.Factory.Get(row).Squads)
		case kind == Base:
			g.count[Worker] += int(c.Factory.Get(row).Units)
		case kind == Worker && c.Miner.Get(row).Crystal == 0:
			g.idleWorkers = append(g.idleWorkers, id)
		case kind == Worker || !kind.isUnit():
		case c.Order.Get(row).Active || c.Weapon.Get(row).Target != 0:
		case c.Position.Get(row).Within(g.player(g.own).Rally, homeland):
			g.guards = append(g.guards, id)
		default:
			g.abroad = append(g.abroad, id)
		}
	}
	g.fighters = g.count[Soldier] + g.count[Archer] + g.count[Tank]
}

func (g *general) spend() {
	if len(g.idleWorkers) > 0 {
		row, _ := g.Things.Find(g.idleWorkers[0])
		g.send(Gather{g.idleWorkers, g.crystalFor(row)})
	}
	if g.count[Worker] < wantedWorkers {
		g.train(Worker)
	}
	switch {
	case g.count[Barracks] == 0, g.count[Barracks] < 7 && g.ore > 250:
		g.build(Barracks, 6, 13)
	case g.count[Tower] < min(g.fighters/120, 4):
		g.build(Tower, 11, 15)
	}
	for ; g.queue < 2*g.count[Barracks]; g.queue++ {
		if !g.train(Soldier + Kind(rng.Weighted(&g.dice, []int{6, 4, 1}))) {
			break
		}
	}
}

func (g *general) train(kind Kind) bool {
	plan := g.blueprint(kind)
	if _, free := g.leastBusy(g.own, plan.Maker); !free || g.ore < plan.Ore || g.player(g.own).Units+plan.Squad > maxUnits {
		return false
	}
	g.ore -= plan.Ore
	g.send(Train{kind})
	return true
}

// build tries a few places in front of the base, and leaves lanes between buildings.
func (g *general) build(kind Kind, nearest, farthest int) {
	plan, home := g.blueprint(kind), g.player(g.own).Home
	roomy := plan
	roomy.Body.Radius += fixed.One
	for try := 0; try < 6 && g.ore >= plan.Ore; try++ {
		bearing := fixed.RotFromAngle(g.middle().Sub(home).Angle() + g.dice.NumRange(-fixed.HalfPi, fixed.HalfPi))
		at := home.Add(bearing.Rotate(fixed.V2(g.dice.IntRange(nearest, farthest), 0)))
		if g.mayBuild(g.own, roomy, at) == allowed {
			g.ore -= plan.Ore
			g.send(Build{kind, at})
			return
		}
	}
}

func (g *general) command() {
	c, p := g.Things.Columns(), g.player(g.own)
	rival := func(row ecs.Row) bool { return c.Owner.Get(row) != g.own }
	intruder, found := g.nearest(p.Home, g.Things.Query(&c.Owner).All(), rival)
	seconds := int(g.pilot.Tick-g.RoundStart) / second
	switch {
	case found && g.reaches(p.Home, intruder, homeland):
		if party := g.guards; len(party) > 0 && seconds%2 == 0 {
			g.send(Move{Units: party[:min(len(party), 40+3*g.intruders())], To: c.Position.Get(intruder)})
		}
	case seconds > truce && len(g.guards) > 100 && (p.Units > maxUnits-60 || g.leading()):
		g.invade(g.guards, p.Home)
	case seconds%raidEvery == 3*int(g.own) && len(g.guards) >= raidSize:
		g.invade(g.guards[:raidSize], p.Home)
	}
	if len(g.abroad) > 0 && seconds%3 == 0 {
		leader, _ := g.Things.Find(g.abroad[0])
		g.invade(g.abroad, c.Position.Get(leader))
	}
}

// leading reports whether the bot has a third more units than any rival.
func (g *general) leading() bool {
	for other := range Owner(maxSeats) {
		if other != g.own && 4*g.player(other).Units > 3*g.player(g.own).Units {
			return false
		}
	}
	return true
}

func (g *general) intruders() (count int) {
	c := g.Things.Columns()
	for row := range g.Things.Query(&c.Legs).All() {
		if c.Owner.Get(row) != g.own && c.Position.Get(row).Within(g.player(g.own).Home, 2*homeland) {
			count++
		}
	}
	return count
}

// invade marches on the rival base nearest to a point. Chance picks between
// neighbours that are about as near.
func (g *general) invade(units []ecs.ID, from fixed.Vec2) {
	c := g.Things.Columns()
	base, ok := g.nearest(from.Add(g.dice.InDisc(5*fixed.One)), g.Things.Query(&c.Factory).All(), func(row ecs.Row) bool {
		return c.Owner.Get(row) != g.own && c.Body.Get(row).Kind == Base
	})
	if ok {
		g.send(Attack{units, g.Things.ID(base)})
	}
}

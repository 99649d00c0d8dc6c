package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
)

// Kind is a kind of thing.
type Kind uint8

// The four units, the three buildings, and what workers mine.
const (
	Worker Kind = iota
	Soldier
	Archer
	Tank
	Base
	Barracks
	Tower
	Crystal
)

// String returns the key of the kind's blueprint.
func (k Kind) String() string {
	names := [...]string{"worker", "soldier", "archer", "tank", "base", "barracks", "tower", "crystal"}
	if int(k) >= len(names) {
		return "unknown"
	}
	return names[k]
}

func (k Kind) isUnit() bool     { return k <= Tank }
func (k Kind) isBuilding() bool { return Base <= k && k <= Tower }

// Blueprint is the template of a kind. Its zero fields give no component.
type Blueprint struct {
	Body   Body
	Speed  fixed.Num // cells a second
	Weapon Weapon

	// One purchase costs Ore and takes Ticks. For a unit, it makes a Squad at a Maker.
	Ore, Ticks, Squad int
	Maker             Kind
}

// Apply furnishes a new entity.
func (b Blueprint) Apply(c *Components, row ecs.Row) {
	c.Body.Set(row, b.Body)
	if b.Body.FullHealth > 0 {
		c.Health.Set(row, b.Body.FullHealth)
	}
	if b.Speed > 0 {
		c.Legs.Set(row, Legs{Heading: fixed.V2(1, 0)})
		c.Order.Set(row, Order{})
	}
	if b.Weapon.Damage > 0 {
		c.Weapon.Set(row, b.Weapon)
	}
	switch b.Body.Kind {
	case Worker:
		c.Miner.Set(row, Miner{})
	case Base, Barracks:
		c.Factory.Set(row, Factory{})
	case Crystal:
		c.Ore.Set(row, crystalOre)
	default:
	}
}

func blueprints() (templates ecs.Templates[Blueprint]) {
	const cell = fixed.One
	for _, b := range []Blueprint{
		{
			Body: Body{cell * 3 / 10, 30, Worker}, Speed: 4 * cell,
			Ore: 40, Ticks: 3 * second, Squad: 4, Maker: Base,
		},
		{
			Body: Body{cell * 7 / 20, 70, Soldier}, Speed: 4 * cell,
			Weapon: Weapon{Range: cell * 7 / 10, Damage: 10, Reload: second * 3 / 4},
			Ore:    50, Ticks: 4 * second, Squad: 12, Maker: Barracks,
		},
		{
			Body: Body{cell * 7 / 20, 35, Archer}, Speed: 7 * cell / 2,
			Weapon: Weapon{Range: 5 * cell, Damage: 7, Reload: second * 5 / 4},
			Ore:    70, Ticks: 4 * second, Squad: 10, Maker: Barracks,
		},
		{
			Body: Body{cell * 11 / 20, 220, Tank}, Speed: 3 * cell,
			Weapon: Weapon{Range: 7 * cell, Splash: cell * 5 / 4, Damage: 24, Reload: 3 * second},
			Ore:    120, Ticks: 6 * second, Squad: 2, Maker: Barracks,
		},
		{Body: Body{2 * cell, 4000, Base}, Ore: 500, Ticks: 20 * second},
		{Body: Body{3 * cell / 2, 1500, Barracks}, Ore: 150, Ticks: 8 * second},
		{
			Body:   Body{cell, 900, Tower},
			Weapon: Weapon{Range: 8 * cell, Damage: 20, Reload: second / 2},
			Ore:    120, Ticks: 8 * second,
		},
		{Body: Body{cell / 2, 0, Crystal}},
	} {
		if err := templates.Register(b.Body.Kind.String(), b); err != nil {
			panic(err)
		}
	}
	return templates
}

// contentFingerprint turns away a peer whose blueprints differ when it joins,
// before it can cause a desync.
func contentFingerprint() uint64 {
	templates := blueprints()
	return templates.Fingerprint()
}

func (w *World) blueprint(kind Kind) Blueprint {
	b, _ := w.Blueprints.Get(kind.String())
	return b
}

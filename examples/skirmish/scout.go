package skirmish

import (
	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/sight"
)

// sightRange is how far a unit sees, and a building from its edge.
const sightRange = 9 * fixed.One

// newFog returns a map that nobody has seen, in which rock blocks sight.
func (t *Terrain) newFog(seats int) (sight.Fog, error) {
	fog, err := sight.New(t.Side, t.Side, seats)
	for i, ground := range *t.Cells.Get() {
		if cell := (nav.Cell{X: i % t.Side, Y: i / t.Side}); ground == rock {
			fog.Fill(cell, cell, sight.Terrain{Wall: true})
		}
	}
	return fog, err
}

// scout keeps the fog and the indexes of targets up with the units. Each takes
// its turn, so they lag by a cell or two.
func (w *World) scout(f *frame) {
	for row := range w.Things.Query(&w.Things.Columns().Legs).All() {
		if turnToThink(f, row) {
			w.locate(row)
		}
	}
	w.Fog.Update()
}

// locate records where an owned thing is, both to see from and to be found.
func (w *World) locate(row ecs.Row) {
	c := w.Things.Columns()
	at, owner, radius := c.Position.Get(row), c.Owner.Get(row), c.Body.Get(row).Radius
	w.Targets[owner].Set(int32(row), geom.BoxAround(at, fixed.Vec2{X: radius, Y: radius}))
	viewer := sight.Viewer{Team: int(owner), Cell: nav.CellAt(at), Radius: sightRange + radius.Floor()}
	if err := w.Fog.Set(uint64(row), viewer); err != nil {
		panic(err) // every owner has a team, and few enough things
	}
}

// sees reports whether a player has a thing in sight.
func (w *World) sees(player Owner, row ecs.Row) bool {
	return w.Fog.Visible(int(player), nav.CellAt(w.Things.Columns().Position.Get(row)))
}

// knows reports whether a thing is shown to a player: an enemy's unit while it
// is in sight, and an enemy's building on ground that the player has explored.
func (w *World) knows(player Owner, row ecs.Row) bool {
	c := w.Things.Columns()
	switch {
	case !c.Owner.Has(row) || c.Owner.Get(row) == player:
		return true
	case c.Legs.Has(row):
		return w.sees(player, row)
	default:
		return w.Fog.At(int(player), nav.CellAt(c.Position.Get(row))) != sight.Hidden
	}
}

package skirmish

import (
	"iter"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/state"
)

// Ground is what a cell of the terrain is. Only grass can be crossed.
type Ground uint8

const (
	grass Ground = iota
	rock
	water
)

// Terrain is the part of the map that never changes.
type Terrain struct {
	Side     int
	Cells    state.Immutable[[]Ground]
	Crystals state.Immutable[[]fixed.Vec2]
}

// generateTerrain makes one slice of a round arena and turns it to each seat,
// so that no home is better than another.
func (w *World) generateTerrain(seed uint64) error {
	side := 104 + 16*w.Seats
	grid, err := nav.NewGrid(side, side)
	if err != nil {
		return err
	}
	w.Terrain.Side, w.Grid = side, grid
	radius, dice := fixed.FromInt(side/2), rng.New(seed, "terrain")
	home, outpost := fixed.Vec2{X: radius - 17*fixed.One}, fixed.RotFromAngle(fixed.Pi/fixed.Num(w.Seats)).Rotate(fixed.Vec2{X: radius * 3 / 5})

	var crystals []fixed.Vec2
	for seat := range w.Seats {
		w.Players[seat].Home = w.turnTo(seat, home)
		for i := range 9 {
			arc := fixed.RotFromAngle(fixed.Num(i-4) * fixed.One / 4).Rotate(fixed.V2(9, 0))
			crystals = append(crystals, w.turnTo(seat, home.Add(arc)))
		}
		for i := range 5 {
			ring := fixed.RotFromAngle(fixed.Num(i) * fixed.TwoPi / 5).Rotate(fixed.V2(2, 0))
			crystals = append(crystals, w.turnTo(seat, outpost.Add(ring)))
		}
	}

	cells := make([]Ground, side*side)
	paint := func(cell nav.Cell, ground Ground) {
		if w.Grid.Contains(cell) {
			cells[cell.Y*side+cell.X] = ground
			w.Grid.Set(cell, nav.Wall)
		}
	}
	for cell := range square(nav.Cell{}, side) {
		if !cell.Center().Within(w.middle(), radius-fixed.One) {
			paint(cell, water)
		}
	}
	// Obstacles keep apart from each other and from all that matters, so every
	// place can be reached.
	taken := slices.Clone(crystals)
	for range 120 {
		spot, ground := dice.InDisc(radius-13*fixed.One), rock+Ground(dice.IntN(3)/2)
		at := w.turnTo(0, spot)
		if spot.Within(fixed.Vec2{}, fixed.FromInt(8+2*w.Seats)) ||
			slices.ContainsFunc(taken, func(other fixed.Vec2) bool { return at.Within(other, 15*fixed.One) }) ||
			slices.ContainsFunc(w.Players[:w.Seats], func(p Player) bool { return at.Within(p.Home, 25*fixed.One) }) {
			continue
		}
		for range 5 {
			blob, size := spot.Add(dice.InDisc(3*fixed.One)), dice.NumRange(3*fixed.Half, 3*fixed.One)
			for seat := range w.Seats {
				centre := w.turnTo(seat, blob)
				for cell := range square(nav.CellAt(centre.Sub(fixed.V2(3, 3))), 7) {
					if cell.Center().Within(centre, size) {
						paint(cell, ground)
					}
				}
			}
		}
		for seat := range w.Seats {
			taken = append(taken, w.turnTo(seat, spot))
		}
	}
	// The blobs of an obstacle may enclose a hole, in which a unit could be stranded.
	var field nav.FlowField
	field.Update(&w.Grid, []nav.Cell{nav.CellAt(w.middle())}, nav.Unlimited)
	for cell := range square(nav.Cell{}, side) {
		if w.Grid.Passable(cell) && field.At(cell) == nav.None {
			paint(cell, cells[cell.Y*side+cell.X-1]) // the shore keeps column 0 wet
		}
	}
	w.Terrain.Cells, w.Terrain.Crystals = state.Freeze(cells), state.Freeze(crystals)
	return nil
}

func (w *World) middle() fixed.Vec2 { return fixed.V2(w.Terrain.Side/2, w.Terrain.Side/2) }

// turnTo takes an offset from the middle in the first seat's slice to the same
// place in another's.
func (w *World) turnTo(seat int, offset fixed.Vec2) fixed.Vec2 {
	angle := fixed.Pi*3/4 + fixed.TwoPi*fixed.Num(seat)/fixed.Num(w.Seats)
	return w.middle().Add(fixed.RotFromAngle(angle).Rotate(offset))
}

// onMap clamps a point, which may be a player's word, to the map.
func (w *World) onMap(point fixed.Vec2) fixed.Vec2 {
	limit := fixed.FromInt(w.Terrain.Side) - fixed.Half
	return fixed.Vec2{X: fixed.Clamp(point.X, 0, limit), Y: fixed.Clamp(point.Y, 0, limit)}
}

// openNear returns the nearest point at which any unit can stand.
func (w *World) openNear(point fixed.Vec2) fixed.Vec2 {
	const widest = fixed.One * 3 / 5
	point, _ = w.Grid.NearestFit(w.onMap(point), widest)
	return point
}

// square yields the cells of the square with its north-west corner at corner.
func square(corner nav.Cell, side int) iter.Seq[nav.Cell] {
	return func(yield func(nav.Cell) bool) {
		for i := range side * side {
			if !yield(nav.Cell{X: corner.X + i%side, Y: corner.Y + i/side}) {
				return
			}
		}
	}
}

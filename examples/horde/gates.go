package horde

import (
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// A Gate is a line of cells in the keep's wall. Whether it is shut is written in
// the grid and nowhere else.
type Gate struct{ From, To nav.Cell }

// gateTime is how long the gates stay as they are.
const gateTime = 15 * time.Second

// shouldShut is the gates' timetable: all open at first, then opposite pairs
// shut in turn.
func shouldShut(gate int, clock time.Duration) bool {
	turn := int(clock / gateTime)
	return turn > 0 && (turn+gate)%2 == 1
}

func (w *World) isShut(gate Gate) bool { return !w.Grid.Passable(gate.From) }

func (w *World) gateCenter(gate Gate) fixed.Vec2 {
	return w.Zombies.Center(gate.From).Lerp(w.Zombies.Center(gate.To), fixed.One/2)
}

// directGates edits a copy of the grid to match the timetable, and sends the
// difference. The copy starts afresh from the state, which an earlier authority
// may have changed.
func directGates(d *director) {
	w, editor := d.State, lockstep.Remember[nav.Editor](d.Memory)
	edited, due := editor.Grid(&w.Grid), false
	for i, gate := range w.Gates {
		due = due || w.isShut(gate) != shouldShut(i, w.Clock)
	}
	if !due {
		return
	}
	editor.Reset(&w.Grid)
	for i, gate := range w.Gates {
		cost := nav.Open
		if shouldShut(i, w.Clock) {
			cost = nav.Wall
		}
		edited.Fill(gate.From, gate.To, cost)
	}
	_ = editor.Flush(nav.Smallest, d.Ensure)
}

// moveGates applies the change. Each peer's flow field notices it and finds new
// routes by itself. A gate crushes the zombies under it, and shoves players inside.
func (w *World) moveGates(f *frame, _ lockstep.Seat, change nav.Change) error {
	before := w.Grid.Checksum()
	if err := w.Grid.Apply(change); err != nil || w.Grid.Checksum() == before {
		return err
	}
	for i, gate := range w.Gates {
		center := w.gateCenter(gate)
		emit(f, gateEffect, uint64(i), center, 0, 0)
		for row := range w.Zombies.Within(center, center.Dist(w.Zombies.Center(gate.To))+w.cellSize()) {
			if !w.passable(w.Zombies.Position(row)) {
				w.hurtZombie(f, row, lockstep.NoSeat, deadly)
			}
		}
	}
	for seat := range w.Players {
		if p := &w.Players[seat]; p.Playing && !w.passable(p.Body.Position) {
			p.Body.Position = p.Body.Position.MoveToward(w.Start, 3*w.cellSize()/2)
			p.Jumps++
		}
	}
	return nil
}

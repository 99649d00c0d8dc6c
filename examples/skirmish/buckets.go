package skirmish

import (
	"slices"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// buckets lists the things in each square of the map. It is rebuilt on every
// tick from a query, so its order follows from the state and it needs no saving.
type buckets struct {
	shift, side int       // a square is 2^shift cells wide
	first       []ecs.Row // by square; this and next hold a row plus one
	next        []ecs.Row // by row
	owners      []uint8   // by square: a bit for each owner with a thing in it
}

func (b *buckets) reset(shift, mapSide, rows int) {
	b.shift, b.side = shift, mapSide>>shift+1
	b.first, b.owners = zeroed(b.first, b.side*b.side), zeroed(b.owners, b.side*b.side)
	b.next = zeroed(b.next, rows)
}

func zeroed[T any](s []T, length int) []T {
	s = slices.Grow(s[:0], length)[:length]
	clear(s)
	return s
}

func (b *buckets) squareOf(at fixed.Vec2) nav.Cell {
	return nav.Cell{X: at.X.Int() >> b.shift, Y: at.Y.Int() >> b.shift}
}

// index gives everything off the map the last square, which lies beyond its shore.
func (b *buckets) index(square nav.Cell) int {
	if uint(square.X) >= uint(b.side) || uint(square.Y) >= uint(b.side) {
		return len(b.first) - 1
	}
	return square.Y*b.side + square.X
}

func (b *buckets) add(row ecs.Row, at fixed.Vec2, owner Owner) {
	i := b.index(b.squareOf(at))
	b.next[row], b.first[i] = b.first[i], row+1
	b.owners[i] |= 1 << owner
}

// head and after walk the list of a square. They return -1 at its end.
func (b *buckets) head(square nav.Cell) ecs.Row { return b.first[b.index(square)] - 1 }
func (b *buckets) after(row ecs.Row) ecs.Row    { return b.next[row] - 1 }

// rivalsHead is head, but skips a square that holds only the owner's things.
func (b *buckets) rivalsHead(square nav.Cell, owner Owner) ecs.Row {
	if b.owners[b.index(square)]&^(1<<owner) == 0 {
		return -1
	}
	return b.head(square)
}

func (w *World) sortIntoBuckets(*frame) {
	c := w.Things.Columns()
	position, owner := c.Position.Read(), c.Owner.Read()
	w.crowding.reset(0, w.Terrain.Side, len(position))
	w.targets.reset(2, w.Terrain.Side, len(position))
	for row := range w.Things.Query(&c.Legs).All() {
		w.crowding.add(row, position[row], owner[row])
	}
	for row := range w.Things.Query(&c.Health).All() {
		w.targets.add(row, position[row], owner[row])
	}
}

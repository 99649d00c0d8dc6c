package nav

import "strconv"

// A Cell is a position on a grid. X grows to the east and Y to the south, as
// in a map file or an image.
type Cell struct{ X, Y int }

// Step returns the neighbour of c in direction d; for None and Goal, c itself.
func (c Cell) Step(d Direction) Cell {
	dx, dy := d.Delta()
	return Cell{c.X + dx, c.Y + dy}
}

// A Direction says which neighbour of a cell to move to. Its values are below
// 16, so they can index a small table.
type Direction uint8

// The eight compass directions run clockwise from East.
const (
	None Direction = iota // no way to a goal is known from this cell
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
	North
	NorthEast
	Goal // this cell is a goal
)

var deltas = [16]struct{ x, y int8 }{
	East: {1, 0}, SouthEast: {1, 1}, South: {0, 1}, SouthWest: {-1, 1},
	West: {-1, 0}, NorthWest: {-1, -1}, North: {0, -1}, NorthEast: {1, -1},
}

var directionNames = [...]string{
	"None", "East", "SouthEast", "South", "SouthWest", "West", "NorthWest", "North", "NorthEast", "Goal",
}

// Delta returns the change in X and Y of one step: each is -1, 0 or 1.
func (d Direction) Delta() (dx, dy int) {
	delta := deltas[d%16]
	return int(delta.x), int(delta.y)
}

// String returns the name of the constant.
func (d Direction) String() string {
	if d > Goal {
		return "Direction(" + strconv.Itoa(int(d)) + ")"
	}
	return directionNames[d]
}

// The lengths of the two kinds of step. Their ratio is a convergent of √2, so
// these integers rank two routes exactly as real lengths do, unless the routes'
// diagonal steps differ in number by straightStep or more.
const (
	straightStep = 470832
	diagonalStep = 665857
)

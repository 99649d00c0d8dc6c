package rigid

// A column is bodies that stand one on another. On soft contacts it bends, and
// buckles long before any of them gives by much. By Euler's rule, n bodies of
// height H in all, on contacts that reach w to each side, buckle under their own
// weight when the lowest sags by 7.8w²/(nH), and under a load on top at 2.5w²/(nH).

// LeastColumn is the fewest bodies that make a column.
const LeastColumn = 4

// ColumnSag returns how far the contacts of a column may give under its weight.
func ColumnSag(halfWidth, height, bodies int64) int64 {
	return max(2*halfWidth*halfWidth/max(bodies*height, 1), 1)
}

// Bearing is a level, flat contact that lies over or under the centre of one of its bodies.
type Bearing struct {
	Link         Link
	Lower, Upper int32 // bodies
	Grounded     bool  // Lower is not dynamic
	HalfWidth    int64
	Rise         int64 // from the lower body's centre to the upper one's
	Sag          int64 // under its load, while it is soft
}

// Column is bearings that share bodies, and that have to be stiffened.
type Column struct {
	Links []Link
	Sag   int64 // the most that they may give
}

// Columns finds the columns that could buckle. They may branch and meet again,
// as where two stand on one plank or carry one.
type Columns struct {
	Bearings []Bearing

	graph   Graph
	storeys []storey // by body
	seen    []bool   // by bearing
	queue   []int32
	links   []Link
	found   []Column
}

// storey is where a body is in its column, counted from the first that was reached.
type storey struct {
	level, height int64
	reached       bool
}

// Find returns the columns among the Bearings. They are valid until the next call.
func (c *Columns) Find(bodies int) []Column {
	stacked := 0
	for i := range c.Bearings {
		if !c.Bearings[i].Grounded {
			stacked++
		}
	}
	if stacked < LeastColumn-1 {
		return nil
	}
	c.storeys, c.seen = Resize(c.storeys, bodies), Resize(c.seen, len(c.Bearings))
	clear(c.storeys)
	clear(c.seen)
	c.graph.Reset(bodies, Link(len(c.Bearings)))
	for i := len(c.Bearings) - 1; i >= 0; i-- {
		c.graph.Prepend(Link(i), c.Bearings[i].Lower, c.Bearings[i].Upper)
	}
	c.links, c.found = Reserve(c.links[:0], len(c.Bearings)), c.found[:0]
	for i := range c.Bearings {
		if !c.seen[i] {
			c.measure(c.Bearings[i].Upper)
		}
	}
	return c.found
}

// measure walks the column that a body is part of, and keeps it if it is too soft.
func (c *Columns) measure(start int32) {
	var lowest, highest storey
	var sag int64
	first, halfWidth := len(c.links), int64(1)<<30
	c.queue, c.storeys[start].reached = append(c.queue[:0], start), true
	for next := 0; next < len(c.queue); next++ {
		body := c.queue[next]
		here := c.storeys[body]
		lowest.level, lowest.height = min(lowest.level, here.level), min(lowest.height, here.height)
		highest.level, highest.height = max(highest.level, here.level), max(highest.height, here.height)
		for at := c.graph.First(body); at != 0; at = c.graph.Next(at) {
			if c.seen[at.Link()] {
				continue
			}
			b := &c.Bearings[at.Link()]
			c.seen[at.Link()], c.links = true, append(c.links, b.Link)
			sag, halfWidth = max(sag, b.Sag), min(halfWidth, b.HalfWidth)
			other, there := b.Upper, storey{here.level + 1, here.height + b.Rise, true}
			if other == body {
				other, there = b.Lower, storey{here.level - 1, here.height - b.Rise, true}
			}
			if !b.Grounded && !c.storeys[other].reached {
				c.storeys[other], c.queue = there, append(c.queue, other)
			}
		}
	}
	if levels := highest.level - lowest.level + 1; levels >= LeastColumn {
		// Half of what a column's own weight allows leaves room for a load on top.
		allowed := ColumnSag(halfWidth, 2*(highest.height-lowest.height)*levels/(levels-1), levels)
		if sag > 2*allowed {
			c.found = append(c.found, Column{c.links[first:], allowed})
		}
	}
}

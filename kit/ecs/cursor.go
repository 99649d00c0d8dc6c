package ecs

import "unsafe"

// windowWords is how much of a selection is listed at a time: 1,024 rows, whose
// list stays in the first-level cache.
const windowWords = 16

// A rowList has room for a window's rows, and a mark after them.
type rowList [windowWords*wordBits + 1]Row

// A cursor walks a selection by listing its rows, a window at a time. Following a
// list takes no branch that depends on where the gaps are, which a CPU could not
// predict.
type cursor struct {
	// rows holds ^row in place of a row that has left the selection, and -1 at count.
	rows  rowList
	count int
	word  int // of the selection: the first that has yet to be listed
}

// at returns rows[n], for an n of at most count. It spares a tight loop the bounds check.
func (c *cursor) at(n int) Row { return *(*Row)(unsafe.Add(unsafe.Pointer(&c.rows), 4*n)) }

// seek returns the place of the first row from n on that is still selected, which
// may be in a later window, or -1 if there is none.
func (c *cursor) seek(selection bitset, n int) int {
	for {
		for ; n < c.count; n++ {
			if c.rows[n] >= 0 {
				return n
			}
		}
		if c.word == len(selection) {
			return -1
		}
		window := selection[c.word:min(c.word+windowWords, len(selection))]
		n, c.count = 0, list(&c.rows, window, Row(c.word*wordBits))
		c.rows[c.count] = -1
		c.word += len(window)
	}
}

// strike takes a row off the list, if it is on it.
func (c *cursor) strike(row Row) {
	at := 0
	for left := c.count; left > 1; left -= left / 2 {
		if middle := c.rows[at+left/2]; max(middle, ^middle) <= row {
			at += left / 2
		}
	}
	if at < c.count && row >= 0 && c.rows[at] == row {
		c.rows[at] = ^row
	}
}

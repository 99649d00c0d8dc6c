package codec

import (
	"slices"
	"strconv"
	"strings"
)

// A table keeps each entity in pieces: a row of several columns, with counters and spare rows
// around them. A diff folds the pieces, so that an entity which one side lacks is one difference.
//
// An id column makes its struct a table. Other layouts are described by the tags that package
// state lists, which play no part in hashes or encodings.
type role uint8

const (
	roleNone        role = iota
	roleBookkeeping      // follows from the rows, so it is reported only if nothing else in its table is
	roleBits             // a []uint64 with a bit for each row of its sibling slices that is in use
	roleOdd              // a []uint32 that is odd for each such row
	roleEntities         // a struct with roleBits, whose rows are those of all its siblings' columns
)

var roles = map[string]role{"bookkeeping": roleBookkeeping, "used-bits": roleBits, "used-if-odd": roleOdd, "slots": roleEntities}

// inTable reports whether the sequence c is a column beside an id column, or is that column.
func (c cursor) inTable() bool {
	return c.ids != nil && c.node.kind == kindSlice && c.ids.count == c.count()
}

// occupancy returns which rows of the struct c are in use, or nil if it does not say.
func (c cursor) occupancy() func(row int) bool {
	for i, f := range c.node.fields {
		switch {
		case f.role == roleEntities:
			return c.field(i).open().occupancy()
		case f.role == roleBits && f.node.kind == kindSlice && f.node.elem.scalar():
			words := c.field(i).column()
			return func(row int) bool {
				return row/64 < words.count && words.elem.bits(words.row(row/64).at)>>(row%64)&1 != 0
			}
		case f.role == roleOdd && f.node.kind == kindSlice && f.node.elem.scalar():
			counts := c.field(i).column()
			return func(row int) bool { return row < counts.count && counts.elem.bits(counts.row(row).at)&1 != 0 }
		}
	}
	return nil
}

// structs compares two structs folded. If that hides all their differences, it compares them as stored.
func (d *differ) structs(a, b cursor) {
	a, b = a.scoped(), b.scoped()
	if d.unfolded || d.inTable || !slices.ContainsFunc(a.node.fields, func(f field) bool { return f.role != roleNone }) {
		d.fields(a, b)
		return
	}
	before := d.reported
	d.inTable = true
	d.fields(a, b)
	if d.reported == before {
		d.unfolded = true
		d.fields(a, b)
	}
	d.inTable, d.unfolded = false, false
}

func (d *differ) fields(a, b cursor) {
	usedA, usedB := a.occupancy(), b.occupancy()
	defer func(outer func(int) bool) { d.oneSided = outer }(d.oneSided)
	for i, f := range a.node.fields {
		s, x, y := step{pattern: f.label()}, a.field(i), b.field(i)
		switch {
		case d.unfolded:
			d.within(s, x, y)
		case f.role == roleEntities && usedA != nil:
			d.entities(s, a, b, i)
			d.oneSided = func(row int) bool { return usedA(row) != usedB(row) }
			d.within(s, x, y)
		case f.role != roleNone:
		case usedA != nil && f.node.kind == kindSlice:
			d.slots(s, x.column(), y.column(), usedA, usedB)
		case i == a.node.id && a.ids != nil && x.open().node.kind == kindSlice:
			d.table = &[2]cursor{a, b}
			d.within(s, x, y)
			d.table = nil
		default:
			d.within(s, x, y)
		}
	}
}

// entities reports each row that is in use on one side only, by field i of the tables a and b.
func (d *differ) entities(s step, a, b cursor, i int) {
	usedA, usedB := a.occupancy(), b.occupancy()
	rows := 0
	for _, slots := range [...]cursor{a.field(i).open(), b.field(i).open()} {
		for j, f := range slots.node.fields {
			if f.role == roleBits {
				rows = max(rows, 64*slots.field(j).count())
			}
		}
	}
	d.path = append(d.path, s)
	for row := range rows {
		if usedA(row) && !usedB(row) {
			d.whole(step{pattern: "[*]", row: row}, 0, a, row)
		} else if usedB(row) && !usedA(row) {
			d.whole(step{pattern: "[*]", row: row}, 1, b, row)
		}
	}
	d.path = d.path[:len(d.path)-1]
}

// slots compares the rows in use of two columns, but for those of entities that one side lacks.
func (d *differ) slots(s step, a, b column, usedA, usedB func(row int) bool) {
	reported := d.oneSided
	d.path, d.oneSided = append(d.path, s), nil
	for row := range max(a.count, b.count) {
		x, y := cursor{node: a.elem}, cursor{node: b.elem}
		if row < a.count && usedA(row) {
			x = a.row(row)
		}
		if row < b.count && usedB(row) {
			y = b.row(row)
		}
		if (x.at != nil || y.at != nil) && (reported == nil || !reported(row)) {
			d.within(step{pattern: "[*]", row: row}, x, y)
		}
	}
	d.path, d.oneSided = d.path[:len(d.path)-1], reported
}

// whole reports a row of a table that only the given side has.
func (d *differ) whole(s step, side int, table cursor, row int) {
	if d.done {
		return
	}
	d.path = append(d.path, s)
	d.reported++
	d.report(func() Difference {
		texts := [2]string{absent, absent}
		texts[side] = "{" + shorten(strings.Join(table.cells(nil, "", row, table.occupancy() != nil, 0), ", ")) + "}"
		return Difference{d.pathText(), texts[0], texts[1]}
	})
	d.path = d.path[:len(d.path)-1]
}

// cells appends the name and value of a row in each column under c. In a slotted table the columns
// say which rows they have; in any other they are the slices that are as long as the ids.
func (c cursor) cells(texts []string, name string, row int, slotted bool, depth int) []string {
	switch n := c.node; {
	case n.kind == kindSlice && (slotted && row < c.count() || !slotted && c.inTable()):
		return append(texts, strings.TrimPrefix(name, ".")+": "+c.column().row(row).text())
	case n.kind == kindArray && slotted:
		for i, columns := 0, c.column(); i < columns.count; i++ {
			texts = columns.row(i).open().cells(texts, name+"["+strconv.Itoa(i)+"]", row, slotted, descend(n, depth))
		}
	case n.kind == kindStruct:
		used := c.occupancy()
		if depth > 0 && (n.id >= 0 || used != nil && (!slotted || !used(row))) {
			break
		}
		for i, f := range n.fields {
			if i != n.id && f.role == roleNone {
				texts = c.field(i).open().cells(texts, name+f.label(), row, slotted, descend(n, depth))
			}
		}
	}
	return texts
}

package codec

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"unsafe"
)

// A Difference is one value that two states disagree on. Its texts are safe to print.
type Difference struct {
	Path string // such as Fighters[0].Health
	A, B string // "absent" where one state lacks the element
}

// A Group sums up the differences whose paths are the same but for their indexes.
type Group struct {
	Pattern string // such as Zombies.Health[*]
	Count   int
	First   []Difference
}

// Diff returns the first differences between a and b, in field order: at most limit, or all if
// limit is not positive. There are none exactly when the two encode alike. An entity that only one
// side has is one difference, whatever the number of its columns.
func (p *Plan) Diff(a, b any, limit int) []Difference {
	return new(differ).first(p.cursor(a), p.cursor(b), limit)
}

// DiffStored is Diff with nothing folded or left out, for marking a state's tree.
func (p *Plan) DiffStored(a, b any, limit int) []Difference {
	return (&differ{unfolded: true}).first(p.cursor(a), p.cursor(b), limit)
}

func (d *differ) first(a, b cursor, limit int) (found []Difference) {
	d.report = func(spell func() Difference) {
		found = append(found, spell())
		d.done = len(found) == limit
	}
	d.compare(a, b)
	return found
}

// Compare counts Diff's differences between a and b by group, up to about four million,
// and spells out the first few of each.
func (p *Plan) Compare(a, b any, examples int) []Group {
	var groups []Group
	var pattern []byte
	places := map[string]int{}
	d := differ{}
	d.report = func(spell func() Difference) {
		pattern = pattern[:0]
		for _, s := range d.path {
			pattern = append(pattern, s.pattern...)
		}
		i, known := places[string(pattern)]
		if !known {
			i, places[string(pattern)] = len(groups), len(groups)
			groups = append(groups, Group{Pattern: joinPath([]string{string(pattern)})})
		}
		groups[i].Count++
		if len(groups[i].First) < examples {
			groups[i].First = append(groups[i].First, spell())
		}
	}
	d.compare(p.cursor(a), p.cursor(b))
	return groups
}

// maxCounted bounds the time that two hostile states can take. Past this many differences, a sequence
// is followed only to its first row that differs.
const maxCounted = 1 << 22

// A step is one part of a path. A row's label is worked out only if it gets printed.
type step struct {
	pattern string
	key     cursor // the row's id or map key, if it has one
	row     int
}

func (s step) label() string {
	switch {
	case s.pattern != "[*]":
		return s.pattern
	case s.key.at != nil:
		return "[" + s.key.text() + "]"
	}
	return "[" + strconv.Itoa(s.row) + "]"
}

type differ struct {
	path     []step
	report   func(spell func() Difference)
	reported int
	done     bool
	matched  struct {
		a, b  *column
		pairs []pair
	}

	unfolded, inTable bool
	table             *[2]cursor         // whose id column is next to be compared
	oneSided          func(row int) bool // the entities that have been reported whole
}

func (d *differ) pathText() string {
	labels := make([]string, len(d.path))
	for i, s := range d.path {
		labels[i] = s.label()
	}
	return joinPath(labels)
}

func (d *differ) difference(a, b cursor) Difference {
	found := Difference{d.pathText(), a.text(), b.text()}
	if found.A == found.B && a.at != nil && b.at != nil {
		found.A, found.B = found.A+a.detail(b), found.B+b.detail(a)
	}
	return found
}

// detail tells c from another value that prints the same.
func (c cursor) detail(other cursor) string {
	if raw := c.rawText(); raw != other.rawText() {
		return " (" + raw + ")"
	}
	if c.node.scalar() {
		return fmt.Sprintf(" (bits %#x)", c.node.bits(c.at))
	}
	_, hash := hashValue(nil, c.node, c.at, rehashing, 0)
	return fmt.Sprintf(" (hash %016x)", hash)
}

func (d *differ) differ(a, b cursor) {
	d.reported++
	d.report(func() Difference { return d.difference(a, b) })
}

func (d *differ) within(s step, a, b cursor) {
	if d.done || a.at != nil && b.at != nil && sameBytes(a.node, a.at, b.at, 1) {
		return
	}
	descend(a.node, len(d.path)/4)
	d.path = append(d.path, s)
	d.compare(a, b)
	d.path = d.path[:len(d.path)-1]
}

// sameBytes is a quick test that count values are equal. It may miss that they are.
func sameBytes(n *node, a, b unsafe.Pointer, count int) bool {
	size := n.size * uintptr(count)
	return n.flat && bytes.Equal(bytesAt(a, size), bytesAt(b, size))
}

func (d *differ) compare(a, b cursor) {
	a, b = a.open(), b.open()
	switch n := a.node; {
	case a.at == nil || b.at == nil || n != b.node:
		d.differ(a, b)
	case a.at == b.at || n.kind == kindPointer || n.kind == kindImmutable: // shared, or both nil
	case n.scalar():
		if n.bits(a.at) != n.bits(b.at) {
			d.differ(a, b)
		}
	case a.leaf():
		if !bytes.Equal(appendValue(nil, n, a.at, writing, 0), appendValue(nil, n, b.at, writing, 0)) {
			d.differ(a, b)
		}
	case n.kind == kindStruct:
		d.structs(a, b)
	case n.kind == kindMap:
		d.maps(a, b)
	default:
		d.sequences(a, b)
	}
}

func (d *differ) maps(a, b cursor) {
	n := a.node
	if n.at(a.at).IsNil() != n.at(b.at).IsNil() {
		d.differ(a, b)
		return
	}
	left, right := n.entries(a.at).sort(), n.entries(b.at).sort()
	for i, j := 0, 0; i < left.len() || j < right.len(); {
		order := -1
		if i == left.len() {
			order = 1
		} else if j < right.len() {
			order = compareKeys(n.key, left.key(i), right.key(j))
		}
		key, x, y := cursor{node: n.key}, cursor{node: n.elem}, cursor{node: n.elem}
		if order <= 0 {
			key.at, x.at, i = left.key(i), left.value(i), i+1
		}
		if order >= 0 {
			key.at, y.at, j = right.key(j), right.value(j), j+1
		}
		d.within(step{pattern: "[*]", key: key}, x, y)
	}
}

// A pair holds the rows that one id has on each side, or -1.
type pair struct{ a, b int }

func (d *differ) sequences(a, b cursor) {
	left, right, table := a.column(), b.column(), d.table
	d.table = nil
	if left.count == right.count && sameBytes(left.elem, left.first, right.first, left.count) && sameIDs(a.ids, b.ids) {
		return
	}
	row := func(c column, i int) cursor {
		if i < 0 || i >= c.count {
			return cursor{node: c.elem}
		}
		return c.row(i)
	}
	if idA, idB := a.rowIDs(), b.rowIDs(); idA != nil && idB != nil {
		before := d.reported
		pairs := d.match(a, b)
		folded := !d.unfolded && a.inTable() && b.inTable()
		for _, p := range pairs {
			s := step{pattern: "[*]"}
			if p.a >= 0 {
				s.key = idA(p.a)
			} else {
				s.key = idB(p.b)
			}
			switch {
			case !folded || p.a >= 0 && p.b >= 0:
				d.within(s, row(left, p.a), row(right, p.b))
			case table == nil: // the id column reports the whole row
			case p.a >= 0:
				d.whole(s, 0, table[0], p.a)
			default:
				d.whole(s, 1, table[1], p.b)
			}
		}
		// The same rows in another order are a difference too: once, where the ids are.
		ownsIDs := table != nil || !folded && (a.ids == nil || a.ids.count != left.count || a.ids.first == left.first)
		if i := slices.IndexFunc(pairs, func(p pair) bool { return p.a != p.b }); i >= 0 && ownsIDs && d.reported == before {
			d.within(step{pattern: " (the id in row " + strconv.Itoa(i) + ")"}, idA(i), idB(i))
		}
		return
	}
	before := d.reported
	for i := range max(left.count, right.count) {
		d.within(step{pattern: "[*]", row: i}, row(left, i), row(right, i))
		if d.done || d.reported > max(before, maxCounted) {
			break
		}
	}
}

func sameIDs(a, b *column) bool {
	return a == nil || b == nil || a.count == b.count && sameBytes(a.elem, a.first, b.first, a.count)
}

// match pairs the rows of two sequences by id. Sibling columns share the result.
func (d *differ) match(a, b cursor) []pair {
	countA, countB := a.count(), b.count()
	shared := a.ids != nil && b.ids != nil && a.ids.count == countA && b.ids.count == countB
	if shared && d.matched.a == a.ids && d.matched.b == b.ids {
		return d.matched.pairs
	}
	idA, idB := a.rowIDs(), b.rowIDs()
	var buffer []byte
	key := func(id cursor) []byte {
		buffer = appendValue(buffer[:0], id.node, id.at, writing, 0)
		return buffer
	}
	pairs := make([]pair, countA)
	var extra []pair
	waiting := map[string][]int{} // rows of a, by id, that are not in the same place in b
	inPlace := func(i int) bool {
		if i >= min(countA, countB) {
			return false
		}
		x := idA(i)
		return sameBytes(x.node, x.at, idB(i).at, 1)
	}
	for i := range countA {
		pairs[i] = (pair{i, i})
		if !inPlace(i) {
			id := string(key(idA(i)))
			pairs[i].b, waiting[id] = -1, append(waiting[id], i)
		}
	}
	for i := range countB {
		if inPlace(i) {
			continue
		}
		if rows := waiting[string(key(idB(i)))]; len(rows) > 0 {
			pairs[rows[0]].b, waiting[string(buffer)] = i, rows[1:]
		} else {
			extra = append(extra, pair{-1, i})
		}
	}
	pairs = append(pairs, extra...)
	if shared {
		d.matched.a, d.matched.b, d.matched.pairs = a.ids, b.ids, pairs
	}
	return pairs
}

package ecs

import (
	"iter"
	"slices"
)

// Query selects entities by the components that they have. Make one with
// [World.Query] where it is used; it is not state. Running it allocates nothing.
type Query struct {
	table         *table
	with, without []AnyColumn
}

// Without narrows the query to entities that have none of these columns.
func (q Query) Without(columns ...AnyColumn) Query {
	if q.without != nil {
		columns = slices.Concat(q.without, columns)
	}
	q.without = columns
	return q
}

// All yields the selected rows in rising order.
//
// The selection is made when the loop starts. The body may spawn, despawn, set
// and remove anything, and run other loops. Nothing is added to the selection,
// and an entity leaves it by being despawned or losing a required component.
func (q Query) All() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		loop := q.begin()
	rows:
		for n := loop.seek(0); n >= 0; n = loop.seek(n) {
			// The next row is fetched before the body runs, or the CPU would hold
			// that load back until it knew where the body's stores go.
			for row := loop.cursor.at(n); loop.cursor.at(n) >= 0; {
				n++
				next := loop.cursor.at(n)
				if !yield(row) {
					break rows
				}
				row = next
			}
		}
		q.table.end(loop)
	}
}

// Count returns the number of selected entities.
func (q Query) Count() int {
	loop := q.begin()
	defer q.table.end(loop)
	return loop.rows.count()
}

// loop is one run of a query.
type loop struct {
	rows     bitset // still selected
	required []AnyColumn
	running  bool
	cursor   cursor
}

func (l *loop) seek(n int) int { return l.cursor.seek(l.rows, n) }

// drop takes a row out of the selection.
func (l *loop) drop(row Row) {
	l.rows.remove(row)
	l.cursor.strike(row)
}

func (q Query) begin() *loop {
	t := q.table
	l := t.start()
	l.required = append(l.required, q.with...)
	l.rows = append(l.rows, t.slots.Read().Live...)
	l.rows.subtract(t.held)
	for _, column := range q.with {
		l.rows.intersect(column.present())
	}
	for _, column := range q.without {
		l.rows.subtract(column.present())
	}
	return l
}

// start returns an empty loop. Inside a parallel loop the table is shared and
// nothing can leave a selection, so the table is not told.
func (t *table) start() *loop {
	if t.parallel {
		return new(loop)
	}
	t.running++
	idle := slices.IndexFunc(t.loops, func(l *loop) bool { return !l.running })
	if idle < 0 {
		idle, t.loops = len(t.loops), append(t.loops, new(loop))
	}
	t.loops[idle].running = true
	return t.loops[idle]
}

func (t *table) end(l *loop) {
	if !l.running {
		return
	}
	l.rows, l.required, l.running = l.rows[:0], l.required[:0], false
	l.cursor.count, l.cursor.word = 0, 0
	t.running--
	if t.running == 0 {
		t.release()
	}
}

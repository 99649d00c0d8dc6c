package ecs

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/state"
)

// MaxEntities is the most entities that a world can hold at once.
const MaxEntities = 1 << 24

// Row is where a live entity's components are, in every column. A later entity
// reuses it, so keep an [ID] to refer to an entity on another tick.
type Row int32

// ID names one entity for good: its row, and how many entities have had that
// row. An id comes round again only after 2³² reuses of its row. The zero ID
// names none.
type ID uint64

const generationShift = 32

// String returns the id as "412v3": the third entity to have row 412.
func (id ID) String() string {
	if id == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", uint32(id), uint32(id>>generationShift))
}

// StateNotation lets tools that lack the game's code show an id as String does.
func (ID) StateNotation() state.Notation { return state.Notation{GenerationStep: 1} }

// slots says which rows are in use. Its length is a whole number of words.
type slots struct {
	Live        bitset `lockstep:"used-bits"`
	Generations []uint32
	Cursor      Row   `lockstep:"bookkeeping"` // every row below is in use
	Count       int32 `lockstep:"bookkeeping"`
}

// table is the part of a world that doesn't depend on its columns' types.
type table struct {
	slots   *state.Tracked[slots]
	columns []AnyColumn

	loops    []*loop // running ones, and idle ones whose memory is reused
	running  int
	parallel bool

	// held are the rows spawned or despawned since the outermost loop began.
	// Until it ends they join no query and are not given out again.
	held     bitset
	heldRows []Row
}

func (t *table) spawn() Row {
	t.mustBeSerial("Spawn")
	s := t.slots.Write()
	row := t.firstFree(s)
	if int(row) == len(s.Generations) {
		if row == MaxEntities {
			panic(fmt.Sprintf("ecs: a world holds at most %d entities; check Len before Spawn", MaxEntities))
		}
		// Grow by a quarter only, since spare rows are hashed and copied too.
		words := min(len(s.Live)+len(s.Live)/4+1, MaxEntities/wordBits)
		s.Live, s.Generations = grown(s.Live, words), grown(s.Generations, words*wordBits)
		if t.running == 0 {
			t.growColumns()
		}
	}
	// A Set through a dead entity's row must not become the new one's component.
	t.removeComponents(row)
	s.Live.add(row)
	s.Generations[row] = max(s.Generations[row]+1, 1)
	s.Cursor = row + 1
	s.Count++
	t.hold(row)
	return row
}

// firstFree returns the number of rows if none is free.
func (t *table) firstFree(s *slots) Row {
	for i := int(s.Cursor) / wordBits; i < len(s.Live); i++ {
		free := ^s.Live[i]
		if i < len(t.held) {
			free &^= t.held[i]
		}
		if free != 0 {
			return lowestRow(i, free)
		}
	}
	return Row(len(s.Generations))
}

func (t *table) despawn(row Row) {
	t.mustBeSerial("Despawn")
	if !t.slots.Read().Live.has(row) {
		return
	}
	s := t.slots.Write()
	s.Live.remove(row)
	s.Count--
	if t.running == 0 {
		s.Cursor = min(s.Cursor, row)
	}
	t.removeComponents(row)
	t.hold(row)
	for _, loop := range t.loops {
		loop.drop(row)
	}
}

func (t *table) remove(row Row, column AnyColumn) {
	t.mustBeSerial("Remove")
	column.remove(row)
	for _, loop := range t.loops {
		if slices.Contains(loop.required, column) {
			loop.drop(row)
		}
	}
}

func (t *table) removeComponents(row Row) {
	for _, column := range t.columns {
		column.remove(row)
	}
}

func (t *table) growColumns() {
	for _, column := range t.columns {
		column.grow(len(t.slots.Read().Generations))
	}
}

func (t *table) hold(row Row) {
	if t.running == 0 {
		return
	}
	if words := len(t.slots.Read().Live); len(t.held) < words {
		t.held = grown(t.held, words)
	}
	t.held.add(row)
	t.heldRows = append(t.heldRows, row)
}

// release ends the holds of the outermost loop.
func (t *table) release() {
	if len(t.heldRows) == 0 {
		return
	}
	s := t.slots.Write()
	for _, row := range t.heldRows {
		t.held.remove(row)
		if !s.Live.has(row) {
			s.Cursor = min(s.Cursor, row)
		}
	}
	t.heldRows = t.heldRows[:0]
	t.growColumns()
}

func (t *table) mustBeSerial(method string) {
	if t.parallel {
		panic("ecs: " + method + " in a parallel loop; return what should happen from Collect, and do it afterwards")
	}
}

func (s *slots) validate() error {
	rows := len(s.Generations)
	if rows > MaxEntities || rows != len(s.Live)*wordBits {
		return fmt.Errorf("ecs: a world has %d rows but marks %d; the limit is %d", rows, len(s.Live)*wordBits, MaxEntities)
	}
	if live := s.Live.count(); live != int(s.Count) {
		return fmt.Errorf("ecs: a world counts %d entities but marks %d", s.Count, live)
	}
	if s.Cursor < 0 || int(s.Cursor) > rows {
		return fmt.Errorf("ecs: the cursor is at row %d of %d", s.Cursor, rows)
	}
	for i, generation := range s.Generations {
		if live := s.Live.has(Row(i)); live && generation == 0 {
			return fmt.Errorf("ecs: the entity in row %d has no generation", i)
		} else if !live && Row(i) < s.Cursor {
			return fmt.Errorf("ecs: row %d is free, but below the cursor", i)
		}
	}
	return nil
}

package ecs

import (
	"fmt"
	"reflect"

	"github.com/lockstep/lockstep/state"
)

// World is a set of entities and their components. C is a struct whose fields
// are all exported Columns, or structs or arrays of them; anything else panics
// on first use. The zero World is empty and ready.
//
// A world is for one goroutine at a time, even to query it, except inside
// [Query.Parallel] and [Collect]. Assigning a World doesn't copy its entities.
type World[C any] struct {
	contents contents[C]
	table    table
}

type contents[C any] struct {
	Entities state.Tracked[slots] `lockstep:"slots"`
	Columns  C                    `lockstep:"inline"`
}

// Columns returns the world's components.
func (w *World[C]) Columns() *C { return &w.contents.Columns }

// Len returns the number of entities.
func (w *World[C]) Len() int { return int(w.contents.Entities.Read().Count) }

// Spawn makes an entity with no components in the lowest free row. It panics
// beyond [MaxEntities].
//
// During a loop, the entity and its components can be used at once, but no
// query yields it until the outermost loop has ended.
func (w *World[C]) Spawn() Row { return w.bound().spawn() }

// Despawn destroys the entity in a row, if there is one, with its components.
// Running loops skip it, and its row is not reused until they have ended.
func (w *World[C]) Despawn(row Row) { w.bound().despawn(row) }

// Remove takes a component from the entity in a row, if it has it. Running
// loops that require the component skip the entity.
func (w *World[C]) Remove(row Row, column AnyColumn) { w.bound().remove(row, column) }

// ID returns the id of the entity in a row, or zero if there is none.
func (w *World[C]) ID(row Row) ID {
	s := w.contents.Entities.Read()
	if !s.Live.has(row) {
		return 0
	}
	return ID(s.Generations[row])<<generationShift | ID(row)
}

// Find returns an entity's row. Any id is safe to pass, such as one from a
// command: if it names no live entity, ok is false and the row is -1, in which
// no column has a component.
func (w *World[C]) Find(id ID) (row Row, ok bool) {
	row = Row(uint32(id))
	if id == 0 || w.ID(row) != id {
		return -1, false
	}
	return row, true
}

// Query selects the entities that have all of these columns of the world.
// With none, it selects every entity.
func (w *World[C]) Query(with ...AnyColumn) Query { return Query{table: w.bound(), with: with} }

// bound returns the table, which holds pointers into w and so is rebuilt
// whenever w is new or has moved.
func (w *World[C]) bound() *table {
	if w.table.slots != &w.contents.Entities {
		w.bind()
	}
	return &w.table
}

func (w *World[C]) bind() {
	columns := appendColumns(nil, reflect.ValueOf(w.Columns()).Elem(), reflect.TypeFor[C]().Name())
	w.table = table{slots: &w.contents.Entities, columns: columns}
}

func appendColumns(columns []AnyColumn, value reflect.Value, path string) []AnyColumn {
	if !value.CanInterface() {
		panic("ecs: the field " + path + " is not exported")
	}
	if column, ok := value.Addr().Interface().(AnyColumn); ok {
		return append(columns, column)
	}
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			columns = appendColumns(columns, value.Field(i), path+"."+value.Type().Field(i).Name)
		}
	case reflect.Array:
		for i := range value.Len() {
			columns = appendColumns(columns, value.Index(i), path+"[]")
		}
	default:
		panic(fmt.Sprintf("ecs: the field %s is a %s; make it an ecs.Column, or move it out of the world", path, value.Type()))
	}
	return columns
}

// StateForm implements [state.Former].
func (w *World[C]) StateForm() (form any, version int) { return &w.contents, 1 }

// StateRestored implements [state.Former].
func (w *World[C]) StateRestored() {
	if w.table.running != 0 { // a loop was abandoned by a panic
		w.table = table{}
	}
}

// StateLoaded implements [state.Former].
func (w *World[C]) StateLoaded() error {
	s := w.contents.Entities.Read()
	if err := s.validate(); err != nil {
		return err
	}
	for _, column := range w.bound().columns {
		// A column with no rows is one that the game gained after this was saved.
		if words := len(column.present()); words != 0 && words != len(s.Live) {
			return fmt.Errorf("ecs: a column has %d rows in a world of %d", words*wordBits, len(s.Generations))
		}
	}
	w.table.growColumns()
	return nil
}

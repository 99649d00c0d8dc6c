package state

import "github.com/lockstep/lockstep/internal/platform/cell"

// Immutable holds a value that never changes. Snapshots share it and it is hashed once, so its
// size costs nothing per tick. To change it, freeze a new value. The zero Immutable holds nothing.
type Immutable[T any] struct {
	cell cell.Immutable[T]
}

// Freeze takes ownership of v. Nothing reachable from v may be written afterwards.
func Freeze[T any](v T) Immutable[T] {
	return Immutable[T]{cell.Immutable[T]{Frozen: &cell.Frozen[T]{Value: v}}}
}

// Get returns the value for reading, or nil if there is none.
func (m Immutable[T]) Get() *T {
	if m.cell.Frozen == nil {
		return nil
	}
	return &m.cell.Frozen.Value
}

// Tracked holds a value that saving and hashing skip while it has not been written.
// The zero Tracked holds the zero T.
type Tracked[T any] struct {
	cell cell.Tracked[T]
}

// Read returns the value for reading only. A write through it would be missed by snapshots and
// hashes; the sync test reports one.
func (t *Tracked[T]) Read() *T { return &t.cell.Value }

// Write returns the value for writing. Call it again in every tick that writes: the pointer, and
// any slice reached through it, is good for writing only until the current step ends.
func (t *Tracked[T]) Write() *T {
	t.cell.Mark.Clear()
	return &t.cell.Value
}

// Former is implemented, on a pointer receiver, by a type whose logical contents are only part of
// it. That part, its form, is saved, hashed and compared. The rest (indexes, caches) is left alone
// by a copy and zeroed by loading.
//
// A struct may not inherit these methods from an embedded field, since its other fields would be
// dropped: give that field a name.
type Former interface {
	// StateForm returns a pointer to the form, which must lie inside the receiver. It is called
	// once, on a zero value, to learn the layout. Raise the version when stored fields change
	// their meaning: a save of another version is not loaded into it.
	StateForm() (form any, version int)

	// StateRestored is called after a copy has overwritten the form, which may be several times
	// per tick. It drops or rebuilds whatever was derived from the old contents.
	StateRestored()

	// StateLoaded is called after the form was decoded from bytes that may be hostile. It
	// validates the form, then rebuilds whatever is derived from it.
	StateLoaded() error
}

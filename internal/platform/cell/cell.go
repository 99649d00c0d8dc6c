// Package cell is the storage of state.Tracked and state.Immutable. Package state wraps these
// types for games, and the codec keeps its notes in them.
package cell

import (
	"sync"
	"sync/atomic"
)

// Tracked is a value with a Mark.
type Tracked[T any] struct {
	Mark  Mark
	Value T
}

// Immutable refers to a value that never changes, or to none.
type Immutable[T any] struct{ Frozen *Frozen[T] }

// Frozen is the value that all copies of an Immutable share.
type Frozen[T any] struct {
	Hash  atomic.Uint64 // zero until it is first hashed
	Value T
}

func (Tracked[T]) tracked()     {}
func (Immutable[T]) immutable() {}

// AnyTracked is implemented by Tracked alone, and AnyImmutable by Immutable alone.
type (
	AnyTracked   interface{ tracked() }
	AnyImmutable interface{ immutable() }
)

// A Mark is what the codec remembers about a value. Two values with the same version have the same
// contents. A version or a hash of zero is unknown.
type Mark struct{ version, hash uint64 }

// Copying and hashing fill in the marks of a state that they otherwise only read, perhaps from
// several goroutines. A lock serves where atomics can't: a Mark is not 8-aligned on 32-bit CPUs.
var (
	marks       sync.Mutex
	lastVersion uint64
)

// Clear forgets everything, as a write to the value must.
func (m *Mark) Clear() { *m = Mark{} }

// Follow makes m the mark of a copy of source's value. It reports whether m's value is that already.
func (m *Mark) Follow(source *Mark) (same bool) {
	marks.Lock()
	defer marks.Unlock()
	if source.version == 0 {
		lastVersion++
		source.version = lastVersion
	}
	same = m.version == source.version
	if !same || source.hash != 0 {
		*m = *source
	}
	return same
}

// Hash returns the hash that was remembered, or zero.
func (m *Mark) Hash() uint64 {
	marks.Lock()
	defer marks.Unlock()
	return m.hash
}

// Remember keeps the value's hash until the next Clear.
func (m *Mark) Remember(hash uint64) {
	marks.Lock()
	defer marks.Unlock()
	m.hash = hash
}

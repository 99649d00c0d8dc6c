package codec

import "sync"

// mark mirrors the head of a state.Tracked, which Write zeroes. Two values with the same non-zero
// version have the same contents. A zero hash is unknown.
type mark struct {
	version, hash uint64
}

// Copy and Hash fill in the marks of a state that they otherwise only read, perhaps from several
// goroutines. A lock serves where atomics can't: a mark is not 8-aligned on 32-bit CPUs.
var (
	marks       sync.Mutex
	lastVersion uint64
)

// stamped gives m a version if it has none, and returns it.
func (m *mark) stamped() mark {
	marks.Lock()
	defer marks.Unlock()
	if m.version == 0 {
		lastVersion++
		m.version = lastVersion
	}
	return *m
}

func (m *mark) knownHash() uint64 {
	marks.Lock()
	defer marks.Unlock()
	return m.hash
}

func (m *mark) remember(hash uint64) {
	marks.Lock()
	defer marks.Unlock()
	m.hash = hash
}

package directory

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"
)

// StoreLife is how long a Store keeps a value after its last write.
const StoreLife = 72 * time.Hour

// A Store keeps small values through the crash of a node, and is safe for concurrent use.
// A key is words of letters, digits, - and _, with dots between them.
type Store interface {
	// Create fails with ErrConflict if the key has a value.
	Create(ctx context.Context, key string, value []byte) error
	Set(ctx context.Context, key string, value []byte) error
	Get(ctx context.Context, key string) (value []byte, found bool, err error)
	// Remove fails with ErrConflict if the key has none, so of several callers one succeeds.
	Remove(ctx context.Context, key string) error
	// Keys lists those that begin with a word.
	Keys(ctx context.Context, first string) ([]string, error)
}

// MemoryStore is the Store of a relay that was given nowhere to keep things. The zero value is empty.
type MemoryStore struct {
	mu      sync.Mutex
	values  map[string]dated
	sweptAt time.Time
}

type dated struct {
	value []byte
	at    time.Time
}

func (m *MemoryStore) Create(_ context.Context, key string, value []byte) error {
	return m.put(key, value, false)
}

func (m *MemoryStore) Set(_ context.Context, key string, value []byte) error {
	return m.put(key, value, true)
}

func (m *MemoryStore) put(key string, value []byte, replace bool) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, found := m.values[key]; found && !replace {
		return ErrConflict
	}
	if m.values == nil {
		m.values = map[string]dated{}
	}
	now := time.Now()
	if now.Sub(m.sweptAt) > time.Hour {
		m.sweptAt = now
		maps.DeleteFunc(m.values, func(_ string, d dated) bool { return now.Sub(d.at) > StoreLife })
	}
	m.values[key] = dated{value, now}
	return nil
}

func (m *MemoryStore) Get(_ context.Context, key string) ([]byte, bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	d, found := m.values[key]
	return d.value, found, nil
}

func (m *MemoryStore) Remove(_ context.Context, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, found := m.values[key]; !found {
		return ErrConflict
	}
	delete(m.values, key)
	return nil
}

func (m *MemoryStore) Keys(_ context.Context, first string) (keys []string, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.values {
		if strings.HasPrefix(key, first+".") {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

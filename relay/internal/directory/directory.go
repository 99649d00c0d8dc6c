// Package directory is where relays record which of them owns each room.
package directory

import (
	"context"
	"errors"
	"sync"
	"time"
)

// RenewInterval is how often an owner must write a room's entry to keep it.
const RenewInterval = 30 * time.Second

// ErrConflict says that an entry is no longer at the revision given.
var ErrConflict = errors.New("another relay changed the room's entry")

// A Node is one running relay.
type Node struct {
	// ID is new for each process.
	ID string

	// Address is the invite that reaches this node and no other.
	Address string

	Load     int
	Draining bool
}

// Health is what one node can tell of another's lease.
type Health uint8

const (
	Alive Health = iota
	// Overdue nodes are about to be either alive or dead.
	Overdue
	Dead
)

// A Directory is safe for concurrent use. Only methods with a context block.
type Directory interface {
	// Shared reports whether other nodes may use this directory.
	Shared() bool

	// Join starts this node's lease. The directory calls describe whenever it
	// renews it, and list when another node asks for our public rooms.
	Join(describe func() Node, list func(game string) []string)

	// Others lists the live nodes, not counting this one.
	Others() []Node

	// Find returns a node, whose Address is empty if it has never been heard of.
	Find(id string) (Node, Health)

	// Err says why the directory cannot be used at present, or is nil.
	Err() error

	// Lapsed reports whether others may lately have taken this node for dead.
	Lapsed() bool

	// Listings gathers the other nodes' public rooms.
	Listings(ctx context.Context, game string) []string

	// Get returns revision 0 for a room that is absent.
	Get(ctx context.Context, code string) (entry []byte, revision uint64, err error)

	// Put and Delete fail with ErrConflict unless revision is the present one.
	Put(ctx context.Context, code string, entry []byte, revision uint64) (uint64, error)
	Delete(ctx context.Context, code string, revision uint64) error

	// Store returns the cluster's, or else one in memory.
	Store() Store
	// Answer, before Join, sets what answers the questions that other nodes Ask of this one.
	Answer(func(question []byte) []byte)
	Ask(ctx context.Context, node string, question []byte) ([]byte, error)

	// Close ends this node's lease.
	Close()
}

// A Handle lets a public type hold a Directory without showing it. The type
// embeds one, and is then a Holder.
type Handle struct{ directory Directory }

func (h *Handle) handle() *Handle { return h }

// A Holder is a type that embeds a Handle.
type Holder interface{ handle() *Handle }

// Attach puts d in the holder.
func Attach(holder Holder, d Directory) { holder.handle().directory = d }

// Of returns the holder's Directory or, if it has none, a new Memory.
func Of(holder Holder) Directory {
	if d := holder.handle().directory; d != nil {
		return d
	}
	return new(Memory)
}

// Memory is the directory of a relay on its own. The zero value is empty.
type Memory struct {
	mu       sync.Mutex
	entries  map[string]stored
	revision uint64
}

type stored struct {
	entry    []byte
	revision uint64
}

func (*Memory) Close()                                       {}
func (*Memory) Shared() bool                                 { return false }
func (*Memory) Join(func() Node, func(game string) []string) {}
func (*Memory) Others() []Node                               { return nil }
func (*Memory) Find(string) (Node, Health)                   { return Node{}, Dead }
func (*Memory) Err() error                                   { return nil }
func (*Memory) Lapsed() bool                                 { return false }
func (*Memory) Listings(context.Context, string) []string    { return nil }

func (*Memory) Store() Store               { return new(MemoryStore) }
func (*Memory) Answer(func([]byte) []byte) {}

func (*Memory) Ask(context.Context, string, []byte) ([]byte, error) {
	return nil, errors.New("there are no other nodes")
}

func (m *Memory) Get(_ context.Context, code string) ([]byte, uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.entries[code].entry, m.entries[code].revision, nil
}

func (m *Memory) Put(_ context.Context, code string, entry []byte, revision uint64) (uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries[code].revision != revision {
		return 0, ErrConflict
	}
	if m.entries == nil {
		m.entries = map[string]stored{}
	}
	m.revision++
	m.entries[code] = stored{entry, m.revision}
	return m.revision, nil
}

func (m *Memory) Delete(_ context.Context, code string, revision uint64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries[code].revision != revision {
		return ErrConflict
	}
	delete(m.entries, code)
	return nil
}

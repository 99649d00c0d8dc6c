package ecs

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/state"
	"github.com/lockstep/lockstep/state/deep"
)

// Errors about a template's key, for [errors.Is].
var (
	ErrNotFound   = errors.New("is not registered")
	ErrRegistered = errors.New("is already registered")
)

// Templates holds descriptions of entities by key. T is the game's own plain
// type. The zero value is empty and ready.
//
// Keep it in the state. Templates that ship with the game are registered when
// the state is made, and their [Templates.Fingerprint] belongs in the game's
// content fingerprint, so that a peer with other data is refused when it joins.
// A command's handler may register more during the match, and keyframes carry
// them to whoever joins later.
type Templates[T any] struct {
	entries state.Tracked[[]entry[T]] // in order of keys
}

type entry[T any] struct {
	Key      string `lockstep:"id"`
	Template T      `lockstep:"inline"`
}

// Register stores a deep copy of a template. It refuses a key that is empty or
// taken ([ErrRegistered]), and a T that can't be part of a state.
func (t *Templates[T]) Register(key string, template T) error {
	if err := deep.Check[T](); err != nil {
		return fmt.Errorf("ecs: template %.64q: %w", key, err)
	}
	if key == "" {
		return errors.New("ecs: a template needs a key")
	}
	at, taken := t.search(key)
	if taken {
		return fmt.Errorf("ecs: template %.64q %w; unregister it first", key, ErrRegistered)
	}
	entries := t.entries.Write()
	*entries = slices.Insert(*entries, at, entry[T]{key, deep.Copy(&template)})
	return nil
}

// Unregister forgets a template, and reports whether there was one. Entities
// made from it are untouched.
func (t *Templates[T]) Unregister(key string) bool {
	at, found := t.search(key)
	if found {
		entries := t.entries.Write()
		*entries = slices.Delete(*entries, at, at+1)
	}
	return found
}

// Get returns a deep copy of a template, which shares no memory with the state.
func (t *Templates[T]) Get(key string) (template T, ok bool) {
	at, found := t.search(key)
	if !found {
		return template, false
	}
	return deep.Copy(&(*t.entries.Read())[at].Template), true
}

// Keys yields the keys in sorted order.
func (t *Templates[T]) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		// Searching afresh lets the loop's body register and unregister.
		for at := 0; at < len(*t.entries.Read()); {
			key := (*t.entries.Read())[at].Key
			if !yield(key) {
				return
			}
			at, _ = t.search(key + "\x00")
		}
	}
}

// Fingerprint returns a hash of every key and template. It is the same on every
// CPU, and whatever the order in which they were registered.
func (t *Templates[T]) Fingerprint() uint64 { return deep.Hash(t.entries.Read()) }

// Template is a type whose values can furnish an entity in a [World] of C.
type Template[C any] interface {
	// Apply sets the components of the new entity in a row.
	Apply(columns *C, row Row)
}

// Instantiate spawns an entity from a deep copy of the template with a key.
// For an unknown key it spawns nothing, and returns the row -1 and [ErrNotFound].
func Instantiate[C any, T Template[C]](world *World[C], templates *Templates[T], key string) (Row, error) {
	template, ok := templates.Get(key)
	if !ok {
		return -1, fmt.Errorf("ecs: template %.64q %w", key, ErrNotFound)
	}
	row := world.Spawn()
	template.Apply(world.Columns(), row)
	return row, nil
}

func (t *Templates[T]) search(key string) (at int, found bool) {
	return slices.BinarySearchFunc(*t.entries.Read(), key, func(e entry[T], key string) int {
		return strings.Compare(e.Key, key)
	})
}

// StateForm implements [state.Former].
func (t *Templates[T]) StateForm() (form any, version int) { return &t.entries, 1 }

// StateRestored implements [state.Former].
func (t *Templates[T]) StateRestored() {}

// StateLoaded implements [state.Former].
func (t *Templates[T]) StateLoaded() error {
	previous := ""
	for _, e := range *t.entries.Read() {
		if e.Key <= previous {
			return fmt.Errorf("ecs: template key %.64q is empty, repeated or out of order", e.Key)
		}
		previous = e.Key
	}
	return nil
}

package deep

import (
	"fmt"

	"github.com/lockstep/lockstep/internal/codec"
)

// Check returns an error that names the field if a T can't be part of a state.
func Check[T any]() error {
	_, err := codec.For[T]()
	return err
}

// Copy returns a copy of a value, less its scratch fields. A change to either is never seen in
// the other. It panics if T fails [Check], or if the value holds a cycle.
func Copy[T any](value *T) (duplicate T) {
	mustPlan[T]().Copy(&duplicate, value)
	return duplicate
}

// Hash returns the hash that a value would have as a game's state. It panics where [Copy] does.
func Hash[T any](value *T) uint64 { return mustPlan[T]().Hash(value) }

func mustPlan[T any]() *codec.Plan {
	plan, err := codec.For[T]()
	if err != nil {
		panic(fmt.Errorf("deep: %w", err))
	}
	return plan
}

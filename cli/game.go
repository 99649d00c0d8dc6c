//go:build !js

package cli

// A Game is a game with its state and input types erased, so that one Program
// can hold several.
type Game interface {
	name() string
}

package model

import "fmt"

// A PanicError says that the game's code panicked. It ends that match only.
type PanicError struct {
	Tick Tick
	// In names the function: New, Upgrade, Step, Bot, Director, Predict, StateLoaded, or a command.
	In    string
	Value any
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("tick %d: the game's %s panicked: %v", e.Tick, e.In, e.Value)
}

// Package rigid is the bookkeeping that 2D and 3D physics share: pools of ids,
// pairs of nearby shapes, the graph of contacts and joints, its islands, columns
// and colouring, the division of a step, and checks of ranges.
//
//lockstep:deterministic
package rigid

import "slices"

// Resize returns a slice of the given length, whose contents are unspecified.
func Resize[T any](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}

// Reserve returns s with room for at least so many elements in all.
func Reserve[T any](s []T, room int) []T { return slices.Grow(s, max(room-len(s), 0)) }

// FlagIf returns flag if set is true, and otherwise no flags.
func FlagIf[Flags ~uint8 | ~uint16 | ~uint32](set bool, flag Flags) Flags {
	if set {
		return flag
	}
	return 0
}

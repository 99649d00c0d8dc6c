package state

// Notated is implemented, on a value receiver, by an integer type that stands for something else.
// Recordings store its Notation, so that a tool without the game's code shows its values as the
// type's String method does. A small enumeration needs only String: its names are stored.
type Notated interface {
	StateNotation() Notation
}

// A Notation says how to show an integer.
type Notation struct {
	// FractionBits, from 1 to 32, makes it a fixed-point number.
	FractionBits int

	// GenerationStep makes it an id such as 412v3, or none for zero. The low 32 bits are a slot. The
	// high 32 bits rise by GenerationStep each time the slot is used again.
	GenerationStep int

	// Prefix is written before the value.
	Prefix string
}

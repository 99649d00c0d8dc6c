package model

// An Effect is a sound or a flash. It is not state. However often its tick runs
// again, it is presented once, by [EventEffect]. If a rollback removes it,
// [EventEffectCancelled] follows. If one changes its Data, it is cancelled and
// presented anew; see [Event.Correction].
type Effect struct {
	// Tick is set by Emit.
	Tick Tick
	Kind string
	// Key says what the effect is about; an entity's id serves. It tells a
	// corrected effect from another of its kind.
	Key uint64
	// Data is the game's own, such as a position and a strength.
	Data [4]int64

	// Confirmed holds the effect back until its tick is confirmed, so that it is
	// never corrected or cancelled. It suits a knockout or a line of a kill feed.
	Confirmed bool

	// Ordinal is set by the library. It tells apart the effects of one Tick, Kind
	// and Key, and may differ between peers.
	Ordinal int
}

// Same reports whether e and other are one effect, whatever their Data.
func (e Effect) Same(other Effect) bool {
	return e.Tick == other.Tick && e.Key == other.Key && e.Ordinal == other.Ordinal && e.Kind == other.Kind
}

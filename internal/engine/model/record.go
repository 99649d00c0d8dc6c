package model

// A Keyframe is an encoded confirmed state, from which the log can be continued.
type Keyframe struct {
	// Index is the number of the last frame that it includes.
	Index int
	Tick  Tick
	Hash  Hash

	// Ledger holds the roster and the commands that are already scheduled.
	Ledger []byte

	// Schema describes the type of State, so that a later build loads it by field name.
	Schema, State []byte
}

// A RecordKind says what a [Record] holds.
type RecordKind uint8

// The root package documents each of these.
const (
	RecordSetup RecordKind = iota + 1
	RecordKeyframe
	RecordFrame
	RecordSealed
	RecordPrediction
)

// A Record is one piece of a match's log. It and its Frame are valid during one
// call only; a Keyframe may be kept.
type Record struct {
	Kind  RecordKind
	Setup Setup

	// Index numbers frames from 1. It runs ahead of Tick, because frames go on
	// without a step before the start, during a pause and after the end.
	Index   int
	Tick    Tick
	Stepped bool

	// Epoch rises each time the sequencer's role moves.
	Epoch int

	// Frame is for [Simulation.Apply].
	Frame []byte

	// Hash is this peer's, after the frame, if Hashed. A relay has none.
	Hash   Hash
	Hashed bool

	Keyframe *Keyframe
}

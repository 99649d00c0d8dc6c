package lockstep

import "github.com/lockstep/lockstep/internal/engine"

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

func keyframeOf(k *engine.Keyframe) *Keyframe {
	if k == nil {
		return nil
	}
	return &Keyframe{int(k.Index), Tick(k.Tick), Hash(k.Hash), k.Ledger, k.Schema, k.State}
}

// A RecordKind says what a [Record] holds.
type RecordKind uint8

const (
	// RecordSetup comes first, once.
	RecordSetup RecordKind = RecordKind(engine.RecordSetup)

	// RecordKeyframe follows the frame of the same Index. Where this peer did
	// not run the frames up to it, after a late join or a repair, it comes
	// without them.
	RecordKeyframe RecordKind = RecordKind(engine.RecordKeyframe)

	// RecordFrame is a durable frame. They come in order, each once.
	RecordFrame RecordKind = RecordKind(engine.RecordFrame)

	// RecordSealed is a frame as it arrives. A takeover may still withdraw it.
	RecordSealed RecordKind = RecordKind(engine.RecordSealed)

	// RecordPrediction is a frame with guesses, as it is run. An Index that is
	// not higher than the last one's marks a rollback.
	RecordPrediction RecordKind = RecordKind(engine.RecordPrediction)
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

// recorder adapts a user's function to the engine's records.
func recorder(record func(*Record), setup func() Setup) func(*engine.Record) {
	if record == nil {
		return nil
	}
	var out Record
	return func(r *engine.Record) {
		out = Record{
			Kind: RecordKind(r.Kind), Setup: setup(), Index: int(r.Index), Tick: Tick(r.Tick), Stepped: r.Stepped,
			Epoch: int(r.Epoch), Frame: r.Frame, Hash: Hash(r.Hash), Hashed: r.Hashed, Keyframe: keyframeOf(r.Keyframe),
		}
		record(&out)
	}
}

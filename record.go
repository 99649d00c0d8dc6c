package lockstep

import "github.com/lockstep/lockstep/internal/engine/model"

// A Keyframe is an encoded confirmed state, from which the log can be continued.
type Keyframe = model.Keyframe

// A RecordKind says what a [Record] holds.
type RecordKind = model.RecordKind

const (
	// RecordSetup comes first, once.
	RecordSetup = model.RecordSetup

	// RecordKeyframe follows the frame of the same Index. Where this peer did
	// not run the frames up to it, after a late join or a repair, it comes
	// without them.
	RecordKeyframe = model.RecordKeyframe

	// RecordFrame is a durable frame. They come in order, each once.
	RecordFrame = model.RecordFrame

	// RecordSealed is a frame as it arrives. A takeover may still withdraw it.
	RecordSealed = model.RecordSealed

	// RecordPrediction is a frame with guesses, as it is run. An Index that is
	// not higher than the last one's marks a rollback.
	RecordPrediction = model.RecordPrediction
)

// A Record is one piece of a match's log. It and its Frame are valid during one
// call only; a Keyframe may be kept.
type Record = model.Record

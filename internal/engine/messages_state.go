package engine

// These messages compare, repair and carry states.

import "github.com/lockstep/lockstep/internal/engine/ledger"

type wantState struct {
	Base     uint64       // names a keyframe that it holds
	Shortcut bool         // its state is sound, and it can do without
	Own      ledger.Index // its own state would go on with the frames after this one, if not 0
}

type loaded struct {
	Index ledger.Index
	Base  uint64
	Own   bool // it kept its state
}

type stateRequest struct {
	ID     uint32
	At     ledger.Index // at the earliest
	Exact  bool         // that very one, if it is still held
	Bad    ledger.Index // the frame whose field hashes are wanted
	Base   uint64
	Limit  uint32 // the most bytes to send
	Schema bool   // the asker has no game code

	// Agreed asks for the last agreed state in place of a recent one, with the
	// frames that lead from it to At.
	Agreed bool
}

// An origin says where the state of a stateHead is to be found.
type origin uint8

const (
	inPayload    origin = iota
	fromNew             // the game's first state
	withReceiver        // the receiver's own
	tooLarge            // nowhere: it would take Bytes
)

type stateHead struct {
	ID       uint32
	Origin   origin
	Bytes    uint64
	Index    ledger.Index
	Hash     uint64
	Ledger   []byte
	Hashes   []uint64 // of the frames up to Index, for the first digests
	Fields   []uint64
	Refusals []ledger.Outcome
	Schema   []byte
	Build    string
	Base     uint64
	Agreed   bool // as far as the donor knows
	Load     bool
	Shortcut bool
	Evidence bool
}

// A past is a stretch of the log, as exported, that comes before a stateHead.
type past struct {
	From   ledger.Index
	Frames []byte
}

type audit struct{ From, To ledger.Index }

type hashes struct {
	To     ledger.Index // as in the audit
	From   ledger.Index
	Hashes []uint64
	Ticks  []uint32

	// It holds the states from HeldFirst to HeldLast, or none if that is 0.
	HeldFirst, HeldLast ledger.Index
}

type verdict struct {
	Seat      int8
	Index     ledger.Index
	Tick      uint32
	Own       bool
	Repair    bool
	Repaired  bool // by a re-run, already
	Undecided bool
	Diverging bool
	Evidence  ledger.Index // the state to keep for comparison, or 0
}

type explanation struct {
	Seat      int8
	Tick      uint32
	Undecided bool
	Difference
	Fields []string
}

// A rerunOrder has a member run the log again from its last agreed state.
type rerunOrder struct {
	Known   bool // its mismatch has been announced
	Explain bool
}

// A rerunReport says how far the log was run again, and the first frame on which
// the live state had been wrong, or 0.
type rerunReport struct {
	To, Bad ledger.Index
	Tick    uint32
}

// A mark is a member's whole hash of one frame. Its result is the mark of its last
// frame. The zero mark takes a result back.
type mark struct {
	Index ledger.Index
	Tick  uint32
	Hash  uint64
}

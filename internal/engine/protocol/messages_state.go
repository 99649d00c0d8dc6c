package protocol

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// These messages compare, repair and carry states.

// WantState asks the sequencer for a state.
type WantState struct {
	Base     uint64       // names a keyframe that it holds
	Shortcut bool         // its state is sound, and it can do without
	Own      ledger.Index // its own state would go on with the frames after this one, if not 0
}

// Loaded tells the sequencer that a member can run the log again.
type Loaded struct {
	Index ledger.Index
	Base  uint64
	Own   bool // it kept its state
}

// A StateRequest asks a member for a keyframe.
type StateRequest struct {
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

// An Origin says where the state of a StateHead is to be found.
type Origin uint8

const (
	InPayload    Origin = iota
	FromNew             // the game's first state
	WithReceiver        // the receiver's own
	TooLarge            // nowhere: it would take Bytes
)

// A StateHead describes a keyframe whose state follows as a payload.
type StateHead struct {
	ID       uint32
	Origin   Origin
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

// A Past is a stretch of the log, as exported, that comes before a StateHead.
type Past struct {
	From   ledger.Index
	Frames []byte
}

// An Audit asks a member for its whole hashes of some frames.
type Audit struct{ From, To ledger.Index }

// Hashes is the answer to an audit.
type Hashes struct {
	To     ledger.Index // as in the audit
	From   ledger.Index
	Hashes []uint64
	Ticks  []uint32

	// It holds the states from HeldFirst to HeldLast, or none if that is 0.
	HeldFirst, HeldLast ledger.Index
}

// A Verdict tells every peer whose state went wrong, and where.
type Verdict struct {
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

// An Explanation names the value that differed.
type Explanation struct {
	Seat      int8
	Tick      uint32
	Undecided bool
	Difference
	Fields []string
}

// A RerunOrder has a member run the log again from its last agreed state.
type RerunOrder struct {
	Known   bool // its mismatch has been announced
	Explain bool
}

// A RerunReport says how far the log was run again, and the first frame on which
// the live state had been wrong, or 0.
type RerunReport struct {
	To, Bad ledger.Index
	Tick    uint32
}

// A Mark is a member's whole hash of one frame. Its result is the mark of its last
// frame. The zero mark takes a result back.
type Mark struct {
	Index ledger.Index
	Tick  uint32
	Hash  uint64
}

// Hashed reports whether the state's hash is the one that the donor took for that frame. It is
// not on a tick between two hashes, or if the state has changed since.
func (h *StateHead) Hashed() bool { return len(h.Hashes) > 0 && h.Hashes[len(h.Hashes)-1] == h.Hash }

// FitsHashes reports whether a keyframe's hash is the one that its donor reported for that frame.
func (h *StateHead) FitsHashes(setup *ledger.Setup) bool {
	return len(h.Hashes) == WindowLength(h.Index) && (setup.HashEvery > 1 || h.Hashed())
}

// At returns the hash of frame i, if it is there. h may be nil.
func (h *Hashes) At(i ledger.Index) (uint64, bool) {
	if h == nil || i < h.From || int(i-h.From) >= len(h.Hashes) {
		return 0, false
	}
	return h.Hashes[i-h.From], true
}

// Desync returns the verdict as the game is told of it.
func (v Verdict) Desync() model.Desync {
	return model.Desync{Tick: model.Tick(v.Tick), Seat: model.Seat(v.Seat), Own: v.Own, Undecided: v.Undecided, Repaired: v.Repaired}
}

// Event returns the explanation as the game is told of it.
func (e Explanation) Event() model.Event {
	d := &model.Desync{Tick: model.Tick(e.Tick), Seat: model.Seat(e.Seat), Undecided: e.Undecided}
	d.Path, d.Got, d.Want = Printable(e.Path), Printable(e.Mine), Printable(e.Reference)
	for _, field := range e.Fields {
		d.Fields = append(d.Fields, Printable(field))
	}
	return model.Event{Kind: model.EventDesync, Tick: model.Tick(e.Tick), Seat: d.Seat, Desync: d}
}

// A Difference is the first value in which two states differ.
type Difference struct {
	Path, Mine, Reference string
}

package repair

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// QuarantineStreak is how many bad frames in a row call for a repair.
const QuarantineStreak = 5

// A Reference holds the hashes that an audit rules by.
type Reference struct {
	From   ledger.Index
	Frames []ReferenceHash
}

// A ReferenceHash is the right hash of one frame, if that is known.
type ReferenceHash struct {
	Hash      uint64
	Known     bool
	Undecided bool // it was chosen in a dispute
}

// At returns frame i, which the audit must cover.
func (r Reference) At(i ledger.Index) ReferenceHash { return r.Frames[i-r.From] }

// A Ruling is what an audit found against one peer. Its Index is 0 if nothing is new.
type Ruling struct {
	protocol.Verdict
	Last      ledger.Index // the last bad frame
	Compared  bool
	Overruled bool
}

// Rule compares a peer's hashes with the reference. Frames up to judged have been ruled on before.
func (r Reference) Rule(h *protocol.Hashes, judged ledger.Index) (found Ruling) {
	streak := 0
	for k, own := range h.Hashes {
		i := h.From + ledger.Index(k)
		want := r.At(i)
		found.Compared = found.Compared || want.Known
		if !want.Known || own == want.Hash {
			streak = 0
			continue
		}
		streak, found.Last = streak+1, i
		if i <= judged {
			continue
		}
		if found.Index == 0 {
			found.Index, found.Tick, found.Undecided = i, h.Ticks[k], want.Undecided
		}
		found.Repair = found.Repair || streak >= QuarantineStreak
		found.Overruled = found.Overruled || want.Undecided
	}
	return found
}

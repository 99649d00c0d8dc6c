package node

import (
	"fmt"
	"math"
	"time"

	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A Journal keeps a dedicated server's match, or a relay's, where another process can take it up. No frame
// is durable until the journal has it. Only Keep may block.
type Journal interface {
	// Append takes the next sealed frame. It copies the data.
	Append(KeptFrame)

	// Write starts to write the frames that it has taken.
	Write()

	// Commit returns the last frame that would outlast a crash of the machine. After an error the server must stop.
	Commit(now time.Duration) (ledger.Index, error)

	// Keep stores the state after a durable frame. It may run on any goroutine, but one at a time.
	Keep(*KeptState)
}

// Keeps reports whether the next process would take the match from a journal. One that has had
// to give the match up counts every frame as kept.
func (n *Env) Keeps() bool { return n.Journal != nil && n.Kept != math.MaxUint32 }

// A KeptFrame is a frame as a journal holds it.
type KeptFrame struct {
	Index   ledger.Index
	Tick    uint32
	Stepped bool
	Data    []byte // as from ledger.Coder
}

// A KeptState is a keyframe as a journal holds it. A relay's has only the Index and the Ledger.
type KeptState struct {
	Head  protocol.StateHead // only Index, Hash, Hashes, Ledger and Refusals are set
	State []byte
}

// A Recovery is what an earlier process has left in a journal.
type Recovery struct {
	Setup *ledger.Setup

	// Epoch is higher than any that an earlier process can have begun.
	Epoch uint32

	// State is nil if Frames begin with the match. Otherwise they may begin before it, and reach it at least.
	State  *KeptState
	Frames []KeptFrame
}

// Restore fills a log that has been rebased on l. It puts in the frames that l has behind it, and passes the later ones to add.
func (r *Recovery) Restore(log *framelog.Log, l *ledger.Ledger, add func(*ledger.Frame)) error {
	var f ledger.Frame
	for _, kept := range r.Frames {
		if err := ledger.DecodeFrame(l.Setup, kept.Data, &f); err != nil || f.Seats != l.Setup.AllSeats() {
			return fmt.Errorf("frame %d of the log is damaged", kept.Index)
		}
		if kept.Index > l.Index {
			add(&f)
			continue
		}
		switch kept.Index {
		case 1:
			log.Rebase(ledger.New(l.Setup))
		case r.Frames[0].Index:
			log.Clear()
		}
		slot := log.Put(kept.Index, &f)
		slot.Tick, slot.Stepped = kept.Tick, kept.Stepped
	}
	return nil
}

package node

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A Journal keeps a dedicated server's match where another process can take it up. No frame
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

// A KeptFrame is a frame as a journal holds it.
type KeptFrame struct {
	Index   ledger.Index
	Tick    uint32
	Stepped bool
	Data    []byte // as from ledger.Coder
}

// A KeptState is a keyframe as a journal holds it.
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

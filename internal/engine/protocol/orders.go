package protocol

import (
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// maxWaitingOrders bounds the commands that a member holds until they are settled.
const maxWaitingOrders = 4096

// Orders collects the commands that the game gives during one call, and carries them back to the engine.
// The engine fills in beforehand what it has room for, so each order gets its answer at once.
type Orders struct {
	Head   *ledger.Ledger
	Closed error // why nothing can be sent at present, or nil
	// The member's commands so far, with those in given.
	Waiting      int
	WaitingBytes int64
	lastID       model.CommandID

	Given []GivenOrder
}

// A GivenOrder is an order that has been accepted.
type GivenOrder struct {
	ledger.Command
	ID         model.CommandID
	MayMissEnd bool
}

// Add accepts an order, or says why not. The id is 0 for one that an earlier authority has sent already.
func (b *Orders) Add(o Order) (id model.CommandID, err error) {
	if b.Closed != nil {
		return 0, b.Closed
	}
	head := b.Head
	if o.Ordinal > 0 && (o.Prompt < head.Prompt || o.Prompt == head.Prompt && o.Ordinal <= int(head.Ordinal)) {
		return 0, nil
	}
	tooLarge := b.WaitingBytes > 0 && b.WaitingBytes+int64(len(o.Payload)) > int64(head.Setup.PendingBytes)
	if b.Waiting >= maxWaitingOrders || tooLarge {
		return 0, ErrCrowded
	}
	c, err := o.Command(head)
	if err != nil {
		return 0, err
	}
	b.lastID++
	b.Waiting++
	b.WaitingBytes += int64(c.Size())
	b.Given = append(b.Given, GivenOrder{c, b.lastID, o.MayMissEnd})
	return b.lastID, nil
}

// Has reports whether a command of that seat and kind has been added.
func (b *Orders) Has(seat int, kind uint8) bool {
	return slices.ContainsFunc(b.Given, func(c GivenOrder) bool { return c.Is(seat, kind) })
}

package ledger

// A log's setup states its own limits, so for a log from a file they are no guard. These checks take
// the reader's limit on the bytes of one state or command.

import (
	"fmt"

	"github.com/lockstep/lockstep/internal/codec"
)

const (
	// ordinaryWork is what any frame may cost, in bytes handled.
	ordinaryWork = 64 << 10

	// workFactor times the limit is what all frames together may cost beyond that.
	workFactor = 16
)

// Charge adds the bytes that one frame handles to a total, and fails when that is too much.
func Charge(total *int64, bytes int64, limit int) error {
	*total += max(0, bytes-ordinaryWork)
	if *total > workFactor*int64(limit) {
		return fmt.Errorf("its commands come to more than %d bytes, which is %w", workFactor*int64(limit), codec.ErrOverLimit)
	}
	return nil
}

// Afford checks frame f, which l has just applied to give t, before the game unpacks its commands.
func (l *Ledger) Afford(f *Frame, t *Turn, total *int64, limit int) error {
	if len(f.Commands)+len(t.Run) == 0 {
		return nil
	}
	work := int64(len(f.Commands)) * int64(len(l.Queue)) // the gate counts the queue for each
	for i := range f.Commands {
		work += int64(len(f.Commands[i].Payload()))
	}
	var held int64
	for i := range l.Queue {
		held += int64(len(l.Queue[i].Payload()))
	}
	for i := range t.Run {
		size := int64(t.Run[i].Size())
		held, work = max(held, size), work+size
	}
	if held > int64(limit) {
		return fmt.Errorf("its commands take %d bytes at once, which is %w of %d", held, codec.ErrOverLimit, limit)
	}
	return Charge(total, work, limit)
}

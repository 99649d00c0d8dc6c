package protocol

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// An Order is a command on its way in.
type Order struct {
	Seat    int
	Kind    uint8
	Payload []byte // copied
	Defer   time.Duration

	// A director's order has the tick that prompted it and its place among
	// that tick's orders, from 1.
	Prompt  uint32
	Ordinal int

	// MayMissEnd makes it count as never sent if the match ends before it runs.
	MayMissEnd bool
}

// ErrCrowded says that a member holds as many commands as it may.
var ErrCrowded = fmt.Errorf("too many commands or bytes are waiting; %w", ErrBusy)

// RefusedFor returns the error that tells a sender why its command did not run.
func RefusedFor(refusal ledger.Refusal, text string) error {
	if text != "" {
		return fmt.Errorf("%w: %s", ErrCommandRefused, text)
	}
	return fmt.Errorf("%w: %v", ErrCommandRefused, refusal)
}

// OutcomeError is RefusedFor for a command that the log has settled.
func OutcomeError(o ledger.Outcome) error {
	if o.Refusal == ledger.Rejected {
		return &rejection{o.Text, o.Cause}
	}
	return RefusedFor(o.Refusal, o.Text)
}

type rejection struct {
	text  string
	cause error // nil if the peer passed over that tick for a keyframe
}

func (r *rejection) Error() string { return RefusedFor(ledger.Rejected, r.text).Error() }

func (r *rejection) Unwrap() error { return r.cause }

func (r *rejection) Is(target error) bool {
	return target == ErrRejected || target == ErrCommandRefused
}

// Command returns the order as the log would hold it, less its sender and number.
func (o Order) Command(l *ledger.Ledger) (c ledger.Command, err error) {
	ticks := (min(max(o.Defer, 0), 24*time.Hour)*time.Duration(l.Rate) + time.Second - 1) / time.Second
	switch {
	case o.Seat >= int(l.Setup.Seats):
		return c, RefusedFor(ledger.NotItsSeat, "")
	case len(o.Payload) > int(l.Setup.CommandBytes):
		return c, RefusedFor(ledger.TooLarge, fmt.Sprintf("it has %d bytes, and the limit is %d", len(o.Payload), l.Setup.CommandBytes))
	case ticks > ledger.MaxDeferTicks:
		return c, RefusedFor(ledger.OutOfRange, fmt.Sprintf("it is deferred by %d ticks, and the limit is %d", ticks, ledger.MaxDeferTicks))
	case o.Ordinal >= 1<<16:
		return c, ErrCrowded
	}
	c.Header = ledger.Header{Seat: int8(o.Seat), Kind: o.Kind, Defer: uint16(ticks), Ordinal: uint16(o.Ordinal)}
	if o.Ordinal > 0 {
		c.Prompt = uint16(o.Prompt & (1<<ledger.PromptBits - 1))
	}
	c.Block = len(o.Payload) > ledger.MaxInlineBytes
	if c.Block {
		c.Share(wire.Pack(o.Payload, nil))
	} else {
		copy(c.Reserve(len(o.Payload)), o.Payload)
	}
	return c, nil
}

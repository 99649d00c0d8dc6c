package core

import (
	"fmt"

	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/transport"
)

// A Supervisor is a listener whose owner answers to a backend for the match behind it.
// A relay or a server that is given one keeps to its booking, and hands it a Supervised.
type Supervisor interface {
	// Booking is nil unless the match was booked.
	Booking() *Booking
	// Stored reports whether the match's outcome would now survive a crash.
	Stored() bool
	// Begun reports whether a booked match had started on another node.
	Begun() bool
	Supervise(*Supervised)
}

func bookingOf(listener transport.Listener) *Booking {
	if s, ok := listener.(Supervisor); ok {
		return s.Booking()
	}
	return nil
}

func supervise(node *engine.Node) {
	if s, ok := node.Config().Listener.(Supervisor); ok {
		config := node.Config()
		config.Booking, config.Stored, config.Begun = s.Booking(), s.Stored, s.Begun()
		s.Supervise(&Supervised{node: node, sequencer: node.Sequencer})
	}
}

// A Supervised is a match as its Supervisor sees it. It belongs to the match's goroutine.
type Supervised struct {
	node      *engine.Node
	sequencer *engine.Sequencer // which the node forgets when it stops
}

// An Outcome is how a match ended, and a Directive a command that a relay logs for its backend.
type (
	Outcome   = model.Outcome
	Directive = engine.Directive
)

// Head returns the ledger of the latest frame, or nil.
func (s *Supervised) Head() *ledger.Ledger { return s.sequencer.Head() }

// Durable reports whether no takeover can withdraw frame i.
func (s *Supervised) Durable(i ledger.Index) bool { return s.sequencer.Durable() >= i }

// Outcome returns nil until the outcome is settled.
func (s *Supervised) Outcome() *Outcome { return s.sequencer.Outcome() }

// Stopped reports whether the match has stopped, for whatever reason.
func (s *Supervised) Stopped() bool { return s.node.Phase() == model.PhaseStopped }

// FlushRecord hands a relay's recording all that is durable.
func (s *Supervised) FlushRecord() { s.sequencer.FlushRecord() }

// Claimed reports whether a member has said that the game is over.
func (s *Supervised) Claimed(id ledger.MemberID) bool { return s.sequencer.Claimed(id) }

// StartWithoutAbsent lets the match start with whoever is there.
func (s *Supervised) StartWithoutAbsent() { s.node.Config().Overdue = true }

// Simulates reports whether the match runs the game's code.
func (s *Supervised) Simulates() bool { return s.node.Member != nil }

// Send sends a command as the authority. It returns nil for a server, which has taken the
// command as one of its own.
func (s *Supervised) Send(kind uint8, payload []byte) (*Directive, error) {
	order := engine.Order{Seat: ledger.NoSeat, Kind: kind, Payload: payload}
	if s.Simulates() {
		_, err := s.node.Send(order)
		return nil, err
	}
	c, err := order.Command(s.Head())
	if err != nil {
		return nil, err
	}
	if c.Block {
		return nil, fmt.Errorf("the command has %d bytes; a relay with no game code sends at most %d", len(payload), ledger.MaxInlineBytes)
	}
	d := &Directive{Command: c}
	s.sequencer.Direct(d)
	return d, nil
}

// Withdraw forgets a directive, unless the log has it.
func (s *Supervised) Withdraw(d *Directive) { s.sequencer.Withdraw(d) }

package engine

import (
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/sequencer"
)

// What a user of a Node needs from the packages below it.
type (
	Config     = node.Config
	Machine    = node.Machine
	State      = node.State
	EffectNews = node.EffectNews
	Order      = protocol.Order
	Orders     = protocol.Orders
	Difference = protocol.Difference
	Sequencer  = sequencer.Sequencer
	Directive  = sequencer.Directive
)

// Values and limits of a Config.
const (
	AnySeat         = protocol.AnySeat
	MaxPredictTicks = pacing.MaxPredictTicks
	MaxDelayTicks   = pacing.MaxDelayTicks

	EffectEmitted   = node.EffectEmitted
	EffectCorrected = node.EffectCorrected
)

// The reasons for which a Node stops, or refuses an Order.
var (
	ErrRefused        = protocol.ErrRefused
	ErrLost           = protocol.ErrLost
	ErrRemoved        = protocol.ErrRemoved
	ErrClosed         = protocol.ErrClosed
	ErrIncompatible   = protocol.ErrIncompatible
	ErrFull           = protocol.ErrFull
	ErrShutDown       = protocol.ErrShutDown
	ErrBusy           = protocol.ErrBusy
	ErrCommandRefused = protocol.ErrCommandRefused
	ErrRejected       = protocol.ErrRejected
)

// OutcomeError returns the error that tells a sender why a command that the log has settled did not run.
func OutcomeError(o ledger.Outcome) error { return protocol.OutcomeError(o) }

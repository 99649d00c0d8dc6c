package pacing

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Never is a time long before any other.
const Never = -1000 * time.Hour

// A Position is a place in the log, in 65,536ths of a frame. Pacing uses no
// floats, so that one seed gives one match on every CPU.
type Position int64

// Frame is the length of one frame.
const Frame Position = 1 << 16

// PositionOf returns where frame i begins.
func PositionOf(i ledger.Index) Position { return Position(i) * Frame }

// Span returns the length that a duration covers, with one frame in each period.
func Span(d, period time.Duration) Position { return Position(d) * Frame / Position(period) }

// Index returns the frame in which p lies.
func (p Position) Index() ledger.Index { return ledger.Index(max(p, 0) / Frame) }

// Ceil returns a length in whole frames.
func (p Position) Ceil() int { return int((max(p, 0) + Frame - 1) / Frame) }

// Abs returns the magnitude of x.
func Abs[T ~int64](x T) T { return max(x, -x) }

// A Playhead is where the playback of a peer in a barrier stands.
type Playhead struct {
	Known    bool
	Position Position
	Stalled  bool
	Spare    bool // it guesses far enough that an unchanged input can wait a tick
	WorstRTT time.Duration
	Awaited  ledger.SeatSet
}

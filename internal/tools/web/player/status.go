package player

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep"
)

// A status is what the network panel and the notices are drawn from. Its twin
// is in play/panel.js.
type status struct {
	AtMs      int64
	Game      string
	Seat      lockstep.Seat
	Phase     string
	Problem   string // why the peer stopped early
	Progress  float64
	Tick      lockstep.Tick
	Confirmed lockstep.Tick

	Pacing                              string
	Speed, TicksAhead                   float64
	RTTMs, JitterMs, Loss, InputDelayMs float64
	StallMs                             float64
	BytesSent, BytesReceived            int64
	DelayTicks, BufferTicks             int
	FramesWaiting, CommandsWaiting      int
	Rollbacks, ResimulatedTicks         int
	PredictedTicks, LateInputs          int
	DirectLinks, RelayedLinks           int
	WaitingFor                          []lockstep.Seat

	Hash, Digest, Reference string
	CheckedTick             lockstep.Tick
	Mismatches, Repairs     int
	Diverged                bool

	Figures    map[string]float64
	Entries    []entry
	News       []string
	Conditions *Conditions
	Tools      bool
}

func (s *Screen) status(now time.Time) status {
	stats := s.peer.Stats()
	st := status{
		AtMs: now.UnixMilli(), Game: s.game.Name, Seat: s.seat(), Phase: s.peer.Phase().String(), Progress: s.journal.progress,
		Tick: s.peer.Tick(), Confirmed: s.peer.ConfirmedTick(),

		Pacing: stats.Pacing.String(), Speed: stats.Speed, TicksAhead: stats.TicksAhead,
		RTTMs: milliseconds(stats.RTT), JitterMs: milliseconds(stats.Jitter), Loss: stats.Loss,
		InputDelayMs: milliseconds(stats.InputDelayP50), StallMs: milliseconds(stats.Stall),
		BytesSent: stats.BytesSent, BytesReceived: stats.BytesReceived,
		DelayTicks: stats.DelayTicks, BufferTicks: stats.BufferTicks,
		FramesWaiting: stats.FramesWaiting, CommandsWaiting: stats.CommandsWaiting,
		Rollbacks: stats.Rollbacks, ResimulatedTicks: stats.ResimulatedTicks,
		PredictedTicks: stats.PredictedTicks, LateInputs: stats.LateInputs, WaitingFor: stats.WaitingFor,

		Hash: stats.Hash.String(), CheckedTick: stats.CheckedTick,
		Digest: fmt.Sprintf("%08x", stats.Digest), Reference: fmt.Sprintf("%08x", stats.ReferenceDigest),
		Mismatches: stats.Mismatches, Repairs: stats.Recoveries,
		Diverged: s.journal.diverged || stats.Digest != stats.ReferenceDigest,

		Entries: s.journal.take(), News: s.journal.takeNews(), Tools: s.Tools,
	}
	if err := s.peer.Err(); errors.Is(err, lockstep.ErrClosed) {
		st.Problem = "The program has left the match."
	} else if err != nil {
		st.Problem = err.Error()
	}
	if state := s.peer.State(); state != nil && s.game.Stats != nil {
		st.Figures = s.game.Stats(state)
	}
	if s.node != nil {
		st.DirectLinks, st.RelayedLinks = s.node.Paths()
	}
	if s.Faults != nil {
		conditions := s.Faults.Conditions()
		st.Conditions = &conditions
	}
	return st
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

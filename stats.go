package lockstep

import "github.com/lockstep/lockstep/internal/engine/model"

// A Phase is what a peer is doing, as a player would put it.
type Phase = model.Phase

const (
	// PhaseConnecting lasts until the match admits the peer.
	PhaseConnecting = model.PhaseConnecting
	// PhaseGathering waits for enough players to start.
	PhaseGathering = model.PhaseGathering
	// PhaseLoading downloads a keyframe or fast-forwards.
	PhaseLoading = model.PhaseLoading
	// PhasePlaying runs ticks.
	PhasePlaying = model.PhasePlaying
	// PhasePaused waits for [Resume].
	PhasePaused = model.PhasePaused
	// PhaseReconnecting looks for the sequencer or its successor.
	PhaseReconnecting = model.PhaseReconnecting
	// PhaseEnded has the final state, and stays a moment to help the others to it.
	PhaseEnded = model.PhaseEnded
	// PhaseStopped has nothing more to do.
	PhaseStopped = model.PhaseStopped
)

// A Pacing is how a peer's playback relates to real time.
type Pacing = model.Pacing

const (
	// PacingSteady is on time.
	PacingSteady = model.PacingSteady
	// PacingFaster is a little behind, and speeds up smoothly.
	PacingFaster = model.PacingFaster
	// PacingSlower is ahead, and slows down.
	PacingSlower = model.PacingSlower
	// PacingFastForward is far behind.
	PacingFastForward = model.PacingFastForward
	// PacingStalled has no frame for a tick that is due.
	PacingStalled = model.PacingStalled
)

// Stats are a peer's gauges, and its counters since it began.
type Stats = model.Stats

package model

import (
	"time"
)

// A Phase is what a peer is doing, as a player would put it.
type Phase uint8

// The root package documents each of these.
const (
	PhaseConnecting Phase = iota
	PhaseGathering
	PhaseLoading
	PhasePlaying
	PhasePaused
	PhaseReconnecting
	PhaseEnded
	PhaseStopped
)

func (p Phase) String() string {
	return name(p, "connecting", "gathering", "loading", "playing", "paused", "reconnecting", "ended", "stopped")
}

// A Pacing is how a peer's playback relates to real time.
type Pacing uint8

// The root package documents each of these.
const (
	PacingSteady Pacing = iota
	PacingFaster
	PacingSlower
	PacingFastForward
	PacingStalled
)

func (p Pacing) String() string {
	return name(p, "steady", "faster", "slower", "fast-forward", "stalled")
}

// Stats are a peer's gauges, and its counters since it began.
type Stats struct {
	// RTT, Jitter and Loss (from 0 to 1, of what it is sent) are of the link
	// to the sequencer, or on a host of its worst link to a player.
	RTT, Jitter time.Duration
	Loss        float64

	// These count what was handed to and by the transport, on both lanes.
	// Packets are datagrams.
	BytesSent, BytesReceived     int64
	PacketsSent, PacketsReceived int64
	Connections                  int

	// Speed is the playback rate, where 1 is on time. TicksAhead is how far the
	// peer is from where it should be; behind is negative.
	Pacing            Pacing
	Speed, TicksAhead float64

	// TickRate and SpeedPercent are the match's at present.
	TickRate, SpeedPercent int

	// DelayTicks and BufferTicks are in force now, also when automatic.
	DelayTicks, BufferTicks int

	// FramesWaiting have arrived and are not yet run.
	FramesWaiting int

	// WaitingFor lists the seats that hold up a barrier.
	WaitingFor []Seat

	// Stall is the time for which a tick was due and could not run, or was lost
	// to running below 0.9× speed. Pauses and joining do not count.
	Stall time.Duration

	// InputDelayP50 and InputDelayP99 run from sampling an input to the first
	// local tick that uses it.
	InputDelayP50, InputDelayP99 time.Duration

	// LateInputs counts ticks on which another input replaced this peer's.
	LateInputs int

	// PredictedTicks is how far the state is ahead of the confirmed one now.
	PredictedTicks                           int
	Rollbacks, ResimulatedTicks, MaxRollback int

	// These count this peer's own commands.
	CommandsWaiting, CommandsSent, CommandsExecuted, CommandsRefused int

	// Hash is the latest of a confirmed state.
	Hash Hash

	// Digest and ReferenceDigest sum up the hashes to CheckedTick, as this peer
	// and the reference have them. They are equal while it is in sync.
	CheckedTick             Tick
	Digest, ReferenceDigest uint32

	// Mismatches counts the desyncs that this peer has heard of, and Recoveries
	// the times that it replaced its own state with a keyframe.
	Mismatches, Recoveries int

	// KeyframeBytes is the size on the wire of the keyframes that it has received.
	KeyframeBytes int64

	// HeldBytes is what a sequencer holds, in keyframes and old frames, for peers that join or return.
	HeldBytes int

	// Epoch rises when the sequencer's role moves. No takeover can withdraw the
	// ticks up to DurableTick.
	Epoch       int
	DurableTick Tick
}

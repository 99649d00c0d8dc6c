package engine

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// An EventKind is one of the happenings that the root package documents.
type EventKind uint8

const (
	Connected EventKind = iota + 1
	Disconnected
	Loading
	CaughtUp
	Started
	Ended
	Stopped
	SeatChanged
	HostChanged
	AuthorityChanged
	Waiting
	Paused
	Resumed
	TimingChanged
	VoteCast
	VotePassed
	VoteFailed
	Chat
	CommandRan
	CommandRefused
	EffectEmitted
	EffectCancelled
	Mismatch
	Desynced
	Repaired
	Diverging
	Withdrawn
	Forked
	Disputed
	EffectCorrected // for Config.OnEffect alone
)

// An Event is something that the game may want to know.
type Event struct {
	Kind     EventKind
	Tick     uint32
	Seat     int
	Status   ledger.Status
	Text     string
	Err      error
	Progress float64
	Command  uint64
	Effect   Effect
	Desync   *Desync

	Correction bool
}

// A Desync describes a peer whose state left the reference.
type Desync struct {
	Tick      uint32
	Seat      int
	Own       bool
	Undecided bool
	Repaired  bool
	Difference
	Fields   []string
	Evidence *Evidence
}

// Evidence is what the peer that diverged could gather before its repair.
type Evidence struct {
	Good                  *Keyframe
	Frames                [][]byte
	Mine, Reference       *Keyframe
	Build, ReferenceBuild string
}

// A Keyframe is an encoded confirmed state with its ledger.
type Keyframe struct {
	Index                 ledger.Index
	Tick                  uint32
	Hash                  uint64
	Ledger, Schema, State []byte
}

// A RecordKind says which fields of a Record are set.
type RecordKind uint8

const (
	RecordSetup RecordKind = iota + 1
	RecordKeyframe
	RecordFrame
	RecordSealed
	RecordPrediction
)

// A Record is one piece of the log, for a recorder.
type Record struct {
	Kind     RecordKind
	Index    ledger.Index
	Tick     uint32
	Epoch    uint32
	Frame    []byte
	Hash     uint64
	Hashed   bool
	Stepped  bool
	Keyframe *Keyframe
}

// A Phase is what a peer is doing, as a player would put it.
type Phase uint8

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

// A Pacing is how a peer's playback relates to real time.
type Pacing uint8

const (
	Steady Pacing = iota
	SpeedingUp
	SlowingDown
	FastForwarding
	Stalled
)

// Traffic counts what was handed to and by the transport.
type Traffic struct {
	BytesSent, BytesReceived     int64
	PacketsSent, PacketsReceived int64
}

// Stats are a Node's counters and gauges, as the root package documents them.
type Stats struct {
	Traffic
	RTT, Jitter time.Duration
	Loss        float64

	Pacing                      Pacing
	Speed, TicksAhead           float64
	DelayTicks, BufferTicks     int
	FramesWaiting               int
	WaitingFor                  ledger.SeatSet
	Stall                       time.Duration
	InputDelay50, InputDelay99  time.Duration
	LateInputs                  int
	Rollbacks, ResimulatedTicks int
	MaxRollback, PredictedTicks int

	CommandsWaiting, CommandsSent     int
	CommandsExecuted, CommandsRefused int

	Hash                    uint64
	CheckedTick             uint32
	Digest, ReferenceDigest uint32
	Mismatches, Recoveries  int
	HeldBytes               int
	KeyframeBytes           int64
	Epoch                   uint32
	DurableTick             uint32
	Connections             int
}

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

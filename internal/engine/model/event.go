package model

import (
	"fmt"
	"strings"
)

// An EventKind says what an [Event] is about, and which of its fields are set.
// Later versions may add kinds.
type EventKind uint8

// The root package documents each of these.
const (
	EventConnected EventKind = iota + 1
	EventDisconnected
	EventLoading
	EventCaughtUp
	EventStarted
	EventEnded
	EventStopped
	EventSeat
	EventHost
	EventAuthority
	EventWaiting
	EventPaused
	EventResumed
	EventTiming
	EventVoteCast
	EventVotePassed
	EventVoteFailed
	EventChat
	EventCommandRan
	EventCommandRefused
	EventEffect
	EventEffectCancelled
	EventMismatch
	EventDesync
	EventRepaired
	EventDiverging
	EventWithdrawn
	EventForked
	EventDisputed
)

func (k EventKind) String() string {
	return name(k, "none", "connected", "disconnected", "loading", "caught up", "started", "ended", "stopped",
		"seat", "host", "authority", "waiting", "paused", "resumed", "timing", "vote cast", "vote passed", "vote failed", "chat",
		"command ran", "command refused", "effect", "effect cancelled",
		"mismatch", "desync", "repaired", "diverging", "withdrawn", "forked", "disputed")
}

// A CommandID tells which of a peer's own commands an event is about. They
// count from 1 in the order of sending.
type CommandID uint64

// An Event is something that happened in the match or to this peer.
type Event struct {
	Kind     EventKind
	Tick     Tick
	Seat     Seat
	Status   Status
	Text     string
	Err      error
	Progress float64
	Command  CommandID
	Effect   Effect
	Desync   *Desync

	// Correction marks the [EventEffectCancelled] and the [EventEffect] after it by which a
	// rollback changes an effect's Data. A sound that is playing already can ignore both.
	Correction bool
	// ToTeam marks an [EventChat] that only the speaker's team hears.
	ToTeam bool
}

// A Desync describes a peer whose state left the reference: the server's, that of
// most players, or else what the peer got by running the log again.
type Desync struct {
	// Tick is the first one whose hash differed.
	Tick Tick

	// Seat is the peer's first, or [NoSeat] for a spectator. Own says that it is this peer.
	Seat Seat
	Own  bool

	// Undecided says that neither a majority nor a re-run settled it; see [EventDisputed].
	Undecided bool

	// Path names the first value that differs, which is Got there and Want in
	// the reference. It is empty if the states could not be compared. The values
	// are those of the [Evidence], which may be of a later tick.
	Path, Got, Want string

	// Fields are the top-level fields that differed on Tick.
	Fields []string

	// Evidence is set on the peer that diverged.
	Evidence *Evidence

	// Repaired, in an [EventMismatch] of another peer, says that it found the fault by
	// running the log again, and so is in sync already.
	Repaired bool
}

func (d *Desync) String() string {
	who := fmt.Sprintf("seat %d", d.Seat)
	if d.Seat == NoSeat {
		who = "a spectator"
	}
	switch {
	case d.Path != "":
		return fmt.Sprintf("tick %d: %s is %s on %s and %s in the reference", d.Tick, d.Path, d.Got, who, d.Want)
	case len(d.Fields) > 0:
		return fmt.Sprintf("tick %d: %s on %s differs from the reference", d.Tick, strings.Join(d.Fields, ", "), who)
	}
	return fmt.Sprintf("tick %d: the state on %s differs from the reference", d.Tick, who)
}

// Evidence is what was captured of a desync before its repair.
type Evidence struct {
	Setup Setup

	// Good is the last state known to be right, and Frames lead from it to the
	// two below. Good is nil where no such state was still held.
	Good   *Keyframe
	Frames [][]byte

	// Got and Want are the two sides' states: of the first bad tick where
	// [Options.EvidenceBytes] allows, and otherwise of a later one.
	Got, Want *Keyframe

	// GotBuild and WantBuild name each side's compiler and platform.
	GotBuild, WantBuild string
}

package lockstep

import "github.com/lockstep/lockstep/internal/engine/model"

// An Event is something that happened in the match or to this peer.
// Its Kind says which of Tick, Seat, Status, Text, Err, Progress, Command, Effect and Desync are set.
type Event = model.Event

// An EventKind says what an [Event] is about, and which of its fields are set.
// Later versions may add kinds.
type EventKind = model.EventKind

const (
	// EventConnected: the match admitted this peer, for the first time or again.
	EventConnected = model.EventConnected
	// EventDisconnected: the sequencer is silent, and the peer is looking for it or a successor.
	EventDisconnected = model.EventDisconnected
	// EventLoading: the peer is downloading or fast-forwarding. Progress runs from 0 to 1.
	EventLoading = model.EventLoading
	// EventCaughtUp: the peer has reached the present.
	EventCaughtUp = model.EventCaughtUp
	// EventStarted: the first tick has run.
	EventStarted = model.EventStarted
	// EventEnded: the last tick is confirmed and durable.
	EventEnded = model.EventEnded
	// EventStopped: the peer is done. Err is nil if the match ended, and otherwise says why.
	EventStopped = model.EventStopped

	// EventSeat: Seat has a new Status. Text is the player's name, or why it left.
	EventSeat = model.EventSeat
	// EventHost: the sequencer's role moved to Seat's peer, or to another relay.
	EventHost = model.EventHost
	// EventAuthority: the authority is now Seat's peer, or a server.
	EventAuthority = model.EventAuthority
	// EventWaiting: Seat has been holding up a barrier for a quarter of a second.
	EventWaiting = model.EventWaiting

	// EventPaused: Seat, or the authority, paused the match.
	EventPaused = model.EventPaused
	// EventResumed: the pause is over.
	EventResumed = model.EventResumed
	// EventTiming: the tick rate or the speed changed.
	EventTiming = model.EventTiming
	// EventVoteCast: someone voted on kicking Seat or, if that is NoSeat, on
	// ending the match.
	EventVoteCast = model.EventVoteCast
	// EventVotePassed: Seat was voted out, or the match to an end.
	EventVotePassed = model.EventVotePassed
	// EventVoteFailed: the vote on Seat failed.
	EventVoteFailed = model.EventVoteFailed
	// EventChat: Seat said Text. It is another user's text, so show it as text.
	EventChat = model.EventChat

	// EventCommandRan: this peer's Command ran, in a durable frame.
	EventCommandRan = model.EventCommandRan
	// EventCommandRefused: this peer's Command will never run, for the reason in Err.
	EventCommandRefused = model.EventCommandRefused

	// EventEffect: present Effect.
	EventEffect = model.EventEffect
	// EventEffectCancelled: Effect came from a wrong guess; stop it if it still shows.
	EventEffectCancelled = model.EventEffectCancelled

	// EventMismatch: Seat's hash left the reference, first on Tick. Desync has no Path yet.
	EventMismatch = model.EventMismatch
	// EventDesync follows a mismatch once the two states have been compared.
	EventDesync = model.EventDesync
	// EventRepaired: this peer is in sync again, from a keyframe or by running the log again.
	EventRepaired = model.EventRepaired
	// EventDiverging: Seat keeps leaving the reference, so its repairs are being spaced out.
	EventDiverging = model.EventDiverging
	// EventWithdrawn: a takeover withdrew frames that this peer ran after Tick. It reloads.
	EventWithdrawn = model.EventWithdrawn
	// EventForked: this peer found no quorum and goes on alone, in a match of its own.
	EventForked = model.EventForked
	// EventDisputed: peers differed with no majority, and re-running the log did not show who was
	// wrong. Play goes on from one side, so trust the result only once its recording verifies.
	EventDisputed = model.EventDisputed
)

// An Effect is a sound or a flash. It is not state. However often its tick runs
// again, it is presented once, by [EventEffect]. If a rollback removes it,
// [EventEffectCancelled] follows. If one changes its Data, it is cancelled and
// presented anew; see [Event.Correction].
type Effect = model.Effect

// A Desync describes a peer whose state left the reference: the server's, that of
// most players, or else what the peer got by running the log again.
type Desync = model.Desync

// Evidence is what was captured of a desync before its repair.
type Evidence = model.Evidence

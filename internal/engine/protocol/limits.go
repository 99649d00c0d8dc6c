package protocol

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Times on which both ends of a connection rely.
const (
	// SilenceLimit is when a paced seat becomes absent, a voter stops counting
	// as heard, and a member starts to look for another sequencer.
	SilenceLimit = time.Second
	// CallTimeout is when a call that has had no answer is made afresh. A slow path gets longer.
	CallTimeout = 3 * time.Second
)

// Sizes on which both ends rely.
const (
	// KeptFrames is how much log a node holds for peers that have to catch up.
	KeptFrames = 900
	// MaxLogFrames bounds the log of a member that cannot run it yet.
	MaxLogFrames = 1 << 17
	// MaxPastFrames is the longest log that is kept for a re-run: 27 minutes at 60 Hz.
	MaxPastFrames = 100_000
	// KeptEntries covers the largest window and delay, twice over.
	KeptEntries = 250
	// MaxServerLag is how far the log may run ahead of a server that simulates it.
	MaxServerLag = 8
	// MaxOffers bounds the blocks that a client holds ahead of their frames.
	MaxOffers = 256
	// MaxCallers bounds the connections that wait to be admitted.
	MaxCallers = 256
	// AuditFrames is the most frames that one audit covers.
	AuditFrames = 800
	// EntryCommandBytes is how much of an entry commands may fill, so that
	// several unacknowledged entries or frames still fit one datagram.
	EntryCommandBytes = 200
)

// CommandCost returns what a command counts toward EntryCommandBytes.
func CommandCost(c *ledger.Command) int { return 6 + len(c.Payload()) }

// ChatBurst is how many messages a peer may send at once.
const ChatBurst = 5

// SpendChat reports whether an allowance of a burst, and then two per second, has a message left.
func SpendChat(spentUntil *time.Duration, now time.Duration, burst int) bool {
	const cost = 500 * time.Millisecond
	next := max(*spentUntil, now-time.Duration(burst)*cost) + cost
	if next <= now {
		*spentUntil = next
	}
	return next <= now
}

package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A policy is how one mode seals frames. It holds no state, and the other parts ask it in place of testing the mode.
type policy interface {
	// sealsOnArrival reports whether an entry can make a frame due, and not only the clock.
	sealsOnArrival() bool
	// timed reports whether the entries of a player with that hello are meant for particular frames.
	timed(h *protocol.Hello) bool
	// awaits returns the members whose entries frame i waits for, and those of them whose entries are not in.
	awaits(head *ledger.Ledger, t *clients, i ledger.Index) (expected, missing uint64)
	// input returns c's inputs for frame i.
	input(c *client, head *ledger.Ledger, i ledger.Index) *ledger.Frame

	// activation returns in how many frames from i a player that is ready is to start playing, unless it has to wait.
	activation(c *client, head *ledger.Ledger, i ledger.Index) (frames uint32, ok bool)
	// sitsOut reports whether a player is to be played without until it is back.
	sitsOut(w *peerRecord, now time.Duration) bool
	// settleFrames returns how long players are active before the match starts.
	settleFrames(head *ledger.Ledger) ledger.Index

	// peersAssemble reports whether each peer builds the frames from everyone's entries. The
	// sequencer's controls then travel in the host's entries, and only a renewal sets a player aside.
	peersAssemble() bool
	// openEpoch adds to the first controls of an epoch.
	openEpoch(head *ledger.Ledger, host ledger.MemberID, controls []ledger.Control) []ledger.Control
	// lead returns how many frames a peer may hold beyond the sequencer's head.
	lead() ledger.Index
	// needsFrames reports whether c is to be sent the frames up to horizon that it lacks.
	needsFrames(c *client, head *ledger.Ledger, epochStart, horizon ledger.Index, now time.Duration) bool
}

func policyOf(setup *ledger.Setup) policy {
	switch {
	case setup.Assembled():
		return barrierMesh{}
	case setup.Barrier:
		return barrier{}
	}
	return paced{}
}

// central is the part of a policy in which the sequencer alone builds the frames.
type central struct{}

func (central) peersAssemble() bool { return false }
func (central) lead() ledger.Index  { return 0 }

func (central) openEpoch(_ *ledger.Ledger, _ ledger.MemberID, controls []ledger.Control) []ledger.Control {
	return controls
}

func (central) needsFrames(*client, *ledger.Ledger, ledger.Index, ledger.Index, time.Duration) bool {
	return true
}

// paced seals a frame on every tick of the clock, and waits for nobody.
type paced struct{ central }

func (paced) sealsOnArrival() bool                     { return false }
func (paced) timed(h *protocol.Hello) bool             { return h.Predicts }
func (paced) settleFrames(*ledger.Ledger) ledger.Index { return 0 }

func (paced) awaits(*ledger.Ledger, *clients, ledger.Index) (expected, missing uint64) { return 0, 0 }

func (paced) input(c *client, head *ledger.Ledger, i ledger.Index) *ledger.Frame {
	return c.intake.withTaps(&c.entries, c.timed, head.Setup, head.Controlled(c.id, i), i)
}

func (paced) activation(*client, *ledger.Ledger, ledger.Index) (uint32, bool) { return 0, true }

func (paced) sitsOut(w *peerRecord, now time.Duration) bool {
	lagging := now-w.ready > protocol.SilenceLimit && !w.Quarantined()
	return now-w.heard > protocol.SilenceLimit || lagging
}

// settleTime lets the players of a barrier fall into step before the first tick.
const settleTime = 400 * time.Millisecond

// barrier seals a frame as soon as every player's entry for it is in.
type barrier struct{ central }

func (barrier) sealsOnArrival() bool                          { return true }
func (barrier) timed(*protocol.Hello) bool                    { return true }
func (barrier) sitsOut(*peerRecord, time.Duration) bool       { return false }
func (barrier) settleFrames(head *ledger.Ledger) ledger.Index { return head.Frames(settleTime) }

func (barrier) awaits(head *ledger.Ledger, t *clients, i ledger.Index) (expected, missing uint64) {
	for id := range head.Members {
		if m := &head.Members[id]; m.Seats != 0 && m.Plays(i) {
			expected |= 1 << id
			if c := t.byMember[id]; c == nil || !c.entries.Has(i) {
				missing |= 1 << id
			}
		}
	}
	return expected, missing
}

func (barrier) input(c *client, _ *ledger.Ledger, i ledger.Index) *ledger.Frame {
	return c.intake.take(&c.entries, c.timed, i)
}

func (barrier) activation(c *client, head *ledger.Ledger, _ ledger.Index) (uint32, bool) {
	switch {
	case !c.timed:
		return 0, true
	case c.Local:
		return 2, true
	}
	// It must hear of this in time for its first entry to hold nobody up.
	return uint32(head.Frames(2*c.RTT + 200*time.Millisecond)), c.Measured > 0
}

// barrierMesh is a barrier whose peers send their entries to each other, and build the frames themselves.
type barrierMesh struct{ barrier }

func (barrierMesh) peersAssemble() bool { return true }
func (barrierMesh) lead() ledger.Index  { return protocol.KeptEntries }

// activation keeps the others waiting for the host, without whose entries no frame can be built.
func (b barrierMesh) activation(c *client, head *ledger.Ledger, i ledger.Index) (uint32, bool) {
	frames, ok := b.barrier.activation(c, head, i)
	return frames, ok && (!c.timed || c.Local || head.Member(head.Host).Plays(i))
}

func (barrierMesh) openEpoch(head *ledger.Ledger, host ledger.MemberID, controls []ledger.Control) []ledger.Control {
	if head.Member(host).Plays(head.Index + 2) {
		return controls
	}
	return append(controls, ledger.Control{Kind: ledger.Activate, Member: host, Value: 1})
}

// needsFrames is false for a member that builds them itself, until it falls behind for want of an entry.
func (barrierMesh) needsFrames(c *client, head *ledger.Ledger, epochStart, horizon ledger.Index, now time.Duration) bool {
	builds := !c.Local && c.acked >= epochStart && head.Member(c.id).Plays(c.acked+1)
	return !builds || now-c.ackedAt > c.RTT+100*time.Millisecond || horizon-c.acked > head.Frames(c.RTT)+8
}

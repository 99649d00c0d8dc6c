package repair

import "github.com/lockstep/lockstep/internal/engine/ledger"

// maxFailures is how many recent keyframes are tried before an older, agreed one.
const maxFailures = 2

// A Need describes a peer that is to be brought a state.
type Need struct {
	Load      bool // the state is to replace its own
	Shortcut  bool // its state is sound, and it only wants to skip frames
	Loading   bool // it has no usable state
	Spectator bool
	OwnUsable bool // the frames that continue its own state are at hand
	Failures  int  // keyframes that have failed it
	Health    *Health
}

// Offers describes where a sequencer could get a state from.
type Offers struct {
	Donor           bool // a player could make a keyframe
	DonorDistrusted bool // the peer could not use that player's last one

	Held        bool // an agreed keyframe is in store
	HeldIndex   ledger.Index
	HeldRecent  bool
	HeldTrusted bool // it is not from a player whom the peer distrusts

	CanAgree  bool // enough players are present to agree on a new keyframe
	Dedicated bool // a server simulates, and its word is enough
	Disputed  bool // the log says so
}

// A Source is where a peer's state is to come from.
type Source uint8

const (
	NotNeeded Source = iota
	RunTheLog        // no keyframe would be a shortcut
	HeldKeyframe
	AfterDispute   // the winner's state, once the log marks the dispute
	NewKeyframe    // of a donor's present state
	OwnState       // with the frames that the peer has missed
	AgreedKeyframe // of a donor's last agreed state, with the frames since
	NoSource
)

// ChooseSource picks the best source for a need. Only a peer that lost a dispute is given a state that is not agreed.
func ChooseSource(n Need, o Offers) Source {
	h := n.Health
	bad := h.Quarantined()
	needsState := n.Load && (n.Loading || bad)
	lostDispute := bad && h.Overruled
	mayRetry := n.Failures < maxFailures
	preferHeld := o.Donor && o.DonorDistrusted && o.Held && o.HeldTrusted
	canMakeNew := o.Donor && !preferHeld && o.CanAgree && (o.Dedicated || mayRetry)
	recent := o.Held && o.HeldRecent
	heldIsAhead := o.HeldIndex > h.Reported
	heldHelps := (!bad || o.HeldIndex > h.Judged) && (!n.Shortcut || heldIsAhead)
	// A spectator's shortcut is not worth a player's upload so soon after the last.
	tooSoon := n.Spectator && recent && !heldIsAhead

	switch {
	case n.Shortcut && bad, !n.Shortcut && !needsState:
		return NotNeeded
	case n.Shortcut && (!canMakeNew || tooSoon):
		return RunTheLog
	case recent && heldHelps:
		return HeldKeyframe
	case lostDispute && !o.Disputed:
		return AfterDispute
	case canMakeNew, lostDispute && o.Donor:
		return NewKeyframe
	case n.OwnUsable && !bad:
		return OwnState
	case o.Donor && (!o.Held || mayRetry && !preferHeld):
		return AgreedKeyframe
	case o.Held:
		return HeldKeyframe
	}
	return NoSource
}

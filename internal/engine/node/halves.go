package node

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/framelog"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// The halves of a node talk over an in-memory link, as any member and sequencer do. The
// values below are all that passes between them besides, and the node carries them across.

// A MemberStatus is what a sequencer is told of its node's own member before each step.
type MemberStatus struct {
	ID          ledger.MemberID // Nobody on a relay
	Key         ledger.Key
	Incarnation ledger.Index
	Roster      *ledger.Roster // of its latest frame
	Confirmed   ledger.Index   // the last frame that it has run
	Final       bool           // it knows that its result stands
	Playhead    pacing.Playhead
}

// A HostStatus is what a member is told of its node's own sequencer. It is zero if there is none.
type HostStatus struct {
	State   election.State
	Ballot  uint32 // the epoch for which it stands, if it does
	Renewal bool
	// Once it is elected, it seals the frame after Head at NextSeal.
	Head     ledger.Index
	NextSeal time.Duration
}

// A Bid is a member's request that its node grow a sequencer and stand for an epoch.
type Bid struct {
	Epoch uint32
	// The member's log, which the sequencer copies.
	Head    *ledger.Ledger
	Log     *framelog.Log
	Durable ledger.Index
	// Fork has it go on alone, with no election.
	Fork bool
	// Vote, if set, is the parting vote of the last host, who is Leaver.
	Vote   *protocol.Vote
	Leaver ledger.MemberID
}

package sequencer

import (
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/repair"
)

// A joinStage is how far a client has got with joining.
type joinStage uint8

const (
	dropped   joinStage = iota
	greeted             // its hello is in
	admitting           // the log is about to give it seats
	welcomed            // it has been sent the ledger
	resumed             // it has said where its log ends
)

// A client is the sequencer's side of a connection to a member or spectator. What
// only one part needs to know of it is in a struct that stands beside that part.
type client struct {
	*link.Link
	hello     protocol.Hello
	key       ledger.Key
	clientKey ledger.Key
	stage     joinStage
	greetedAt time.Duration
	peer      *peerRecord

	// These are set by its welcome.
	id          ledger.MemberID
	incarnation ledger.Index
	timed       bool // its entries are meant for particular frames
	session     uint32

	admissionState
	ballotState
	streamState
	feedState
	inputState
	auditState
	donorState
	transferState
	offers   []offered
	withheld withheld
	ending   ending
}

// A peerRecord is what the sequencer knows of a peer across its connections.
type peerRecord struct {
	heard   time.Duration
	follows time.Duration // when it last spoke within a session, as a stale hello does not
	ready   time.Duration // when it last said that it is caught up
	goodbye string
	unready time.Duration // since when its link has kept it from playing before the start, or 0
	upsetAt time.Duration // when its promise last called an election
	holds   ledger.Index  // its own state could go on with the frames after this one, if not 0
	repair.Health
	outcome
}

// sound reports whether c is a member with a state that is not known to be wrong.
func (c *client) sound() bool { return c.holdsState() && !c.peer.Quarantined() }

func (c *client) holdsState() bool {
	return c != nil && c.stage == resumed && c.id != ledger.Nobody && !c.loading
}

// startSession forgets whatever the last session left unsealed, which the member sends again.
func (c *client) startSession(id ledger.MemberID, setup *ledger.Setup) {
	c.id, c.stage = id, welcomed
	c.session++
	c.entries.Clear()
	c.intake.reset(setup)
	c.commands, c.hostFeed, c.offers = c.commands[:0], link.EntryFeed{}, nil
	c.transfer, c.loading, c.pending, c.reply, c.rerunning = nil, false, protocol.Digest{}, nil, false
	if c.ending == playing {
		c.peer.outcome = outcome{}
	}
}

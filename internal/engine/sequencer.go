package engine

import (
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	// silenceLimit is when a paced seat becomes absent, a voter stops counting
	// as heard, and a member starts to look for another sequencer.
	silenceLimit = time.Second

	// linkTimeout is when a silent connection is dropped. Its peer keeps its
	// seats for the rejoin window, and can dial again.
	linkTimeout = 10 * time.Second

	// emptyTimeout is how long a relay waits for a match to be brought to it.
	emptyTimeout = time.Minute
)

// A sequencer seals the frames of one match.
type sequencer struct {
	node        *Node
	head        *ledger.Ledger // nil on a relay that has no match yet
	log         frameLog
	packedSetup []byte
	frame       ledger.Frame
	turn        ledger.Turn

	epoch      uint32 // 0 for a candidate
	epochStart ledger.Index
	election   *election
	quorum     quorum
	durable    ledger.Index
	suspended  bool // it does not hear enough voters to seal

	clients  []*client
	byMember [ledger.MaxSeats + 1]*client
	watches  [ledger.MaxSeats + 1]watch
	local    *client

	// displaced is the process that each member's present one took over from.
	// Another of its hellos may still be waiting, and must not undo that.
	displaced [ledger.MaxSeats + 1]uint64

	nextSeal      time.Duration
	waitingSince  time.Duration
	awaited       uint64       // the members whose entries hold up a barrier
	controlsUntil ledger.Index // the frame that carries the latest controls
	spoken        uint64       // the members who may have sent entries in this epoch
	governor      governor
	timers        timers
	delay         delayLine

	blocks   []*block
	requests uint32 // numbers the blocks
	judge    judge
	supply   supply
	finish   finish
	archive  archive
	began    time.Duration
}

// A watch is what the sequencer knows of a peer across its connections.
type watch struct {
	heard   time.Duration
	follows time.Duration // when it last spoke within a session, as a stale hello does not
	ready   time.Duration // when it last said that it is caught up
	goodbye string
	unready time.Duration // since when its link has kept it from playing before the start, or 0
	upsetAt time.Duration // when its promise last called an election
	holds   ledger.Index  // its own state could go on with the frames after this one, if not 0
	health
	outcome
}

func newSequencer(n *Node) *sequencer {
	s := &sequencer{node: n, began: n.now}
	s.judge.init(s)
	s.supply.init(s)
	s.finish, s.archive = finish{s: s, endedAt: never}, archive{s: s}
	return s
}

// found starts the log of a new match.
func (s *sequencer) found() {
	s.head = ledger.New(s.node.setup)
	s.log.rebase(s.head)
	s.archive.based = true
	host := ledger.Nobody
	if s.node.Dedicated {
		host = s.head.Setup.ServerID()
	} else if s.node.member != nil {
		seats, _ := chooseSeats(s.head, s.node.member.hello().Seats)
		host = ledger.MemberID(seats.First())
	}
	s.beginEpoch(1, host, nil)
}

func (s *sequencer) receive() {
	for _, c := range s.clients {
		s.receiveFrom(c)
	}
	for _, c := range s.clients {
		switch err := c.err(); {
		case c.conn == nil:
		case c.fault != nil:
			s.refuse(c, causeRefused, err.Error())
		case err != nil:
			s.drop(c, "")
		case !c.local && c.stage == greeted && s.node.now-max(c.greetedAt, c.streamed) > 2*linkTimeout:
			s.drop(c, "it could not be admitted in time")
		case !c.local && (c.silence() > linkTimeout || c.out.Waiting() > 2*(s.node.MaxStateBytes/2+s.node.MaxLogBytes/2)):
			s.drop(c, "it stopped reading")
		}
	}
	s.clients = slices.DeleteFunc(s.clients, func(c *client) bool { return c.conn == nil })
}

func (s *sequencer) receiveFrom(c *client) {
	for m, ok := c.nextMessage(); ok; m, ok = c.nextMessage() {
		s.readMessage(c, m)
	}
	switch c.stage {
	case welcomed:
		c.watch.heard = max(c.watch.heard, c.heard) // it may be downloading a large setup
	case resumed:
		c.watch.heard = max(c.watch.heard, c.streamed)
	}
	for d := c.nextDatagram(); d != nil; d = c.nextDatagram() {
		if c.stage == resumed && !s.node.unwrap(c.id, d) {
			s.readPacket(c, d)
		}
	}
}

func (s *sequencer) act() {
	if s.local != nil {
		s.receiveFrom(s.local)
	}
	s.admit()
	if s.election != nil {
		s.campaign()
	}
	if s.node.sequencer != s || s.node.stopped {
		return
	}
	if s.epoch != 0 && s.election == nil {
		s.suspended = s.head.Setup.PlayerHosted() && !s.quorum.met(s.voters(s.followedBy))
		s.seal()
		s.admit()
		s.advanceDurable()
		s.tendBlocks()
		s.judge.tend()
		s.supply.tend()
		s.archive.tend()
		s.finish.tend()
	} else if s.head == nil && s.node.now-s.began > emptyTimeout {
		s.node.fail(fmt.Errorf("%w: nobody brought a match to the relay", ErrLost))
	}
	if s.node.stopped {
		return
	}
	quiet := s.node.member == nil && s.election == nil && s.head != nil && !s.head.Setup.Barrier
	for _, c := range s.clients {
		s.sendTo(c)
		c.flush()
		quiet = quiet && c.stage == resumed && c.out.Waiting() == 0 && s.node.now-c.streamed > silenceLimit
	}
	quiet = quiet && len(s.node.callers) == 0
	if quiet != s.node.quiet.Load() {
		s.node.quiet.Store(quiet)
	}
}

func (s *sequencer) idle() time.Duration {
	if s.epoch == 0 || s.election != nil || s.suspended {
		return 20 * time.Millisecond
	}
	if s.awaited != 0 {
		return repeatAfter(s.head)
	}
	return s.nextSeal - s.node.now
}

func (s *sequencer) hears(id ledger.MemberID) bool {
	return s.node.now-s.watches[id].heard < silenceLimit
}

func (s *sequencer) followedBy(id ledger.MemberID) bool {
	return s.node.now-s.watches[id].follows < silenceLimit
}

func (s *sequencer) seatsOf(members uint64) (seats ledger.SeatSet) {
	for id := range each(members) {
		seats |= s.head.Members[id].Seats
	}
	return seats
}

// broadcast sends a message to every admitted peer that is not too far behind to matter.
func (s *sequencer) broadcast(m wire.Message) {
	for _, c := range s.clients {
		if c.stage >= welcomed && c.conn != nil && c.silence() < linkTimeout/2 {
			c.send(m)
		}
	}
}

func (s *sequencer) refuse(c *client, cause byte, reason string) {
	c.send(refusal(cause, reason))
	s.drop(c, reason)
}

func (s *sequencer) drop(c *client, reason string) {
	c.close(clip(reason))
	c.stage, c.transfer, c.receiving, c.past = dropped, nil, nil, nil
	if c.id != ledger.Nobody && s.byMember[c.id] == c {
		s.byMember[c.id] = nil
	}
}

// dissolve closes every connection, so that the peers look for a sequencer elsewhere.
func (s *sequencer) dissolve(reason string) {
	for _, c := range s.clients {
		s.drop(c, reason)
	}
	s.clients = nil
	if s.node.member != nil {
		s.node.sequencer = nil
	}
}

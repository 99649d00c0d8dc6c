package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// resumePatience is how long a relay that is to take a match over waits for its
// players, before it lets a newcomer start another.
const resumePatience = 5 * time.Second

var errNoFreeSeat = errors.New("the match is full")

// admit moves each client that has not been welcomed as far on as it can go.
func (s *sequencer) admit() {
	for _, c := range s.clients {
		switch {
		case c.stage == greeted:
			s.consider(c)
		case c.stage == admitting && s.head.Index >= s.controlsUntil && s.election == nil:
			if id := memberOf(s.head, c.key); id == c.id && s.head.Members[id].In() {
				s.watches[id] = watch{heard: s.node.now}
				s.welcome(c, id)
			} else {
				c.stage, c.id = greeted, ledger.Nobody
			}
		}
	}
}

// consider welcomes or refuses a client, or leaves it waiting. It reports
// whether all that it waits for is its admission to the log.
func (s *sequencer) consider(c *client) bool {
	n, h := s.node, &c.hello
	if n.setup == nil {
		s.askForSetup(c)
		return false
	}
	if h.Match != 0 && h.Match != n.setup.Match {
		s.refuse(c, causeLost, "another match is being played there now")
		return false
	}
	if err := n.setup.Differs(h.Identity); err != nil {
		s.refuse(c, causeIncompatible, err.Error())
		return false
	}
	if s.outranked(c) || s.election != nil || s.epoch == 0 || s.suspended && h.Match == 0 {
		if !c.redirected && !c.local && n.member != nil {
			c.redirected = true
			c.send(message(kindRedirect, n.Hosts()))
		}
		return false
	}
	if s.duplicate(c) {
		return false
	}
	id := memberOf(s.head, c.key)
	m := s.head.Member(id)
	same := m != nil && m.Process == h.Process
	// An admission that a takeover withdrew never happened, so it is simply made again.
	admitted := h.Incarnation != 0 && h.Incarnation <= s.head.Index && s.head.EpochAt(h.Incarnation) == h.IncarnationEpoch
	switch {
	case len(h.Seats) == 0 && !c.local:
		s.admitSpectator(c)
	case m.In() && same:
		s.welcome(c, id)
	case m.In() && (admitted || h.Process == s.displaced[id]):
		s.refuse(c, causeRemoved, "its seats were resumed by another process")
	case m.In():
		return true
	case m != nil && (same || admitted || m.Kicked):
		s.refuse(c, causeRemoved, m.Reason)
	case admitted:
		s.refuse(c, causeRemoved, "its seats were given up")
	case s.head.Ended:
		s.refuse(c, causeRefused, "the match has ended")
	default:
		_, err := s.seatsFor(c)
		if err == nil {
			return true
		}
		s.refuse(c, causeOf(err), err.Error())
	}
	return false
}

// duplicate reports whether c must give way to another connection of the same
// process. A peer calls every address that it knows, and two may lead here.
func (s *sequencer) duplicate(c *client) bool {
	earlier := true
	for _, other := range s.clients {
		if other == c {
			earlier = false
		}
		if other == c || other.stage == dropped || other.key != c.key || other.hello.Process != c.hello.Process || other.hello.Upstreams < c.hello.Upstreams {
			continue
		}
		if other.stage == resumed || other.hello.Upstreams > c.hello.Upstreams {
			s.drop(c, "it is already connected")
			return true
		}
		if (earlier || other.stage > greeted) && other.silence() < scoutTimeout {
			return true
		}
	}
	return false
}

// seatsFor returns the seats that a newcomer gets: if it has been in the match
// before and asks for none in particular, the same again.
func (s *sequencer) seatsFor(c *client) (ledger.SeatSet, error) {
	wanted := c.hello.Seats
	seats, err := chooseSeats(s.head, wanted)
	if m := s.head.Member(memberOf(s.head, c.key)); m != nil && m.Seats.Len() == len(wanted) && slices.Max(wanted) == AnySeat {
		var former []int8
		for seat := range m.Seats.All() {
			former = append(former, int8(seat))
		}
		if again, taken := chooseSeats(s.head, former); taken == nil {
			seats, err = again, nil
		}
	}
	if err == nil && !c.local {
		err = s.mayEnter(c, seats)
	}
	return seats, err
}

func (s *sequencer) admitSpectator(c *client) {
	count := 0
	for _, other := range s.clients {
		if other.stage >= welcomed && other.id == ledger.Nobody {
			if other.key == c.key {
				s.drop(other, "it connected again")
			} else {
				count++
			}
		}
	}
	if err := s.mayEnter(c, 0); err != nil {
		s.refuse(c, causeOf(err), err.Error())
		return
	}
	if count >= s.node.MaxSpectators {
		s.refuse(c, causeFull, fmt.Sprintf("the match admits at most %d spectators", max(s.node.MaxSpectators, 0)))
		return
	}
	s.welcome(c, ledger.Nobody)
}

// askForSetup gets a relay its match, from a peer that offers one or plays in one.
func (s *sequencer) askForSetup(c *client) {
	running := c.hello.Match != 0
	switch {
	case running && !s.node.Resume:
		s.refuse(c, causeLost, "the relay no longer has the match")
	case !c.askedSetup && s.believes(c) && (running || c.hello.Offers && (!s.node.Resume || s.node.now-s.began > resumePatience)):
		c.askedSetup = true
		c.send(wire.Message{Kind: kindWantSetup})
	}
}

func (s *sequencer) readSetup(c *client, packed []byte) {
	n := s.node
	if !c.askedSetup || n.setup != nil {
		return
	}
	setup, err := unpackSetup(packed, min(2*n.MaxStateBytes, ledger.MaxSetupBytes))
	if err == nil && (setup.Topology != ledger.Relay || setup.Match == 0) {
		err = errors.New("the setup is not for a relay")
	}
	if err != nil {
		c.fail(err.Error())
		return
	}
	s.packedSetup = packed
	n.adopt(setup)
	if c.hello.Match == 0 {
		s.found()
	} else {
		s.stand(c.hello.Promised+1, false)
	}
}

// chooseSeats finds the seats that a hello asks for. A seat that nobody has
// played in goes before one that somebody left.
func chooseSeats(l *ledger.Ledger, wanted []int8) (seats ledger.SeatSet, err error) {
	free := l.Setup.AllSeats()
	for id := range l.Members {
		if m := &l.Members[id]; m.In() {
			free &^= m.Seats
		}
	}
	for _, seat := range wanted {
		switch {
		case seat == AnySeat:
		case seat < 0 || seat >= int8(l.Setup.Seats):
			return 0, fmt.Errorf("the match has no seat %d; it has %d seats", seat, l.Setup.Seats)
		case !(free &^ seats).Has(int(seat)):
			return 0, fmt.Errorf("seat %d is taken", seat)
		default:
			seats |= 1 << seat
		}
	}
	for seats.Len() < len(wanted) {
		seat := (free &^ seats &^ l.Vacated).First()
		if seat == ledger.NoSeat {
			seat = (free &^ seats).First()
		}
		if seat == ledger.NoSeat {
			return 0, fmt.Errorf("%w: it has %d seats", errNoFreeSeat, l.Setup.Seats)
		}
		seats |= 1 << seat
	}
	return seats, nil
}

// nextAdmission returns the control that admits one waiting client, if any. The
// host's own member goes first.
func (s *sequencer) nextAdmission() (control ledger.Control, admitted *client) {
	for _, c := range s.clients {
		if c.stage != greeted || s.node.member != nil && !c.local && (s.local == nil || s.local.stage < welcomed) || !s.consider(c) {
			continue
		}
		control = ledger.Control{Kind: ledger.Admit, Member: memberOf(s.head, c.key), Profile: ledger.Profile{
			Name: c.hello.Name, Address: c.hello.Address, Process: c.hello.Process,
			SeatKey: c.key,
		}}
		if !s.head.Member(control.Member).In() {
			seats, _ := s.seatsFor(c)
			control.Member, control.Value = ledger.MemberID(seats.First()), uint32(seats)
			if seats == 0 {
				control.Member = s.head.Setup.ServerID()
			}
		}
		return control, c
	}
	return control, nil
}

// welcome starts a new session on c. Whatever the last one left unsealed is
// forgotten, and the member sends it again.
func (s *sequencer) welcome(c *client, id ledger.MemberID) {
	if id != ledger.Nobody {
		if old := s.byMember[id]; old != nil && old != c {
			c.session = old.session
			if old.incarnation != s.head.Members[id].Incarnation {
				s.refuse(old, causeRemoved, "its seats were resumed by another process")
			} else {
				s.drop(old, "it connected again")
			}
		}
		s.byMember[id], c.watch, c.incarnation = c, &s.watches[id], s.head.Members[id].Incarnation
		c.timed = s.head.Members[id].Seats != 0 && (s.head.Setup.Barrier || c.hello.Predicts)
		c.hello.Match, c.hello.Incarnation, c.hello.IncarnationEpoch = s.head.Setup.Match, c.incarnation, s.head.EpochAt(c.incarnation)
	}
	if !c.hasSetup {
		if s.packedSetup == nil {
			s.packedSetup = wire.Pack(s.head.Setup.Encode(), nil)
		}
		c.hasSetup = true
		c.send(wire.Message{Kind: kindSetup, Body: s.packedSetup})
	}
	c.id, c.stage, c.watch.heard = id, welcomed, s.node.now
	c.session++
	c.entries.clear()
	c.intake.reset(s.head.Setup)
	c.commands, c.hostFeed, c.offers = c.commands[:0], entryFeed{}, nil
	c.transfer, c.loading, c.pending, c.reply, c.rerunning = nil, false, digest{}, nil, false
	if !c.final {
		c.watch.outcome = outcome{}
	}
	c.send(message(kindWelcome, welcome{uint8(c.session % (1 << sessionBits)), id, s.log.first, s.welcomeLedger(c)}))
}

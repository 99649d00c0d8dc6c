package sequencer

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// admissions decides who may join, and welcomes them.
type admissions struct {
	node     *node.Env
	office   *election.Office
	log      *sealedLog
	clients  *clients
	campaign *campaign
	delay    *spectatorDelay

	packedSetup []byte
	// displaced is the process that each member's present one took over from.
	// Another of its hellos may still be waiting, and must not undo that.
	displaced [ledger.MaxSeats + 1]uint64
}

// admissionState is what admissions keeps for each client.
type admissionState struct {
	hasSetup   bool
	askedSetup bool
	redirected bool
}

// tend moves each client that has not been welcomed as far on as it can go.
func (a *admissions) tend() {
	for _, c := range a.clients.all {
		switch {
		case c.stage == greeted:
			a.consider(c)
		case c.stage == admitting && !a.log.controlsPending() && !a.office.Electing():
			if id := ledger.MemberOf(a.log.head, c.key); id == c.id && a.log.head.Members[id].In() {
				a.clients.startRecord(id)
				a.welcome(c, id)
			} else {
				c.stage, c.id = greeted, ledger.Nobody
			}
		}
	}
}

// consider welcomes or refuses a client, or leaves it waiting. It reports
// whether all that it waits for is its admission to the log.
func (a *admissions) consider(c *client) bool {
	n, h := a.node, &c.hello
	if n.Booking != nil {
		if err := n.Booking.Differs(h.Identity); err != nil {
			a.clients.refuse(c, protocol.CauseIncompatible, err.Error())
			return false
		}
	}
	if n.Match == nil {
		a.askForSetup(c)
		return false
	}
	if h.Match != 0 && h.Match != n.Match.Match {
		a.clients.refuse(c, protocol.CauseLost, "another match is being played there now")
		return false
	}
	if err := n.Match.Differs(h.Identity); err != nil {
		a.clients.refuse(c, protocol.CauseIncompatible, err.Error())
		return false
	}
	if a.campaign.outranked(c) || !a.open(h) {
		if !c.redirected && !c.Local && !n.IsRelay() {
			c.redirected = true
			c.Send(protocol.Marshal(protocol.KindRedirect, a.clients.hosts()))
		}
		return false
	}
	if a.duplicate(c) {
		return false
	}
	id := ledger.MemberOf(a.log.head, c.key)
	m := a.log.head.Member(id)
	same := m != nil && m.Process == h.Process
	// An admission that a takeover withdrew never happened, so it is simply made again.
	admitted := h.Incarnation != 0 && h.Incarnation <= a.log.head.Index && a.log.head.EpochAt(h.Incarnation) == h.IncarnationEpoch
	switch {
	case len(h.Seats) == 0 && !c.Local:
		a.admitSpectator(c)
	case m.In() && same:
		a.welcome(c, id)
	case m.In() && (admitted || h.Process == a.displaced[id]):
		a.clients.refuse(c, protocol.CauseRemoved, "its seats were resumed by another process")
	case m.In():
		return true
	case m != nil && (same || admitted || m.Kicked):
		a.clients.refuse(c, protocol.CauseRemoved, m.Reason)
	case admitted:
		a.clients.refuse(c, protocol.CauseRemoved, "its seats were given up")
	case a.log.head.Ended:
		a.clients.refuse(c, protocol.CauseRefused, "the match has ended")
	case a.reclaimed(c) != ledger.Nobody:
		return a.considerReclaim(c, a.reclaimed(c))
	default:
		_, err := a.seatsFor(c)
		if err == nil {
			return true
		}
		a.clients.refuse(c, protocol.CauseOf(err), err.Error())
	}
	return false
}

// open reports whether the sequencer can take a peer in. While it is suspended, it takes only those who return.
func (a *admissions) open(h *protocol.Hello) bool {
	state := a.office.State()
	return state == election.Sealing || state == election.Suspended && h.Match != 0
}

// duplicate reports whether c must give way to another connection of the same
// process. A peer calls every address that it knows, and two may lead here.
func (a *admissions) duplicate(c *client) bool {
	earlier := true
	for _, other := range a.clients.all {
		if other == c {
			earlier = false
		}
		sameProcess := other != c && other.key == c.key && other.hello.Process == c.hello.Process
		if !sameProcess || other.stage == dropped || other.hello.Upstreams < c.hello.Upstreams {
			continue
		}
		if other.stage == resumed || other.hello.Upstreams > c.hello.Upstreams {
			a.clients.drop(c, "it is already connected")
			return true
		}
		if (earlier || other.stage > greeted) && other.Silence() < protocol.CallTimeout {
			return true
		}
	}
	return false
}

// seatsFor returns the seats that a newcomer gets: if it has been in the match
// before and asks for none in particular, the same again.
func (a *admissions) seatsFor(c *client) (ledger.SeatSet, error) {
	wanted, err := wantedSeats(c)
	if err != nil {
		return 0, err
	}
	seats, err := protocol.ChooseSeats(a.log.head, wanted)
	if m := a.log.head.Member(ledger.MemberOf(a.log.head, c.key)); m != nil && m.Seats.Len() == len(wanted) && slices.Max(wanted) == protocol.AnySeat {
		var former []int8
		for seat := range m.Seats.All() {
			former = append(former, int8(seat))
		}
		if again, taken := protocol.ChooseSeats(a.log.head, former); taken == nil {
			seats, err = again, nil
		}
	}
	if info := c.Conn.Info(); err != nil && info.Seat != nil && a.log.head.Account(*info.Seat) == info.Player {
		err = errSecondSeat
	}
	if err == nil && !c.Local {
		err = a.mayEnter(c, seats)
	}
	return seats, err
}

func (a *admissions) admitSpectator(c *client) {
	count := 0
	for _, other := range a.clients.all {
		if other.stage >= welcomed && other.id == ledger.Nobody {
			if other.key == c.key {
				a.clients.drop(other, "it connected again")
			} else {
				count++
			}
		}
	}
	if err := a.mayEnter(c, 0); err != nil {
		a.clients.refuse(c, protocol.CauseOf(err), err.Error())
		return
	}
	if count >= a.node.MaxSpectators {
		a.clients.refuse(c, protocol.CauseFull, fmt.Sprintf("the match admits at most %d spectators", max(a.node.MaxSpectators, 0)))
		return
	}
	a.welcome(c, ledger.Nobody)
}

// askForSetup gets a relay its match, from a peer that offers one or plays in one.
func (a *admissions) askForSetup(c *client) {
	running := c.hello.Match != 0
	offers := c.hello.Offers || a.node.Booking != nil && len(c.hello.Seats) > 0
	mayStartAnew := offers && !a.node.Begun && (!a.node.Resume || a.node.Now-a.office.Began > resumePatience)
	switch {
	case running && !a.node.Resume:
		a.clients.refuse(c, protocol.CauseLost, "the relay no longer has the match")
	case !c.askedSetup && a.campaign.believes(c) && (running || mayStartAnew):
		c.askedSetup = true
		if b := a.node.Booking; b != nil {
			c.Send(protocol.Marshal(protocol.KindWantSetup, *b))
		} else {
			c.Send(wire.Message{Kind: protocol.KindWantSetup})
		}
	}
}

// next returns the control that admits one waiting client, if any. The
// host's own member goes first.
func (a *admissions) next() (control ledger.Control, admitted *client) {
	hostWaits := !a.node.IsRelay() && (a.clients.local == nil || a.clients.local.stage < welcomed)
	for _, c := range a.clients.all {
		if c.stage != greeted || hostWaits && !c.Local || !a.consider(c) {
			continue
		}
		control = ledger.Control{Kind: ledger.Admit, Member: ledger.MemberOf(a.log.head, c.key), Profile: ledger.Profile{
			Name: c.hello.Name, Address: c.hello.Address, Process: c.hello.Process,
			SeatKey: c.key,
		}}
		if !a.log.head.Member(control.Member).In() {
			control.Member = a.reclaimed(c)
		}
		if !a.log.head.Member(control.Member).In() {
			seats, _ := a.seatsFor(c)
			control.Member, control.Value = ledger.MemberID(seats.First()), uint32(seats)
			if seats == 0 {
				control.Member = a.log.head.Setup.ServerID()
			}
		}
		return control, c
	}
	return control, nil
}

// keepSetup takes the setup as a peer packed it, to pass on to the others.
func (a *admissions) keepSetup(packed []byte) { a.packedSetup = packed }

// begin has c wait for the log to admit it, and returns the controls that do so.
func (a *admissions) begin(c *client, admit ledger.Control) []ledger.Control {
	id := admit.Member
	a.displaced[id] = a.log.head.Members[id].Process
	c.stage, c.id = admitting, id
	a.clients.startRecord(id)
	controls := admissionControls(a.log.head, personOf(c, a.node).key, admit)
	if !a.log.head.Members[id].In() {
		controls = append(controls, identification(c, id, a.node)...)
	}
	return controls
}

// welcome starts a new session on c.
func (a *admissions) welcome(c *client, id ledger.MemberID) {
	if id != ledger.Nobody {
		if old := a.clients.byMember[id]; old != nil && old != c {
			c.session = old.session
			if old.incarnation != a.log.head.Members[id].Incarnation {
				a.clients.refuse(old, protocol.CauseRemoved, "its seats were resumed by another process")
			} else {
				a.clients.drop(old, "it connected again")
			}
		}
		a.clients.bind(c, id)
		c.incarnation = a.log.head.Members[id].Incarnation
		c.timed = a.log.head.Members[id].Seats != 0 && a.log.policy.timed(&c.hello)
		c.hello.Match, c.hello.Incarnation, c.hello.IncarnationEpoch = a.log.head.Setup.Match, c.incarnation, a.log.head.EpochAt(c.incarnation)
	}
	if !c.hasSetup {
		if a.packedSetup == nil {
			a.packedSetup = wire.Pack(a.log.head.Setup.Encode(), nil)
		}
		c.hasSetup = true
		c.Send(wire.Message{Kind: protocol.KindSetup, Body: a.packedSetup})
	}
	c.peer.heard = a.node.Now
	c.startSession(id, a.log.head.Setup)
	c.Send(protocol.Marshal(protocol.KindWelcome, protocol.Welcome{Session: uint8(c.session % (1 << link.SessionBits)), Member: id, First: a.log.First, Ledger: a.delay.welcomeLedger(c)}))
}

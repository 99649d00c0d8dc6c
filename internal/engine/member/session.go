package member

import (
	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A sessionState is how far a member has got with its sequencer.
type sessionState uint8

const (
	unattached sessionState = iota // it has none
	voted                          // it has voted for a candidate, and waits to be welcomed
	inSession                      // it has been welcomed, and has promised nothing since
)

// A session is who the member is in the match, and which sequencer it follows.
type session struct {
	node *node.Env
	log  *memberLog

	signer protocol.Signer
	key    ledger.Key

	id               ledger.MemberID // Nobody for a spectator, and before admission
	seats            ledger.SeatSet
	incarnation      ledger.Index
	incarnationEpoch uint32
	promise          election.Promise
	baseRole         role // unless a barrier is waiting for it

	state     sessionState
	upstream  *link.Link
	upstreams uint32 // how many it has followed

	// The rest is from the last welcome.
	number     uint32
	host       ledger.MemberID // who runs the sequencer
	epoch      uint32
	epochStart ledger.Index
}

func (s *session) init() {
	n := s.node
	s.signer = protocol.NewSigner(n.Identity.Game, n.Token, n.Client)
	s.key = s.signer.Credentials().Seat
	s.id, s.host, s.promise.VotedFor = ledger.Nobody, ledger.Nobody, ledger.Nobody
}

func (s *session) open() bool { return s.state == inSession }

// begin opens a session on a welcome whose ledger is theirs. It reports whether the member is a new incarnation.
func (s *session) begin(w protocol.Welcome, theirs *ledger.Ledger) (reborn bool) {
	s.state, s.id, s.number = inSession, w.Member, uint32(w.Session)
	s.host, s.epoch, s.epochStart = theirs.Host, theirs.Epoch(), theirs.Epochs[len(theirs.Epochs)-1].First
	own := theirs.Member(w.Member)
	if own == nil || own.Incarnation == s.incarnation {
		return false
	}
	s.incarnation, s.incarnationEpoch, s.seats = own.Incarnation, theirs.EpochAt(own.Incarnation), own.Seats
	return true
}

// voteFor ends the session with a promise to a candidate.
func (s *session) voteFor(b *protocol.Ballot) {
	s.state, s.promise = voted, election.Promise{Epoch: b.Epoch, VotedFor: b.Candidate}
}

func (s *session) disconnect(reason string) {
	s.upstream.Close(reason)
	s.state, s.upstream = unattached, nil
}

// send sends a message to the sequencer, if a session is open.
func (s *session) send(msg wire.Message) {
	if s.open() {
		s.upstream.Send(msg)
	}
}

func (s *session) hello() protocol.Hello {
	n := s.node
	h := protocol.Hello{
		Identity: n.Identity, Process: n.Process, Upstreams: s.upstreams, Name: n.Name, Seats: n.WantedSeats(),
		Predicts: n.Predict > 0, Offers: n.Setup != nil && !n.Host, AcceptsPowers: n.AcceptsPowers,
		Incarnation: s.incarnation, IncarnationEpoch: s.incarnationEpoch, Promised: s.promise.Epoch, VotedFor: s.promise.VotedFor,
	}
	if n.Listener != nil && !n.Dedicated {
		h.Address = n.Listener.Address()
	}
	if s.log.head != nil {
		h.Match = s.log.head.Setup.Match
	}
	return h
}

// hosted reports whether the member follows its own node's sequencer.
func (s *session) hosted() bool { return s.upstream != nil && s.upstream.Local }

// own returns the member's entry in the roster, or nil.
func (s *session) own() *ledger.Member { return s.log.head.Member(s.id) }

// seat returns the member's first seat, or NoSeat.
func (s *session) seat() model.Seat { return model.Seat(ledger.SeatOf(s.log.head, s.id)) }

// promiseEpoch has the member refuse the frames of epochs before this one.
func (s *session) promiseEpoch(epoch uint32) {
	if s.promise.Epoch < epoch {
		s.promise = election.Promise{Epoch: epoch, VotedFor: ledger.Nobody}
	}
}

// promiseFork promises the next epoch, in which the member is to go on alone, and returns it.
func (s *session) promiseFork() uint32 {
	s.promise.Epoch++
	return s.promise.Epoch
}

// attach makes l the upstream, in place of any other.
func (s *session) attach(l *link.Link) {
	if s.upstream != nil {
		s.upstream.Close("it follows another sequencer")
	}
	s.upstream = l
	s.upstreams++
}

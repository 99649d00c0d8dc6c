package member

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A newcomer runs the log from its start, and needs no keyframe, if the
// match has been going for less than replayFromStart.
const replayFromStart = 2 * time.Second

// A joiner answers what a sequencer says before a session: it votes in an
// election, and on a welcome it brings every other part in line with the new log.
type joiner struct {
	node      *node.Env
	hosting   Hosting
	clock     *pacing.Clock
	log       *memberLog
	session   *session
	confirmed *confirmedState
	checker   *checker
	outbox    *outbox
	recorder  *recorder
	result    *result
	search    *search
	bases     *bases
	donor     *donor
	downloads *downloads
	inputs    *inputs
	mesh      *mesh
	simulator *simulator
	loader    *loader
	packets   *packets
}

// receive reads the answers to the search's calls, and reports whether one of them has become the upstream.
func (j *joiner) receive() (followed bool) {
	for i := 0; i < len(j.search.attempts) && !j.node.Stopped; i++ {
		l := j.search.attempts[i].Link
		for l.NextDatagram() != nil {
			// It only shows that the other side is there.
		}
		for msg, ok := l.NextMessage(); ok; msg, ok = l.NextMessage() {
			if j.search.attempts[i].Answer(l, msg, j.session.signer) {
				continue
			}
			j.readMessage(l, msg)
			if j.session.upstream == l {
				return true
			}
		}
	}
	return false
}

// readMessage deals with what a sequencer may say before it is followed.
func (j *joiner) readMessage(l *link.Link, msg wire.Message) {
	switch msg.Kind {
	case protocol.KindRefusal:
		j.search.readRefusal(l, protocol.RefusalError(msg.Body))
	case protocol.KindRedirect:
		link.Handle(l, msg, func(addresses []string) { j.search.readRedirect(l, addresses) })
	case protocol.KindWantSetup:
		j.offerSetup(l, msg)
	case protocol.KindSetup:
		j.readSetup(l, msg.Body)
	case protocol.KindWelcome:
		link.Handle(l, msg, func(w protocol.Welcome) { j.welcome(l, w) })
	case protocol.KindBallot:
		link.Handle(l, msg, func(b protocol.Ballot) { j.vote(l, &b) })
	}
}

// offerSetup answers a relay that has no match, and may have a booking.
func (j *joiner) offerSetup(l *link.Link, asked wire.Message) {
	setup := cmp.Or(j.node.Match, j.node.Setup)
	if len(asked.Body) > 0 && j.node.Match == nil {
		setup = nil
		link.Handle(l, asked, func(b ledger.Booking) {
			var err error
			setup, err = j.node.Offer(&b)
			if err != nil {
				j.node.Fail(fmt.Errorf("%w: %w", protocol.ErrIncompatible, err))
			}
		})
	}
	if setup != nil && l.Out.Waiting() == 0 {
		l.Send(wire.Message{Kind: protocol.KindSetup, Body: wire.Pack(setup.Encode(), nil)})
	}
}

func (j *joiner) readSetup(l *link.Link, packed []byte) {
	if j.node.Match != nil {
		return
	}
	setup, err := protocol.UnpackSetup(packed, ledger.MaxSetupBytes)
	if err != nil {
		l.Fail(err.Error())
	} else if err := j.bind(setup); err != nil {
		j.node.Fail(err)
	}
}

func (j *joiner) bind(setup *ledger.Setup) error {
	if err := setup.Differs(j.node.Identity); err != nil {
		return errors.Join(protocol.ErrIncompatible, err)
	}
	if err := j.node.Machine.Bind(setup); err != nil {
		return err
	}
	j.session.chooseRole(setup)
	j.node.Adopt(setup)
	return nil
}

// vote answers a ballot, if the member's earlier promises allow.
func (j *joiner) vote(l *link.Link, b *protocol.Ballot) {
	if j.log.head == nil {
		return
	}
	switch j.session.promise.Answer(b, election.Voter{ID: j.session.id, InEpoch: j.session.epoch, StandsFor: j.hosting.Status().Ballot}) {
	case election.Grant:
		j.search.follow(l)
		j.session.voteFor(b)
		l.Send(protocol.Marshal(protocol.KindVote, election.NewVote(b, j.log.head, &j.log.Log, !j.confirmed.canRun())))
	case election.Stale:
		if l != j.session.upstream {
			l.Fail("its election is over") // so that a new hello tells it of the promise
		}
	}
}

// ledgerOf returns the ledger of a welcome that the member can accept.
func (j *joiner) ledgerOf(w protocol.Welcome) (*ledger.Ledger, error) {
	setup := j.node.Match
	if setup == nil {
		return nil, errors.New("a welcome came before the setup")
	}
	malformed := errors.New("the welcome is malformed")
	theirs, err := ledger.Decode(setup, w.Ledger)
	if err != nil {
		return nil, malformed
	}
	own := theirs.Member(w.Member)
	forThisMember := w.Member == ledger.Nobody || own.In() && own.SeatKey == j.session.key
	if !forThisMember || setup.PlayerHosted() && theirs.Host == ledger.Nobody {
		return nil, malformed
	}
	if theirs.Epoch() < j.session.promise.Epoch {
		// The hello is older than the member's promise. The next will tell of it.
		return nil, errors.New("its epoch is over")
	}
	return theirs, nil
}

// welcome starts a session: it brings the member's log in line with the
// sequencer's, and sends again whatever the last session left unsealed.
func (j *joiner) welcome(l *link.Link, w protocol.Welcome) {
	n := j.node
	theirs, err := j.ledgerOf(w)
	if err != nil {
		l.Fail(err.Error())
		return
	}
	first, sameEpoch := j.session.epoch == 0, j.log.head != nil && j.session.epoch == theirs.Epoch()
	j.search.follow(l)
	j.search.noteHost(l, theirs.Member(theirs.Host))
	j.session.promiseEpoch(theirs.Epoch())
	if err := j.joinWelcomedLog(theirs, w); err != nil {
		n.Fail(err)
		return
	}
	if reborn := j.session.begin(w, theirs); reborn {
		sameEpoch = false
		j.outbox.renumber()
	}
	j.log.resume(theirs, w.Member == ledger.Nobody)
	j.packets.resume()
	j.result.tellAgain()
	j.inputs.resume(theirs, sameEpoch)
	j.mesh.resume(sameEpoch)
	j.downloads.resume()
	j.donor.resume()
	j.clock.Resume(j.log.latest)
	if first {
		j.search.served()
		n.Emit(model.Event{Kind: model.EventConnected, Seat: j.session.seat()})
	}
	want := j.loader.resume()
	l.Send(protocol.Marshal(protocol.KindResume, protocol.Resume{Session: w.Session, Head: j.log.head.Index, Want: want, State: protocol.WantState{Base: j.bases.latestID(), Own: j.log.gap.from()}}))
}

// joinWelcomedLog is joinLog for a ledger that may be veiled. A log that had to start afresh from
// such a one takes no frames until it is unveiled.
func (j *joiner) joinWelcomedLog(theirs *ledger.Ledger, w protocol.Welcome) error {
	if j.log.veiled {
		w.First = theirs.Index + 1 // the last session's ledger is not going to come
	}
	err := j.joinLog(theirs, w.First)
	startedAfresh := err == nil && j.log.head.Roster == theirs.Roster
	j.log.setVeiled(startedAfresh && w.Member == ledger.Nobody && theirs.Setup.SpectatorDelay > 0)
	return err
}

func (j *joiner) unveil(l *link.Link, data []byte) {
	if !j.log.veiled {
		return
	}
	whole, err := ledger.Decode(j.node.Match, data)
	if err != nil || whole.Index != j.log.head.Index {
		l.Fail("the unveiled ledger is not that of the welcome")
		return
	}
	j.log.setVeiled(false)
	if j.confirmed.canRun() && j.confirmed.Index >= whole.Index {
		// Its keyframe has come first, and goes on from here.
		j.log.restart(whole)
		return
	}
	if err := j.rebase(whole); err != nil {
		j.node.Fail(err)
	}
}

// joinLog keeps as much of the member's log as the sequencer's continues, and
// otherwise starts afresh from theirs.
func (j *joiner) joinLog(theirs *ledger.Ledger, first ledger.Index) error {
	setup := theirs.Setup
	if len(theirs.Epochs) == 0 {
		return fmt.Errorf("%w: the sequencer's log has no epoch", protocol.ErrLost)
	}
	if j.log.head == nil {
		start := ledger.New(setup)
		if first == 0 && theirs.Tick-start.Tick < uint32(theirs.Frames(replayFromStart)) {
			return j.begin(start)
		}
		return j.rebase(theirs)
	}
	j.log.gap.check(j.confirmed.Ledger, theirs)
	keep := ledger.Common(j.log.head, theirs)
	if j.log.head.Epoch() == theirs.Epoch() && setup.Assembled() {
		keep = j.log.head.Index // it may have built frames that the sequencer has yet to
	}
	if keep < j.log.head.Index {
		j.withdraw(keep)
		if setup.Booking != nil && theirs.Started {
			j.loader.goBack(j.simulator.anchors.latest(), keep)
		}
	}
	// The head is rebuilt from the confirmed ledger, unless that has ended by itself.
	canRewind := j.confirmed.canRun() && !j.confirmed.endedBefore(j.log.head)
	if keep < first || keep < j.log.First || keep < j.log.head.Index && !canRewind {
		return j.rebase(theirs)
	}
	if keep < j.log.head.Index {
		j.log.rewind(keep, j.confirmed.Ledger)
	}
	return nil
}

// withdraw forgets what followed from the frames after keep.
func (j *joiner) withdraw(keep ledger.Index) {
	j.log.noteChange()
	j.node.AnnounceAgainAfter(keep)
	j.outbox.withdraw(keep)
	j.recorder.withdraw(keep)
	j.checker.withdraw(keep)
	if !j.confirmed.canRun() || j.confirmed.Index <= keep {
		return
	}
	j.confirmed.markStale()
	if j.log.Has(keep) && j.confirmed.Started {
		j.node.Emit(model.Event{Kind: model.EventWithdrawn, Tick: model.Tick(j.log.At(keep).Tick), Seat: j.session.seat()})
	}
}

// rebase drops the log and continues from the sequencer's latest frame.
func (j *joiner) rebase(theirs *ledger.Ledger) error {
	if j.log.head != nil {
		j.recorder.flush(j.result.sure())
	}
	if !theirs.Started {
		return j.begin(theirs.Clone())
	}
	if j.confirmed.canRun() {
		j.log.openGap(j.confirmed.Ledger, theirs)
	}
	j.log.restart(theirs.Clone())
	j.confirmed.markStale()
	return nil
}

// begin gives the member the game's first state, as of a ledger before the start.
func (j *joiner) begin(l *ledger.Ledger) error {
	state, err := j.node.Machine.New()
	if err != nil {
		return err
	}
	j.log.restart(l)
	j.simulator.install(state, l.Clone(), nil)
	return nil
}

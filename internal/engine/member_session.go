package engine

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	// A newcomer runs the log from its start, and needs no keyframe, if the
	// match has been going for less than this.
	replayFromStart = 2 * time.Second

	// A vote's frames go back by voteFrames or voteTime, whichever is more, for a
	// candidate with no log. That covers what the last relay had yet to record.
	voteFrames = 120
	voteTime   = 6 * time.Second
)

func (m *member) readSetup(l *link, packed []byte) {
	if m.node.setup != nil {
		return
	}
	setup, err := unpackSetup(packed, ledger.MaxSetupBytes)
	if err != nil {
		l.fail(err.Error())
	} else if err := m.bind(setup); err != nil {
		m.node.fail(err)
	}
}

// welcome starts a session: it brings the member's log in line with the
// sequencer's, and sends again whatever the last session left unsealed.
func (m *member) welcome(l *link, w welcome) {
	n := m.node
	if n.setup == nil {
		l.fail("a welcome came before the setup")
		return
	}
	theirs, err := ledger.Decode(n.setup, w.Ledger)
	own := (*ledger.Member)(nil)
	if err == nil {
		own = theirs.Member(w.Member)
	}
	if err != nil || w.Member != ledger.Nobody && (!own.In() || own.SeatKey != m.key) || n.setup.PlayerHosted() && theirs.Host == ledger.Nobody {
		l.fail("the welcome is malformed")
		return
	}
	if theirs.Epoch() < m.promised {
		// The hello is older than the member's promise. The next will tell of it.
		l.fail("its epoch is over")
		return
	}
	first, sameEpoch := m.inEpoch == 0, m.head != nil && m.inEpoch == theirs.Epoch()
	m.search.follow(l)
	if host := theirs.Member(theirs.Host); m.search.address == "" && host != nil && !l.local {
		m.search.origin = host.Address
	}
	if m.promised < theirs.Epoch() {
		m.promised, m.votedFor = theirs.Epoch(), ledger.Nobody
	}
	if err := m.joinWelcomedLog(theirs, w); err != nil {
		n.fail(err)
		return
	}
	m.id = w.Member
	if own != nil && own.Incarnation != m.incarnation {
		m.incarnation, m.incarnationEpoch, sameEpoch = own.Incarnation, theirs.EpochAt(own.Incarnation), false
		m.seats = own.Seats
		m.outbox.renumber()
	}
	m.session, m.inSession, m.inEpoch, m.host = uint32(w.Session), true, theirs.Epoch(), theirs.Host
	m.epochStart, m.latest, m.sentHead, m.blocks = theirs.Epochs[len(theirs.Epochs)-1].First, theirs.Index, 0, nil
	if m.id == ledger.Nobody {
		m.latest = back(m.latest, theirs.Frames(n.setup.SpectatorDelay))
	}
	m.resumeEntries(theirs, sameEpoch)
	m.mesh.resume(sameEpoch)
	m.loader.resume()
	m.donor.resume()
	m.result.told = mark{}
	m.pace.resume(m.latest)
	if first {
		m.search.servedAt, m.search.lastErr = n.now, nil
		n.emit(Event{Kind: Connected, Seat: seatOf(m.head, m.id)})
	}
	if !m.canRun() {
		m.loader.asked(n.now)
	}
	l.send(message(kindResume, resume{w.Session, m.head.Index, m.loader.wanted, wantState{Base: m.loader.baseID(), Own: m.gap.from()}}))
}

// joinLog keeps as much of the member's log as the sequencer's continues, and
// otherwise starts afresh from theirs.
func (m *member) joinLog(theirs *ledger.Ledger, first ledger.Index) error {
	setup := theirs.Setup
	if len(theirs.Epochs) == 0 {
		return fmt.Errorf("%w: the sequencer's log has no epoch", ErrLost)
	}
	if m.head == nil {
		start := ledger.New(setup)
		if first == 0 && theirs.Tick-start.Tick < uint32(theirs.Frames(replayFromStart)) {
			return m.begin(start)
		}
		return m.rebase(theirs)
	}
	m.gap.check(m.confirmed, theirs)
	keep := ledger.Common(m.head, theirs)
	if m.head.Epoch() == theirs.Epoch() && setup.Assembled() {
		keep = m.head.Index // it may have built frames that the sequencer has yet to
	}
	if keep < m.head.Index {
		m.withdraw(keep)
	}
	// The head is rebuilt from the confirmed ledger, unless that has ended by itself.
	if keep < first || keep < m.log.first || keep < m.head.Index && (!m.canRun() || m.result.early()) {
		return m.rebase(theirs)
	}
	if keep < m.head.Index {
		m.log.dropAfter(keep)
		m.head.Set(m.confirmed)
		for m.head.Index < keep {
			m.head.Apply(m.log.find(m.head.Index+1), &m.turn)
		}
	}
	return nil
}

// withdraw forgets what followed from the frames after keep.
func (m *member) withdraw(keep ledger.Index) {
	m.timeline.dirty = true
	m.node.announcer.index = min(m.node.announcer.index, keep)
	m.outbox.withdraw(keep)
	m.recorder.withdraw(keep)
	m.history.withdraw(keep)
	if !m.canRun() || m.confirmed.Index <= keep {
		return
	}
	m.stale = true
	if m.log.has(keep) && m.confirmed.Started {
		m.node.emit(Event{Kind: Withdrawn, Tick: m.log.at(keep).tick, Seat: seatOf(m.head, m.id)})
	}
}

// rebase drops the log and continues from the sequencer's latest frame.
func (m *member) rebase(theirs *ledger.Ledger) error {
	if m.head != nil {
		m.flushRecorder()
	}
	if !theirs.Started {
		return m.begin(theirs.Clone())
	}
	if m.canRun() {
		m.gap, m.log = gap{m.head, m.log}, frameLog{}
		m.gap.check(m.confirmed, theirs)
	}
	m.head, m.stale = theirs.Clone(), true
	m.log.rebase(m.head)
	return nil
}

// begin gives the member the game's first state, as of a ledger before the start.
func (m *member) begin(l *ledger.Ledger) error {
	state, err := m.node.Machine.New()
	if err != nil {
		return err
	}
	m.head = l
	m.log.rebase(l)
	m.install(state, l.Clone(), nil)
	return nil
}

// vote answers a ballot, if the member's earlier promises allow.
func (m *member) vote(l *link, b ballot) {
	again := b.Epoch == m.promised && b.Candidate == m.votedFor && b.Candidate != ledger.Nobody
	// A candidate may take back its vote for itself, since it stops standing as it does.
	q := m.node.sequencer
	yields := b.Epoch == m.promised && b.Candidate < m.id && !b.Renewal && q != nil && q.election != nil && q.election.epoch == b.Epoch
	switch {
	case m.head == nil || m.id == ledger.Nobody || b.Epoch > 1<<31:
		return
	case yields:
	case b.Epoch <= m.promised && !again:
		if l != m.upstream {
			l.fail("its election is over") // so that a new hello tells it of the promise
		}
		return
	case b.Renewal && !again && (m.promised != b.Epoch-1 || m.inEpoch != m.promised):
		return
	}
	m.search.follow(l)
	m.promised, m.votedFor, m.inSession = b.Epoch, b.Candidate, false
	v := vote{Epoch: b.Epoch, Ledger: m.head.Encode(), From: m.head.Index, Stateless: !m.canRun()}
	if theirs, err := ledger.Decode(m.node.setup, b.Ledger); err == nil {
		v.From = max(ledger.Common(m.head, theirs), back(m.head.Index, keptFrames/2), m.log.first)
	} else {
		frames := min(max(voteFrames, m.head.Frames(voteTime)), keptFrames)
		for bytes := 0; v.From > m.log.first && m.head.Index-v.From < frames && bytes < 1<<20; v.From-- {
			bytes += blockBytes(m.log.find(v.From))
		}
	}
	v.Frames = m.log.export(m.node.setup, v.From)
	l.send(message(kindVote, v))
}

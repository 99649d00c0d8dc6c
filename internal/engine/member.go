package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A member follows a log and simulates it. Its log and its state advance
// separately: frames keep arriving, and count toward a quorum, while the state
// is being downloaded or repaired.
type member struct {
	node   *Node
	signer signer
	key    ledger.Key

	id               ledger.MemberID // Nobody for a spectator, and before admission
	seats            ledger.SeatSet
	incarnation      ledger.Index
	incarnationEpoch uint32

	upstream   *link
	search     search
	session    uint32
	inSession  bool            // welcomed on upstream, and has promised nothing since
	host       ledger.MemberID // who runs the sequencer of this session
	inEpoch    uint32          // of this session
	epochStart ledger.Index
	promised   uint32
	votedFor   ledger.MemberID

	head     *ledger.Ledger
	veiled   bool // head lacks its inputs and commands
	log      frameLog
	latest   ledger.Index // the sequencer's head, as far as is known
	durable  ledger.Index
	sentHead ledger.Index
	handover ledger.Index // the latest frame that moved the authority
	frame    ledger.Frame
	turn     ledger.Turn
	blocks   map[ledger.Ref][]byte

	state       State
	confirmed   *ledger.Ledger
	stale       bool // the log does not continue from state
	previous    State
	hasPrevious bool

	timeline timeline
	effects  effects
	history  history
	anchors  anchors
	rerun    rerun
	gap      gap
	loader   loader
	donor    donor
	recorder recorder
	pace     pacer
	inputs   inputs
	outbox   outbox
	mesh     mesh
	result   result

	suspicion *suspicion
	chatAt    time.Duration
}

func newMember(n *Node) *member {
	m := &member{node: n, signer: newSigner(&n.Config), id: ledger.Nobody, host: ledger.Nobody, votedFor: ledger.Nobody, chatAt: never}
	m.key = m.signer.credentials().seat
	m.search.init(m)
	m.mesh.member, m.anchors.member, m.rerun.member, m.donor.member, m.result.member = m, m, m, m, m
	return m
}

// create readies a host's member, so that an error of the game's New is reported at once.
func (m *member) create(setup *ledger.Setup) error {
	if _, err := chooseSeats(ledger.New(setup), m.hello().Seats); err != nil {
		return err
	}
	if err := m.bind(setup); err != nil {
		return err
	}
	return m.begin(ledger.New(setup))
}

func (m *member) bind(setup *ledger.Setup) error {
	if err := setup.Differs(m.node.Identity); err != nil {
		return errors.Join(ErrIncompatible, err)
	}
	if err := m.node.Machine.Bind(setup); err != nil {
		return err
	}
	m.node.adopt(setup)
	return nil
}

func (m *member) hello() hello {
	n := m.node
	h := hello{
		Identity: n.Identity, Process: n.Process, Upstreams: m.search.followed, Name: n.Name, Predicts: n.Predict > 0, Offers: n.Config.Setup != nil && !n.Host,
		Incarnation: m.incarnation, IncarnationEpoch: m.incarnationEpoch, Promised: m.promised, VotedFor: m.votedFor,
		AcceptsPowers: n.AcceptsPowers,
	}
	for _, seat := range n.Seats {
		h.Seats = append(h.Seats, int8(min(max(seat, -2), ledger.MaxSeats)))
	}
	if n.Listener != nil && !n.Dedicated {
		h.Address = n.Listener.Address()
	}
	if m.head != nil {
		h.Match = m.head.Setup.Match
	}
	return h
}

// hosted reports whether the member follows its own node's sequencer.
func (m *member) hosted() bool { return m.upstream != nil && m.upstream.local }

// canRun reports whether the member has a state from which its log continues.
func (m *member) canRun() bool { return m.state != nil && !m.stale }

// own returns the member's entry in the roster, or nil.
func (m *member) own() *ledger.Member { return m.head.Member(m.id) }

func (m *member) receive(elapsed time.Duration) {
	if m.head != nil {
		m.expect(elapsed)
	}
	m.receiveUpstream()
	m.search.receive()
	if !m.node.stopped && m.head != nil {
		m.mesh.receive()
		m.assemble()
	}
}

func (m *member) receiveUpstream() {
	l := m.upstream
	if l == nil {
		return
	}
	for msg, ok := l.nextMessage(); ok && m.upstream == l; msg, ok = l.nextMessage() {
		m.readMessage(l, msg)
	}
	for d := l.nextDatagram(); d != nil && m.upstream == l; d = l.nextDatagram() {
		if m.inSession && !m.node.unwrap(m.host, d) {
			m.readPacket(d)
		}
	}
	if m.upstream == l && l.err() != nil {
		m.search.lost(l.err())
	}
}

// act makes and sends this update's entries. It comes before play, so that an
// input is on its way while the tick is being computed.
func (m *member) act() {
	if m.node.stopped {
		return
	}
	m.search.tend()
	if m.node.stopped || m.head == nil {
		return
	}
	m.advanceClock()
	if m.inSession {
		if err := m.produce(); err != nil {
			m.node.fail(err)
			return
		}
		m.assemble()
		m.sendUp()
		m.mesh.send()
	}
	if m.upstream != nil {
		m.upstream.flush()
	}
}

func (m *member) play(elapsed time.Duration) {
	if m.head == nil {
		return
	}
	m.holdClock(elapsed)
	m.donor.deliver()
	m.tendLoader()
	err := m.simulate()
	if err == nil {
		err = m.rerun.advance()
	}
	if err != nil {
		m.node.fail(err)
	}
	if m.node.stopped {
		return
	}
	m.notePace()
	m.tendHistory()
	m.result.tell()
	m.reportOutcomes()
	m.tendRecorder()
	m.trim()
	if m.upstream != nil {
		m.upstream.flush()
	}
}

func (m *member) trim() {
	keep := m.log.first
	if m.canRun() && !m.loader.busy() && len(m.donor.donations) == 0 {
		keep = m.anchors.floor(min(m.confirmed.Index, m.durable))
		if m.node.Record != nil {
			keep = min(keep, m.recorder.done)
		}
	}
	m.log.trim(keep, keptFrames, m.node.MaxLogBytes/2)
}

func (m *member) readMessage(l *link, msg wire.Message) {
	switch msg.Kind {
	case kindFrames:
		m.readBatch(msg.Body)
	case kindUnveil:
		m.unveil(l, msg.Body)
	case kindOffer:
		handle(l, msg, m.readOffer)
	case kindState:
		handle(l, msg, func(h stateHead) { m.loader.offer, m.loader.head = nil, &h })
	case kindPayload:
		m.readPayload(msg.Body)
	case kindStateRequest:
		handle(l, msg, m.donor.take)
	case kindPast:
		handle(l, msg, m.readPast)
	case kindVouch:
		handle(l, msg, m.history.ask)
	case kindRerun:
		handle(l, msg, m.rerun.start)
	case kindAudit:
		handle(l, msg, func(a audit) { m.history.audit = &a })
	case kindVerdict:
		handle(l, msg, m.readVerdict)
	case kindExplanation:
		handle(l, msg, func(e explanation) { m.node.emit(e.event()) })
	case kindVerified:
		m.node.emit(Event{Kind: Repaired, Seat: seatOf(m.head, m.id)})
	case kindChat:
		handle(l, msg, func(c chat) { m.node.emit(Event{Kind: Chat, Seat: int(c.Seat), Text: clip(c.Text)}) })
	case kindHandover:
		handle(l, msg, m.search.handover)
	case kindFinal:
		m.result.finalize()
		l.send(msg)
	case kindFinish:
		m.node.Close("the match is over")
	default:
		m.search.readMessage(l, msg)
	}
}

func (m *member) leave(reason string) {
	if m.head != nil {
		m.reportOutcomes()
		m.flushRecorder()
	}
	if m.upstream != nil {
		m.upstream.out.DropBulk()
		m.upstream.send(message(kindGoodbye, clip(reason)))
		m.upstream.close(clip(reason))
	}
	m.upstream, m.inSession = nil, false
	m.search.closeScouts(true)
	m.mesh.close()
}

// Chat sends text to every peer.
func (n *Node) Chat(text string) error {
	m := n.member
	switch {
	case len(text) > ledger.MaxTextBytes:
		return errors.New("a chat message has at most 512 bytes")
	case !m.inSession:
		return fmt.Errorf("the peer is not connected; %w", ErrBusy)
	case m.upstream.out.Waiting() > n.MaxLogBytes:
		return errCrowded
	case !spendChat(&m.chatAt, n.now, chatBurst):
		return fmt.Errorf("chat allows %d messages at once, and then two per second; %w", chatBurst, ErrBusy)
	}
	m.upstream.send(message(kindChat, chat{Text: text}))
	return nil
}

func (m *member) idle() time.Duration {
	if m.head == nil || !m.inSession || m.loader.busy() || len(m.donor.donations) > 0 {
		return 20 * time.Millisecond
	}
	if m.canRun() && m.pace.chasing {
		return time.Millisecond
	}
	if m.node.Dedicated {
		return keepalive(m.head.Setup)
	}
	period := m.head.Period()
	if m.pace.stalled {
		return min(period, repeatAfter(m.head))
	}
	return time.Duration(frame-m.pace.position%frame)*period/time.Duration(max(m.pace.speed, frame)) + 100*time.Microsecond
}

func (m *member) report(s *Stats) {
	m.reportPace(s)
	s.InputDelay50, s.InputDelay99 = m.inputs.delays.percentile(50), m.inputs.delays.percentile(99)
	s.CommandsWaiting = len(m.outbox.queue)
	if m.log.has(m.durable) {
		s.DurableTick = m.log.at(m.durable).tick
	}
	if m.state != nil {
		_, shown := m.shown()
		s.FramesWaiting = int(back(m.head.Index, m.confirmed.Index))
		s.PredictedTicks = int(shown.Index - m.confirmed.Index)
		s.Hash = m.history.hash
	}
	if m.node.sequencer == nil {
		s.WaitingFor = m.awaited()
	}
}

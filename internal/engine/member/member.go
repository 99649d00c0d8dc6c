package member

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/model"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// Hosting is the member's way to its own node, which may have a sequencer or grow one.
type Hosting interface {
	// Status describes the node's sequencer.
	Status() node.HostStatus
	// EntryOf returns a member's entry for a frame, if the node's sequencer has it.
	EntryOf(ledger.MemberID, ledger.Index) *ledger.Frame
	// OtherPlayers returns where the sequencer sees the other players of a barrier, if it can tell.
	OtherPlayers() (pacing.Playhead, bool)
	// Awaited returns the seats that hold the sequencer up.
	Awaited() ledger.SeatSet
	// LostVoters returns the voters who are asking the node for a sequencer, and
	// the highest epoch that any of them has promised.
	LostVoters(head *ledger.Ledger) (set uint64, promised uint32)
	// Stand gives the node a sequencer, and returns a connection to it.
	Stand(node.Bid) transport.Conn
	// Dissolve ends the node's sequencer, if it has one.
	Dissolve(reason string)
}

// A Member follows a log and simulates it. It only calls its parts in turn. Each part
// points to some of those listed before it, and none points back.
type Member struct {
	node      *node.Env
	hosting   Hosting
	clock     *pacing.Clock
	log       *memberLog
	session   *session
	confirmed *confirmedState
	snapshots *snapshots
	anchors   *anchors
	checker   *checker
	evidence  *evidence
	outbox    *outbox
	rerun     *rerun
	recorder  *recorder
	keeper    *keeper
	result    *result
	search    *search
	bases     *bases
	donor     *donor
	downloads *downloads
	inputs    *inputs
	mesh      *mesh
	timeline  *timeline
	simulator *simulator
	loader    *loader
	packets   *packets
	joiner    *joiner
	playback  *playback

	chatAt time.Duration
}

// New returns a member that has yet to find its match.
func New(n *node.Env, hosting Hosting) *Member {
	m := &Member{node: n, hosting: hosting, chatAt: pacing.Never}
	m.clock = &pacing.Clock{}
	m.log = &memberLog{node: n}
	m.session = &session{node: n, log: m.log}
	m.confirmed = &confirmedState{node: n}
	m.snapshots = &snapshots{node: n, hosting: m.hosting, confirmed: m.confirmed}
	m.anchors = &anchors{node: n, log: m.log, confirmed: m.confirmed}
	m.checker = &checker{
		node: n, log: m.log, session: m.session, confirmed: m.confirmed, snapshots: m.snapshots, anchors: m.anchors,
	}
	m.evidence = &evidence{node: n, log: m.log, session: m.session, confirmed: m.confirmed, snapshots: m.snapshots}
	m.outbox = &outbox{node: n, log: m.log, session: m.session}
	m.rerun = &rerun{
		node: n, log: m.log, session: m.session, confirmed: m.confirmed, snapshots: m.snapshots, anchors: m.anchors,
		checker: m.checker, evidence: m.evidence, outbox: m.outbox,
	}
	m.recorder = &recorder{node: n, log: m.log, confirmed: m.confirmed, snapshots: m.snapshots}
	m.keeper = &keeper{node: n, log: m.log, confirmed: m.confirmed, outbox: m.outbox}
	m.result = &result{
		node: n, log: m.log, session: m.session, confirmed: m.confirmed, anchors: m.anchors, checker: m.checker,
		outbox: m.outbox, rerun: m.rerun, recorder: m.recorder,
	}
	m.inputs = &inputs{
		node: n, clock: m.clock, log: m.log, session: m.session, confirmed: m.confirmed, outbox: m.outbox,
		result: m.result,
	}
	m.search = &search{node: n, hosting: m.hosting, log: m.log, session: m.session, confirmed: m.confirmed, result: m.result}
	m.bases = &bases{}
	m.donor = &donor{
		node: n, log: m.log, session: m.session, confirmed: m.confirmed, snapshots: m.snapshots, anchors: m.anchors,
		outbox: m.outbox, bases: m.bases,
	}
	m.downloads = &downloads{node: n, log: m.log, session: m.session, outbox: m.outbox, bases: m.bases}
	m.mesh = &mesh{node: n, hosting: m.hosting, clock: m.clock, log: m.log, session: m.session, inputs: m.inputs}
	m.timeline = &timeline{node: n, log: m.log, session: m.session, confirmed: m.confirmed, outbox: m.outbox, mesh: m.mesh}
	m.simulator = &simulator{
		node: n, clock: m.clock, log: m.log, session: m.session, confirmed: m.confirmed, snapshots: m.snapshots,
		anchors: m.anchors, checker: m.checker, evidence: m.evidence, outbox: m.outbox, rerun: m.rerun,
		recorder: m.recorder, keeper: m.keeper, result: m.result, donor: m.donor, inputs: m.inputs, timeline: m.timeline,
	}
	m.loader = &loader{
		node: n, log: m.log, session: m.session, confirmed: m.confirmed, evidence: m.evidence, outbox: m.outbox,
		recorder: m.recorder, result: m.result, bases: m.bases, downloads: m.downloads, simulator: m.simulator,
	}
	m.packets = &packets{
		node: n, clock: m.clock, log: m.log, session: m.session, checker: m.checker, search: m.search,
		inputs: m.inputs, mesh: m.mesh,
	}
	m.joiner = &joiner{
		node: n, hosting: m.hosting, clock: m.clock, log: m.log, session: m.session, confirmed: m.confirmed,
		checker: m.checker, outbox: m.outbox, recorder: m.recorder, result: m.result, search: m.search, bases: m.bases,
		donor: m.donor, downloads: m.downloads, inputs: m.inputs, mesh: m.mesh, simulator: m.simulator,
		loader: m.loader, packets: m.packets,
	}
	m.playback = &playback{
		node: n, hosting: m.hosting, clock: m.clock, log: m.log, session: m.session, confirmed: m.confirmed,
		downloads: m.downloads, mesh: m.mesh, timeline: m.timeline, simulator: m.simulator, loader: m.loader,
	}
	m.session.init()
	m.search.leads = slices.Clone(n.Hosts)
	return m
}

// Create readies a host's member, so that an error of the game's New is reported at once.
func (m *Member) Create(setup *ledger.Setup) error {
	if _, err := protocol.ChooseSeats(ledger.New(setup), m.node.WantedSeats()); err != nil {
		return err
	}
	if err := m.joiner.bind(setup); err != nil {
		return err
	}
	return m.joiner.begin(ledger.New(setup))
}

// Connect calls the node's own sequencer.
func (m *Member) Connect(conn transport.Conn) { m.search.call(conn, localAddress) }

// Receive reads all that has arrived.
func (m *Member) Receive() {
	if m.log.head != nil {
		m.clock.Expect(m.log.head.Period(), m.node.Elapsed, m.log.latest)
	}
	m.receiveUpstream()
	if m.joiner.receive() {
		m.receiveUpstream()
	}
	if !m.node.Stopped && m.log.head != nil {
		m.mesh.receive()
		m.packets.assemble()
	}
}

// ReceiveLocal reads what the node's own sequencer has just sent, so that it is played in the same update.
func (m *Member) ReceiveLocal() {
	if m.session.hosted() {
		m.receiveUpstream()
	}
}

func (m *Member) receiveUpstream() {
	l := m.session.upstream
	if l == nil {
		return
	}
	for msg, ok := l.NextMessage(); ok && m.session.upstream == l; msg, ok = l.NextMessage() {
		m.readMessage(l, msg)
	}
	for d := l.NextDatagram(); d != nil && m.session.upstream == l; d = l.NextDatagram() {
		if m.session.open() && !m.node.Unwrap(m.node.Match, m.session.host, d) {
			m.packets.read(d)
		}
	}
	if m.session.upstream == l && l.Err() != nil {
		m.search.lost(l.Err())
	}
}

// Act makes and sends this update's entries. It comes before play, so that an
// input is on its way while the tick is being computed.
func (m *Member) Act() {
	if m.node.Stopped {
		return
	}
	m.search.tend()
	if m.node.Stopped || m.log.head == nil {
		return
	}
	m.playback.advance()
	if m.session.open() {
		if err := m.inputs.produce(m.timeline.last); err != nil {
			m.node.Fail(err)
			return
		}
		m.packets.assemble()
		m.packets.send()
		m.mesh.send()
	}
	if m.session.upstream != nil {
		m.session.upstream.Flush()
	}
}

// Play runs the frames that are due, and sees to all that follows from the confirmed state.
func (m *Member) Play() {
	if m.log.head == nil {
		return
	}
	m.playback.hold()
	m.donor.deliver()
	m.loader.tend()
	m.evidence.tend(m.rerun.running())
	err := m.simulator.run()
	if err != nil {
		m.node.Fail(err)
	}
	if m.node.Stopped {
		return
	}
	m.playback.note()
	m.checker.tend(m.rerun.running())
	m.result.tell()
	m.result.publish()
	m.keeper.tend()
	m.trim()
	if m.session.upstream != nil {
		m.session.upstream.Flush()
	}
}

func (m *Member) trim() {
	keep := m.log.First
	if m.confirmed.canRun() && !m.loader.busy() && !m.donor.busy() {
		keep = m.anchors.floor(min(m.confirmed.Index, m.log.durable), m.rerun.running())
		if m.node.Record != nil {
			keep = min(keep, m.recorder.done)
		}
	}
	m.log.Trim(keep, protocol.KeptFrames, m.node.MaxLogBytes/2)
}

func (m *Member) readMessage(l *link.Link, msg wire.Message) {
	switch msg.Kind {
	case protocol.KindFrames:
		m.packets.readBatch(msg.Body)
	case protocol.KindUnveil:
		m.joiner.unveil(l, msg.Body)
	case protocol.KindOffer:
		link.Handle(l, msg, m.downloads.readOffer)
	case protocol.KindState:
		link.Handle(l, msg, m.downloads.readHead)
	case protocol.KindPayload:
		m.downloads.readPayload(msg.Body)
	case protocol.KindPast:
		link.Handle(l, msg, m.downloads.readPast)
	case protocol.KindStateRequest:
		link.Handle(l, msg, m.donor.take)
	case protocol.KindVouch:
		link.Handle(l, msg, m.checker.ask)
	case protocol.KindAudit:
		link.Handle(l, msg, m.checker.readAudit)
	case protocol.KindRerun:
		link.Handle(l, msg, m.rerun.start)
	case protocol.KindVerdict:
		link.Handle(l, msg, func(v protocol.Verdict) {
			m.checker.readVerdict(v)
			m.evidence.readVerdict(v)
		})
	case protocol.KindExplanation:
		link.Handle(l, msg, func(e protocol.Explanation) { m.node.Emit(e.Event()) })
	case protocol.KindVerified:
		m.node.Emit(model.Event{Kind: model.EventRepaired, Seat: m.session.seat()})
	case protocol.KindChat, protocol.KindTeamChat:
		link.Handle(l, msg, func(c protocol.Chat) {
			m.node.Emit(model.Event{Kind: model.EventChat, Seat: model.Seat(c.Seat), Text: protocol.Clip(c.Text), ToTeam: msg.Kind == protocol.KindTeamChat})
		})
	case protocol.KindHandover:
		link.Handle(l, msg, m.search.handover)
	case protocol.KindFinal:
		m.result.finalize()
		l.Send(msg)
	case protocol.KindFinish:
		m.node.Finish("the match is over")
	default:
		m.joiner.readMessage(l, msg)
	}
}

// Leave reports what is settled, and says goodbye.
func (m *Member) Leave(reason string) {
	if m.log.head != nil {
		m.outbox.reportOutcomes(m.result.sure())
		m.recorder.flush(m.result.sure())
	}
	if m.session.upstream != nil {
		m.session.upstream.Out.DropBulk()
		m.session.upstream.Send(protocol.Marshal(protocol.KindGoodbye, protocol.Clip(reason)))
		m.session.disconnect(protocol.Clip(reason))
	}
	m.search.closeAttempts(true)
	m.mesh.close()
}

// Idle returns how long the member has nothing to do, unless a packet arrives.
func (m *Member) Idle() time.Duration {
	switch {
	case m.log.head == nil || !m.session.open() || m.loader.busy() || m.donor.busy():
		return 20 * time.Millisecond
	case m.confirmed.canRun() && m.playback.chasing:
		return time.Millisecond
	case m.node.Dedicated:
		return link.Keepalive(m.log.head.Setup)
	case m.clock.Stalled:
		return min(m.log.head.Period(), link.RepeatAfter(m.log.head))
	}
	return m.clock.UntilNextFrame(m.log.head.Period()) + 100*time.Microsecond
}

// LinkTo returns the member's link to another member of a mesh, or nil.
func (m *Member) LinkTo(id ledger.MemberID) *link.Link {
	if id == m.session.host {
		return m.session.upstream
	}
	if p := m.mesh.find(id); p != nil {
		return p.Link
	}
	return nil
}

// Deliver takes a datagram that came by a detour.
func (m *Member) Deliver(from ledger.MemberID, datagram []byte) {
	if from == m.session.host {
		m.packets.read(datagram)
	} else {
		m.mesh.readPacket(m.mesh.find(from), datagram)
	}
}

// AcceptPeer takes a caller's connection, and reports whether it is done with it.
// It waits for a log that does not show the caller yet.
func (m *Member) AcceptPeer(l *link.Link, h *protocol.PeerHello, key ledger.Key) bool {
	if m.log.head == nil || !m.mesh.linked(h.Member) {
		return false
	}
	other := m.log.head.Member(h.Member)
	if h.Match != m.log.head.Setup.Match || other.Incarnation != h.Incarnation || other.SeatKey != key || h.Callee != m.session.id {
		return false
	}
	p := m.mesh.peer(h.Member)
	p.Close("")
	p.Attach(l.Conn)
	p.Opened, p.Answered = m.node.Now, true
	return true
}

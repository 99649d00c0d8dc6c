package sequencer

import (
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/engine/election"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/pacing"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

const (
	// linkTimeout is when a silent connection is dropped. Its peer keeps its
	// seats for the rejoin window, and can dial again.
	linkTimeout = 10 * time.Second
	// emptyTimeout is how long a relay waits for a match to be brought to it.
	emptyTimeout = time.Minute
)

// A Sequencer seals the frames of one match. It only calls its parts in turn. Each part
// points to some of those listed before it, and none points back.
type Sequencer struct {
	node       *node.Env
	office     *election.Office
	log        *sealedLog
	clients    *clients
	voters     *voters
	campaign   *campaign
	delay      *spectatorDelay
	admission  *admissions
	judge      *judge
	results    *results
	report     *report
	archive    *archive
	vouching   *vouching
	stock      *stock
	supply     *supply
	auditor    *auditor
	blocks     *blocks
	directives *directives
	planner    *planner
	sealer     *sealer
	succession *succession
	dispatcher *dispatcher
	digests    *digests
	receiver   *receiver
	sender     *sender
	finish     *finish

	dissolved bool
}

// New returns a sequencer with no log.
func New(n *node.Env) *Sequencer {
	s := &Sequencer{node: n, office: &election.Office{Began: n.Now}}
	s.log = &sealedLog{}
	s.clients = &clients{node: n}
	s.voters = &voters{node: n, office: s.office, log: s.log, clients: s.clients}
	s.campaign = &campaign{node: n, office: s.office, log: s.log, clients: s.clients, voters: s.voters}
	s.delay = &spectatorDelay{node: n, log: s.log}
	s.admission = &admissions{node: n, office: s.office, log: s.log, clients: s.clients, campaign: s.campaign, delay: s.delay}
	s.judge = &judge{node: n, log: s.log, clients: s.clients}
	s.results = &results{node: n, log: s.log, clients: s.clients, judge: s.judge}
	s.report = &report{node: n, office: s.office, log: s.log, clients: s.clients, judge: s.judge, results: s.results, ripeAt: pacing.Never}
	s.archive = &archive{node: n, office: s.office, log: s.log, clients: s.clients, judge: s.judge, results: s.results}
	s.vouching = &vouching{node: n, log: s.log, clients: s.clients, judge: s.judge, results: s.results}
	s.stock = &stock{
		node: n, office: s.office, log: s.log, clients: s.clients, judge: s.judge, archive: s.archive,
		vouching: s.vouching,
	}
	s.supply = &supply{node: n, log: s.log, clients: s.clients, delay: s.delay, judge: s.judge, stock: s.stock}
	s.auditor = &auditor{node: n, log: s.log, clients: s.clients, delay: s.delay, judge: s.judge, supply: s.supply}
	s.blocks = &blocks{node: n, office: s.office, log: s.log, clients: s.clients}
	s.directives = &directives{log: s.log}
	s.planner = &planner{
		node: n, office: s.office, log: s.log, clients: s.clients, voters: s.voters, admission: s.admission,
		judge: s.judge, results: s.results, report: s.report,
	}
	s.sealer = &sealer{
		node: n, office: s.office, log: s.log, clients: s.clients, campaign: s.campaign, delay: s.delay,
		judge: s.judge, archive: s.archive, stock: s.stock, blocks: s.blocks, planner: s.planner, directives: s.directives,
	}
	s.succession = &succession{
		node: n, office: s.office, log: s.log, clients: s.clients, admission: s.admission, archive: s.archive,
		stock: s.stock, supply: s.supply, auditor: s.auditor, sealer: s.sealer,
	}
	s.dispatcher = &dispatcher{
		node: n, office: s.office, log: s.log, clients: s.clients, campaign: s.campaign, admission: s.admission,
		results: s.results, vouching: s.vouching, stock: s.stock, supply: s.supply, auditor: s.auditor,
		blocks: s.blocks, succession: s.succession,
	}
	s.digests = &digests{node: n, office: s.office, log: s.log, clients: s.clients, judge: s.judge, auditor: s.auditor}
	s.receiver = &receiver{
		node: n, office: s.office, log: s.log, clients: s.clients, delay: s.delay, sealer: s.sealer,
		digests: s.digests,
	}
	s.sender = &sender{
		node: n, office: s.office, log: s.log, clients: s.clients, delay: s.delay, admission: s.admission,
		judge: s.judge, sealer: s.sealer,
	}
	s.finish = &finish{
		node: n, office: s.office, log: s.log, clients: s.clients, judge: s.judge, results: s.results,
		auditor: s.auditor, report: s.report,
	}
	s.clients.own.ID = ledger.Nobody
	s.auditor.restUntil, s.finish.endedAt = pacing.Never, pacing.Never
	s.stock.reset()
	s.supply.reset()
	if n.Match != nil {
		s.log.adopt(n.Match)
	}
	return s
}

// Observe tells the sequencer how its node's own member stands.
func (s *Sequencer) Observe(own node.MemberStatus) { s.clients.own = own }

// Receive reads all that has arrived, and drops the connections that are of no more use.
func (s *Sequencer) Receive() {
	for _, c := range s.clients.all {
		s.receiveFrom(c)
	}
	s.clients.sweep()
}

func (s *Sequencer) receiveFrom(c *client) {
	for m, ok := c.NextMessage(); ok; m, ok = c.NextMessage() {
		s.dispatcher.read(c, m)
	}
	switch c.stage {
	case welcomed:
		c.peer.heard = max(c.peer.heard, c.Heard) // it may be downloading a large setup
	case resumed:
		c.peer.heard = max(c.peer.heard, c.Streamed)
	}
	for d := c.NextDatagram(); d != nil; d = c.NextDatagram() {
		if c.stage == resumed && !s.node.Unwrap(s.node.Match, c.id, d) {
			s.receiver.read(c, d)
		}
	}
}

// Act seals what is due, and sends each client its news.
func (s *Sequencer) Act() {
	if s.clients.local != nil {
		s.receiveFrom(s.clients.local)
	}
	s.admission.tend()
	if s.office.Electing() {
		s.tendElection()
	}
	if s.dissolved || s.node.Stopped {
		return
	}
	if s.office.Held() {
		s.serve()
	} else if s.log.head == nil && s.node.Now-s.office.Began > emptyTimeout && (s.node.Booking == nil || s.node.Resume) {
		s.node.Fail(fmt.Errorf("%w: nobody brought a match to the relay", protocol.ErrLost))
	}
	if s.node.Stopped {
		return
	}
	for _, c := range s.clients.all {
		s.sender.sendTo(c)
		c.Flush()
	}
}

// serve does the work of a sequencer that holds an epoch.
func (s *Sequencer) serve() {
	s.office.Hear(!s.log.head.Setup.PlayerHosted() || s.voters.follow())
	s.sealer.seal()
	s.admission.tend()
	s.voters.advanceDurable()
	if s.office.Quorum.Renewal != 0 && s.office.State() == election.Sealing {
		s.campaign.renew(s.office.Quorum.Renewal)
	}
	s.blocks.tend()
	s.judge.tend()
	s.digests.tend()
	s.auditor.tend()
	s.supply.tend()
	s.archive.tend(s.stock.held)
	s.report.tend()
	s.finish.tend()
}

func (s *Sequencer) tendElection() {
	switch decision := s.campaign.tend(); {
	case decision == election.TakeOffice:
		s.takeOffice(nil)
	case decision == election.Concede && s.node.IsRelay():
		s.node.Fail(fmt.Errorf("%w: too few players came to take it over", protocol.ErrLost))
	case decision == election.Concede:
		s.Dissolve("the election failed")
	}
}

// Found starts the log of a new match.
func (s *Sequencer) Found() { s.succession.found() }

// Stand takes over the log of the node's own member, and asks for an epoch as its bid says.
func (s *Sequencer) Stand(b node.Bid) {
	s.log.inherit(b.Head, b.Log)
	s.office.Durable = b.Durable
	s.campaign.stand(b.Epoch)
	if b.Vote != nil {
		leaver := b.Head.Member(b.Leaver)
		s.clients.peers[b.Leaver].goodbye = "left: quit"
		s.office.Election.Count(s.node.Match, leaver.SeatKey, leaver.Incarnation, *b.Vote)
	}
	if b.Fork {
		s.takeOffice([]ledger.Control{{Kind: ledger.Fork, Member: s.clients.own.ID}})
		s.office.GoAlone(s.clients.own.ID)
	}
}

func (s *Sequencer) takeOffice(controls []ledger.Control) {
	if !s.succession.takeOffice(controls) {
		s.Dissolve("the candidate is no longer in the match")
	}
}

// Greet takes over a connection whose hello has been read.
func (s *Sequencer) Greet(l *link.Link, h protocol.Hello, proved protocol.Credentials) {
	c := s.clients.add(l, h, proved)
	l.Limit = func(kind byte) int { return s.dispatcher.limit(c, kind) }
}

// Resign ends the sequencer's work, and tells each peer where that leaves it.
func (s *Sequencer) Resign(reason string) {
	s.archive.flush()
	s.succession.sayGoodbye(reason)
	s.Dissolve(reason)
}

// Dissolve closes every connection, so that the peers look for a sequencer elsewhere.
func (s *Sequencer) Dissolve(reason string) {
	s.clients.dropAll(reason)
	s.dissolved = true
}

// LinkTo returns the link to a member, or nil.
func (s *Sequencer) LinkTo(id ledger.MemberID) *link.Link {
	if c := s.clients.byMember[id]; c != nil {
		return c.Link
	}
	return nil
}

// Deliver takes a datagram that came by a detour.
func (s *Sequencer) Deliver(from ledger.MemberID, datagram []byte) {
	s.receiver.read(s.clients.byMember[from], datagram)
}

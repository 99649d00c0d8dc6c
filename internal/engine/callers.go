package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/link"
	"github.com/lockstep/lockstep/internal/engine/member"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/sequencer"
	"github.com/lockstep/lockstep/internal/engine/wire"
	"github.com/lockstep/lockstep/transport"
)

// callerTimeout bounds the wait for a hello and its proof, and how long that of a
// peer who is looking for a sequencer counts.
const callerTimeout = 5 * time.Second

// A callStage is how far a caller has got with saying who it is.
type callStage uint8

const (
	callOpened      callStage = iota
	callChallenged            // its first message is in
	callProved                // its signatures hold
	callAccepted              // and were made for this node
	callMisdirected           // or for another
)

// A caller is an accepted connection that has no owner yet.
type caller struct {
	*link.Link
	stage      callStage
	hello      *protocol.Hello
	peer       *protocol.PeerHello
	claim      protocol.Claim
	asked      protocol.Challenge
	proved     protocol.Credentials
	redirected bool
}

// callers holds a node's accepted connections until each has proved who it is, and can be passed to
// the half that it is for. The hello of a peer that looks for a sequencer waits here in case this node becomes one.
type callers struct {
	env      *node.Env
	list     []*caller
	verifier verifier
}

// pipe returns a connection to the node itself.
func (cs *callers) pipe() transport.Conn {
	near, far := link.NewPipe()
	cs.list = append(cs.list, &caller{Link: cs.env.NewLink(far)})
	return near
}

func (cs *callers) accept() {
	n := cs.env
	for accepted := 0; n.Listener != nil && accepted < protocol.MaxCallers; accepted++ {
		conn := n.Listener.Accept()
		if conn == nil {
			break
		}
		if len(cs.list) >= protocol.MaxCallers {
			conn.Close("too many connections are waiting")
			continue
		}
		cs.list = append(cs.list, &caller{Link: n.NewLink(conn)})
	}
}

func (cs *callers) close(reason string) {
	for _, c := range cs.list {
		c.Close(reason)
	}
	cs.list = nil
	if cs.env.Listener != nil {
		_ = cs.env.Listener.Close() // nothing depends on it any more
	}
}

// serve moves each caller on. Either half may be nil.
func (cs *callers) serve(m *member.Member, s *sequencer.Sequencer) {
	if len(cs.list) > 0 {
		cs.list = slices.DeleteFunc(cs.list, func(c *caller) bool { return cs.serveOne(c, m, s) })
	}
}

// serveOne reports whether it is done with c.
func (cs *callers) serveOne(c *caller, m *member.Member, s *sequencer.Sequencer) bool {
	n := cs.env
	cs.hear(c, m)
	if c.stage == callProved {
		cs.direct(c, m, s)
	}
	if c.Fault != nil {
		reason := c.Fault.Error()
		c.Send(protocol.RefusalOf(protocol.CauseOf(c.Fault), reason))
		c.Close(reason)
		return true
	}
	switch {
	case c.stage < callProved && n.Now-c.Opened > callerTimeout:
		c.Close("no hello and proof came in time")
		return true
	case c.Err() != nil || n.Now-c.Opened > callerTimeout:
		c.Close("no match is hosted here")
		return true
	case c.stage != callAccepted:
	case c.peer != nil:
		return m != nil && m.AcceptPeer(c.Link, c.peer, c.proved.Seat)
	case s != nil:
		s.Greet(c.Link, *c.hello, c.proved)
		return true
	case !c.redirected && m.Head() != nil:
		c.redirected = true
		c.Send(protocol.Marshal(protocol.KindRedirect, otherHosts(m)))
	}
	c.Flush()
	return false
}

func otherHosts(m *member.Member) []string {
	return ledger.HostsOf(m.Head().Setup, m.Head().Roster, m.ID())
}

// hear takes c as far through its introduction as its messages allow.
func (cs *callers) hear(c *caller, m *member.Member) {
	for c.stage < callProved {
		msg, ok := c.NextMessage()
		if !ok {
			return
		}
		if c.stage != callOpened {
			c.readProof(msg, cs.env.Now)
			continue
		}
		c.readOpening(msg)
		switch {
		case c.Fault != nil:
		case c.Local:
			c.stage, c.proved = callAccepted, m.Credentials()
		default:
			c.stage, c.claim, c.asked = callChallenged, protocol.ClaimOf(msg, ""), cs.verifier.challenge(&cs.env.Config)
			c.Send(protocol.Marshal(protocol.KindChallenge, c.asked))
		}
	}
}

// direct accepts a caller whose proof was made for this node, and sends any other on. A player
// can tell only once it has a roster. In the match of a relay or a server nobody else is called.
func (cs *callers) direct(c *caller, m *member.Member, s *sequencer.Sequencer) {
	switch {
	case m != nil && m.Head() == nil:
	case !cs.env.IsPlayer() || cs.meantFor(c, m, s):
		c.stage = callAccepted
	default:
		c.stage = callMisdirected
		c.Send(protocol.Marshal(protocol.KindRedirect, append(otherHosts(m), cs.env.Listener.Address())))
	}
}

// meantFor reports whether c's proof was made for this player, and not for another who passes it on.
func (cs *callers) meantFor(c *caller, m *member.Member, s *sequencer.Sequencer) bool {
	head := m.Head()
	if dialled := c.claim.Dialled; dialled != "" {
		own := head.Member(m.ID())
		return dialled == cs.env.Listener.Address() || own != nil && dialled == own.Address
	}
	if s != nil {
		head = s.Head()
	}
	return cs.verifier.invite(head, c.proved.Seat)
}

func (c *caller) readOpening(m wire.Message) {
	switch m.Kind {
	case protocol.KindPeerHello:
		link.Handle(c.Link, m, func(h protocol.PeerHello) { c.peer = &h })
	case protocol.KindHello:
		h, err := protocol.ParseHello(m.Body)
		c.hello, c.Fault = &h, err
	default:
		c.Fail("the first message is not a hello")
	}
}

func (c *caller) readProof(m wire.Message, now time.Duration) {
	if m.Kind != protocol.KindProof {
		c.Fail("the second message is not a proof")
		return
	}
	link.Handle(c.Link, m, func(p protocol.Proof) {
		proved, ok := p.Verify(c.claim.Opening, c.asked)
		if !ok {
			c.Fail("the proof does not answer this connection's challenge")
			return
		}
		c.stage, c.proved, c.claim.Dialled, c.Opened = callProved, proved, p.Dialled, now
	})
}

// lostVoters returns the voters who are asking this node for a sequencer, and
// the highest epoch that any of them has promised.
func (cs *callers) lostVoters(head *ledger.Ledger) (set uint64, promised uint32) {
	for _, c := range cs.list {
		if c.stage != callAccepted || c.hello == nil || c.hello.Match != head.Setup.Match {
			continue
		}
		if id := ledger.VoterOf(head, c.proved.Seat, c.hello.Incarnation); id != ledger.Nobody {
			set |= 1 << id
			promised = max(promised, c.hello.Promised)
		}
	}
	return set, promised
}

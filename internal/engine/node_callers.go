package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	maxCallers = 256

	// callerTimeout bounds the wait for a hello and its proof, and how long that of a
	// peer who is looking for a sequencer counts.
	callerTimeout = 5 * time.Second
)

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
	*link
	stage      callStage
	hello      *hello
	peer       *peerHello
	claim      claim
	asked      challenge
	proved     credentials
	redirected bool
}

// answer accepts connections and passes each to the half that it is for. The
// hello of a peer that looks for a sequencer waits here in case this node becomes one.
func (n *Node) answer() {
	for accepted := 0; n.Listener != nil && accepted < maxCallers; accepted++ {
		conn := n.Listener.Accept()
		if conn == nil {
			break
		}
		if len(n.callers) >= maxCallers {
			conn.Close("too many connections are waiting")
			continue
		}
		n.callers = append(n.callers, &caller{link: n.newLink(conn)})
	}
	if len(n.callers) > 0 {
		n.callers = slices.DeleteFunc(n.callers, n.serve)
	}
}

// serve reports whether it is done with c.
func (n *Node) serve(c *caller) bool {
	c.hear()
	if c.fault != nil {
		reason := c.fault.Error()
		c.send(refusal(causeOf(c.fault), reason))
		c.close(reason)
		return true
	}
	switch {
	case c.stage < callProved && n.now-c.opened > callerTimeout:
		c.close("no hello and proof came in time")
		return true
	case c.err() != nil || n.now-c.opened > callerTimeout:
		c.close("no match is hosted here")
		return true
	case c.stage != callAccepted:
	case c.peer != nil:
		return n.member != nil && n.member.mesh.accept(c.link, c.peer, c.proved.seat)
	case n.sequencer != nil:
		n.sequencer.greet(c.link, *c.hello, c.proved)
		return true
	case !c.redirected && n.Head() != nil:
		c.redirected = true
		c.send(message(kindRedirect, n.Hosts()))
	}
	c.flush()
	return false
}

// hear takes c as far through its introduction as its messages allow.
func (c *caller) hear() {
	for c.stage < callProved {
		m, ok := c.nextMessage()
		if !ok {
			return
		}
		if c.stage == callOpened {
			c.readOpening(m)
		} else {
			c.readProof(m)
		}
	}
	n := c.node
	if c.stage != callProved || n.member != nil && n.Head() == nil {
		return
	}
	if n.door.meantFor(n, c.claim.dialled, c.proved.seat) {
		c.stage = callAccepted
	} else {
		c.stage = callMisdirected
		c.send(message(kindRedirect, append(n.Hosts(), n.Listener.Address())))
	}
}

func (c *caller) readOpening(m wire.Message) {
	switch m.Kind {
	case kindPeerHello:
		handle(c.link, m, func(h peerHello) { c.peer = &h })
	case kindHello:
		h, err := parseHello(m.Body)
		c.hello, c.fault = &h, err
	default:
		c.fail("the first message is not a hello")
	}
	switch n := c.node; {
	case c.fault != nil:
	case c.local:
		c.stage, c.proved = callAccepted, n.member.signer.credentials()
	default:
		c.stage, c.claim, c.asked = callChallenged, claimOf(m, ""), n.door.challenge(&n.Config)
		c.send(message(kindChallenge, c.asked))
	}
}

func (c *caller) readProof(m wire.Message) {
	if m.Kind != kindProof {
		c.fail("the second message is not a proof")
		return
	}
	handle(c.link, m, func(p proof) {
		proved, ok := p.verify(c.claim.opening, c.asked)
		if !ok {
			c.fail("the proof does not answer this connection's challenge")
			return
		}
		c.stage, c.proved, c.claim.dialled, c.opened = callProved, proved, p.Dialled, c.node.now
	})
}

// lostVoters returns the voters who are asking this node for a sequencer, and
// the highest epoch that any of them has promised.
func (n *Node) lostVoters(head *ledger.Ledger) (set uint64, promised uint32) {
	for _, c := range n.callers {
		if c.stage != callAccepted || c.hello == nil || c.hello.Match != head.Setup.Match {
			continue
		}
		if id := voterOf(head, c.proved.seat, c.hello.Incarnation); id != ledger.Nobody {
			set |= 1 << id
			promised = max(promised, c.hello.Promised)
		}
	}
	return set, promised
}

// memberOf returns the member whose token has that key, or Nobody.
func memberOf(l *ledger.Ledger, key ledger.Key) ledger.MemberID {
	found := ledger.Nobody
	for id := range l.Members {
		// A token that left and joined again in another seat is there twice.
		if m := &l.Members[id]; m.Standing != ledger.Vacant && m.SeatKey == key && (found == ledger.Nobody || m.Incarnation > l.Members[found].Incarnation) {
			found = ledger.MemberID(id)
		}
	}
	return found
}

// voterOf is memberOf for a process that has a vote.
func voterOf(l *ledger.Ledger, key ledger.Key, incarnation ledger.Index) ledger.MemberID {
	if id := memberOf(l, key); id != ledger.Nobody && incarnation != 0 && l.Members[id].Voter == incarnation {
		return id
	}
	return ledger.Nobody
}

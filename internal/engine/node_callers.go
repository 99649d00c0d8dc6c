package engine

import (
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/ledger"
)

const (
	maxCallers = 256

	// callerTimeout bounds the wait for a first message, and how long that of a
	// peer who is looking for a sequencer counts.
	callerTimeout = 5 * time.Second
)

// A caller is an accepted connection that has no owner yet.
type caller struct {
	*link
	hello      *hello
	key        ledger.Key
	peer       *peerHello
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
	if c.hello == nil && c.peer == nil && !n.introduce(c) {
		return true
	}
	switch {
	case c.hello == nil && c.peer == nil && n.now-c.opened > callerTimeout:
		c.close("no hello came in time")
		return true
	case c.err() != nil || n.now-c.opened > callerTimeout:
		c.close("no match is hosted here")
		return true
	case c.peer != nil:
		return n.member != nil && n.member.mesh.accept(c.link, c.peer)
	case c.hello != nil && n.sequencer != nil:
		n.sequencer.greet(c.link, *c.hello, c.key)
		return true
	case c.hello != nil && !c.redirected && n.Head() != nil:
		c.redirected = true
		c.send(message(kindRedirect, n.Hosts()))
	}
	c.flush()
	return false
}

// introduce reads c's first message, and reports whether c is still open.
func (n *Node) introduce(c *caller) bool {
	m, ok := c.nextMessage()
	switch {
	case !ok:
	case m.Kind == kindPeerHello:
		handle(c.link, m, func(h peerHello) { c.peer = &h })
	case m.Kind == kindHello:
		h, err := parseHello(m.Body)
		if err != nil {
			c.fault = err
			break
		}
		c.hello, c.key = &h, seatKey(h.Token)
	default:
		c.fail("the first message is not a hello")
	}
	if c.fault != nil {
		reason := c.fault.Error()
		c.send(refusal(causeOf(c.fault), reason))
		c.close(reason)
		return false
	}
	return true
}

// lostVoters returns the voters who are asking this node for a sequencer, and
// the highest epoch that any of them has promised.
func (n *Node) lostVoters(head *ledger.Ledger) (set uint64, promised uint32) {
	for _, c := range n.callers {
		if c.hello == nil || c.hello.Match != head.Setup.Match {
			continue
		}
		if id := voterOf(head, c.key, c.hello.Incarnation); id != ledger.Nobody {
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

package relay

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

const (
	spliceBytes    = 4 << 10
	maxSignalBytes = 16 << 10
)

// A switchboard connects the peers of a match that they run themselves. A call
// is two connections to the relay, spliced; the peers may then signal through
// the relay for a direct path, and move their datagrams onto it.
type switchboard struct {
	relayOnly  bool
	answerTime time.Duration
	wake       func()

	peers   clientSet
	calls   []*call
	scratch []byte
}

type call struct {
	id, calleeID   string
	caller, callee end
}

// An end is one side of a call. Unsent is what it has said that the other side
// has had no room for.
type end struct {
	*guest
	unsent []byte
}

var (
	errOwnMatches = refuse("request", "this server runs every match itself")
	errNoSuchPeer = errors.New("that peer is not in the room")
	errPeerLost   = errors.New("the relay lost the other peer")
)

func newSwitchboard(relayOnly bool, answerTime time.Duration, wake func()) *switchboard {
	return &switchboard{relayOnly: relayOnly, answerTime: answerTime, wake: wake, peers: clientSet{}}
}

// enter takes a peer, or one end of a call. A call that names nobody is for hostPeer.
func (b *switchboard) enter(g *guest, welcome relaywire.Message, hostPeer string, now time.Time) error {
	if g.request.Kind == relaywire.Peer {
		b.addPeer(g, welcome, hostPeer, now)
		return nil
	}
	if g.request.Pass == "" {
		return errStalePass
	}
	// From here a failure is the call's and not the room's, so it follows the
	// welcome, where the client no longer takes it as a reason to look elsewhere.
	g.spoke = true
	g.Notify(b.wake)
	if g.request.Kind == relaywire.Answer {
		g.send(welcome)
		return b.answer(g)
	}
	callee := b.peers[g.request.Argument]
	if g.request.Argument == "" {
		callee = b.hostFor(g.id, hostPeer)
	}
	if callee == nil {
		g.send(welcome)
		return errNoSuchPeer
	}
	id := newID()
	welcome.Set("call", id)
	welcome.Set("peer", callee.id)
	g.send(welcome)
	b.calls = append(b.calls, &call{id: id, calleeID: callee.id, caller: end{guest: g}})
	callee.pipe.Send(relaywire.New(relaywire.Ring, "call", id, "peer", g.id, "player", g.player))
	return nil
}

func (b *switchboard) answer(g *guest) error {
	i := slices.IndexFunc(b.calls, func(c *call) bool { return c.id == g.request.Argument && c.calleeID == g.id })
	if i < 0 || b.calls[i].callee.guest != nil {
		return errPeerLost
	}
	b.calls[i].callee.guest = g
	return nil
}

func (b *switchboard) addPeer(g *guest, welcome relaywire.Message, hostPeer string, now time.Time) {
	welcome.Set("player", g.player)
	welcome.Set("host", strconv.FormatBool(g.id == hostPeer))
	welcome.Set("direct", strconv.FormatBool(!b.relayOnly))
	if !b.relayOnly {
		g.offerICE(welcome, now)
	}
	b.peers.add(g, welcome, now, b.wake)
}

// hostFor returns the peer that created the match or, if that has gone, the one
// that has been here longest, which knows where the match is now.
func (b *switchboard) hostFor(callerID, hostPeer string) (host *client) {
	for id, peer := range b.peers {
		if id == callerID {
			continue
		}
		if id == hostPeer {
			return peer
		}
		if host == nil || peer.arrived.Before(host.arrived) {
			host = peer
		}
	}
	return host
}

// update passes on signals and the bytes of calls. It reports whether the last peer has just left.
func (b *switchboard) update(now time.Time) (deserted bool) {
	for id, from := range b.peers {
		from.renewICE(now)
		ended, left := from.listen(now, func(m relaywire.Message) { b.passSignal(from, m) })
		if ended {
			delete(b.peers, id)
		}
		deserted = left && len(b.peers) == 0
	}
	b.calls = slices.DeleteFunc(b.calls, func(c *call) bool {
		if c.callee.guest != nil {
			return b.splice(&c.caller, &c.callee) || b.splice(&c.callee, &c.caller)
		}
		unanswered := now.Sub(c.caller.arrived) > b.answerTime || c.caller.Err() != nil
		if unanswered {
			c.caller.dismiss(errPeerLost)
		}
		return unanswered
	})
	return deserted
}

func (b *switchboard) passSignal(from *client, m relaywire.Message) {
	to, description := b.peers[m.Get("peer")], m.Get("sdp")
	if m.Kind == relaywire.Signal && to != nil && len(description) <= maxSignalBytes && !b.relayOnly {
		to.pipe.Send(relaywire.New(relaywire.Signal, "peer", from.id, "call", m.Get("call"), "sdp", description))
	}
}

// splice passes on what one side has sent, and reports whether the call is over.
func (b *switchboard) splice(from, to *end) bool {
	if b.scratch == nil {
		b.scratch = make([]byte, spliceBytes)
	}
	for n := from.ReceiveDatagram(b.scratch); n > 0; n = from.ReceiveDatagram(b.scratch) {
		to.SendDatagram(b.scratch[:n])
	}
	for {
		if len(from.unsent) > 0 {
			from.unsent = from.unsent[to.WriteStream(from.unsent):]
			if len(from.unsent) > 0 && from.err == nil {
				return false
			}
		}
		n := from.ReadStream(b.scratch)
		if n == 0 {
			break
		}
		from.unsent = append(from.unsent, b.scratch[to.WriteStream(b.scratch[:n]):n]...)
	}
	err := from.Err()
	if err == nil {
		return false
	}
	reason := errPeerLost.Error()
	if closed, ok := errors.AsType[*transport.ClosedError](err); ok {
		reason = closed.Reason
	}
	from.Close("")
	to.Close(reason)
	return true
}

package relay

import (
	"errors"
	"slices"
	"strconv"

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
	peers   map[string]*talker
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

func (r *room) enterSwitchboard(g *guest) error {
	b := &r.switchboard
	if !r.PeerToPeer {
		return refuse("request", "the match of room %s runs on the relay, not between its peers", r.code)
	}
	if r.service.options.NewMatch != nil {
		return errOwnMatches
	}
	if g.request.Kind == relaywire.Peer {
		r.addPeer(g)
		return nil
	}
	if g.request.Pass == "" {
		return errStalePass
	}
	// From here a failure is the call's and not the room's, so it follows the
	// welcome, where the client no longer takes it as a reason to look elsewhere.
	g.spoke = true
	g.Notify(r.wake)
	welcome, id := r.welcome(g), newID()
	if g.request.Kind == relaywire.Answer {
		(&relaywire.Pipe{Conn: g}).Send(welcome)
		i := slices.IndexFunc(b.calls, func(c *call) bool { return c.id == g.request.Argument && c.calleeID == g.id })
		if i < 0 || b.calls[i].callee.guest != nil {
			return errPeerLost
		}
		b.calls[i].callee.guest = g
		return nil
	}
	callee := b.peers[g.request.Argument]
	if g.request.Argument == "" {
		callee = r.hostFor(g.id)
	}
	if callee == nil {
		(&relaywire.Pipe{Conn: g}).Send(welcome)
		return errNoSuchPeer
	}
	welcome.Set("call", id)
	welcome.Set("peer", callee.id)
	(&relaywire.Pipe{Conn: g}).Send(welcome)
	b.calls = append(b.calls, &call{id: id, calleeID: callee.id, caller: end{guest: g}})
	callee.pipe.Send(relaywire.New(relaywire.Ring, "call", id, "peer", g.id, "player", g.player))
	return nil
}

func (r *room) addPeer(g *guest) {
	options := &r.service.options
	if r.Lobby == nil && len(r.switchboard.peers) == 0 && g.request.Pass == "" && !r.Resume {
		r.HostPeer, r.lease.dirty = g.id, true
	}
	welcome := r.welcome(g)
	welcome.Set("player", g.player)
	welcome.Set("host", strconv.FormatBool(g.id == r.HostPeer))
	welcome.Set("direct", strconv.FormatBool(!options.RelayOnly))
	if !options.RelayOnly {
		g.offerICE(welcome, r.now)
	}
	r.addTalker(r.switchboard.peers, g, welcome)
}

// hostFor returns the peer that created the match or, if that has gone, the one
// that has been here longest, which knows where the match is now.
func (r *room) hostFor(callerID string) (host *talker) {
	for id, peer := range r.switchboard.peers {
		if id == callerID {
			continue
		}
		if id == r.HostPeer {
			return peer
		}
		if host == nil || peer.arrived.Before(host.arrived) {
			host = peer
		}
	}
	return host
}

func (r *room) updateSwitchboard() {
	b := &r.switchboard
	for id, from := range b.peers {
		from.renewICE(r.now)
		ended, left := from.listen(r.now, func(m relaywire.Message) { r.passSignal(from, m) })
		if ended {
			delete(b.peers, id)
		}
		if left && len(b.peers) == 0 {
			r.matchOver(errDeserted)
		}
	}
	b.calls = slices.DeleteFunc(b.calls, func(c *call) bool {
		if c.callee.guest != nil {
			return b.splice(&c.caller, &c.callee) || b.splice(&c.callee, &c.caller)
		}
		unanswered := r.now.Sub(c.caller.arrived) > r.service.limits.Handshake || c.caller.Err() != nil
		if unanswered {
			c.caller.dismiss(errPeerLost)
		}
		return unanswered
	})
}

func (r *room) passSignal(from *talker, m relaywire.Message) {
	to, description := r.switchboard.peers[m.Get("peer")], m.Get("sdp")
	if m.Kind == relaywire.Signal && to != nil && len(description) <= maxSignalBytes && !r.service.options.RelayOnly {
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

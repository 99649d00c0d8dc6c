package webrtc

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

const (
	addressPrefix = relaywire.PeerPrefix
	maxIDBytes    = 64

	// maxCalls bounds what the other peers can make this one hold.
	maxCalls = 128
)

// Options are one peer's choices. The zero value is ready to use.
type Options struct {
	// RelayOnly hides this player's address from the others, at the cost of
	// sending everything by way of the relay.
	RelayOnly bool

	// Loopback keeps a native peer's direct paths on the loopback interface, for
	// tests and for play on one machine.
	Loopback bool

	// turnOnly stands in, for tests, for a network that allows no other path.
	turnOnly bool
}

// A Node is one peer's place in a room. It is both the transport.Listener and
// the transport.Dialer for lockstep.Host or lockstep.Join.
type Node struct {
	options Options
	session *relaywire.Session
	life    context.Context
	leave   context.CancelFunc
	entered chan struct{}
	left    chan struct{}
	err     error // set before left is closed

	sameMachine bool // as the relay, so that other players may be on it too

	// These are set before entered is closed.
	id, player string
	host       bool

	mu      sync.Mutex
	direct  bool // the relay allows direct paths
	servers []relaywire.Message
	calls   map[string]*conn
	waiting []transport.Conn
	wake    func()
}

// Join enters the room that the invite names, reaching its relay with dialer.
// If the invite names a game, an absent room is created. From a lobby whose
// rules say PeerToPeer, use lobby.Client.MatchInvite. Join waits for the relay's
// answer, or for ctx.
func Join(ctx context.Context, dialer transport.Dialer, roomInvite string, options Options) (*Node, error) {
	n := &Node{options: options, entered: make(chan struct{}), left: make(chan struct{}), calls: map[string]*conn{}}
	n.life, n.leave = context.WithCancel(context.Background())
	n.session = relaywire.NewSession(relaywire.NewRouter(dialer, roomInvite, ""), relaywire.Peer, n.handle)
	n.sameMachine = options.Loopback || reach.IsLoopback(n.session.Router.Invite(relaywire.Peer).Host())
	go func() {
		defer close(n.left)
		n.err = n.session.Run(n.life)
	}()
	select {
	case <-n.entered:
		return n, nil
	case <-n.left:
		n.leave()
		return nil, n.err
	case <-ctx.Done():
		n.leave()
		return nil, ctx.Err()
	}
}

// Hosts reports whether this peer is to create the match, with lockstep.Host:
// it was the first in the room, or is the lobby's host (its first player, if
// the host only watches). The others reach it by dialling the empty address, as
// lockstep.Join does.
func (n *Node) Hosts() bool { return n.host }

// Player is whom this peer's own ticket names, if it has one.
func (n *Node) Player() string { return n.player }

func (n *Node) handle(pipe *relaywire.Pipe, m relaywire.Message) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch m.Kind {
	case relaywire.Welcome:
		pipe.Send(relaywire.New(relaywire.Ping))
		n.direct, n.servers = m.Bool("direct"), m.Nested("ice")
		if n.id == "" && m.Get("id") != "" {
			n.id, n.player, n.host = m.Get("id"), m.Get("player"), m.Bool("host")
			close(n.entered)
		}
	case relaywire.Servers:
		n.servers = m.Nested("ice")
	case relaywire.Ring:
		if len(n.calls) < maxCalls {
			// The call is noted first, since the offer may come before we are through.
			c := n.newConn(m.Get("call"), m.Get("peer"))
			c.player = m.Get("player")
			go n.answer(c)
		}
	case relaywire.Signal:
		if c := n.calls[m.Get("call")]; c != nil && c.peer == m.Get("peer") {
			select {
			case c.signals <- withAllowedCandidates(m.Get("sdp"), n.sameMachine):
			default:
			}
		}
	}
}

// iceServers returns the relay's latest word, since credentials run out.
func (n *Node) iceServers() []relaywire.Message {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.servers
}

// newConn needs the mutex held.
func (n *Node) newConn(call, peer string) *conn {
	c := &conn{node: n, call: call, peer: peer, signals: make(chan string, 1)}
	c.life, c.end = context.WithCancel(context.Background())
	n.calls[call] = c
	context.AfterFunc(c.life, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.calls, call)
	})
	return c
}

func (n *Node) answer(c *conn) {
	pipe, _, err := n.session.Router.Open(n.life, relaywire.Answer, c.call)
	if err != nil {
		c.end()
		return
	}
	c.start(pipe.Conn, false)
	n.mu.Lock()
	wake, closed := n.wake, n.life.Err() != nil
	if !closed {
		n.waiting = append(n.waiting, c)
	}
	n.mu.Unlock()
	if closed {
		c.Close("")
	} else if wake != nil {
		wake()
	}
}

// Dial implements transport.Dialer.
func (n *Node) Dial(address string) transport.Conn {
	id, ok := strings.CutPrefix(address, addressPrefix)
	if address != "" && (!ok || id == "" || len(id) > maxIDBytes) {
		return lanes.Failed(&transport.RefusedError{Cause: fmt.Errorf("%.80q is not the address of a peer in the room", address)})
	}
	return relaywire.Defer(context.Background(), func(ctx context.Context) (transport.Conn, error) {
		pipe, welcome, err := n.session.Router.Open(ctx, relaywire.Call, id)
		if err != nil {
			return nil, err
		}
		if !welcome.Has("call") {
			pipe.Conn.Close("")
			return nil, errors.New("that peer is not in the room")
		}
		n.mu.Lock()
		c := n.newConn(welcome.Get("call"), welcome.Get("peer"))
		n.mu.Unlock()
		c.start(pipe.Conn, true)
		return c, nil
	})
}

// Accept implements transport.Listener.
func (n *Node) Accept() (accepted transport.Conn) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.waiting) > 0 {
		accepted, n.waiting = n.waiting[0], n.waiting[1:]
	}
	return accepted
}

// Address implements transport.Listener. It means something only in this room,
// and says nothing of where the player is.
func (n *Node) Address() string { return addressPrefix + n.id }

// Notify implements transport.Listener.
func (n *Node) Notify(wake func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.wake = wake
}

// Paths counts the open connections whose datagrams are going directly or by a
// TURN server, and those whose datagrams are going by the relay.
func (n *Node) Paths() (direct, relayed int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.calls {
		if c.isDirect() {
			direct++
		}
	}
	return direct, len(n.calls) - direct
}

// Close leaves the room. Connections that are open stay open.
func (n *Node) Close() error {
	n.leave()
	<-n.left
	for conn := n.Accept(); conn != nil; conn = n.Accept() {
		conn.Close("")
	}
	return nil
}

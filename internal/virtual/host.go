package virtual

import (
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/transport"
)

// maxBacklog bounds the connections that wait for Accept.
const maxBacklog = 128

// A Host is one machine on the network.
type Host struct {
	// Traffic counts what its processes have handed to and taken from their
	// connections.
	Traffic Traffic

	network         *Network
	name            string
	index           int
	paths           []*path // by the receiver's index
	outward, inward path    // models for paths to and from hosts added later
	up, down        traceLink
	listener        *listener
	listens         int
	life            int // rises with each crash
}

// Traffic counts bytes on both lanes, and the packets that carried them.
type Traffic struct {
	BytesSent, BytesReceived, PacketsSent int64

	// Oversized counts datagrams that were dropped for their size.
	Oversized int
}

// Crash ends the host's connections and its listener without a word to anyone.
// A new process may then use the host.
func (h *Host) Crash() {
	h.life++
	h.listener = nil
}

// SetTraces puts all of the host's traffic behind a recorded link. A nil trace
// lifts the limit in that direction.
func (h *Host) SetTraces(up, down *Trace) {
	h.up, h.down = traceLink{trace: up}, traceLink{trace: down}
}

// Dialer returns a dialer for the given address: a listener's, then
// optionally a slash and the rest of the connection's Target.
func (h *Host) Dialer(address string) transport.Dialer { return dialer{h, address} }

type dialer struct {
	host    *Host
	address string
}

func (d dialer) Dial(address string) transport.Conn {
	if address == "" {
		address = d.address
	}
	n := d.host.network
	port, _, _ := strings.Cut(address, "/")
	name, _, _ := strings.Cut(port, ":")
	c := &conn{host: d.host, life: d.host.life, info: transport.Info{Remote: port}}
	n.schedule(n.now+handshakeTimeout, handshakeExpires, c, nil)
	if remote := n.find(name); remote != nil {
		c.pairWith(remote, address[len(port):])
		c.sendControl(hello)
	}
	return c
}

// Pair returns both ends of a connection that is already open.
func Pair(near, far *Host) (transport.Conn, transport.Conn) {
	c := &conn{host: near, life: near.life, info: transport.Info{Remote: far.name}}
	c.pairWith(far, "")
	c.open()
	c.other.open()
	return c, c.other
}

// Listen starts to accept connections, in place of any earlier listener. A
// host's first listener has its name as address. Each later one has a new
// address, as a restarted process has a new port and certificate.
func (h *Host) Listen() transport.Listener {
	h.listener = &listener{host: h, address: h.name}
	h.listens++
	if h.listens > 1 {
		h.listener.address += ":" + strconv.Itoa(h.listens)
	}
	return h.listener
}

// ListenAgain is Listen at the address of the host's last listener, as on a fixed port.
func (h *Host) ListenAgain() transport.Listener {
	h.listens--
	return h.Listen()
}

type listener struct {
	host    *Host
	address string
	backlog []*conn
	wake    func()
}

func (l *listener) Accept() transport.Conn {
	if len(l.backlog) == 0 {
		return nil
	}
	c := l.backlog[0]
	l.backlog[0], l.backlog = nil, l.backlog[1:]
	return c
}

func (l *listener) Address() string { return l.address }

func (l *listener) Notify(wake func()) { l.wake = wake }

func (l *listener) Close() error {
	if l.host.listener == l {
		l.host.listener = nil
	}
	for _, c := range l.backlog {
		c.Close("")
	}
	l.backlog = nil
	return nil
}

// admit hands a connection whose handshake is complete to the host's listener.
func (h *Host) admit(c *conn) {
	l := h.listener
	if l == nil || len(l.backlog) == maxBacklog {
		c.Close("not accepting connections")
		return
	}
	l.backlog = append(l.backlog, c)
	if l.wake != nil {
		l.wake()
	}
}

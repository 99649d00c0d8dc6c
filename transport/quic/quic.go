// Package quic is the native transport: encrypted UDP, with QUIC datagrams for
// one lane and a QUIC stream for the other.
//
// Package auto adds a fallback for networks that block UDP, and browsers.
package quic

import (
	"fmt"
	"net"
	"time"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/quiclink"
	"github.com/lockstep/lockstep/transport/invite"
)

// Dialer connects to the server that invite names, which may listen with this
// package or with auto. A malformed invite or a wrong certificate shows as a
// *transport.RefusedError on the connection.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: quiclink.Connect}
}

// Options configure a listener. The zero value is ready to use.
type Options struct {
	// Game is named in the listener's invite.
	Game string

	// Advertise is the HOST or HOST:PORT that others dial, where that differs
	// from the address listened on: a DNS name, or a forwarded port. A listener
	// on all interfaces otherwise advertises the first that is not loopback.
	Advertise string

	// Secret is what a caller's invite must hold. The default is a new random
	// one, which the listener's Address carries. Set it, to 16 to 128 letters,
	// digits, - or _, where an invite must outlast the process.
	Secret string

	// Open asks for no secret, so that anyone who can reach the port gets in.
	Open bool

	// CertFile and KeyFile hold a PEM certificate chain and its key. A renewal
	// is used within a second of both files matching. The default is a new
	// self-signed certificate.
	//
	// A self-signed certificate is pinned in the invite, so renewing one changes
	// the listener's Address. Any other must be trusted by the clients' systems.
	CertFile, KeyFile string

	// StateDir is a folder in which the listener keeps what it chooses for itself: its
	// secret, its self-signed certificate and a free port. Its invite then outlasts
	// the process. It may be the server's folder of the same name.
	StateDir string

	// HandshakeTimeout bounds each stage of opening a connection. The default
	// is 5 s.
	HandshakeTimeout time.Duration

	// HandshakesPerAddress bounds the connections from one address, or one IPv6
	// /64, that are not yet ready to be accepted. The default is 1,024.
	HandshakesPerAddress int
}

// Listen accepts connections on a UDP address; the empty address is a free
// port on loopback. The listener's Address is the invite, and only those who
// have it get in.
func Listen(address string, options Options) (transport.Listener, error) {
	server, err := endpoint.NewServer(address, endpoint.Options{
		Game: options.Game, Advertise: options.Advertise, CertFile: options.CertFile, KeyFile: options.KeyFile,
		Secret: options.Secret, Open: options.Open, StateDir: options.StateDir,
		HandshakeTimeout: options.HandshakeTimeout, HandshakesPerAddress: options.HandshakesPerAddress,
	})
	if err != nil {
		return nil, err
	}
	return server.Keep(quiclink.Listen(server, nil))
}

// ListenPeer returns a player's own listener, which lets it be in a mesh or
// succeed the host. It takes a free port on the interface that leads to the
// invite's server, to which it sends nothing. Peers that share a network with
// it, or that reach it without NAT, can dial it; for others, see package webrtc.
func ListenPeer(serverInvite string, options Options) (transport.Listener, error) {
	to, err := invite.Parse(serverInvite)
	if err != nil {
		return nil, err
	}
	server, err := net.ResolveUDPAddr("udp", to.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot find %s: %w", to.Address, err)
	}
	route, err := net.DialUDP("udp", nil, server)
	if err != nil {
		return nil, fmt.Errorf("no route to %s: %w", to.Address, err)
	}
	defer route.Close()
	local := *route.LocalAddr().(*net.UDPAddr)
	local.Port = 0
	return Listen(local.String(), options)
}

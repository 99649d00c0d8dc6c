// Package host holds what the listening sides of the real transports share:
// their options and their certificates.
package host

import (
	"fmt"
	"net"
	"time"

	"github.com/lockstep/lockstep/transport/invite"
)

// Options configure a listener. The zero value is ready to use.
type Options struct {
	// Game is named in the listener's invite.
	Game string

	// Advertise is the HOST or HOST:PORT that others dial, where that differs
	// from the address listened on: a DNS name, or a forwarded port. A listener
	// on all interfaces otherwise advertises the first that is not loopback.
	Advertise string

	// Certificate defaults to a new self-signed one.
	Certificate *Certificate

	// Origins lists the web pages that may connect, as in
	// "https://play.example.com"; "*" allows all. Pages from loopback are
	// always allowed, and so are pages from the host that was dialled unless
	// the listener is on loopback.
	Origins []string

	// HandshakeTimeout bounds each stage of opening a connection. The default
	// is 5 s.
	HandshakeTimeout time.Duration
}

// PeerAddress returns an address for a player's own listener, which lets it be
// a member of a mesh or a successor host: any free port on the interface that
// leads to the invite's server. Peers that share a network with it, or that
// reach it without NAT, can dial the result. No packet is sent to the server.
func PeerAddress(serverInvite string) (string, error) {
	to, err := invite.Parse(serverInvite)
	if err != nil {
		return "", err
	}
	server, err := net.ResolveUDPAddr("udp", to.Address)
	if err != nil {
		return "", fmt.Errorf("cannot find %s: %w", to.Address, err)
	}
	route, err := net.DialUDP("udp", nil, server)
	if err != nil {
		return "", fmt.Errorf("no route to %s: %w", to.Address, err)
	}
	defer route.Close()
	local := *route.LocalAddr().(*net.UDPAddr)
	local.Port = 0
	return local.String(), nil
}

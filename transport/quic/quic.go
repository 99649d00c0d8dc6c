// Package quic is the native transport: encrypted UDP, with QUIC datagrams for
// one lane and a QUIC stream for the other.
//
// Package auto adds a fallback for networks that block UDP, and browsers.
package quic

import (
	"github.com/lockstep/lockstep/internal/endpoint"
	"github.com/lockstep/lockstep/internal/lanes"
	"github.com/lockstep/lockstep/internal/quiclink"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/host"
)

// Dialer connects to the server that invite names. A malformed invite or a
// wrong certificate shows as a *transport.RefusedError on the connection.
func Dialer(invite string) transport.DialCloser {
	return &lanes.Dialer{Invite: invite, Connect: quiclink.Connect}
}

// Listen accepts connections on a UDP address; the empty address is a free
// port on loopback. The listener's Address is the invite.
//
// A player's peer that listens, for a mesh or to succeed the host, gets its
// address from host.PeerAddress.
func Listen(address string, options host.Options) (transport.Listener, error) {
	server, err := endpoint.NewServer(address, options)
	if err != nil {
		return nil, err
	}
	listener, err := quiclink.Listen(server, nil)
	if err != nil {
		return nil, err
	}
	return listener, nil
}

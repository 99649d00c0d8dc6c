package player

import (
	"context"

	"github.com/lockstep/lockstep/transport"
)

// JoinPeers enters a room whose players run the match among themselves, and waits for the
// relay's answer. This package links no WebRTC: a program that wants it passes rtc.Join.
type JoinPeers func(context.Context, PeerRoom) (PeerNode, error)

// A PeerRoom says where to meet the other players, and how.
type PeerRoom struct {
	Relay  transport.Dialer
	Invite string

	// RelayOnly hides this player's address. Loopback keeps direct paths on this machine.
	RelayOnly, Loopback bool
}

// A PeerNode is a player's place among the peers of a room.
type PeerNode interface {
	transport.Listener
	transport.Dialer

	// Hosts reports whether this peer is to create the match.
	Hosts() bool

	// Paths counts the connections whose datagrams go directly, and by the relay.
	Paths() (direct, relayed int)
}

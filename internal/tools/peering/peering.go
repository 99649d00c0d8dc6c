// Package peering is how the commands and the browser client see a match that
// the players of a relay's room run among themselves. It links no WebRTC: a
// program that wants that hands them the Join of package rtc.
package peering

import (
	"context"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/transport"
)

// A Join function enters a room, and waits for the relay's answer.
type Join func(context.Context, Room) (Node, error)

// A Room says where to meet the other players, and how.
type Room struct {
	Relay  transport.Dialer
	Invite string

	// RelayOnly hides this player's address. Loopback keeps direct paths on this machine.
	RelayOnly, Loopback bool
}

// A Node is a player's place among the peers of a room.
type Node interface {
	transport.Listener
	transport.Dialer

	// Hosts reports whether this peer is to create the match.
	Hosts() bool

	// Paths counts the connections whose datagrams go directly, and by the relay.
	Paths() (direct, relayed int)
}

// PlayerHosted reports whether a match's sequencer is on a player's machine.
func PlayerHosted(match lockstep.Match) bool {
	return match.Topology == lockstep.TopologyListen || match.Topology == lockstep.TopologyMesh
}

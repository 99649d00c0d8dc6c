//go:build !js

package main

import (
	"time"

	"github.com/lockstep/lockstep/internal/tools/harness"
	"github.com/lockstep/lockstep/relay"
)

// limitFlags leave the defaults to package relay.
type limitFlags struct {
	MaxRooms                 int           `group:"Limits" env:"LOCKSTEP_MAX_ROOMS" placeholder:"4096" help:"Rooms on this node."`
	MaxRoomsPerAddress       int           `group:"Limits" env:"LOCKSTEP_MAX_ROOMS_PER_ADDRESS" placeholder:"256" help:"Rooms opened from one address."`
	MaxConnections           int           `group:"Limits" env:"LOCKSTEP_MAX_CONNECTIONS" placeholder:"16384" help:"Connections to this node."`
	MaxConnectionsPerAddress int           `group:"Limits" env:"LOCKSTEP_MAX_CONNECTIONS_PER_ADDRESS" placeholder:"1024" help:"Connections from one address, or one IPv6 /64."`
	MaxConnectionsPerRoom    int           `group:"Limits" env:"LOCKSTEP_MAX_CONNECTIONS_PER_ROOM" placeholder:"512" help:"Connections to one room."`
	MaxPacketRate            int           `group:"Limits" env:"LOCKSTEP_MAX_PACKET_RATE" placeholder:"1000" help:"Datagrams a second from one connection."`
	MaxByteRate              sizeFlag      `group:"Limits" env:"LOCKSTEP_MAX_BYTE_RATE" placeholder:"2MiB" help:"Bytes a second from one connection."`
	MaxRoomMemory            sizeFlag      `group:"Limits" env:"LOCKSTEP_MAX_ROOM_MEMORY" placeholder:"128MiB" help:"Setup, keyframe and large commands held by one room."`
	MaxEvents                int           `group:"Limits" env:"LOCKSTEP_MAX_EVENTS" placeholder:"10000" help:"Events that wait for the webhook, and apart from those the results of booked matches."`
	MaxHandshake             time.Duration `group:"Limits" env:"LOCKSTEP_MAX_HANDSHAKE" placeholder:"10s" help:"Time for a client to say its first word."`
	MaxUnread                time.Duration `group:"Limits" env:"LOCKSTEP_MAX_UNREAD" placeholder:"45s" help:"Time that a client may go without reading."`
	MaxEmpty                 time.Duration `group:"Limits" env:"LOCKSTEP_MAX_EMPTY" placeholder:"70s" help:"Time that a room outlasts its last connection."`
}

func (f *limitFlags) limits() relay.Limits {
	return relay.Limits{
		Rooms: f.MaxRooms, RoomsPerAddress: f.MaxRoomsPerAddress,
		Connections: f.MaxConnections, ConnectionsPerAddress: f.MaxConnectionsPerAddress, ConnectionsPerRoom: f.MaxConnectionsPerRoom,
		PacketsPerSecond: f.MaxPacketRate, BytesPerSecond: int(f.MaxByteRate), RoomBytes: int(f.MaxRoomMemory),
		Handshake: f.MaxHandshake, Unread: f.MaxUnread, Empty: f.MaxEmpty, Events: f.MaxEvents,
	}
}

type sizeFlag int

func (f *sizeFlag) UnmarshalText(text []byte) error {
	size, err := harness.ParseBytes(string(text))
	*f = sizeFlag(size)
	return err
}

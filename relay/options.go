package relay

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"
)

// Options configure a [Service]. The zero value is a relay on its own, which
// asks for no tickets.
type Options struct {
	// TicketKey, of at least 32 bytes, admits only the bearers of a [Ticket]
	// signed with it, and the listener then asks for no secret. Without a key,
	// anyone whom the listener admits may enter. [Service.SetTicketKeys] replaces it.
	TicketKey []byte

	// TicketAudience is this relay's name in a ticket's aud claim. The default
	// is "lockstep". A ticket needs no aud, but one that names only others is refused.
	TicketAudience string

	Limits Limits

	// Cluster, from cluster.Connect, shares the rooms with other relays. It is
	// for one Service, whose listener's Address must reach this node and no other.
	Cluster *Cluster

	// RecordDir, if set, gets a replay of each match that this node sequences.
	RecordDir string

	// OnEvent, if set, is told when a match starts and ends, and when a player leaves it. Use
	// [Webhook.Post] to reach a backend. It is called on other goroutines than the matches', up to
	// 16 at once. After an error it is called again, for three days, so an event may come twice.
	OnEvent func(context.Context, Event) error
	// EventDir is where a relay on its own keeps the events that are waiting, through a crash, and
	// remembers which bookings are used. Without it they are in memory. A cluster uses NATS.
	EventDir string

	// ICEServers help peers to find a direct path. There are none by default.
	ICEServers []ICEServer

	// RelayOnly keeps peer-to-peer traffic on the relay, so that players never
	// learn each other's addresses.
	RelayOnly bool

	// NewMatch, if set, makes each room's match, usually with [Serve]. An error
	// refuses the client that asked, and calls off a lobby's round, whose members
	// see its text. Only a match from Serve is recorded and can move to another
	// node, where NewMatch is then called again.
	NewMatch func(MatchInfo) (Match, error)

	// Logger defaults to none. It is never given a ticket, a pass or chat.
	Logger *slog.Logger
}

// Limits bound one node. A zero field takes its default. A client that passes a
// limit is refused, and is told which.
type Limits struct {
	// Rooms defaults to 4,096, and RoomsPerAddress, the rooms created from one
	// address, to 256. An IPv6 /64 counts as one address. A room that this node
	// places on another counts there, and for the Handshake time here too.
	Rooms, RoomsPerAddress int

	// Connections defaults to 16,384, ConnectionsPerAddress to 1,024, and
	// ConnectionsPerRoom to 512. An address may also open no more than
	// ConnectionsPerAddress at once, and a tenth of that each second after.
	Connections, ConnectionsPerAddress, ConnectionsPerRoom int

	// PacketsPerSecond is the datagrams that a connection may send, averaged
	// over two seconds. The default is 1,000.
	PacketsPerSecond int

	// BytesPerSecond is what a connection may send, after a first burst of
	// RoomBytes. The default is 2 MB.
	BytesPerSecond int

	// RoomBytes bounds the large things that a room holds: half of it the
	// commands in its log, and a quarter each its setup and a keyframe in
	// transit. The default is 128 MB.
	RoomBytes int

	// Events is how many may wait for [Options.OnEvent]; later ones are dropped. The results of booked
	// matches never are: while as many of those wait, new bookings are refused. The default is 10,000.
	Events int

	// Handshake is the time for a client to say its first word. The default is
	// 10 s. A match itself hangs up on a silent caller after 5 s.
	Handshake time.Duration

	// Unread is how long a client may leave its stream full. The default of
	// 45 s allows for a frozen process or a hidden tab.
	Unread time.Duration

	// Empty is how long a room outlasts its last connection, and a lobby keeps a
	// silent member's place. The default is 70 s.
	Empty time.Duration
}

func (l Limits) withDefaults() (Limits, error) {
	if min(l.Rooms, l.RoomsPerAddress, l.Connections, l.ConnectionsPerAddress, l.ConnectionsPerRoom,
		l.PacketsPerSecond, l.BytesPerSecond, l.RoomBytes, l.Events) < 0 || min(l.Handshake, l.Unread, l.Empty) < 0 {
		return l, fmt.Errorf("a limit is negative: %+v", l)
	}
	if l.RoomBytes > 0 && l.RoomBytes < minRoomBytes {
		return l, fmt.Errorf("the memory for a room is %d bytes; it must be at least %d", l.RoomBytes, minRoomBytes)
	}
	return Limits{
		Rooms:                 cmp.Or(l.Rooms, 4096),
		RoomsPerAddress:       cmp.Or(l.RoomsPerAddress, 256),
		Connections:           cmp.Or(l.Connections, 16384),
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 1024),
		ConnectionsPerRoom:    cmp.Or(l.ConnectionsPerRoom, 512),
		PacketsPerSecond:      cmp.Or(l.PacketsPerSecond, 1000),
		BytesPerSecond:        cmp.Or(l.BytesPerSecond, 2<<20),
		RoomBytes:             cmp.Or(l.RoomBytes, 128<<20),
		Events:                cmp.Or(l.Events, 10_000),
		Handshake:             cmp.Or(l.Handshake, 10*time.Second),
		Unread:                cmp.Or(l.Unread, 45*time.Second),
		Empty:                 cmp.Or(l.Empty, 70*time.Second),
	}, nil
}

const minRoomBytes = 256 << 10

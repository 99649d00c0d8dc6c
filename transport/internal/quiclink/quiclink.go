// Package quiclink opens and accepts QUIC connections for the native transport
// and for WebTransport, which share a UDP port.
package quiclink

import (
	"context"
	"net"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

const (
	protocol = "lockstep/1"

	// The idle timeout outlasts the default rejoin window, so that it is the
	// engine that gives up on a silent peer.
	idleTimeout     = 90 * time.Second
	keepAlivePeriod = 10 * time.Second

	// packetBytes is the least that QUIC allows. quic-go's default of 1,280 leaves
	// no room for the IP and UDP headers on a link whose MTU is 1,280.
	packetBytes = 1200

	addressHeadStart = 250 * time.Millisecond
	maxAddresses     = 4
)

// Config returns the settings of both sides.
func Config() *quic.Config {
	return &quic.Config{
		InitialPacketSize:              packetBytes,
		EnableDatagrams:                true,
		MaxIdleTimeout:                 idleTimeout,
		KeepAlivePeriod:                keepAlivePeriod,
		MaxIncomingStreams:             1,
		MaxIncomingUniStreams:          1,
		InitialStreamReceiveWindow:     2 * lanes.WindowBytes,
		MaxStreamReceiveWindow:         2 * lanes.WindowBytes,
		InitialConnectionReceiveWindow: 2 * lanes.WindowBytes,
		MaxConnectionReceiveWindow:     2 * lanes.WindowBytes,
		// Probes cost more than larger packets save on a stream that is seldom used.
		DisablePathMTUDiscovery: true,
	}
}

// Connect is the lanes.Connect of the native transport.
func Connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	return Dial(ctx, to, protocol, Config(), func(_ context.Context, conn *quic.Conn) (*lanes.Link, error) {
		stream, err := conn.OpenStream()
		return newLink(conn, stream), err
	})
}

func newLink(conn *quic.Conn, stream *quic.Stream) *lanes.Link {
	return &lanes.Link{
		Stream:    stream,
		Datagrams: conn,
		Flush:     acknowledger(conn),
		Remote:    conn.RemoteAddr().String(),
		Abort:     func() { Abort(conn) },
	}
}

// acknowledger returns a function that makes the packet being built carry any
// acknowledgement that is owed. quic-go adds one to a packet only when a stream
// has something to send, so datagrams alone cost half as many packets again.
// Offering a byte on a spare stream, and then allowing none of it, has that
// effect and puts nothing on the wire.
//
// The offer waits until a packet is built. So when the congestion window is
// full, datagrams stay in our queue, which drops the stale ones.
func acknowledger(conn *quic.Conn) func() {
	spare, err := conn.OpenUniStream()
	if err != nil {
		return nil
	}
	spare.SetPriority(0, false)
	offer := []byte{0}
	return func() { _, _ = spare.WriteWithLimit(offer, func(int) int { return 0 }) }
}

// Abort ends a connection at once.
func Abort(conn *quic.Conn) { _ = conn.CloseWithError(0, "") }

// Dial races the host's addresses, each from a socket of its own, and makes a
// link of the first connection with open.
func Dial(ctx context.Context, to invite.Invite, protocol string, config *quic.Config,
	open func(context.Context, *quic.Conn) (*lanes.Link, error),
) (*lanes.Link, error) {
	ips, err := net.DefaultResolver.LookupIPAddr(ctx, to.Host())
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(to.Address)
	var ways []lanes.Connect
	for _, ip := range ips[:min(len(ips), maxAddresses)] {
		ways = append(ways, func(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
			conn, err := dialAddress(ctx, net.JoinHostPort(ip.String(), port), to, protocol, config)
			if err != nil {
				return nil, endpoint.DialError("QUIC", err)
			}
			link, err := open(ctx, conn)
			if err != nil {
				Abort(conn)
				return nil, err
			}
			return link, nil
		})
	}
	return lanes.Race(addressHeadStart, ways...)(ctx, to)
}

func dialAddress(ctx context.Context, address string, to invite.Invite, protocol string, config *quic.Config) (*quic.Conn, error) {
	remote, err := net.ResolveUDPAddr("udp", address)
	if err == nil {
		err = reach.Check(ctx, remote.AddrPort().Addr())
	}
	if err != nil {
		return nil, err
	}
	var local *net.UDPAddr
	if remote.IP.IsLoopback() {
		local = &net.UDPAddr{IP: net.IPv6loopback}
		if remote.IP.To4() != nil {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	udp, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	conn, err := quic.Dial(ctx, newSocket(udp), remote, endpoint.ClientTLS(to, protocol), config)
	if err != nil {
		udp.Close()
		return nil, err
	}
	context.AfterFunc(conn.Context(), func() { udp.Close() })
	return conn, nil
}

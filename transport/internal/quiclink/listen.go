package quiclink

import (
	"context"
	"fmt"
	"net"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

// Past this rate of handshakes, a client must first prove that it owns its
// address, which costs it a round trip and costs us no state.
const unverifiedPerSecond = 100

// A Guest is a second application protocol on the same port.
type Guest struct {
	Protocol string
	Config   *quic.Config

	// Serve gives opened to the link that it makes.
	Serve func(conn *quic.Conn, listener *lanes.Listener, opened func())
}

// Listen accepts the native protocol and, if it is not nil, the guest's.
func Listen(server *endpoint.Server, guest *Guest) (*lanes.Listener, error) {
	udp, err := net.ListenPacket("udp", server.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", server.Address, err)
	}
	listener, err := listenOn(newSocket(udp.(*net.UDPConn)), server, guest)
	if err != nil {
		udp.Close()
	}
	return listener, err
}

func listenOn(udp *socket, server *endpoint.Server, guest *Guest) (*lanes.Listener, error) {
	listener, err := server.Listener(udp.LocalAddr())
	if err != nil {
		return nil, err
	}
	config, protocols := Config(), []string{protocol}
	if guest != nil {
		config, protocols = guest.Config, append(protocols, guest.Protocol)
	}
	config.HandshakeIdleTimeout = server.HandshakeTimeout
	unverified := rate.NewLimiter(unverifiedPerSecond, unverifiedPerSecond)
	shared := &quic.Transport{
		Conn:                udp,
		VerifySourceAddress: func(net.Addr) bool { return !unverified.Allow() },
		// An address that is not yet proven may be another's, so it is counted later.
		ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
			if !client.AddrVerified {
				return ctx, nil
			}
			leave, err := enter(ctx, server.Gate, client.RemoteAddr)
			return context.WithValue(ctx, leaveKey{}, leave), err
		},
	}
	incoming, err := shared.Listen(server.TLS(protocols...), config)
	if err != nil {
		return nil, err
	}
	listener.Stop = incoming.Close
	listener.Release = func() {
		shared.Close()
		udp.Close()
	}
	go func() {
		for {
			conn, err := incoming.Accept(context.Background())
			if err != nil {
				return
			}
			leave, counted := conn.Context().Value(leaveKey{}).(func())
			if !counted {
				leave, err = enter(conn.Context(), server.Gate, conn.RemoteAddr())
			}
			switch {
			case err != nil:
				go func() { _ = conn.CloseWithError(0, err.Error()) }()
			case conn.ConnectionState().TLS.NegotiatedProtocol == protocol:
				go serve(conn, listener, leave)
			default:
				go guest.Serve(conn, listener, leave)
			}
		}
	}()
	return listener, nil
}

type leaveKey struct{}

// enter counts a connection at the gate, at most until its context ends.
func enter(ctx context.Context, gate *endpoint.Gate, remote net.Addr) (leave func(), err error) {
	leave, err = gate.Enter(remote.String())
	if err == nil {
		context.AfterFunc(ctx, leave)
	}
	return leave, err
}

func serve(conn *quic.Conn, listener *lanes.Listener, opened func()) {
	ctx, cancel := context.WithTimeout(conn.Context(), listener.OpenTimeout)
	stream, err := conn.AcceptStream(ctx)
	cancel()
	if err != nil {
		Abort(conn)
		return
	}
	link := newLink(conn, stream)
	link.Opened = opened
	listener.Serve(link)
}

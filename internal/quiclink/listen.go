package quiclink

import (
	"context"
	"fmt"
	"net"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/lockstep/lockstep/internal/endpoint"
	"github.com/lockstep/lockstep/internal/lanes"
)

// Past this rate of handshakes, a client must first prove that it owns its
// address, which costs it a round trip and costs us no state.
const unverifiedPerSecond = 100

// A Guest is a second application protocol on the same port.
type Guest struct {
	Protocol string
	Config   *quic.Config
	Serve    func(*quic.Conn, *lanes.Listener)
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
	shared := &quic.Transport{Conn: udp, VerifySourceAddress: func(net.Addr) bool { return !unverified.Allow() }}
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
			switch {
			case err != nil:
				return
			case conn.ConnectionState().TLS.NegotiatedProtocol == protocol:
				go serve(conn, listener)
			default:
				go guest.Serve(conn, listener)
			}
		}
	}()
	return listener, nil
}

func serve(conn *quic.Conn, listener *lanes.Listener) {
	ctx, cancel := context.WithTimeout(conn.Context(), listener.OpenTimeout)
	stream, err := conn.AcceptStream(ctx)
	cancel()
	if err != nil {
		Abort(conn)
		return
	}
	listener.Serve(newLink(conn, stream))
}

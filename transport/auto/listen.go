//go:build !js

package auto

import (
	"net"

	"github.com/lockstep/lockstep/internal/endpoint"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/websocket"
	"github.com/lockstep/lockstep/transport/webtransport"
)

var udpDialer = quic.Dialer

// A port that is free for TCP may be taken for UDP, or be taken meanwhile.
const freePortAttempts = 20

// Listen accepts QUIC and WebTransport on a UDP port, and WebSocket on the TCP
// port of the same number. The empty address is a free port on loopback. The
// listener's Address is the invite.
func Listen(address string, options websocket.Options) (transport.Listener, error) {
	server, err := endpoint.NewServer(address, options.Options)
	if err != nil {
		return nil, err
	}
	options.Options = server.Options
	ip, port, _ := net.SplitHostPort(server.Address)
	if port != "0" && port != "" {
		return listenOnBoth(address, options)
	}
	for attempt := 1; ; attempt++ {
		probe, err := net.Listen("tcp", server.Address)
		if err != nil {
			return nil, err
		}
		_, port, _ = net.SplitHostPort(probe.Addr().String())
		probe.Close()
		listener, err := listenOnBoth(net.JoinHostPort(ip, port), options)
		if err == nil || attempt == freePortAttempts {
			return listener, err
		}
	}
}

func listenOnBoth(address string, options websocket.Options) (transport.Listener, error) {
	udp, err := webtransport.Listen(address, options.Options)
	if err != nil {
		return nil, err
	}
	tcp, err := websocket.Listen(address, options)
	if err != nil {
		udp.Close()
		return nil, err
	}
	return transport.Merge(udp, tcp), nil
}

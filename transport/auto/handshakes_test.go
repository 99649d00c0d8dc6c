//go:build !js

package auto_test

import (
	"crypto/tls"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

// Each stalls part of the way in, and returns how to hang up.
var stallers = map[string]func(*testing.T, invite.Invite) func() error{
	"after TLS": func(_ *testing.T, to invite.Invite) func() error {
		return nettest.Must(tls.Dial("tcp", to.Address, endpoint.ClientTLS(to, "http/1.1"))).Close
	},
	"after a page": func(_ *testing.T, to invite.Invite) func() error {
		conn := nettest.Must(net.Dial("tcp", to.Address))
		nettest.Must(io.WriteString(conn, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"))
		nettest.Must(conn.Read(make([]byte, 1)))
		return conn.Close
	},
	"after QUIC": func(t *testing.T, to invite.Invite) func() error {
		socket := nettest.Must(net.ListenPacket("udp", "127.0.0.1:0"))
		t.Cleanup(func() { socket.Close() })
		server := nettest.Must(net.ResolveUDPAddr("udp", to.Address))
		conn := nettest.Must(quicgo.Dial(t.Context(), socket, server, endpoint.ClientTLS(to, "h3"), nil))
		nettest.Must(conn.AcceptUniStream(t.Context())) // The server has taken it up.
		return func() error { return conn.CloseWithError(0, "") }
	},
}

func TestConnectionCountsAgainstItsAddressUntilItIsAccepted(t *testing.T) {
	const refusal = "limit of 1 handshakes"
	for name, stall := range stallers {
		t.Run(name, func(t *testing.T) {
			listener, to := listen(t, auto.Options{HandshakesPerAddress: 1, HandshakeTimeout: time.Minute})
			for _, name := range []string{"quic", "webtransport", "websocket"} {
				defer dialers[name](to.String()).Dial("").Close("")
				nettest.Accept(t, listener)
			}

			hangUp := stall(t, to)
			tcp := nettest.Must(net.Dial("tcp", to.Address))
			defer tcp.Close()
			_ = tcp.SetDeadline(time.Now().Add(20 * time.Second))
			if answer, _ := io.ReadAll(tcp); !strings.Contains(string(answer), refusal) {
				t.Errorf("TCP was answered %q", answer)
			}
			if err := nettest.End(t, quic.Dialer(to.String()).Dial("")); !strings.Contains(err.Error(), refusal) {
				t.Errorf("QUIC ended with %q", err)
			}

			_ = hangUp()
			conn := quic.Dialer(to.String()).Dial("")
			nettest.Await(t, "the place to be free", func() bool {
				if conn.Err() != nil {
					conn = quic.Dialer(to.String()).Dial("")
				}
				accepted := listener.Accept()
				if accepted != nil {
					accepted.Close("")
				}
				return accepted != nil
			})
		})
	}
}

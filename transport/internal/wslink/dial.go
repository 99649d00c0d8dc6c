//go:build !js

package wslink

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/invite"
)

// The kernel's buffer is kept small because datagrams cannot overtake what is
// already in it.
const sendBufferBytes = 64 << 10

// Connect is a lanes.Connect.
func Connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	viaProxy := false
	web := &http.Transport{
		Proxy: func(r *http.Request) (*url.URL, error) {
			proxy, err := http.ProxyFromEnvironment(r)
			viaProxy = proxy != nil
			return proxy, err
		},
		TLSClientConfig: endpoint.ClientTLS(to, "http/1.1"),
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			var dialer net.Dialer
			if !viaProxy {
				dialer.ControlContext = checkReach
			}
			conn, err := dialer.DialContext(ctx, network, address)
			if err == nil {
				shrinkSendBuffer(conn)
			}
			return conn, err
		},
	}
	defer web.CloseIdleConnections()
	client := &http.Client{
		Transport:     web,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	conn, _, err := websocket.Dial(ctx, "wss://"+to.Address+path, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, endpoint.DialError("WebSocket", err)
	}
	return newLink(conn, to.Address), nil
}

// checkReach sees each address that a name has resolved to, before anything is sent there.
func checkReach(ctx context.Context, _, address string, _ syscall.RawConn) error {
	resolved, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	return reach.Check(ctx, resolved.Addr())
}

func shrinkSendBuffer(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
	}
}

func newLink(conn *websocket.Conn, remote string) *lanes.Link {
	return &lanes.Link{
		Stream: websocket.NetConn(context.Background(), conn, websocket.MessageBinary),
		Remote: remote,
		Abort:  func() { _ = conn.CloseNow() },
	}
}

//go:build !js

package wslink

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

const (
	maxHeaderBytes = 16 << 10
	idleTimeout    = 30 * time.Second

	// downloadTimeout frees the socket of a client that never reads a file of
	// the site. It ends at an upgrade.
	downloadTimeout = 5 * time.Minute
)

type leaveKey struct{}

// Listen accepts connections on a TCP port, and serves site, unless that is
// nil, on every other path.
//
// The port speaks TLS, and plain HTTP too where the server allows that.
func Listen(server *endpoint.Server, site http.Handler) (*lanes.Listener, error) {
	tcp, err := net.Listen("tcp", server.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", server.Address, err)
	}
	listener, err := server.Listener(tcp.Addr())
	if err != nil {
		tcp.Close()
		return nil, err
	}

	routes := http.NewServeMux()
	if site != nil {
		routes.Handle("/", site)
	}
	routes.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		if !server.AllowsOrigin(r.Header.Get("Origin"), r.Host) {
			http.Error(w, "this page's origin is not among the server's allowed origins", http.StatusForbidden)
			return
		}
		if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			link := newLink(conn, r.RemoteAddr)
			link.Opened = r.Context().Value(leaveKey{}).(func())
			go listener.Serve(link)
		}
	})
	web := &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: server.HandshakeTimeout,
		ReadTimeout:       idleTimeout,
		WriteTimeout:      downloadTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, leaveKey{}, gatedOf(conn).leave)
		},
		// Strangers' failed handshakes are not the operator's concern.
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	port := newSharedPort(tcp, server)
	go func() { _ = web.Serve(port) }()
	listener.Stop = func() error {
		// Serve may not have started, in which case the server would miss the port.
		defer port.Close()
		return web.Close()
	}
	return listener, nil
}

//go:build !js

package websocket

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/internal/endpoint"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/host"
)

const (
	maxHeaderBytes = 16 << 10
	idleTimeout    = 30 * time.Second

	// downloadTimeout frees the socket of a client that never reads a file of
	// the Site. It ends at an upgrade.
	downloadTimeout = 5 * time.Minute
)

// Options configure a listener. The zero value is ready to use.
type Options struct {
	host.Options

	// Site, if not nil, serves every path but /lockstep, so that a game's page
	// and its matches need only one port.
	Site http.Handler
}

// Listen accepts connections on a TCP address; the empty address is a free
// port on loopback. The listener's Address is the invite.
//
// The port speaks TLS. While the certificate is self-signed it speaks plain
// HTTP too, because browsers have no way to trust that certificate.
func Listen(address string, options Options) (transport.Listener, error) {
	server, err := endpoint.NewServer(address, options.Options)
	if err != nil {
		return nil, err
	}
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
	if options.Site != nil {
		routes.Handle("/", options.Site)
	}
	routes.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		if !server.AllowsOrigin(r.Header.Get("Origin"), r.Host) {
			http.Error(w, "this page's origin is not among the server's allowed origins", http.StatusForbidden)
			return
		}
		if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			go listener.Serve(newLink(conn, r.RemoteAddr))
		}
	})
	web := &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: server.HandshakeTimeout,
		ReadTimeout:       idleTimeout,
		WriteTimeout:      downloadTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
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

//go:build !js

package wtlink

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/quiclink"
	"github.com/lockstep/lockstep/transport/invite"
)

const maxHeaderBytes = 16 << 10

// sessionLimits make the server send the WT_INITIAL_MAX_* settings, without which
// Safari refuses a session. They never bind, since QUIC's own limits are lower.
var sessionLimits = &webtransport.Config{MaxIncomingStreams: 1 << 60, MaxIncomingUniStreams: 1 << 60, MaxIncomingData: 1 << 60}

func quicConfig() *quic.Config {
	config := quiclink.Config()
	// HTTP/3 has a request stream and three control streams, and browsers add
	// a few of reserved types.
	config.MaxIncomingStreams, config.MaxIncomingUniStreams = 4, 8
	config.EnableStreamResetPartialDelivery = true
	config.RequireStreamCreditRelease = true
	return config
}

// Connect is a lanes.Connect.
func Connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
	return quiclink.Dial(ctx, to, http3.NextProtoH3, quicConfig(), func(ctx context.Context, conn *quic.Conn) (*lanes.Link, error) {
		client, err := new(webtransport.Transport).NewClientConn(conn)
		if err != nil {
			return nil, fmt.Errorf("WebTransport: %w", err)
		}
		_, session, err := client.Dial(ctx, "https://"+to.Address+path, nil)
		if err != nil {
			return nil, fmt.Errorf("WebTransport: %w", err)
		}
		stream, err := session.OpenStream()
		return newLink(conn, session, stream), err
	})
}

func newLink(conn *quic.Conn, session *webtransport.Session, stream *webtransport.Stream) *lanes.Link {
	return &lanes.Link{Stream: stream, Datagrams: session, Remote: conn.RemoteAddr().String(), Abort: func() { quiclink.Abort(conn) }}
}

// Listen accepts WebTransport and native QUIC clients on one UDP port.
func Listen(server *endpoint.Server) (*lanes.Listener, error) {
	return quiclink.Listen(server, &quiclink.Guest{
		Protocol: http3.NextProtoH3,
		Config:   quicConfig(),
		Serve:    func(conn *quic.Conn, listener *lanes.Listener, opened func()) { serve(conn, server, listener, opened) },
	})
}

// serve gives each QUIC connection an HTTP/3 server of its own, so that its
// one session can be tied to it and it can be dropped if it opens none.
func serve(conn *quic.Conn, server *endpoint.Server, listener *lanes.Listener, opened func()) {
	unopened := time.AfterFunc(server.HandshakeTimeout, func() { quiclink.Abort(conn) })
	web := &webtransport.Server{
		Config:      sessionLimits,
		H3:          &http3.Server{MaxHeaderBytes: maxHeaderBytes},
		CheckOrigin: func(r *http.Request) bool { return server.AllowsOrigin(r.Header.Get("Origin"), r.Host) },
	}
	web.H3.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		session, err := web.Upgrade(w, r)
		if err != nil {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		go func() {
			if stream, err := session.AcceptStream(conn.Context()); err == nil && unopened.Stop() {
				link := newLink(conn, session, stream)
				link.Opened = opened
				listener.Serve(link)
			}
		}()
	})
	webtransport.ConfigureHTTP3Server(web.H3)
	_ = web.ServeQUICConn(conn)
	quiclink.Abort(conn)
	_ = web.Close()
}

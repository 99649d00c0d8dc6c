//go:build !js

package webtransport

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/lockstep/lockstep/internal/endpoint"
	"github.com/lockstep/lockstep/internal/lanes"
	"github.com/lockstep/lockstep/internal/quiclink"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/host"
	"github.com/lockstep/lockstep/transport/invite"
)

const maxHeaderBytes = 16 << 10

func quicConfig() *quic.Config {
	config := quiclink.Config()
	// HTTP/3 has a request stream and three control streams, and browsers add
	// a few of reserved types.
	config.MaxIncomingStreams, config.MaxIncomingUniStreams = 4, 8
	config.EnableStreamResetPartialDelivery = true
	config.RequireStreamCreditRelease = true
	return config
}

func connect(ctx context.Context, to invite.Invite) (*lanes.Link, error) {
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

// Listen accepts connections on a UDP address; the empty address is a free
// port on loopback. The listener's Address is the invite. The same port also
// accepts the native clients of package quic.
func Listen(address string, options host.Options) (transport.Listener, error) {
	server, err := endpoint.NewServer(address, options)
	if err != nil {
		return nil, err
	}
	listener, err := quiclink.Listen(server, &quiclink.Guest{
		Protocol: http3.NextProtoH3,
		Config:   quicConfig(),
		Serve:    func(conn *quic.Conn, listener *lanes.Listener) { serve(conn, server, listener) },
	})
	if err != nil {
		return nil, err
	}
	return listener, nil
}

// serve gives each QUIC connection an HTTP/3 server of its own, so that its
// one session can be tied to it and it can be dropped if it opens none.
func serve(conn *quic.Conn, server *endpoint.Server, listener *lanes.Listener) {
	unopened := time.AfterFunc(server.HandshakeTimeout, func() { quiclink.Abort(conn) })
	web := &webtransport.Server{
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
				listener.Serve(newLink(conn, session, stream))
			}
		}()
	})
	webtransport.ConfigureHTTP3Server(web.H3)
	_ = web.ServeQUICConn(conn)
	quiclink.Abort(conn)
	_ = web.Close()
}

//go:build !js

package wslink

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/lockstep/lockstep/transport/internal/endpoint"
)

const (
	tlsHandshakeRecord = 0x16

	acceptRetry = 50 * time.Millisecond
)

// A sharedPort tells TLS from plain HTTP by a connection's first byte.
type sharedPort struct {
	net.Listener
	server *endpoint.Server
	config *tls.Config
	sorted chan net.Conn
	closed chan struct{}
}

func newSharedPort(tcp net.Listener, server *endpoint.Server) *sharedPort {
	p := &sharedPort{
		Listener: tcp,
		server:   server,
		config:   server.TLS("http/1.1"),
		sorted:   make(chan net.Conn),
		closed:   make(chan struct{}),
	}
	go func() {
		defer close(p.closed)
		for {
			conn, err := tcp.Accept()
			switch {
			case err == nil:
				go p.sort(conn)
			case errors.Is(err, net.ErrClosed):
				return
			default:
				time.Sleep(acceptRetry)
			}
		}
	}()
	return p
}

func (p *sharedPort) sort(raw net.Conn) {
	leave, err := p.server.Gate.Enter(raw.RemoteAddr().String())
	if err != nil {
		// A TLS handshake, to say this in private, would be the cost that the limit is to spare.
		fmt.Fprintf(raw, "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%v", len(err.Error()), err)
		raw.Close()
		return
	}
	gated := &gatedConn{Conn: raw, first: make([]byte, 1), leave: leave}
	_ = raw.SetReadDeadline(time.Now().Add(p.server.HandshakeTimeout))
	if _, err := io.ReadFull(raw, gated.first); err != nil {
		gated.Close()
		return
	}
	_ = raw.SetReadDeadline(time.Time{})
	shrinkSendBuffer(raw)
	var conn net.Conn = gated
	if gated.first[0] == tlsHandshakeRecord || !p.server.AllowsPlaintext(raw.RemoteAddr()) {
		conn = tls.Server(conn, p.config)
	}
	select {
	case p.sorted <- conn:
	case <-p.closed:
		conn.Close()
	}
}

func (p *sharedPort) Accept() (net.Conn, error) {
	select {
	case conn := <-p.sorted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// A gatedConn holds a place at the gate, and gives back the byte that was read to sort it.
type gatedConn struct {
	net.Conn
	first []byte
	leave func()
}

func gatedOf(conn net.Conn) *gatedConn {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return conn.(*gatedConn)
}

func (c *gatedConn) Close() error {
	c.leave()
	return c.Conn.Close()
}

func (c *gatedConn) Read(p []byte) (int, error) {
	if len(c.first) == 0 {
		return c.Conn.Read(p)
	}
	n := copy(p, c.first)
	c.first = c.first[n:]
	return n, nil
}

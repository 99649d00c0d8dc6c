//go:build !js

package websocket

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/endpoint"
)

const (
	tlsHandshakeRecord = 0x16

	// An address may hold this many connections that have yet to say anything.
	maxSilentPerAddress = 256

	acceptRetry = 50 * time.Millisecond
)

// A sharedPort tells TLS from plain HTTP by a connection's first byte.
type sharedPort struct {
	net.Listener
	server *endpoint.Server
	config *tls.Config
	sorted chan net.Conn
	closed chan struct{}

	mu     sync.Mutex
	silent map[string]int
}

func newSharedPort(tcp net.Listener, server *endpoint.Server) *sharedPort {
	p := &sharedPort{
		Listener: tcp,
		server:   server,
		config:   server.TLS("http/1.1"),
		sorted:   make(chan net.Conn),
		closed:   make(chan struct{}),
		silent:   map[string]int{},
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

func (p *sharedPort) sort(conn net.Conn) {
	first, ok := p.firstByte(conn)
	if !ok {
		conn.Close()
		return
	}
	shrinkSendBuffer(conn)
	conn = &peekedConn{Conn: conn, first: []byte{first}}
	if first == tlsHandshakeRecord || p.server.Certificate.Pin() == nil {
		conn = tls.Server(conn, p.config)
	}
	select {
	case p.sorted <- conn:
	case <-p.closed:
		conn.Close()
	}
}

func (p *sharedPort) firstByte(conn net.Conn) (byte, bool) {
	address, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	defer p.countSilent(address, -1)
	if p.countSilent(address, 1) > maxSilentPerAddress {
		return 0, false
	}
	var first [1]byte
	_ = conn.SetReadDeadline(time.Now().Add(p.server.HandshakeTimeout))
	_, err := io.ReadFull(conn, first[:])
	_ = conn.SetReadDeadline(time.Time{})
	return first[0], err == nil
}

func (p *sharedPort) countSilent(address string, change int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.silent[address] += change; p.silent[address] == 0 {
		delete(p.silent, address)
	}
	return p.silent[address]
}

func (p *sharedPort) Accept() (net.Conn, error) {
	select {
	case conn := <-p.sorted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

type peekedConn struct {
	net.Conn
	first []byte
}

func (c *peekedConn) Read(p []byte) (int, error) {
	if len(c.first) == 0 {
		return c.Conn.Read(p)
	}
	n := copy(p, c.first)
	c.first = c.first[n:]
	return n, nil
}

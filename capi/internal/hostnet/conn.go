package hostnet

import (
	"bytes"
	"net"
	"slices"

	"github.com/lockstep/lockstep/transport"
)

type conn struct {
	network *Network
	id      int64
	remote  string
	wake    func()
	ended   error

	datagrams                    [][]byte
	stream                       bytes.Buffer
	unsentBytes, unsentDatagrams int
}

func (c *conn) post(kind Kind, data []byte) {
	c.network.outgoing = append(c.network.outgoing, Packet{kind, c.id, bytes.Clone(data)})
}

func (c *conn) notify() {
	if c.wake != nil {
		c.wake()
	}
}

func (c *conn) SendDatagram(p []byte) {
	if c.ended == nil && c.unsentDatagrams < maxDatagrams {
		c.unsentDatagrams++
		c.post(Datagram, p)
	}
}

func (c *conn) ReceiveDatagram(p []byte) int {
	if len(c.datagrams) == 0 {
		return 0
	}
	n := copy(p, c.datagrams[0])
	c.datagrams = c.datagrams[1:]
	return n
}

func (c *conn) WriteStream(p []byte) int {
	if c.ended != nil {
		return 0
	}
	p = p[:min(len(p), maxUnsentBytes-c.unsentBytes)]
	for piece := range slices.Chunk(p, maxPieceBytes) {
		c.post(Reliable, piece)
	}
	c.unsentBytes += len(p)
	return len(p)
}

func (c *conn) ReadStream(p []byte) int { return copy(p, c.stream.Next(len(p))) }

func (c *conn) Err() error {
	if c.stream.Len() > 0 {
		return nil
	}
	return c.ended
}

func (c *conn) Notify(wake func())   { c.wake = wake }
func (c *conn) Info() transport.Info { return transport.Info{Remote: c.remote} }

func (c *conn) Close(reason string) {
	if c.ended == nil {
		c.post(Closed, []byte(reason))
		delete(c.network.conns, c.id)
		c.ended = net.ErrClosed
	}
	c.stream.Reset()
}

package link

import (
	"encoding/binary"

	"github.com/lockstep/lockstep/transport"
)

const pipeBytes = 1 << 20

// A pipe is one end of the connection between the two halves of a Node.
type pipe struct {
	far               *pipe
	datagrams, stream byteQueue
	err               error
}

type byteQueue struct {
	data []byte
	read int
}

func (q *byteQueue) len() int { return len(q.data) - q.read }

func (q *byteQueue) take(n int) []byte {
	p := q.data[q.read:][:n]
	q.read += n
	if q.len() == 0 {
		q.data, q.read = q.data[:0], 0
	}
	return p
}

// NewPipe returns the two ends of a connection in memory.
func NewPipe() (near, far transport.Conn) {
	a, b := new(pipe), new(pipe)
	a.far, b.far = b, a
	return a, b
}

func (p *pipe) SendDatagram(d []byte) {
	if q := &p.far.datagrams; len(q.data) < pipeBytes {
		q.data = append(binary.LittleEndian.AppendUint16(q.data, uint16(len(d))), d...)
	}
}

func (p *pipe) ReceiveDatagram(d []byte) int {
	if p.datagrams.len() == 0 {
		return 0
	}
	return copy(d, p.datagrams.take(int(binary.LittleEndian.Uint16(p.datagrams.take(2)))))
}

func (p *pipe) WriteStream(d []byte) int {
	q := &p.far.stream
	n := min(len(d), pipeBytes-len(q.data))
	q.data = append(q.data, d[:n]...)
	return n
}

func (p *pipe) ReadStream(d []byte) int {
	if p.stream.len() == 0 {
		return 0
	}
	return copy(d, p.stream.take(min(len(d), p.stream.len())))
}

func (p *pipe) Err() error {
	if p.stream.len() > 0 {
		return nil
	}
	return p.err
}

func (p *pipe) Notify(func()) {}

func (p *pipe) Info() transport.Info { return transport.Info{} }

func (p *pipe) Close(reason string) { p.far.err = &transport.ClosedError{Reason: reason} }

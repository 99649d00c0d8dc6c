package link

import (
	"encoding/binary"

	"github.com/lockstep/lockstep/transport"
)

const pipeBytes = 1 << 20

// A Pipe is one end of the connection between the two halves of a Node.
type Pipe struct {
	far               *Pipe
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

func NewPipe() (near, far *Pipe) {
	near, far = new(Pipe), new(Pipe)
	near.far, far.far = far, near
	return near, far
}

func (p *Pipe) SendDatagram(d []byte) {
	if q := &p.far.datagrams; len(q.data) < pipeBytes {
		q.data = append(binary.LittleEndian.AppendUint16(q.data, uint16(len(d))), d...)
	}
}

func (p *Pipe) ReceiveDatagram(d []byte) int {
	if p.datagrams.len() == 0 {
		return 0
	}
	return copy(d, p.datagrams.take(int(binary.LittleEndian.Uint16(p.datagrams.take(2)))))
}

func (p *Pipe) WriteStream(d []byte) int {
	q := &p.far.stream
	n := min(len(d), pipeBytes-len(q.data))
	q.data = append(q.data, d[:n]...)
	return n
}

func (p *Pipe) ReadStream(d []byte) int {
	if p.stream.len() == 0 {
		return 0
	}
	return copy(d, p.stream.take(min(len(d), p.stream.len())))
}

func (p *Pipe) Err() error {
	if p.stream.len() > 0 {
		return nil
	}
	return p.err
}

func (p *Pipe) Notify(func()) {}

func (p *Pipe) Info() transport.Info { return transport.Info{} }

func (p *Pipe) Close(reason string) { p.far.err = &transport.ClosedError{Reason: reason} }

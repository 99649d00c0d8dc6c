package wire

// The stream lane carries messages, cut into chunks:
//
//	flags     1 byte: bit 0 is the queue (0 urgent, 1 bulk); bit 1 starts a message
//	length    2 bytes, of the rest of the chunk after the checksum
//	checksum  4 bytes, CRC-32C of that rest
//	kind      1 byte      } only in the chunk that
//	size      4 bytes     } starts a message
//	data
//
// Urgent chunks overtake bulk ones, so a keyframe never holds up a vote.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// A Queue is one of the two orders in which messages travel.
type Queue uint8

const (
	Urgent Queue = iota
	Bulk
)

const (
	chunkHeaderBytes   = 7
	messageHeaderBytes = 5
	minChunkBytes      = 512 // unless the message ends
	maxChunkBytes      = 8 << 10
	startsMessage      = 2
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A Message is one unit of the stream lane.
type Message struct {
	Kind byte
	Body []byte
}

// An Outbox cuts messages into chunks as the transport takes them.
type Outbox struct {
	queues  [2][]Message
	offsets [2]int
	chunk   []byte
	unsent  []byte
	waiting int
	bulk    uint64
}

// Add queues a message. The body is shared, not copied, and must not change.
func (o *Outbox) Add(q Queue, m Message) {
	o.queues[q] = append(o.queues[q], m)
	o.waiting += len(m.Body) + messageHeaderBytes
}

// Waiting returns the number of bytes that the transport has yet to take.
func (o *Outbox) Waiting() int { return o.waiting + len(o.unsent) }

// Blocked reports whether the transport has refused part of a chunk.
func (o *Outbox) Blocked() bool { return len(o.unsent) > 0 }

// Bulk returns how many bytes of bulk chunks have been cut, and whether more are to come.
func (o *Outbox) Bulk() (bytes uint64, more bool) { return o.bulk, len(o.queues[Bulk]) > 0 }

// Flush hands about budget bytes at most to write, and returns how many it took.
// About bulkBudget of them at most are bulk.
func (o *Outbox) Flush(write func([]byte) int, budget, bulkBudget int) (total int) {
	bulkEnd := o.bulk + uint64(bulkBudget)
	for total < budget && (len(o.unsent) > 0 || o.cut(int(bulkEnd-min(o.bulk, bulkEnd)))) {
		n := write(o.unsent)
		total += n
		o.unsent = o.unsent[n:]
		if len(o.unsent) > 0 {
			break
		}
	}
	return total
}

func (o *Outbox) cut(bulkBudget int) bool {
	q, most := Urgent, maxChunkBytes-messageHeaderBytes
	if len(o.queues[q]) == 0 {
		q, most = Bulk, min(most, bulkBudget, max(bulkBudget/8, 2*minChunkBytes)) // a small budget arrives in several pieces
	}
	if len(o.queues[q]) == 0 || most < minChunkBytes {
		return false
	}
	m, offset := o.queues[q][0], o.offsets[q]
	c := append(o.chunk[:0], byte(q), 0, 0, 0, 0, 0, 0)
	if offset == 0 {
		c[0] |= startsMessage
		c = binary.LittleEndian.AppendUint32(append(c, m.Kind), uint32(len(m.Body)))
	}
	end := min(len(m.Body), offset+most)
	c = append(c, m.Body[offset:end]...)
	rest := c[chunkHeaderBytes:]
	binary.LittleEndian.PutUint16(c[1:], uint16(len(rest)))
	binary.LittleEndian.PutUint32(c[3:], crc32.Checksum(rest, castagnoli))
	o.chunk, o.unsent, o.offsets[q] = c, c, end
	o.waiting -= len(rest)
	if q == Bulk {
		o.bulk += uint64(len(rest))
	}
	if end == len(m.Body) {
		o.queues[q], o.offsets[q] = slices.Delete(o.queues[q], 0, 1), 0
	}
	return true
}

// An Inbox joins chunks into messages. Its memory grows with the bytes that
// have arrived, never with the size that a message declares.
type Inbox struct {
	// Trusted takes a message's word for its size, which saves copying as it grows.
	Trusted bool

	buf     []byte
	partial [2]partialMessage
	bulk    uint64
}

type partialMessage struct {
	Message
	size int
	open bool
}

// Feed adds bytes from the transport.
func (in *Inbox) Feed(p []byte) { in.buf = append(in.buf, p...) }

// Bulk returns how many bytes of bulk chunks have been read.
func (in *Inbox) Bulk() uint64 { return in.bulk }

// Progress describes the bulk message that is on its way, if size is not 0.
func (in *Inbox) Progress() (kind byte, received, size int) {
	p := &in.partial[Bulk]
	return p.Kind, len(p.Body), p.size
}

// Next returns the next whole message, which the caller then owns. limit
// gives the largest size to accept for a kind.
func (in *Inbox) Next(limit func(kind byte) int) (m Message, ok bool, err error) {
	rest := in.buf
	defer func() { in.buf = in.buf[:copy(in.buf, rest)] }()
	for len(rest) >= chunkHeaderBytes {
		flags, length := rest[0], int(binary.LittleEndian.Uint16(rest[1:]))
		if flags > 3 || length > maxChunkBytes {
			return m, false, errors.New("the stream is not the lockstep protocol")
		}
		if len(rest) < chunkHeaderBytes+length {
			break
		}
		sum, data := binary.LittleEndian.Uint32(rest[3:]), rest[chunkHeaderBytes:][:length]
		rest = rest[chunkHeaderBytes+length:]
		if crc32.Checksum(data, castagnoli) != sum {
			return m, false, errors.New("a stream chunk fails its checksum")
		}
		p := &in.partial[flags&1]
		if Queue(flags&1) == Bulk {
			in.bulk += uint64(length)
		}
		if err := p.add(flags&startsMessage != 0, in.Trusted, data, limit); err != nil {
			return m, false, err
		}
		if len(p.Body) == p.size {
			m, *p = p.Message, partialMessage{}
			return m, true, nil
		}
	}
	return m, false, nil
}

func (p *partialMessage) add(starts, trusted bool, data []byte, limit func(kind byte) int) error {
	if starts == p.open || starts && len(data) < messageHeaderBytes {
		return errors.New("stream chunks are out of order")
	}
	if starts {
		kind, size := data[0], binary.LittleEndian.Uint32(data[1:])
		if most := limit(kind); int64(size) > int64(most) {
			return fmt.Errorf("a message of kind %d has %d bytes; the limit is %d", kind, size, most)
		}
		*p = partialMessage{Message: Message{Kind: kind}, size: int(size), open: true}
		data = data[messageHeaderBytes:]
		if trusted {
			p.Body = make([]byte, 0, p.size)
		}
	}
	if len(data) > p.size-len(p.Body) {
		return errors.New("a message is longer than it declared")
	}
	if need := len(p.Body) + len(data); need > cap(p.Body) {
		p.Body = append(make([]byte, 0, min(p.size, 4*need)), p.Body...)
	}
	p.Body = append(p.Body, data...)
	return nil
}

// Ready reports whether Next has a chunk's header to look at.
func (in *Inbox) Ready() bool { return len(in.buf) >= chunkHeaderBytes }

// DropBulk forgets the bulk messages. It is for a stream that is about to end.
func (o *Outbox) DropBulk() {
	o.queues[Bulk], o.offsets[Bulk] = nil, 0
}

// Receiving reports whether part of an urgent message has arrived.
func (in *Inbox) Receiving() bool { return in.partial[Urgent].open }

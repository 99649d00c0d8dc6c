package virtual

const (
	segmentBytes = 1200

	// overheadBytes is what IP, UDP and QUIC add to a packet. Rate limits
	// count it, and a host's Traffic does not.
	overheadBytes = 80
)

type packetKind uint8

const (
	// These are sent once.
	datagram packetKind = iota
	ping
	abort // a Close that ran out of time

	// These are sent until they arrive.
	segment
	hello
	welcome
	confirm
	credit
	goodbye
)

type packet struct {
	kind    packetKind
	arrived bool // of a segment
	tries   int
	data    []byte
	next    *packet // in a queue
	follows *packet // the next segment of its stream
	buffer  [segmentBytes]byte
}

// A queue is a list of packets, first in first out.
type queue struct {
	head, tail *packet
	length     int
}

func (q *queue) push(p *packet) {
	if q.head == nil {
		q.head = p
	} else {
		q.tail.next = p
	}
	q.tail = p
	q.length++
}

func (q *queue) pushFront(p *packet) {
	if q.head == nil {
		q.tail = p
	}
	p.next, q.head = q.head, p
	q.length++
}

// pop returns nil if the queue is empty.
func (q *queue) pop() *packet {
	p := q.head
	if p != nil {
		q.head, p.next = p.next, nil
		q.length--
	}
	return p
}

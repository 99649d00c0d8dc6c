package virtual

import "time"

type eventKind uint8

const (
	packetArrives eventKind = iota
	packetMissed            // its sender notices that it was lost
	wireFree
	handshakeExpires
	keepAliveDue
	lingerEnds
)

type event struct {
	at     time.Duration
	order  uint64
	kind   eventKind
	conn   *conn
	packet *packet
}

func (e *event) before(other *event) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// An agenda yields events by time, and equal times in the order of pushing. It
// does without container/heap, which would allocate for each event.
type agenda struct {
	heap   []event
	pushed uint64
}

func (a *agenda) push(e event) {
	e.order = a.pushed
	a.pushed++
	a.heap = append(a.heap, e)
	i := len(a.heap) - 1
	for ; i > 0 && e.before(&a.heap[(i-1)/2]); i = (i - 1) / 2 {
		a.heap[i] = a.heap[(i-1)/2]
	}
	a.heap[i] = e
}

func (a *agenda) pop() event {
	last := len(a.heap) - 1
	first, moved := a.heap[0], a.heap[last]
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && a.heap[child+1].before(&a.heap[child]) {
			child++
		}
		if !a.heap[child].before(&moved) {
			break
		}
		a.heap[i], i = a.heap[child], child
	}
	a.heap[i] = moved
	a.heap[last] = event{}
	a.heap = a.heap[:last]
	return first
}

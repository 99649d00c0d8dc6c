package lanes

import "encoding/binary"

// A byteQueue grows only as far as it is filled, since most connections of a
// busy server never queue more than a few hundred bytes.
type byteQueue struct {
	data []byte
	head int
}

func (q *byteQueue) len() int { return len(q.data) - q.head }

func (q *byteQueue) push(p []byte) {
	if len(q.data)+len(p) > cap(q.data) && q.head >= q.len() {
		q.data = q.data[:copy(q.data, q.data[q.head:])]
		q.head = 0
	}
	q.data = append(q.data, p...)
}

// take removes up to n bytes, which are valid until the next push.
func (q *byteQueue) take(n int) []byte {
	taken := q.data[q.head : q.head+min(n, q.len())]
	q.head += len(taken)
	return taken
}

// A DatagramQueue drops its oldest entry when full: the newest repeats
// whatever still matters.
type DatagramQueue struct {
	Limit int

	bytes byteQueue
	count int
}

// Push copies p to the end of the queue.
func (q *DatagramQueue) Push(p []byte) {
	if q.count == q.Limit {
		q.Take()
	}
	var size [2]byte
	binary.LittleEndian.PutUint16(size[:], uint16(len(p)))
	q.bytes.push(size[:])
	q.bytes.push(p)
	q.count++
}

// Take removes the oldest datagram, which is valid until the next Push.
func (q *DatagramQueue) Take() []byte {
	if q.count == 0 {
		return nil
	}
	q.count--
	return q.bytes.take(int(binary.LittleEndian.Uint16(q.bytes.take(2))))
}

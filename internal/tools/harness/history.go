package harness

import "time"

const (
	firstInterval = 250 * time.Millisecond
	maxSamples    = 400
)

// A sample is one peer at one moment. All but RTT count from its beginning.
type sample struct {
	Running                     bool
	RTT                         time.Duration
	StallMS                     int64
	Rollbacks, ResimulatedTicks int
	BytesSent, BytesReceived    int64
}

// A history holds samples of each peer at even intervals. It thins them out as
// the match grows, so its size is bounded. The zero value is empty.
type history struct {
	rows    [][]sample
	thinned int
}

func (h *history) interval() time.Duration { return firstInterval << h.thinned }

// due returns the time since the start at which the next row should be added.
func (h *history) due() time.Duration { return time.Duration(len(h.rows)) * h.interval() }

// add appends a row, which has a sample for each peer.
func (h *history) add(row []sample) {
	if len(h.rows) == maxSamples {
		for i := range maxSamples / 2 {
			h.rows[i] = h.rows[2*i]
		}
		clear(h.rows[maxSamples/2:])
		h.rows = h.rows[:maxSamples/2]
		h.thinned++
	}
	h.rows = append(h.rows, row)
}

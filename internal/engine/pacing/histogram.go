package pacing

import "time"

// A Histogram counts durations by the millisecond, up to two seconds.
type Histogram struct {
	counts [2048]uint32
	total  uint64
}

// Add counts one duration.
func (h *Histogram) Add(d time.Duration) {
	h.counts[min(max((d+time.Millisecond/2).Milliseconds(), 0), int64(len(h.counts)-1))]++
	h.total++
}

// Percentile returns the duration that p percent of them do not exceed.
func (h *Histogram) Percentile(p uint64) time.Duration {
	var seen uint64
	for ms, count := range &h.counts {
		seen += uint64(count)
		if seen*100 >= h.total*p {
			return time.Duration(ms) * time.Millisecond
		}
	}
	return 0
}

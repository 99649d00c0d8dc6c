package report

import (
	"math/bits"
	"time"
)

// mantissaBits gives each doubling 32 buckets, for an error under 2%.
const mantissaBits = 5

// A Histogram counts durations in constant space. The zero value is empty.
type Histogram struct {
	buckets [64 << mantissaBits]uint32
	total   uint64
}

// Add counts one duration.
func (h *Histogram) Add(d time.Duration) {
	n := uint64(max(d, 0))
	shift := max(bits.Len64(n)-1-mantissaBits, 0)
	h.buckets[shift<<mantissaBits+int(n>>shift)]++
	h.total++
}

// Percentiles are in milliseconds.
type Percentiles struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
}

// Percentiles returns zeros if nothing was counted.
func (h *Histogram) Percentiles() Percentiles {
	return Percentiles{milliseconds(h.at(50)), milliseconds(h.at(99))}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (h *Histogram) at(percent uint64) time.Duration {
	var seen uint64
	for bucket, count := range h.buckets {
		seen += uint64(count)
		if seen*100 >= h.total*percent {
			shift := max(bucket>>mantissaBits-1, 0)
			return time.Duration(bucket-shift<<mantissaBits)<<shift + 1<<shift>>1
		}
	}
	return 0
}

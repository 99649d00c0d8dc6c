package codec

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/state"
)

// ratio reports the median cost of ours over that of baseline, taking turns so that both meet the
// same load on the machine.
func ratio(b *testing.B, ours, baseline func()) {
	var ratios []float64
	for b.Loop() {
		var took [2]time.Duration
		for i, run := range [...]func(){ours, baseline} {
			run()
			start := time.Now()
			run()
			took[i] = time.Since(start)
		}
		ratios = append(ratios, float64(took[0])/float64(max(took[1], 1)))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "x-baseline")
	b.ReportMetric(0, "ns/op")
}

var sink uint64

func BenchmarkColumns(b *testing.B) {
	type columns struct{ Columns [8][]int32 }
	p := planFor[columns](b)
	for _, size := range []int{320_000, 3_200_000, 32_000_000} {
		var live, saved columns
		for i := range live.Columns {
			live.Columns[i] = slices.Repeat([]int32{int32(i)}, size/32)
		}
		p.Copy(&saved, &live)
		b.Run(fmt.Sprint("copy/", size), func(b *testing.B) {
			ratio(b, func() { p.Copy(&saved, &live) }, func() {
				for i, column := range live.Columns {
					copy(saved.Columns[i], column)
				}
			})
		})
		b.Run(fmt.Sprint("hash/", size), func(b *testing.B) {
			ratio(b, func() { sink = p.Hash(&live) }, func() {
				for _, column := range live.Columns {
					sink += xxh3.Hash(bytesAt(unsafe.Pointer(&column[0]), uintptr(4*len(column))))
				}
			})
		})
	}
}

type soldier struct {
	Alive  bool
	X, Y   int64
	Kind   uint8
	Health int32
	Items  []uint16
	Team   uint16
	Path   []int32
}

func BenchmarkPaddedStructs(b *testing.B) {
	p := planFor[[]soldier](b)
	live := make([]soldier, 10_000)
	for i := range live {
		live[i] = soldier{true, int64(i), 2, 3, 4, make([]uint16, i%5), 6, make([]int32, i%7)}
	}
	var saved []soldier
	p.Copy(&saved, &live)
	b.Run("copy", func(b *testing.B) {
		ratio(b, func() { p.Copy(&saved, &live) }, func() {
			for i := range live {
				from, to := &live[i], &saved[i]
				to.Alive, to.X, to.Y, to.Kind, to.Health, to.Team = from.Alive, from.X, from.Y, from.Kind, from.Health, from.Team
				to.Items, to.Path = append(to.Items[:0], from.Items...), append(to.Path[:0], from.Path...)
			}
		})
	})
	var buffer []byte
	b.Run("hash", func(b *testing.B) {
		ratio(b, func() { sink = p.Hash(&live) }, func() {
			out, le := buffer[:0], binary.LittleEndian
			for i := range live {
				s, alive := &live[i], byte(0)
				if s.Alive {
					alive = 1
				}
				out = le.AppendUint64(le.AppendUint64(append(out, alive), uint64(s.X)), uint64(s.Y))
				out = append(le.AppendUint32(append(out, s.Kind), uint32(s.Health)), byte(len(s.Items)))
				for _, item := range s.Items {
					out = le.AppendUint16(out, item)
				}
				out = append(le.AppendUint16(out, s.Team), byte(len(s.Path)))
				for _, point := range s.Path {
					out = le.AppendUint32(out, uint32(point))
				}
			}
			buffer, sink = out, xxh3.Hash(out)
		})
	})
}

func BenchmarkOneTrackedColumnOfTenWritten(b *testing.B) {
	type columns [10]state.Tracked[[]int64]
	p := planFor[columns](b)
	var live, saved columns
	for i := range live {
		*live[i].Write() = slices.Repeat([]int64{1}, 100_000)
	}
	tick := func(written int) func() {
		return func() {
			for i := range written {
				(*live[i].Write())[0]++
			}
			p.Copy(&saved, &live)
			sink = p.Hash(&live)
		}
	}
	ratio(b, tick(1), tick(10))
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector makes sync.Pool drop buffers")
	}
	p, w, saved := planFor[world](t), sampleWorld(), new(world)
	inputs, input := planFor[padded](t), new(padded)
	var buffer []byte
	allocations := testing.AllocsPerRun(20, func() {
		w.Stock.Write()
		p.Copy(saved, w)
		sink = p.Hash(w)
		buffer = inputs.Append(p.Append(buffer[:0], w)[:0], input)
		if err := inputs.Decode(buffer, input); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations per tick", allocations)
	}
}

func TestSizeCountsWhatACopyDuplicates(t *testing.T) {
	type sized struct {
		Rows [][]int32
		Grid state.Immutable[[]byte]
	}
	v := sized{slices.Repeat([][]int32{make([]int32, 250)}, 1000), state.Freeze(make([]byte, 1e6))}
	if got := planFor[sized](t).Size(&v); got < 1_000_000 || got > 1_030_000 {
		t.Errorf("got %d, want a little over 1,000,000", got)
	}
}

package taps

import (
	"math"
	"math/bits"

	"github.com/lockstep/lockstep/internal/codec"
)

// A type does not say whether a number is a direction key, a set of buttons or
// a shaking stick, but its pace does. Each change heats a field and each tick
// cools it, so it becomes busy after about ten changes in a burst, or by
// changing on more than three ticks in four. Keeping every turn of a busy field
// would only make it late.
const (
	heatPerChange = 4
	heatPerTick   = 3
	busyHeat      = 10 * heatPerChange
	maxHeat       = 16 * heatPerChange

	// maxWaiting values are eight taps.
	maxWaiting = 16

	// keptWhenBusy values stay when a number becomes busy. They may be a tap.
	keptWhenBusy = 2

	// A bit that has been still for so many ticks is taken for a button.
	restTicks     = 3
	restTicksBusy = 8
)

// A field is the queue of one boolean or number.
type field struct {
	codec.Scalar
	taken   uint64
	waiting [maxWaiting]sample
	count   int

	heat      int64
	changedAt int64

	// An unsigned field may be a set of buttons, so its bits are followed too.
	flippedAt []int64
}

type sample struct {
	value  uint64
	rested uint64 // the bits that left a rest on the way here
	button bool   // it shows a button's press or release, so it must be played
}

func newField(scalar codec.Scalar) field {
	f := field{Scalar: scalar}
	if scalar.Kind == codec.Unsigned {
		f.flippedAt = make([]int64, 8*scalar.Bytes)
		for bit := range f.flippedAt {
			f.flippedAt[bit] = -restTicksBusy
		}
	}
	return f
}

// fromEnd returns the latest value for 0, and the one before it for 1.
func (f *field) fromEnd(back int) uint64 {
	if back >= f.count {
		return f.taken
	}
	return f.waiting[f.count-1-back].value
}

func (f *field) busy() bool { return f.heat > busyHeat }

func (f *field) push(value uint64, now int64) {
	last := f.fromEnd(0)
	if value == last {
		return
	}
	f.warm(now)
	rested := f.flip(last^value, now)
	if f.count > 0 {
		before, end := f.fromEnd(1), &f.waiting[f.count-1]
		flippedTwice := (before ^ last) & (last ^ value)
		end.button = end.button || flippedTwice&(end.rested|rested) != 0
		if !end.button && !f.turns(before, last, value) {
			rested |= end.rested
			f.count--
		}
	}
	if value == f.fromEnd(0) {
		return
	}
	if f.count == maxWaiting {
		f.drop(2) // a press goes with its release
	}
	f.waiting[f.count] = sample{value: value, rested: rested, button: f.Kind == codec.Bool}
	f.count++
}

// warm counts a change. If that makes the field busy, its earlier turns were noise.
func (f *field) warm(now int64) {
	cooled := max(f.heat-heatPerTick*max(now-f.changedAt, 0), 0)
	f.heat, f.changedAt = min(cooled+heatPerChange, maxHeat), now
	if !f.busy() || cooled > busyHeat {
		return
	}
	kept := 0
	for i, s := range f.waiting[:f.count] {
		if s.button || i >= f.count-keptWhenBusy {
			f.waiting[kept] = s
			kept++
		}
	}
	f.count = kept
}

// turns reports whether a calm field changes direction at value.
func (f *field) turns(before, value, after uint64) bool {
	otherBits := f.Kind == codec.Unsigned && (before^value)&(value^after) == 0
	return !f.busy() && !otherBits && f.less(before, value) == f.less(after, value)
}

func (f *field) less(a, b uint64) bool {
	switch {
	case f.Kind == codec.Signed:
		shift := 64 - 8*f.Bytes
		return int64(a<<shift) < int64(b<<shift)
	case f.Kind == codec.Float && f.Bytes == 4:
		return math.Float32frombits(uint32(a)) < math.Float32frombits(uint32(b))
	case f.Kind == codec.Float:
		return math.Float64frombits(a) < math.Float64frombits(b)
	}
	return a < b
}

// flip notes that some bits have changed, and returns those of them that had been at rest.
func (f *field) flip(flipped uint64, now int64) (rested uint64) {
	if f.Kind != codec.Unsigned {
		return 0
	}
	rest := int64(restTicks)
	if f.busy() {
		rest = restTicksBusy
	}
	for ; flipped != 0; flipped &= flipped - 1 {
		bit := bits.TrailingZeros64(flipped)
		if now-f.flippedAt[bit] >= rest {
			rested |= 1 << bit
		}
		f.flippedAt[bit] = now
	}
	return rested
}

func (f *field) take() uint64 {
	if f.count > 0 {
		f.taken = f.waiting[0].value
		f.drop(1)
	}
	return f.taken
}

// drop forgets the oldest waiting values.
func (f *field) drop(count int) {
	if count > 0 {
		f.count = copy(f.waiting[:], f.waiting[count:f.count])
	}
}

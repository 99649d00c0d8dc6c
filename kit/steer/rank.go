package steer

import "math"

// A rank is a right of way; the lower one has it. From the top it holds a class,
// a priority, the distance left and a slot, so that no two units tie. Then come
// a flag and the number of units through which it has been passed on.
type rank uint64

type class uint64

const (
	travelling class = iota
	separating       // from a unit that it overlaps
	homing
)

const (
	noClaim rank = math.MaxUint64
	// insistent marks the rank of a unit that cannot get on. It keeps its strength
	// as it is passed on, so that the best of such units can move a whole queue.
	insistent rank = 1 << passBits

	// mostPasses ends a claim that goes round a ring of units after its owner has left.
	mostPasses = 1<<passBits - 1

	passBits      = 7
	slotShift     = passBits + 1
	distanceShift = slotShift + slotBits
	distanceBits  = 26 // of which 8 are a fraction
	classShift    = distanceShift + distanceBits + 8
)

func makeRank(c class, priority int8, distance int64, slot int32) rank {
	const half = 1 << (distanceBits - 1)
	order := uint64(c)<<8 | uint64(math.MaxInt8-int(priority))
	order = order<<distanceBits | uint64(min(max(distance>>8, -half), half/2)+half)
	return rank(order<<slotBits|uint64(slot)) << slotShift
}

func (r rank) class() class { return class(r >> classShift) }
func (r rank) owner() int32 { return int32(r >> slotShift % MaxUnits) }
func (r rank) passes() int  { return int(r & mostPasses) }

// passedOn returns the rank that a pushed unit of a fine radius borrows. It fades
// with distance, or one unit would stir a whole crowd, and only it would advance.
func (r rank) passedOn(radius int64) rank {
	if r&insistent != 0 {
		return r + 1
	}
	return r + 1 + rank(5*radius/2>>8)<<distanceShift
}

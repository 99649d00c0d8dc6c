package steer

// A bound limits a unit's step: at most room of it may lie along normal.
type bound struct {
	normal vec // of length one
	room   int64
}

// slack is the rounding error by which a step may pass a bound.
const slack = 3

// closestStep returns the step nearest to wanted that keeps within the bounds
// and is no longer than limit. Standing still satisfies every bound that has
// room, so only one that demands a retreat can conflict with those before it.
// Such a bound is eased in place until it fits: put the most important first.
func closestStep(bounds []bound, wanted vec, limit int64) vec {
	step := wanted
	for i := range bounds {
		b := &bounds[i]
		for tries := 0; step.along(b.normal) > b.room+slack; tries++ {
			if onEdge, ok := closestOnEdge(b, bounds[:i], wanted, limit); ok {
				step = onEdge
				break
			}
			if tries < 2 && b.room < 0 {
				b.room /= 2
			} else if b.room < 0 {
				b.room = 0
			} else {
				b.room = step.along(b.normal)
			}
		}
	}
	return step
}

// closestOnEdge is closestStep among the steps that use all the room of one bound.
func closestOnEdge(edge *bound, others []bound, wanted vec, limit int64) (vec, bool) {
	room := max(edge.room, -limit)
	middle, direction := edge.normal.times(room), edge.normal.perp()
	high := root(limit*limit - room*room)
	low := -high
	for i := range others {
		other := &others[i]
		slope, left := direction.along(other.normal), other.room+slack-middle.along(other.normal)
		switch {
		case slope > 0:
			high = min(high, left<<fineBits/slope)
		case slope < 0:
			low = max(low, left<<fineBits/slope)
		case left < 0:
			return vec{}, false
		}
	}
	return middle.add(direction.times(min(max(wanted.along(direction), low), high))), low <= high
}

// allows reports whether a step passes no bound by more than a margin.
func allows(bounds []bound, step vec, margin int64) bool {
	for i := range bounds {
		if step.along(bounds[i].normal) > bounds[i].room+margin {
			return false
		}
	}
	return true
}

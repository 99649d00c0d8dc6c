package navmesh

import "github.com/lockstep/lockstep/kit/fixed"

// An Area is a kind of ground or of link, such as mud, water or a door. Area 0 is plain ground.
type Area uint8

const (
	// MaxAreas is the number of areas.
	MaxAreas = 32
	// Unwalkable, as a triangle's area, makes it a wall whatever its slope.
	Unwalkable Area = 255
)

// A Filter says where one agent may go, and what that costs. The zero value
// allows every area, at the cost that the bake gave it.
type Filter struct {
	// Exclude has the bit 1<<area set for each area that may not be entered. An
	// agent that stands in such an area may still leave it.
	Exclude uint32
	// Costs multiply the distance travelled in each area. Zero means the bake's cost, and any other cost under 1 counts as 1.
	Costs [MaxAreas]fixed.Num32
}

// An exclusion is a filter's set of areas.
type exclusion uint32

func (e exclusion) bars(area Area) bool { return e>>(area%MaxAreas)&1 != 0 }

// passes reports whether an agent may cross a side of a polygon.
func (s surface) passes(from ref, side *side, barred exclusion) bool {
	if side.Beyond == 0 || barred == 0 {
		return side.Beyond != 0
	}
	area := s.polygon(side.Beyond).Area
	return !barred.bars(area) || area == s.polygon(from).Area
}

// A weight is a cost with 16 fraction bits.
type weight int64

const unitWeight weight = 1 << 16

func (w weight) times(distance int64) int64 { return distance * int64(w) >> 16 }

func (f *Filter) weight(l *level, area Area) weight {
	cost := f.Costs[area%MaxAreas]
	if cost == 0 {
		cost = l.Settings.Costs[area%MaxAreas]
	}
	return max(weight(int64(cost.Num())>>16), unitWeight)
}

package lockstep

import (
	"math"
	"time"
)

// A Placement carries an outside object into the simulation, as part of a
// server command. Its values have 16 fraction bits, like the kit's compact
// numbers, so they run from -32,768 to 32,767.
type Placement struct {
	// Position is where the object is expected to be when the command runs.
	Position [3]int32
	// Velocity is in units per second. The game moves the object by it on the
	// ticks until the next placement.
	Velocity [3]int32
}

// A Bridge follows one object that moves outside the simulation, such as an
// engine's character controller. The authority samples it on every tick, and
// sends a placement whenever the simulation's copy would stray. The zero value
// is ready to use.
type Bridge struct {
	// Tolerance is how far the copy may stray. At 0, any change of course is sent.
	Tolerance float64

	// Refresh is the longest time between placements. The default is a second.
	Refresh time.Duration

	sent   Placement
	sentAt time.Duration
	begun  bool
}

const placementOne = 1 << 16

// Sample takes the object's position and velocity at time now, on any steady
// clock, and extrapolates them by lead, which is usually [Director.Lead]. It
// reports whether the placement needs to be sent.
func (b *Bridge) Sample(now, lead time.Duration, position, velocity [3]float64) (p Placement, send bool) {
	since := now - b.sentAt
	var stray float64
	for axis := range position {
		p.Position[axis] = quantise(position[axis] + float64(velocity[axis]*lead.Seconds()))
		p.Velocity[axis] = quantise(velocity[axis])
		expected := float64(b.sent.Position[axis]) + float64(float64(b.sent.Velocity[axis])*since.Seconds())
		gap := float64(p.Position[axis]) - expected
		stray += float64(gap * gap)
	}
	refresh := b.Refresh
	if refresh <= 0 {
		refresh = time.Second
	}
	const rounding = 4
	if b.begun && since < refresh && math.Sqrt(stray) <= float64(b.Tolerance*placementOne)+rounding {
		return p, false
	}
	b.sent, b.sentAt, b.begun = p, now, true
	return p, true
}

func quantise(x float64) int32 {
	if math.IsNaN(x) {
		return 0
	}
	return int32(min(max(math.Round(x*placementOne), math.MinInt32), math.MaxInt32))
}

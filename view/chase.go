package view

import (
	"cmp"
	"math"
	"time"
)

// A Chase is a camera that swings round to stay behind a moving object. Keep it
// between draws. The zero Chase suits a car, in metres.
type Chase struct {
	// Distance and Height place the eye behind and above the object. Zero means 8 and 3.
	Distance, Height float64

	// HalfLife is the time in which the camera makes half of a turn. Zero means 150 ms.
	HalfLife time.Duration

	heading float64 // radians from +Z toward +X
	now     time.Duration
	started bool
}

// Follow returns the camera for an object that is at pos and faces forward. now is
// the game's time; after a step back or a gap of over a second, the camera cuts.
func (c *Chase) Follow(pos, forward Vec3, now time.Duration) Camera3 {
	elapsed := now - c.now
	share := 1.0
	if c.started && elapsed >= 0 && elapsed <= time.Second {
		// An object that points straight up or down has no heading to follow.
		level := math.Hypot(forward.Normalize().X, forward.Normalize().Z)
		share = level * (1 - math.Exp2(-elapsed.Seconds()/cmp.Or(c.HalfLife, 150*time.Millisecond).Seconds()))
	}
	if heading := LerpAngle(c.heading, math.Atan2(forward.X, forward.Z), share); !math.IsNaN(heading) {
		c.heading = heading
	}
	c.now, c.started = now, true

	distance, height := cmp.Or(c.Distance, 8), cmp.Or(c.Height, 3)
	sin, cos := math.Sincos(c.heading)
	return Camera3{
		Eye:    pos.Add(Vec3{-sin * distance, height, -cos * distance}),
		Target: pos.Add(Vec3{Y: height / 2}),
	}
}

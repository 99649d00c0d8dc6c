package view

import "math"

// Lerp returns the point a fraction t of the way from a to b.
func Lerp(a, b Vec, t float64) Vec { return a.Add(b.Sub(a).Scale(t)) }

// LerpAngle turns a fraction t of the way from a to b, the short way round.
func LerpAngle(a, b, t float64) float64 { return a + turnBetween(a, b)*t }

// Hermite returns the point at t on the cubic that leaves a with velocity
// aVel and reaches b with velocity bVel. Velocities are distances per the
// whole interval from a to b.
func Hermite(a, aVel, b, bVel Vec, t float64) Vec {
	rest := 1 - t
	return Lerp(a, b, t*t*(3-2*t)).Add(aVel.Scale(t * rest * rest)).Sub(bVel.Scale(t * t * rest))
}

// turnBetween returns the smallest turn from angle a to angle b.
func turnBetween(a, b float64) float64 { return math.Remainder(b-a, 2*math.Pi) }

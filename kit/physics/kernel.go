package physics

import (
	"math/bits"

	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// This file specifies the contact solver's inner loops. internal/gen generates
// their AVX2 twins from the same layouts, and a test holds the two bit-identical.
//
// No step can overflow 32 bits. Velocities enter a contact within ±2²⁸. Its
// impulses are limited so that each of the two normal rows changes a velocity
// by at most 2²⁸, and friction, which is last, by 2²⁹. Speeds along a row
// saturate at 2²⁹, and velocities are clamped again on the way out.

const lanes = rigid.Lanes

// column holds a value for each contact of a batch.
type column [lanes]int32

// liveColumn is a column that the kernels write. Each value is the low half of
// 64 bits, as it is in a register.
type liveColumn [lanes]struct{ value, _ int32 }

// batch is up to four contacts that share no dynamic body. A lane or a row that
// is not in use is all zeros, apart from naming a body that never moves.
type batch struct {
	bodyA, bodyB     column
	normalX, normalY column
	// The normal times each body's share of the response: the other's mass
	// over the sum of both.
	pushAX, pushAY, pushBX, pushBY column
	friction                       column
	limit                          column // of each impulse
	rows                           [3]row // two points, then friction
	startGaps                      [2]column
	// Gaps are in metres per substep: the speed that would close them in one.
	gaps [2]liveColumn
	used int32
	_    [7]int32
}

const frictionRow = 2

// row is one direction in which a contact resists motion.
type row struct {
	armA, armB   column // levers, in radii of gyration
	turnA, turnB column // the same times each body's share
	mass         column // impulse per unit of speed, at most 1
	_            column
	impulse      liveColumn
}

// motion is a velocity, or a sum of them.
type motion struct{ x, y, swirl, _ int32 }

func (v motion) vec() vec { return vec{int64(v.x), int64(v.y)} }

// solverBody is what the kernels know of a body.
type solverBody struct {
	velocity motion
	// travel is the sum of its velocities over the substeps so far, divided by maxSubsteps.
	travel motion
}

const (
	travelBits = 4
	// Overlap is undone like a spring at a seventh of the substep rate, with a
	// damping ratio of 10. These are the bias and the scale of that softness.
	// At a quarter, a pyramid of 50 rows never stops ringing.
	pushRate  = factorOne * 430 / 10_000
	pushScale = factorOne * 9494 / 10_000
	// maxPushSpeed keeps deep overlaps from exploding.
	maxPushSpeed = 3 * metre
)

// pass is a sweep over the contacts. Each substep makes the first three.
type pass int

const (
	warmStart pass = iota // apply the impulses of the last substep
	push                  // correct the normal ones, and undo overlap
	relax                 // after the bodies have moved, take back the speed that push added, and rub
	derive                // once a round, work out the coefficients
)

// inUse is the mass of a row that derive is to fill.
const inUse = -1

// derive takes a lane in which the normal has length unitOne, pushAX is A's
// share, pushBX and pushBY are A's and B's inverse radii of gyration, and the
// arms are levers.
func (l *lane) derive() {
	i := l.i % lanes
	shareA, invGyrationA, invGyrationB := int64(l.pushAX[i]), int64(l.pushBX[i]), int64(l.pushBY[i])
	normal := vec{int64(l.normalX[i]), int64(l.normalY[i])}
	whole, forA := normal.times(factorOne), normal.times(shareA)
	l.normalX[i], l.normalY[i] = int32(whole.x), int32(whole.y)
	l.pushAX[i], l.pushAY[i] = int32(forA.x), int32(forA.y)
	l.pushBX[i], l.pushBY[i] = int32(whole.x-forA.x), int32(whole.y-forA.y)

	var turning int64
	for k := range l.rows {
		r := &l.rows[k]
		armA, armB := armOf(int64(r.armA[i])*invGyrationA), armOf(int64(r.armB[i])*invGyrationB)
		turnA, turnB := scaled(armA*shareA), scaled(armB*(factorOne-shareA))
		r.armA[i], r.armB[i], r.turnA[i], r.turnB[i] = int32(armA), int32(armB), int32(turnA), int32(turnB)
		r.mass[i] &= int32(factorOne * factorOne / uint64(factorOne+scaled(armA*turnA+armB*turnB)))
		turning |= abs(turnA) | abs(turnB)
	}
	l.limit[i] = int32(speedLimit >> bits.Len64(uint64(turning>>factorBits)))
	for k := range l.rows {
		impulse := &l.rows[k].impulse[i].value
		*impulse = min(max(*impulse, -l.limit[i]), l.limit[i])
	}
}

// armOf scales a lever times an inverse radius of gyration, and holds it near ±maxArm.
func armOf(product int64) int64 { return heldShift(product, 2*lengthBits-factorBits, 30) }

func scaled(x int64) int64 { return shift(x, factorBits) }

func saturated(x int64, by uint) int64 { return heldShift(x, by, 29) }

// heldShift is shift with the result held near ±2^width. It clamps only the
// upper 32 bits of x, as AVX2 can.
func heldShift(x int64, by, width uint) int64 {
	x += 1 << (by - 1)
	if limit := int64(1) << (by + width - 32); x>>32 < -limit || x>>32 >= limit {
		x = min(max(x>>32, -limit), limit-1)<<32 | x&(1<<32-1)
	}
	return x >> by
}

// lane is one contact of a batch, with its bodies' velocities while it is solved.
type lane struct {
	*batch
	i          int
	ax, ay, as int64
	bx, by, bs int64
}

func (l *lane) load(bodies []solverBody) {
	a, b := &bodies[l.bodyA[l.i]].velocity, &bodies[l.bodyB[l.i]].velocity
	l.ax, l.ay, l.as = int64(a.x), int64(a.y), int64(a.swirl)
	l.bx, l.by, l.bs = int64(b.x), int64(b.y), int64(b.swirl)
}

func (l *lane) store(bodies []solverBody) {
	bodies[l.bodyA[l.i]].velocity = limited(l.ax, l.ay, l.as)
	bodies[l.bodyB[l.i]].velocity = limited(l.bx, l.by, l.bs)
}

func limited(x, y, swirl int64) motion {
	return motion{x: int32(clamp(x, speedLimit)), y: int32(clamp(y, speedLimit)), swirl: int32(clamp(swirl, speedLimit))}
}

// parting returns the speed at which a point's two sides move apart.
func (l *lane) parting(r *row) int64 {
	i := l.i % lanes
	return saturated((l.bx-l.ax)*int64(l.normalX[i])+(l.by-l.ay)*int64(l.normalY[i])+
		l.bs*int64(r.armB[i])-l.as*int64(r.armA[i]), factorBits)
}

// setNormalImpulse limits a point's new impulse and applies the change.
func (l *lane) setNormalImpulse(r *row, impulse int64) {
	i := l.i % lanes
	impulse = min(max(impulse, 0), int64(l.limit[i]))
	change := impulse - int64(r.impulse[i].value)
	r.impulse[i].value = int32(impulse)
	l.ax -= scaled(change * int64(l.pushAX[i]))
	l.ay -= scaled(change * int64(l.pushAY[i]))
	l.as -= scaled(change * int64(r.turnA[i]))
	l.bx += scaled(change * int64(l.pushBX[i]))
	l.by += scaled(change * int64(l.pushBY[i]))
	l.bs += scaled(change * int64(r.turnB[i]))
}

// impulseFor returns the total impulse that would make a point part at -bias.
func (l *lane) impulseFor(r *row, bias int64) int64 {
	return int64(r.impulse[l.i].value) - scaled((l.parting(r)+bias)*int64(r.mass[l.i]))
}

func (l *lane) pushPoint(point int) {
	r, gap := &l.rows[point], int64(l.gaps[point][l.i].value)
	if gap > 0 {
		l.setNormalImpulse(r, l.impulseFor(r, gap))
		return
	}
	l.setNormalImpulse(r, scaled(l.impulseFor(r, max(scaled(gap*pushRate), -maxPushSpeed))*pushScale))
}

// relaxPoint also brings the gap up to date, for the next push too.
func (l *lane) relaxPoint(point int, bodies []solverBody) {
	i, r := l.i%lanes, &l.rows[point]
	a, b := &bodies[l.bodyA[i]].travel, &bodies[l.bodyB[i]].travel
	opened := int64(b.x-a.x)*int64(l.normalX[i]) + int64(b.y-a.y)*int64(l.normalY[i]) +
		int64(b.swirl)*int64(r.armB[i]) - int64(a.swirl)*int64(r.armA[i])
	gap := int64(l.startGaps[point][i]) + saturated(opened, factorBits-travelBits)
	l.gaps[point][i].value = int32(gap)
	l.setNormalImpulse(r, l.impulseFor(r, max(gap, 0)))
}

// rub solves friction. Both points lie on one tangent, so one row serves them.
func (l *lane) rub() {
	i, r := l.i%lanes, &l.rows[frictionRow]
	sliding := saturated((l.by-l.ay)*int64(l.normalX[i])-(l.bx-l.ax)*int64(l.normalY[i])+
		l.bs*int64(r.armB[i])-l.as*int64(r.armA[i]), factorBits)
	pressure := int64(l.rows[0].impulse[i].value + l.rows[1].impulse[i].value)
	grip := min(scaled(pressure*int64(l.friction[i])), int64(l.limit[i]))
	old := int64(r.impulse[i].value)
	impulse := clamp(old-scaled(sliding*int64(r.mass[i])), grip)
	r.impulse[i].value = int32(impulse)
	change := impulse - old
	l.ax += scaled(change * int64(l.pushAY[i]))
	l.ay -= scaled(change * int64(l.pushAX[i]))
	l.as -= scaled(change * int64(r.turnA[i]))
	l.bx -= scaled(change * int64(l.pushBY[i]))
	l.by += scaled(change * int64(l.pushBX[i]))
	l.bs += scaled(change * int64(r.turnB[i]))
}

func (l *lane) reapply() {
	i, rows := l.i%lanes, &l.rows
	first, second, along := int64(rows[0].impulse[i].value), int64(rows[1].impulse[i].value), int64(rows[2].impulse[i].value)
	both := first + second
	l.ax -= scaled(both*int64(l.pushAX[i]) - along*int64(l.pushAY[i]))
	l.ay -= scaled(both*int64(l.pushAY[i]) + along*int64(l.pushAX[i]))
	l.as -= scaled(first*int64(rows[0].turnA[i]) + second*int64(rows[1].turnA[i]) + along*int64(rows[2].turnA[i]))
	l.bx += scaled(both*int64(l.pushBX[i]) - along*int64(l.pushBY[i]))
	l.by += scaled(both*int64(l.pushBY[i]) + along*int64(l.pushBX[i]))
	l.bs += scaled(first*int64(rows[0].turnB[i]) + second*int64(rows[1].turnB[i]) + along*int64(rows[2].turnB[i]))
}

// points returns how many of the lane's two normal rows are in use.
func (l *lane) points() int {
	if l.rows[1].mass[l.i] == 0 {
		return 1
	}
	return 2
}

func sweepPortable(p pass, batches []batch, bodies []solverBody) {
	var l lane
	for at := range batches {
		l.batch = &batches[at]
		for l.i = 0; l.i < int(l.used); l.i++ {
			if p == derive {
				l.derive()
				continue
			}
			l.load(bodies)
			switch p {
			case warmStart:
				l.reapply()
			case push:
				for point := range l.points() {
					l.pushPoint(point)
				}
			default:
				for point := range l.points() {
					l.relaxPoint(point, bodies)
				}
				l.rub()
			}
			l.store(bodies)
		}
	}
}

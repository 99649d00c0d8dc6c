package physics3d

import "github.com/lockstep/lockstep/kit/internal/rigid"

// This file specifies the contact solver's inner loops. internal/gen generates
// their AVX2 twins from the same layouts, and a test holds the two bit-identical.
//
// No step can overflow 32 bits. Velocities enter a contact within ±2²⁸. Its
// impulses are limited so that each of the four points changes a velocity by at
// most 2²⁸, and each of the five other rows by 2²⁷. Arms are within ±2²⁹, speeds
// along a row saturate at 2²⁹, and velocities are clamped again on the way out.

const lanes = rigid.Lanes

// cell is two numbers of one contact. A vector multiply reads the first straight
// from memory, and the second from four bytes on.
type cell struct{ a, b int32 }

// column holds a cell for each contact of a batch.
type column [lanes]cell

// batch is up to four contacts that share no dynamic body. A lane or a row that
// is not in use is all zeros, apart from naming a body that never moves.
type batch struct {
	bodies column // A's slot and B's
	// shares are each body's part of the response along each of the world's axes:
	// the other's mass over the sum of both, or zero if the axis is locked.
	shares   [3]column
	normal   [3]column // only a
	tangents [3]column // the first and the second
	response column    // A's share for its swirl; the speed along the normal from a unit of impulse
	grip     column    // the coefficients of friction and of rolling resistance
	limits   column    // of a point's impulse, and of any other
	// gaps are in metres per substep, which is the speed that would close them in
	// one: at the start of the round, and now.
	gaps [maxPoints]column
	rows [contactRows]row // a lane's points that are held come first

	points int32 // the most that any lane has
	rolls  int32 // 1 if any lane has rolling resistance
	used   int32 // lanes
	counts [lanes]uint8
	_      [4]int32
}

// row is one way in which a contact resists motion.
type row struct {
	arms  [3]column // the change of A's and B's swirl that goes with a unit of velocity
	state column    // the impulse per unit of speed; the impulse
}

// motion is a velocity, or a sum of them.
type motion struct {
	linear packed
	_      int32
	swirl  packed
	_      int32
}

func (v *motion) add(linear, swirl vec) {
	v.linear, v.swirl = v.linear.vec().add(linear).clamp(speedLimit).pack(), v.swirl.vec().add(swirl).clamp(speedLimit).pack()
}

// solverBody is what the kernels know of a body.
type solverBody struct {
	velocity motion
	// travel is the sum of its velocities over the substeps so far, divided by maxSubsteps.
	travel motion
}

const (
	travelBits = 4
	maxArm     = 32*factorOne - 1
	maxRowMass = 64 * factorOne
	// Overlap is undone like a spring at a seventh of the substep rate, with a
	// damping ratio of 10. These are the bias and the scale of that softness.
	pushRate  = factorOne * 430 / 10_000
	pushScale = factorOne * 9494 / 10_000
	// maxPushSpeed keeps deep overlaps from exploding.
	maxPushSpeed = 3 * metre
)

// pass is a sweep over the contacts. Each substep makes all three.
type pass int

const (
	warmStart pass = iota // apply the impulses of the last substep
	push                  // correct the normal ones, and undo overlap
	relax                 // after the bodies have moved, take back the speed that push added, and rub
)

func scaled(x int64) int64 { return (x + factorOne/2) >> factorBits }

// saturated is shift with the result held near ±2²⁹. It clamps only the upper 32
// bits of x, as AVX2 can.
func saturated(x int64, by uint) int64 {
	x += 1 << (by - 1)
	if limit := int64(1) << (by + 29 - 32); x>>32 < -limit || x>>32 >= limit {
		x = min(max(x>>32, -limit), limit-1)<<32 | x&(1<<32-1)
	}
	return x >> by
}

// firsts returns the vector that a lane's cells hold as a, and seconds the one as b.
func firsts(c *[3]column, i uint) vec {
	return vec{int64(c[0][i].a), int64(c[1][i].a), int64(c[2][i].a)}
}
func seconds(c *[3]column, i uint) vec {
	return vec{int64(c[0][i].b), int64(c[1][i].b), int64(c[2][i].b)}
}

// product is the dot product, not yet shifted.
func (v vec) product(w vec) int64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (b *batch) pressure(i uint) int64 {
	return int64(b.rows[0].state[i].b + b.rows[1].state[i].b + b.rows[2].state[i].b + b.rows[3].state[i].b)
}

// lane is one contact of a batch, with its bodies' velocities while it is solved.
type lane struct {
	*batch
	i                uint
	linearA, linearB vec
	swirlA, swirlB   vec
}

func (l *lane) load(bodies []solverBody) {
	slots := l.bodies[l.i%lanes]
	a, b := &bodies[slots.a].velocity, &bodies[slots.b].velocity
	l.linearA, l.swirlA, l.linearB, l.swirlB = a.linear.vec(), a.swirl.vec(), b.linear.vec(), b.swirl.vec()
}

func (l *lane) store(bodies []solverBody) {
	slots := l.bodies[l.i%lanes]
	a, b := &bodies[slots.a].velocity, &bodies[slots.b].velocity
	a.linear, a.swirl = l.linearA.clamp(speedLimit).pack(), l.swirlA.clamp(speedLimit).pack()
	b.linear, b.swirl = l.linearB.clamp(speedLimit).pack(), l.swirlB.clamp(speedLimit).pack()
}

// turning returns the part of a row's speed that the swirls supply, not yet shifted.
func (l *lane) turning(r *row) int64 {
	i := l.i % lanes
	return seconds(&r.arms, i).product(l.swirlB) - firsts(&r.arms, i).product(l.swirlA)
}

// turn applies a change of a row's impulse to the swirls.
func (l *lane) turn(r *row, change int64) {
	i := l.i % lanes
	forA := scaled(change * int64(l.response[i].a))
	l.swirlA = l.swirlA.sub(firsts(&r.arms, i).scale(forA, factorBits))
	l.swirlB = l.swirlB.add(seconds(&r.arms, i).scale(change-forA, factorBits))
}

// shove applies an impulse along the normal and the tangents to the velocities.
func (l *lane) shove(normal, first, second int64) {
	i := l.i % lanes
	along := func(axis int) int64 {
		return scaled(normal*int64(l.normal[axis][i].a) + first*int64(l.tangents[axis][i].a) + second*int64(l.tangents[axis][i].b))
	}
	impulse := vec{along(0), along(1), along(2)}
	l.linearA = l.linearA.sub(impulse.scaleEach(firsts(&l.shares, i), factorBits))
	l.linearB = l.linearB.add(impulse.scaleEach(seconds(&l.shares, i), factorBits))
}

// setImpulse stores a row's impulse, turns the bodies by the change, and returns that.
func (l *lane) setImpulse(r *row, impulse int64) (change int64) {
	state := &r.state[l.i%lanes]
	change, state.b = impulse-int64(state.b), int32(impulse)
	l.turn(r, change)
	return change
}

// impulseFor returns the total impulse that would make a row's speed -bias,
// given the part of that speed which the velocities supply.
func (l *lane) impulseFor(r *row, linear, bias int64) int64 {
	state := r.state[l.i%lanes]
	return int64(state.b) - saturated((saturated(linear+l.turning(r), factorBits)+bias)*int64(state.a), factorBits)
}

func (l *lane) reapply() {
	i := l.i % lanes
	for k := range l.rows {
		if impulse := l.rows[k].state[i].b; impulse != 0 {
			l.turn(&l.rows[k], int64(impulse))
		}
	}
	l.shove(l.pressure(i), int64(l.rows[rubRow].state[i].b), int64(l.rows[rubRow+1].state[i].b))
}

// press solves the points, which share a normal. So the velocities change only at the end.
func (l *lane) press(p pass) {
	i := l.i % lanes
	parting, total := l.linearB.sub(l.linearA).product(firsts(&l.normal, i)), int64(0)
	for k := range l.counts[i] {
		r, gap := &l.rows[k], int64(l.gaps[k][i].b)
		var impulse int64
		if gap > 0 || p == relax {
			impulse = l.impulseFor(r, parting, max(gap, 0))
		} else {
			impulse = scaled(l.impulseFor(r, parting, max(scaled(gap*pushRate), -maxPushSpeed)) * pushScale)
		}
		change := l.setImpulse(r, min(max(impulse, 0), int64(l.limits[i].a)))
		parting, total = parting+change*int64(l.response[i].b), total+change
	}
	l.shove(total, 0, 0)
}

// updateGaps serves the relax that follows, and the next push.
func (l *lane) updateGaps(bodies []solverBody) {
	i := l.i % lanes
	a, b := &bodies[l.bodies[i].a].travel, &bodies[l.bodies[i].b].travel
	opened := b.linear.vec().sub(a.linear.vec()).product(firsts(&l.normal, i))
	l.swirlA, l.swirlB = a.swirl.vec(), b.swirl.vec()
	for k := range l.counts[i] {
		gap := &l.gaps[k][i]
		gap.b = gap.a + int32(saturated(opened+l.turning(&l.rows[k]), factorBits-travelBits))
	}
}

// rub solves friction and rolling resistance, at the middle of the points.
func (l *lane) rub() {
	i := l.i % lanes
	grip := func(coefficient int32) int64 {
		return min(saturated(l.pressure(i)*int64(coefficient), factorBits), int64(l.limits[i].b))
	}
	if l.grip[i].b != 0 {
		l.solvePair(rollRow, 0, 0, grip(l.grip[i].b))
	}
	most, twist := grip(l.grip[i].a), &l.rows[twistRow]
	l.setImpulse(twist, clamp(l.impulseFor(twist, 0, 0), most))
	sliding := l.linearB.sub(l.linearA)
	first, second := l.solvePair(rubRow, sliding.product(firsts(&l.tangents, i)), sliding.product(seconds(&l.tangents, i)), most)
	l.shove(0, first, second)
}

// solvePair keeps the impulses of two rows within a circle, and returns their changes.
func (l *lane) solvePair(at int, linearFirst, linearSecond, most int64) (first, second int64) {
	x, y := withinCircle(l.impulseFor(&l.rows[at], linearFirst, 0), l.impulseFor(&l.rows[at+1], linearSecond, 0), most)
	return l.setImpulse(&l.rows[at], x), l.setImpulse(&l.rows[at+1], y)
}

// coarseBits are dropped from a pair of which either has more than 24 bits. Every
// number in withinCircle is then below 2⁵¹, where a double holds it exactly, and
// truncating a double's root or quotient gives the integer's in any rounding mode.
const coarseBits = 6

func withinCircle(x, y, radius int64) (int64, int64) {
	by := 0
	if abs(x)|abs(y) >= 1<<24 {
		by = coarseBits
	}
	u, v := x>>by, y>>by
	if squared := u*u + v*v; squared > radius>>by*(radius>>by) {
		if length := root(squared); length > radius>>by {
			return u * radius / length, v * radius / length
		}
	}
	return x, y
}

func sweepPortable(p pass, batches []batch, bodies []solverBody) {
	var l lane
	for at := range batches {
		l.batch = &batches[at]
		for l.i = 0; l.i < uint(l.used); l.i++ {
			if p == relax {
				l.updateGaps(bodies)
			}
			l.load(bodies)
			if p == warmStart {
				l.reapply()
			} else {
				l.press(p)
			}
			if p == relax {
				l.rub()
			}
			l.store(bodies)
		}
	}
}

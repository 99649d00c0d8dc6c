package physics

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
)

// Every kind of joint is a combination of the same few lines: up to two locks,
// which are held at zero, and the free coordinate on which the drive acts. Each
// line is made perpendicular to the locks before it. So one pass solves a whole
// joint, and a spring or a motor feels the inertia about the hinge.

const (
	maxJointImpulse = fixed.One << 14 // divided by the reduced mass

	jointRate, jointGive = constraint.JointRate, constraint.JointGive
)

// jointLine is one coordinate of B relative to A.
type jointLine struct {
	line
	offset fixed.Num    // the coordinate's value
	along  [2]fixed.Num // how much of each lock was taken out of it
}

// jointSolver turns a joint into equations.
type jointSolver struct {
	*joint
	pair
	slot        int32
	reducedMass fixed.Num

	first       int // of its equations
	count       int
	parts       [jointImpulses]uint8 // which of the joint's impulses each stands for
	locks       [2]jointLine
	free, motor jointLine
	placed      jointPose
	damped      bool // three more equations follow its own
}

func (j *joint) lockCount() int {
	switch {
	case j.Kind == DistanceJoint && j.driven():
		return 0
	case j.Kind == DistanceJoint, j.Kind == WheelJoint:
		return 1
	}
	return 2
}

func (j *joint) driven() bool {
	return j.Drive.Spring.Hertz > 0 || j.Drive.Limit.Enabled || j.Drive.Motor.MaxForce > 0
}

func (j *joint) uses(part int) bool {
	switch part {
	case firstLock, secondLock:
		return part < j.lockCount()
	case weldAngle:
		return j.Kind == WeldJoint && j.Drive.Spring.Hertz == 0
	case springImpulse:
		return j.Drive.Spring.Hertz > 0
	case motorImpulse:
		return j.Drive.Motor.MaxForce > 0
	}
	return j.Drive.Limit.Enabled
}

// addJoint appends room for a joint's equations, from the least important to the most.
func (s *system) addJoint(j *joint, slot int32, p pair) jointSolver {
	js := jointSolver{joint: j, pair: p, slot: slot, reducedMass: p.reducedMass(), first: len(s.Equations)}
	for _, part := range [...]uint8{springImpulse, motorImpulse, lowerImpulse, upperImpulse, weldAngle, secondLock, firstLock} {
		if j.uses(int(part)) {
			js.parts[js.count] = part
			js.count++
			s.Equations = append(s.Equations, equation{})
		}
	}
	return js
}

// jointPose is how a joint lies between two bodies.
type jointPose struct {
	leverA, leverB fixed.Vec2 // from each centre of mass to its anchor
	apart          fixed.Vec2 // from A's anchor to B's
	axis           fixed.Vec2 // of the free coordinate, unless that is the angle
	angle          fixed.Num
}

func (j *joint) pose(a, b *body) jointPose {
	p := jointPose{leverA: a.leverOf(j.AnchorA), leverB: b.leverOf(j.AnchorB), angle: (b.Angle - a.Angle).SubSat(j.Angle)}
	p.apart = b.Center.Add(p.leverB).Sub(a.Center.Add(p.leverA))
	switch j.Kind {
	case DistanceJoint:
		p.axis = p.apart.Normalize()
	case PrismaticJoint, WheelJoint:
		p.axis = a.rot().Rotate(j.Axis)
	}
	return p
}

// leverOf returns the way from the centre of mass to an anchor.
func (b *body) leverOf(anchor fixed.Vec2) fixed.Vec2 {
	return b.rot().Rotate(anchor.Sub(b.LocalCenter.vec().wide()))
}

func (j *joint) coordinate(p *jointPose) fixed.Num {
	if j.Kind == RevoluteJoint || j.Kind == WeldJoint {
		return p.angle
	}
	return p.apart.Dot(p.axis)
}

// place finds the joint's lines for two poses of its bodies.
func (j *jointSolver) place(s *system, a, b *body) {
	j.placed = j.pose(a, b)
	p := &j.placed
	along := func(direction, leverA fixed.Vec2) jointLine {
		return jointLine{line: s.line(j.pair, direction, leverA.Cross(direction), p.leverB.Cross(direction)), offset: p.apart.Dot(direction)}
	}
	angle := jointLine{line: s.line(j.pair, fixed.Vec2{}, fixed.One, fixed.One), offset: p.angle}
	switch j.Kind {
	case DistanceJoint:
		j.free = along(p.axis, p.leverA)
		j.locks[0] = j.free
		j.locks[0].offset -= j.Length
	case RevoluteJoint, WeldJoint:
		j.free, j.locks = angle, [2]jointLine{along(fixed.V2(1, 0), p.leverA), along(fixed.V2(0, 1), p.leverA)}
	case PrismaticJoint, WheelJoint:
		toB := p.leverA.Add(p.apart)
		j.free, j.locks = along(p.axis, toB), [2]jointLine{along(p.axis.Perp(), toB), angle}
	}
	locks := j.locks[:j.lockCount()]
	for i := range locks {
		locks[i].separate(locks[:i])
	}
	if j.count > len(locks) {
		j.free.separate(locks)
	}
	j.motor = j.free
	if j.Kind == WheelJoint {
		j.motor = angle
		j.motor.separate(locks)
	}
}

// separate makes l perpendicular to the locks, and scales it.
func (l *jointLine) separate(locks []jointLine) {
	for i := range locks {
		lock := &locks[i]
		shared := l.OnA[0].Dot(lock.OnA[0]) + l.OnB[0].Dot(lock.OnB[0])
		l.OnA[0], l.OnB[0] = l.OnA[0].Sub(lock.OnA[0].Scale(shared)), l.OnB[0].Sub(lock.OnB[0].Scale(shared))
		l.along[i], l.Drift = shared, l.Drift.SubSat(lock.Drift.Mul(shared))
	}
	l.line = normalized(l.line)
}

func (j *jointSolver) lineOf(part uint8) jointLine {
	switch part {
	case firstLock, secondLock:
		return j.locks[part]
	case motorImpulse:
		return j.motor
	case upperImpulse:
		return jointLine{j.free.Reversed(), -j.free.offset, [2]fixed.Num{-j.free.along[0], -j.free.along[1]}}
	}
	return j.free
}

// room returns how far a line of the limit is from its stop.
func (j *jointSolver) room(part uint8) fixed.Num {
	if part == lowerImpulse {
		return j.free.offset.SubSat(j.Drive.Limit.Lower)
	}
	return j.Drive.Limit.Upper.SubSat(j.free.offset)
}

// setImpulses gives the equations their lines, and the impulses that the joint keeps.
func (j *jointSolver) setImpulses(s *system, impulses *[jointImpulses]fixed.Num) {
	var onLocks [2]fixed.Num
	for i, part := range j.parts[:j.count] {
		l, impulse := j.lineOf(part), impulses[part]
		own := impulse.Mul(l.Size)
		if part <= secondLock {
			own = own.AddSat(onLocks[part])
		}
		onLocks = [2]fixed.Num{onLocks[0].AddSat(impulse.Mul(l.along[0])), onLocks[1].AddSat(impulse.Mul(l.along[1]))}
		s.Equations[j.first+i] = equation{Line: l.line, Impulse: fixed.Clamp(own.Mul(j.reducedMass), -maxImpulse, maxImpulse)}
	}
}

// impulses is the reverse of setImpulses.
func (j *jointSolver) impulses(s *system) (impulses [jointImpulses]fixed.Num) {
	var onLocks [2]fixed.Num
	for i, part := range j.parts[:j.count] {
		l, own := j.lineOf(part), s.Equations[j.first+i].Impulse.Div(j.reducedMass)
		if l.Size == 0 {
			continue
		}
		if part <= secondLock {
			own = own.SubSat(onLocks[part])
		}
		impulse := limitImpulse(own.Div(l.Size))
		onLocks = [2]fixed.Num{onLocks[0].AddSat(impulse.Mul(l.along[0])), onLocks[1].AddSat(impulse.Mul(l.along[1]))}
		impulses[part] = impulse
	}
	return impulses
}

func limitImpulse(impulse fixed.Num) fixed.Num {
	return fixed.Clamp(impulse, -maxJointImpulse, maxJointImpulse)
}

// aim sets the equations for a pass. With pushing they undo errors. Without, they only stop errors from growing.
func (j *jointSolver) aim(s *system, pushing bool, soft constraint.Softness, substepRate int64) {
	rate := fixed.FromInt(int(substepRate))
	for i, part := range j.parts[:j.count] {
		e := &s.Equations[j.first+i]
		e.Hold()
		undo := func(offset fixed.Num) {
			if pushing {
				e.Undo(offset, soft, rate)
			}
		}
		switch part {
		case firstLock:
			undo(j.locks[0].offset)
		case secondLock:
			shared := j.locks[1].along[0].Div(j.locks[0].Size)
			undo(j.locks[1].offset.SubSat(shared.Mul(j.locks[0].offset)))
		case weldAngle:
			undo(j.free.offset)
		case springImpulse:
			e.Low, e.High = e.Impulse, e.Impulse
			if pushing {
				spring := &j.Drive.Spring
				e.Spring(j.free.offset.SubSat(j.Length+spring.Target), spring.Hertz, spring.Damping, rate)
			}
		case motorImpulse:
			j.aimMotor(e, rate)
		default:
			e.Low = 0
			if j.room(part) > 0 {
				e.Allow(j.room(part), rate)
			} else {
				undo(j.room(part))
			}
		}
	}
}

func (j *jointSolver) aimMotor(e *equation, substepRate fixed.Num) {
	e.Drive(j.Drive.Motor.Speed, j.Drive.Motor.MaxForce, substepRate)
}

func (j *jointSolver) addDampers(s *system) {
	j.damped, s.Equations = true, append(s.Equations, equation{}, equation{}, equation{})
}

// aimDampers keeps a taut chain from lashing. Its tension straightens it like a
// spring, and where that would swing a link faster than the substeps can follow,
// the swing is damped just enough.
func (j *jointSolver) aimDampers(s *system, pushing bool, substepRate int64) {
	if !j.damped {
		return
	}
	dampers := s.Equations[j.first+j.count:][:3]
	clear(dampers)
	if !pushing {
		return
	}
	load := j.load(&j.Impulses)
	tension := fixed.Hypot(load.X, load.Y).Mul(j.reducedMass) / fixed.Num(substepRate)
	damp := func(e *equation, l line, stiffness fixed.Num) { *e = constraint.Damper(normalized(l), stiffness) }
	p := &j.placed
	damp(&dampers[0], s.line(j.pair, fixed.Vec2{}, fixed.One, 0), tension.Mul(p.leverA.Len()))
	damp(&dampers[1], s.line(j.pair, fixed.Vec2{}, 0, fixed.One), tension.Mul(p.leverB.Len()))
	if j.Kind == DistanceJoint {
		across := p.axis.Perp()
		damp(&dampers[2], s.line(j.pair, across, p.leverA.Cross(across), p.leverB.Cross(across)), tension.Div(p.apart.Len()))
	}
}

// load sums some impulses of the joint as two perpendicular forces and a torque.
func (j *joint) load(p *[jointImpulses]fixed.Num) fixed.Vec3 {
	free := p[weldAngle] + p[springImpulse] + p[lowerImpulse] - p[upperImpulse]
	switch j.Kind {
	case DistanceJoint:
		return fixed.Vec3{X: p[firstLock] + free + p[motorImpulse]}
	case PrismaticJoint:
		return fixed.Vec3{X: p[firstLock], Y: free + p[motorImpulse], Z: p[secondLock]}
	case WheelJoint:
		return fixed.Vec3{X: p[firstLock], Y: free, Z: p[motorImpulse]}
	}
	return fixed.Vec3{X: p[firstLock], Y: p[secondLock], Z: free + p[motorImpulse]}
}

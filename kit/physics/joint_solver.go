package physics

import "github.com/lockstep/lockstep/kit/fixed"

// Joints are few and need more range than contacts, so they are solved one by
// one in fixed.Num. Every kind is a combination of the same few rows.

const (
	// With these bounds no sum of products below can overflow.
	maxJointImpulse = fixed.One << 14
	maxJointArm     = fixed.One << 10
	maxJointError   = fixed.One << 11
)

// softness makes a constraint act as a damped spring. The zero value is not useful.
type softness struct {
	rate  fixed.Num // the speed of correction for each unit of error
	scale fixed.Num // the share of the full impulse that is applied
}

func soften(hertz, damping fixed.Num, substepRate int64) softness {
	frequency := fixed.TwoPi.Mul(hertz)
	step := frequency / fixed.Num(substepRate)
	drag := 2*damping + step
	stiffness := step.Mul(drag)
	return softness{frequency.Div(drag), stiffness.Div(fixed.One + stiffness)}
}

var rigid = softness{scale: fixed.One}

func (s softness) bias(offset fixed.Num) fixed.Num {
	return fixed.Clamp(s.rate.Mul(offset), -maxJointError, maxJointError)
}

// jointRow is one coordinate of B relative to A.
type jointRow struct {
	direction  fixed.Vec2 // zero for an angle
	armA, armB fixed.Num
	yielding   fixed.Num // speed per unit of impulse; zero if nothing can move this way
	offset     fixed.Num // the coordinate's value
}

func (r jointRow) reversed() jointRow {
	return jointRow{r.direction.Neg(), -r.armA, -r.armB, r.yielding, -r.offset}
}

type jointSolver struct {
	*joint
	a, b           *body
	shareA, shareB fixed.Num
	reducedMass    fixed.Num
	maxMotor       fixed.Num
	stiff, spring  softness
	substepRate    fixed.Num

	locks       [2]jointRow // held at zero, and solved together
	lockCount   int
	free, motor jointRow

	velocityA, velocityB fixed.Vec2
	swirlA, swirlB       fixed.Num
}

func (w *World) solverFor(j *joint) jointSolver {
	a, b := &w.form.Bodies.Items[j.A], &w.form.Bodies.Items[j.B]
	share := shareOf(a, b)
	return jointSolver{
		joint: j, a: a, b: b, shareA: share, shareB: fixed.One - share,
		reducedMass: max(a.Mass.Mul(share), b.Mass.Mul(fixed.One-share)),
	}
}

func (w *World) prepareJoints() {
	s := &w.solver
	s.joints = s.joints[:0]
	rate := fixed.FromInt(int(s.substepRate))
	stiff := soften(rate/4, 2*fixed.One, s.substepRate)
	for i := range w.form.Joints.Items {
		j := &w.form.Joints.Items[i]
		if j.Kind == 0 || (w.form.Bodies.Items[j.A].Flags|w.form.Bodies.Items[j.B].Flags)&awake == 0 {
			continue
		}
		js := w.solverFor(j)
		js.stiff, js.substepRate = stiff, rate
		js.maxMotor = min(j.Drive.Motor.MaxForce.Div(js.reducedMass).Div(rate), maxJointImpulse)
		js.spring = soften(j.Drive.Spring.Hertz, j.Drive.Spring.Damping, s.substepRate)
		js.place(s)
		js.forgetUnusedImpulses()
		s.joints = append(s.joints, js)
	}
}

// forgetUnusedImpulses lets go of whatever SetDrive has switched off.
func (j *jointSolver) forgetUnusedImpulses() {
	clear(j.Impulses[j.lockCount:weldAngle])
	if j.Drive.Spring.Hertz == 0 {
		j.Impulses[springImpulse] = 0
	} else {
		j.Impulses[weldAngle] = 0
	}
	if !j.Drive.Limit.Enabled {
		j.Impulses[lowerImpulse], j.Impulses[upperImpulse] = 0, 0
	}
	j.Impulses[motorImpulse] = fixed.Clamp(j.Impulses[motorImpulse], -j.maxMotor, j.maxMotor)
}

func (w *World) finishJoints() {
	for i := range w.solver.joints {
		for _, impulse := range w.solver.joints[i].Impulses {
			if impulse.Abs() == maxJointImpulse {
				w.form.Saturations++
			}
		}
	}
}

// place rebuilds the rows for where the substeps have taken the bodies.
func (j *jointSolver) place(s *solver) {
	movedA, turnedA := s.displacement(j.A, j.a)
	movedB, turnedB := s.displacement(j.B, j.b)
	j.pose(movedA, movedB, turnedA, turnedB)
}

func (j *jointSolver) pose(movedA, movedB fixed.Vec2, turnedA, turnedB fixed.Num) {
	angleA, angleB := j.a.Angle+turnedA, j.b.Angle+turnedB
	rotationA := fixed.RotFromAngle(angleA)
	leverA := rotationA.Rotate(j.AnchorA.Sub(j.a.LocalCenter.vec().wide()))
	leverB := fixed.RotFromAngle(angleB).Rotate(j.AnchorB.Sub(j.b.LocalCenter.vec().wide()))
	apart := j.b.Center.Add(movedB).Add(leverB).Sub(j.a.Center.Add(movedA).Add(leverA))
	along := func(direction, leverA fixed.Vec2) jointRow {
		return j.row(direction, leverA.Cross(direction), leverB.Cross(direction), apart.Dot(direction))
	}
	angle := j.row(fixed.Vec2{}, fixed.One, fixed.One, (angleB - angleA).SubSat(j.Angle))

	switch j.Kind {
	case DistanceJoint:
		j.free = along(apart.Normalize(), leverA)
		j.locks[0], j.lockCount = j.free, 0
		j.locks[0].offset -= j.Length
		if j.Drive.Spring.Hertz == 0 && !j.Drive.Limit.Enabled && j.Drive.Motor.MaxForce == 0 {
			j.lockCount = 1
		}
	case RevoluteJoint, WeldJoint:
		j.free = angle
		j.locks, j.lockCount = [2]jointRow{along(fixed.V2(1, 0), leverA), along(fixed.V2(0, 1), leverA)}, 2
	case PrismaticJoint, WheelJoint:
		axis, toB := rotationA.Rotate(j.Axis), leverA.Add(apart)
		j.free = along(axis, toB)
		j.locks, j.lockCount = [2]jointRow{along(axis.Perp(), toB), angle}, 2
	}
	j.motor = j.free
	if j.Kind == WheelJoint {
		j.motor, j.lockCount = angle, 1
	}
}

func (j *jointSolver) row(direction fixed.Vec2, leverA, leverB, offset fixed.Num) jointRow {
	r := jointRow{
		direction: direction, offset: offset,
		armA: fixed.Clamp(leverA.Mul(widen(int64(j.a.InvGyration))), -maxJointArm, maxJointArm),
		armB: fixed.Clamp(leverB.Mul(widen(int64(j.b.InvGyration))), -maxJointArm, maxJointArm),
	}
	r.yielding = j.coupling(&r, &r)
	return r
}

// coupling returns the speed along one row that a unit impulse along another causes.
func (j *jointSolver) coupling(r, other *jointRow) fixed.Num {
	return r.direction.Dot(other.direction) + r.armA.Mul(other.armA).Mul(j.shareA) + r.armB.Mul(other.armB).Mul(j.shareB)
}

func (j *jointSolver) speed(r *jointRow) fixed.Num {
	return r.direction.Dot(j.velocityB.Sub(j.velocityA)) + r.armB.Mul(j.swirlB) - r.armA.Mul(j.swirlA)
}

func (j *jointSolver) apply(r *jointRow, impulse fixed.Num) {
	if impulse == 0 {
		return
	}
	onA, onB := impulse.Mul(j.shareA), impulse.Mul(j.shareB)
	j.velocityA, j.velocityB = j.velocityA.Sub(r.direction.Scale(onA)), j.velocityB.Add(r.direction.Scale(onB))
	j.swirlA = fixed.Clamp(j.swirlA-r.armA.Mul(onA), -MaxSpeed, MaxSpeed)
	j.swirlB = fixed.Clamp(j.swirlB+r.armB.Mul(onB), -MaxSpeed, MaxSpeed)
}

func limitImpulse(impulse fixed.Num) fixed.Num {
	return fixed.Clamp(impulse, -maxJointImpulse, maxJointImpulse)
}

// correct takes excess from one of the joint's impulses, within a range.
func (j *jointSolver) correct(r *jointRow, which int, excess fixed.Num, soft softness, low, high fixed.Num) {
	old := j.Impulses[which]
	j.Impulses[which] = fixed.Clamp(old.SubSat(excess).Mul(soft.scale), low, high)
	j.apply(r, j.Impulses[which]-old)
}

// drive makes a row's speed equal -bias, as far as the range of impulses allows.
func (j *jointSolver) drive(r *jointRow, which int, bias fixed.Num, soft softness, low, high fixed.Num) {
	if r.yielding > 0 {
		j.correct(r, which, (j.speed(r) + bias).Div(r.yielding), soft, low, high)
	}
}

func (j *jointSolver) hold(r *jointRow, which int, offset fixed.Num, soft softness) {
	j.drive(r, which, soft.bias(offset), soft, -maxJointImpulse, maxJointImpulse)
}

// stop keeps a row's coordinate at or above bound.
func (j *jointSolver) stop(r jointRow, which int, bound fixed.Num, soft softness) {
	room := r.offset.SubSat(bound)
	if room > 0 {
		soft = softness{j.substepRate, fixed.One}
	}
	j.drive(&r, which, soft.bias(room), soft, 0, maxJointImpulse)
}

// holdBoth solves the two locks as one system, by elimination.
func (j *jointSolver) holdBoth(soft softness) {
	first, second := &j.locks[0], &j.locks[1]
	coupling := j.coupling(first, second)
	ratio := coupling.Div(first.yielding)
	remaining := second.yielding - ratio.Mul(coupling)
	if remaining <= 0 {
		j.hold(first, firstLock, first.offset, soft)
		return
	}
	firstSpeed, secondSpeed := j.speed(first)+soft.bias(first.offset), j.speed(second)+soft.bias(second.offset)
	secondExcess := secondSpeed.SubSat(ratio.Mul(firstSpeed)).Div(remaining)
	firstExcess := firstSpeed.SubSat(coupling.Mul(secondExcess)).Div(first.yielding)
	j.correct(first, firstLock, firstExcess, soft, -maxJointImpulse, maxJointImpulse)
	j.correct(second, secondLock, secondExcess, soft, -maxJointImpulse, maxJointImpulse)
}

func (j *jointSolver) reapply() {
	p := &j.Impulses
	j.apply(&j.locks[0], p[firstLock])
	j.apply(&j.locks[1], p[secondLock])
	j.apply(&j.free, p[weldAngle]+p[springImpulse]+p[lowerImpulse]-p[upperImpulse])
	j.apply(&j.motor, p[motorImpulse])
}

// solve takes the rows from least to most important, as the last is met best.
func (j *jointSolver) solve(soft softness) {
	drive := &j.Drive
	if drive.Spring.Hertz > 0 {
		j.hold(&j.free, springImpulse, j.free.offset.SubSat(j.Length+drive.Spring.Target), j.spring)
	} else if j.Kind == WeldJoint {
		j.hold(&j.free, weldAngle, j.free.offset, soft)
	}
	if j.maxMotor > 0 {
		j.drive(&j.motor, motorImpulse, -drive.Motor.Speed, rigid, -j.maxMotor, j.maxMotor)
	}
	if drive.Limit.Enabled {
		j.stop(j.free, lowerImpulse, drive.Limit.Lower, soft)
		j.stop(j.free.reversed(), upperImpulse, -drive.Limit.Upper, soft)
	}
	switch j.lockCount {
	case 1:
		j.hold(&j.locks[0], firstLock, j.locks[0].offset, soft)
	case 2:
		j.holdBoth(soft)
	}
}

func (s *solver) sweepJoints(p pass) {
	for i := range s.joints {
		j := &s.joints[i]
		a, b := &s.bodies[j.A].velocity, &s.bodies[j.B].velocity
		j.velocityA, j.swirlA = packed{a.x, a.y}.vec().wide(), widen(int64(a.swirl))
		j.velocityB, j.swirlB = packed{b.x, b.y}.vec().wide(), widen(int64(b.swirl))
		switch p {
		case warmStart:
			j.reapply()
		case push:
			j.solve(j.stiff)
		case relax:
			j.solve(rigid)
		}
		*a = limited(narrow(j.velocityA.X), narrow(j.velocityA.Y), narrow(j.swirlA))
		*b = limited(narrow(j.velocityB.X), narrow(j.velocityB.Y), narrow(j.swirlB))
	}
}

package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/constraint"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Every kind of joint is a combination of the same few lines: up to six locks,
// which are held at zero, and the free coordinates on which the drive acts. Each
// line is made perpendicular to the locks before it. So one pass solves a whole
// joint, and a spring or a motor feels the inertia about the hinge.

const maxJointImpulse = fixed.One << 14 // divided by the reduced mass

func limitImpulse(impulse fixed.Num) fixed.Num {
	return fixed.Clamp(impulse, -maxJointImpulse, maxJointImpulse)
}

// jointRow is what a joint knows of one of its equations.
type jointRow struct {
	// The offset of a lock is its error, and that of a limit the room left.
	coordinate
	along [maxLocks]fixed.Num // how much of each lock was taken out of its line
	part  part
}

// jointSolver turns a joint into equations, from the least important to the
// most. So its locks are last, in reverse.
type jointSolver struct {
	*joint
	slot         int32
	locks        part
	reducedMass  fixed.Num
	first, count int // of its equations
	firstRow     int
	damped       bool // dampers follow its own equations

	leverA, leverB, apart vec // as last placed
}

// jointSystem is a system with joints in it.
type jointSystem struct {
	system
	joints []jointSolver
	rows   []jointRow
}

func (s *jointSystem) reset(slots int) {
	s.system.reset(slots)
	s.joints, s.rows = s.joints[:0], s.rows[:0]
}

// addJoint appends room for a joint's equations.
func (s *jointSystem) addJoint(j *joint, slot int32, p *pair) *jointSolver {
	js := jointSolver{joint: j, slot: slot, locks: j.lockCount(), reducedMass: p.reducedMass(), first: len(s.Equations), firstRow: len(s.rows)}
	add := func(wanted bool, from, count part) {
		for ; wanted && count > 0; count-- {
			s.Equations, s.rows = append(s.Equations, equation{}), append(s.rows, jointRow{part: from + count - 1})
			js.count++
		}
	}
	freedom := part(1)
	if j.Kind == BallJoint || j.Kind == WeldJoint {
		freedom = 3
	}
	add(j.Drive.Spring.Hertz > 0, springPart, freedom)
	add(j.Drive.Motor.MaxForce > 0, motorPart, freedom)
	add(j.Drive.Limit.Enabled, lowerPart, 2)
	add(j.Drive.Cone > 0, conePart, 1)
	add(true, 0, js.locks)
	s.joints = append(s.joints, js)
	return &s.joints[len(s.joints)-1]
}

// of returns a joint's equations and their rows.
func (s *jointSystem) of(j *jointSolver) ([]equation, []jointRow) {
	return s.Equations[j.first:][:j.count], s.rows[j.firstRow:][:j.count]
}

// place finds a joint's lines for the poses of a pair.
func (s *jointSystem) place(j *jointSolver, p *pair) {
	var at jointPose
	at.set(j.joint, p.a.pose, p.b.pose)
	// Only a static body's lever can be longer, and that is not used.
	const farthest = 1250 * metre
	j.leverA, j.leverB, j.apart = narrowVec(at.leverA).clamp(farthest), narrowVec(at.leverB).clamp(farthest), narrowVec(at.apart).clamp(farthest)
	if j.Kind == SliderJoint {
		j.leverA = j.leverA.add(j.apart).clamp(farthest)
	}
	var free coordinate
	var bend fixed.Vec3
	if j.Kind == HingeJoint || j.Drive.Limit.Enabled || j.Kind != BallJoint && j.count > int(j.locks) {
		free = at.free(j.joint)
	}
	if j.Kind == HingeJoint {
		j.Angle = free.offset
		if j.Angle.Abs() > maxAngle {
			j.Angle = fixed.WrapAngle(j.Angle)
		}
	}
	threefold := j.Kind == BallJoint || j.Kind == WeldJoint
	if threefold && j.Drive.Spring.Hertz > 0 {
		bend = at.bend(j.joint)
	}
	equations, rows := s.of(j)
	for i := j.count - 1; i >= 0; i-- {
		r := &rows[i]
		switch {
		case r.part < maxLocks:
			r.coordinate = at.lock(j.joint, r.part)
		case r.part == conePart:
			swing := at.swing()
			r.coordinate = coordinate{swing.axis.neg(), j.Drive.Cone - swing.offset, true}
		case r.part == upperPart:
			r.coordinate = coordinate{free.axis.neg(), j.Drive.Limit.Upper.SubSat(free.offset), free.angular}
		case r.part == lowerPart:
			r.coordinate = coordinate{free.axis, free.offset.SubSat(j.Drive.Limit.Lower), free.angular}
		case threefold:
			axis := at.axis((r.part - springPart) % 3)
			r.coordinate = coordinate{axis, fast.Dot(bend, axis.wideUnit()), true}
		default:
			r.coordinate = coordinate{free.axis, free.offset.SubSat(j.Length + j.Drive.Spring.Target), free.angular}
		}
		// Nothing turns by a radian in one substep.
		if r.part >= lowerPart && r.angular && r.offset > fixed.One {
			equations[i].Line, r.along = line{}, [maxLocks]fixed.Num{}
			continue
		}
		if r.part != upperPart || equations[i+1].Size == 0 {
			j.separate(p, equations, rows, i)
			continue
		}
		equations[i].Line = equations[i+1].Reversed()
		for k, along := range rows[i+1].along {
			r.along[k] = -along
		}
	}
}

// separate sets the line of one row, perpendicular to the locks before it and scaled.
func (j *jointSolver) separate(p *pair, equations []equation, rows []jointRow, i int) {
	r, l := &rows[i], &equations[i].Line
	if r.angular {
		moment := r.axis.times(metre)
		p.setLine(l, vec{}, moment, moment)
	} else {
		p.setLine(l, r.axis, j.leverA.cross(r.axis), j.leverB.cross(r.axis))
	}
	whole := magnitudeOf(l)
	for k := range min(j.locks, r.part) {
		at := j.count - 1 - int(k)
		lock := &equations[at].Line
		shared := constraint.Dot(&lock.OnB, &l.OnB)
		if l.A != 0 {
			shared += constraint.Dot(&lock.OnA, &l.OnA)
			constraint.AddScaled(&l.OnA, &lock.OnA, -shared)
		}
		constraint.AddScaled(&l.OnB, &lock.OnB, -shared)
		r.along[k] = shared
		if lock.Drift != 0 {
			l.Drift = l.Drift.SubSat(lock.Drift.Mul(shared))
		}
		if r.part < maxLocks && lock.Size != 0 {
			r.offset = r.offset.SubSat(fixed.MulDiv(shared, rows[at].offset, lock.Size))
		}
	}
	// What is left of a line that the locks already hold is only rounding.
	var length fixed.Num
	if left := magnitudeOf(l); left > whole>>16 {
		length = lengthOf(l, left)
	}
	shrink(l, length)
}

// setImpulses gives the equations the impulses that the joint keeps.
func (s *jointSystem) setImpulses(j *jointSolver, impulses *[jointParts]fixed.Num) {
	var onLocks [maxLocks]fixed.Num
	equations, rows := s.of(j)
	for i := range rows {
		e, r := &equations[i], &rows[i]
		if e.Size == 0 {
			e.Impulse = 0
			continue
		}
		impulse := impulses[r.part]
		own := impulse.Mul(e.Size)
		if r.part < maxLocks {
			own = own.AddSat(onLocks[r.part])
		}
		j.passOn(&onLocks, r, impulse)
		e.Impulse = fixed.Clamp(own.Mul(j.reducedMass), -maxImpulse, maxImpulse)
	}
}

// passOn adds the part of a row's impulse that acts along the locks before it.
func (j *jointSolver) passOn(onLocks *[maxLocks]fixed.Num, r *jointRow, impulse fixed.Num) {
	if impulse != 0 {
		for k := range min(j.locks, r.part) {
			onLocks[k] = onLocks[k].AddSat(impulse.Mul(r.along[k]))
		}
	}
}

// impulses is the reverse of setImpulses.
func (s *jointSystem) impulses(j *jointSolver) (impulses [jointParts]fixed.Num) {
	var onLocks [maxLocks]fixed.Num
	equations, rows := s.of(j)
	for i := range rows {
		e, r := &equations[i], &rows[i]
		if e.Size == 0 || e.Impulse == 0 && r.part >= maxLocks {
			continue
		}
		own := e.Impulse.Div(j.reducedMass)
		if r.part < maxLocks {
			own = own.SubSat(onLocks[r.part])
		}
		impulses[r.part] = limitImpulse(own.Div(e.Size))
		j.passOn(&onLocks, r, impulses[r.part])
	}
	return impulses
}

// load sums some impulses of a joint as a force and a torque.
func (s *jointSystem) load(j *jointSolver, impulses *[jointParts]fixed.Num) (load sixfold) {
	_, rows := s.of(j)
	for i := range rows {
		sum := &load[0]
		if rows[i].angular {
			sum = &load[1]
		}
		if impulse := impulses[rows[i].part]; impulse != 0 {
			*sum = fast.AddScaled(*sum, rows[i].axis.wideUnit(), impulse)
		}
	}
	return load
}

// aim sets a joint's equations for a pass. With pushing they undo errors. Without,
// they only stop errors from growing.
func (s *jointSystem) aim(j *jointSolver, pushing bool, soft constraint.Softness, rate fixed.Num) {
	equations, rows := s.of(j)
	for i := range rows {
		e, r := &equations[i], &rows[i]
		e.Hold()
		if r.part >= lowerPart {
			e.Low = 0
		}
		switch {
		case e.Size == 0:
			e.Low, e.High = 0, 0
		case r.part >= lowerPart && r.offset > 0:
			e.Allow(r.offset, rate)
		case r.part < maxLocks || r.part >= lowerPart:
			if pushing {
				e.Undo(r.offset, soft, rate)
			}
		case r.part >= motorPart:
			j.aimMotor(e, r, rate)
		case pushing:
			e.Spring(r.offset, j.Drive.Spring.Hertz, j.Drive.Spring.Damping, rate)
		default:
			e.Low, e.High = e.Impulse, e.Impulse
		}
	}
}

// aimMotor has a ball joint's motor brake about the axes that it doesn't drive.
func (j *jointSolver) aimMotor(e *equation, r *jointRow, rate fixed.Num) {
	var speed fixed.Num
	if r.part == motorPart {
		speed = j.Drive.Motor.Speed
	}
	e.Drive(speed, j.Drive.Motor.MaxForce, rate)
}

const dampers = 6

func (s *jointSystem) addDampers(j *jointSolver) {
	j.damped, s.Equations = true, append(s.Equations, make([]equation, dampers)...)
}

// aimDampers keeps a taut chain from lashing. Its tension straightens it like a
// spring, and where that would swing a link faster than the substeps can follow,
// the swing is damped just enough.
func (s *jointSystem) aimDampers(j *jointSolver, p *pair, pushing bool, substepRate int64) {
	equations := s.Equations[j.first+j.count:][:dampers]
	clear(equations)
	if !pushing {
		return
	}
	tension := s.load(j, &j.Impulses)[0].Len().Mul(j.reducedMass) / fixed.Num(substepRate)
	for k, span := range [...]vec{j.leverA, j.leverB, j.apart} {
		direction, length := fast.Unit(span.wide())
		if length == 0 || k == 2 && j.Kind != DistanceJoint {
			continue
		}
		var frame mat
		frame.setAround(narrowUnit(direction))
		for i, across := range [...]vec{frame.x, frame.y} {
			switch e := &equations[2*k+i]; k {
			case 0:
				*e = constraint.Damper(normalized(p.torque(across.times(metre), vec{})), tension.Mul(length))
			case 1:
				*e = constraint.Damper(normalized(p.torque(vec{}, across.times(metre))), tension.Mul(length))
			default:
				*e = constraint.Damper(normalized(p.force(across, j.leverA, j.leverB)), tension.Div(length))
			}
		}
	}
}

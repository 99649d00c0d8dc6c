package physics3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// coordinate is one way in which B can move against A, and how far it has.
type coordinate struct {
	axis    vec // of length 1, except for a ball joint's twist
	offset  fixed.Num
	angular bool
}

// jointPose is how a joint lies between two bodies.
type jointPose struct {
	rotation          quat       // A's
	leverA, leverB    fixed.Vec3 // from each centre of mass to its anchor
	apart             fixed.Vec3 // from A's anchor to B's
	frame             mat        // on A, with the joint's axis as z
	turned            quat       // B's rotation away from how it was joined
	axisOnB, coneAxis vec
}

func (p *jointPose) set(j *joint, a, b *pose) {
	lever := func(at *pose, anchor fixed.Vec3) fixed.Vec3 {
		basis := at.basis.from(unitBits)
		return fast.Rotate(&basis, anchor.Sub(at.LocalCenter.vec().wide()))
	}
	p.rotation, p.leverA, p.leverB = a.rotation, lever(a, j.AnchorA), lever(b, j.AnchorB)
	p.apart = b.center.Add(p.leverB).Sub(a.center.Add(p.leverA))
	if j.Kind == DistanceJoint {
		return
	}
	var local, turned mat
	local.setAround(j.Axis.vec())
	p.frame = mat{a.basis.rotate(local.x), a.basis.rotate(local.y), a.basis.rotate(local.z)}
	p.turned = b.rotation.mul(a.rotation.mul(j.Rest).inverse())
	turned.setRotation(p.turned)
	p.axisOnB, p.coneAxis = turned.rotate(p.frame.z), a.basis.rotate(j.ConeAxis.vec())
}

// axis returns the frame's axes, the joint's own first.
func (p *jointPose) axis(index part) vec { return [...]vec{p.frame.z, p.frame.x, p.frame.y}[index] }

func (p *jointPose) along(axis vec) coordinate {
	return coordinate{axis: axis, offset: fast.Dot(p.apart, axis.wideUnit())}
}

// about returns the part of a small rotation that is about an axis.
func about(axis, turn vec) coordinate {
	return coordinate{axis, fixed.Num(axis.dot(turn) << (32 - unitBits)), true}
}

// lockCount returns how many coordinates a joint holds at zero.
func (j *joint) lockCount() part {
	switch {
	case j.Kind == DistanceJoint && (j.Drive.Spring.Hertz > 0 || j.Drive.Limit.Enabled || j.Drive.Motor.MaxForce > 0):
		return 0
	case j.Kind == DistanceJoint:
		return 1
	case j.Kind == BallJoint, j.Kind == WeldJoint && j.Drive.Spring.Hertz > 0:
		return 3
	case j.Kind == WeldJoint:
		return 6
	}
	return 5
}

// turns reports whether one of a joint's impulses is a moment, and not a force.
func (j *joint) turns(which part) bool {
	switch j.Kind {
	case DistanceJoint:
		return false
	case SliderJoint:
		return which >= 2 && which < maxLocks
	}
	return which >= 3
}

func (p *jointPose) lock(j *joint, which part) coordinate {
	switch {
	case j.Kind == DistanceJoint:
		length := p.free(j)
		length.offset -= j.Length
		return length
	case j.Kind == SliderJoint && which < 2:
		return p.along(p.axis(which + 1))
	case j.Kind == SliderJoint:
		return about(p.axis(which-2), p.turned.turn())
	case which < 3:
		return p.along([...]vec{{x: unitOne}, {y: unitOne}, {z: unitOne}}[which])
	case j.Kind == HingeJoint:
		return about(p.axis(which-2), p.frame.z.cross(p.axisOnB))
	}
	return about(p.axis(which-3), p.turned.turn())
}

// free returns the coordinate that the joint's limit acts on.
func (p *jointPose) free(j *joint) coordinate {
	switch j.Kind {
	case DistanceJoint:
		direction, length := fast.Unit(p.apart)
		return coordinate{axis: narrowUnit(direction), offset: length}
	case SliderJoint:
		return p.along(p.frame.z)
	}
	twist := 2 * fixed.Atan2(fixed.Num(p.turned.vec().dot(p.frame.z)), fixed.Num(p.turned.W))
	if j.Kind == HingeJoint {
		return coordinate{p.frame.z, j.Angle + fixed.WrapAngle(twist-j.Angle), true}
	}
	// The twist changes by the spin about this vector, which grows without bound as the axes come to oppose.
	nearness := max(unitOne+p.frame.z.dot(p.axisOnB), unitOne/8)
	return coordinate{p.frame.z.add(p.axisOnB).scale(unitOne<<(unitBits-3)/nearness, unitBits-3), fixed.WrapAngle(twist), true}
}

// swing returns the angle from a ball joint's cone axis to its axis on B.
func (p *jointPose) swing() coordinate {
	axis, sine := fast.Unit(p.coneAxis.cross(p.axisOnB).wideUnit())
	return coordinate{narrowUnit(axis), fixed.Atan2(sine, fixed.Num(p.coneAxis.dot(p.axisOnB)<<(32-unitBits))), true}
}

// bend returns the rotation vector by which B is past where a ball or weld joint's spring wants it.
func (p *jointPose) bend(j *joint) fixed.Vec3 {
	off, spring := p.turned.wide(), &j.Drive.Spring
	if spring.Pose != (fixed.Quat{}) || spring.Target != 0 {
		a := p.rotation.wide()
		wanted := spring.Pose.Normalize().Mul(fixed.QuatFromAxisAngle(j.Axis.vec().wideUnit(), spring.Target))
		off = off.Mul(a.Mul(wanted.Inverse()).Mul(a.Inverse()))
	}
	return off.RotationVector()
}

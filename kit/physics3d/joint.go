package physics3d

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// JointKind says how a joint lets two bodies move. Each kind has one coordinate,
// on which a spring, a limit and a motor act.
type JointKind uint8

// The kinds of joint.
const (
	// DistanceJoint keeps Anchor and End a length apart. A spring, a limit or a
	// motor frees that length, so a limit alone makes a rope.
	DistanceJoint JointKind = iota + 1
	// BallJoint shares the point Anchor. Its coordinate is the twist about Axis,
	// within ±π, and Cone limits its swing. A spring and a motor act about all axes.
	BallJoint
	// HingeJoint turns about Axis through Anchor. Its coordinate is the angle turned.
	HingeJoint
	// SliderJoint moves along Axis without turning. Its coordinate is the distance moved.
	SliderJoint
	// WeldJoint holds the bodies together. A spring lets it bend at Anchor.
	WeldJoint
)

// Spring pulls a joint's coordinate toward a target. The zero value is no spring.
type Spring struct {
	Hertz   fixed.Num // the frequency at which the joint's two bodies swing on it, up to 1,000
	Damping fixed.Num // as a ratio, up to 100: 1 settles fastest without overshoot
	Target  fixed.Num // added to the coordinate at rest, which is 0 or Length
	// Pose is where a ball or weld joint's spring turns B to, before it twists it
	// by Target. It is a rotation from how they were joined, in A's coordinates.
	Pose fixed.Quat
}

// Limit keeps a joint's coordinate in a range. The zero value is no limit.
type Limit struct {
	Enabled      bool
	Lower, Upper fixed.Num
}

// Motor drives a joint at a speed. With a speed of zero it is a brake. The zero
// value is no motor.
type Motor struct {
	Speed    fixed.Num
	MaxForce fixed.Num // or torque, where it turns
}

// JointDrive is the part of a joint that may change while it exists.
type JointDrive struct {
	Spring Spring
	Limit  Limit
	Motor  Motor
	// Cone is how far a ball joint's Axis may swing from ConeAxis, in radians up
	// to 3. Zero is no limit.
	Cone fixed.Num
}

// JointDef describes a new joint. Points and directions are in the world's
// coordinates, with the bodies where they are now.
type JointDef struct {
	Kind   JointKind
	A, B   BodyID
	Anchor fixed.Vec3
	End    fixed.Vec3 // of a distance joint, on B; Anchor is then on A
	Length fixed.Num  // of a distance joint; zero means the present distance
	// Axis is needed by a hinge and a slider. For a ball or a weld, zero means
	// the way from Anchor to B's centre.
	Axis     fixed.Vec3
	ConeAxis fixed.Vec3 // of a ball joint, on A; zero means Axis
	Drive    JointDrive
	// Collide lets the two bodies collide with each other.
	Collide bool
}

// Joint is a reading of a joint's state.
type Joint struct {
	Kind       JointKind
	A, B       BodyID
	OnA, OnB   fixed.Vec3 // where its ends are in the world
	Coordinate fixed.Num
	Swing      fixed.Num // of a ball joint, from ConeAxis
	// Force and Torque are the sizes of its mean load in the last step, in N and
	// N·m about its end on B. They include its spring, limit and motor, and
	// impacts. A game can remove a joint that bears too much.
	Force, Torque fixed.Num
	Drive         JointDrive
}

// part is one of the impulses that a joint keeps from one substep to the next.
// Like a contact's, they are divided by the pair's reduced mass.
type part uint8

const (
	maxLocks        = 6 // they come first
	springPart part = maxLocks
	motorPart       = springPart + 3
	lowerPart       = motorPart + 3
	upperPart       = lowerPart + 1
	conePart        = upperPart + 1
	jointParts      = conePart + 1
)

type joint struct {
	AnchorA, AnchorB fixed.Vec3 // from each body's origin, in its coordinates
	Length           fixed.Num
	Angle            fixed.Num // of a hinge, by which whole turns are counted
	Impulses         [jointParts]fixed.Num
	Force, Torque    fixed.Num
	Drive            JointDrive
	Axis, ConeAxis   packed // in A's coordinates
	Rest             quat   // B's rotation in A's coordinates, when joined
	A, B             int32
	Kind             JointKind // zero in a free slot
	Collide          bool
}

const (
	maxHertz        = 1000 * fixed.One
	maxDampingRatio = 100 * fixed.One
	maxCone         = 3 * fixed.One
	maxAngle        = fixed.One << 30
)

func (d JointDrive) check(kind JointKind) error {
	switch {
	case kind == WeldJoint && (d.Limit.Enabled || d.Motor != Motor{}):
		return errors.New("physics3d: a weld joint takes no limit or motor; use a ball joint or a hinge")
	case kind != BallJoint && d.Cone != 0:
		return errors.New("physics3d: only a ball joint takes a Cone")
	case kind != BallJoint && kind != WeldJoint && d.Spring.Pose != fixed.Quat{}:
		return errors.New("physics3d: only the spring of a ball or weld joint takes a Pose; use Target")
	case !d.Limit.Enabled && d.Limit != Limit{}:
		return errors.New("physics3d: the joint's Limit has a range but is not Enabled")
	}
	reach := MaxScenery
	if kind == BallJoint {
		reach = fixed.Pi
	}
	return checkRanges(
		rigid.Between("Spring.Hertz", d.Spring.Hertz, 0, maxHertz),
		rigid.Between("Spring.Damping", d.Spring.Damping, 0, maxDampingRatio),
		rigid.Within("Spring.Target", reach, d.Spring.Target),
		rigid.Within("Limit.Lower", reach, d.Limit.Lower),
		rigid.Between("Limit.Upper", d.Limit.Upper, d.Limit.Lower, reach),
		rigid.Within("Motor.Speed", MaxSpeed, d.Motor.Speed),
		rigid.Between("Motor.MaxForce", d.Motor.MaxForce, 0, fixed.Max),
		rigid.Between("Cone", d.Cone, 0, maxCone),
	)
}

// AddJoint connects two bodies, of which at least one is dynamic.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	f := &w.form
	a, b := f.body(def.A), f.body(def.B)
	switch {
	case def.Kind < DistanceJoint || def.Kind > WeldJoint:
		return 0, fmt.Errorf("physics3d: joint kind %d is not one of the five kinds", def.Kind)
	case a == nil:
		return 0, errMissing(def.A)
	case b == nil:
		return 0, errMissing(def.B)
	case a == b || a.Kind != Dynamic && b.Kind != Dynamic:
		return 0, errors.New("physics3d: a joint needs two different bodies, one of them dynamic")
	case (def.Kind == HingeJoint || def.Kind == SliderJoint) && def.Axis == fixed.Vec3{}:
		return 0, errors.New("physics3d: a hinge or a slider needs an Axis")
	}
	if def.Kind != DistanceJoint {
		def.End, def.Length = def.Anchor, 0
	} else if def.Length == 0 {
		def.Length = def.Anchor.Dist(def.End)
	}
	direction := func(choices ...fixed.Vec3) packed {
		for _, v := range choices {
			if v != (fixed.Vec3{}) {
				return narrowUnit(a.Rotation.wide().Unrotate(v.Normalize()).Normalize()).pack()
			}
		}
		return packed{Y: unitOne}
	}
	local := func(id BodyID, point fixed.Vec3) fixed.Vec3 {
		at := w.Body(id)
		return at.Rotation.Unrotate(addSat(point, at.Position.Neg()))
	}
	outward := b.leverTo(def.Anchor).Neg()
	j := joint{
		Kind: def.Kind, A: def.A.slot(), B: def.B.slot(), Drive: def.Drive, Collide: def.Collide, Length: def.Length,
		AnchorA: local(def.A, def.Anchor), AnchorB: local(def.B, def.End), Rest: a.Rotation.inverse().mul(b.Rotation).normalized(),
		Axis: direction(def.Axis, outward), ConeAxis: direction(def.ConeAxis, def.Axis, outward),
	}
	if err := j.check(a, b); err != nil {
		return 0, err
	}
	id := JointID(f.Joints.Add(j))
	w.jointChanged(a, b)
	return id, nil
}

func (j *joint) check(a, b *body) error {
	reach := func(b *body) fixed.Num {
		if b.Kind == Static {
			return 4 * MaxPosition
		}
		return MaxSize
	}
	shortest := fixed.Num(0)
	if j.Kind == DistanceJoint {
		shortest = MinSize
	}
	return errors.Join(j.Drive.check(j.Kind), checkRanges(
		within("the anchor's offset from body A", j.AnchorA, reach(a)),
		within("the anchor's offset from body B", j.AnchorB, reach(b)),
		rigid.Between("the joint's length", j.Length, shortest, MaxScenery),
	))
}

// RemoveJoint deletes a joint and wakes its bodies.
func (w *World) RemoveJoint(id JointID) {
	if j := w.form.joint(id); j != nil {
		w.jointChanged(&w.form.Bodies.Items[j.A], &w.form.Bodies.Items[j.B])
		w.form.Joints.Remove(int32(id))
	}
}

// jointChanged has the next step decide again whether two bodies collide.
// Disturbing a static body would wake all that lies on it, and one is enough.
func (w *World) jointChanged(a, b *body) {
	for _, end := range [...]*body{a, b} {
		if end.Kind == Dynamic {
			end.disturb()
		}
	}
	w.broad.current = false
}

// SetDrive replaces a joint's spring, limits and motor. A change wakes its bodies.
func (w *World) SetDrive(id JointID, drive JointDrive) error {
	f := &w.form
	j := f.joint(id)
	if j == nil {
		return errMissing(id)
	}
	if err := drive.check(j.Kind); err != nil || drive == j.Drive {
		return err
	}
	j.Drive = drive
	f.dynamic(f.bodyID(j.A))
	f.dynamic(f.bodyID(j.B))
	return nil
}

// Joint reads a joint's state.
func (w *World) Joint(id JointID) Joint {
	f := &w.form
	j := f.joint(id)
	if j == nil {
		return Joint{}
	}
	a, b := poseOf(&f.Bodies.Items[j.A]), poseOf(&f.Bodies.Items[j.B])
	var p jointPose
	p.set(j, &a, &b)
	reading := Joint{
		Kind: j.Kind, A: f.bodyID(j.A), B: f.bodyID(j.B), OnA: a.center.Add(p.leverA), OnB: b.center.Add(p.leverB),
		Coordinate: p.free(j).offset, Force: j.Force, Torque: j.Torque, Drive: j.Drive,
	}
	if j.Kind == BallJoint {
		reading.Swing = p.swing().offset
	}
	return reading
}

// AppendJoints appends every joint, in an order that depends on the state alone.
func (w *World) AppendJoints(found []JointID) []JointID {
	for slot := range int32(len(w.form.Joints.Items)) {
		if w.form.Joints.Used(slot) {
			found = append(found, JointID(w.form.Joints.Handle(slot)))
		}
	}
	return found
}

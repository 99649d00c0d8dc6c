package physics

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// JointKind says how a joint lets two bodies move. Most kinds leave one
// coordinate free, on which a spring, a limit and a motor act.
type JointKind uint8

// The kinds of joint.
const (
	// DistanceJoint keeps Anchor and End a length apart. A spring, a limit or a
	// motor frees that length, so a limit alone makes a rope.
	DistanceJoint JointKind = iota + 1
	// RevoluteJoint is a hinge at Anchor. Its coordinate is the angle turned.
	RevoluteJoint
	// PrismaticJoint is a slider. Its coordinate is the distance moved along Axis.
	PrismaticJoint
	// WeldJoint holds the bodies together. A spring lets it bend at Anchor.
	WeldJoint
	// WheelJoint lets B spin about Anchor and slide along Axis. The spring and
	// the limit act on the sliding, and the motor on the spin.
	WheelJoint
)

// Spring pulls a joint's coordinate toward a target. The zero value is no spring.
type Spring struct {
	Hertz   fixed.Num // the frequency at which the joint's two bodies swing on it, up to 1,000
	Damping fixed.Num // as a ratio, up to 100: 1 settles fastest without overshoot
	Target  fixed.Num // added to the coordinate at rest, which is 0 or Length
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
}

// JointDef describes a new joint. Points and directions are in the world's
// coordinates, with the bodies where they are now.
type JointDef struct {
	Kind   JointKind
	A, B   BodyID
	Anchor fixed.Vec2
	End    fixed.Vec2 // of a distance joint, on B; Anchor is then on A
	Length fixed.Num  // of a distance joint; zero means the present distance
	Axis   fixed.Vec2 // of a prismatic or wheel joint; it turns with A
	Drive  JointDrive
	// Collide lets the two bodies collide with each other.
	Collide bool
}

// Joint is a reading of a joint's state.
type Joint struct {
	Kind       JointKind
	A, B       BodyID
	OnA, OnB   fixed.Vec2 // where its ends are in the world
	Coordinate fixed.Num
	// Force and Torque are the sizes of its mean load in the last step, in N and
	// N·m about its end on B. They include its spring, limit and motor, and
	// impacts. A game can remove a joint that bears too much.
	Force, Torque fixed.Num
	Drive         JointDrive
}

// The impulses that a joint keeps from one substep to the next. Like a
// contact's, they are divided by the pair's reduced mass.
const (
	firstLock = iota
	secondLock
	weldAngle
	springImpulse
	motorImpulse
	lowerImpulse
	upperImpulse
	jointImpulses
)

type joint struct {
	AnchorA, AnchorB fixed.Vec2 // from each body's origin, in its coordinates
	Axis             fixed.Vec2 // in A's coordinates
	Length           fixed.Num
	Angle            fixed.Num // of B less that of A, when joined
	Impulses         [jointImpulses]fixed.Num
	Surplus          fixed.Vec3 // the last step's mean load, less that of Impulses
	Drive            JointDrive
	A, B             int32
	Kind             JointKind // zero in a free slot
	Collide          bool
}

const (
	maxHertz        = 1000 * fixed.One
	maxDampingRatio = 100 * fixed.One
)

func (d JointDrive) check(kind JointKind) error {
	if kind == WeldJoint && (d.Limit.Enabled || d.Motor != Motor{}) {
		return errors.New("physics: a weld joint takes no limit or motor; use a revolute joint")
	}
	if !d.Limit.Enabled && d.Limit != (Limit{}) {
		return errors.New("physics: the joint's Limit has a range but is not Enabled")
	}
	return checkRanges(
		rigid.Between("Spring.Hertz", d.Spring.Hertz, 0, maxHertz),
		rigid.Between("Spring.Damping", d.Spring.Damping, 0, maxDampingRatio),
		rigid.Within("Spring.Target", MaxScenery, d.Spring.Target),
		rigid.Within("Limit.Lower", MaxScenery, d.Limit.Lower),
		rigid.Between("Limit.Upper", d.Limit.Upper, d.Limit.Lower, MaxScenery),
		rigid.Within("Motor.Speed", MaxSpeed, d.Motor.Speed),
		rigid.Between("Motor.MaxForce", d.Motor.MaxForce, 0, fixed.Max),
	)
}

// AddJoint connects two bodies, of which at least one is dynamic.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	a, b := w.form.body(def.A), w.form.body(def.B)
	switch {
	case def.Kind < DistanceJoint || def.Kind > WheelJoint:
		return 0, fmt.Errorf("physics: joint kind %d is not one of the five kinds", def.Kind)
	case a == nil:
		return 0, errMissing(def.A)
	case b == nil:
		return 0, errMissing(def.B)
	case a == b || a.Kind != Dynamic && b.Kind != Dynamic:
		return 0, errors.New("physics: a joint needs two different bodies, one of them dynamic")
	case (def.Kind == PrismaticJoint || def.Kind == WheelJoint) && def.Axis == (fixed.Vec2{}):
		return 0, errors.New("physics: a prismatic or wheel joint needs an Axis")
	}
	if def.Kind != DistanceJoint {
		def.End, def.Length = def.Anchor, 0
	} else if def.Length == 0 {
		def.Length = def.Anchor.Dist(def.End)
	}
	j := joint{
		Kind: def.Kind, A: def.A.slot(), B: def.B.slot(), Drive: def.Drive, Collide: def.Collide,
		AnchorA: a.rot().Unrotate(def.Anchor.Sub(a.origin())), AnchorB: b.rot().Unrotate(def.End.Sub(b.origin())),
		Axis: a.rot().Unrotate(def.Axis.Normalize()), Length: def.Length, Angle: b.Angle - a.Angle,
	}
	if err := j.check(a, b); err != nil {
		return 0, err
	}
	id := JointID(w.form.Joints.Add(j))
	w.jointChanged(j.A, j.B)
	return id, nil
}

func (j *joint) check(a, b *body) error {
	reach := func(b *body) fixed.Num {
		if b.Kind == Static {
			return 2 * MaxPosition
		}
		return MaxSize
	}
	shortest := fixed.Num(0)
	if j.Kind == DistanceJoint {
		shortest = MinSize
	}
	return errors.Join(j.Drive.check(j.Kind), checkRanges(
		withinVec("the anchor's offset from body A", j.AnchorA, reach(a)),
		withinVec("the anchor's offset from body B", j.AnchorB, reach(b)),
		rigid.Between("the joint's length", j.Length, shortest, MaxScenery),
	))
}

// RemoveJoint deletes a joint and wakes its bodies.
func (w *World) RemoveJoint(id JointID) {
	if j := w.form.Joints.Get(rigid.Handle(id)); j != nil {
		a, b := j.A, j.B
		w.form.Joints.Remove(int32(id))
		w.jointChanged(a, b)
	}
}

// jointChanged has the next step decide again whether two bodies collide.
// Disturbing a static body would wake all that lies on it, and one is enough.
func (w *World) jointChanged(a, b int32) {
	for _, slot := range [...]int32{a, b} {
		if body := &w.form.Bodies.Items[slot]; body.Kind == Dynamic {
			body.disturb()
		}
	}
	w.broad.current = false
}

// SetDrive replaces a joint's spring, limit and motor. A change wakes its bodies.
func (w *World) SetDrive(id JointID, drive JointDrive) error {
	j := w.form.Joints.Get(rigid.Handle(id))
	if j == nil {
		return errMissing(id)
	}
	if err := drive.check(j.Kind); err != nil || drive == j.Drive {
		return err
	}
	j.Drive = drive
	w.form.dynamic(w.form.bodyID(j.A))
	w.form.dynamic(w.form.bodyID(j.B))
	return nil
}

// Joint reads a joint's state.
func (w *World) Joint(id JointID) Joint {
	j := w.form.Joints.Get(rigid.Handle(id))
	if j == nil {
		return Joint{}
	}
	a, b := &w.form.Bodies.Items[j.A], &w.form.Bodies.Items[j.B]
	pose := j.pose(a, b)
	load := j.load(&j.Impulses).Add(j.Surplus).Scale(fixed.FromInt(int(w.form.SubstepRate))).Scale(pair{a: a, b: b}.reducedMass())
	return Joint{
		Kind: j.Kind, A: w.form.bodyID(j.A), B: w.form.bodyID(j.B), Coordinate: j.coordinate(&pose), Drive: j.Drive,
		OnA: a.origin().Add(a.rot().Rotate(j.AnchorA)), OnB: b.origin().Add(b.rot().Rotate(j.AnchorB)),
		Force: fixed.Hypot(load.X, load.Y), Torque: load.Z.Abs(),
	}
}

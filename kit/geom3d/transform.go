package geom3d

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
)

// Transform places a shape: it is turned about its origin, and then moved. The
// zero value changes nothing.
type Transform struct {
	Position fixed.Vec3
	Rotation fixed.Quat
}

// At returns the transform that moves to position without turning.
func At(position fixed.Vec3) Transform { return Transform{Position: position} }

// Apply takes a point from the shape's frame to the world.
func (t Transform) Apply(point fixed.Vec3) fixed.Vec3 {
	return t.Rotation.Rotate(point).Add(t.Position)
}

// Unapply takes a point from the world to the shape's frame.
func (t Transform) Unapply(point fixed.Vec3) fixed.Vec3 {
	return t.Rotation.Unrotate(point.Sub(t.Position))
}

// Mul returns the transform that applies local and then t.
func (t Transform) Mul(local Transform) Transform {
	return Transform{t.Apply(local.Position), t.Rotation.Mul(local.Rotation)}
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	return Transform{t.Rotation.Unrotate(t.Position.Neg()), t.Rotation.Inverse()}
}

// Pose is a [Transform] with its rotation as a matrix, for a shape that takes
// part in many calls to [Collide]. Basis must be a rotation, so the zero value
// is not a pose: make one with [Transform.Pose].
type Pose struct {
	Position fixed.Vec3
	Basis    fixed.Mat3
}

// Pose returns t as a pose. It cuts the position off at [MaxCoordinate], and
// normalizes a rotation whose length is not 1.
func (t Transform) Pose() Pose {
	q := t.Rotation
	if (q.Dot(q) - fixed.One).Abs() > 64 {
		q = q.Normalize()
	}
	return Pose{clampVec(t.Position, MaxCoordinate), fast.Basis(q)}
}

func (p *Pose) apply(point fixed.Vec3) fixed.Vec3 {
	return fast.Rotate(&p.Basis, point).Add(p.Position)
}

func (p *Pose) unapply(point fixed.Vec3) fixed.Vec3 {
	return fast.Unrotate(&p.Basis, point.Sub(p.Position))
}

// relative returns other as seen from p.
func (p *Pose) relative(other *Pose) Pose {
	return Pose{p.unapply(other.Position), fixed.Mat3{
		X: fast.Unrotate(&p.Basis, other.Basis.X),
		Y: fast.Unrotate(&p.Basis, other.Basis.Y),
		Z: fast.Unrotate(&p.Basis, other.Basis.Z),
	}}
}

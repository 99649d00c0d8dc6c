package character

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// carrier is moving ground, with its velocity where the character is. The zero value is none.
type carrier struct {
	body     physics3d.BodyID
	velocity fixed.Vec3
}

// carries reports whether a body is the carrier, or moves more like it than like the scenery.
func (c carrier) carries(m *mover, body physics3d.BodyID) bool {
	if c.body == 0 || body == c.body {
		return body == c.body
	}
	velocity := m.world.Body(body).VelocityAt(m.feet)
	return velocity.Dist(c.velocity) < velocity.Len()
}

// ride takes the character along with what it stands on.
func (c *Character) ride(m *mover) {
	c.Turned = 0
	if c.Ground.Footing != Standing || !m.world.Exists(c.Ground.Body) {
		return
	}
	now := m.world.Body(c.Ground.Body).Transform()
	if now == c.platform {
		return
	}
	change := now.Mul(c.platform.Inverse())
	facing := change.Rotation.Rotate(fixed.V3(0, 0, 1))
	c.Turned = fixed.Atan2(facing.X, facing.Z)
	point := now.Apply(c.platform.Unapply(c.Ground.Point))
	m.passing = carrier{c.Ground.Body, c.groundVelocity(m.world)}
	m.glide(point.Sub(c.Ground.Point))
	m.passing, c.Ground.Point = carrier{}, point
}

// flyAlong sees to a character that is off its feet, near the moving ground that
// it left. The world has moved that already, and in a train the rear wall may now
// be ahead of it. If the two meet in this tick, flyAlong takes the character along
// and returns the ground's velocity: the rest of its motion is relative to that.
// If they don't, the mover passes through the ground.
func (c *Character) flyAlong(m *mover, walk fixed.Vec3, tick fixed.Num) (carried fixed.Vec3) {
	if c.Ground.Footing == Standing {
		return fixed.Vec3{}
	}
	left := carrier{c.lastGround, m.world.Body(c.lastGround).VelocityAt(m.feet).ClampLen(physics3d.MaxSpeed)}
	if left.velocity == (fixed.Vec3{}) {
		return fixed.Vec3{}
	}
	shift, trial := left.velocity.Scale(tick), *m
	trial.feet = m.feet.Add(shift)
	velocity := c.Velocity.Add(walk).Add(m.world.Config().Gravity.Scale(tick / 2))
	hit, blocked := trial.cast(velocity.Scale(tick).Sub(shift))
	m.passing = left
	if !blocked || !left.carries(m, hit.Body) {
		return fixed.Vec3{}
	}
	m.glide(shift)
	m.passing = carrier{}
	return left.velocity
}

// meetRisingGround lands the character on a platform that has caught up with it.
func (c *Character) meetRisingGround(m *mover) {
	ground := m.descend(2*gap, m.feet.Y-m.def.Radius)
	if ground.Footing == Standing && c.Velocity.Y <= m.world.Body(ground.Body).VelocityAt(ground.Point).Y {
		c.setGround(m.world, ground)
	}
}

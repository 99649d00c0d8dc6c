package vehicle

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// chassis follows the body through the substeps of one tick, before the world
// moves it. The world then gets the mean of the forces, so a vehicle at rest or
// at a steady speed is in balance whatever the tick rate.
type chassis struct {
	body                 physics3d.Body
	basis                fixed.Mat3
	inverseMass          fixed.Num
	inverseInertia       fixed.Mat3
	gravity              fixed.Vec3
	rate                 int // substeps in a second
	velocity, spin       fixed.Vec3
	impulse, turnImpulse fixed.Vec3 // so far
}

func newChassis(w *physics3d.World, id physics3d.BodyID, body physics3d.Body, rate int) chassis {
	return chassis{
		body: body, basis: fast.Basis(body.Rotation), gravity: w.Config().Gravity, rate: rate,
		inverseMass: fixed.One.Div(body.Mass), inverseInertia: w.InverseInertia(id),
		velocity: body.Velocity, spin: body.Spin,
	}
}

// coast applies a substep of all that does not come from the wheels.
func (c *chassis) coast(def *Def) {
	_, speed := fast.Unit(c.velocity)
	forward, up := fast.Dot(c.velocity, c.basis.Z), c.basis.Y
	air := fast.Scale(c.velocity, -fast.Mul(def.Drag, speed)/fixed.Num(c.rate))
	air = fast.AddScaled(air, up, -fast.Mul(fast.Mul(def.Downforce, forward), forward)/fixed.Num(c.rate))
	c.impulse = c.impulse.Add(air)
	// The tyres' axes stay as they were at the start of the tick, so the velocity turns against the yaw.
	turning := fast.Cross(c.velocity, fast.Scale(up, fast.Dot(c.spin, up)))
	c.velocity = fast.AddScaled(c.velocity, c.gravity.Add(turning), fixed.One/fixed.Num(c.rate))
	c.velocity = fast.AddScaled(c.velocity, air, c.inverseMass)
}

func (c *chassis) apply(w *physics3d.World, id physics3d.BodyID, tickRate int) {
	w.ApplyForce(id, c.impulse.Scale(fixed.FromInt(tickRate)), c.body.Center)
	w.ApplyTorque(id, c.turnImpulse.Scale(fixed.FromInt(tickRate)))
}

// row is a direction in which a tyre pushes the chassis.
type row struct {
	direction, moment fixed.Vec3
	spin              fixed.Vec3 // that a unit of impulse gives the chassis
	response          fixed.Num  // the speed along direction that it gives the contact
	groundSpeed       fixed.Num
	groundResponse    fixed.Num // the ground's part of response
	impulse           fixed.Num // in this substep
	total             fixed.Num // in those before it
}

func (c *chassis) row(point, direction, groundVelocity fixed.Vec3, force fixed.Num) row {
	moment := fast.Cross(point.Sub(c.body.Center), direction)
	spin := fast.Unrotate(&c.inverseInertia, moment)
	return row{
		direction: direction, moment: moment, spin: spin, response: c.inverseMass + fast.Dot(moment, spin),
		groundSpeed: fast.Dot(groundVelocity, direction), impulse: force / fixed.Num(c.rate),
	}
}

// speed returns how fast the chassis moves over the ground along a row.
func (c *chassis) speed(r *row) fixed.Num {
	return fast.Dot(c.velocity, r.direction) + fast.Dot(c.spin, r.moment) - r.groundSpeed
}

// freeSpeed is speed without the row's own impulse of this substep.
func (c *chassis) freeSpeed(r *row) fixed.Num { return c.speed(r) - fast.Mul(r.response, r.impulse) }

func (c *chassis) push(r *row, impulse fixed.Num) {
	c.velocity = fast.AddScaled(c.velocity, r.direction, fast.Mul(impulse, c.inverseMass))
	c.spin = fast.AddScaled(c.spin, r.spin, impulse)
	r.groundSpeed -= fast.Mul(r.groundResponse, impulse)
}

// settle changes a row's impulse of this substep.
func (c *chassis) settle(r *row, impulse fixed.Num) {
	c.push(r, impulse-r.impulse)
	r.impulse = impulse
}

// commit counts a row's impulse of this substep toward the tick's.
func (c *chassis) commit(r *row) {
	r.total += r.impulse
	c.impulse = fast.AddScaled(c.impulse, r.direction, r.impulse)
	c.turnImpulse = fast.AddScaled(c.turnImpulse, r.moment, r.impulse)
}

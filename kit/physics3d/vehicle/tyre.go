package vehicle

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/fast"
	"github.com/lockstep/lockstep/kit/physics3d"
)

const (
	// A tyre's force grows with its slip up to this share of its speed, and then it slides.
	peakSlip = fixed.One / 10
	// slidingGrip is the share of its grip that a tyre keeps in a full slide.
	slidingGrip = fixed.One * 85 / 100
	// A wheel finds no footing on a surface whose normal is further from its own up than this cosine.
	leastUpright = fixed.One / 4
	// A hub that is past its stop is pushed back at this rate, up to this speed.
	stopRate, stopSpeed = 10, 2 * fixed.One
	// A light thing under a wheel is not pushed harder than this, in m/s².
	maxKick = 100
	// A tyre that moves more slowly than maxCreep undoes this share of its slip in each tick.
	maxCreep, creepGain = fixed.Half, fixed.One / 4
	// The wheels affect each other, and are solved this many times in a substep.
	passes = 2
)

// tyre is what is known of a wheel during one tick.
type tyre struct {
	axle, partner int
	mount         fixed.Vec3 // the hub at the top of its travel
	share         fixed.Num  // of the engine's torque
	heading       fixed.Vec3 // in the world
	ray           geom3d.Ray

	near                  bool // whether the ground is within reach during this tick
	ground                physics3d.Hit
	groundMass            fixed.Num
	friction              fixed.Num
	drop                  fixed.Num // from mount to where the hub is if the tyre touches
	secant                fixed.Num // the change of drop for a unit along the ground's normal
	stiffness, damping    fixed.Num
	normal, along, across row

	mass, tread, brake fixed.Num // of the wheel in this substep: its speed is before braking and grip
	skid               fixed.Num
}

// castRays finds the ground under each wheel, and its friction. One search of
// the world serves all the wheels.
func (v *Vehicle) castRays(w *physics3d.World, c *chassis, tick fixed.Num) {
	up, reach := c.basis.Y, geom3d.Bounds{Min: c.body.Center, Max: c.body.Center}
	for i := range v.tyres {
		t, a := &v.tyres[i], &v.Def.Axles[v.tyres[i].axle]
		mount := fast.Rotate(&c.basis, t.mount).Add(c.body.Position)
		falling := max(-fast.Dot(c.body.VelocityAt(mount), up), 0).Mul(tick)
		t.ray = geom3d.Ray{From: mount, To: fast.AddScaled(mount, up, -a.Travel-a.Radius-falling)}
		reach = reach.Union(geom3d.BoundsBetween(t.ray.From, t.ray.To))
	}
	v.nearby = w.InBounds(v.nearby[:0], reach, physics3d.QueryFilter{Ignores: v.Def.Ignores, Skip: v.Body})
	for _, id := range v.nearby {
		shape := w.Shape(id)
		for i := range v.tyres {
			t := &v.tyres[i]
			hit, found := t.ray.Cast(shape.Outline, shape.Transform)
			if found && (t.ground.Shape == 0 || hit.Distance < t.ground.Distance) {
				t.ground, t.friction = physics3d.Hit{Hit: hit, Shape: id, Body: shape.Body}, shape.Friction
			}
		}
	}
}

// feelGround readies each tyre that is near the ground, and sets the speed over the ground.
func (v *Vehicle) feelGround(w *physics3d.World, c *chassis, tick fixed.Num) {
	v.castRays(w, c, tick)
	sprung := c.body.Mass / fixed.Num(len(v.tyres))
	var groundSpeed fixed.Num
	var touching int
	for i := range v.tyres {
		t, wheel, a := &v.tyres[i], &v.Wheels[i], &v.Def.Axles[v.tyres[i].axle]
		hit, upright := t.ground, fast.Dot(t.ground.Normal, c.basis.Y)
		t.drop = a.Travel
		if upright < leastUpright {
			v.creeps[i] = fixed.Vec2{}
			continue
		}
		t.near, t.drop, t.secant = true, hit.Distance-a.Radius, fixed.One.Div(upright)
		t.skid = wheel.Skid
		t.friction = fixed.Sqrt(a.Grip.Mul(t.friction))
		omega := fixed.TwoPi.Mul(a.Frequency)
		t.stiffness, t.damping = sprung.Mul(omega).Mul(omega), 2*sprung.Mul(omega).Mul(a.Damping)

		ground := w.Body(hit.Body)
		moving := ground.VelocityAt(hit.Point)
		left, _ := fast.Unit(fast.Cross(hit.Normal, t.heading))
		t.normal = c.row(hit.Point, hit.Normal, moving, wheel.Load)
		t.along = c.row(hit.Point, fast.Cross(left, hit.Normal), moving, wheel.Traction)
		t.across = c.row(hit.Point, left, moving, wheel.Cornering)
		v.creeps[i] = t.resistCreep(c, wheel, v.creeps[i])
		t.groundMass = ground.Mass
		if ground.Mass > 0 {
			t.along.giveWay(w, hit)
			t.across.giveWay(w, hit)
		}
		groundSpeed, touching = groundSpeed+fast.Dot(moving, c.basis.Z), touching+1
	}
	v.Speed = fast.Dot(c.velocity, c.basis.Z) - groundSpeed/fixed.Num(max(touching, 1))
}

// resistCreep returns the creep that a tyre at rest makes up for, given that of the
// last tick. The tyres are solved knowing nothing of cargo, trailers or shoves, which
// would move a parked vehicle a little in every step. So each adds up its own slip,
// and aims that far the other way.
func (t *tyre) resistCreep(c *chassis, wheel *Wheel, creep fixed.Vec2) fixed.Vec2 {
	slip := fixed.Vec2{X: c.speed(&t.along), Y: c.speed(&t.across)}
	if wheel.Skid > maxCreep/8 || max(slip.X.Abs(), slip.Y.Abs()) > maxCreep {
		return fixed.Vec2{}
	}
	creep = creep.ClampLen(maxCreep).Add(slip.Scale(creepGain))
	if wheel.Speed != 0 {
		creep.X = 0
	}
	t.along.groundSpeed -= creep.X
	t.across.groundSpeed -= creep.Y
	return creep
}

// giveWay allows for ground that the tyre can move.
func (r *row) giveWay(w *physics3d.World, ground physics3d.Hit) {
	if mass := w.MassAt(ground.Body, ground.Point, r.direction); mass > 0 {
		r.groundResponse = fixed.One.Div(mass)
		r.response += r.groundResponse
	}
}

// solve finds the impulses of one substep, starting from those of the last.
func (v *Vehicle) solve(c *chassis) {
	for i := range v.tyres {
		if t := &v.tyres[i]; t.near {
			c.push(&t.normal, t.normal.impulse)
			c.push(&t.along, t.along.impulse)
			c.push(&t.across, t.across.impulse)
		}
	}
	for range passes {
		for i := range v.tyres {
			if t := &v.tyres[i]; t.near {
				t.spring(c, &v.Def.Axles[t.axle], v.tyres[t.partner].drop)
				t.grip(c)
			}
		}
	}
	rate := fixed.Num(c.rate)
	for i := range v.tyres {
		t, wheel := &v.tyres[i], &v.Wheels[i]
		free := t.tread - t.along.impulse.Div(t.mass)
		wheel.Speed = fixed.Clamp(fixed.MoveToward(free, 0, t.brake.Div(t.mass)), -physics3d.MaxSpeed, physics3d.MaxSpeed)
		wheel.Angle += wheel.Speed.Div(v.Def.Axles[t.axle].Radius) / rate
		wheel.Load, wheel.Traction, wheel.Cornering = t.normal.impulse*rate, t.along.impulse*rate, t.across.impulse*rate
		if t.near {
			c.commit(&t.normal)
			c.commit(&t.along)
			c.commit(&t.across)
			t.drop += fast.Mul(c.speed(&t.normal), t.secant) / rate
			t.skid = fixed.Hypot(c.speed(&t.along)-wheel.Speed, c.speed(&t.across)) - fast.Mul(wheel.Speed.Abs(), peakSlip)
		}
	}
}

// spring solves the spring and damper by their state at the end of the substep,
// which is stable however stiff they are, and then the stop at the top of the travel.
func (t *tyre) spring(c *chassis, a *Axle, partnerDrop fixed.Num) {
	speed, rate := c.freeSpeed(&t.normal), fixed.Num(c.rate)
	var impulse fixed.Num
	if t.drop <= a.Travel {
		squeeze := a.Travel - max(t.drop, 0) + fast.Mul(a.AntiRoll, fixed.Clamp(partnerDrop, 0, a.Travel)-max(t.drop, 0))
		resistance := fast.Mul(t.stiffness/rate+t.damping, t.secant) / rate
		impulse = (t.stiffness.Mul(squeeze)/rate - resistance.Mul(speed)).Div(fixed.One + resistance.Mul(t.normal.response))
	}
	allowed := -t.drop * rate
	if t.drop < 0 {
		allowed = min(-t.drop*stopRate, stopSpeed)
	}
	if short := allowed - fast.Mul(speed, t.secant); short > 0 {
		impulse = max(impulse, short.Div(fast.Mul(t.normal.response, t.secant)))
	}
	c.settle(&t.normal, max(impulse, 0))
}

// grip solves the tyre together with its wheel and brake. Slip gives way in
// proportion to speed, so a tyre at rest holds as a rigid contact does.
func (t *tyre) grip(c *chassis) {
	limit := fast.Mul(t.friction, t.normal.impulse)
	if limit <= 0 {
		c.settle(&t.along, 0)
		c.settle(&t.across, 0)
		return
	}
	forward, sideways := c.freeSpeed(&t.along), c.freeSpeed(&t.across)
	peak := fast.Mul((forward + fast.Mul(t.along.response, t.along.impulse)).Abs(), peakSlip)
	give := min(peak.Div(limit), fixed.One<<20)
	slide := fixed.Clamp(t.skid.Div(4*peak+fixed.One), 0, fixed.One)
	limit -= fast.Mul(limit, fast.Mul(slide, fixed.One-slidingGrip))

	cornering := -sideways.Div(t.across.response + give)
	force := fixed.Vec2{X: -forward.Div(t.along.response + give), Y: cornering}.ClampLen(limit)
	if holding := force.X - t.tread.Mul(t.mass); holding.Abs() > t.brake {
		// The brake can't hold the wheel still, so it turns against all of it.
		tread := t.tread + fixed.Clamp(holding, -t.brake, t.brake).Div(t.mass)
		traction := (tread - forward).Div(t.along.response + give + fixed.One.Div(t.mass))
		force = fixed.Vec2{X: traction, Y: cornering}.ClampLen(limit)
	}
	c.settle(&t.along, force.X)
	c.settle(&t.across, force.Y)
}

// spareGrip returns the braking impulse that the tyre can take without sliding,
// leaving cornering most of what it has.
func (t *tyre) spareGrip() fixed.Num {
	limit := fast.Mul(t.friction, t.normal.impulse)
	used := min(t.across.impulse.Abs().Div(limit), percent(80))
	return limit.Mul(fixed.Sqrt(fixed.One - used.Mul(used))).Mul(slidingGrip)
}

// finish records the tick in the wheel, and pushes back on the ground.
func (t *tyre) finish(w *physics3d.World, wheel *Wheel, a *Axle, tickRate int) {
	wheel.Hub, wheel.Angle = t.mount, fixed.WrapAngle(wheel.Angle)
	wheel.Hub.Y -= fixed.Clamp(t.drop, 0, a.Travel)
	wheel.Ground, wheel.Point, wheel.Normal, wheel.Skid = 0, fixed.Vec3{}, fixed.Vec3{}, 0
	if !t.near || t.normal.total == 0 && t.drop > a.Travel {
		return
	}
	wheel.Ground, wheel.Point, wheel.Normal, wheel.Skid = t.ground.Shape, t.ground.Point, t.ground.Normal, max(t.skid, 0)
	if t.groundMass > 0 {
		impulse := fast.Scale(t.normal.direction, t.normal.total)
		impulse = fast.AddScaled(impulse, t.along.direction, t.along.total)
		impulse = fast.AddScaled(impulse, t.across.direction, t.across.total)
		w.ApplyForce(t.ground.Body, impulse.Scale(fixed.FromInt(-tickRate)).ClampLen(maxKick*t.groundMass), t.ground.Point)
	}
}

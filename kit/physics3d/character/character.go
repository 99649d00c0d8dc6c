package character

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/profile"
)

// Def describes a character. The zero value is a grown person.
type Def struct {
	Radius     fixed.Num // zero is 0.3
	Height     fixed.Num // from feet to crown; zero is 1.8
	StepHeight fixed.Num // the most that it steps up or down; zero is 2/9 of Height, which is 0.4
	MaxSlope   fixed.Num // the steepest ground that it stands on, up to 1.5 rad; zero is 50°
	Mass       fixed.Num // zero is 80 kg
	Strength   fixed.Num // the force with which it pushes bodies; zero is 10 × Mass newtons

	Filter physics3d.Filter
	Tag    uint64 // of its body
}

// Footing says what holds a character up.
type Footing uint8

// The kinds of footing.
const (
	Airborne Footing = iota
	Standing
	Sliding // down ground that is too steep
)

// Ground is what a character is on. It is zero in the air.
type Ground struct {
	Footing       Footing
	Body          physics3d.BodyID
	Shape         physics3d.ShapeID
	Point, Normal fixed.Vec3
}

// Controls is what a character tries to do in one tick.
type Controls struct {
	Walk fixed.Vec3 // its velocity across the ground, or through the air; Y is ignored
	Jump fixed.Num  // the upward speed with which to leave the ground, if it is Standing
}

// Character is a walking capsule. It is plain data.
type Character struct {
	Def Def // with its defaults filled in; change the size with Resize
	// Body stands in for it in the world, where rays, sensors and other bodies
	// meet it. To delete the character, remove this body.
	Body     physics3d.BodyID
	Position fixed.Vec3 // of its feet
	// Velocity is its motion apart from walking and riding: falling, jumping and
	// being knocked. Add to it for a blast or a launch pad. The ground wears it off.
	Velocity fixed.Vec3
	Ground   Ground

	Moved  fixed.Vec3 // how far the last Move took it
	Turned fixed.Num  // how far its platform turned about +Y meanwhile; add it to the way it faces

	lastGround   physics3d.BodyID // what it is on, or has left
	platform     geom3d.Transform // of the ground's body, as of the last Move
	bodyVelocity fixed.Vec3       // what Body was given then
	scratch      scratch          `lockstep:"-"`
}

const (
	// braking is how fast the ground wears off Velocity, in m/s².
	braking = 20 * fixed.One
	// maxPress is the most that a character's weight accelerates a light thing under it, in m/s².
	maxPress = 100 * fixed.One
)

// New adds a character to w, with its feet at position. If that is a little
// inside something, its first Move takes it out.
func New(w *physics3d.World, position fixed.Vec3, def Def) (Character, error) {
	def.Radius, def.Height = cmp.Or(def.Radius, fixed.One*3/10), cmp.Or(def.Height, fixed.One*18/10)
	def.StepHeight, def.MaxSlope = cmp.Or(def.StepHeight, def.Height/9*2), cmp.Or(def.MaxSlope, fixed.Pi*50/180)
	def.Mass = cmp.Or(def.Mass, 80*fixed.One)
	def.Strength = cmp.Or(def.Strength, def.Mass.Mul(10*fixed.One))
	def.Filter.Category = max(def.Filter.Category, 1)
	if err := rigid.Check("character",
		rigid.Between("Radius", def.Radius, 2*physics3d.MinSize, 16*fixed.One),
		rigid.Between("Height", def.Height, 2*def.Radius, physics3d.MaxSize),
		rigid.Between("StepHeight", def.StepHeight, 0, def.Height),
		rigid.Between("MaxSlope", def.MaxSlope, 0, fixed.One*3/2),
		rigid.Between("Mass", def.Mass, fixed.One/100, 100_000*fixed.One),
		rigid.Between("Strength", def.Strength, 0, 10_000_000*fixed.One),
	); err != nil {
		return Character{}, err
	}
	body, err := w.Add(physics3d.BodyDef{
		Kind: physics3d.Dynamic, Position: position, Buoyancy: fixed.One, Locks: physics3d.LockSpin, Tag: def.Tag,
	}, def.capsule(), def.shapeDef())
	if err != nil {
		return Character{}, fmt.Errorf("character: %w", err)
	}
	return Character{Def: def, Body: body, Position: position}, nil
}

func (def *Def) capsule() geom3d.Shape { return geom3d.Capsule(def.Height/2-def.Radius, def.Radius) }

func (def *Def) shapeDef() physics3d.ShapeDef {
	density := fixed.Clamp(def.Mass.Div(def.capsule().Mass().Volume), fixed.One/50, 30_000*fixed.One)
	return physics3d.ShapeDef{Offset: geom3d.At(fixed.Vec3{Y: def.Height / 2}), Density: density, Filter: def.Filter}
}

// Teleport puts the character's feet at position, at rest.
func (c *Character) Teleport(w *physics3d.World, position fixed.Vec3) {
	c.Position, c.Velocity, c.Ground, c.lastGround = position, fixed.Vec3{}, Ground{}, 0
	c.placeBody(w)
}

// Resize changes the character's height, keeping its feet where they are. It
// returns false, and changes nothing, if there is no room or no such capsule.
func (c *Character) Resize(w *physics3d.World, height fixed.Num) bool {
	if height < 2*c.Def.Radius || !w.Exists(c.Body) {
		return false
	}
	if height == c.Def.Height {
		return true
	}
	if height > c.Def.Height {
		m := newMover(w, c)
		if _, blocked := m.cast(fixed.Vec3{Y: height - c.Def.Height}); blocked {
			return false
		}
	}
	def, old := c.Def, w.AppendShapes(nil, c.Body)
	def.Height = height
	if _, err := w.AddShape(c.Body, def.capsule(), def.shapeDef()); err != nil {
		return false
	}
	// The game may have added shapes of its own, such as sensors.
	if i := slices.IndexFunc(old, func(id physics3d.ShapeID) bool { return w.Shape(id).Outline == c.Def.capsule() }); i >= 0 {
		w.RemoveShape(old[i])
	}
	c.Def = def
	return true
}

// Move runs one tick of the character. It does nothing once its body is removed.
func (c *Character) Move(w *physics3d.World, controls Controls, tickRate int) {
	defer profile.Begin("character").End()
	if !w.Exists(c.Body) {
		return
	}
	tick, start := fixed.Ratio(1, min(max(tickRate, 1), 1000)), c.Position
	walk := flat(controls.Walk).ClampLen(physics3d.MaxSpeed)
	knock := flat(w.Body(c.Body).Velocity.Sub(c.bodyVelocity))
	if knock.Within(fixed.Vec3{}, fixed.One/1000) {
		knock = fixed.Vec3{} // the world rounds velocities
	}
	c.Velocity = c.Velocity.ClampLen(physics3d.MaxSpeed).Add(knock)

	m := newMover(w, c)
	c.ride(&m)
	carried := c.flyAlong(&m, walk, tick)
	if m.escape() && c.Ground.Footing != Standing {
		c.meetRisingGround(&m)
	}
	if c.Ground.Footing == Standing && controls.Jump > 0 {
		c.Velocity.Y = min(controls.Jump, physics3d.MaxSpeed)
	}
	// It has ridden for this tick already, so a jump takes on the ground's speed only afterwards.
	if c.Ground.Footing == Standing && c.Velocity.Y <= 0 {
		c.Velocity = flat(c.Velocity).MoveToward(fixed.Vec3{}, braking.Mul(tick))
		walk = walk.Add(c.Velocity)
		ground, blocker := m.walk(walk.Scale(tick), c.Ground)
		c.push(w, blocker, walk, tick)
		c.setGround(w, ground)
	} else {
		c.push(w, m.slide(walk.Scale(tick), up), walk, tick)
		relative := c.Velocity.Sub(carried)
		ground := m.fall(&relative, w.Config().Gravity, tick)
		c.Velocity = relative.Add(carried)
		c.setGround(w, ground)
	}

	limit := fixed.V3(1, 1, 1).Scale(physics3d.MaxPosition)
	c.Position = m.feet.Min(limit).Max(limit.Neg())
	c.Moved = c.Position.Sub(start)
	if ground := w.Body(c.Ground.Body); ground.Kind == physics3d.Dynamic {
		weight := w.Config().Gravity.Scale(c.Def.Mass)
		w.ApplyForce(c.Ground.Body, weight.ClampLen(ground.Mass.Mul(maxPress)), c.Ground.Point)
	}
	c.placeBody(w)
}

// setGround keeps the character's motion in the world as it leaves or meets moving ground.
func (c *Character) setGround(w *physics3d.World, ground Ground) {
	was, is := c.Ground.Footing == Standing, ground.Footing == Standing
	switch {
	case was && !is:
		c.Velocity = c.Velocity.Add(c.groundVelocity(w))
	case is && !was:
		c.Velocity = flat(c.Velocity.Sub(w.Body(ground.Body).VelocityAt(ground.Point)))
	}
	c.Ground, c.lastGround, c.platform = ground, cmp.Or(ground.Body, c.lastGround), w.Body(ground.Body).Transform()
}

func (c *Character) groundVelocity(w *physics3d.World) fixed.Vec3 {
	if c.Ground.Footing != Standing {
		return fixed.Vec3{}
	}
	return w.Body(c.Ground.Body).VelocityAt(c.Ground.Point)
}

// push brings a body that is in the way up to the character's speed, as far as its strength goes.
func (c *Character) push(w *physics3d.World, blocker physics3d.Hit, velocity fixed.Vec3, tick fixed.Num) {
	body := w.Body(blocker.Body)
	if body.Kind != physics3d.Dynamic {
		return
	}
	// A person pushes a crate at the height where it does not tip.
	direction, point := flat(blocker.Normal).Neg().Normalize(), blocker.Point
	point.Y = fixed.Clamp(body.Center.Y, c.Position.Y, c.Position.Y+c.Def.Height)
	if closing := velocity.Add(c.groundVelocity(w)).Sub(body.VelocityAt(point)).Dot(direction); closing > 0 {
		impulse := min(w.MassAt(blocker.Body, point, direction).Mul(closing), c.Def.Strength.Mul(tick))
		w.ApplyImpulse(blocker.Body, direction.Scale(impulse), point)
	}
}

// placeBody brings the body to the character. What the next step does to its velocity is a knock.
func (c *Character) placeBody(w *physics3d.World) {
	body := w.Body(c.Body)
	c.bodyVelocity = flat(c.Velocity).Add(c.groundVelocity(w))
	if !body.Position.Within(c.Position, gap) {
		w.Teleport(c.Body, c.Position, fixed.Quat{})
	}
	if body.Velocity != c.bodyVelocity {
		w.SetVelocity(c.Body, c.bodyVelocity, fixed.Vec3{})
	}
}

var up = fixed.Vec3{Y: fixed.One}

func flat(v fixed.Vec3) fixed.Vec3 { return fixed.Vec3{X: v.X, Z: v.Z} }

package character

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// ledgeProbe is how far past an edge the ground is looked at, to tell a step from a slope.
const ledgeProbe = fixed.One / 64

// follow tilts a motion to run along ground with a normal, keeping its course as seen from above.
func follow(motion, normal fixed.Vec3) fixed.Vec3 {
	motion.Y = -flat(motion).Dot(normal).Div(normal.Y)
	return motion
}

// slide walks a level motion over ground with a normal. It goes up what can be
// stood on and along what can't, and returns the first of the latter.
func (m *mover) slide(motion, ground fixed.Vec3) (blocker physics3d.Hit) {
	var met planes
	wanted := motion
	motion = follow(motion, ground)
	for range maxSlides {
		rest, hit, blocked := m.advance(motion)
		if !blocked {
			break
		}
		met.add(hit.Normal)
		if hit.Normal.Y >= m.level {
			rest = follow(rest, hit.Normal)
			rest.Y += rest.Len() / 1024
		} else {
			if blocker.Shape == 0 {
				blocker = hit
			}
			// A steep slope or a low ceiling is a wall too, and not a ramp.
			met.add(flat(hit.Normal).Normalize())
		}
		motion = met.deflect(rest)
		if motion.Dot(wanted) <= 0 {
			break
		}
	}
	return blocker
}

// walk moves a standing character. It returns the ground at the end, and what blocked the way.
func (m *mover) walk(motion fixed.Vec3, from Ground) (Ground, physics3d.Hit) {
	start := m.feet
	// Over one tick's way the ground may rise or fall by a step and the steepest slope.
	slope := motion.Len().Mul(fixed.Tan(m.def.MaxSlope))
	blocker := m.slide(motion, from.Normal)
	ground := m.descend(m.def.StepHeight+slope, from.Point.Y-m.def.StepHeight-slope)
	if blocker.Shape == 0 {
		return ground, blocker
	}

	// Try the same way from a step higher.
	plain := m.feet
	m.feet = start
	m.advance(fixed.Vec3{Y: m.def.StepHeight + 2*gap})
	raised := m.feet.Y - start.Y
	higher := m.slide(motion, up)
	inward := flat(blocker.Normal).Neg().Normalize()
	if m.feet.Sub(plain).Dot(inward) > max(motion.Dot(inward)/4, gap/8) {
		step := m.descend(raised+m.def.StepHeight, from.Point.Y-m.def.StepHeight-slope)
		if step.Footing == Standing && m.rise(from, step) <= m.def.StepHeight+2*gap {
			return step, higher
		}
	}
	m.feet = plain
	return ground, blocker
}

// rise returns how far a step is above the ground before it, had that gone on.
func (m *mover) rise(from, step Ground) fixed.Num {
	offset := step.Point.Sub(from.Point)
	return offset.Y - max(follow(offset, from.Normal).Y, 0)
}

// descend lowers the capsule by up to depth, onto ground that is no lower than
// floor. If there is none, the capsule stays where it is.
func (m *mover) descend(depth, floor fixed.Num) Ground {
	start, motion := m.feet, fixed.Vec3{Y: -depth - 2*gap}
	var met planes
	for range 3 {
		rest, hit, blocked := m.advance(motion)
		if !blocked {
			break
		}
		ground := m.groundAt(hit)
		if ground.Footing == Standing {
			if ground.Point.Y < floor-2*gap {
				break
			}
			return ground
		}
		// The foot of a steep slope may be in the way of the floor.
		met.add(hit.Normal)
		motion = met.deflect(rest)
		if met.wedged() {
			return wedgedOn(hit)
		}
	}
	m.feet = start
	return Ground{}
}

// wedged reports whether steep planes together hold a capsule up.
func (p *planes) wedged() bool {
	return p.count > 1 && p.deflect(up.Neg()).Within(fixed.Vec3{}, fixed.One/2)
}

func wedgedOn(hit physics3d.Hit) Ground { return Ground{Standing, hit.Body, hit.Shape, hit.Point, up} }

// groundAt says what footing a hit gives. The round foot of a capsule meets the
// edge of a step at a steep angle, so there the top of the step decides.
func (m *mover) groundAt(hit physics3d.Hit) Ground {
	ground := Ground{Standing, hit.Body, hit.Shape, hit.Point, hit.Normal}
	if hit.Normal.Y <= fixed.One/256 {
		return Ground{}
	}
	if hit.Normal.Y > fixed.One-fixed.One>>16 {
		return ground
	}
	s := m.world.Shape(hit.Shape)
	beyond := hit.Point.Sub(flat(hit.Normal).Normalize().Scale(ledgeProbe))
	reach := fixed.Vec3{Y: ledgeProbe.Mul(fixed.Tan(m.def.MaxSlope)) + gap}
	top, ok := geom3d.Ray{From: beyond.Add(reach), To: beyond.Sub(reach)}.Cast(s.Outline, s.Transform)
	switch {
	case ok && top.Distance > 0 && top.Normal.Y >= max(m.level, hit.Normal.Y):
		ground.Normal = top.Normal
	case hit.Normal.Y < m.level:
		ground.Footing = Sliding
	}
	return ground
}

// fall moves a character that is not standing, and returns what it comes down on.
func (m *mover) fall(velocity *fixed.Vec3, gravity fixed.Vec3, tick fixed.Num) (ground Ground) {
	// The mean velocity of the tick makes a jump as high at any tick rate.
	motion := velocity.Add(gravity.Scale(tick / 2)).Scale(tick)
	*velocity = velocity.Add(gravity.Scale(tick))
	var met planes
	for range maxSlides {
		rest, hit, blocked := m.advance(motion)
		if !blocked {
			break
		}
		met.add(hit.Normal)
		if under := m.groundAt(hit); under.Footing == Sliding || under.Footing == Standing && velocity.Y <= 0 {
			ground = under
		}
		if ground.Footing == Sliding && velocity.Y <= 0 && met.wedged() {
			ground = wedgedOn(hit)
		}
		if ground.Footing == Standing {
			break
		}
		motion, *velocity = met.deflect(rest), met.deflect(*velocity)
	}
	return ground
}

package character

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

const (
	// gap is the room that a move leaves between the capsule and what it meets.
	gap = fixed.One / 2048
	// maxSlides is how many surfaces one motion may be turned by.
	maxSlides = 5
)

type scratch struct {
	shapes    []physics3d.ShapeID
	manifolds []geom3d.Manifold
}

// mover moves a capsule through the world, never into anything.
type mover struct {
	world   *physics3d.World
	def     *Def
	scratch *scratch
	self    physics3d.BodyID
	passing carrier // which is ignored, with all that it carries
	capsule geom3d.Shape
	level   fixed.Num // the least Y of a normal that it can stand on
	feet    fixed.Vec3
}

func newMover(w *physics3d.World, c *Character) mover {
	return mover{
		world: w, def: &c.Def, scratch: &c.scratch, self: c.Body, capsule: c.Def.capsule(),
		level: fixed.Cos(c.Def.MaxSlope) - fixed.One>>16, feet: c.Position,
	}
}

func (m *mover) at() geom3d.Transform { return geom3d.At(m.feet.Add(fixed.Vec3{Y: m.def.Height / 2})) }

// obstacles calls visit with each shape in some bounds that stops the character.
func (m *mover) obstacles(bounds geom3d.Bounds, visit func(physics3d.ShapeID, physics3d.Shape)) {
	m.scratch.shapes = m.world.InBounds(m.scratch.shapes[:0], bounds, physics3d.QueryFilter{Skip: m.self})
	for _, id := range m.scratch.shapes {
		if s := m.world.Shape(id); m.def.Filter.Collides(s.Filter) && !m.passing.carries(m, s.Body) {
			visit(id, s)
		}
	}
}

// cast returns the first thing that the capsule would run into.
func (m *mover) cast(motion fixed.Vec3) (first physics3d.Hit, found bool) {
	at := m.at()
	m.obstacles(m.capsule.Bounds(at).Sweep(motion), func(id physics3d.ShapeID, s physics3d.Shape) {
		hit, ok := geom3d.CastAhead(m.capsule, at, motion, s.Outline, s.Transform)
		if ok && (!found || hit.Distance < first.Distance) {
			first, found = physics3d.Hit{Hit: hit, Shape: id, Body: s.Body}, true
		}
	})
	return first, found
}

// advance moves along motion until something is in the way, and returns the rest of the motion.
func (m *mover) advance(motion fixed.Vec3) (rest fixed.Vec3, hit physics3d.Hit, blocked bool) {
	if motion.Within(fixed.Vec3{}, gap/64) {
		return fixed.Vec3{}, hit, false
	}
	hit, blocked = m.cast(motion)
	if !blocked {
		m.feet = m.feet.Add(motion)
		return fixed.Vec3{}, hit, false
	}
	direction := motion.Normalize()
	closing := max(-direction.Dot(hit.Normal), fixed.One/8)
	gone := direction.Scale(max(hit.Distance-gap.Div(closing), 0))
	m.feet = m.feet.Add(gone)
	return motion.Sub(gone), hit, true
}

// glide moves along motion, and along whatever that meets.
func (m *mover) glide(motion fixed.Vec3) {
	var met planes
	for range maxSlides {
		rest, hit, blocked := m.advance(motion)
		if !blocked {
			return
		}
		met.add(hit.Normal)
		motion = met.deflect(rest)
	}
}

// escape takes the capsule out of what has moved into it. The way out is cast
// like any other, so being crushed does not force it through a wall.
func (m *mover) escape() (moved bool) {
	for range maxSlides {
		pose := m.at().Pose()
		var depth fixed.Num
		var out fixed.Vec3
		m.obstacles(m.capsule.PosedBounds(&pose), func(_ physics3d.ShapeID, s physics3d.Shape) {
			other := s.Transform.Pose()
			m.scratch.manifolds = geom3d.Collide(m.scratch.manifolds[:0], &s.Outline, &other, &m.capsule, &pose, 0)
			for _, manifold := range m.scratch.manifolds {
				for _, p := range manifold.Points[:manifold.Count] {
					if -p.Separation > depth {
						depth, out = -p.Separation, manifold.Normal
					}
				}
			}
		})
		if depth < gap/8 {
			break
		}
		if out.Y >= m.level {
			depth, out = depth.Div(out.Y), up // so that it does not creep down a slope
		}
		m.glide(out.Scale(depth + gap))
		moved = true
	}
	return moved
}

// planes is the normals of the surfaces that a motion has met.
type planes struct {
	normals [2 * maxSlides]fixed.Vec3
	count   int
}

func (p *planes) add(normal fixed.Vec3) {
	p.normals[p.count] = normal
	p.count++
}

// deflect returns the nearest motion that enters none of the planes.
func (p *planes) deflect(motion fixed.Vec3) fixed.Vec3 {
	if p.allow(motion) {
		return motion
	}
	normals := p.normals[:p.count]
	for _, n := range normals {
		// Leaning away a little keeps the next cast from grazing the same surface.
		into := motion.Dot(n)
		if along := motion.Sub(n.Scale(into + into/1024)); into < 0 && p.allow(along) {
			return along
		}
	}
	var best fixed.Vec3
	for i, n := range normals {
		for _, other := range normals[:i] {
			crease := n.Cross(other)
			if crease.Within(fixed.Vec3{}, fixed.One>>12) {
				continue
			}
			crease = crease.Normalize()
			if along := crease.Scale(motion.Dot(crease)); p.allow(along) && along.Dot(motion) > best.Dot(motion) {
				best = along
			}
		}
	}
	return best
}

func (p *planes) allow(motion fixed.Vec3) bool {
	slack := motion.Len()>>20 + 4
	return !slices.ContainsFunc(p.normals[:p.count], func(n fixed.Vec3) bool { return motion.Dot(n) < -slack })
}

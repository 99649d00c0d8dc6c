package physics3d

import (
	"math"
	"math/bits"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

const maxPoints = 4

// The rows of a contact are the ways in which it resists motion. One for each
// point comes first.
const (
	rubRow      = maxPoints + iota // and the next: sliding along the two tangents
	_                              //
	twistRow                       // turning about the normal
	rollRow                        // and the next: turning about the two tangents
	_                              //
	contactRows                    // their number
)

// contact is two shapes within margin of each other, or a shape inside a sensor.
// It is most of a snapshot, so it holds only what the solver needs. Its points
// are given in its frame: the normal and the tangents that setAround finds.
type contact struct {
	A, B   int32  // shapes; the contact moves with A's body
	Normal packed // from A to B, in the coordinates of A's body
	Depth  int32  // from A's centre to the points, along the normal
	Points [maxPoints]contactPoint
	// Impulses are what the last substep applied, divided by the pair's reduced
	// mass. That makes them speeds, whatever the bodies weigh.
	Impulses [contactRows]int32

	// How B's body lay in the coordinates of A's when the points were measured.
	Offset packed
	Turn   quat

	Count  uint8
	Hidden bool       // under the surface of which another contact is part
	Flags  shapeFlags // of either shape
}

// contactPoint has coordinates along the tangents, from A's centre.
type contactPoint struct{ U, V, Gap int32 }

const (
	// reuseDistance is how far two shapes may shift before their contact is
	// measured again. Until then the solver extrapolates its gaps.
	reuseDistance = margin / 4
	// sameFaceCosine is how alike two normals must be for impulses to carry over.
	sameFaceCosine = unitOne * 9 / 10
	// maxContactImpulse is the most that a contact keeps. The kernels take an eighth of it.
	maxContactImpulse = 1<<31 - 1
	farApart          = 2000 * metre
)

// pointSet has a bit for each of a contact's points.
type pointSet uint8

const allPoints pointSet = 1<<maxPoints - 1

func (s pointSet) has(point int) bool { return s>>point&1 != 0 }
func (s pointSet) count() int         { return bits.OnesCount8(uint8(s)) }

func (c *contact) key() rigid.PairKey { return rigid.KeyOf(c.A, c.B) }

func (c *contact) solid() bool { return c.Flags&sensor == 0 }

func (c *contact) points() pointSet { return 1<<c.Count - 1 }

// pressure returns the sum of the points' impulses.
func (c *contact) pressure() int64 {
	return int64(c.Impulses[0]) + int64(c.Impulses[1]) + int64(c.Impulses[2]) + int64(c.Impulses[3])
}

// release forgets the impulses of some points.
func (c *contact) release(points pointSet) {
	for point := range maxPoints {
		if points.has(point) {
			c.Impulses[point] = 0
		}
	}
	if c.pressure() == 0 {
		c.Impulses = [contactRows]int32{}
	}
}

// measuredGap returns the narrowest of the gaps, as they were measured.
func (c *contact) measuredGap() int64 {
	least := c.Points[0].Gap
	for _, p := range c.Points[:c.Count] {
		least = min(least, p.Gap)
	}
	return int64(least)
}

// placement is how a contact now lies in the world.
type placement struct {
	a, b    int32 // bodies
	frame   mat   // the tangents and the normal
	apart   vec   // from A's centre to B's, in the frame
	gaps    [maxPoints]int64
	nearest int64 // of the gaps
}

// touch is a contact and its placement.
type touch struct {
	*contact
	*placement
}

// ownTouch is a touch that is in no list of the world's.
type ownTouch struct {
	contact   contact
	placement placement
}

func (t *ownTouch) touch() touch { return touch{&t.contact, &t.placement} }

// drift returns how B's body has moved and turned against A's since the contact was measured.
func (c *contact) drift(a, b *pose) (moved, turned vec) {
	offset := a.basis.unrotate(narrowVec(b.center.Sub(a.center)))
	return offset.sub(c.Offset.vec()), a.rotation.inverse().mul(b.rotation).mul(c.Turn.inverse()).turn()
}

// place finds the frame, and extrapolates the gaps by a drift.
func (t touch) place(a *pose, moved, turned vec) {
	var local mat
	local.setAround(t.Normal.vec())
	t.frame = mat{a.basis.rotate(local.x), a.basis.rotate(local.y), a.basis.rotate(local.z)}
	t.apart = local.unrotate(t.Offset.vec().add(moved))
	opened, aboutU, aboutV := local.z.dot(moved), local.x.dot(turned), local.y.dot(turned)
	t.nearest = farApart
	for i, p := range t.Points[:t.Count] {
		gap := int64(p.Gap) + opened + shift(aboutU*(int64(p.V)-t.apart.y)-aboutV*(int64(p.U)-t.apart.x), unitBits)
		t.gaps[i], t.nearest = gap, min(t.nearest, gap)
	}
}

// placeAt is place for two poses.
func (t touch) placeAt(a, b *pose) {
	moved, turned := t.drift(a, b)
	t.place(a, moved, turned)
}

// speeds returns how fast the gaps grow when the bodies move so.
func (t touch) speeds(a, b *pose, va, vb motion) (speeds [maxPoints]int64) {
	spin := func(p *pose, swirl packed) (aboutU, aboutV int64) {
		if swirl == (packed{}) {
			return 0, 0
		}
		spin := p.spin(swirl.vec()).scale(1, spinBits-lengthBits).clamp(unitOne)
		return t.frame.x.dot(spin), t.frame.y.dot(spin)
	}
	parting := t.frame.z.dot(vb.linear.vec().sub(va.linear.vec()))
	au, av := spin(a, va.swirl)
	bu, bv := spin(b, vb.swirl)
	for i, p := range t.Points[:t.Count] {
		u, v := int64(p.U), int64(p.V)
		speeds[i] = parting + shift(bu*(v-t.apart.y)-bv*(u-t.apart.x)-au*v+av*u, lengthBits)
	}
	return speeds
}

// within returns the points whose gaps are at most so much more than the least, or than zero.
func (t touch) within(tolerance int64) (points pointSet) {
	for i, gap := range t.gaps[:t.Count] {
		if gap <= max(t.nearest, 0)+tolerance {
			points |= 1 << i
		}
	}
	return points
}

// patch returns the middle of some points, in the frame and from A's centre, and
// how far they are from it. Friction acts there.
func (t touch) patch(points pointSet) (middle vec, radius int64) {
	var spread int64
	first := t.Points[bits.TrailingZeros8(uint8(points))%maxPoints]
	for i, p := range t.Points[:t.Count] {
		if points.has(i) {
			u, v := int64(p.U-first.U), int64(p.V-first.V)
			middle.x, middle.y, spread = middle.x+u, middle.y+v, spread+u*u+v*v
		}
	}
	share := [...]int64{0, 1 << 16, 1 << 15, 1 << 16 / 3, 1 << 14}[points.count()]
	middle = middle.scale(share, 16)
	if spread > 0 {
		radius = root(max(spread>>16*share-middle.x*middle.x-middle.y*middle.y, 0))
	}
	return vec{middle.x + int64(first.U), middle.y + int64(first.V), int64(t.Depth)}, radius
}

// set fills a touch from a manifold between two poses.
func (t touch) set(m *geom3d.Manifold, a, b *pose) {
	var local mat
	local.setAround(a.basis.unrotate(narrowUnit(m.Normal)))
	offset := a.basis.unrotate(narrowVec(b.center.Sub(a.center)))
	t.Normal, t.Offset, t.Turn, t.Count = local.z.pack(), offset.pack(), a.rotation.inverse().mul(b.rotation), uint8(m.Count)
	t.frame = mat{a.basis.rotate(local.x), a.basis.rotate(local.y), narrowUnit(m.Normal)}
	t.apart, t.nearest = local.unrotate(offset), math.MaxInt64
	for i := range m.Points[:m.Count] {
		at, gap := narrowVec(m.Points[i].Position.Sub(a.center)), clamp(narrow(m.Points[i].Separation), farApart)
		t.Points[i], t.gaps[i] = contactPoint{int32(t.frame.x.dot(at)), int32(t.frame.y.dot(at)), int32(gap)}, gap
		if gap < t.nearest {
			t.Depth, t.nearest = int32(t.frame.z.dot(at)), gap
		}
	}
}

// lead moves the points to where their levers on B, which is round, will be in a time.
func (t touch) lead(b *pose, radius, seconds int64) {
	turn := t.frame.unrotate(turnIn(b.spin(b.Swirl.vec()), seconds))
	for i := range t.Points[:t.Count] {
		p := &t.Points[i]
		core := vec{int64(p.U), int64(p.V), int64(t.Depth) + t.nearest/2 + radius}.sub(t.apart)
		moved := turn.cross(core)
		p.U, p.V = p.U+int32(moved.x), p.V+int32(moved.y)
	}
}

// inherit starts the solver from where it ended with an earlier contact. Each of
// that one's points passes its impulse to the nearest new point.
func (c *contact) inherit(old *contact) {
	var was, now mat
	was.setAround(old.Normal.vec())
	now.setAround(c.Normal.vec())
	// These rows turn the old frame's coordinates into the new frame's.
	toU, toV := was.unrotate(now.x), was.unrotate(now.y)
	for i, p := range old.Points[:old.Count] {
		if old.Impulses[i] == 0 {
			continue
		}
		at := vec{int64(p.U), int64(p.V), int64(old.Depth)}
		u, v := toU.dot(at), toV.dot(at)
		nearest, least := 0, int64(math.MaxInt64)
		for k, q := range c.Points[:c.Count] {
			if distance := abs(int64(q.U)-u) + abs(int64(q.V)-v); distance < least {
				nearest, least = k, distance
			}
		}
		c.Impulses[nearest] = int32(min(int64(c.Impulses[nearest])+int64(old.Impulses[i]), maxContactImpulse))
	}
	for _, row := range [...]int{rubRow, rollRow} {
		impulse := vec{x: int64(old.Impulses[row]), y: int64(old.Impulses[row+1])}
		c.Impulses[row], c.Impulses[row+1] = int32(clamp(toU.dot(impulse), maxContactImpulse)), int32(clamp(toV.dot(impulse), maxContactImpulse))
	}
	c.Impulses[twistRow] = old.Impulses[twistRow]
}

// material is how a pair of shapes resists sliding and turning.
type material struct {
	friction, rolling fixed.Num32
	radius            int64 // at which rolling resistance acts
}

func materialOf(a, b *shape, bodyA, bodyB *body) material {
	return material{rigid.MixFriction(a.Friction, b.Friction), max(a.Rolling, b.Rolling), int64(min(bodyA.Thickness, bodyB.Thickness))}
}

// twistRadius returns the lever at which friction resists turning about the
// normal. Rolling resistance adds to it, so that a ball stops spinning too.
func (m material) twistRadius(patch int64) int64 {
	if m.rolling == 0 {
		return patch
	}
	return max(patch, m.radius*int64(m.rolling)/int64(max(m.friction, m.rolling)))
}

// dropContacts ends the contacts of shapes that are about to be removed.
func dropContacts(f *worldForm, removed func(shape int32) bool) {
	kept, last := 0, rigid.NoPair
	for i := range f.Contacts {
		c := &f.Contacts[i]
		if !removed(c.A) && !removed(c.B) {
			f.Contacts[kept] = *c
			kept++
			continue
		}
		if c.key() != last {
			f.Partings, last = appendEnding(f.Partings, f, c), c.key()
		}
		if c.solid() {
			f.owner(c.A).wakeIfAsleep()
			f.owner(c.B).wakeIfAsleep()
		}
	}
	f.Contacts = f.Contacts[:kept]
}

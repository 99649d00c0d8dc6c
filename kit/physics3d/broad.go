package physics3d

import (
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/internal/bvh"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// broadPhase proposes pairs of shapes. Whoever reads them tests the tight boxes,
// which depend on the state alone.
type broadPhase struct {
	current bool // whether the rest matches the form
	pairs   rigid.Pairs[point]
	tight   []box           // by shape, with room for a contact's margin
	jointed []rigid.PairKey // bodies that a joint keeps from colliding, ascending
	found   []int32         // by the last search
}

type (
	point = [3]fixed.Num
	box   = bvh.Box[point]
)

func pointOf(v fixed.Vec3) point { return point{v.X, v.Y, v.Z} }

func boxOf(b geom3d.Bounds) box { return box{Min: pointOf(b.Min), Max: pointOf(b.Max)} }

// swept returns what a box covers along a motion, with room on every side.
func swept(b box, motion vec, room int64) box {
	for axis, along := range pointOf(motion.wide()) {
		b.Min[axis] += min(along, 0) - widen(room)
		b.Max[axis] += max(along, 0) + widen(room)
	}
	return b
}

const (
	looseMargin = metre / 10
	// A loose box also covers 1/lookAhead of a second of motion.
	lookAhead = 12
)

// refresh catches up with a form that was restored or loaded.
func (p *broadPhase) refresh(f *worldForm) {
	if p.current {
		return
	}
	p.current = true
	p.pairs.KeepOnly(f.Shapes.Read().Used)
	for slot := range int32(len(f.Bodies.Items)) {
		if f.Bodies.Used(slot) {
			p.refit(f, &f.Bodies.Items[slot])
		}
	}
	p.jointed = p.jointed[:0]
	for i := range f.Joints.Items {
		if j := &f.Joints.Items[i]; j.Kind != 0 && !j.Collide {
			p.jointed = append(p.jointed, rigid.KeyOf(j.A, j.B))
		}
	}
	slices.Sort(p.jointed)
}

// refit updates the boxes of a body's shapes.
func (p *broadPhase) refit(f *worldForm, b *body) {
	if !p.current {
		return
	}
	shapes := f.shapes()
	for len(p.tight) < len(shapes) {
		p.tight = append(p.tight, box{})
	}
	at := pose{body: b, stance: b.stance()}
	at.basis.setRotation(b.Rotation)
	for slot := b.FirstShape; slot != noShape; slot = shapes[slot].Next {
		p.tight[slot] = tightBox(&shapes[slot], &at)
		p.cover(slot, &shapes[slot], b, &p.tight[slot])
	}
}

func tightBox(s *shape, at *pose) box {
	located := at.locate(s)
	return boxOf(s.Outline.PosedBounds(&located).Grow(widen(margin / 2)))
}

// cover makes sure that a shape is found anywhere in a box.
func (p *broadPhase) cover(slot int32, s *shape, b *body, covered *box) {
	owner := rigid.Owner{Body: s.Body, Static: b.Kind == Static}
	switch {
	case p.pairs.Covers(slot, owner, covered):
	case owner.Static:
		p.pairs.Place(slot, owner, *covered)
	default:
		p.pairs.Place(slot, owner, swept(*covered, b.Velocity.vec().times(unitOne/lookAhead), looseMargin))
	}
}

// interact reports whether two shapes of different bodies push or sense each other.
func (p *broadPhase) interact(f *worldForm, a, b *shape) bool {
	if !a.Filter.Collides(b.Filter) {
		return false
	}
	kind := max(f.Bodies.Items[a.Body].Kind, f.Bodies.Items[b.Body].Kind)
	if a.is(sensor) || b.is(sensor) {
		return kind != Static && a.is(sensor) != b.is(sensor)
	}
	_, jointed := slices.BinarySearch(p.jointed, rigid.KeyOf(a.Body, b.Body))
	return kind == Dynamic && !jointed
}

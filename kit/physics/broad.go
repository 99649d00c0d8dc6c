package physics

import (
	"math"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/internal/bvh"
	"github.com/lockstep/lockstep/kit/internal/rigid"
)

// broadPhase proposes pairs of shapes. Whoever reads them tests the tight boxes,
// which depend on the state alone.
type broadPhase struct {
	current bool // whether the rest matches the form
	pairs   rigid.Pairs[plane]
	tight   []geom.Box      // by shape
	jointed []rigid.PairKey // bodies that a joint keeps from colliding, ascending
	found   []int32         // by the last search
}

type plane = [2]fixed.Num

func inTree(b geom.Box) bvh.Box[plane] {
	return bvh.Box[plane]{Min: plane{b.Min.X, b.Min.Y}, Max: plane{b.Max.X, b.Max.Y}}
}

const (
	looseMargin = fixed.One / 10
	// A loose box also covers 1/lookAhead of a second of motion.
	lookAhead = 8
)

// refresh catches up with a form that was restored or loaded.
func (p *broadPhase) refresh(f *worldForm) {
	if p.current {
		return
	}
	p.current = true
	p.pairs.KeepOnly(f.Geometry.Read().Shapes.Used)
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
		p.tight = append(p.tight, geom.Box{})
	}
	for slot := b.FirstShape; slot != noShape; slot = shapes[slot].Next {
		p.tight[slot] = f.part(&shapes[slot]).tightBox(b)
		p.cover(slot, &shapes[slot], b, p.tight[slot])
	}
}

// cover makes sure that a shape is found anywhere in a box.
func (p *broadPhase) cover(slot int32, s *shape, b *body, box geom.Box) {
	owner, covered := rigid.Owner{Body: s.Body, Static: b.Kind == Static}, inTree(box)
	if p.pairs.Covers(slot, owner, &covered) {
		return
	}
	if velocity := b.Velocity.vec(); !owner.Static {
		box = box.Grow(looseMargin).Sweep(vec{velocity.x / lookAhead, velocity.y / lookAhead}.wide())
	}
	p.pairs.Place(slot, owner, inTree(box))
}

// searchBox returns the part of a box that lies in supported space.
func searchBox(b geom.Box) bvh.Box[plane] {
	limit := func(x fixed.Num) fixed.Num { return fixed.Clamp(x, -geom.MaxCoordinate, geom.MaxCoordinate) }
	return bvh.Box[plane]{Min: plane{limit(b.Min.X), limit(b.Min.Y)}, Max: plane{limit(b.Max.X), limit(b.Max.Y)}}
}

// interact reports whether two shapes of different bodies push or sense each other.
func (p *broadPhase) interact(f *worldForm, a, b *shape) bool {
	if !a.Filter.collides(b.Filter) {
		return false
	}
	kind := max(f.Bodies.Items[a.Body].Kind, f.Bodies.Items[b.Body].Kind)
	if a.is(sensor) || b.is(sensor) {
		return kind != Static && a.is(sensor) != b.is(sensor)
	}
	_, jointed := slices.BinarySearch(p.jointed, rigid.KeyOf(a.Body, b.Body))
	return kind == Dynamic && !jointed
}

// tightBox bounds the shape, with room for a contact's margin.
func (p part) tightBox(b *body) geom.Box {
	rotation, center := b.Rotation.vec(), b.LocalCenter.vec()
	low, high := vec{math.MaxInt64, math.MaxInt64}, vec{math.MinInt64, math.MinInt64}
	for _, v := range p.vertices {
		at := v.Point.vec().sub(center).rotate(rotation)
		low, high = vec{min(low.x, at.x), min(low.y, at.y)}, vec{max(high.x, at.x), max(high.y, at.y)}
	}
	room := vec{int64(p.Radius) + margin/2, int64(p.Radius) + margin/2}
	return geom.Box{Min: b.Center.Add(low.sub(room).wide()), Max: b.Center.Add(high.add(room).wide())}
}

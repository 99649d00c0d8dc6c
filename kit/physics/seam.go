package physics

// A shape that rests on a floor is sunk in it a little. Where the floor is made
// of several shapes, it would meet the side or the corner of the next one, which
// is not on the floor's surface at all. Such a contact is turned to face the
// same way as the floor.

// flush is how far a shape may stand out of a surface and still be part of it.
const flush = metre / 5000

// seam is a contact as seen from one of its shapes.
type seam struct {
	*contact
	own, other int32
}

func (c *contact) from(own int32) seam { return seam{c, own, c.A + c.B - own} }

// toward returns the normal that leads from the own shape to the other.
func (s seam) toward() vec {
	if s.own == s.A {
		return s.Normal.vec()
	}
	return s.Normal.vec().neg()
}

// onOther returns a point on the other shape's surface, from the own body's centre.
func (s seam) onOther(point int) vec {
	at := s.place(int64(s.Points[point].Lever)).add(s.toward().times(int64(s.Points[point].Gap) / 2))
	if s.own == s.B {
		return at.sub(s.Offset.vec())
	}
	return at
}

// mayBeFloor reports whether a shape can be one of several that make a surface.
func (f *worldForm) mayBeFloor(slot int32) bool {
	s := &f.shapes()[slot]
	b := &f.Bodies.Items[s.Body]
	return b.Kind != Dynamic || b.FirstShape != slot || s.Next != noShape
}

// clipsCorner reports whether two faces meet by their very ends, as when a box
// slides from one loose crate onto the next.
func (c *contact) clipsCorner() bool {
	return c.Count == 2 && int64(c.Points[1].Lever)-int64(c.Points[0].Lever) < reuseDistance/2
}

// mayBeSeam reports whether a contact is worth comparing with the own shape's others.
func (f *worldForm) mayBeSeam(s seam) bool { return s.clipsCorner() || f.mayBeFloor(s.other) }

// rigid reports whether two shapes can't be pressed out of line with each other.
func (f *worldForm) rigid(first, second int32) bool {
	a, b := f.shapes()[first].Body, f.shapes()[second].Body
	return a == b || max(f.Bodies.Items[a].Kind, f.Bodies.Items[b].Kind) != Dynamic
}

// keepsPace reports whether a seam's other shape moves more like the floor than like the own shape.
func (f *worldForm) keepsPace(s, floor seam) bool {
	velocity := func(slot int32) vec { return f.Bodies.Items[f.shapes()[slot].Body].Velocity.vec() }
	other := velocity(s.other)
	return 2*other.sub(velocity(floor.other)).manhattan() <= other.sub(velocity(s.own)).manhattan()
}

// sameFloor reports whether two contacts of one shape might be with parts of one surface.
func (f *worldForm) sameFloor(s, floor seam) bool {
	return (f.rigid(s.other, floor.other) || s.clipsCorner() && !floor.clipsCorner() && f.keepsPace(s, floor)) &&
		s.other != floor.other && s.toward().dot(floor.toward()) > -sameFaceCosine &&
		abs(s.toward().cross(floor.toward())) > parallelSine
}

// smooth turns a contact to face as the floor does, if it lies under the floor's
// surface. Both were measured just now, with the other shape's body at the given pose.
func smooth(w *World, s, floor seam, other *body) {
	if floor.Count == 0 || s.gap() < floor.gap()-flush/2 {
		return
	}
	down, step := floor.toward(), int64(flush)
	if !w.form.rigid(s.other, floor.other) { // the part that bears the load has sunk a little
		step = max(step, smallShift(&w.form.Bodies.Items[w.form.shapes()[s.own].Body], other)/4)
	}
	surface := min(down.dot(floor.onOther(0)), down.dot(floor.onOther(int(floor.Count)-1)))
	if min(down.dot(s.onOther(0)), down.dot(s.onOther(int(s.Count)-1))) < surface-step {
		return
	}
	// A shape that rises out of the floor has real faces. Only its foot is hidden.
	p, rotation, center := w.form.part(&w.form.shapes()[s.other]), other.Rotation.vec(), s.Offset.vec()
	if s.own == s.B {
		center = center.neg()
	}
	w.narrow.hulls[0].set(p)
	top := down.dot(center) + w.narrow.hulls[0].heightAbove(other.LocalCenter.vec(), down.unrotate(rotation)) - int64(p.Radius)
	if top < surface-step && (s.loaded() || w.narrow.hulls[0].hasFace(s.toward().neg().unrotate(rotation))) {
		return
	}
	// It moves to the floor's nearer point too, or it would lift a wheel by its front.
	at, normal := floor.onOther(0), down
	if last := floor.onOther(int(floor.Count) - 1); last.sub(s.onOther(0)).manhattan() < at.sub(s.onOther(0)).manhattan() {
		at = last
	}
	if s.own == s.B {
		at, normal = at.add(s.Offset.vec()), normal.neg()
	}
	s.Points = [2]contactPoint{{Lever: int32(at.cross(normal)), Gap: int32(s.gap()), Impulse: s.Points[0].Impulse}}
	s.Normal, s.Depth, s.Count = normal.pack(), int32(normal.dot(at)), 1
}

func (h *hull) hasFace(normal vec) bool {
	for _, own := range h.normals[:h.count] {
		if own.dot(normal) > 0 && abs(own.cross(normal)) <= parallelSine {
			return true
		}
	}
	return false
}

// smoothSeams smooths a contact that was just measured by the others of each of its shapes.
func smoothSeams(w *World, c *contact, foresight int64) {
	shapes, bodies := w.form.shapes(), w.form.Bodies.Items
	for _, s := range [...]seam{c.from(c.A), c.from(c.B)} {
		if !w.form.mayBeSeam(s) {
			continue
		}
		for l := range w.graph.linksOf(w, shapes[s.own].Body) {
			if w.form.jointOf(l) != nil {
				break
			}
			if old := &w.form.Contacts[l]; (old.A == s.own || old.B == s.own) && w.form.sameFloor(s, old.from(s.own)) {
				floor := contact{A: old.A, B: old.B}
				w.narrow.measureAhead(&w.form, &floor, foresight)
				other := bodies[shapes[s.other].Body].ahead(foresight)
				smooth(w, s, floor.from(s.own), &other)
			}
		}
	}
}

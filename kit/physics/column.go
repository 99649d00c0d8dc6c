package physics

import "github.com/lockstep/lockstep/kit/internal/rigid"

// isCentred reports whether a body's centre lies in line with the middle three
// quarters of a contact with two points.
func (c *contact) isCentred() bool {
	first, last := int64(c.Points[0].Lever), int64(c.Points[1].Lever)
	middle, reach := first+last, (last-first)*3>>2
	return abs(middle) < reach || abs(middle-2*c.Offset.vec().cross(c.Normal.vec())) < reach
}

// noteBearing lists a centred contact as part of a possible column, if it is level.
func noteBearing(w *World, l link, sag int64) {
	s, c, h, bodies := &w.solver, &w.form.Contacts[l], &w.solver.holds[l], w.form.Bodies.Items
	normal, weight := c.Normal.vec(), s.movers[h.a].gain().add(s.movers[h.b].gain())
	down := normal.dot(weight)
	if abs(down) <= 4*abs(normal.cross(weight)) {
		return
	}
	b := rigid.Bearing{
		Link: l, Lower: h.a, Upper: h.b, Sag: sag,
		HalfWidth: (int64(c.Points[1].Lever) - int64(c.Points[0].Lever)) / 2, Rise: c.Offset.vec().dot(normal),
	}
	if down > 0 {
		b.Lower, b.Upper = h.b, h.a
	}
	b.Grounded = bodies[b.Lower].Kind != Dynamic
	if bodies[b.Upper].Kind == Dynamic {
		s.columns.Bearings = append(s.columns.Bearings, b)
	}
}

// findColumns returns the columns that would buckle on soft contacts, and marks those contacts.
func findColumns(w *World) []rigid.Column {
	columns := w.solver.columns.Find(len(w.form.Bodies.Items))
	for _, column := range columns {
		for _, l := range column.Links {
			w.solver.holds[l].columnSag = int32(min(column.Sag, maxSag))
		}
	}
	return columns
}

// addColumn makes a group of a column's contacts, apart from those that are in one already.
func (k *linkage) addColumn(w *World, column rigid.Column) {
	k.found = k.found[:0]
	for _, l := range column.Links {
		if !k.taken[l] {
			k.found = append(k.found, l)
		}
	}
	if len(k.found)*minPasses <= groupWork && !isTangled(w, k.found) {
		k.addFound(w, min(column.Sag, maxSag))
	}
}

package physics

import (
	"iter"

	"github.com/lockstep/lockstep/kit/internal/rigid"
)

type link = rigid.Link

func (f *worldForm) jointLink(slot int) link { return link(len(f.Contacts) + slot) }
func (f *worldForm) jointSlot(l link) int32  { return int32(l) - int32(len(f.Contacts)) }

// jointOf returns nil for a contact.
func (f *worldForm) jointOf(l link) *joint {
	if slot := f.jointSlot(l); slot >= 0 {
		return &f.Joints.Items[slot]
	}
	return nil
}

// graph lists each body's solid contacts and joints. It is built when a
// round first needs it.
type graph struct {
	rigid.Graph
	current bool
}

// endsOf returns the bodies of a link.
func endsOf(w *World, l link) (a, b int32) {
	if j := w.form.jointOf(l); j != nil {
		return j.A, j.B
	}
	return w.solver.holds[l].a, w.solver.holds[l].b
}

func (g *graph) build(f *worldForm, holds []hold) {
	g.current = true
	g.Reset(len(f.Bodies.Items), f.jointLink(len(f.Joints.Items)))
	for slot := len(f.Joints.Items) - 1; slot >= 0; slot-- {
		if j := &f.Joints.Items[slot]; j.Kind != 0 {
			g.Prepend(f.jointLink(slot), j.A, j.B)
		}
	}
	for i := len(holds) - 1; i >= 0; i-- {
		if h := &holds[i]; h.solid {
			g.Prepend(link(i), h.a, h.b)
		}
	}
}

// linksOf yields a dynamic body's links in ascending order.
func (g *graph) linksOf(w *World, slot int32) iter.Seq[link] {
	return func(yield func(link) bool) {
		if w.form.Bodies.Items[slot].Kind != Dynamic {
			return
		}
		if !g.current {
			g.build(&w.form, w.solver.holds)
		}
		for at := g.First(slot); at != 0 && yield(at.Link()); {
			at = g.Next(at)
		}
	}
}

package vet

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// A visit is a node that the simulation reaches, with the shortest way there.
type visit struct {
	node *node
	in   *summary
	from *visit
	at   site // where from refers to the node
}

// A trail is a hazard, and the visit that came upon it.
type trail struct {
	hazard
	visit *visit
}

// trace returns the hazards that the roots of one package reach, and that
// package's changes to variables on which an imported simulation relies.
func (p *program) trace(here *summary) (trails []trail) {
	for _, mistake := range here.Mistakes {
		trails = append(trails, trail{mistake, &visit{node: new(node), in: here}})
	}
	changes := make(map[symbol]site)
	var importedRoots []symbol
	for _, path := range slices.Sorted(maps.Keys(p.Packages)) {
		in := p.Packages[path]
		for _, change := range slices.Backward(in.Changes) {
			changes[change.To] = change.At
		}
		if in != here {
			importedRoots = append(importedRoots, in.Roots...)
		}
	}

	own := p.reach(here.Roots)
	for _, v := range own.order {
		for _, h := range v.node.Hazards {
			trails = append(trails, trail{h, v})
		}
		for _, use := range v.node.Uses {
			if change, changed := changes[use.To]; changed && p.node(use.To) != nil && !p.node(use.To).Allowed {
				trails = append(trails, trail{hazard{At: use.At, Message: fmt.Sprintf(
					"%s is a mutable global, changed at %s; keep it in the game's state", p.node(use.To).Label, brief(change))}, v})
			}
		}
	}

	imported := p.reach(importedRoots)
	for _, change := range here.Changes {
		if v := imported.visits[change.To]; v != nil && v.from != nil && v.in != here && !v.node.Allowed && own.visits[change.To] == nil {
			trails = append(trails, trail{hazard{At: change.At, Message: fmt.Sprintf(
				"this changes the global %s, which the simulation uses at %s; make it a setting, or keep it in the game's state",
				v.node.Label, brief(v.at))}, &visit{node: new(node), in: here}})
		}
	}
	return trails
}

// A walk visits nodes breadth first. A call through an interface reaches the
// matching method of each type that some visited node handles.
type walk struct {
	program *program
	visits  map[symbol]*visit
	order   []*visit
	types   []symbol
	handled map[symbol]bool
}

func (p *program) reach(roots []symbol) *walk {
	w := &walk{program: p, visits: make(map[symbol]*visit), handled: make(map[symbol]bool)}
	for _, root := range roots {
		w.add(root, nil, site{})
	}
	for next := 0; next < len(w.order); w.dispatch() {
		for ; next < len(w.order); next++ {
			v := w.order[next]
			for _, use := range v.node.Uses {
				w.add(use.To, v, use.At)
			}
			for _, t := range v.node.Types {
				if !w.handled[t] {
					w.handled[t], w.types = true, append(w.types, t)
				}
			}
		}
	}
	return w
}

func (w *walk) add(s symbol, from *visit, at site) {
	if n := w.program.node(s); n != nil && w.visits[s] == nil {
		w.visits[s] = &visit{n, w.program.Packages[s.Package], from, at}
		w.order = append(w.order, w.visits[s])
	}
}

func (w *walk) dispatch() {
	for _, v := range w.order {
		for _, call := range v.node.Dispatches {
			for _, t := range w.types {
				methods := w.program.Packages[t.Package].Methods[t.Name]
				lacks := func(name string) bool { return methods[name] == symbol{} }
				if !slices.ContainsFunc(call.Interface, lacks) {
					w.add(methods[call.Method], v, call.At)
				}
			}
		}
	}
}

// finding places a trail at its last site in a package that is shown.
func (t trail) finding(shown func(*summary) bool) Finding {
	f := Finding{Message: t.Message, edits: t.Edits}
	at := t.At
	for v := t.visit; !shown(v.in) && v.from != nil; v = v.from {
		at, f.indirect, f.edits = v.at, true, nil
	}
	if f.indirect {
		f.Message = brief(t.At) + ": " + f.Message
	}
	f.Position, f.pos = at.Position, at.pos
	for v := t.visit; v != nil; v = v.from {
		if v.node.Label != "" {
			f.Chain = append(f.Chain, v.node.Label)
		}
	}
	slices.Reverse(f.Chain)
	return f
}

// brief spells a site as folder/file:line.
func brief(s site) string {
	folder, file := filepath.Split(s.Position.Filename)
	return fmt.Sprintf("%s/%s:%d", filepath.Base(folder), file, s.Position.Line)
}

func comparePositions(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Position.Filename, b.Position.Filename), cmp.Compare(a.Position.Offset, b.Position.Offset))
}

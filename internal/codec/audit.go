package codec

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unsafe"
)

// A Flaw is something in a state that breaks the rules by which it is saved and hashed.
type Flaw struct {
	Path, Problem string
}

func (f Flaw) String() string { return f.Path + " " + f.Problem }

const maxFlaws = 20

// Audit looks in v for NaNs, cycles, memory that two fields share, and writes that went round a
// Tracked or into an Immutable. If other is not nil, it is a separately made state with which v must
// share no memory either.
func (p *Plan) Audit(v, other any) []Flaw {
	a := auditor{visiting: map[visit]bool{}, frozen: map[unsafe.Pointer]bool{}, holds: map[*node]bool{}}
	for _, root := range []any{v, other} {
		if root != nil {
			a.own(p.address(root), p.root.size)
			a.walk(p.cursor(root))
		}
		a.foreign = true
	}
	a.findSharing()
	return a.flaws
}

type visit struct {
	node *node
	at   unsafe.Pointer
}

// A region is memory that one pointer, slice or map owns.
type region struct {
	start              unsafe.Pointer
	size               uintptr
	path               *trail
	foreign, immutable bool
}

// A trail is a path, linked from its end so that keeping it is cheap.
type trail struct {
	step
	parent *trail
}

func (t *trail) String() string {
	var labels []string
	for ; t != nil; t = t.parent {
		labels = append(labels, t.label())
	}
	slices.Reverse(labels)
	return shorten(joinPath(labels))
}

type auditor struct {
	path               *trail
	depth              int
	foreign, immutable bool
	cyclic             bool
	visiting           map[visit]bool // true while it is being walked
	frozen             map[unsafe.Pointer]bool
	holds              map[*node]bool
	regions            []region
	flaws              []Flaw
}

func (a *auditor) flaw(path *trail, problem string) {
	if len(a.flaws) < maxFlaws {
		a.flaws = append(a.flaws, Flaw{path.String(), problem})
	}
}

func (a *auditor) own(start unsafe.Pointer, size uintptr) {
	if start != nil && size > 0 {
		a.regions = append(a.regions, region{start, size, a.path, a.foreign, a.immutable})
	}
}

// matters reports whether a value of type n can have a flaw.
func (a *auditor) matters(n *node) bool {
	if n.width == variable || n.kind == kindFloat {
		return n.kind != kindString
	}
	holds, known := a.holds[n]
	if !known {
		holds = n.elem != nil && a.matters(n.elem) || slices.ContainsFunc(n.fields, func(f field) bool { return a.matters(f.node) })
		a.holds[n] = holds
	}
	return holds
}

func (a *auditor) within(s step, c cursor) {
	if a.matters(c.node) && (c.node.kind != kindFloat || math.IsNaN(c.node.at(c.at).Float())) {
		a.path = &trail{s, a.path}
		a.walk(c)
		a.path = a.path.parent
	}
}

// follow calls walk for the memory at an address that c holds, unless it has been there already.
func (a *auditor) follow(c cursor, at unsafe.Pointer, size uintptr, walk func()) {
	place := visit{c.node, at}
	open, seen := a.visiting[place]
	if open || a.depth == maxDepth {
		a.cyclic = true
		a.flaw(a.path, "is part of a cycle, or of a chain too long to save; link by index or id instead")
		return
	}
	a.own(at, size)
	if !seen && size > 0 {
		a.visiting[place], a.depth = true, a.depth+1
		walk()
		a.visiting[place], a.depth = false, a.depth-1
	}
}

func (a *auditor) walk(c cursor) {
	switch n := c.node; n.kind {
	case kindFloat:
		if math.IsNaN(n.at(c.at).Float()) && !a.foreign {
			a.flaw(a.path, "is NaN, whose bits differ between CPUs")
		}
	case kindStruct:
		c = c.scoped()
		for i, f := range n.fields {
			a.within(step{pattern: f.label()}, c.field(i))
		}
	case kindArray:
		a.rows(c)
	case kindSlice:
		s := (*slice)(c.at)
		a.follow(c, s.data, uintptr(s.cap)*n.elem.size, func() { a.rows(c) })
	case kindMap:
		if m := n.at(c.at); !m.IsNil() {
			a.follow(c, m.UnsafePointer(), 1, func() {
				for e, i := n.entries(c.at).sort(), 0; i < e.len(); i++ {
					a.within(step{pattern: "[*]", key: cursor{node: n.key, at: e.key(i)}}, cursor{node: n.elem, at: e.value(i)})
				}
			})
		}
	case kindPointer:
		if value := n.target(c.at); value != nil {
			a.follow(c, value, n.elem.size, func() { a.walk(cursor{n.elem, value, c.ids}) })
		}
	case kindForm:
		a.walk(cursor{n.elem, unsafe.Add(c.at, n.offset), c.ids})
	case kindTracked:
		a.remembered(cursor{n.elem, unsafe.Add(c.at, n.offset), c.ids}, n.mark(c.at).Hash(),
			"was written without a call to Write in that tick, so snapshots and hashes miss the change; "+
				"it is in a state.Tracked, as an ecs.Column is, and what Read returns is for reading only")
	case kindImmutable:
		if value := n.target(c.at); value != nil && !a.frozen[value] {
			outer := a.immutable
			a.frozen[value], a.immutable = true, true
			a.own(value, n.elem.size)
			a.remembered(cursor{node: n.elem, at: value}, n.frozenHash(c.at).Load(), "is an Immutable, but was written after Freeze")
			a.immutable = outer
		}
	}
}

func (a *auditor) rows(c cursor) {
	if !a.matters(c.node.elem) {
		return
	}
	rows, id := c.column(), c.rowIDs()
	for i := range rows.count {
		s := step{pattern: "[*]", row: i}
		if id != nil {
			s.key = id(i)
		}
		a.within(s, rows.row(i))
	}
}

// remembered walks a value whose hash may be remembered, and checks that hash.
func (a *auditor) remembered(c cursor, hash uint64, problem string) {
	before := len(a.flaws)
	a.walk(c)
	if hash != 0 && !a.cyclic && !a.foreign && len(a.flaws) == before {
		if _, actual := hashValue(nil, c.node, c.at, rehashing, 0); actual != hash {
			a.flaw(a.path, problem)
		}
	}
}

func (a *auditor) findSharing() {
	slices.SortStableFunc(a.regions, func(x, y region) int { return cmp.Compare(uintptr(x.start), uintptr(y.start)) })
	end := func(r region) uintptr { return uintptr(r.start) + r.size }
	var found []Flaw
	for i, furthest := 1, 0; i < len(a.regions); i++ {
		x, y := a.regions[furthest], a.regions[i]
		if end(y) > end(x) {
			furthest = i
		}
		if uintptr(y.start) >= end(x) || x.immutable && y.immutable || x.foreign && y.foreign {
			continue
		}
		if y.foreign || y.immutable {
			x, y = y, x
		}
		problem := "shares memory with " + x.path.String() + ", which a rollback would overwrite; give each its own (a slice owns its whole capacity)"
		if x.foreign {
			problem = "shares memory with another match, probably through a global; copy it, or wrap it in a state.Immutable"
		}
		found = append(found, Flaw{y.path.String(), problem})
	}
	slices.SortFunc(found, func(x, y Flaw) int { return strings.Compare(x.String(), y.String()) })
	found = slices.Compact(found)
	a.flaws = append(a.flaws, found[:min(len(found), maxFlaws-len(a.flaws))]...)
}

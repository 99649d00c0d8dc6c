package geom

import "github.com/lockstep/lockstep/kit/fixed"

// none is the index of no node. Node 0 is never used, so a zero tree is empty.
const none = 0

// tree is a bounding volume hierarchy, balanced by height. Its structure
// depends on the history of edits, so no result may depend on that structure.
type tree[ID Key] struct {
	nodes []node[ID]
	root  int32
	spare int32 // free nodes, linked through parent
}

type node[ID Key] struct {
	bounds   Box // for a leaf, its box with room to move
	children [2]int32
	parent   int32
	height   int32 // 0 for a leaf
	box      Box
	id       ID
}

func (t *tree[ID]) allocate() int32 {
	if t.spare == none {
		if len(t.nodes) == 0 {
			t.nodes = append(t.nodes, node[ID]{})
		}
		t.nodes = append(t.nodes, node[ID]{})
		return int32(len(t.nodes) - 1)
	}
	at := t.spare
	t.spare, t.nodes[at] = t.nodes[at].parent, node[ID]{}
	return at
}

func (t *tree[ID]) release(at int32) {
	t.nodes[at].parent, t.spare = t.spare, at
}

// place gives a leaf, which may be none, an id and a box, and returns the leaf.
func (t *tree[ID]) place(leaf int32, id ID, box Box) int32 {
	room := box.halfPerimeter() / 4
	if leaf == none {
		leaf, room = t.allocate(), 0 // many boxes never move
	} else if n := &t.nodes[leaf]; n.bounds.Encloses(box) && box.Grow(4*room).Encloses(n.bounds) {
		n.id, n.box = id, box
		return leaf
	} else {
		t.detach(leaf)
	}
	t.nodes[leaf] = node[ID]{bounds: box.Grow(room), box: box, id: id}
	t.attach(leaf)
	return leaf
}

func (t *tree[ID]) remove(leaf int32) {
	t.detach(leaf)
	t.release(leaf)
}

// attach pairs leaf with the leaf reached by always growing a box the least.
func (t *tree[ID]) attach(leaf int32) {
	if t.root == none {
		t.root = leaf
		return
	}
	bounds, sibling := t.nodes[leaf].bounds, t.root
	for t.nodes[sibling].height > 0 {
		children := t.nodes[sibling].children
		sibling = children[0]
		if t.cost(children[1], bounds) < t.cost(sibling, bounds) {
			sibling = children[1]
		}
	}
	branch := t.allocate()
	t.replace(sibling, branch)
	t.adopt(branch, sibling, leaf)
	t.repair(t.nodes[branch].parent)
}

// cost is the growth of a node's box on taking in another, plus a little of
// its size, so that of two boxes that need not grow the smaller wins.
func (t *tree[ID]) cost(at int32, bounds Box) fixed.Num {
	own := t.nodes[at].bounds
	grown := own.Union(bounds).halfPerimeter()
	return grown - own.halfPerimeter() + grown/4
}

func (t *tree[ID]) detach(leaf int32) {
	branch := t.nodes[leaf].parent
	if branch == none {
		t.root = none
		return
	}
	children := t.nodes[branch].children
	sibling := children[0] ^ children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	t.repair(t.nodes[sibling].parent)
}

// replace hangs successor where old hangs.
func (t *tree[ID]) replace(old, successor int32) {
	parent := t.nodes[old].parent
	t.nodes[successor].parent = parent
	switch {
	case parent == none:
		t.root = successor
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = successor
	default:
		t.nodes[parent].children[1] = successor
	}
}

func (t *tree[ID]) adopt(branch, left, right int32) {
	n, l, r := &t.nodes[branch], &t.nodes[left], &t.nodes[right]
	n.children, n.bounds, n.height = [2]int32{left, right}, l.bounds.Union(r.bounds), 1+max(l.height, r.height)
	l.parent, r.parent = branch, branch
}

// repair refits and rebalances each branch from at up to the root.
func (t *tree[ID]) repair(at int32) {
	for ; at != none; at = t.nodes[at].parent {
		short, tall := t.byHeight(at)
		if t.nodes[tall].height-t.nodes[short].height < 2 {
			t.adopt(at, short, tall)
			continue
		}
		lower, higher := t.byHeight(tall)
		t.adopt(tall, short, lower)
		t.adopt(at, tall, higher)
	}
}

func (t *tree[ID]) byHeight(branch int32) (short, tall int32) {
	children := t.nodes[branch].children
	if t.nodes[children[0]].height > t.nodes[children[1]].height {
		return children[1], children[0]
	}
	return children[0], children[1]
}

// region is what a query looks for: boxes that overlap bounds and pass keep,
// if that is set. Whatever encloses a box that passes must pass too.
type region struct {
	bounds Box
	keep   func(Box) bool
}

func (t *tree[ID]) collect(found []ID, at int32, r *region) []ID {
	n := &t.nodes[at]
	if n.height == 0 {
		if r.bounds.Overlaps(n.box) && (r.keep == nil || r.keep(n.box)) {
			found = append(found, n.id)
		}
		return found
	}
	for _, child := range n.children {
		if bounds := &t.nodes[child].bounds; r.bounds.Overlaps(*bounds) && (r.keep == nil || r.keep(*bounds)) {
			found = t.collect(found, child, r)
		}
	}
	return found
}

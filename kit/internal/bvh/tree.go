package bvh

import "github.com/lockstep/lockstep/kit/fixed"

// None is the index of no node. Node 0 is never used, so a zero Tree is empty.
const None = 0

// Key is the type of the ids in a tree: any integer.
type Key interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Tree is a bounding volume hierarchy, balanced by height. Its structure
// depends on the history of edits, so no result may depend on that structure.
type Tree[P Point, ID Key] struct {
	nodes []node[P, ID]
	root  int32
	spare int32 // free nodes, linked through parent
}

type node[P Point, ID Key] struct {
	bounds   Box[P] // for a leaf, its box with room to move
	children [2]int32
	parent   int32
	height   int32 // 0 for a leaf
	box      Box[P]
	id       ID
}

func (t *Tree[P, ID]) allocate() int32 {
	if t.spare == None {
		if len(t.nodes) == 0 {
			t.nodes = append(t.nodes, node[P, ID]{})
		}
		t.nodes = append(t.nodes, node[P, ID]{})
		return int32(len(t.nodes) - 1)
	}
	at := t.spare
	t.spare, t.nodes[at] = t.nodes[at].parent, node[P, ID]{}
	return at
}

func (t *Tree[P, ID]) release(at int32) {
	t.nodes[at].parent, t.spare = t.spare, at
}

// Place gives a leaf, which may be None, an id and a box, and returns the leaf.
// With room, the box can later move by that much and leave the tree as it is.
func (t *Tree[P, ID]) Place(leaf int32, id ID, box Box[P], room fixed.Num) int32 {
	if leaf == None {
		leaf, room = t.allocate(), 0 // many boxes never move
	} else {
		n, loosest := &t.nodes[leaf], box.grown(4*room)
		if n.bounds.Encloses(&box) && loosest.Encloses(&n.bounds) {
			n.id, n.box = id, box
			return leaf
		}
		t.detach(leaf)
	}
	t.nodes[leaf] = node[P, ID]{bounds: box.grown(room), box: box, id: id}
	t.attach(leaf)
	return leaf
}

// Remove deletes a leaf.
func (t *Tree[P, ID]) Remove(leaf int32) {
	t.detach(leaf)
	t.release(leaf)
}

// attach pairs leaf with the leaf reached by always growing a box the least.
func (t *Tree[P, ID]) attach(leaf int32) {
	if t.root == None {
		t.root = leaf
		return
	}
	bounds, sibling := &t.nodes[leaf].bounds, t.root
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
func (t *Tree[P, ID]) cost(at int32, bounds *Box[P]) fixed.Num {
	own := &t.nodes[at].bounds
	var both Box[P]
	both.setUnion(own, bounds)
	grown := both.girth()
	return grown - own.girth() + grown/4
}

func (t *Tree[P, ID]) detach(leaf int32) {
	branch := t.nodes[leaf].parent
	if branch == None {
		t.root = None
		return
	}
	children := t.nodes[branch].children
	sibling := children[0] ^ children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	t.repair(t.nodes[sibling].parent)
}

// replace hangs successor where old hangs.
func (t *Tree[P, ID]) replace(old, successor int32) {
	parent := t.nodes[old].parent
	t.nodes[successor].parent = parent
	switch {
	case parent == None:
		t.root = successor
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = successor
	default:
		t.nodes[parent].children[1] = successor
	}
}

func (t *Tree[P, ID]) adopt(branch, left, right int32) {
	n, l, r := &t.nodes[branch], &t.nodes[left], &t.nodes[right]
	n.children, n.height = [2]int32{left, right}, 1+max(l.height, r.height)
	n.bounds.setUnion(&l.bounds, &r.bounds)
	l.parent, r.parent = branch, branch
}

// repair refits and rebalances each branch from at up to the root.
func (t *Tree[P, ID]) repair(at int32) {
	for ; at != None; at = t.nodes[at].parent {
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

func (t *Tree[P, ID]) byHeight(branch int32) (short, tall int32) {
	children := t.nodes[branch].children
	if t.nodes[children[0]].height > t.nodes[children[1]].height {
		return children[1], children[0]
	}
	return children[0], children[1]
}

// Collect appends the ids of the boxes in a region, in no particular order.
func (t *Tree[P, ID]) Collect(found []ID, r *Region[P]) []ID {
	if t.root == None {
		return found
	}
	return t.collect(found, t.root, r)
}

func (t *Tree[P, ID]) collect(found []ID, at int32, r *Region[P]) []ID {
	n := &t.nodes[at]
	if n.height == 0 {
		if r.admits(&n.box) {
			found = append(found, n.id)
		}
		return found
	}
	for _, child := range n.children {
		if bounds := &t.nodes[child].bounds; r.Bounds.Overlaps(bounds) && (r.Keep == nil || r.Keep(*bounds)) {
			found = t.collect(found, child, r)
		}
	}
	return found
}

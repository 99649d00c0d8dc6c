package bvh

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lockstep/lockstep/kit/fixed"
)

// Cache is a tree over an index's form, which is a list of ids in ascending order
// with a box for each. Call Refresh before anything else.
type Cache[P Point, ID Key] struct {
	tree   Tree[P, ID]
	leaves []int32 // parallel to the form

	// A restore only marks the tree stale, as most snapshots are never queried.
	stale      atomic.Bool
	refreshing sync.Mutex
}

// Invalidate notes that the form has been replaced.
func (c *Cache[P, ID]) Invalidate() { c.stale.Store(true) }

// Insert makes room for an id that has been inserted in the form. Call Set next.
func (c *Cache[P, ID]) Insert(at int) { c.leaves = slices.Insert(c.leaves, at, None) }

// Set follows a change of the box at a position in the form.
func (c *Cache[P, ID]) Set(at int, id ID, box Box[P]) { c.leaves[at] = c.place(c.leaves[at], id, box) }

func (c *Cache[P, ID]) place(leaf int32, id ID, box Box[P]) int32 {
	return c.tree.Place(leaf, id, box, box.girth()/fixed.Num(2*len(box.Min)))
}

// Delete follows the removal of a position from the form.
func (c *Cache[P, ID]) Delete(at int) {
	c.tree.Remove(c.leaves[at])
	c.leaves = slices.Delete(c.leaves, at, at+1)
}

// Collect appends the ids of the boxes in a region, in ascending order.
func (c *Cache[P, ID]) Collect(found []ID, r *Region[P]) []ID {
	start := len(found)
	found = c.tree.Collect(found, r)
	slices.Sort(found[start:])
	return found
}

// Refresh makes a stale tree match the form, and may be called concurrently.
// After a rollback most boxes are still within their leaves, so that is far
// cheaper than building it anew.
func (c *Cache[P, ID]) Refresh(ids []ID, boxAt func(at int) Box[P]) {
	if !c.stale.Load() {
		return
	}
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if !c.stale.Load() {
		return
	}
	// The old leaves are in id order too. Walk both lists, building the new
	// one behind the old.
	old := len(c.leaves)
	next := 0
	for at, id := range ids {
		for ; next < old && c.tree.nodes[c.leaves[next]].id < id; next++ {
			c.tree.Remove(c.leaves[next])
		}
		leaf := int32(None)
		if next < old && c.tree.nodes[c.leaves[next]].id == id {
			leaf = c.leaves[next]
			next++
		}
		c.leaves = append(c.leaves, c.place(leaf, id, boxAt(at)))
	}
	for _, leaf := range c.leaves[next:old] {
		c.tree.Remove(leaf)
	}
	c.leaves = slices.Delete(c.leaves, 0, old)
	c.stale.Store(false)
}

package sight

import (
	"slices"

	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/profile"
)

// A cache holds what each viewer saw when it was last cast. It is no part of the
// state: an update compares it with the form, and so after a rollback too, only
// the viewers that differ are cast again.
type cache struct {
	viewersCurrent, terrainCurrent bool

	width, height int
	terrain       []tile
	teams         []tally
	views, merged []view // by ascending id
	spare         [][]int32
	caster        caster
}

type view struct {
	id      uint64
	viewer  Viewer
	cells   []int32
	counted bool
}

// A tally counts a team's viewers of each cell.
type tally struct {
	counts  []uint16
	visible []uint64
	// The words from first to before last may differ from the form's.
	first, last int
}

// Update brings what each team sees up to date. It works only for the viewers
// that have changed, and those near terrain that has.
func (f *Fog) Update() {
	c := &f.cache
	if c.viewersCurrent && c.terrainCurrent {
		return
	}
	defer profile.Begin("sight").End()
	if c.width != f.form.Width || c.height != f.form.Height || len(c.teams) != len(f.form.Teams) {
		c.reset(&f.form)
	}
	changed := nowhere
	if !c.terrainCurrent {
		changed = c.copyTerrain(*f.form.Terrain.Read())
	}
	c.recast(f.form.Viewers.Read(), changed)
	for i := range c.teams {
		c.teams[i].publish(&f.form.Teams[i])
	}
	c.viewersCurrent, c.terrainCurrent = true, true
}

func (c *cache) reset(form *fogForm) {
	cells := form.Width * form.Height
	*c = cache{width: form.Width, height: form.Height, terrain: make([]tile, cells), teams: make([]tally, len(form.Teams))}
	for i := range c.teams {
		c.teams[i] = tally{counts: make([]uint16, cells), visible: make([]uint64, form.words()), last: form.words()}
	}
}

// An area is a rectangle of cells, with both corners included.
type area struct{ left, top, right, bottom int }

var nowhere = area{2 * nav.MaxSide, 2 * nav.MaxSide, -nav.MaxSide, -nav.MaxSide}

func (a area) inRangeOf(v Viewer) bool {
	reach := v.Radius.Int() + 1
	return v.Cell.X >= a.left-reach && v.Cell.X <= a.right+reach && v.Cell.Y >= a.top-reach && v.Cell.Y <= a.bottom+reach
}

// copyTerrain returns the area in which the terrain has changed.
func (c *cache) copyTerrain(terrain []tile) area {
	changed := nowhere
	for index, t := range terrain {
		if c.terrain[index] != t {
			x, y := index%c.width, index/c.width
			changed = area{min(changed.left, x), min(changed.top, y), max(changed.right, x), max(changed.bottom, y)}
			c.terrain[index] = t
		}
	}
	return changed
}

// recast walks the old views and the present viewers together.
func (c *cache) recast(list *viewerList, changed area) {
	old, views := c.views, c.merged[:0]
	for i, id := range list.IDs {
		viewer := list.Viewers[i]
		for len(old) > 0 && old[0].id < id {
			c.drop(&old[0])
			old = old[1:]
		}
		if len(old) > 0 && old[0].id == id && old[0].viewer == viewer && !changed.inRangeOf(viewer) {
			views, old = append(views, old[0]), old[1:]
		} else {
			views = append(views, view{id: id, viewer: viewer})
		}
	}
	for i := range old {
		c.drop(&old[i])
	}
	// All the old views have gone before a new one is counted, so no count overflows.
	for i := range views {
		if !views[i].counted {
			c.cast(&views[i])
		}
	}
	c.views, c.merged = views, c.views
}

func (c *cache) cast(v *view) {
	var cells []int32
	if last := len(c.spare) - 1; last >= 0 {
		cells, c.spare = c.spare[last][:0], c.spare[:last]
	}
	cells = c.caster.appendSeen(cells, c.terrain, c.width, c.height, v.viewer)
	t := &c.teams[v.viewer.Team]
	for _, cell := range cells {
		t.counts[cell]++
		if t.counts[cell] == 1 {
			t.flip(cell)
		}
	}
	v.cells, v.counted = cells, true
}

func (c *cache) drop(v *view) {
	t := &c.teams[v.viewer.Team]
	for _, cell := range v.cells {
		t.counts[cell]--
		if t.counts[cell] == 0 {
			t.flip(cell)
		}
	}
	c.spare = append(c.spare, v.cells)
}

func (t *tally) flip(cell int32) {
	word := int(cell / 64)
	t.visible[word] ^= 1 << (cell % 64)
	t.first, t.last = min(t.first, word), max(t.last, word+1)
}

// publish writes the form only if the team sees something else than it did.
func (t *tally) publish(form *teamForm) {
	if t.first < t.last && !slices.Equal(t.visible[t.first:t.last], (*form.Visible.Read())[t.first:t.last]) {
		visible := *form.Visible.Write()
		for word := t.first; word < t.last; word++ {
			visible[word] = t.visible[word]
			if t.visible[word]&^(*form.Explored.Read())[word] != 0 {
				(*form.Explored.Write())[word] |= t.visible[word]
			}
		}
	}
	t.first, t.last = len(t.visible), 0
}

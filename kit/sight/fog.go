package sight

import (
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/state"
)

// The limits of a Fog. Each side may have up to nav.MaxSide cells.
const (
	MaxTeams     = 64
	MaxTeamCells = 1 << 27 // width × height × teams
	MaxViewers   = 1<<16 - 1
	MaxRadius    = 256 * fixed.One
)

// A Fog knows what each team sees, and what it has seen. Keep it by value in the
// game's state, and don't copy it by assignment once it is in use. The zero value
// has no cells. Any number of goroutines may ask it between updates.
type Fog struct {
	form  fogForm
	cache cache
}

type fogForm struct {
	Width, Height int
	Terrain       state.Tracked[[]tile]
	Teams         []teamForm
	Viewers       state.Tracked[viewerList]
}

// A teamForm has a bit for each cell.
type teamForm struct{ Visible, Explored state.Tracked[[]uint64] }

type viewerList struct {
	IDs     []uint64 `lockstep:"id"` // ascending
	Viewers []Viewer
}

// New returns the fog of a level, open ground on which nothing has been seen.
// Teams are numbered from 0. Allies who share their sight are one team.
func New(width, height, teams int) (Fog, error) {
	if err := checkSize(width, height, teams); err != nil {
		return Fog{}, err
	}
	f := Fog{form: fogForm{Width: width, Height: height, Teams: make([]teamForm, teams)}}
	*f.form.Terrain.Write() = make([]tile, width*height)
	for i := range f.form.Teams {
		*f.form.Teams[i].Visible.Write() = make([]uint64, f.form.words())
		*f.form.Teams[i].Explored.Write() = make([]uint64, f.form.words())
	}
	return f, nil
}

func checkSize(width, height, teams int) error {
	switch {
	case width < 1 || width > nav.MaxSide || height < 1 || height > nav.MaxSide:
		return fmt.Errorf("sight: %d × %d cells are not allowed: each side must be from 1 to %d", width, height, nav.MaxSide)
	case teams < 1 || teams > MaxTeams:
		return fmt.Errorf("sight: there are %d teams; there must be from 1 to %d", teams, MaxTeams)
	case width*height > MaxTeamCells/teams:
		return fmt.Errorf("sight: %d teams on %d × %d cells pass the limit of %d in all; use larger cells", teams, width, height, MaxTeamCells)
	}
	return nil
}

func (f *fogForm) words() int { return (f.Width*f.Height + 63) / 64 }

func (f *fogForm) contains(c nav.Cell) bool {
	return uint(c.X) < uint(f.Width) && uint(c.Y) < uint(f.Height)
}

// Width returns the number of columns.
func (f *Fog) Width() int { return f.form.Width }

// Height returns the number of rows.
func (f *Fog) Height() int { return f.form.Height }

// A Viewer is something that sees for a team.
type Viewer struct {
	Team int
	// Cell is where it stands. Off the grid it sees nothing.
	Cell nav.Cell
	// Radius is how far it sees, from centre to centre, in cells.
	Radius fixed.Num
	// Lift raises its eye above the level of its cell, as a tower does.
	Lift uint8
	// Flying lets it see over all walls and high ground.
	Flying bool
}

func (v Viewer) check(teams int) error {
	if v.Team < 0 || v.Team >= teams {
		return fmt.Errorf("sight: a viewer is on team %d, but the %d teams are numbered from 0", v.Team, teams)
	}
	if v.Radius < 0 || v.Radius > MaxRadius {
		return fmt.Errorf("sight: a viewer's radius is %v; it must be from 0 to %v", v.Radius, MaxRadius)
	}
	return nil
}

// Set adds or moves the viewer with an id of the caller's choosing. It takes
// effect at the next Update, and costs next to nothing if the viewer is as it was.
func (f *Fog) Set(id uint64, viewer Viewer) error {
	if err := viewer.check(len(f.form.Teams)); err != nil {
		return err
	}
	list := f.form.Viewers.Read()
	at, found := slices.BinarySearch(list.IDs, id)
	switch {
	case found && list.Viewers[at] == viewer:
		return nil
	case found:
		f.form.Viewers.Write().Viewers[at] = viewer
	case len(list.IDs) == MaxViewers:
		return fmt.Errorf("sight: a fog has at most %d viewers", MaxViewers)
	default:
		list = f.form.Viewers.Write()
		list.IDs, list.Viewers = slices.Insert(list.IDs, at, id), slices.Insert(list.Viewers, at, viewer)
	}
	f.cache.viewersCurrent = false
	return nil
}

// Get returns the viewer with an id, if there is one.
func (f *Fog) Get(id uint64) (Viewer, bool) {
	list := f.form.Viewers.Read()
	at, found := slices.BinarySearch(list.IDs, id)
	if !found {
		return Viewer{}, false
	}
	return list.Viewers[at], true
}

// Remove deletes the viewer with an id, if there is one, from the next Update on.
func (f *Fog) Remove(id uint64) {
	if at, found := slices.BinarySearch(f.form.Viewers.Read().IDs, id); found {
		list := f.form.Viewers.Write()
		list.IDs, list.Viewers = slices.Delete(list.IDs, at, at+1), slices.Delete(list.Viewers, at, at+1)
		f.cache.viewersCurrent = false
	}
}

// A Visibility is what a team knows of a cell.
type Visibility uint8

// From the least known to the most.
const (
	Hidden   Visibility = iota // never seen
	Explored                   // seen before, but not now
	Visible                    // seen at the last Update
)

// String returns the name of the constant.
func (v Visibility) String() string {
	if v > Visible {
		return fmt.Sprintf("Visibility(%d)", uint8(v))
	}
	return [...]string{"Hidden", "Explored", "Visible"}[v]
}

func (t *teamForm) at(index int) Visibility {
	word, bit := index/64, uint(index%64)
	return Visibility((*t.Visible.Read())[word]>>bit&1 + (*t.Explored.Read())[word]>>bit&1)
}

func (f *Fog) team(team int) *teamForm {
	if uint(team) >= uint(len(f.form.Teams)) {
		return nil
	}
	return &f.form.Teams[team]
}

// At returns what a team knows of a cell. It is Hidden if there is no such team or cell.
func (f *Fog) At(team int, cell nav.Cell) Visibility {
	t := f.team(team)
	if t == nil || !f.form.contains(cell) {
		return Hidden
	}
	return t.at(cell.Y*f.form.Width + cell.X)
}

// Visible reports whether a team saw a cell at the last Update.
func (f *Fog) Visible(team int, cell nav.Cell) bool { return f.At(team, cell) == Visible }

// AppendCells appends At for every cell, row by row, as for a texture.
func (f *Fog) AppendCells(cells []Visibility, team int) []Visibility {
	count, t := f.form.Width*f.form.Height, f.team(team)
	if t == nil {
		return append(cells, make([]Visibility, count)...)
	}
	cells = slices.Grow(cells, count)
	for index := range count {
		cells = append(cells, t.at(index))
	}
	return cells
}

// Forget hides all that a team has explored but does not see now.
func (f *Fog) Forget(team int) {
	if t := f.team(team); t != nil {
		copy(*t.Explored.Write(), *t.Visible.Read())
	}
}

// Explore marks the rectangle from corner a to corner b, both included, as seen before by a team.
func (f *Fog) Explore(team int, a, b nav.Cell) {
	t := f.team(team)
	if t == nil {
		return
	}
	explored := *t.Explored.Write()
	for index := range f.form.rectangle(a, b) {
		explored[index/64] |= 1 << (index % 64)
	}
}

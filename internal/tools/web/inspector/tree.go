package inspector

import (
	"slices"

	"github.com/lockstep/lockstep/internal/codec"
)

// The tree is listed a page at a time, so its cost follows what is on screen
// and not the size of the state.
const (
	pageRows   = 50 // as in inspect/tree.js
	maxRows    = 2000
	minMatches = 200 // as in inspect/tree.js

	// maxMarked differences of each side are marked all the way down their
	// paths. Past that, a row is marked when its own text differs.
	maxMarked = 5000

	examplesPerGroup = 3
)

// A row is one line of the tree, with a value for each side.
type row struct {
	Name, Path      string
	Depth, Children int
	Values          []string
	Differs         bool

	// Aside says why a search lists the row, where its path does not.
	Aside string
}

// A difference sums up one group of paths in which a side differs from the first.
type difference struct {
	Side  int
	Group codec.Group
}

// A tree lays several states side by side. Those at another tick than the
// first are shown, and not compared.
type tree struct {
	plan        *codec.Plan
	sides       []Side
	differences []difference
	marked      map[string]bool // each differing path, and its ancestors

	// cutShort says that there were more rows to list.
	cutShort bool
}

func newTree(plan *codec.Plan, sides []Side) *tree {
	t := &tree{plan: plan, sides: sides, marked: map[string]bool{}}
	reference := sides[0].State
	for i, side := range sides {
		if i == 0 || !t.comparable(i) || plan.Hash(side.State) == plan.Hash(reference) {
			continue
		}
		found := plan.DiffStored(reference, side.State, maxMarked)
		for _, group := range plan.Compare(reference, side.State, examplesPerGroup) {
			t.differences = append(t.differences, difference{i, group})
			found = append(found, group.First...)
		}
		for _, d := range found {
			t.mark(d.Path)
		}
	}
	return t
}

func (t *tree) comparable(side int) bool { return t.sides[side].Tick == t.sides[0].Tick }

func (t *tree) mark(path string) {
	t.marked[path] = true
	for i, c := range path {
		if c == '.' || c == '[' {
			t.marked[path[:i]] = true
		}
	}
}

// browse appends a page of the children of path, and those of its open children.
func (t *tree) browse(rows []row, path string, depth int, open map[string]int) []row {
	pages := make([][]codec.Entry, len(t.sides))
	for i, side := range t.sides {
		// A side that lacks the path has no entries, which is what to show.
		pages[i], _ = t.plan.Browse(side.State, path, max(open[path], 0), t.pageSize(path))
	}
	for _, line := range t.align(pages) {
		// A value is listed on the page that it has on the first side with it.
		if first := slices.IndexFunc(line.entries, func(e *codec.Entry) bool { return e != nil }); first == line.listedBy {
			rows = t.add(rows, t.rowOf(line, depth), open)
		}
	}
	return rows
}

func (t *tree) pageSize(path string) int {
	if path == "" {
		return maxRows // the root has no row to hold a pager
	}
	return pageRows
}

// A line is one path, with each side's entry or nil.
type line struct {
	codec.Entry
	listedBy int // the first side whose list had it
	entries  []*codec.Entry
}

// align merges the sides' lists, keeping the order of each, and looks up what a side did not list.
func (t *tree) align(lists [][]codec.Entry) (lines []*line) {
	byPath := map[string]*line{}
	for side, entries := range lists {
		var previous *line
		for i, entry := range entries {
			l := byPath[entry.Path]
			if l == nil {
				l = &line{entry, side, make([]*codec.Entry, len(lists))}
				byPath[entry.Path] = l
				lines = slices.Insert(lines, slices.Index(lines, previous)+1, l)
			}
			l.entries[side], previous = &entries[i], l
		}
	}
	for side := range lists {
		var missing []string
		for _, l := range lines {
			if l.entries[side] == nil {
				missing = append(missing, l.Path)
			}
		}
		for path, entry := range t.plan.Lookup(t.sides[side].State, missing) {
			byPath[path].entries[side] = &entry
		}
	}
	return lines
}

const absent = "absent"

func (t *tree) rowOf(l *line, depth int) row {
	r := row{Name: l.Name, Path: l.Path, Depth: depth, Differs: t.marked[l.Path]}
	for side, entry := range l.entries {
		value := absent
		if entry != nil {
			value, r.Children = entry.Value, max(r.Children, entry.Children)
		}
		r.Values = append(r.Values, value)
		r.Differs = r.Differs || t.comparable(side) && value != r.Values[0]
	}
	return r
}

func (t *tree) add(rows []row, r row, open map[string]int) []row {
	if len(rows) >= maxRows {
		t.cutShort = true
		return rows
	}
	rows = append(rows, r)
	if _, isOpen := open[r.Path]; isOpen && r.Children > 0 {
		rows = t.browse(rows, r.Path, r.Depth+1, open)
	}
	return rows
}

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
	maxMatches = 200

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
	marked      map[string]bool     // each differing path, and its ancestors
	values      []map[string]string // by side: its value at each differing path
}

func newTree(plan *codec.Plan, sides []Side) *tree {
	t := &tree{plan: plan, sides: sides, marked: map[string]bool{}, values: make([]map[string]string, len(sides))}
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
		t.values[i] = map[string]string{}
		for _, d := range found {
			t.values[i][d.Path] = d.B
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
	for _, entry := range pages[0] {
		rows = t.add(rows, entry, pages, depth, open)
	}
	return rows
}

func (t *tree) pageSize(path string) int {
	if path == "" {
		return maxRows // the root has no row to hold a pager
	}
	return pageRows
}

func (t *tree) search(query string, open map[string]int) (rows []row) {
	pages := make([][]codec.Entry, len(t.sides))
	for i, side := range t.sides {
		pages[i] = t.plan.Search(side.State, query, maxMatches)
	}
	for _, entry := range pages[0] {
		entry.Name = entry.Path
		rows = t.add(rows, entry, pages, 0, open)
	}
	return rows
}

func (t *tree) add(rows []row, entry codec.Entry, pages [][]codec.Entry, depth int, open map[string]int) []row {
	if len(rows) >= maxRows {
		return rows
	}
	r := row{Name: entry.Name, Path: entry.Path, Depth: depth, Children: entry.Children, Differs: t.marked[entry.Path]}
	for side, entries := range pages {
		value := t.valueOn(side, entry, entries)
		r.Values = append(r.Values, value)
		r.Differs = r.Differs || t.comparable(side) && value != entry.Value && value != unknown
	}
	rows = append(rows, r)
	if _, isOpen := open[entry.Path]; isOpen && entry.Children > 0 {
		rows = t.browse(rows, entry.Path, depth+1, open)
	}
	return rows
}

// unknown stands for a value that is on another page of that side's tree.
const unknown = "…"

func (t *tree) valueOn(side int, entry codec.Entry, entries []codec.Entry) string {
	if i := slices.IndexFunc(entries, func(e codec.Entry) bool { return e.Path == entry.Path }); i >= 0 {
		return entries[i].Value
	}
	if value, differs := t.values[side][entry.Path]; differs {
		return value
	}
	if t.comparable(side) && !t.marked[entry.Path] && len(t.values[side]) < maxMarked {
		return entry.Value
	}
	return unknown
}

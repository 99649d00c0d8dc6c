package inspector

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/internal/codec"
)

// search lists up to limit values that match on any side, and their open children.
func (t *tree) search(query string, limit int, open map[string]int) (rows []row) {
	limit = max(minMatches, min(limit, maxRows))
	named := t.namedAsJSON(query)
	matches := t.matches(query, limit+1)
	for _, looser := range []func(string) string{wordsOf, entityOf} {
		if len(named)+len(matches) == 0 && looser(query) != "" {
			matches = t.matches(looser(query), limit+1)
		}
	}
	if len(matches) > limit {
		t.cutShort, matches = true, matches[:limit]
	}
	named = slices.DeleteFunc(named, func(l *line) bool {
		return slices.ContainsFunc(matches, func(match *line) bool { return match.Path == l.Path })
	})
	for i, l := range slices.Concat(named, matches) {
		r := t.rowOf(l, 0)
		r.Name = r.Path
		if i < len(named) {
			r.Aside = "by its place in the state's JSON"
		}
		rows = t.add(rows, r, open)
	}
	return rows
}

func (t *tree) matches(query string, limit int) []*line {
	lists := make([][]codec.Entry, len(t.sides))
	for i, side := range t.sides {
		lists[i] = t.plan.Search(side.State, query, limit)
	}
	return t.align(lists)
}

// namedAsJSON returns what a path into the output of replay state names on each side.
func (t *tree) namedAsJSON(query string) []*line {
	lists := make([][]codec.Entry, len(t.sides))
	for i, side := range t.sides {
		if path, ok := t.plan.FromJSONPath(side.State, query); ok {
			for _, entry := range t.plan.Lookup(side.State, []string{path}) {
				lists[i] = append(lists[i], entry)
			}
		}
	}
	return t.align(lists)
}

var (
	rowRemark = regexp.MustCompile(` \(the id in row \d+\)$`)
	word      = regexp.MustCompile(`\[[^\[\]]*\]|-?\d[\d.]*|[\pL_][\pL\d_]*`)
	entity    = regexp.MustCompile(`^(.+)\.[^.\[]+(\[[^\[\]]+\])$`)
)

// wordsOf drops the punctuation of a line of JSON, and parts a table's name from the id of a row, which its columns have.
func wordsOf(query string) string {
	return strings.Join(word.FindAllString(rowRemark.ReplaceAllString(query, ""), -1), " ")
}

// entityOf widens the path of an entity's slot, as a difference names it, to all of that entity's columns.
func entityOf(query string) string {
	if parts := entity.FindStringSubmatch(query); parts != nil {
		return parts[1] + " " + parts[2]
	}
	return ""
}

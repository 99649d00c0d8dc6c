package codec

import (
	"slices"
	"strconv"
	"strings"
)

// Lookup returns the entries that v has at some paths, in one pass over what lies on the way to them.
func (p *Plan) Lookup(v any, paths []string) map[string]Entry {
	found, wanted, onTheWay := map[string]Entry{}, map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		wanted[path] = true
		for i, c := range path {
			if c == '.' || c == '[' {
				onTheWay[path[:i]] = true
			}
		}
	}
	var look func(c cursor, parent string) bool
	look = func(c cursor, parent string) bool {
		return c.leaf() || c.branches(0, func(label string, child cursor) bool {
			path := strings.TrimPrefix(parent+label, ".")
			if wanted[path] {
				found[path] = child.entry(parent, label)
			}
			return len(found) < len(wanted) && (!onTheWay[path] || look(child.open(), path))
		})
	}
	if len(paths) > 0 {
		look(p.cursor(v).open(), "")
	}
	return found
}

// FromJSONPath turns the path of a value in the output of WriteJSON into its path in the tree. The two
// differ where rows go by their ids, and where a field is inline. It takes a.b[0], a.b.0, .a["b"][0] and /a/b/0.
func (p *Plan) FromJSONPath(v any, jsonPath string) (path string, ok bool) {
	c := p.cursor(v).open()
	for _, name := range splitJSONPath(jsonPath) {
		if c.leaf() {
			return "", false
		}
		label, child, found := c.member(name)
		if !found {
			return "", false
		}
		path, c = path+label, child.open()
	}
	return strings.TrimPrefix(path, "."), path != ""
}

// member finds what WriteJSON writes under a name or at a position, and its label in a path.
func (c cursor) member(name string) (label string, child cursor, found bool) {
	if c.sequence() {
		row, err := strconv.Atoi(name)
		if rows := c.column(); err == nil && row >= 0 && row < rows.count {
			return c.rowLabel(row), rows.row(row), true
		}
		return "", child, false
	}
	labels := []string{"." + name, "[" + name + "]", "[" + strconv.Quote(name) + "]"}
	c.children(0, func(each string, value cursor) bool {
		label, child, found = each, value, slices.Contains(labels, each)
		return !found
	})
	isInline := c.node.kind == kindStruct && c.parts(func(each string, _ cursor) bool { return each != label })
	if isInline {
		label = ""
	}
	return label, child, found
}

func splitJSONPath(path string) (names []string) {
	const separators = "./[]$"
	for {
		path = strings.TrimLeft(path, separators)
		if path == "" {
			return names
		}
		name := path
		if quoted, err := strconv.QuotedPrefix(path); err == nil {
			name, _ = strconv.Unquote(quoted)
			path = path[len(quoted):]
		} else if end := strings.IndexAny(path, separators); end >= 0 {
			name, path = path[:end], path[end:]
		} else {
			path = ""
		}
		names = append(names, name)
	}
}

package codec

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// An Entry is one line of a state's tree.
type Entry struct {
	Name     string `json:"name"` // a field's name, or an id, index or key in brackets
	Path     string `json:"path"` // as in a Difference
	Value    string `json:"value"`
	Children int    `json:"children"`
}

func (c cursor) entry(parent, label string) Entry {
	e := Entry{Name: strings.TrimPrefix(label, "."), Path: strings.TrimPrefix(parent+label, "."), Value: c.text()}
	c = c.open()
	if !c.leaf() {
		e.Children = c.countBranches()
	}
	return e
}

// parts visits what stands in the tree under the opened struct c: named fields, and with an empty
// label any inline slice, array or map, whose elements take its place as they do in a path.
func (c cursor) parts(visit func(label string, part cursor) bool) bool {
	c = c.scoped()
	for i, f := range c.node.fields {
		var more bool
		switch part := c.field(i).open(); {
		case !f.inline || part.node.kind != kindStruct && part.leaf():
			more = visit("."+f.name, part)
		case part.node.kind == kindStruct:
			more = part.parts(visit)
		default:
			more = visit("", part)
		}
		if !more {
			return false
		}
	}
	return true
}

// branches is children for the tree.
func (c cursor) branches(first int, visit func(label string, child cursor) bool) bool {
	if c.node.kind != kindStruct {
		return c.children(first, visit)
	}
	return c.parts(func(label string, part cursor) bool {
		if label != "" {
			first--
			return first >= 0 || visit(label, part)
		}
		skipped := max(first, 0)
		first -= part.count()
		return part.children(skipped, visit)
	})
}

func (c cursor) countBranches() (count int) {
	if c.node.kind != kindStruct {
		return c.count()
	}
	c.parts(func(label string, part cursor) bool {
		count++
		if label == "" {
			count += part.count() - 1
		}
		return true
	})
	return count
}

// Browse lists up to limit children, from position offset, of the value at path. The empty path is
// the whole state.
func (p *Plan) Browse(v any, path string, offset, limit int) ([]Entry, error) {
	c, rest := p.cursor(v).open(), path
	if rest != "" && rest[0] != '[' {
		rest = "." + rest
	}
	for rest != "" {
		if c.branches(0, func(label string, child cursor) bool {
			after, ok := strings.CutPrefix(rest, label)
			ok = ok && (after == "" || after[0] == '.' || after[0] == '[')
			if ok {
				c, rest = child.open(), after
			}
			return !ok
		}) {
			return nil, fmt.Errorf("the state has no %s", printable(path))
		}
	}
	var entries []Entry
	if !c.leaf() && limit > 0 {
		c.branches(max(offset, 0), func(label string, child cursor) bool {
			entries = append(entries, child.entry(path, label))
			return len(entries) < limit
		})
	}
	return entries, nil
}

// Search returns up to limit entries in whose path or value each word of query occurs, in any case.
// It does not look inside an entry that matches.
func (p *Plan) Search(v any, query string, limit int) []Entry {
	words := strings.Fields(strings.ToLower(query))
	var found []Entry
	var search func(c cursor, path string, depth int) bool
	search = func(c cursor, path string, depth int) bool {
		return c.branches(0, func(label string, child cursor) bool {
			child = child.open()
			line, leaf := strings.TrimPrefix(path+label, "."), child.leaf()
			if leaf {
				line += " " + child.text()
			}
			line = strings.ToLower(line)
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) }) {
				found = append(found, child.entry(path, label))
				return len(found) < limit
			}
			return leaf || search(child, path+label, descend(c.node, depth))
		})
	}
	if limit > 0 {
		search(p.cursor(v).open(), "", 0)
	}
	return found
}

// WriteJSON writes v as indented JSON, unexported fields included. A value that prints itself
// appears as its text, which for fixed point is a number.
func (p *Plan) WriteJSON(w io.Writer, v any) error {
	out := bufio.NewWriter(w)
	write := func(text string) { _, _ = out.WriteString(text) } // Flush reports the first error
	writeJSON(write, p.cursor(v), "\n")
	write("\n")
	return out.Flush()
}

func writeJSON(write func(string), c cursor, newline string) {
	c = c.open()
	if c.leaf() || c.node.kind == kindMap && c.node.at(c.at).IsNil() {
		write(c.jsonLeaf())
		return
	}
	descend(c.node, len(newline)/4)
	brackets, inner, first := "{}", newline+"  ", true
	if c.sequence() {
		brackets = "[]"
		if c.node.elem.scalar() {
			inner, newline = "", ""
		}
	}
	member := func(name string, child cursor) {
		if !first {
			write(",")
		}
		first = false
		write(inner + name)
		writeJSON(write, child, inner)
	}
	write(brackets[:1])
	switch c.node.kind {
	case kindStruct:
		c.children(0, func(label string, child cursor) bool {
			member(jsonString(label[1:])+": ", child)
			return true
		})
	case kindMap:
		e := c.node.entries(c.at).sort()
		for i := range e.len() {
			key := cursor{node: c.node.key, at: e.key(i)}
			name := key.text()
			if key.node.kind == kindString {
				name = *(*string)(key.at)
			}
			member(jsonString(name)+": ", cursor{node: c.node.elem, at: e.value(i)})
		}
	default:
		for rows, i := c.column(), 0; i < rows.count; i++ {
			member("", rows.row(i))
		}
	}
	if !first {
		write(newline)
	}
	write(brackets[1:])
}

func (c cursor) jsonLeaf() string {
	switch c.node.kind {
	case kindPointer, kindImmutable, kindMap:
		return "null"
	case kindString:
		return jsonString(*(*string)(c.at))
	}
	text, own := c.ownText()
	if !own {
		text = c.rawText()
		if c.node.kind != kindFloat {
			return text
		}
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && isJSONNumber(text) {
		return text
	}
	return jsonString(text)
}

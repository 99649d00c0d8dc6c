package codec

import (
	"encoding"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A cursor is a value as reports show it: wrappers are invisible, and rows go by their ids.
type cursor struct {
	node *node
	at   unsafe.Pointer // nil for a value that is absent
	ids  *column        // of the nearest enclosing struct that has them
}

// A column is the elements of a slice or array.
type column struct {
	elem  *node
	first unsafe.Pointer
	count int
}

func (c column) row(i int) cursor { return cursor{node: c.elem, at: c.elem.index(c.first, i)} }

// open steps through forms, Trackeds, Immutables and pointers, stopping at a nil one.
func (c cursor) open() cursor {
	for depth := 0; c.at != nil; depth = descend(c.node, depth) {
		switch c.node.kind {
		case kindForm, kindTracked:
			c.node, c.at = c.node.elem, unsafe.Add(c.at, c.node.offset)
		case kindPointer, kindImmutable:
			value := c.node.target(c.at)
			if value == nil {
				return c
			}
			c.node, c.at = c.node.elem, value
		default:
			return c
		}
	}
	return c
}

func (c cursor) sequence() bool { return c.node.kind == kindSlice || c.node.kind == kindArray }

func (c cursor) column() column {
	first, count := c.node.elements(c.at)
	return column{c.node.elem, first, count}
}

func (c cursor) field(i int) cursor {
	f := c.node.fields[i]
	return cursor{f.node, unsafe.Add(c.at, f.offset), c.ids}
}

// scoped returns the struct c with its own id column in force, if it has one.
func (c cursor) scoped() cursor {
	if c.node.id >= 0 {
		if ids := c.field(c.node.id).open(); ids.sequence() {
			c.ids = new(ids.column())
		}
	}
	return c
}

// rowIDs returns a function that gives the id of each row of the sequence c, or nil if the rows go
// by position.
func (c cursor) rowIDs() func(row int) cursor {
	rows := c.column()
	if c.inTable() {
		return c.ids.row
	}
	if elem := rows.elem; elem.kind == kindStruct && elem.id >= 0 && elem.fields[elem.id].node.width != variable {
		return func(row int) cursor { return rows.row(row).field(elem.id) }
	}
	return nil
}

func (c cursor) rowLabel(row int) string {
	if id := c.rowIDs(); id != nil {
		return "[" + id(row).text() + "]"
	}
	return "[" + strconv.Itoa(row) + "]"
}

func (f field) label() string {
	if f.inline {
		return ""
	}
	return "." + f.name
}

func joinPath(labels []string) string {
	if path := strings.TrimPrefix(strings.Join(labels, ""), "."); path != "" {
		return path
	}
	return "state"
}

// leaf reports whether the opened value c is shown whole. A small struct that hides its fields and
// prints itself, such as an entity id, is.
func (c cursor) leaf() bool {
	switch n := c.node; n.kind {
	case kindArray, kindSlice, kindMap:
		return false
	case kindStruct:
		if n.width == variable || n.width > 16 || slices.ContainsFunc(n.fields, func(f field) bool { return f.name[0] >= 'A' && f.name[0] <= 'Z' }) {
			return false
		}
		_, ok := c.ownText()
		return ok
	default:
		return true
	}
}

// ownText returns what the value's String or MarshalText method says, if it has one that works.
func (c cursor) ownText() (text string, ok bool) {
	if c.node.style != nil {
		return c.node.style.text(c.node, c.node.bits(c.at))
	}
	defer func() { ok = recover() == nil && ok }()
	switch value := c.node.at(c.at).Addr().Interface().(type) {
	case fmt.Stringer:
		return value.String(), true
	case encoding.TextMarshaler:
		data, err := value.MarshalText()
		return string(data), err == nil
	}
	return "", false
}

const (
	maxTextBytes = 120
	absent       = "absent"
)

// text is a short, printable account of the value.
func (c cursor) text() string {
	c = c.open()
	if c.at == nil {
		return absent
	}
	if c.node.width != variable && c.node.width <= 64 {
		if text, ok := c.ownText(); ok {
			return printable(shorten(text))
		}
	}
	return c.rawText()
}

// rawText is text without the type's own method.
func (c cursor) rawText() string {
	switch n := c.node; n.kind {
	case kindBool:
		return strconv.FormatBool(n.bits(c.at) != 0)
	case kindInt:
		return strconv.FormatInt(int64(n.bits(c.at)), 10)
	case kindUint:
		return strconv.FormatUint(n.bits(c.at), 10)
	case kindFloat:
		return strconv.FormatFloat(n.at(c.at).Float(), 'g', -1, 8*n.width)
	case kindString:
		return strconv.Quote(shorten(*(*string)(c.at)))
	case kindPointer, kindImmutable:
		return "nil"
	case kindMap:
		if n.at(c.at).IsNil() {
			return "nil"
		}
		return plural(n.at(c.at).Len(), "entry", "entries")
	}
	if c.node.width == variable || c.node.width > 64 || c.count() > 8 {
		if c.sequence() {
			return plural(c.count(), "element", "elements")
		}
		return "{...}"
	}
	var parts []string
	c.children(0, func(_ string, child cursor) bool {
		parts = append(parts, child.text())
		return true
	})
	return "{" + strings.Join(parts, " ") + "}"
}

func shorten(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxTextBytes], "") + "..."
}

func plural(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return strconv.Itoa(count) + " " + many
}

// count is the number of children of the opened value c.
func (c cursor) count() (count int) {
	switch c.node.kind {
	case kindArray, kindSlice:
		return c.column().count
	case kindMap:
		return c.node.at(c.at).Len()
	}
	c.children(0, func(string, cursor) bool { count++; return true })
	return count
}

// children visits the children of the opened value c, from position first, while visit returns
// true. The fields of an inline struct stand in its place. A map's values are copies.
func (c cursor) children(first int, visit func(label string, child cursor) bool) bool {
	switch c.node.kind {
	case kindArray, kindSlice:
		rows := c.column()
		for i := first; i < rows.count; i++ {
			if !visit(c.rowLabel(i), rows.row(i)) {
				return false
			}
		}
	case kindMap:
		e := c.node.entries(c.at).sort()
		for i := first; i < e.len(); i++ {
			if !visit(e.label(i), cursor{node: c.node.elem, at: e.value(i)}) {
				return false
			}
		}
	case kindStruct:
		c = c.scoped()
		skipping := func(label string, child cursor) bool {
			first--
			return first >= 0 || visit(label, child)
		}
		for i, f := range c.node.fields {
			child := c.field(i)
			if inner := child.open(); f.inline && inner.node.kind == kindStruct {
				if !inner.children(0, skipping) {
					return false
				}
			} else if !skipping("."+f.name, child) {
				return false
			}
		}
	}
	return true
}

func (e *entries) label(i int) string {
	return "[" + cursor{node: e.node.key, at: e.key(i)}.text() + "]"
}

func (p *Plan) cursor(v any) cursor { return cursor{node: p.root, at: p.address(v)} }

package codec

import (
	"fmt"
	"strconv"
	"strings"
	"unsafe"
)

// A Shape is what kind of value a Place holds.
type Shape uint8

// The shapes of a Place.
const (
	ShapeBool Shape = iota + 1
	ShapeInt
	ShapeUint
	ShapeFloat
	ShapeFixed
	ShapeString
	ShapeList
	ShapeStruct
)

// A Place is where one value of a state, or one column of values, lies in memory.
type Place struct {
	Shape        Shape
	FractionBits int

	// At is the value, or the first row of a column or of a list. Bytes is the size of that.
	At    unsafe.Pointer
	Bytes int

	// Count rows lie Stride bytes apart. A single value that is no list has one.
	Count, Stride int

	// These are of a single value.
	Bits   uint64
	Number float64
	Text   string
}

// Locate finds a value of v by its path, as reports write it. One index may be [*], for every row.
func (p *Plan) Locate(v any, path string) (Place, error) {
	c, rest := p.cursor(v).open(), path
	if rest != "" && rest[0] != '[' {
		rest = "." + rest
	}
	for rest != "" {
		var label string
		label, rest = firstLabel(rest)
		if label[0] == '[' {
			c = c.inlineRows()
		}
		if label == "[*]" && c.sequence() {
			return c.column().place(rest, path)
		}
		child, found := c.child(label)
		if !found {
			return Place{}, fmt.Errorf("there is no %s", printable(strings.TrimSuffix(path, rest)))
		}
		c = child.open()
	}
	return c.place(), nil
}

// firstLabel splits ".Name" or "[index]" from the start of a path.
func firstLabel(path string) (label, rest string) {
	end := strings.IndexAny(path[1:], ".[") + 1
	if path[0] == '[' {
		end = strings.IndexByte(path, ']') + 1
	}
	if end == 0 {
		end = len(path)
	}
	return path[:end], path[end:]
}

// inlineRows returns the inline slice, array or map of the struct c, or else c.
func (c cursor) inlineRows() cursor {
	if c.node.kind == kindStruct {
		c.parts(func(label string, part cursor) bool {
			if label == "" {
				c = part
			}
			return label != ""
		})
	}
	return c
}

func (c cursor) child(label string) (child cursor, found bool) {
	inner := strings.Trim(label, "[]")
	match := func(name string, value cursor) bool {
		child, found = value, name == label || c.node.kind == kindMap && name == "["+strconv.Quote(inner)+"]"
		return !found
	}
	switch {
	case c.node.kind == kindStruct:
		name, isField := strings.CutPrefix(label, ".")
		if isField {
			return c.part(name)
		}
	case c.sequence() && c.rowIDs() == nil:
		row, err := strconv.Atoi(inner)
		if rows := c.column(); err == nil && row >= 0 && row < rows.count {
			return rows.row(row), true
		}
	default:
		c.children(0, match)
	}
	return child, found
}

// part finds what parts would visit under a name. It opens no other field, as an engine asks on every frame.
func (c cursor) part(name string) (cursor, bool) {
	c = c.scoped()
	for i, f := range c.node.fields {
		if !f.inline && f.name != name {
			continue
		}
		part := c.field(i).open()
		if f.inline && part.node.kind == kindStruct {
			if inner, found := part.part(name); found {
				return inner, true
			}
		} else if f.name == name && (!f.inline || part.leaf()) {
			return part, true
		}
	}
	return cursor{}, false
}

// place describes the values at the path rest within each row.
func (c column) place(rest, path string) (Place, error) {
	n, offset := c.elem, uintptr(0)
	for rest != "" {
		var label string
		label, rest = firstLabel(rest)
		inner, at := n.inlinePart(label)
		if inner == nil {
			return Place{}, fmt.Errorf("%s is not a field that each row holds in place", printable(strings.TrimSuffix(path, rest)))
		}
		n, offset = inner, offset+at
	}
	if !n.flat {
		return Place{}, fmt.Errorf("the rows of %s are not plain data; name a field of theirs", printable(path))
	}
	found := n.describe()
	found.Count, found.Stride = c.count, int(c.elem.size)
	if c.count > 0 {
		found.At = unsafe.Add(c.first, offset)
	}
	return found, nil
}

// inlinePart finds a field of a struct, or an element of an array, without a value at hand.
func (n *node) inlinePart(label string) (*node, uintptr) {
	if row, err := strconv.Atoi(strings.Trim(label, "[]")); n.kind == kindArray && err == nil && row >= 0 && row < n.count {
		return n.elem, uintptr(row) * n.elem.size
	}
	for _, f := range n.fields {
		if "."+f.name == label {
			return f.node, f.offset
		}
		if inner, at := f.node.inlinePart(label); f.inline && inner != nil {
			return inner, f.offset + at
		}
	}
	return nil, 0
}

func (n *node) describe() Place {
	found := Place{Shape: ShapeStruct, Bytes: int(n.size), Count: 1, Stride: int(n.size)}
	switch n.kind {
	case kindBool:
		found.Shape = ShapeBool
	case kindInt, kindUint:
		found.Shape, found.FractionBits = ShapeUint, n.notation().FractionBits
		if found.FractionBits > 0 {
			found.Shape = ShapeFixed
		} else if n.kind == kindInt {
			found.Shape = ShapeInt
		}
	case kindFloat:
		found.Shape = ShapeFloat
	case kindString:
		found.Shape = ShapeString
	case kindArray, kindSlice, kindMap:
		found.Shape = ShapeList
	}
	return found
}

func (c cursor) place() Place {
	c = c.inlineOnly()
	n, found := c.node, c.node.describe()
	found.Text = c.text()
	switch {
	case n.kind == kindString:
		text := *(*string)(c.at)
		found.At, found.Bytes, found.Text = unsafe.Pointer(unsafe.StringData(text)), len(text), text
	case n.kind == kindMap:
		found.Count, found.Bytes, found.Stride = c.count(), 0, 0
	case c.sequence():
		rows := c.column()
		found.At, found.Count, found.Bytes, found.Stride = rows.first, rows.count, int(rows.elem.size), int(rows.elem.size)
	case n.kind == kindPointer || n.kind == kindImmutable:
		found.Count = 0
	default:
		found.At = c.at
	}
	if n.scalar() {
		found.Bits = n.bits(c.at)
		found.Number = n.number(c.at) / float64(uint64(1)<<found.FractionBits)
	}
	return found
}

// inlineOnly returns the rows of a struct that stands for nothing else, such as an ecs.Column.
func (c cursor) inlineOnly() cursor {
	if rows := c.inlineRows(); !c.node.flat {
		return rows
	}
	return c
}

func (n *node) number(p unsafe.Pointer) float64 {
	switch n.kind {
	case kindFloat:
		return n.at(p).Float()
	case kindInt:
		return float64(int64(n.bits(p)))
	}
	return float64(n.bits(p))
}

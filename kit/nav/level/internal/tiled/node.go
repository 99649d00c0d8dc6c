package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/kit/fixed"
)

// A node is an element of a file. Tiled's XML and JSON say the same things, so
// both are read into nodes that have the XML's names, without <properties>.
type node struct {
	name     string
	line     int
	attrs    []attr
	children []*node
	text     []byte // the tiles of a <data> or a <chunk>, or a property's long value
}

type attr struct {
	name, value string
	line        int32
	quoted      bool // it is a JSON string
}

const (
	// maxItems bounds the memory that a map and its files take once read.
	maxItems  = 2_000_000
	maxDepth  = 200
	maxLayers = 4096
)

var errTooDeep = fmt.Errorf("elements are nested beyond the limit of %d", maxDepth)

// items counts elements, attributes and inherited properties.
type items int

func (i *items) add(count int) error {
	*i += items(count)
	if *i > maxItems {
		return fmt.Errorf("the map has more than the limit of %d elements, attributes and properties", maxItems)
	}
	return nil
}

// layers counts them as they are read, so that a file of little else is refused early.
type layers int

func (l *layers) note(n, parent *node) error {
	if n.isLayer() && parent.name != "tile" {
		*l++
	}
	if *l > maxLayers {
		return fmt.Errorf("the map has more than the limit of %d layers", maxLayers)
	}
	return nil
}

func (n *node) isLayer() bool {
	return n.name == "layer" || n.name == "objectgroup" || n.name == "group"
}

// parse reads cleaned text as XML or JSON.
func parse(text []byte, count *items) (*node, error) {
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		return parseXML(text, count)
	}
	return parseJSON(text, count)
}

func (n *node) attr(name string) (attr, bool) {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a, true
			}
		}
	}
	return attr{}, false
}

// get returns an attribute's value, or "". It, and the other methods, accept a nil node.
func (n *node) get(name string) string {
	a, _ := n.attr(name)
	return a.value
}

func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

func (n *node) child(name string) *node {
	for child := range n.all(name) {
		return child
	}
	return nil
}

// lineOf returns the line of an attribute, or else that of the node.
func (n *node) lineOf(name string) int {
	if a, ok := n.attr(name); ok {
		return int(a.line)
	}
	return n.line
}

// numbers reads numeric attributes, and keeps the first error. One that is
// absent has the given default.
type numbers struct{ err error }

// largestNumber is beyond any map, and leaves room for sums.
const largestNumber = 1 << 26

func (r *numbers) text(n *node, name string) (a attr, ok bool) {
	a, ok = n.attr(name)
	if ok && a.quoted {
		r.fail(a, fmt.Errorf("%q cannot be a JSON string", name))
		return a, false
	}
	a.value = strings.TrimSpace(a.value)
	return a, ok
}

func (r *numbers) fail(a attr, err error) {
	if r.err == nil {
		r.err = atLine(int(a.line), err)
	}
}

func (r *numbers) whole(n *node, name string, byDefault int) int {
	a, ok := r.text(n, name)
	if !ok {
		return byDefault
	}
	value, err := strconv.Atoi(a.value)
	if err != nil || value < -largestNumber || value > largestNumber {
		r.fail(a, fmt.Errorf("%q is %.40q, but must be a whole number within ±%d", name, a.value, largestNumber))
		return byDefault
	}
	return value
}

func (r *numbers) tileID(n *node, name string) uint32 {
	a, ok := r.text(n, name)
	if !ok {
		return 0
	}
	id, err := strconv.ParseUint(a.value, 10, 32)
	if err != nil {
		r.fail(a, fmt.Errorf("%q is %.40q, which is not a tile id", name, a.value))
	}
	return uint32(id)
}

func (r *numbers) decimal(n *node, name string, byDefault fixed.Num) fixed.Num {
	a, ok := r.text(n, name)
	if !ok {
		return byDefault
	}
	return r.parseDecimal(a)
}

func (r *numbers) parseDecimal(a attr) fixed.Num {
	const longest = 64
	value, err := fixed.Parse(a.value[:min(len(a.value), longest)])
	if err != nil || len(a.value) > longest || value.Abs() > largestNumber*fixed.One {
		r.fail(a, fmt.Errorf("%q is %.40q, but must be a number such as 12.5, within ±%d", a.name, a.value, largestNumber))
		return 0
	}
	return value
}

func (r *numbers) pair(n *node, x, y string, byDefault fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: r.decimal(n, x, byDefault.X), Y: r.decimal(n, y, byDefault.Y)}
}

// A lineError is an error at a line of a file.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }
func (e *lineError) Unwrap() error { return e.cause }

// atLine places an error, unless it already has a place.
func atLine(line int, err error) error {
	if _, placed := errors.AsType[*lineError](err); placed || err == nil {
		return err
	}
	return &lineError{line, err}
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

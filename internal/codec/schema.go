package codec

// A schema is text in which the only names are those of fields:
//
//	type = "bool" | "string" | ("i" | "u" | "f") bits
//	     | "[" count "]" type | "[]" type | "map[" type "]" type | "*" type
//	     | "{" { name " " type ";" } "}"
//	     | "form" version " " type | "tracked " type | "immutable " type
//	     | "^" levels          the enclosing type that many levels up

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	maxSchemaBytes = 1 << 20
	maxSchemaDepth = 200
	maxNameBytes   = 1024
)

var (
	scalarLetters = map[kind]string{kindInt: "i", kindUint: "u", kindFloat: "f"}

	// prefixes lists the types that are written as one word, perhaps followed by their element.
	prefixes = []struct {
		kind kind
		text string
	}{
		{kindBool, "bool"}, {kindString, "string"}, {kindSlice, "[]"}, {kindPointer, "*"},
		{kindTracked, "tracked "}, {kindImmutable, "immutable "},
	}
)

func appendSchema(b []byte, n *node, enclosing []*node) []byte {
	if i := slices.Index(enclosing, n); i >= 0 {
		return fmt.Appendf(b, "^%d", len(enclosing)-i)
	}
	enclosing = append(enclosing, n)
	switch n.kind {
	case kindInt, kindUint, kindFloat:
		return fmt.Appendf(b, "%s%d", scalarLetters[n.kind], 8*n.width)
	case kindStruct:
		b = append(b, '{')
		for _, f := range n.fields {
			b = append(appendSchema(append(b, f.name+" "...), f.node, enclosing), ';')
		}
		return append(b, '}')
	case kindArray:
		b = fmt.Appendf(b, "[%d]", n.count)
	case kindMap:
		b = append(appendSchema(append(b, "map["...), n.key, enclosing), ']')
	case kindForm:
		b = fmt.Appendf(b, "form%d ", n.version)
	}
	for _, prefix := range prefixes {
		if prefix.kind == n.kind {
			b = append(b, prefix.text...)
		}
	}
	if n.elem == nil {
		return b
	}
	return appendSchema(b, n.elem, enclosing)
}

type schemaParser struct {
	rest      string
	failed    bool
	enclosing []*node
	all       []*node
}

func parseSchema(schema []byte) (*node, error) {
	nodes, err := parseNodes(schema)
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

// parseNodes returns the nodes of a schema in the order in which it names them, the root first.
func parseNodes(schema []byte) ([]*node, error) {
	if len(schema) > maxSchemaBytes {
		return nil, fmt.Errorf("the schema has %d bytes; the limit is %d", len(schema), maxSchemaBytes)
	}
	p := schemaParser{rest: string(schema)}
	p.node()
	if p.failed || p.rest != "" {
		return nil, fmt.Errorf("the schema is malformed at byte %d", len(schema)-len(p.rest))
	}
	measured := map[*node]bool{}
	for _, n := range p.all {
		n.measure(measured)
	}
	return p.all, nil
}

func (p *schemaParser) accept(text string) (found bool) {
	if !p.failed {
		p.rest, found = strings.CutPrefix(p.rest, text)
	}
	return found
}

func (p *schemaParser) require(ok bool) { p.failed = p.failed || !ok }

func (p *schemaParser) number() int {
	rest := strings.TrimLeft(p.rest, "0123456789")
	value, err := strconv.ParseInt(p.rest[:len(p.rest)-len(rest)], 10, 32)
	p.require(err == nil)
	if !p.failed {
		p.rest = rest
	}
	return int(value)
}

func (p *schemaParser) node() *node {
	p.require(len(p.enclosing) < maxSchemaDepth)
	if p.failed {
		return nil
	}
	if p.accept("^") {
		return p.backReference()
	}
	n := &node{id: -1}
	p.all = append(p.all, n)
	p.enclosing = append(p.enclosing, n)
	p.head(n)
	if n.kind > kindString && n.kind != kindStruct {
		n.elem = p.node()
	}
	p.enclosing = p.enclosing[:len(p.enclosing)-1]
	return n
}

// backReference resolves "^". As in Go, a type can contain itself only through an indirection.
func (p *schemaParser) backReference() *node {
	levels := p.number()
	p.require(levels >= 1 && levels <= len(p.enclosing))
	if p.failed {
		return nil
	}
	loop := p.enclosing[len(p.enclosing)-levels:]
	p.require(slices.ContainsFunc(loop, func(n *node) bool {
		return n.kind == kindSlice || n.kind == kindMap || n.kind == kindPointer || n.kind == kindImmutable
	}))
	return loop[0]
}

// head parses all of a type but its element.
func (p *schemaParser) head(n *node) {
	for _, prefix := range prefixes {
		if p.accept(prefix.text) {
			n.kind, n.width = prefix.kind, 1
			return
		}
	}
	switch {
	case p.accept("["):
		n.kind, n.count = kindArray, p.number()
		p.require(p.accept("]"))
	case p.accept("map["):
		n.kind = kindMap
		n.key = p.node()
		p.require(p.accept("]"))
	case p.accept("form"):
		n.kind, n.version = kindForm, p.number()
		p.require(p.accept(" "))
	case p.accept("{"):
		n.kind = kindStruct
		p.fields(n)
	default:
		for k, letter := range scalarLetters {
			if p.accept(letter) {
				bits := p.number()
				n.kind, n.width = k, bits/8
				p.require(bits == 64 || bits == 32 || k != kindFloat && (bits == 16 || bits == 8))
				return
			}
		}
		p.failed = true
	}
}

func (p *schemaParser) fields(n *node) {
	seen := map[string]bool{}
	for !p.failed && !p.accept("}") {
		name, _, _ := strings.Cut(p.rest, " ")
		p.require(name != "" && len(name) <= maxNameBytes && !seen[name] && printable(name) == name && p.accept(name+" "))
		seen[name] = true
		n.fields = append(n.fields, field{name: name, node: p.node()})
		p.require(p.accept(";"))
	}
}

// printable returns text as it is, or quoted if a terminal might act on it.
func printable(text string) string {
	if quoted := strconv.Quote(text); quoted[1:len(quoted)-1] != text {
		return quoted
	}
	return text
}

// Added lists the fields that an older schema lacks, as the patterns of a Group.
func (p *Plan) Added(schema []byte) ([]string, error) { return p.added(schema, true) }

// AddedByGame is Added without the fields that the kit's own types have gained.
func (p *Plan) AddedByGame(schema []byte) ([]string, error) { return p.added(schema, false) }

func (p *Plan) added(schema []byte, withKit bool) ([]string, error) {
	stored, err := parseSchema(schema)
	if err != nil {
		return nil, err
	}
	var added []string
	var walk func(from, to *node, path string, enclosing []*node)
	walk = func(from, to *node, path string, enclosing []*node) {
		from, to = from.unwrapped(), to.unwrapped()
		if slices.Contains(enclosing, to) {
			return
		}
		enclosing = append(enclosing, to)
		if from.elem != nil && to.elem != nil {
			walk(from.elem, to.elem, path+"[*]", enclosing)
		}
		for _, f := range to.fields {
			if i := source(from, to, f); i >= 0 {
				walk(from.fields[i].node, f.node, path+f.label(), enclosing)
			} else if withKit || !to.ofKit() {
				added = append(added, joinPath([]string{path, f.label()}))
			}
		}
	}
	walk(stored, p.root, "", nil)
	return added, nil
}

var kitPath = strings.TrimSuffix(reflect.TypeFor[node]().PkgPath(), "internal/codec") + "kit/"

// ofKit reports whether the kit declares the type. A game can do nothing about the fields that
// such a type gains or loses: the kit brings its own values up to date as they load.
func (n *node) ofKit() bool { return n.typ != nil && strings.HasPrefix(n.typ.PkgPath(), kitPath) }

// unwrapped returns the type inside any forms, Trackeds, Immutables and pointers.
func (n *node) unwrapped() *node {
	for range maxSchemaDepth {
		if n.kind == kindPointer || n.kind >= kindForm {
			n = n.elem
		}
	}
	return n
}

func (n *node) fieldIndex(name string) int {
	return slices.IndexFunc(n.fields, func(f field) bool { return f.name == name })
}

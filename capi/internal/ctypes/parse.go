package ctypes

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"text/scanner"
)

// Parse reads a schema.
func Parse(text string) (*Types, error) {
	if len(text) > maxSchemaBytes {
		return nil, fmt.Errorf("the schema has %d bytes; the limit is %d", len(text), maxSchemaBytes)
	}
	p := &parser{Types: Types{named: maps.Clone(builtIn), constants: map[string]int64{}}}
	maps.Copy(p.named, kitTypes().named)
	p.scanner.Init(strings.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	p.scanner.Error = func(_ *scanner.Scanner, problem string) { p.fail("%s", problem) }
	p.advance()
	for p.err == nil && p.kind != scanner.EOF {
		p.declaration()
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.Types, nil
}

// A parser keeps its first error, and from then on reads nothing.
type parser struct {
	Types
	scanner scanner.Scanner
	kind    rune
	word    string
	within  string // the name of the last type or field, for errors
	depth   int
	err     error
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("the schema, near %q: %w", cmp.Or(p.within, p.word), fmt.Errorf(format, args...))
	}
	p.kind, p.word = scanner.EOF, ""
}

func (p *parser) advance() {
	kind := p.scanner.Scan()
	if p.err == nil {
		p.kind, p.word = kind, p.scanner.TokenText()
	}
}

func (p *parser) accept(word string) bool {
	found := p.word == word
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.fail("expected %q, and found %q", word, p.word)
	}
}

// optionalName returns "" if no name comes next.
func (p *parser) optionalName() string {
	if p.kind != scanner.Ident {
		return ""
	}
	p.within = p.word
	p.advance()
	return p.within
}

func (p *parser) name() string {
	name := p.optionalName()
	if p.word == "*" || p.word == "&" {
		p.fail("a pointer cannot be saved; link by index or id")
	} else if name == "" {
		p.fail("expected a name, and found %q", p.word)
	}
	return name
}

// nest bounds the depth of what contains itself. Call the result when leaving.
func (p *parser) nest() func() {
	p.depth++
	if p.depth > maxDepth {
		p.fail("it nests more than %d levels deep", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) declaration() {
	switch {
	case p.accept(";"):
	case p.accept("typedef"):
		t := p.typ()
		name := p.name()
		p.named[name] = p.arrays(t)
		p.expect(";")
	default:
		p.typ()
		p.expect(";")
	}
}

// typ returns some type even after an error.
func (p *parser) typ() reflect.Type {
	defer p.nest()()
	switch {
	case p.accept("struct"):
		return p.structure()
	case p.accept("enum"):
		return p.enumeration()
	case p.word == "union":
		p.fail("a union has no one field to compare; use a struct")
	}
	name := p.name()
	for isModifier(name[strings.LastIndex(name, " ")+1:]) && (isModifier(p.word) || p.word == "int" || p.word == "char") {
		name += " " + p.name()
	}
	for p.accept(":") { // std::int32_t
		p.expect(":")
		name = p.name()
	}
	return p.known(name)
}

func isModifier(word string) bool {
	return word == "unsigned" || word == "signed" || word == "long" || word == "short"
}

func (p *parser) known(name string) reflect.Type {
	t := p.named[name]
	switch {
	case t != nil:
		return t
	case strings.Contains(name, "long") || name == "size_t" || name == "wchar_t":
		p.fail("the size of %s differs between platforms; use int32_t or int64_t", name)
	default:
		p.fail("%q is not a type that is built in or declared before it", name)
	}
	return builtIn["char"]
}

func (p *parser) structure() reflect.Type {
	name, size := p.optionalName(), p.position()
	if !p.accept("{") {
		return p.known(name)
	}
	var fields []field
	for p.err == nil && !p.accept("}") {
		t := p.typ()
		fields = append(fields, p.field(t))
		for p.accept(",") {
			fields = append(fields, p.field(t))
		}
		p.expect(";")
	}
	if p.err != nil {
		return builtIn["char"]
	}
	t, err := layOut(fields, size)
	if err != nil {
		p.within = cmp.Or(name, p.word)
		p.fail("%w", err)
		return builtIn["char"]
	}
	if name != "" {
		p.named[name] = t
	}
	return t
}

func (p *parser) field(t reflect.Type) field {
	f := field{name: p.name()}
	f.typ, f.offset = p.arrays(t), p.position()
	if p.kind == scanner.String {
		f.tag = strings.Trim(p.word, `"`)
		p.advance()
	}
	switch p.word {
	case ":":
		p.fail("compilers lay out bit fields differently; use a whole integer")
	case "=", "{", "(":
		p.fail("a struct of the schema has no initialisers or methods; a new state starts as zero")
	}
	return f
}

func (p *parser) position() int64 {
	if !p.accept("@") {
		return natural
	}
	at := p.number()
	if at < 0 {
		p.fail("an offset or a size is negative")
	}
	return min(at, maxTypeBytes+1)
}

func (p *parser) arrays(elem reflect.Type) reflect.Type {
	defer p.nest()()
	if !p.accept("[") {
		return elem
	}
	count := p.number()
	p.expect("]")
	elem = p.arrays(elem)
	if count < 1 || count > maxTypeBytes/max(int64(elem.Size()), 1) || elem.Size() == 0 {
		p.fail("an array of %d is empty, or %w", count, errTooLarge)
		return elem
	}
	return reflect.ArrayOf(int(count), elem)
}

func (p *parser) enumeration() reflect.Type {
	_ = p.accept("class") || p.accept("struct")
	name, t := p.optionalName(), builtIn["int"]
	if p.accept(":") {
		t = p.typ()
	}
	if !p.accept("{") {
		return p.known(name)
	}
	for value := int64(0); p.err == nil && !p.accept("}"); value++ {
		constant := p.name()
		if p.accept("=") {
			value = p.number()
		}
		p.constants[constant] = value
		if p.word != "}" {
			p.expect(",")
		}
	}
	if name != "" {
		p.named[name] = t
	}
	return t
}

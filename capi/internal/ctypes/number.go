package ctypes

import (
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/lockstep/lockstep"
)

// operators lists C's binary operators on integers, the loosest first. A shift is read by its first character.
var operators = [][]string{{"|"}, {"<", ">"}, {"+", "-"}, {"*", "/", "%"}}

// number reads a constant expression.
func (p *parser) number() int64 { return p.binary(0) }

func (p *parser) binary(level int) int64 {
	if level == len(operators) {
		return p.operand()
	}
	value := p.binary(level + 1)
	for slices.Contains(operators[level], p.word) {
		operator := p.word
		p.advance()
		if operator == "<" || operator == ">" {
			p.expect(operator)
		}
		value = p.apply(operator, value, p.binary(level+1))
	}
	return value
}

func (p *parser) apply(operator string, a, b int64) int64 {
	switch operator {
	case "|":
		return a | b
	case "<":
		return a << uint64(b)
	case ">":
		return a >> uint64(b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	if b == 0 {
		p.fail("it divides by zero")
		return 0
	}
	if operator == "/" {
		return a / b
	}
	return a % b
}

func (p *parser) operand() int64 {
	defer p.nest()()
	switch {
	case p.accept("-"):
		return -p.operand()
	case p.accept("("):
		defer p.expect(")")
		return p.number()
	case p.kind == scanner.Int:
		value, err := strconv.ParseInt(p.word, 0, 64)
		if err != nil {
			p.fail("%s is too large", p.word)
		}
		p.advance()
		if p.kind == scanner.Ident && strings.Trim(p.word, "uUlL") == "" {
			p.advance()
		}
		return value
	}
	if p.word == "LS_MAX_SEATS" {
		p.advance()
		return lockstep.MaxSeats
	}
	value, known := p.constants[p.word]
	if !known {
		p.fail("%q is not a number, a macro, or an enum's constant that the schema declares", p.word)
	}
	p.advance()
	return value
}

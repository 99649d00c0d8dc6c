package codec

// A legend holds what a schema leaves out because it plays no part in the bytes: the tags that
// shape reports, and how numbers are shown. It is empty if the type needs none, and otherwise the
// canonical form of type legend. Fields are only ever added to it under a new first byte.

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/state"
)

const legendFormat = 1

type legend struct {
	Format uint8
	Styles []style  // the first is plain
	Nodes  []uint16 // the style of each type that the schema spells out, in its order
}

type style struct {
	// These are of the field that has the type.
	ID, Inline bool
	Role       role

	FractionBits, GenerationStep uint8
	Prefix                       string
	Names                        []string // by value; "" where it has none
}

// Legend returns what [ForSchema] needs, besides the schema, to show values as p does.
func (p *Plan) Legend() []byte {
	l := legend{Format: legendFormat, Styles: []style{{}}}
	numbers, places := map[*node]style{}, map[string]int{string(Marshal(&style{})): 0}
	var walk func(n *node, ofField style, enclosing []*node)
	walk = func(n *node, ofField style, enclosing []*node) {
		if n == nil || slices.Contains(enclosing, n) {
			return
		}
		s, known := numbers[n]
		if !known {
			s = numberStyle(n)
			numbers[n] = s
		}
		s.ID, s.Inline, s.Role = ofField.ID, ofField.Inline, ofField.Role
		key := string(Marshal(&s))
		if _, listed := places[key]; !listed {
			places[key] = len(l.Styles)
			l.Styles = append(l.Styles, s)
		}
		l.Nodes = append(l.Nodes, uint16(places[key]))
		enclosing = append(enclosing, n)
		for i, f := range n.fields {
			walk(f.node, style{ID: i == n.id, Inline: f.inline, Role: f.role}, enclosing)
		}
		walk(n.key, style{}, enclosing)
		walk(n.elem, style{}, enclosing)
	}
	walk(p.root, style{}, nil)
	if len(l.Styles) == 1 {
		return nil
	}
	return Marshal(&l)
}

func numberStyle(n *node) style {
	if n.kind != kindInt && n.kind != kindUint {
		return style{}
	}
	if notation := n.notation(); notation != (state.Notation{}) {
		return style{FractionBits: uint8(notation.FractionBits), GenerationStep: uint8(notation.GenerationStep), Prefix: notation.Prefix}
	}
	return style{Names: enumeration(cursor{node: n, at: n.alloc()})}
}

func (n *node) notation() state.Notation {
	if notated, ok := reflect.Zero(n.typ).Interface().(state.Notated); ok {
		return notated.StateNotation()
	}
	return state.Notation{}
}

// enumeration asks the number at c for the names of its first values. A text that has digits or
// that several values share, such as "Kind(9)" or "unknown", is no name.
func enumeration(c cursor) []string {
	const asked, longest = 128, 64
	var names []string
	uses := map[string]int{}
	for value := range uint64(asked) {
		c.node.setBits(c.at, value)
		text, _ := c.ownText()
		names = append(names, text)
		uses[text]++
	}
	for i, name := range names {
		if uses[name] > 1 || len(name) > longest || strings.Contains(name, strconv.Itoa(i)) || name != "" && name[0] <= '9' {
			names[i] = ""
		}
	}
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	return names
}

// applyLegend gives the nodes of a schema their styles.
func applyLegend(nodes []*node, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	var l legend
	if data[0] != legendFormat {
		return errors.New("the legend of the schema has an unknown format; it may come from a newer build")
	}
	if err := Unmarshal(data, &l); err != nil {
		return fmt.Errorf("the legend of the schema is damaged: %w", err)
	}
	unfit := func(i uint16) bool { return int(i) >= len(l.Styles) || l.Styles[i].FractionBits > 32 }
	if len(l.Nodes) != len(nodes) || slices.ContainsFunc(l.Nodes, unfit) {
		return errors.New("the legend does not fit the schema")
	}
	styles := map[*node]*style{}
	for i, n := range nodes {
		styles[n] = &l.Styles[l.Nodes[i]]
	}
	for _, n := range nodes {
		if n.kind == kindInt || n.kind == kindUint {
			n.style = styles[n]
		}
		for i := range n.fields {
			f := &n.fields[i]
			f.inline, f.role = styles[f.node].Inline, styles[f.node].Role
			if styles[f.node].ID {
				n.id = i
			}
		}
	}
	return nil
}

// text shows a number of type n, if s has a way to.
func (s *style) text(n *node, raw uint64) (string, bool) {
	switch step := uint64(s.GenerationStep); {
	case s.FractionBits > 0 && n.kind == kindInt && int64(raw) < 0:
		return s.Prefix + "-" + fixedText(-raw, s.FractionBits), true
	case s.FractionBits > 0:
		return s.Prefix + fixedText(raw, s.FractionBits), true
	case step > 0 && raw == 0:
		return s.Prefix + "none", true
	case step > 0:
		return fmt.Sprintf("%s%dv%d", s.Prefix, uint32(raw), (raw>>32+step-1)/step), true
	case raw < uint64(len(s.Names)) && s.Names[raw] != "":
		return s.Names[raw], true
	}
	return "", false
}

// fixedText returns the shortest decimal that rounds to raw.
func fixedText(raw uint64, point uint8) string {
	whole, fraction := strconv.FormatUint(raw>>point, 10), raw&(1<<point-1)
	if fraction == 0 {
		return whole
	}
	for digits, power := 1, uint64(10); ; digits, power = digits+1, power*10 {
		if decimals := scale(fraction, power, 1<<point); scale(decimals, 1<<point, power) == fraction {
			return fmt.Sprintf("%s.%0*d", whole, digits, decimals)
		}
	}
}

// scale returns value * by / over, rounded to nearest.
func scale(value, by, over uint64) uint64 {
	high, low := bits.Mul64(value, by)
	low, carry := bits.Add64(low, over/2, 0)
	quotient, _ := bits.Div64(high+carry, low, over)
	return quotient
}

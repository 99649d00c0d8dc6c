package codec

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unsafe"
)

// Corrupt makes one number in v wrong by the least amount, to rehearse a desync, and returns its
// path. The seed chooses it, among those that look least like an index or an id and that leave the
// state valid. Calling again after each later step, on v or a copy, keeps that entity's value wrong;
// once the entity is gone, another takes its place. The path is empty if v holds no number to change.
func (p *Plan) Corrupt(v any, seed uint64) (path string, again func(any)) {
	random := rand.New(rand.NewPCG(seed, 0))
	var candidates []victim
	collectVictims(p.cursor(v), nil, random, &candidates)
	random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	slices.SortStableFunc(candidates, func(a, b victim) int { return a.risk - b.risk })

	trial := p.New()
	for _, candidate := range candidates {
		p.Copy(trial, v)
		if !nudge(p.cursor(trial), candidate.hops, true, drift) || p.Decode(p.Append(nil, trial), trial) != nil {
			continue
		}
		again = func(v any) {
			if !nudge(p.cursor(v), candidate.hops, true, 1) && !nudge(p.cursor(v), candidate.hops, false, 1) {
				p.Corrupt(v, seed)
			}
		}
		again(v)
		labels := make([]string, len(candidate.hops))
		for i, h := range candidate.hops {
			labels[i] = h.label
		}
		return joinPath(labels), again
	}
	return "", func(any) {}
}

// drift is how far a victim may be pushed before its peer is repaired. A container's validation
// refuses an index that is this far out, which rules that out as a victim.
const drift = 2001

// A hop leads from a value to one of its children.
type hop struct {
	label string
	index int    // of a field or a row
	key   string // the canonical form of the row's id or map key, if it has one
}

type victim struct {
	hops []hop
	risk int // that the game panics once it is wrong
}

// It uses no regexp, which would add 130 KB to every game's wasm download.
func structuralName(name string) bool {
	const words = "index idx kind type count len seat slot next head free gen cursor width height size owner target tick cell"
	lower := strings.ToLower(name)
	for word := range strings.FieldsSeq(words) {
		if strings.Contains(lower, word) {
			return true
		}
	}
	name = strings.TrimSuffix(name, "s")
	return strings.HasSuffix(name, "ID") || strings.HasSuffix(name, "Id") || name == ".id" || name == ".iD"
}

func riskOf(leaf cursor, hops []hop) (risk int) {
	for _, h := range slices.Backward(hops) {
		if strings.HasPrefix(h.label, ".") {
			if structuralName(h.label) {
				risk += 4
			}
			if h.label == strings.ToLower(h.label[:2])+h.label[2:] {
				risk += 2 // unexported: some container's bookkeeping
			}
			break
		}
	}
	if leaf.node.width == 1 || leaf.node.kind == kindUint {
		risk++
	}
	if leaf.node.kind == kindBool {
		risk += 8
	}
	return risk
}

func (c cursor) canonical() string { return string(appendValue(nil, c.node, c.at, writing, 0)) }

// collectVictims lists every number under c, taking one random row of each sequence and map.
func collectVictims(c cursor, hops []hop, random *rand.Rand, found *[]victim) {
	const maxHops = 24
	visit := func(h hop, child cursor) {
		if len(hops) < maxHops {
			collectVictims(child, append(slices.Clip(hops), h), random, found)
		}
	}
	switch n := c.node; n.kind {
	case kindString, kindImmutable:
	case kindForm, kindTracked:
		collectVictims(cursor{n.elem, unsafe.Add(c.at, n.offset), c.ids}, hops, random, found)
	case kindPointer:
		if value := n.target(c.at); value != nil {
			collectVictims(cursor{n.elem, value, c.ids}, hops, random, found)
		}
	case kindStruct:
		if c.leaf() {
			return
		}
		c = c.scoped()
		for i, f := range n.fields {
			if i != n.id {
				visit(hop{label: f.label(), index: i}, c.field(i))
			}
		}
	case kindArray, kindSlice:
		if rows := c.column(); rows.count > 0 {
			h := hop{index: random.IntN(rows.count)}
			h.label = c.rowLabel(h.index)
			if id := c.rowIDs(); id != nil {
				h.key = id(h.index).canonical()
			}
			visit(h, rows.row(h.index))
		}
	case kindMap:
		if e := n.entries(c.at).sort(); e.len() > 0 {
			i := random.IntN(e.len())
			visit(hop{label: e.label(i), key: cursor{node: n.key, at: e.key(i)}.canonical()}, cursor{node: n.elem, at: e.value(i)})
		}
	default:
		*found = append(*found, victim{hops, riskOf(c, hops)})
	}
}

// nudge raises the number that hops lead to by units of its last place. Unlike flipping a bit,
// that can be repeated whether or not the game has overwritten the value in between. Unless exact,
// the first row stands in for each one that hops name.
func nudge(c cursor, hops []hop, exact bool, by uint64) bool {
	n := c.node
	switch n.kind {
	case kindForm, kindTracked:
		if !nudge(cursor{n.elem, unsafe.Add(c.at, n.offset), c.ids}, hops, exact, by) {
			return false
		}
		if n.kind == kindForm {
			n.former(c.at).StateRestored()
		} else {
			n.mark(c.at).Clear()
		}
		return true
	case kindPointer:
		value := n.target(c.at)
		return value != nil && nudge(cursor{n.elem, value, c.ids}, hops, exact, by)
	case kindStruct:
		return nudge(c.scoped().field(hops[0].index), hops[1:], exact, by)
	case kindArray, kindSlice:
		rows, row := c.column(), hops[0].index
		if id := c.rowIDs(); !exact {
			row = 0
		} else if id != nil && hops[0].key != "" {
			row = findRow(rows.count, id, hops[0].key)
		}
		return row < rows.count && nudge(rows.row(row), hops[1:], exact, by)
	case kindMap:
		e, row := n.entries(c.at).sort(), 0
		if exact {
			row = findRow(e.len(), func(i int) cursor { return cursor{node: n.key, at: e.key(i)} }, hops[0].key)
		}
		if row == e.len() || !nudge(cursor{node: n.elem, at: e.value(row)}, hops[1:], exact, by) {
			return false
		}
		n.at(c.at).SetMapIndex(n.key.at(e.key(row)), n.elem.at(e.value(row)))
	case kindBool:
		n.setBits(c.at, n.bits(c.at)^1)
	default:
		n.setBits(c.at, n.bits(c.at)+by)
	}
	return true
}

// findRow returns the row whose id has the given canonical form, or count.
func findRow(count int, id func(row int) cursor, key string) int {
	var buffer []byte
	for row := range count {
		c := id(row)
		buffer = appendValue(buffer[:0], c.node, c.at, writing, 0)
		if string(buffer) == key {
			return row
		}
	}
	return count
}

//go:build !js

package codec

import "unsafe"

// CopyByField is Copy, and calls done after each of Fields, for a profiler to read its clock.
func (p *Plan) CopyByField(dst, src any, done func(field int)) {
	if dst == src {
		return
	}
	to, from := p.address(dst), p.address(src)
	for i, f := range p.top {
		copyRows(f.node, unsafe.Add(to, f.offset), unsafe.Add(from, f.offset), 1, 0)
		done(i)
	}
	if len(p.top) != 1 || p.top[0].node != p.root {
		tellRestored(p.root, to)
	}
}

// tellRestored tells the forms that enclose the top-level fields, from the inside out.
func tellRestored(n *node, at unsafe.Pointer) {
	if n.kind == kindForm {
		tellRestored(n.elem, unsafe.Add(at, n.offset))
		n.former(at).StateRestored()
	}
}

// HashByField is HashFields, and calls done after each of Fields.
func (p *Plan) HashByField(v any, fields []uint64, done func(field int)) uint64 {
	return p.hash(v, fields, hashing, done)
}

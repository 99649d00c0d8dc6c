package codec

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Scratch lists the paths of the scratch fields, such as Units[].Route, and of its Formers, whose
// caches are scratch too.
func (p *Plan) Scratch() []string {
	var paths []string
	var list func(n *node, path string, enclosing []*node)
	list = func(n *node, path string, enclosing []*node) {
		if n == nil || n.kind == kindImmutable || slices.Contains(enclosing, n) {
			return
		}
		enclosing = append(enclosing, n)
		if n.kind == kindForm && n.size > n.elem.size {
			paths = append(paths, joinPath([]string{path}))
		}
		for _, f := range n.scratch {
			paths = append(paths, joinPath([]string{path, ".", f.name}))
		}
		for _, f := range n.fields {
			list(f.node, path+f.label(), enclosing)
		}
		list(n.elem, path+n.elemLabel(), enclosing)
	}
	list(p.root, "", nil)
	return slices.Compact(paths)
}

func (n *node) elemLabel() string {
	if n.kind == kindArray || n.kind == kindSlice || n.kind == kindMap {
		return "[]"
	}
	return ""
}

// ZeroScratch leaves the scratch at one of Scratch's paths as decoding would, and all else alone.
func (p *Plan) ZeroScratch(v any, path string) {
	zeroScratch(p.root, p.address(v), "", path)
}

func zeroScratch(n *node, p unsafe.Pointer, path, target string) {
	if n.flat || !strings.HasPrefix(target, strings.TrimPrefix(path, ".")) {
		return
	}
	switch n.kind {
	case kindStruct:
		for _, f := range n.scratch {
			if joinPath([]string{path, ".", f.name}) == target {
				reflect.NewAt(f.typ, unsafe.Add(p, f.offset)).Elem().SetZero()
			}
		}
		for _, f := range n.fields {
			zeroScratch(f.node, unsafe.Add(p, f.offset), path+f.label(), target)
		}
	case kindArray, kindSlice:
		first, count := n.elements(p)
		for i := range count {
			zeroScratch(n.elem, n.elem.index(first, i), path+"[]", target)
		}
	case kindMap:
		for e, i := n.entries(p), 0; i < e.len(); i++ {
			zeroScratch(n.elem, e.value(i), path+"[]", target)
			n.at(p).SetMapIndex(n.key.at(e.key(i)), n.elem.at(e.value(i)))
		}
	case kindPointer:
		if value := n.target(p); value != nil {
			zeroScratch(n.elem, value, path, target)
		}
	case kindForm, kindTracked:
		form := unsafe.Add(p, n.offset)
		zeroScratch(n.elem, form, path, target)
		if n.kind == kindForm && joinPath([]string{path}) == target {
			kept := n.elem.at(n.elem.alloc())
			kept.Set(n.elem.at(form))
			n.at(p).SetZero()
			n.elem.at(form).Set(kept)
			_ = loaded(n, p) // whether the form is valid is for Decode to say
		}
	}
}

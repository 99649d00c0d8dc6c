package codec

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// entries holds shallow copies of a map's keys and values, which Go gives no address in the map.
type entries struct {
	node         *node
	keys, values reflect.Value
	order        []int
	iter         reflect.MapIter
}

// entries lists the map at p in no particular order. The caller may release the result for reuse.
func (n *node) entries(p unsafe.Pointer) *entries {
	e, _ := n.buffers.Get().(*entries)
	if e == nil {
		e = &entries{
			node:   n,
			keys:   reflect.New(reflect.SliceOf(n.key.typ)).Elem(),
			values: reflect.New(reflect.SliceOf(n.elem.typ)).Elem(),
		}
	}
	m := n.at(p)
	for _, column := range [...]reflect.Value{e.keys, e.values} {
		column.SetLen(0)
		column.Grow(m.Len())
		column.SetLen(m.Len())
	}
	e.order = e.order[:0]
	e.iter.Reset(m)
	for i := 0; e.iter.Next(); i++ {
		e.keys.Index(i).SetIterKey(&e.iter)
		e.values.Index(i).SetIterValue(&e.iter)
		e.order = append(e.order, i)
	}
	e.iter.Reset(reflect.Value{})
	return e
}

func (e *entries) release() {
	e.keys.Clear()
	e.values.Clear()
	e.node.buffers.Put(e)
}

func (e *entries) sort() *entries {
	key, first := e.node.key, e.keys.UnsafePointer()
	slices.SortFunc(e.order, func(a, b int) int {
		return compareKeys(key, key.index(first, a), key.index(first, b))
	})
	return e
}

func (e *entries) len() int { return len(e.order) }

func (e *entries) key(i int) unsafe.Pointer {
	return e.node.key.index(e.keys.UnsafePointer(), e.order[i])
}

func (e *entries) value(i int) unsafe.Pointer {
	return e.node.elem.index(e.values.UnsafePointer(), e.order[i])
}

// compareKeys orders numbers by value, strings by bytes, and arrays and structs by their first
// difference.
func compareKeys(n *node, a, b unsafe.Pointer) int {
	switch n.kind {
	case kindInt:
		return cmp.Compare(int64(n.bits(a)), int64(n.bits(b)))
	case kindString:
		return cmp.Compare(*(*string)(a), *(*string)(b))
	case kindArray:
		for i := range n.count {
			if order := compareKeys(n.elem, n.elem.index(a, i), n.elem.index(b, i)); order != 0 {
				return order
			}
		}
		return 0
	case kindStruct:
		for _, f := range n.fields {
			if order := compareKeys(f.node, unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)); order != 0 {
				return order
			}
		}
		return 0
	default:
		return cmp.Compare(n.bits(a), n.bits(b))
	}
}

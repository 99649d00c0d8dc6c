package codec

import (
	"reflect"
	"unsafe"
)

// copyRows copies count consecutive values of type n.
func copyRows(n *node, dst, src unsafe.Pointer, count, depth int) {
	if n.flat {
		size := uintptr(count) * n.size
		copy(bytesAt(dst, size), bytesAt(src, size))
		return
	}
	for first := 0; first < count; first += blockRows {
		rows := min(blockRows, count-first)
		for i := range n.copyOps {
			o := &n.copyOps[i]
			d, s := unsafe.Add(n.index(dst, first), o.offset), unsafe.Add(n.index(src, first), o.offset)
			switch o.code {
			case opMove:
				moveRows(d, s, n.size, n.size, o.size, rows)
			case opColumn:
				copyColumns(o, d, s, n.size, rows)
			default:
				for row := range rows {
					copyNode(o.node, n.index(d, row), n.index(s, row), depth)
				}
			}
		}
	}
}

func copyColumns(o *op, dst, src unsafe.Pointer, stride uintptr, rows int) {
	for row := range uintptr(rows) {
		d, s := (*slice)(unsafe.Add(dst, row*stride)), (*slice)(unsafe.Add(src, row*stride))
		if d.cap < s.len {
			d.len = 0
			o.node.at(unsafe.Pointer(d)).Grow(s.len)
		}
		d.len = s.len
		size := uintptr(s.len) * o.size
		copy(bytesAt(d.data, size), bytesAt(s.data, size))
	}
}

func copyNode(n *node, dst, src unsafe.Pointer, depth int) {
	switch n.kind {
	case kindString:
		*(*string)(dst) = *(*string)(src)
	case kindArray:
		copyRows(n.elem, dst, src, n.count, depth)
	case kindSlice:
		d, s := (*slice)(dst), (*slice)(src)
		if kept := d.len; kept < s.len {
			// What lies past a slice's length is often the twin of a live element, left there by a
			// removal. Writing into its slices and pointers would damage that element.
			v := n.at(dst)
			v.Grow(s.len - kept)
			d.len = s.len
			for i := kept; i < s.len; i++ {
				v.Index(i).SetZero()
			}
		}
		d.len = s.len
		copyRows(n.elem, d.data, s.data, s.len, descend(n, depth))
	case kindPointer:
		from, to := n.target(src), n.target(dst)
		if from == nil {
			*(*unsafe.Pointer)(dst) = nil
			return
		}
		if to == nil || to == from {
			to = n.newTarget(dst)
		}
		copyRows(n.elem, to, from, 1, descend(n, depth))
	case kindMap:
		copyMap(n, dst, src, descend(n, depth))
	case kindImmutable:
		*(*unsafe.Pointer)(dst) = *(*unsafe.Pointer)(src)
	case kindForm:
		copyRows(n.elem, unsafe.Add(dst, n.offset), unsafe.Add(src, n.offset), 1, depth)
		n.former(dst).StateRestored()
	case kindTracked:
		if !n.mark(dst).Follow(n.mark(src)) {
			copyRows(n.elem, unsafe.Add(dst, n.offset), unsafe.Add(src, n.offset), 1, depth)
		}
	}
}

func copyMap(n *node, dst, src unsafe.Pointer, depth int) {
	to, from := n.at(dst), n.at(src)
	if from.IsNil() {
		to.SetZero()
		return
	}
	if to.IsNil() || to.UnsafePointer() == from.UnsafePointer() {
		to.Set(reflect.MakeMapWithSize(n.typ, from.Len()))
	}
	fresh := n.entries(src)
	defer fresh.release()
	if n.elem.flat {
		to.Clear()
		for _, i := range fresh.order {
			to.SetMapIndex(fresh.keys.Index(i), fresh.values.Index(i))
		}
		return
	}
	// A value whose key survives is copied over, so that it keeps its memory and its scratch.
	old := n.entries(dst)
	defer old.release()
	fresh.sort()
	old.sort()
	to.Clear()
	next := 0
	for i := range fresh.len() {
		for next < old.len() && compareKeys(n.key, old.key(next), fresh.key(i)) < 0 {
			next++
		}
		var value unsafe.Pointer
		if next < old.len() && compareKeys(n.key, old.key(next), fresh.key(i)) == 0 {
			value = old.value(next)
		} else {
			value = n.elem.alloc()
		}
		copyRows(n.elem, value, fresh.value(i), 1, depth)
		to.SetMapIndex(n.key.at(fresh.key(i)), n.elem.at(value))
	}
}

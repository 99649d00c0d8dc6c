package codec

import (
	"math"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// Arbitrary sets dst to a value that a hostile player could send, chosen by the seed alone. Small
// numbers and the ends of each range are the most likely. A Former that refuses its value is zero.
func (p *Plan) Arbitrary(dst any, seed uint64) {
	p.Clear(dst)
	invent(p.root, p.address(dst), seed)
}

type inventor struct {
	*rand.Rand
	budget int // of elements
}

var (
	awkwardFloats  = []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), math.MaxFloat32, 1e-40, 0.5, -1, 1, 1000}
	awkwardStrings = []string{"", "a", "player", " ", "\x00", "\xff\xfe", "日本語", "%s\n", "-1"}
)

func (a *inventor) number(n *node) uint64 {
	top := uint64(1) << (8*n.width - 1)
	switch a.IntN(8) {
	case 0:
		return 0
	case 1, 2:
		return a.Uint64N(8)
	case 3:
		return a.Uint64N(300)
	case 4:
		return []uint64{top, top - 1, math.MaxUint64}[a.IntN(3)]
	case 5:
		return uint64(a.Int64N(400)-200) << (4 * n.width) // a whole number, if this is fixed point
	default:
		return a.Uint64()
	}
}

func (a *inventor) length() int {
	count := min([]int{0, 1, 1, 2, 3, 5, 40}[a.IntN(7)], a.budget)
	a.budget -= count
	return count
}

func (a *inventor) fill(n *node, p unsafe.Pointer) {
	switch n.kind {
	case kindBool:
		n.setBits(p, a.Uint64N(2))
	case kindInt, kindUint:
		n.setBits(p, a.number(n))
	case kindFloat:
		n.at(p).SetFloat(awkwardFloats[a.IntN(len(awkwardFloats))])
	case kindString:
		*(*string)(p) = awkwardStrings[a.IntN(len(awkwardStrings))]
	case kindStruct:
		for _, f := range n.fields {
			a.fill(f.node, unsafe.Add(p, f.offset))
		}
	case kindArray, kindSlice:
		if n.kind == kindSlice {
			n.newElements(p, a.length())
		}
		first, count := n.elements(p)
		for i := range count {
			a.fill(n.elem, n.elem.index(first, i))
		}
	case kindMap:
		if a.IntN(4) == 0 {
			return
		}
		n.at(p).Set(reflect.MakeMap(n.typ))
		for range a.length() {
			key, value := n.key.alloc(), n.elem.alloc()
			a.fill(n.key, key)
			a.fill(n.elem, value)
			n.at(p).SetMapIndex(n.key.at(key), n.elem.at(value))
		}
	case kindPointer, kindImmutable:
		if a.length() > 0 {
			a.fill(n.elem, n.newTarget(p))
		}
	case kindForm, kindTracked:
		a.fill(n.elem, unsafe.Add(p, n.offset))
		if n.kind == kindForm && loaded(n, p) != nil {
			n.at(p).SetZero()
		}
	}
}

func invent(n *node, p unsafe.Pointer, seed uint64) {
	a := inventor{rand.New(rand.NewPCG(seed, 1)), 1000}
	a.fill(n, p)
}

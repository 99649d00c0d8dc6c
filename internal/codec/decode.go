package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

var errShort = errors.New("the data ends too soon")

// ErrOverLimit says that a value needs more memory than its reader allows.
var ErrOverLimit = errors.New("over the limit")

// maxEmptyBytes bounds the memory of elements that take no bytes to encode.
const maxEmptyBytes = 1 << 20

// A decoder fills zeroed memory from canonical bytes.
type decoder struct {
	data []byte

	// unclaimed is how many bytes no length has yet promised to its elements. Charging each length
	// against it keeps memory proportional to the input, however the lengths nest.
	unclaimed    int
	emptyBytes   uint64
	taken, limit int64 // bytes of new values; a limit of 0 is none
	depth        int
	trail        []string // the path to a failure, innermost first
}

func newDecoder(data []byte) decoder { return decoder{data: data, unclaimed: len(data)} }

// finish turns the outcome of decoding a whole value into an error for the caller.
func (d *decoder) finish(err error) error {
	if err == nil && len(d.data) > 0 {
		return fmt.Errorf("%d bytes are left over after the value", len(d.data))
	}
	if err == nil || len(d.trail) == 0 {
		return err
	}
	slices.Reverse(d.trail)
	if len(d.trail) > 24 {
		d.trail = append(d.trail[:24], "...")
	}
	return fmt.Errorf("field %s: %w", strings.TrimPrefix(strings.Join(d.trail, ""), "."), err)
}

func (d *decoder) inField(name string, err error) error {
	d.trail = append(d.trail, "."+name)
	return err
}

func (d *decoder) inElement(i int, err error) error {
	d.trail = append(d.trail, "["+strconv.Itoa(i)+"]")
	return err
}

func (d *decoder) take(size int) ([]byte, error) {
	if size > len(d.data) {
		return nil, errShort
	}
	taken := d.data[:size]
	d.data = d.data[size:]
	return taken, nil
}

func (d *decoder) uvarint() (uint64, error) {
	value, size := binary.Uvarint(d.data)
	if size == 0 {
		return 0, errShort
	}
	if size < 0 || size > 1 && d.data[size-1] == 0 {
		return 0, errors.New("a length is malformed")
	}
	d.data = d.data[size:]
	return value, nil
}

// claim admits count elements, each of at least least bytes here and of size bytes in memory.
func (d *decoder) claim(count uint64, least int, size uintptr) error {
	if least == 0 {
		d.emptyBytes += min(count, maxEmptyBytes+1) * uint64(max(size, 1))
		if d.emptyBytes > maxEmptyBytes {
			return fmt.Errorf("%d elements without saved fields are too many", count)
		}
		return nil
	}
	if count > uint64(min(d.unclaimed, len(d.data))/least) {
		return fmt.Errorf("a length of %d is more than the data holds", count)
	}
	d.unclaimed -= int(count) * least
	return nil
}

// allocate charges for count values of size bytes, before they are made.
func (d *decoder) allocate(count int, size uintptr) error {
	d.taken += int64(count) * int64(size)
	if d.limit > 0 && d.taken > d.limit {
		return fmt.Errorf("the values take at least %d bytes of memory, which is %w of %d", d.taken, ErrOverLimit, d.limit)
	}
	return nil
}

// allocateMap charges for what a map of type n takes besides its count elements: its header, its
// keys, and the room that it keeps free.
func (d *decoder) allocateMap(n *node, count int) error {
	const headerBytes, leastSlots = 48, 8
	if err := d.allocate(1, headerBytes); err != nil || count == 0 {
		return err
	}
	return d.allocate(max(count, leastSlots), 2*(n.key.size+1)+n.elem.size)
}

// header reads what precedes the contents of a string, slice, map or pointer of type n, whose
// elements will take size bytes each. It returns how many there are, or -1 for nil.
func (d *decoder) header(n *node, size uintptr) (int, error) {
	count, err := d.uvarint()
	if err != nil {
		return 0, err
	}
	least := 1
	if n.elem != nil {
		least = n.elem.least
	}
	switch {
	case n.kind == kindString || n.kind == kindSlice:
	case count == 0:
		return -1, nil
	case n.kind == kindMap:
		count, least = count-1, saturate(int64(least)+int64(n.key.least))
	case count > 1:
		return 0, fmt.Errorf("%d is neither 0 for nil nor 1 for a value", count)
	}
	if d.depth >= maxDepth && n.kind != kindString && count > 0 {
		return 0, errors.New("the value " + tooDeep)
	}
	if err := d.claim(count, least, size); err != nil {
		return 0, err
	}
	return int(count), d.allocate(int(count), size)
}

// scalar reads a value of type n, sign-extended if it is signed.
func (d *decoder) scalar(n *node) (uint64, error) {
	data, err := d.take(n.width)
	if err != nil {
		return 0, err
	}
	var word [8]byte
	copy(word[:], data)
	raw := n.extend(binary.LittleEndian.Uint64(word[:]), n.width)
	if n.kind == kindBool && raw > 1 {
		return 0, fmt.Errorf("%d is not a bool", raw)
	}
	return raw, nil
}

func (d *decoder) rows(n *node, p unsafe.Pointer, count int) error {
	if n.lenient {
		data, err := d.take(n.width * count)
		copy(bytesAt(p, uintptr(len(data))), data)
		return err
	}
	for i := range count {
		if err := d.value(n, n.index(p, i)); err != nil {
			return d.inElement(i, err)
		}
	}
	return nil
}

func (d *decoder) value(n *node, p unsafe.Pointer) error {
	if n.lenient && n.width <= len(d.data) {
		return d.rows(n, p, 1)
	}
	switch n.kind {
	case kindBool, kindInt, kindUint, kindFloat:
		raw, err := d.scalar(n)
		n.setBits(p, raw)
		if n.bits(p) != raw {
			return errors.New("the value does not fit this CPU's 32-bit int; use int64")
		}
		return err
	case kindString:
		size, err := d.header(n, 1)
		if err != nil {
			return err
		}
		data, err := d.take(size)
		*(*string)(p) = string(data)
		return err
	case kindArray:
		return d.rows(n.elem, p, n.count)
	case kindStruct:
		for i := range n.fields {
			f := &n.fields[i]
			if err := d.value(f.node, unsafe.Add(p, f.offset)); err != nil {
				return d.inField(f.name, err)
			}
		}
		return nil
	case kindTracked:
		return d.value(n.elem, unsafe.Add(p, n.offset))
	case kindForm:
		if err := d.value(n.elem, unsafe.Add(p, n.offset)); err != nil {
			return err
		}
		return loaded(n, p)
	}
	count, err := d.header(n, n.elem.size)
	if err != nil || count < 0 {
		return err
	}
	d.depth++
	switch n.kind {
	case kindSlice:
		err = d.rows(n.elem, n.newElements(p, count), count)
	case kindMap:
		err = d.entries(n, p, count)
	default:
		err = d.value(n.elem, n.newTarget(p))
	}
	d.depth--
	return err
}

// loaded lets the Former at p validate itself. One that trips over hostile contents has refused them.
func loaded(n *node, p unsafe.Pointer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("StateLoaded of %s panicked: %v", n.typ, cause)
		}
	}()
	return n.former(p).StateLoaded()
}

func (d *decoder) entries(n *node, p unsafe.Pointer, count int) error {
	if err := d.allocateMap(n, count); err != nil {
		return err
	}
	m := reflect.MakeMapWithSize(n.typ, count)
	n.at(p).Set(m)
	if count == 0 {
		return nil
	}
	key, previous, value := n.key.alloc(), n.key.alloc(), n.elem.alloc()
	for i := range count {
		err := d.value(n.key, key)
		if err == nil && i > 0 && compareKeys(n.key, previous, key) >= 0 {
			err = errors.New("the map's keys are repeated or out of order")
		}
		if err == nil {
			n.elem.at(value).SetZero()
			err = d.value(n.elem, value)
		}
		if err != nil {
			return d.inElement(i, err)
		}
		m.SetMapIndex(n.key.at(key), n.elem.at(value))
		key, previous = previous, key
	}
	return nil
}

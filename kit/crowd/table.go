package crowd

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/lockstep/lockstep/kit/fixed"
)

// A table handles a form's columns, the crowd's and the game's alike, without
// knowing their types. That is sound because no element holds a pointer.
type table struct {
	form    unsafe.Pointer // the form[C] that the columns' offsets refer to
	columns []column       // the first three are ID, X and Y
}

type column struct {
	name     string
	offset   uintptr // of the slice within the form
	size     int     // of an element, in bytes
	fromGame bool

	// spare receives the elements in their new order, then swaps with the slice.
	spare sliceHeader
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// columnsOf lists the columns of form[C], or says why C can't serve.
func columnsOf[C any]() ([]column, error) {
	var columns []column
	whole := reflect.TypeFor[form[C]]()
	for field := range whole.Fields() {
		if field.Type.Kind() == reflect.Slice && field.Name != "Data" {
			columns = append(columns, column{name: field.Name, offset: field.Offset, size: int(field.Type.Elem().Size())})
		}
	}
	data, _ := whole.FieldByName("Data")
	if data.Type.Kind() != reflect.Struct {
		return nil, fmt.Errorf("crowd: the columns' type %v is not a struct; use a struct of slices, or struct{}", data.Type)
	}
	for field := range data.Type.Fields() {
		if field.Type.Kind() != reflect.Slice || !isPlain(field.Type.Elem()) {
			return nil, fmt.Errorf("crowd: column %s has type %v; use a slice of numbers, bools, or arrays or structs of them",
				field.Name, field.Type)
		}
		if field.Tag.Get("lockstep") == "-" {
			return nil, fmt.Errorf("crowd: column %s is tagged as scratch, so a rollback would leave it out of step; keep it outside the crowd", field.Name)
		}
		columns = append(columns, column{
			name: field.Name, offset: data.Offset + field.Offset, size: int(field.Type.Elem().Size()), fromGame: true,
		})
	}
	return columns, nil
}

func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isPlain(field.Type) {
				return false
			}
		}
		return true
	default:
		return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
	}
}

func (t *table) slice(c *column) *sliceHeader { return (*sliceHeader)(unsafe.Add(t.form, c.offset)) }

func (t *table) rows() int { return t.slice(&t.columns[0]).len }

func (t *table) checkLengths() error {
	for i := range t.columns {
		c := &t.columns[i]
		if length := t.slice(c).len; length != t.rows() {
			return fmt.Errorf("crowd: column %s has %d rows and the crowd has %d; only Add and Step may change a column's length",
				c.name, length, t.rows())
		}
	}
	return nil
}

// fillMissing gives each of the game's empty columns a zero for every row.
func (t *table) fillMissing() {
	for i := range t.columns {
		if c := &t.columns[i]; c.fromGame && t.slice(c).len == 0 {
			*t.slice(c) = c.allocate(t.rows(), t.rows())
		}
	}
}

// appendRow adds a zero to every column.
func (t *table) appendRow() {
	for i := range t.columns {
		c := &t.columns[i]
		s := t.slice(c)
		if s.len == s.cap {
			grown := c.allocate(s.len, withHeadroom(s.len))
			copy(c.bytes(grown), c.bytes(*s))
			*s = grown
		}
		s.len++
		clear(c.bytes(*s)[(s.len-1)*c.size:])
	}
}

// withHeadroom returns the capacity to allocate for a buffer that needs n now.
func withHeadroom(n int) int { return n + n/8 + 64 }

// prepareSpares makes every spare the given number of rows long.
func (t *table) prepareSpares(rows int) {
	for i := range t.columns {
		c := &t.columns[i]
		if c.spare.cap < rows {
			c.spare = c.allocate(rows, t.slice(c).cap)
		}
		c.spare.len = rows
	}
}

// gather copies the rows that order lists into the spares, from row first on.
func (t *table) gather(first int, order []uint32) {
	for i := range t.columns {
		c := &t.columns[i]
		from := *t.slice(c)
		switch c.size {
		case 1:
			gatherElements(elements[[1]byte](c.spare)[first:], elements[[1]byte](from), order)
		case 2:
			gatherElements(elements[[2]byte](c.spare)[first:], elements[[2]byte](from), order)
		case 4:
			gatherElements(elements[[4]byte](c.spare)[first:], elements[[4]byte](from), order)
		case 8:
			gatherElements(elements[[8]byte](c.spare)[first:], elements[[8]byte](from), order)
		default:
			dst, src := c.bytes(c.spare)[first*c.size:], c.bytes(from)
			for n, row := range order {
				copy(dst[n*c.size:][:c.size], src[int(row)*c.size:])
			}
		}
	}
}

func gatherElements[T any](dst, src []T, order []uint32) {
	done := gatherVector(dst, src, order)
	dst, order = dst[done:len(order)], order[done:]
	for n, row := range order {
		dst[n] = src[row]
	}
}

func (t *table) sparePositions() (x, y []fixed.Num32) {
	return elements[fixed.Num32](t.columns[1].spare), elements[fixed.Num32](t.columns[2].spare)
}

func (t *table) swapSpares() {
	for i := range t.columns {
		c := &t.columns[i]
		*t.slice(c), c.spare = c.spare, *t.slice(c)
	}
}

func (c *column) allocate(length, capacity int) sliceHeader {
	words := make([]uint64, (capacity*c.size+7)/8)
	return sliceHeader{unsafe.Pointer(unsafe.SliceData(words)), length, capacity}
}

func (c *column) bytes(s sliceHeader) []byte { return unsafe.Slice((*byte)(s.data), s.len*c.size) }

func elements[T any](s sliceHeader) []T { return unsafe.Slice((*T)(s.data), s.len) }

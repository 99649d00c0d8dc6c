package kit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// maxItems bounds a list from the host, so that a wild count is refused and not read.
const maxItems = 1 << 28

// ErrReadOnly is for a call that would change a state that may only be read.
var ErrReadOnly = errors.New("only New, Step, a command and Upgrade may change the state")

// A Misuse is a mistake in a call itself, and no answer of the function.
type Misuse struct{ error }

func misuse(format string, args ...any) Misuse { return Misuse{fmt.Errorf(format, args...)} }

// Call runs a function once for each of count argument structs, and stops at the first error.
// results may be nil.
func (s *Scope) Call(id uint64, args, results unsafe.Pointer, count int) (err error) {
	f := Load().byID[id]
	switch {
	case f == nil:
		return misuse("the library has no kit function %#x; use the bindings that came with it", id)
	case args == nil && f.Args.Size > 0 && count > 0:
		return misuse("%s: the arguments are null", f)
	}
	item := 0
	defer func() {
		if cause := recover(); cause != nil {
			failure, _ := cause.(error)
			err = cmp.Or(failure, fmt.Errorf("%v", cause))
		}
		if err != nil && count > 1 {
			err = fmt.Errorf("%s, in call %d of the batch: %w", f, item, err)
		} else if err != nil {
			err = fmt.Errorf("%s: %w", f, err)
		}
	}()
	in := s.arguments(f)
	for ; item < count; item++ {
		out, err := s.callOnce(f, in, unsafe.Add(args, uintptr(item)*f.Args.Size))
		if err != nil {
			return err
		}
		for _, field := range f.Results.Fields {
			if results != nil {
				s.write(field.Type, unsafe.Add(results, uintptr(item)*f.Results.Size+field.Offset), out[field.index])
			}
		}
	}
	return nil
}

func (f *Function) String() string {
	if f.Receiver != nil {
		return f.Package + "." + cmp.Or(f.Receiver.Name, f.Receiver.Elem.nameOrNone()) + "." + f.Name
	}
	return f.Package + "." + f.Name
}

func (t *Type) nameOrNone() string {
	if t == nil {
		return ""
	}
	return t.Name
}

// arguments returns a variable for each of a function's parameters.
func (s *Scope) arguments(f *Function) []reflect.Value {
	if s.variables[f] == nil {
		if s.variables == nil {
			s.variables = map[*Function][]reflect.Value{}
		}
		for t := range f.call.Type().Ins() {
			s.variables[f] = append(s.variables[f], reflect.New(t).Elem())
		}
	}
	return s.variables[f]
}

func (s *Scope) callOnce(f *Function, in []reflect.Value, args unsafe.Pointer) (out []reflect.Value, err error) {
	for _, field := range f.Args.Fields {
		s.read(field.Type, in[field.index], unsafe.Add(args, field.Offset))
	}
	if f.changes && f.Receiver.Form == Object && !s.mayChange(*(*uint64)(args)) {
		return nil, ErrReadOnly
	}
	if f.call.Type().IsVariadic() {
		out = f.call.CallSlice(in)
	} else {
		out = f.call.Call(in)
	}
	for _, field := range f.Args.Fields {
		writeBack(field.Type, unsafe.Add(args, field.Offset), in[field.index])
		if !field.Type.Plain {
			in[field.index].SetZero()
		}
	}
	if f.fails {
		err, _ = out[len(out)-1].Interface().(error)
	}
	return out, err
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// read sets a Go variable from the host's memory, and shares none of that. It panics with a Misuse.
func (s *Scope) read(t *Type, to reflect.Value, from unsafe.Pointer) {
	switch {
	case t.Plain:
		copy(bytesAt(to.Addr().UnsafePointer(), t.Size), bytesAt(from, t.Size))
	case t.Form == Struct:
		for _, f := range t.Fields {
			s.read(f.Type, to.Field(f.index), unsafe.Add(from, f.Offset))
		}
	case t.Form == Object:
		s.readObject(t, to, *(*uint64)(from))
	case t.Form == Pointer:
		target := *(*unsafe.Pointer)(from)
		if target == nil {
			panic(misuse("a pointer is null"))
		}
		to.Set(reflect.New(t.Elem.Go))
		s.read(t.Elem, to.Elem(), target)
	default:
		s.readList(t, to, *(*list)(from))
	}
}

func (s *Scope) readList(t *Type, to reflect.Value, from list) {
	count := int(from.count)
	switch {
	case count < 0 || count > maxItems || count > 0 && from.items == nil:
		panic(misuse("a list is null or too long for its count of %d", count))
	case count == 0:
		to.SetZero()
	case t.Form == Text:
		to.SetString(string(bytesAt(from.items, uintptr(count))))
	case t.Elem.Plain:
		to.Set(reflect.MakeSlice(t.Go, count, count))
		copy(bytesAt(to.UnsafePointer(), uintptr(count)*t.Elem.Size), bytesAt(from.items, uintptr(count)*t.Elem.Size))
	default:
		to.Set(reflect.MakeSlice(t.Go, count, count))
		for i := range count {
			s.read(t.Elem, to.Index(i), unsafe.Add(from.items, uintptr(i)*t.Elem.Size))
		}
	}
}

// writeBack hands over what a function wrote through a pointer. It writes only if that differs, since
// the host's value may be a constant.
func writeBack(t *Type, arg unsafe.Pointer, value reflect.Value) {
	if t.Form == Pointer {
		host, ours := bytesAt(*(*unsafe.Pointer)(arg), t.Elem.Size), bytesAt(value.UnsafePointer(), t.Elem.Size)
		if !bytes.Equal(host, ours) {
			copy(host, ours)
		}
	}
}

// write puts a Go value into the host's memory. What it points to lasts as long as the scope.
func (s *Scope) write(t *Type, to unsafe.Pointer, from reflect.Value) {
	switch {
	case t.Plain:
		reflect.NewAt(t.Go, to).Elem().Set(from)
	case t.Form == Struct:
		for _, f := range t.Fields {
			s.write(f.Type, unsafe.Add(to, f.Offset), from.Field(f.index))
		}
	case t.Form == Object:
		*(*uint64)(to) = s.keep(from)
	case t.Form == Text:
		copy(bytesAt(s.lend(to, from.Len(), 1), uintptr(from.Len())), from.String())
	case from.Kind() == reflect.Slice && t.Elem.Plain:
		size := uintptr(from.Len()) * t.Elem.Size
		copy(bytesAt(s.lend(to, from.Len(), t.Elem.Size), size), bytesAt(from.UnsafePointer(), size))
	default:
		items := itemsOf(from)
		first := s.lend(to, len(items), t.Elem.Size)
		for i, item := range items {
			s.write(t.Elem, unsafe.Add(first, uintptr(i)*t.Elem.Size), item)
		}
	}
}

func itemsOf(sequence reflect.Value) (items []reflect.Value) {
	if sequence.Kind() == reflect.Func {
		return slices.Collect(sequence.Seq())
	}
	for _, item := range sequence.Seq2() {
		items = append(items, item)
	}
	return items
}

// lend makes room for count items, with a zero byte after them, and writes a list of them at to.
func (s *Scope) lend(to unsafe.Pointer, count int, size uintptr) unsafe.Pointer {
	room := make([]uint64, uintptr(count)*size/8+1)
	s.lent = append(s.lent, room)
	// As integers, so that the collector does not look at what the host left there.
	*(*[2]uint64)(to) = [2]uint64{uint64(uintptr(unsafe.Pointer(&room[0]))), uint64(count)}
	return unsafe.Pointer(&room[0])
}

package kit

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/lockstep/lockstep/internal/codec"
)

// A Container is an object that lives beside a foreign state, and is saved and hashed with it.
type Container struct {
	// Slot is the offset, in the host's struct, of the number that stands for it.
	Slot uintptr

	// Field is its own index in the Go type of the state.
	Field int

	// Scratch says that it is not saved.
	Scratch bool
}

// A number for a temporary has the count of the scope's openings above its place from 1. That of a
// container says, from the top, whose it is, which of the scope's states it is in, and its place from 1.
const (
	temporaryShift = 32
	ownerShift     = 18
	stateShift     = 16
)

// A Scope holds the objects and lists of one request, or of the calls between two updates. The zero
// value has no state.
type Scope struct {
	Containers []Container

	// Owner tells one scope's containers from another's, so that passing one to the wrong handle is an error.
	Owner uint16

	state    reflect.Value    // a pointer, if there is a state
	others   [2]reflect.Value // likewise
	writable bool
	openings uint32

	temporaries []reflect.Value // pointers
	lent        [][]uint64
	variables   map[*Function][]reflect.Value
}

// Open ends all that the scope held, and turns to a state, which may be nil.
func (s *Scope) Open(state any, writable bool) {
	clear(s.temporaries)
	clear(s.lent)
	s.state, s.writable, s.temporaries, s.lent = reflect.ValueOf(state), writable, s.temporaries[:0], s.lent[:0]
	s.openings = max(s.openings+1, 1)
	s.others = [2]reflect.Value{}
	s.number(s.state, 0)
}

// AlsoRead lets the containers of two more states be queried until the next Open. Either may be nil.
func (s *Scope) AlsoRead(previous, confirmed any) {
	s.others = [2]reflect.Value{reflect.ValueOf(previous), reflect.ValueOf(confirmed)}
	s.number(s.others[0], 1)
	s.number(s.others[1], 2)
}

// number writes each container's number into its slot of a state. Slots are padding to the codec,
// so a copied or loaded state may lack them.
func (s *Scope) number(state reflect.Value, which int) {
	for i, c := range s.Containers {
		if state.IsValid() {
			*slotOf(state, c) = s.numberOf(which, i)
		}
	}
}

func (s *Scope) numberOf(which, container int) uint64 {
	return uint64(uint32(s.Owner)<<ownerShift | uint32(which)<<stateShift | uint32(container+1))
}

// find returns the state and the container that a number stands for, or an invalid state.
func (s *Scope) find(number uint64) (reflect.Value, Container) {
	which, i := int(number>>stateShift&3), int(uint16(number))-1
	if i < 0 || i >= len(s.Containers) || number != s.numberOf(which, i) {
		return reflect.Value{}, Container{}
	}
	return [4]reflect.Value{s.state, s.others[0], s.others[1]}[which], s.Containers[i]
}

func slotOf(state reflect.Value, c Container) *uint64 {
	return (*uint64)(unsafe.Add(state.UnsafePointer(), c.Slot))
}

// container returns a pointer to one of a state's containers.
func containerOf(state reflect.Value, c Container) reflect.Value {
	field := state.Elem().Field(c.Field)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer())
}

// Adopt ends a request that may have assigned objects to the state's slots. Each such container
// becomes a copy of what its slot names, or empty for a zero.
func (s *Scope) Adopt() error {
	var assigned [][2]reflect.Value
	for i, c := range s.Containers {
		if !s.writable || *slotOf(s.state, c) == s.numberOf(0, i) {
			continue
		}
		// The copies are made first, since one container may be both a source and assigned to.
		target := containerOf(s.state, c)
		made, err := s.copyOf(*slotOf(s.state, c), target.Type(), c.Scratch)
		if err != nil {
			return fmt.Errorf("state field %s: %w", s.state.Type().Elem().Field(c.Field).Name, err)
		}
		assigned = append(assigned, [2]reflect.Value{target, made})
	}
	for _, pair := range assigned {
		pair[0].Elem().Set(pair[1].Elem())
	}
	if len(assigned) > 0 {
		s.number(s.state, 0)
	}
	return nil
}

func (s *Scope) copyOf(number uint64, pointer reflect.Type, scratch bool) (reflect.Value, error) {
	made := reflect.New(pointer.Elem())
	if number == 0 || scratch {
		return made, nil
	}
	source, err := s.object(number, pointer)
	if err != nil {
		return made, err
	}
	plan, err := codec.Of(pointer.Elem())
	if err == nil {
		plan.Copy(made.Interface(), source.Interface())
	}
	return made, err
}

// object returns a pointer to what a number stands for.
func (s *Scope) object(number uint64, pointer reflect.Type) (found reflect.Value, err error) {
	place := int(uint32(number)) - 1
	switch state, container := s.find(number); {
	case state.IsValid():
		found = containerOf(state, container)
	case number>>temporaryShift == uint64(s.openings) && place >= 0 && place < len(s.temporaries):
		found = s.temporaries[place]
	default:
		return found, misuse("the %s is neither a field of the present state nor made in this request", pointer.Elem())
	}
	if found.Type() != pointer {
		return found, misuse("the object is a %s, not a %s", found.Type().Elem(), pointer.Elem())
	}
	return found, nil
}

func (s *Scope) mayChange(number uint64) bool {
	_, container := s.find(number)
	return s.writable || number>>temporaryShift != 0 || container.Scratch
}

// readObject takes zero for the zero value of an object, but never for a pointer that a function would follow.
func (s *Scope) readObject(t *Type, to reflect.Value, number uint64) {
	byValue := t.Go.Kind() == reflect.Struct
	pointer := t.Go
	if byValue {
		pointer = reflect.PointerTo(t.Go)
	}
	if number == 0 && byValue {
		to.SetZero()
		return
	}
	found, err := s.object(number, pointer)
	if err != nil {
		panic(err)
	}
	if byValue {
		found = found.Elem()
	}
	to.Set(found)
}

// keep returns a number for an object, or for a pointer to one.
func (s *Scope) keep(object reflect.Value) uint64 {
	if object.Kind() != reflect.Pointer {
		boxed := reflect.New(object.Type())
		boxed.Elem().Set(object)
		object = boxed
	}
	if object.IsNil() {
		return 0
	}
	s.temporaries = append(s.temporaries, object)
	return uint64(s.openings)<<temporaryShift | uint64(len(s.temporaries))
}

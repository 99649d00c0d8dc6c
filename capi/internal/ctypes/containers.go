package ctypes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lockstep/lockstep/capi/internal/kit"
)

const maxContainers = 4096

type kitCatalog struct {
	named   map[string]reflect.Type       // with a slot's type for each object
	objects map[reflect.Type]reflect.Type // by the type of its slot
}

var kitTypes = sync.OnceValue(func() kitCatalog {
	plain, objects := kit.StateTypes()
	c := kitCatalog{plain, map[reflect.Type]reflect.Type{}}
	for name, object := range objects {
		slot := reflect.StructOf([]reflect.StructField{{Name: "Number", Type: reflect.TypeFor[uint64](), Tag: reflect.StructTag("kit:" + strconv.Quote(name))}})
		c.named[name], c.objects[slot] = slot, object
	}
	return c
})

// objectWithin returns the kit's object for the type of a slot, or of an array of them.
func objectWithin(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Array {
		t = t.Elem()
	}
	return kitTypes().objects[t]
}

// A slot is where a foreign struct holds the number of an object.
type slot struct {
	name, tag string
	offset    uintptr
	object    reflect.Type
}

// HasObjects reports whether a type holds an object of the kit, which only a state may.
func HasObjects(t reflect.Type) bool { return len(appendSlots(nil, t, slot{})) > 0 }

// WithContainers returns a state's type with a field after its own for each object of the kit that it
// holds. The host never sees those fields, so nothing that it writes can harm their pointers.
func WithContainers(state reflect.Type) (reflect.Type, []kit.Container, error) {
	slots := appendSlots(nil, state, slot{})
	switch {
	case len(slots) == 0:
		return state, nil, nil
	case len(slots) > maxContainers:
		return nil, nil, fmt.Errorf("the state holds more than %d objects of the kit", maxContainers)
	case objectWithin(state) != nil || state.Kind() != reflect.Struct:
		return nil, nil, errors.New("a state that holds objects of the kit must be a struct of the game's own")
	}
	fields := slices.Collect(state.Fields())
	last := fields[len(fields)-1]
	fields = append(fields, padding(int64(state.Size()-last.Offset-last.Type.Size())))
	var containers []kit.Container
	for _, s := range slots {
		if slices.ContainsFunc(fields, func(f reflect.StructField) bool { return f.Name == s.name }) {
			return nil, nil, fmt.Errorf("an object of the kit is stored as %s, which is also a field of the state; rename one", s.name)
		}
		if strings.HasSuffix(s.object.Name(), "Finder") { // all that it holds is room to search in
			s.tag = "-"
		}
		containers = append(containers, kit.Container{Slot: s.offset, Field: len(fields), Scratch: s.tag == "-"})
		fields = append(fields, field{name: s.name, tag: s.tag, typ: s.object}.inGo())
	}
	return reflect.StructOf(fields), containers, nil
}

// appendSlots stops soon after the limit. A slot within an array or a struct is named as in cars_0_wheels.
func appendSlots(slots []slot, t reflect.Type, at slot) []slot {
	if object := kitTypes().objects[t]; object != nil {
		at.object = object
		return append(slots, at)
	}
	part := func(name, tag string, offset uintptr) slot {
		if at.name != "" {
			name = at.name + "_" + name
		}
		return slot{name: name, tag: cmp.Or(tag, at.tag), offset: at.offset + offset}
	}
	switch t.Kind() {
	case reflect.Array:
		for i := 0; i < t.Len() && len(slots) <= maxContainers; i++ {
			before := len(slots)
			slots = appendSlots(slots, t.Elem(), part(strconv.Itoa(i), "", uintptr(i)*t.Elem().Size()))
			if len(slots) == before {
				break
			}
		}
	case reflect.Struct:
		for f := range t.Fields() {
			if len(slots) <= maxContainers {
				slots = appendSlots(slots, f.Type, part(cmp.Or(f.Tag.Get("slot"), f.Name), f.Tag.Get("options"), f.Offset))
			}
		}
	}
	return slots
}

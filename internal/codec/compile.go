package codec

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/cell"
	"github.com/lockstep/lockstep/state"
)

var (
	formerType    = reflect.TypeFor[state.Former]()
	trackedType   = reflect.TypeFor[cell.AnyTracked]()
	immutableType = reflect.TypeFor[cell.AnyImmutable]()
)

// compiler turns Go types into nodes. A type that contains itself gets a node that does.
type compiler map[any]*node

func compile(t reflect.Type) (*node, error) {
	name, _, _ := strings.Cut(t.Name(), "[")
	if name == "" {
		name = t.String()
	}
	c := compiler{}
	root, err := c.node(t, name)
	if err != nil {
		return nil, err
	}
	prepare(slices.Collect(maps.Values(c)))
	return root, nil
}

// prepare works out the sizes and fast paths of all the nodes of a type, once they have a layout.
func prepare(nodes []*node) {
	measured := map[*node]bool{}
	for _, n := range nodes {
		n.measure(measured)
	}
	for _, n := range nodes {
		n.copyOps = appendCopyOps(nil, n, 0)
		n.encodeOps = encodeOpsOf(n)
	}
}

func refuse(path, what, remedy string) error {
	return fmt.Errorf(`state field %s is %s; %s or tag it lockstep:"-"`, path, what, remedy)
}

func (c compiler) node(t reflect.Type, path string) (*node, error) {
	if n := c[t]; n != nil {
		return n, nil
	}
	n := &node{typ: t, size: t.Size(), id: -1}
	c[t] = n
	if reflect.PointerTo(t).Implements(formerType) {
		return n, c.form(n, path)
	}
	return n, c.fill(n, path)
}

func (c compiler) fill(n *node, path string) (err error) {
	switch t := n.typ; t.Kind() {
	case reflect.Bool:
		n.kind, n.width = kindBool, 1
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		n.kind, n.width = kindInt, int(n.size)
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		n.kind, n.width = kindUint, int(n.size)
	case reflect.Int:
		n.kind, n.width = kindInt, 8
	case reflect.Uint:
		n.kind, n.width = kindUint, 8
	case reflect.Float32, reflect.Float64:
		n.kind, n.width = kindFloat, int(n.size)
	case reflect.Complex64:
		n.kind, n.count = kindArray, 2
		n.elem, err = c.node(reflect.TypeFor[float32](), path)
	case reflect.Complex128:
		n.kind, n.count = kindArray, 2
		n.elem, err = c.node(reflect.TypeFor[float64](), path)
	case reflect.String:
		n.kind = kindString
	case reflect.Array:
		n.kind, n.count = kindArray, t.Len()
		n.elem, err = c.node(t.Elem(), path+"[]")
	case reflect.Slice:
		n.kind = kindSlice
		n.elem, err = c.node(t.Elem(), path+"[]")
	case reflect.Pointer:
		n.kind = kindPointer
		n.elem, err = c.node(t.Elem(), path)
	case reflect.Map:
		n.kind = kindMap
		if !orderable(t.Key()) {
			return refuse(path, "a map keyed by "+t.Key().String()+", which has no portable order", "key it by integers or strings")
		}
		n.key, err = c.node(t.Key(), path+"[key]")
		if err == nil {
			n.elem, err = c.node(t.Elem(), path+"[]")
		}
	case reflect.Struct:
		return c.structure(n, path)
	case reflect.Interface:
		return refuse(path, "an interface", "use a concrete type")
	case reflect.Func:
		return refuse(path, "a func", "store a value that selects the function")
	case reflect.Chan:
		return refuse(path, "a channel", "use a slice")
	default:
		return refuse(path, "a machine address", "use an index or id")
	}
	return err
}

// orderable reports whether equal keys of type t have equal encodings, and unequal ones an order.
func orderable(t reflect.Type) bool {
	if reflect.PointerTo(t).Implements(formerType) || holds(t, trackedType) {
		return false
	}
	switch k := t.Kind(); k {
	case reflect.Array:
		return orderable(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("lockstep") == "-" || !orderable(f.Type) {
				return false
			}
		}
		return true
	default:
		return k == reflect.String || k >= reflect.Bool && k <= reflect.Uint64
	}
}

func (c compiler) structure(n *node, path string) error {
	t := n.typ
	switch {
	case t.PkgPath() == "time":
		return refuse(path, "a "+t.String(), "count ticks")
	case t.PkgPath() == "sync":
		return refuse(path, "a "+t.String(), "keep it outside the state")
	case holds(t, trackedType):
		return c.wrapper(n, kindTracked, t.Field(0).Type, path)
	case holds(t, immutableType):
		frozen, _ := t.Field(0).Type.FieldByName("Frozen")
		return c.wrapper(n, kindImmutable, frozen.Type.Elem(), path)
	}
	n.kind = kindStruct
	for f := range t.Fields() {
		tag, fieldPath := f.Tag.Get("lockstep"), path+"."+f.Name
		switch {
		case f.Name == "_":
			continue
		case tag == "-":
			n.scratch = append(n.scratch, field{name: f.Name, offset: f.Offset, typ: f.Type})
			continue
		}
		child, err := c.node(f.Type, fieldPath)
		if err != nil {
			return err
		}
		compiled := field{name: f.Name, offset: f.Offset, inline: f.Anonymous && child.kind == kindStruct, node: child}
		for option := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' || r == ' ' }) {
			switch former, renamed := strings.CutPrefix(option, "was="); {
			case option == "id":
				n.id = len(n.fields)
			case option == "inline":
				compiled.inline = true
			case roles[option] != roleNone:
				compiled.role = roles[option]
			case renamed && slices.ContainsFunc(n.fields, func(g field) bool { return slices.Contains(g.formerNames, former) }):
				return fmt.Errorf("state field %s is the second to be tagged was=%s; tag one, and copy it in Game.Upgrade", fieldPath, former)
			case renamed && former != "":
				compiled.formerNames = append(compiled.formerNames, former)
			default:
				return fmt.Errorf(`state field %s has the unknown tag lockstep:%q; use "-", or any of "id", "inline", "was=OldName" and the others that package state lists`, fieldPath, tag)
			}
		}
		n.fields = append(n.fields, compiled)
	}
	return nil
}

// holds reports whether t is one of package state's wrappers around a cell of the given kind.
func holds(t, cellKind reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type.Implements(cellKind)
}

func (c compiler) wrapper(n *node, k kind, box reflect.Type, path string) (err error) {
	n.kind = k
	n.elem, err = c.node(n.setBox(box), path)
	return err
}

func (c compiler) form(n *node, path string) (err error) {
	form, ok := locateForm(n.typ)
	if name := promotedFrom(n.typ, form, ok); name != "" {
		return fmt.Errorf("state field %s inherits StateForm from its embedded %s, which would drop its other fields; give that field a name", path, name)
	}
	if !ok || form.version < 0 {
		return fmt.Errorf("state field %s: StateForm of a zero %s must return a pointer into its receiver, and a version of 0 or more", path, n.typ)
	}
	n.kind, n.offset, n.version = kindForm, form.offset, form.version
	if form.typ != n.typ {
		n.elem, err = c.node(form.typ, path)
		return err
	}
	// The type is its own form, and wants only the callbacks.
	n.elem = &node{typ: n.typ, size: n.size, id: -1}
	c[[1]reflect.Type{n.typ}] = n.elem // a key that no state type can be
	return c.fill(n.elem, path)
}

type formPlace struct {
	typ     reflect.Type
	offset  uintptr
	version int
}

func locateForm(t reflect.Type) (place formPlace, ok bool) {
	defer func() { ok = recover() == nil && ok }()
	receiver := reflect.New(t)
	form, version := receiver.Interface().(state.Former).StateForm()
	pointer := reflect.ValueOf(form)
	if pointer.Kind() != reflect.Pointer {
		return place, false
	}
	place = formPlace{pointer.Type().Elem(), pointer.Pointer() - receiver.Pointer(), version}
	if place.typ.Size() == 0 {
		place.offset = 0
	}
	return place, place.offset <= t.Size() && place.offset+place.typ.Size() <= t.Size()
}

// promotedFrom names the embedded field whose form t passes off as its own, if there is one.
func promotedFrom(t reflect.Type, form formPlace, located bool) string {
	if t.Kind() != reflect.Struct {
		return ""
	}
	for f := range t.Fields() {
		if !f.Anonymous {
			continue
		}
		if f.Type.Implements(formerType) && !located {
			return f.Name
		}
		if reflect.PointerTo(f.Type).Implements(formerType) {
			inner, ok := locateForm(f.Type)
			if ok && inner.typ == form.typ && f.Offset+inner.offset == form.offset {
				return f.Name
			}
		}
	}
	return ""
}

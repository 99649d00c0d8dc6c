// Package ctypes turns C declarations into Go types of the same layout, so that the codec serves a
// foreign game as it does a Go one. It reads this much of C and C++:
//
//	file   = { "typedef" type name arrays ";" | type ";" }
//	type   = "struct" [name] ["@" size] ["{" { type field { "," field } ";" } "}"]
//	       | "enum" ["class"] [name] [":" type] ["{" name ["=" number] { "," ... } "}"]
//	       | name
//	field  = name arrays ["@" offset] [tag]
//	arrays = { "[" number "]" }
//
// A number is a constant expression. Sizes, offsets and tags are for generated schemas: without them
// the layout is C's usual one. A tag is a string, with the meaning of Go's lockstep tag.
package ctypes

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
)

const (
	maxSchemaBytes = 1 << 20
	maxTypeBytes   = 1 << 30
	maxDepth       = 64
)

var builtIn = map[string]reflect.Type{
	"bool": reflect.TypeFor[bool](), "_Bool": reflect.TypeFor[bool](),
	"int8_t": reflect.TypeFor[int8](), "uint8_t": reflect.TypeFor[uint8](),
	"int16_t": reflect.TypeFor[int16](), "uint16_t": reflect.TypeFor[uint16](),
	"int32_t": reflect.TypeFor[int32](), "uint32_t": reflect.TypeFor[uint32](),
	"int64_t": reflect.TypeFor[int64](), "uint64_t": reflect.TypeFor[uint64](),

	// Unreal's names.
	"int8": reflect.TypeFor[int8](), "uint8": reflect.TypeFor[uint8](), "int16": reflect.TypeFor[int16](), "uint16": reflect.TypeFor[uint16](),
	"int32": reflect.TypeFor[int32](), "uint32": reflect.TypeFor[uint32](), "int64": reflect.TypeFor[int64](), "uint64": reflect.TypeFor[uint64](),

	"char": reflect.TypeFor[uint8](), "signed char": reflect.TypeFor[int8](), "unsigned char": reflect.TypeFor[uint8](),
	"short": reflect.TypeFor[int16](), "unsigned short": reflect.TypeFor[uint16](),
	"int": reflect.TypeFor[int32](), "unsigned": reflect.TypeFor[uint32](), "unsigned int": reflect.TypeFor[uint32](),
	"long long": reflect.TypeFor[int64](), "unsigned long long": reflect.TypeFor[uint64](),
	"float": reflect.TypeFor[float32](), "double": reflect.TypeFor[float64](),

	"ls_fixed": reflect.TypeFor[fixed.Num](), "ls_fixed32": reflect.TypeFor[fixed.Num32](),
	"ls_vec2": reflect.TypeFor[fixed.Vec2](), "ls_vec3": reflect.TypeFor[fixed.Vec3](),
	"ls_rot": reflect.TypeFor[fixed.Rot](), "ls_quat": reflect.TypeFor[fixed.Quat](), "ls_mat3": reflect.TypeFor[fixed.Mat3](),
	"ls_rng": reflect.TypeFor[rng.Stream](), "ls_id": reflect.TypeFor[ecs.ID](),
}

// Types are those that a schema declares.
type Types struct {
	named     map[string]reflect.Type
	constants map[string]int64
}

// Lookup returns the type of a name, whose size the host's compiler gives as size.
func (t *Types) Lookup(name string, size uint64) (reflect.Type, error) {
	name = strings.TrimPrefix(name, "struct ")
	found := t.named[name[strings.LastIndex(name, ":")+1:]]
	switch {
	case found == nil:
		return nil, fmt.Errorf("the schema declares no type %q", name)
	case found.Size() == 0 && size <= 1: // C++ and C# give an empty struct one byte
		return layOut(nil, int64(size))
	case uint64(found.Size()) != size:
		return nil, fmt.Errorf("%s has %d bytes by the schema, and %d by the compiler; is it packed?", name, found.Size(), size)
	}
	return found, nil
}

// Distinct returns a type that is laid out and encoded as the struct t is, and differs from that
// for any other name. Commands are told apart by their types.
func Distinct(t reflect.Type, name string) reflect.Type {
	if t.Kind() != reflect.Struct || t.Name() != "" {
		return t
	}
	mark := padding(0)
	mark.Tag = reflect.StructTag("command:" + strconv.Quote(name))
	return reflect.StructOf(slices.AppendSeq([]reflect.StructField{mark}, t.Fields()))
}

// natural, as an offset or a size, leaves it to C's rules.
const natural = -1

type field struct {
	name, tag string
	typ       reflect.Type
	offset    int64
}

// ownPackage stands as the package of fields that Go would not export.
const ownPackage = "c"

func padding(bytes int64) reflect.StructField {
	return reflect.StructField{Name: "_", PkgPath: ownPackage, Type: reflect.ArrayOf(int(bytes), reflect.TypeFor[byte]())}
}

func layOut(fields []field, size int64) (reflect.Type, error) {
	var made []reflect.StructField
	end, seen := int64(0), map[string]bool{}
	for _, f := range fields {
		align := int64(f.typ.Align())
		offset := (end + align - 1) / align * align
		switch {
		case seen[f.name] || f.name == "_":
			return nil, fmt.Errorf("there are two fields named %s", f.name)
		case f.offset != natural && (f.offset < end || f.offset%align != 0):
			return nil, fmt.Errorf("field %s at offset %d overlaps the one before it, or is not aligned to %d bytes", f.name, f.offset, align)
		case max(offset, f.offset)+int64(f.typ.Size()) > maxTypeBytes:
			return nil, errTooLarge
		case f.offset > offset:
			made, offset = append(made, padding(f.offset-end)), f.offset
		}
		seen[f.name], end = true, offset+int64(f.typ.Size())
		made = append(made, f.inGo())
	}
	if size > maxTypeBytes {
		return nil, errTooLarge
	}
	if size > end {
		made = append(made, padding(size-end))
	}
	t := reflect.StructOf(made)
	if size != natural && int64(t.Size()) != size {
		return nil, fmt.Errorf("its fields take %d bytes, not %d", t.Size(), size)
	}
	return t, nil
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MB", maxTypeBytes>>20)

func (f field) inGo() reflect.StructField {
	made := reflect.StructField{Name: f.name, Type: f.typ}
	if f.tag != "" {
		made.Tag = reflect.StructTag("lockstep:" + strconv.Quote(f.tag))
	}
	if objectWithin(f.typ) != nil { // its slot is padding, and WithContainers adds the object itself
		made.Name, made.Tag = "_", reflect.StructTag("slot:"+strconv.Quote(f.name)+" options:"+strconv.Quote(f.tag))
	}
	if !token.IsExported(made.Name) {
		made.PkgPath = ownPackage
	}
	return made
}

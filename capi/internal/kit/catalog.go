package kit

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// An entry is one exported function or method, as table.go lists it.
type entry struct {
	name     string // package.Function or package.Type.Method
	function any
	names    string // of the parameters after any receiver, then "->" and those of the results
}

// A Constant is an exported constant of the kit.
type Constant struct {
	Package, Name string
	Value         any
}

// A Function is one that the host can call.
type Function struct {
	Package, Name string

	// Receiver is set for a method, whose first argument it is.
	Receiver *Type

	// ID names the function and the layout of its arguments, so that a binding of another version is refused.
	ID uint64

	// Args and Results are structs of what goes in and comes out. An error is not among the results.
	Args, Results *Type

	call     reflect.Value
	appendTo int  // the parameter that results are appended to, which the host does not pass, or -1
	fails    bool // its last result is an error
	changes  bool // it may change its receiver
}

// A Catalog is all of the kit that the host can reach.
type Catalog struct {
	Functions []*Function
	Constants []Constant

	// Types are those that the functions use, each after those that it is made of.
	Types []*Type

	// Skipped names the functions that take or give what cannot cross, such as a callback.
	Skipped []string

	byID      map[uint64]*Function
	described describer
}

// Load returns the catalog, which it builds once.
var Load = sync.OnceValue(func() *Catalog {
	c := &Catalog{Constants: constants, byID: map[uint64]*Function{}, described: describer{}}
	for _, e := range entries {
		c.add(e)
	}
	for _, constant := range constants {
		c.use(c.described.describe(reflect.TypeOf(constant.Value)))
	}
	for i := 0; i < len(c.Types); i++ { // the list grows
		if t := c.Types[i]; t.Form == Object && t.Go.Kind() == reflect.Struct {
			c.addObjectFunctions(t)
		}
	}
	return c
})

// changingVerbs begin the names of the methods that change their receiver although they return something.
var changingVerbs = regexp.MustCompile(`^(Add|Remove|Set|Apply|Step|Configure|Teleport|Update|Drive|Hold|Stop|Redefine|Rebuild|Unmarshal|New)([A-Z]|$)`)

// Move is a query on a mesh, and an order to anything else.
func changesReceiver(f *Function) bool {
	return f.Receiver != nil && f.Receiver.Go.Kind() == reflect.Pointer &&
		(len(f.Results.Fields) == 0 || changingVerbs.MatchString(f.Name) || f.Name == "Move" && f.Package != "navmesh")
}

func (c *Catalog) add(e entry) {
	parts := strings.Split(e.name, ".")
	f := &Function{Package: parts[0], Name: parts[len(parts)-1], call: reflect.ValueOf(e.function), appendTo: -1}
	inText, outText, _ := strings.Cut(e.names, "->")
	in := strings.Fields(inText)
	if len(parts) == 3 {
		in = append([]string{"self"}, in...)
	}
	if !c.describeArgs(f, in) || !c.describeResults(f, strings.Fields(outText)) {
		c.Skipped = append(c.Skipped, e.name)
		return
	}
	if len(parts) == 3 {
		f.Receiver = f.Args.Fields[0].Type
	}
	f.changes = changesReceiver(f)
	f.ID = xxh3.HashString(e.name + f.Args.layout() + f.Results.layout())
	for _, field := range slices.Concat(f.Args.Fields, f.Results.Fields) {
		c.use(field.Type)
	}
	c.Functions, c.byID[f.ID] = append(c.Functions, f), f
}

func (c *Catalog) describeArgs(f *Function, names []string) bool {
	signature := f.call.Type()
	f.Args = &Type{Form: Struct, Align: 1}
	for i, name := range names {
		t := c.described.describe(signature.In(i))
		appends := (name == "found" || strings.HasPrefix(f.Name, "Append")) && signature.NumOut() > 0 && signature.Out(0) == signature.In(i)
		switch {
		case t == nil || t.Go.Kind() == reflect.Func:
			return false
		case appends && t.Form == List && f.appendTo < 0:
			f.appendTo = i
		default:
			f.Args.add(name, t, i)
		}
	}
	f.Args.finish()
	return true
}

func (c *Catalog) describeResults(f *Function, names []string) bool {
	f.Results = &Type{Form: Struct, Align: 1}
	for i, result := range slices.Collect(f.call.Type().Outs()) {
		f.fails = result == reflect.TypeFor[error]()
		if f.fails {
			break
		}
		t, name := c.described.describe(result), "result"
		switch {
		case t == nil || t.Form == Pointer:
			return false
		case i > 0 && i < len(names) && names[i] != "_":
			name = names[i]
		case i > 0 && result.Kind() == reflect.Bool:
			name = "ok"
		case i > 0:
			name = "result" + strconv.Itoa(i+1)
		}
		if slices.ContainsFunc(f.Args.Fields, func(arg Field) bool { return arg.Name == name }) {
			name += "Result"
		}
		f.Results.add(name, t, i)
	}
	f.Results.finish()
	return true
}

// use lists a type after its parts.
func (c *Catalog) use(t *Type) {
	if t != nil && t.Form == Object && t.Go.Kind() == reflect.Pointer {
		t = c.described.describe(t.Go.Elem())
	}
	if t == nil || slices.Contains(c.Types, t) {
		return
	}
	if !t.Native() {
		c.use(t.Elem)
		for _, f := range t.Fields {
			c.use(f.Type)
		}
	}
	c.Types = append(c.Types, t)
}

// addObjectFunctions gives an object what Go code does without a function: make a zero value, and
// read and write its exported fields.
func (c *Catalog) addObjectFunctions(t *Type) {
	pointer := reflect.PointerTo(t.Go)
	define := func(name, names string, in, out []reflect.Type, body func([]reflect.Value) []reflect.Value) {
		if !slices.ContainsFunc(entries, func(e entry) bool { return e.name == name }) {
			c.add(entry{name, reflect.MakeFunc(reflect.FuncOf(in, out, false), body).Interface(), names})
		}
	}
	define(t.Package+".Empty"+t.Name, "", nil, []reflect.Type{pointer}, func([]reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.New(t.Go)}
	})
	for f := range t.Go.Fields() {
		if !f.IsExported() {
			continue
		}
		prefix := t.Package + "." + t.Name + "."
		define(prefix+f.Name, "", []reflect.Type{pointer}, []reflect.Type{f.Type}, func(in []reflect.Value) []reflect.Value {
			return []reflect.Value{in[0].Elem().FieldByIndex(f.Index)}
		})
		define(prefix+"Set"+f.Name, "value", []reflect.Type{pointer, f.Type}, nil, func(in []reflect.Value) []reflect.Value {
			in[0].Elem().FieldByIndex(f.Index).Set(in[1])
			return nil
		})
	}
}

// StateTypes returns, by their names in C, the plain types and the objects that a state may hold.
func StateTypes() (plain, objects map[string]reflect.Type) {
	plain, objects = map[string]reflect.Type{}, map[string]reflect.Type{}
	for _, t := range Load().Types {
		if t.Form == Object {
			objects[t.CName()] = t.Go
		} else if t.Plain && t.Name != "" {
			plain[t.CName()] = t.Go
		}
	}
	return plain, objects
}

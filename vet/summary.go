package vet

import (
	"encoding/json"
	"go/token"
	"go/types"

	"github.com/klauspost/compress/snappy"
)

// A program holds the summaries of a package and of all that it imports, at any
// depth, because go vet hands on only the facts of direct imports. A package
// with no summary belongs to the standard library.
type program struct {
	Packages map[string]*summary
}

func (*program) AFact() {}

// GobEncode uses JSON, because a fact's encoding must be reproducible and gob
// does not sort maps. Compression removes the repeated paths.
func (p *program) GobEncode() ([]byte, error) {
	data, err := json.Marshal(p.Packages)
	return snappy.Encode(nil, data), err
}

func (p *program) GobDecode(compressed []byte) error {
	data, err := snappy.Decode(nil, compressed)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, &p.Packages)
}

// A summary is what one package's code calls and does.
type summary struct {
	// Downloaded is set for a module that the user cannot edit.
	Downloaded bool
	// Nodes holds functions, methods (as Type.Method) and package-level variables.
	Nodes map[string]*node
	// Roots are the nodes that must be deterministic.
	Roots []symbol
	// Methods maps each named type, and a method's name, to its implementation.
	Methods map[string]map[string]symbol
	// Changes are the writes to package-level variables after initialisation.
	Changes []link
	// BareConstants have a fixed-point type, and a whole number for their bits.
	BareConstants []string
	// Mistakes are malformed directives.
	Mistakes []hazard
}

// A symbol names a node or a type.
type symbol struct{ Package, Name string }

// A node is a function with its closures, or a variable with its initialiser.
type node struct {
	// Label names the node in a chain. It is empty for a root that only refers to others.
	Label   string
	Hazards []hazard
	// Uses are the functions and variables that it refers to, called or not.
	Uses []link
	// Dispatches are its calls through interfaces. They can reach any of the
	// Types that the simulation handles.
	Dispatches []dispatch
	Types      []symbol

	// Writes has bit i set if a function writes through parameter i; a receiver comes first.
	Writes uint64
	// ReturnsProduct is set if a function returns a float product that is not rounded.
	ReturnsProduct bool
	// Allowed is set if a directive silences the whole node.
	Allowed bool
}

type site struct {
	Position token.Position
	pos      token.Pos // meaningful only while its own package is analysed
}

type link struct {
	To symbol
	At site
	// Global is set if To is a variable.
	Global bool
}

type dispatch struct {
	Method string
	// Interface lists the names of all the methods that the receiver must have.
	Interface []string
	At        site
}

type hazard struct {
	At      site
	Message string
	Edits   []edit
}

// An edit replaces the bytes from Start to End in the hazard's file.
type edit struct {
	Start, End int
	Text       string
}

func (p *program) node(s symbol) *node {
	if in := p.Packages[s.Package]; in != nil {
		return in.Nodes[s.Name]
	}
	return nil
}

// isStandard reports whether an object is built in or of the standard library.
func (p *program) isStandard(object types.Object) bool {
	return object.Pkg() == nil || p.Packages[object.Pkg().Path()] == nil
}

// symbolOf names a function, a method, a type or a package-level variable.
func symbolOf(object types.Object) symbol {
	s := symbol{Name: object.Name()}
	if object.Pkg() != nil {
		s.Package = object.Pkg().Path()
	}
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		if receiver := namedType(function.Signature().Recv().Type()); receiver != nil {
			s.Name = receiver.Name() + "." + s.Name
		}
	}
	return s
}

// labelOf spells an object as another package would.
func labelOf(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return object.Pkg().Name() + "." + symbolOf(object).Name
}

// namedType returns the declaration of t, or of what t points to; or else nil.
func namedType(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func isGlobal(object types.Object) bool {
	variable, ok := object.(*types.Var)
	return ok && variable.Pkg() != nil && variable.Parent() == variable.Pkg().Scope()
}

func siteOf(files *token.FileSet, pos token.Pos) site {
	return site{files.PositionFor(pos, false), pos}
}

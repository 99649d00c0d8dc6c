package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A collector builds the summary of one package. It declares the nodes and the
// roots, and has each body scanned.
type collector struct {
	*source
	directives *directives
	writes     *writeFinder
	scales     scales

	summary   *summary
	bodies    []*body
	functions map[types.Object]*ast.FuncDecl
}

// A body is the syntax of a node.
type body struct {
	*node
	symbol symbol
	syntax []ast.Node
	params []*types.Var
	// isInit is set for an init function or an initialiser.
	isInit bool
	// isCopy is set for a root, whose syntax also lies within another body.
	isCopy bool
	// changes are its writes to package-level variables.
	changes []link
}

func collect(pass *analysis.Pass, files []*ast.File, known *program) {
	code, comments := newSource(pass, files, known), readDirectives(pass.Fset, files)
	c := &collector{
		source: code, directives: comments, scales: scales{code},
		writes: &writeFinder{source: code, implementations: make(map[string][]symbol)},
		summary: &summary{
			Downloaded: pass.Module != nil && pass.Module.Version != "",
			Nodes:      make(map[string]*node),
			Methods:    make(map[string]map[string]symbol),
			Mistakes:   comments.mistakes,
		},
		functions: make(map[types.Object]*ast.FuncDecl),
	}
	known.Packages[pass.Pkg.Path()] = c.summary
	// A constant may be defined by one that is declared later.
	for known := -1; known < len(c.summary.BareConstants); {
		known = len(c.summary.BareConstants)
		for _, file := range files {
			c.recordBareConstants(file)
		}
	}
	for _, file := range files {
		c.declare(file)
		c.findRoots(file)
	}
	c.recordMethods()
	c.writes.findWrites(c.bodies)
	products := productFinder{code}
	products.findReturnedProducts(c.bodies)
	// The engine's own promises cover what a simulation asks of it.
	if path := pass.Pkg.Path(); path == rootPackage || path == codecPackage {
		return
	}
	s := newScanner(code, c.writes, c.functions)
	for _, b := range c.bodies {
		s.scan(b)
	}
	globals := globalChanges{source: code, directives: comments, bodies: c.bodies, roots: c.summary.Roots}
	c.summary.Changes = globals.later()
	for _, b := range c.bodies {
		comments.silence(b)
	}
}

func (c *collector) addBody(name, label string, declared token.Pos, syntax ...ast.Node) *body {
	if c.summary.Nodes[name] != nil { // init, _, or a root
		name = fmt.Sprintf("%s#%d", name, len(c.bodies))
	}
	b := &body{node: &node{Label: label, Allowed: c.directives.isAllowed(declared)}, symbol: symbol{c.pass.Pkg.Path(), name}, syntax: syntax}
	c.summary.Nodes[name], c.bodies = b.node, append(c.bodies, b)
	return b
}

func (c *collector) declare(file *ast.File) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			c.declareFunction(d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if variables, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.VAR {
					c.declareVariables(variables, c.directives.isAllowed(d.Pos()))
				}
			}
		}
	}
}

func (c *collector) declareFunction(d *ast.FuncDecl) {
	function, ok := c.info.Defs[d.Name].(*types.Func)
	if !ok || d.Body == nil {
		return
	}
	c.functions[function] = d
	b := c.addBody(symbolOf(function).Name, labelOf(function), d.Pos(), d.Body)
	b.isInit = d.Recv == nil && d.Name.Name == "init"
	if receiver := function.Signature().Recv(); receiver != nil {
		b.params = append(b.params, receiver)
	}
	b.params = slices.AppendSeq(b.params, function.Signature().Params().Variables())
	if c.directives.wholePackage || c.directives.marked[c.directives.lineOf(d.Pos())] {
		c.summary.Roots = append(c.summary.Roots, b.symbol)
	}
}

func (c *collector) declareVariables(spec *ast.ValueSpec, allowed bool) {
	for i, name := range spec.Names {
		b := c.addBody(name.Name, c.pass.Pkg.Name()+"."+name.Name, name.Pos())
		b.isInit, b.Allowed = true, b.Allowed || allowed
		if len(spec.Values) > 0 {
			b.syntax = []ast.Node{spec.Values[min(i, len(spec.Values)-1)]}
		}
		if c.directives.wholePackage {
			c.summary.Roots = append(c.summary.Roots, b.symbol)
		}
	}
}

func (c *collector) recordMethods() {
	for _, object := range c.info.Defs {
		declared, ok := object.(*types.TypeName)
		if !ok || declared.IsAlias() || declared.Parent() != c.pass.Pkg.Scope() || types.IsInterface(declared.Type()) {
			continue
		}
		methods := make(map[string]symbol)
		for method := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
			name := method.Obj().Name()
			methods[name] = symbolOf(method.Obj())
			c.writes.implementations[name] = append(c.writes.implementations[name], methods[name])
		}
		if len(methods) > 0 {
			c.summary.Methods[declared.Name()] = methods
		}
	}
}

// recordBareConstants notes each such as "const speed fixed.Num = 5", for this package and its importers.
func (c *collector) recordBareConstants(file *ast.File) {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST || strings.HasPrefix(c.pass.Pkg.Path(), kitPrefix) {
			continue
		}
		for _, spec := range group.Specs {
			names, values := assignment(spec)
			for i, value := range values {
				name := types.ExprString(names[i])
				if c.scales.hasFixedType(names[i]) && c.scales.isBare(value, 0) && !c.directives.isAllowed(value.Pos()) && !slices.Contains(c.summary.BareConstants, name) {
					c.summary.BareConstants = append(c.summary.BareConstants, name)
				}
			}
		}
	}
}

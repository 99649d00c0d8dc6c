package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// A source is one package's syntax with its types, and what is assigned to its
// local variables. It answers the questions that every check has.
type source struct {
	pass    *analysis.Pass
	info    *types.Info
	program *program
	// values lists what is assigned to each local variable. A nil entry is a
	// value that has no expression of its own.
	values map[types.Object][]ast.Expr
	// ranged lists what each variable of a range statement is an element of.
	ranged map[types.Object]ast.Expr
}

func newSource(pass *analysis.Pass, files []*ast.File, known *program) *source {
	s := &source{
		pass: pass, info: pass.TypesInfo, program: known,
		values: make(map[types.Object][]ast.Expr), ranged: make(map[types.Object]ast.Expr),
	}
	for _, file := range files {
		s.recordValues(file)
	}
	return s
}

// callee returns the function or method that a call names, or nil.
func (s *source) callee(call *ast.CallExpr) *types.Func {
	function, _ := typeutil.Callee(s.info, call).(*types.Func)
	return function
}

// calleeName returns the package path and name of what e calls, as in
// "slices.Sort"; for a built-in function, just its name; or else "".
func (s *source) calleeName(e ast.Node) string {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ""
	}
	switch callee := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		return symbolOf(callee).Package + "." + symbolOf(callee).Name
	}
	return ""
}

// converted returns the operand of e if e is a conversion, or else nil.
func (s *source) converted(e ast.Node) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 && s.info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

// object returns what e names if it is an identifier, perhaps with its package.
func (s *source) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return s.info.ObjectOf(e)
	case *ast.SelectorExpr:
		if s.info.Selections[e] == nil {
			return s.info.ObjectOf(e.Sel)
		}
	}
	return nil
}

// underlying returns the underlying type of e, which is invalid if e has none.
func (s *source) underlying(e ast.Expr) types.Type {
	if t := s.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return types.Typ[types.Invalid]
}

// mayBe reports whether a type, or any that a type parameter permits, matches.
func mayBe(t types.Type, matches func(underlying types.Type) bool) bool {
	if t == nil {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), func(e types.Type) bool { return mayBe(e, matches) })
	case *types.Union:
		return slices.ContainsFunc(slices.Collect(t.Terms()), func(term *types.Term) bool { return mayBe(term.Type(), matches) })
	default:
		return matches(t)
	}
}

func (s *source) isBasic(e ast.Expr, kind types.BasicInfo) bool {
	return mayBe(s.info.TypeOf(e), func(t types.Type) bool {
		basic, ok := t.(*types.Basic)
		return ok && basic.Info()&kind != 0
	})
}

func (s *source) isConstant(e ast.Expr) bool { return s.info.Types[e].Value != nil }

// arguments returns a call's arguments, with the receiver first.
func (s *source) arguments(call *ast.CallExpr) []ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := s.info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			return append([]ast.Expr{method.X}, call.Args...)
		}
	}
	return call.Args
}

// base returns the variable at the root of a write's expression, or nil, and
// whether the write reaches beyond that variable's own memory.
func (s *source) base(w write) (variable *types.Var, through bool) {
	if object := s.object(w.target); object != nil {
		variable, _ = object.(*types.Var)
		return variable, w.through
	}
	if inner, ok := s.operand(w); ok {
		return s.base(inner)
	}
	return nil, false
}

// operand restates a write as one to the expression from which its target is selected, if there is one.
func (s *source) operand(w write) (_ write, ok bool) {
	isArray := func(e ast.Expr) bool { _, ok := s.underlying(e).(*types.Array); return ok }
	switch e := ast.Unparen(w.target).(type) {
	case *ast.SelectorExpr:
		return write{e.X, w.through || s.info.Selections[e].Indirect()}, true
	case *ast.IndexExpr:
		return write{e.X, w.through || !isArray(e.X)}, true
	case *ast.SliceExpr:
		return write{e.X, !isArray(e.X)}, true
	case *ast.StarExpr:
		return write{e.X, true}, true
	case *ast.TypeAssertExpr:
		return write{e.X, w.through}, true
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return write{e.X, false}, true
		}
	case *ast.CallExpr:
		if operand := s.converted(e); operand != nil && !s.isBasic(operand, types.IsString) {
			return write{operand, w.through}, true
		}
	}
	return write{}, false
}

func (s *source) isGame(e ast.Expr) bool {
	named := namedType(s.info.TypeOf(e))
	return named != nil && symbolOf(named) == symbol{rootPackage, "Game"}
}

// withClosures adds the values of the local function variables that the syntax
// uses, but that are declared outside it.
func (s *source) withClosures(syntax []ast.Node) []ast.Node {
	added := make(map[types.Object]bool)
	for i := 0; i < len(syntax); i++ {
		for n := range ast.Preorder(syntax[i]) {
			name, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			variable := s.info.Uses[name]
			if _, isFunction := s.underlying(name).(*types.Signature); !isFunction || variable == nil || added[variable] || within(variable, syntax[i]) {
				continue
			}
			added[variable] = true
			for _, value := range s.values[variable] {
				if value != nil {
					syntax = append(syntax, value)
				}
			}
		}
	}
	return syntax
}

func (s *source) recordValues(file *ast.File) {
	record := func(target ast.Expr, index, targets int, values []ast.Expr) {
		name, ok := target.(*ast.Ident)
		if !ok || s.info.ObjectOf(name) == nil || isGlobal(s.info.ObjectOf(name)) {
			return
		}
		var value ast.Expr
		if len(values) == targets {
			value = values[index]
		} else if len(values) == 1 && index == 0 {
			value = values[0]
		}
		s.values[s.info.ObjectOf(name)] = append(s.values[s.info.ObjectOf(name)], value)
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				record(target, i, len(n.Lhs), n.Rhs)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				record(name, i, len(n.Names), n.Values)
			}
		case *ast.Field:
			for _, name := range n.Names {
				record(name, 0, 1, nil)
			}
		case *ast.RangeStmt:
			if s.isBasic(n.X, types.IsInteger) { // a counter is of the same kind as its bound
				record(n.Key, 0, 1, []ast.Expr{n.X})
			}
			if name, ok := n.Value.(*ast.Ident); ok {
				s.ranged[s.info.ObjectOf(name)] = n.X
			}
		}
	}
}

package vet

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// callee returns the function or method that a call names, or nil.
func (c *collector) callee(call *ast.CallExpr) *types.Func {
	function, _ := typeutil.Callee(c.info, call).(*types.Func)
	return function
}

// calleeName returns the package path and name of what e calls, as in
// "slices.Sort"; for a built-in function, just its name; or else "".
func (c *collector) calleeName(e ast.Node) string {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return ""
	}
	switch callee := typeutil.Callee(c.info, call).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		return symbolOf(callee).Package + "." + symbolOf(callee).Name
	}
	return ""
}

// converted returns the operand of e if e is a conversion, or else nil.
func (c *collector) converted(e ast.Node) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 && c.info.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

// object returns what e names if it is an identifier, perhaps with its package.
func (c *collector) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return c.info.ObjectOf(e)
	case *ast.SelectorExpr:
		if c.info.Selections[e] == nil {
			return c.info.ObjectOf(e.Sel)
		}
	}
	return nil
}

// underlying returns the underlying type of e, which is invalid if e has none.
func (c *collector) underlying(e ast.Expr) types.Type {
	if t := c.info.TypeOf(e); t != nil {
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

func (c *collector) isBasic(e ast.Expr, kind types.BasicInfo) bool {
	return mayBe(c.info.TypeOf(e), func(t types.Type) bool {
		basic, ok := t.(*types.Basic)
		return ok && basic.Info()&kind != 0
	})
}

func (c *collector) isConstant(e ast.Expr) bool { return c.info.Types[e].Value != nil }

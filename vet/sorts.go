package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A sortKind describes a sorting function, whose first argument is what it sorts.
type sortKind struct {
	// compares is set if the caller chooses the order.
	compares bool
	// stableTwin names the function to use in place of an unstable one.
	stableTwin string
}

var sortKinds = map[string]sortKind{
	"slices.Sort": {}, "slices.Sorted": {}, "sort.Ints": {}, "sort.Strings": {}, "sort.Float64s": {},
	"slices.SortFunc": {true, "SortStableFunc"}, "slices.SortStableFunc": {compares: true},
	"slices.SortedFunc": {true, "SortedStableFunc"}, "slices.SortedStableFunc": {compares: true},
	"sort.Slice": {true, "SliceStable"}, "sort.SliceStable": {compares: true},
	"sort.Sort": {true, "Stable"}, "sort.Stable": {compares: true},
}

// A sortCheck finds sorts whose ties may come in any order.
type sortCheck struct {
	*source
	*cursor
	functions map[types.Object]*ast.FuncDecl
}

func (c *sortCheck) checkSort(call *ast.CallExpr) {
	name := c.calleeName(call)
	twin := sortKinds[name].stableTwin
	if twin == "" || c.hasNoTies(call, false) {
		return
	}
	var edits []edit
	if function, ok := call.Fun.(*ast.SelectorExpr); ok {
		edits = []edit{c.replace(function.Sel.Pos(), function.Sel.End(), twin)}
	}
	in, _, _ := strings.Cut(name, ".")
	c.flag(call.Pos(), name+" is unstable: the order of ties may change with the Go version; use "+in+"."+twin, edits...)
}

// fixesOrder reports whether n is a call that sorts its argument into one
// order, whatever order it was in.
func (c *sortCheck) fixesOrder(n ast.Node) bool {
	_, sorts := sortKinds[c.calleeName(n)]
	return sorts && c.hasNoTies(n.(*ast.CallExpr), true)
}

// hasNoTies reports whether a sort compares whole elements, or all their fields,
// so that only identical ones tie. With trustIDs, a field named ID suffices.
func (c *sortCheck) hasNoTies(call *ast.CallExpr, trustIDs bool) bool {
	if !sortKinds[c.calleeName(call)].compares {
		return true
	}
	if len(call.Args) < 2 {
		sorted := call.Args[0]
		if c.calleeName(sorted) == "sort.Reverse" {
			sorted = sorted.(*ast.CallExpr).Args[0]
		}
		named := namedType(c.info.TypeOf(sorted))
		return named != nil && symbolOf(named).Package == "sort" && !types.IsInterface(named.Type())
	}
	comparator := ast.Unparen(call.Args[1])
	if instance, ok := comparator.(*ast.IndexExpr); ok {
		comparator = instance.X
	}
	if values := c.values[c.object(comparator)]; len(values) == 1 && values[0] != nil {
		comparator = values[0]
	}
	var code ast.Node = comparator
	if function, ok := c.object(comparator).(*types.Func); ok {
		if c.functions[function] == nil {
			return c.program.isStandard(function) && function.Name() == "Compare"
		}
		code = c.functions[function]
	}
	return c.comparesAll(call, code, trustIDs)
}

// elementType returns the type of what a call sorts, or nil.
func (c *sortCheck) elementType(call *ast.CallExpr) types.Type {
	for _, e := range []ast.Expr{call.Args[0], call} {
		if slice, ok := c.underlying(e).(*types.Slice); ok {
			return slice.Elem()
		}
	}
	return nil
}

func (c *sortCheck) comparesAll(call *ast.CallExpr, code ast.Node, trustIDs bool) bool {
	element := c.elementType(call)
	if element == nil {
		return false
	}
	// An element is spelt as a parameter, or as the sorted slice at an index that is one.
	isElement := func(e ast.Expr) bool {
		if operand := c.converted(e); operand != nil {
			e = operand
		}
		if !types.Identical(c.info.TypeOf(e), element) {
			return false
		}
		if indexed, ok := e.(*ast.IndexExpr); ok && types.ExprString(indexed.X) == types.ExprString(call.Args[0]) {
			e = indexed.Index
		}
		variable, ok := c.object(e).(*types.Var)
		return ok && variable.Kind() == types.ParamVar && within(variable, code)
	}
	compared := make(map[string]bool)
	for n := range ast.Preorder(code) {
		x, y := c.comparison(n)
		if x == nil {
			continue
		}
		if isElement(x) && isElement(y) {
			return true
		}
		if field, ok := x.(*ast.SelectorExpr); ok && types.Identical(c.info.TypeOf(field.X), element) {
			compared[field.Sel.Name] = true
			if trustIDs && strings.EqualFold(field.Sel.Name, "id") {
				return true
			}
		}
	}
	fields, ok := element.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return !compared[field.Name()] })
}

// comparison returns the two operands that n orders, or nil.
func (c *sortCheck) comparison(n ast.Node) (x, y ast.Expr) {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.LSS || n.Op == token.GTR || n.Op == token.LEQ || n.Op == token.GEQ || n.Op == token.SUB {
			return n.X, n.Y
		}
	case *ast.CallExpr:
		if callee := c.callee(n); callee != nil && c.program.isStandard(callee) && lists("Compare Less", callee.Name()) {
			if operands := c.arguments(n); len(operands) == 2 {
				return operands[0], operands[1]
			}
		}
	}
	return nil, nil
}

// isSortedNext reports whether the first statement to use a slice after the
// syntax that fills it, in the same block, puts it in a fixed order.
func (c *sortCheck) isSortedNext(slice ast.Expr, filler ast.Node) bool {
	var block []ast.Stmt
	for _, ancestor := range c.stack {
		switch ancestor := ancestor.(type) {
		case *ast.BlockStmt:
			block = ancestor.List
		case *ast.CaseClause:
			block = ancestor.Body
		}
	}
	name := types.ExprString(slice)
	mentions := func(root ast.Node) (found bool) {
		ast.Inspect(root, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			found = found || ok && types.ExprString(e) == name
			return c.calleeName(n) != "len"
		})
		return found
	}
	next := slices.IndexFunc(block, func(statement ast.Stmt) bool { return statement.Pos() >= filler.End() && mentions(statement) })
	if next < 0 {
		return false
	}
	statement, ok := block[next].(*ast.ExprStmt)
	return ok && c.fixesOrder(statement.X) && mentions(statement.X.(*ast.CallExpr).Args[0])
}

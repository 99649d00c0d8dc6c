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

func (s *scanner) checkSort(call *ast.CallExpr) {
	name := s.calleeName(call)
	twin := sortKinds[name].stableTwin
	if twin == "" || s.hasNoTies(call, false) {
		return
	}
	var edits []edit
	if function, ok := call.Fun.(*ast.SelectorExpr); ok {
		edits = []edit{s.replace(function.Sel.Pos(), function.Sel.End(), twin)}
	}
	in, _, _ := strings.Cut(name, ".")
	s.flag(call.Pos(), name+" is unstable: the order of ties may change with the Go version; use "+in+"."+twin, edits...)
}

// fixesOrder reports whether n is a call that sorts its argument into one
// order, whatever order it was in.
func (s *scanner) fixesOrder(n ast.Node) bool {
	_, sorts := sortKinds[s.calleeName(n)]
	return sorts && s.hasNoTies(n.(*ast.CallExpr), true)
}

// hasNoTies reports whether a sort compares whole elements, or all their fields,
// so that only identical ones tie. With trustIDs, a field named ID suffices.
func (s *scanner) hasNoTies(call *ast.CallExpr, trustIDs bool) bool {
	if !sortKinds[s.calleeName(call)].compares {
		return true
	}
	if len(call.Args) < 2 {
		sorted := call.Args[0]
		if s.calleeName(sorted) == "sort.Reverse" {
			sorted = sorted.(*ast.CallExpr).Args[0]
		}
		named := namedType(s.info.TypeOf(sorted))
		return named != nil && symbolOf(named).Package == "sort" && !types.IsInterface(named.Type())
	}
	comparator := ast.Unparen(call.Args[1])
	if instance, ok := comparator.(*ast.IndexExpr); ok {
		comparator = instance.X
	}
	if values := s.values[s.object(comparator)]; len(values) == 1 && values[0] != nil {
		comparator = values[0]
	}
	var code ast.Node = comparator
	if function, ok := s.object(comparator).(*types.Func); ok {
		if s.functions[function] == nil {
			return s.program.isStandard(function) && function.Name() == "Compare"
		}
		code = s.functions[function]
	}
	return s.comparesAll(call, code, trustIDs)
}

// elementType returns the type of what a call sorts, or nil.
func (s *scanner) elementType(call *ast.CallExpr) types.Type {
	for _, e := range []ast.Expr{call.Args[0], call} {
		if slice, ok := s.underlying(e).(*types.Slice); ok {
			return slice.Elem()
		}
	}
	return nil
}

func (s *scanner) comparesAll(call *ast.CallExpr, code ast.Node, trustIDs bool) bool {
	element := s.elementType(call)
	if element == nil {
		return false
	}
	// An element is spelt as a parameter, or as the sorted slice at an index that is one.
	isElement := func(e ast.Expr) bool {
		if operand := s.converted(e); operand != nil {
			e = operand
		}
		if !types.Identical(s.info.TypeOf(e), element) {
			return false
		}
		if indexed, ok := e.(*ast.IndexExpr); ok && types.ExprString(indexed.X) == types.ExprString(call.Args[0]) {
			e = indexed.Index
		}
		variable, ok := s.object(e).(*types.Var)
		return ok && variable.Kind() == types.ParamVar && within(variable, code)
	}
	compared := make(map[string]bool)
	for n := range ast.Preorder(code) {
		x, y := s.comparison(n)
		if x == nil {
			continue
		}
		if isElement(x) && isElement(y) {
			return true
		}
		if field, ok := x.(*ast.SelectorExpr); ok && types.Identical(s.info.TypeOf(field.X), element) {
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
func (s *scanner) comparison(n ast.Node) (x, y ast.Expr) {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.LSS || n.Op == token.GTR || n.Op == token.LEQ || n.Op == token.GEQ || n.Op == token.SUB {
			return n.X, n.Y
		}
	case *ast.CallExpr:
		if callee := s.callee(n); callee != nil && s.program.isStandard(callee) && lists("Compare Less", callee.Name()) {
			if operands := s.arguments(n); len(operands) == 2 {
				return operands[0], operands[1]
			}
		}
	}
	return nil, nil
}

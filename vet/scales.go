package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// scales tells fixed-point quantities from whole numbers that only have their type.
type scales struct{ *source }

// isBare reports whether e is a whole number, other than a constant zero, with no scale.
func (s *scales) isBare(e ast.Expr, depth int) bool {
	const deepest = 8 // variables may be assigned from each other in a circle
	if e == nil || depth > deepest || s.isZero(e) || s.isSpelledInBits(e) {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.UnaryExpr:
		return s.isBare(e.X, depth)
	case *ast.BinaryExpr:
		return !isBitwise(e.Op) && s.areBare(depth, e.X, e.Y)
	case *ast.CallExpr:
		if name := s.calleeName(e); name == "min" || name == "max" {
			return s.areBare(depth, e.Args...)
		}
		operand := s.converted(e)
		if operand == nil {
			return s.isConstant(e) // len of an array
		}
		if s.hasFixedType(operand) {
			return s.isBare(operand, depth) || s.hasFixedType(e) && !types.Identical(s.underlying(e), s.underlying(operand)) && !s.worksOnBits(operand, 0)
		}
		return s.isBasic(operand, types.IsInteger) && !s.worksOnBits(operand, 0)
	}
	object := s.object(e)
	if _, ok := object.(*types.Const); ok && namedType(object.Type()) == nil {
		return true
	}
	if object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
		owner := s.program.Packages[object.Pkg().Path()]
		return owner != nil && slices.Contains(owner.BareConstants, object.Name())
	}
	return s.areBare(depth+1, s.values[object]...)
}

// areBare reports whether some of a list are bare, and the rest are zero.
func (s *scales) areBare(depth int, list ...ast.Expr) (some bool) {
	for _, e := range list {
		if e != nil && s.isZero(e) {
			continue
		}
		if !s.isBare(e, depth) {
			return false
		}
		some = true
	}
	return some
}

func (s *scales) isZero(e ast.Expr) bool {
	value := s.info.Types[e].Value
	return value != nil && constant.ToInt(value).Kind() == constant.Int && constant.Sign(value) == 0
}

// isSpelledInBits reports whether e is a constant too large to be meant as a whole number.
func (s *scales) isSpelledInBits(e ast.Expr) bool {
	if !s.isConstant(e) {
		return false
	}
	limit := int64(1 << 24)
	if basic, ok := s.underlying(e).(*types.Basic); ok && basic.Kind() == types.Int32 {
		limit = 1 << 15
	}
	value, exact := constant.Int64Val(constant.ToInt(s.info.Types[e].Value))
	return !exact || value >= limit || value <= -limit
}

// worksOnBits reports whether an integer is shifted into place, or comes from the bits of a quantity.
func (s *scales) worksOnBits(e ast.Expr, depth int) bool {
	const deepest = 4
	if e == nil || depth > deepest {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return s.worksOnBits(e.X, depth)
	case *ast.BinaryExpr:
		shifts := e.Op == token.SHL || isBitwise(e.Op) && s.hasFixedType(e)
		return shifts || s.worksOnBits(e.X, depth) || s.worksOnBits(e.Y, depth)
	case *ast.CallExpr:
		if operand := s.converted(e); operand != nil {
			binary, _ := ast.Unparen(operand).(*ast.BinaryExpr)
			isCount := binary != nil && binary.Op == token.QUO && !s.isBare(binary.Y, 0)
			return s.hasFixedType(operand) && !s.hasFixedType(e) && !isCount || s.worksOnBits(operand, depth)
		}
		name := s.calleeName(e)
		return (name == "min" || name == "max") && slices.ContainsFunc(e.Args, func(a ast.Expr) bool { return s.worksOnBits(a, depth) })
	}
	return slices.ContainsFunc(s.values[s.object(e)], func(value ast.Expr) bool { return s.worksOnBits(value, depth+1) })
}

// isScaleFree reports whether the scale of a call's bare arguments cancels out.
func (s *scales) isScaleFree(call *ast.CallExpr) bool {
	name, inFixed := strings.CutPrefix(s.calleeName(call), fixedPackage+".")
	if !inFixed || len(call.Args) == 0 {
		// Num32(bits).Num() is how a number that travelled as an int32 is unpacked.
		return strings.HasSuffix(name, ".Sign") || name == "Num32.Num"
	}
	switch method, _ := call.Fun.(*ast.SelectorExpr); name {
	case "Num.Div", "Num32.Div":
		return method != nil && s.areBare(0, method.X, call.Args[0])
	case "Atan2", "InverseLerp", "SmoothStep":
		return s.areBare(0, call.Args...)
	case "MulDiv":
		return len(call.Args) == 3 && s.isBare(call.Args[2], 0) && s.isBare(call.Args[0], 0) != s.isBare(call.Args[1], 0)
	}
	return false
}

// isFixed reports whether e is a fixed-point quantity. A whole number that has
// the type only in order to scale one, such as 2 or fixed.Num(count), is not.
func (s *scales) isFixed(e ast.Expr) bool {
	return s.hasFixedType(e) && !s.isScalar(e, 0)
}

func (s *scales) hasFixedType(e ast.Expr) bool {
	named := namedType(s.info.TypeOf(e))
	return named != nil && symbolOf(named).Package == fixedPackage && s.isBasic(e, types.IsInteger)
}

func (s *scales) isScalar(e ast.Expr, depth int) bool {
	const deepest = 8 // variables may be assigned from each other in a circle
	if e == nil || depth > deepest {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.UnaryExpr:
		return s.isScalar(e.X, depth)
	case *ast.BinaryExpr:
		if e.Op == token.QUO && !s.isScalar(e.Y, depth+1) {
			return true // how many times one quantity fits into another
		}
		return s.isScalar(e.X, depth) && (e.Op == token.SHL || e.Op == token.SHR || s.isScalar(e.Y, depth))
	case *ast.CallExpr:
		if name := s.calleeName(e); name == "min" || name == "max" {
			return !slices.ContainsFunc(e.Args, func(argument ast.Expr) bool { return !s.isScalar(argument, depth) })
		}
		operand := s.converted(e)
		return operand != nil && !s.isFixed(operand)
	}
	object := s.object(e)
	if constant, ok := object.(*types.Const); ok {
		return namedType(constant.Type()) == nil
	}
	values := s.values[object]
	return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool { return !s.isScalar(value, depth+1) })
}

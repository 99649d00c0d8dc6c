package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A whole number such as 2 or fixed.Num(level) has a fixed-point type but no
// scale. It is bare: right for multiplying and dividing by, and a few ulp
// anywhere else. This file finds bare numbers that stand for quantities, and
// quantities that are converted as if they were bare.

// The kit works on raw bits by design.
const kitPrefix = rootPackage + "/kit/"

// A fixedCheck finds fixed-point values whose scale is lost or was never there.
type fixedCheck struct {
	*source
	*cursor
	scales scales
}

func (c *fixedCheck) checkRawBits(e ast.Expr) {
	if strings.HasPrefix(c.pass.Pkg.Path(), kitPrefix) {
		return
	}
	if call, ok := e.(*ast.CallExpr); ok {
		c.checkBitsRead(call)
	}
	if !c.scales.hasFixedType(e) || !c.scales.isBare(e, 0) || !c.standsForQuantity(e) {
		return
	}
	c.flag(e.Pos(), fmt.Sprintf("%s is taken as the raw bits of a fixed-point value, and not as a number; %s", types.ExprString(e), c.adviceFor(e)))
}

func (c *fixedCheck) adviceFor(bare ast.Expr) string {
	operand := c.converted(bare)
	_, isLiteral := bare.(*ast.BasicLit)
	switch {
	case operand != nil && c.scales.hasFixedType(operand) && !c.scales.isBare(operand, 0):
		return "convert between Num and Num32 with their methods"
	case namedType(c.info.TypeOf(bare)).Name() == "Num32":
		return "multiply it by fixed.One32"
	case operand != nil && !c.isConstant(bare):
		return "use fixed.FromInt, or multiply it by fixed.Epsilon if the bits are meant"
	case isLiteral:
		return fmt.Sprintf("write %s*fixed.One, or %[1]s*fixed.Epsilon if the bits are meant", types.ExprString(bare))
	}
	return "multiply it by fixed.One"
}

func (c *fixedCheck) checkIncrement(statement *ast.IncDecStmt) {
	if c.scales.isFixed(statement.X) && !strings.HasPrefix(c.pass.Pkg.Path(), kitPrefix) {
		c.flag(statement.Pos(), fmt.Sprintf("%s changes a fixed-point value by one raw bit; add or subtract fixed.One", statement.Tok))
	}
}

// checkBitsRead flags int(speed) and float64(speed). An integer as wide as the
// type is how its bits are stored or hashed.
func (c *fixedCheck) checkBitsRead(call *ast.CallExpr) {
	operand := c.converted(call)
	if operand == nil || !c.scales.isFixed(operand) || c.scales.hasFixedType(call) || c.scales.worksOnBits(operand, 0) {
		return
	}
	if parent, ok := c.ancestor(0).(*ast.BinaryExpr); ok && (parent.Op == token.QUO || isBitwise(parent.Op)) {
		return
	}
	basic, _ := c.underlying(call).(*types.Basic)
	from, _ := c.underlying(operand).(*types.Basic)
	if basic == nil || from == nil {
		return
	}
	method := "Int"
	switch kind := basic.Kind(); {
	case kind == types.Int64, kind == types.Uint64, from.Kind() == types.Int32 && (kind == types.Int32 || kind == types.Uint32):
		return
	case basic.Info()&types.IsFloat != 0:
		method = "Float"
	}
	c.flag(call.Pos(), fmt.Sprintf("%s gives the raw bits of a fixed-point value; use its method %s", types.ExprString(call), method))
}

func isBitwise(op token.Token) bool {
	return slices.Contains([]token.Token{token.SHL, token.SHR, token.AND, token.OR, token.XOR, token.AND_NOT}, op)
}

// standsForQuantity reports whether the current expression is used where its scale matters.
func (c *fixedCheck) standsForQuantity(e ast.Expr) bool {
	if _, ok := e.(*ast.ParenExpr); ok {
		return false // what it holds is looked at
	}
	above := 0
	for parent, ok := c.ancestor(0).(*ast.ParenExpr); ok; parent, ok = c.ancestor(above).(*ast.ParenExpr) {
		e, above = parent, above+1
	}
	switch parent := c.ancestor(above).(type) {
	case *ast.BinaryExpr:
		scales := parent.Op == token.MUL || parent.Op == token.QUO || isBitwise(parent.Op)
		return !scales && c.hasQuantityBesides(e, parent.X, parent.Y)
	case *ast.AssignStmt, *ast.ValueSpec:
		return c.isStoredAsQuantity(e, parent)
	case *ast.CallExpr:
		return slices.Contains(parent.Args, e) && c.isPassedAsQuantity(e, parent)
	case *ast.SelectorExpr:
		call, _ := c.ancestor(above + 1).(*ast.CallExpr)
		return parent.X == e && (call == nil || !c.scales.isScaleFree(call))
	case *ast.KeyValueExpr:
		return parent.Value == e && !c.isOnlyADirection(above+1)
	case *ast.CompositeLit:
		return !c.isOnlyADirection(above)
	case *ast.CaseClause:
		choice, _ := c.ancestor(above + 2).(*ast.SwitchStmt)
		return choice != nil && choice.Tag != nil && c.scales.isFixed(choice.Tag)
	case *ast.ReturnStmt, nil: // nil is above a global's initialiser
		return true
	}
	return false
}

func (c *fixedCheck) hasQuantityBesides(e ast.Expr, list ...ast.Expr) bool {
	return slices.ContainsFunc(list, func(other ast.Expr) bool { return other != e && c.scales.isFixed(other) && !c.scales.isBare(other, 0) })
}

func (c *fixedCheck) isStoredAsQuantity(e ast.Expr, statement ast.Node) bool {
	if assign, ok := statement.(*ast.AssignStmt); ok &&
		!slices.Contains([]token.Token{token.ASSIGN, token.DEFINE, token.ADD_ASSIGN, token.SUB_ASSIGN, token.REM_ASSIGN}, assign.Tok) {
		return false
	}
	targets, values := assignment(statement)
	index := slices.Index(values, e)
	return index >= 0 && c.hasQuantityBesides(e, targets[index])
}

func (c *fixedCheck) isPassedAsQuantity(e ast.Expr, call *ast.CallExpr) bool {
	if name := c.calleeName(call); name == "min" || name == "max" {
		return c.hasQuantityBesides(e, call.Args...)
	}
	return c.converted(call) == nil && !c.scales.isScaleFree(call)
}

// isOnlyADirection reports whether an ancestor is a vector whose length is thrown away.
func (c *fixedCheck) isOnlyADirection(above int) bool {
	if method, ok := c.ancestor(above + 1).(*ast.SelectorExpr); ok {
		return method.Sel.Name == "Normalize" || method.Sel.Name == "Angle"
	}
	return c.calleeName(c.ancestor(above+1)) == fixedPackage+".RotToward"
}

// isCounted reports whether the current expression becomes a plain integer, as
// in int(distance / step), where losing the scale is the point.
func (c *fixedCheck) isCounted() bool {
	conversion, _ := c.ancestor(0).(ast.Expr)
	return c.converted(conversion) != nil && c.isBasic(conversion, types.IsInteger) && !c.scales.hasFixedType(conversion)
}

func (c *fixedCheck) flagFixed(n ast.Node, op token.Token, x, y ast.Expr) {
	method := "Mul"
	if op == token.QUO {
		method = "Div"
	}
	var edits []edit
	if statement, ok := n.(*ast.AssignStmt); ok {
		edits = c.expand(statement, types.ExprString(x)+"."+method+"(", ")")
	} else if c.scales.isFixed(x) {
		opening, closing := "", ""
		switch x.(type) {
		case *ast.BinaryExpr, *ast.UnaryExpr, *ast.StarExpr:
			opening, closing = "(", ")"
		}
		edits = []edit{
			c.replace(x.Pos(), x.Pos(), opening), c.replace(x.End(), y.Pos(), closing+"."+method+"("), c.replace(y.End(), y.End(), ")"),
		}
	}
	pos := n.Pos()
	if expression, ok := n.(*ast.BinaryExpr); ok {
		pos = expression.OpPos
	}
	c.flag(pos, fmt.Sprintf("%s between two fixed-point values works on their raw bits, and loses the scale; use %s", op, method), edits...)
}

// checkFixedArithmetic checks x op y, which n spells as an expression or an assignment.
func (c *fixedCheck) checkFixedArithmetic(n ast.Node, op token.Token, x, y ast.Expr) {
	switch {
	case op != token.MUL && op != token.QUO:
	case op == token.QUO && c.scales.isFixed(x) && c.isCounted():
	case c.scales.isFixed(y) && (c.scales.isFixed(x) || op == token.QUO) && c.pass.Pkg.Path() != fixedPackage:
		c.flagFixed(n, op, x, y)
	}
}

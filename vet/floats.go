package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A productFinder follows float products that have not been rounded.
type productFinder struct{ *source }

// A floatCheck finds float arithmetic that differs between CPUs.
type floatCheck struct {
	*source
	*cursor
	products productFinder
}

func (c *floatCheck) checkConversion(call *ast.CallExpr) {
	operand := c.converted(call)
	if operand != nil && !c.isConstant(operand) && c.isBasic(operand, types.IsFloat) && c.isBasic(call.Fun, types.IsInteger) {
		c.flag(call.Pos(), "converting a float to an integer differs between CPUs for NaN and out of range; use fixed.FromFloat")
	}
}

// checkAddend flags the float product, if any, that an addition at pos consumes.
// The compiler may fuse the two even across assignments and inlined calls; only
// a conversion forces the product to be rounded.
func (c *floatCheck) checkAddend(addend ast.Expr, pos token.Pos) {
	if c.isConstant(addend) || !c.isBasic(addend, types.IsFloat) {
		return
	}
	for _, product := range c.products.of(c.body, addend, pos) {
		c.flagProduct(product)
	}
}

// of returns the unrounded products whose value e may have: expressions,
// and statements with *=.
func (f *productFinder) of(b *body, e ast.Expr, before token.Pos) []ast.Node {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return f.of(b, e.X, before)
	case *ast.BinaryExpr:
		if e.Op == token.MUL && !f.isConstant(e) {
			return []ast.Node{e}
		}
	case *ast.CallExpr:
		if callee := f.callee(e); callee != nil {
			if n := f.program.node(symbolOf(callee)); n != nil && n.ReturnsProduct {
				return []ast.Node{e}
			}
		}
	default:
		return f.assignedProducts(b, e, before)
	}
	return nil
}

func (f *productFinder) assignedProducts(b *body, target ast.Expr, before token.Pos) (products []ast.Node) {
	variable, _ := f.base(write{target, false})
	isTarget := func(e ast.Expr) bool {
		other, _ := f.base(write{e, false})
		return other == variable && types.ExprString(e) == types.ExprString(target)
	}
	for _, syntax := range b.syntax {
		for n := range ast.Preorder(syntax) {
			targets, values := assignment(n)
			if n.End() > before || len(targets) != len(values) {
				continue
			}
			index := slices.IndexFunc(targets, isTarget)
			statement, _ := n.(*ast.AssignStmt)
			switch {
			case index < 0:
			case statement == nil || statement.Tok == token.ASSIGN || statement.Tok == token.DEFINE:
				products = append(products, f.of(b, values[index], n.Pos())...)
			case statement.Tok == token.MUL_ASSIGN:
				products = append(products, n)
			}
		}
	}
	return products
}

// assignment returns the two sides of an assignment or a variable declaration.
func assignment(n ast.Node) (targets, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.ValueSpec:
		for _, name := range n.Names {
			targets = append(targets, name)
		}
		return targets, n.Values
	}
	return nil, nil
}

func (f *productFinder) findReturnedProducts(bodies []*body) {
	for learned := true; learned; {
		learned = false
		for _, b := range bodies {
			for _, syntax := range b.syntax {
				ast.Inspect(syntax, func(n ast.Node) bool {
					if result, ok := n.(*ast.ReturnStmt); ok && !b.ReturnsProduct && len(result.Results) == 1 &&
						f.isBasic(result.Results[0], types.IsFloat) && len(f.of(b, result.Results[0], n.Pos())) > 0 {
						b.ReturnsProduct, learned = true, true
					}
					_, isClosure := n.(*ast.FuncLit)
					return !isClosure
				})
			}
		}
	}
}

// checkReturnedFields catches vector helpers: once inlined, the products of
// v.Scale(t) fuse with the sums of an Add.
func (c *floatCheck) checkReturnedFields(statement *ast.ReturnStmt) {
	for _, result := range statement.Results {
		if literal, ok := result.(*ast.CompositeLit); ok {
			for _, element := range literal.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok {
					element = field.Value
				}
				c.checkAddend(element, statement.Pos())
			}
		}
	}
}

func (c *floatCheck) flagProduct(product ast.Node) {
	const cause = "some CPUs fuse this float product with an addition, and others round it first; write "
	if statement, ok := product.(*ast.AssignStmt); ok {
		target, conversion := types.ExprString(statement.Lhs[0]), c.typeName(statement.Lhs[0])
		c.flag(product.Pos(), fmt.Sprintf("%sx = %s(x * y)", cause, conversion), c.expand(statement, conversion+"("+target+" * (", "))")...)
		return
	}
	conversion := c.typeName(product.(ast.Expr))
	c.flag(product.Pos(), fmt.Sprintf("%s%s(%s)", cause, conversion, types.ExprString(product.(ast.Expr))),
		c.replace(product.Pos(), product.Pos(), conversion+"("), c.replace(product.End(), product.End(), ")"))
}

func (c *floatCheck) typeName(e ast.Expr) string {
	return types.TypeString(c.info.TypeOf(e), func(in *types.Package) string {
		if in == c.pass.Pkg {
			return ""
		}
		return in.Name()
	})
}

// checkFloatArithmetic checks x op y, which n spells as an expression or an assignment.
func (c *floatCheck) checkFloatArithmetic(n ast.Node, op token.Token, x, y ast.Expr) {
	switch {
	case op == token.ADD || op == token.SUB:
		c.checkAddend(x, n.Pos())
		c.checkAddend(y, n.Pos())
	case op != token.MUL && op != token.QUO:
	case c.isBasic(x, types.IsComplex) && (!c.isConstant(x) || !c.isConstant(y)):
		c.flag(n.Pos(), "complex arithmetic is fused on some CPUs and not on others; use package fixed")
	}
}

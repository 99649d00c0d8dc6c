package vet

import (
	"go/ast"
	"go/types"
)

// calledByEngine are the methods that the engine calls on a state's containers.
var calledByEngine = []string{"StateForm", "StateRestored", "StateLoaded"}

// findRoots makes a root of whatever is given as a game's New, Upgrade or Step,
// or as a command's handler.
func (c *collector) findRoots(file *ast.File) {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			for _, element := range n.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok && c.isGame(n) {
					c.addFieldRoot(types.ExprString(field.Key), field.Value)
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if field, ok := target.(*ast.SelectorExpr); ok && c.isGame(field.X) {
					c.addFieldRoot(field.Sel.Name, n.Rhs[min(i, len(n.Rhs)-1)])
				}
			}
		case *ast.CallExpr:
			if name := c.calleeName(n); len(n.Args) == 2 && (name == rootPackage+".PlayerCommand" || name == rootPackage+".ServerCommand") {
				c.addRoot("the handler of "+types.ExprString(n.Args[0]), n.Args[1])
			}
		}
	}
}

func (c *collector) addFieldRoot(field string, value ast.Expr) {
	if field == "New" || field == "Upgrade" || field == "Step" || field == "Over" || field == "StandIn" {
		c.addRoot("Game."+field, value)
	}
}

func (c *collector) addRoot(label string, value ast.Expr) {
	syntax := c.withClosures([]ast.Node{value})
	if _, isLiteral := ast.Unparen(value).(*ast.FuncLit); !isLiteral && len(syntax) == 1 {
		label = ""
	}
	b := c.addBody("#root", label, value.Pos(), syntax...)
	b.isCopy = true
	for _, method := range calledByEngine {
		b.Dispatches = append(b.Dispatches, dispatch{method, calledByEngine, siteOf(c.pass.Fset, value.Pos())})
	}
	c.summary.Roots = append(c.summary.Roots, b.symbol)
}

// within reports whether an object is declared inside n.
func within(object types.Object, n ast.Node) bool {
	return object != nil && n.Pos() <= object.Pos() && object.Pos() < n.End()
}

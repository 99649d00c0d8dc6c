package vet

import (
	"go/ast"
	"go/types"
	"slices"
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

func (c *collector) isGame(e ast.Expr) bool {
	named := namedType(c.info.TypeOf(e))
	return named != nil && symbolOf(named) == symbol{rootPackage, "Game"}
}

func (c *collector) addFieldRoot(field string, value ast.Expr) {
	if field == "New" || field == "Upgrade" || field == "Step" {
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
		b.Dispatches = append(b.Dispatches, dispatch{method, calledByEngine, c.site(value.Pos())})
	}
	c.summary.Roots = append(c.summary.Roots, b.symbol)
}

// withClosures adds the values of the local function variables that the syntax
// uses, but that are declared outside it.
func (c *collector) withClosures(syntax []ast.Node) []ast.Node {
	added := make(map[types.Object]bool)
	for i := 0; i < len(syntax); i++ {
		for n := range ast.Preorder(syntax[i]) {
			name, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			variable := c.info.Uses[name]
			if _, isFunction := c.underlying(name).(*types.Signature); !isFunction || variable == nil || added[variable] || within(variable, syntax[i]) {
				continue
			}
			added[variable] = true
			for _, value := range c.values[variable] {
				if value != nil {
					syntax = append(syntax, value)
				}
			}
		}
	}
	return syntax
}

// checkCaptured flags a root's write to a variable of the function that built it.
func (s *scanner) checkCaptured(n ast.Node) {
	inClosure := slices.ContainsFunc(s.stack, func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
	for _, w := range s.writesOf(n) {
		variable, _ := s.base(w)
		declares := func(syntax ast.Node) bool { return within(variable, syntax) }
		if inClosure && variable != nil && !isGlobal(variable) && !slices.ContainsFunc(s.body.syntax, declares) {
			s.flag(w.target.Pos(), variable.Name()+" is captured from outside the simulation, and changed; keep it in the game's state")
		}
	}
}

// within reports whether an object is declared inside n.
func within(object types.Object, n ast.Node) bool {
	return object != nil && n.Pos() <= object.Pos() && object.Pos() < n.End()
}

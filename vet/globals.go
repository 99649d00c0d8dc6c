package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// globalChanges tells a package's initialisation of its variables from later changes to them.
type globalChanges struct {
	*source
	directives *directives
	bodies     []*body
	roots      []symbol
}

// later returns the writes that make a global mutable. One made during
// initialisation is part of the variable's value, so the variable uses the
// code that makes it.
func (g *globalChanges) later() (changes []link) {
	users := make(map[symbol][]*body)
	for _, b := range g.bodies {
		for _, use := range b.Uses {
			users[use.To] = append(users[use.To], b)
		}
	}
	live := g.liveBodies()
	for _, b := range g.bodies {
		if len(b.changes) == 0 || b.isCopy || !live[b.symbol] {
			continue
		}
		initialisers, onlyInit := g.initialisers(b, users)
		for _, change := range b.changes {
			if onlyInit && change.To.Package == b.symbol.Package && !g.inStoredClosure(b, change.At.pos) {
				variable := g.program.node(change.To)
				for _, initialiser := range initialisers {
					variable.Uses = append(variable.Uses, link{To: initialiser.symbol, At: change.At})
				}
			} else if !g.directives.isAllowed(change.At.pos) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// liveBodies leaves out the unexported functions that only tests can reach.
func (g *globalChanges) liveBodies() map[symbol]bool {
	live := make(map[symbol]bool)
	bodies := make(map[symbol]*body)
	var pending []*body
	for _, b := range g.bodies {
		bodies[b.symbol] = b
		name := b.symbol.Name
		if b.isInit || name == "main" || token.IsExported(name) || strings.Contains(name, ".") || slices.Contains(g.roots, b.symbol) {
			live[b.symbol], pending = true, append(pending, b)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, syntax := range pending[0].syntax {
			for n := range ast.Preorder(syntax) {
				name, _ := n.(*ast.Ident)
				if function, ok := g.info.Uses[name].(*types.Func); ok && bodies[symbolOf(function)] != nil && !live[symbolOf(function)] {
					live[symbolOf(function)], pending = true, append(pending, bodies[symbolOf(function)])
				}
			}
		}
	}
	return live
}

// initialisers returns b and all that lead to it, if it runs during initialisation alone.
func (g *globalChanges) initialisers(b *body, users map[symbol][]*body) (chain []*body, onlyInit bool) {
	chain = []*body{b}
	for i := 0; i < len(chain); i++ {
		step := chain[i]
		if step.isInit {
			continue
		}
		if len(users[step.symbol]) == 0 || token.IsExported(step.symbol.Name) || step.isCopy {
			return nil, false
		}
		for _, user := range users[step.symbol] {
			if !g.callsAtOnce(user, step.symbol) {
				return nil, false
			}
			if !slices.Contains(chain, user) {
				chain = append(chain, user)
			}
		}
	}
	return chain, true
}

// callsAtOnce reports whether b only ever calls a function, and never keeps it for later.
func (g *globalChanges) callsAtOnce(b *body, function symbol) bool {
	uses := 0
	for _, use := range b.Uses {
		if use.To == function {
			uses++
		}
	}
	for _, syntax := range b.syntax {
		for n := range ast.Preorder(syntax) {
			if g.calleeName(n) == function.Package+"."+function.Name && !g.inStoredClosure(b, n.Pos()) {
				uses--
			}
		}
	}
	return uses == 0
}

// inStoredClosure reports whether pos lies in a function literal that is not called on the spot.
func (g *globalChanges) inStoredClosure(b *body, pos token.Pos) (stored bool) {
	for _, syntax := range b.syntax {
		ast.PreorderStack(syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			encloses := n.Pos() <= pos && pos < n.End()
			if _, isLiteral := n.(*ast.FuncLit); isLiteral && encloses {
				var call *ast.CallExpr
				if len(stack) > 0 {
					call, _ = stack[len(stack)-1].(*ast.CallExpr)
				}
				stored = stored || call == nil || call.Fun != n
			}
			return encloses
		})
	}
	return stored
}

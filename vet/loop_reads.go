package vet

import (
	"go/ast"
	"go/types"
)

// path spells an expression without its indexes, with a dot after each name,
// and reports whether the loop's key is one of those indexes.
func (l *loopCheck) path(e ast.Expr) (path string, own bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		path, own = l.path(e.X)
		return path + e.Sel.Name + ".", own
	case *ast.IndexExpr:
		path, own = l.path(e.X)
		return path, own || l.key != nil && l.object(e.Index) == l.key
	case *ast.StarExpr:
		return l.path(e.X)
	default:
		return types.ExprString(e) + ".", false
	}
}

// isPrivate reports whether a write stays within one iteration's variables and
// the element that it visits.
func (l *loopCheck) isPrivate(w write) bool {
	if types.ExprString(w.target) == "_" {
		return true
	}
	variable, through := l.base(w)
	if variable == nil || !within(variable, l.loop) {
		return false
	}
	isElement := variable == l.value || variable == l.key
	l.changesElement = l.changesElement || through && isElement
	return !through || isElement
}

// isInvariant reports whether e uses none of the loop's variables.
func (l *loopCheck) isInvariant(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok && within(l.info.Uses[name], l.loop) {
			return false
		}
	}
	return true
}

// read records what some syntax reads, and fails if it may also have an effect.
func (l *loopCheck) read(syntax ast.Node) {
	if syntax == nil {
		return
	}
	ast.Inspect(syntax, func(n ast.Node) bool {
		for _, w := range l.writes.writesOf(n) {
			l.failed = l.failed || !l.isPrivate(w)
		}
		switch n := n.(type) {
		case *ast.CallExpr:
			callee := l.callee(n)
			unknown := l.calleeName(n) == "" && l.converted(n) == nil || callee != nil && isAbstract(callee)
			l.failed = l.failed || unknown
			for _, argument := range l.arguments(n) {
				l.read(argument)
			}
			return false
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
			l.reads = append(l.reads, n.(ast.Expr))
			l.readIndexes(n.(ast.Expr))
			return false
		}
		return true
	})
}

// readIndexes reads the parts of an expression that its path leaves out.
func (l *loopCheck) readIndexes(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
	case *ast.SelectorExpr:
		l.readIndexes(e.X)
	case *ast.StarExpr:
		l.readIndexes(e.X)
	case *ast.IndexExpr:
		l.readIndexes(e.X)
		l.read(e.Index)
	default:
		l.read(e)
	}
}

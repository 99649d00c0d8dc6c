package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A loopCheck tries to prove that a loop's iterations commute. They do if each
// thing outside the loop is changed in one order-free way, such as summing
// integers, and is not otherwise read. Whatever it cannot prove is a finding.
type loopCheck struct {
	*source
	sorts  *sortCheck
	writes *writeFinder

	loop       *ast.RangeStmt
	key, value types.Object
	// effects maps each path that the loop changes to how it does so.
	effects map[string]string
	reads   []ast.Expr
	// exits holds the distinct ways in which the loop ends early.
	exits map[string]bool
	// changesElement is set if the loop writes through its key or value.
	changesElement bool
	failed         bool
}

// The effects on a path, besides the operators of accumulation.
const (
	effectOwnElement = "own element"
	effectConstant   = "constant " // followed by its value
)

// accumulations groups the integer operators that commute with each other.
var accumulations = map[token.Token]string{
	token.INC: "+", token.DEC: "+", token.ADD_ASSIGN: "+", token.SUB_ASSIGN: "+",
	token.MUL_ASSIGN: "*", token.AND_ASSIGN: "&", token.AND_NOT_ASSIGN: "&", token.OR_ASSIGN: "|", token.XOR_ASSIGN: "^",
}

func (l *loopCheck) effectsCommute() bool {
	if l.changesElement {
		ranged, _ := l.path(l.loop.X)
		readsOthers := func(read ast.Expr) bool {
			path, own := l.path(read)
			return !own && strings.HasPrefix(path, ranged)
		}
		if len(l.exits) > 0 || slices.ContainsFunc(l.reads, readsOthers) {
			return false
		}
	}
	for path, effect := range l.effects {
		// Which iterations ran before an early exit must not show.
		if len(l.exits) > 0 && !strings.HasPrefix(effect, effectConstant) {
			return false
		}
		for _, read := range l.reads {
			readPath, own := l.path(read)
			overlaps := strings.HasPrefix(path, readPath) || strings.HasPrefix(readPath, path)
			if overlaps && (!own || effect != effectOwnElement) {
				return false
			}
		}
	}
	return true
}

func (l *loopCheck) statement(statement ast.Stmt) {
	switch n := statement.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		for _, inner := range n.List {
			l.statement(inner)
		}
	case *ast.IfStmt:
		if !l.keepsExtreme(n) {
			l.branches([]ast.Node{n.Cond}, n.Init, n.Body, n.Else)
		}
	case *ast.SwitchStmt:
		l.branches([]ast.Node{n.Tag}, n.Init, n.Body)
	case *ast.CaseClause:
		for _, e := range n.List {
			l.read(e)
		}
		l.branches(nil, n.Body...)
	case *ast.ForStmt:
		l.branches([]ast.Node{n.Cond}, n.Init, n.Post, n.Body)
	case *ast.RangeStmt:
		l.failed = l.failed || len(l.writes.writesOf(n)) > 0
		l.branches([]ast.Node{n.X}, n.Body)
	case *ast.DeclStmt:
		l.read(n)
	case *ast.IncDecStmt:
		l.assign(n.X, n.Tok, nil)
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			l.assign(target, n.Tok, n.Rhs[min(i, len(n.Rhs)-1)])
		}
	case *ast.ExprStmt:
		l.call(n.X)
	case *ast.BranchStmt:
		if n.Label != nil || n.Tok == token.BREAK {
			l.exits[n.Tok.String()+" "+n.Label.String()] = true
		}
	case *ast.ReturnStmt:
		exit := "return"
		for _, result := range n.Results {
			l.failed = l.failed || !l.isInvariant(result)
			l.read(result)
			exit += " " + types.ExprString(result)
		}
		l.exits[exit] = true
	default:
		l.failed = true
	}
}

func (l *loopCheck) branches(conditions []ast.Node, statements ...ast.Stmt) {
	for _, condition := range conditions {
		l.read(condition)
	}
	for _, statement := range statements {
		l.statement(statement)
	}
}

func (l *loopCheck) call(e ast.Expr) {
	if l.calleeName(e) != "delete" {
		l.read(e)
		return
	}
	operands := e.(*ast.CallExpr).Args
	element := &ast.IndexExpr{X: operands[0], Index: operands[1]}
	path, own := l.path(element)
	ranged, _ := l.path(l.loop.X)
	switch {
	case own:
		l.affect(element, effectOwnElement)
	case path == ranged:
		l.failed = true // it may delete an entry that the loop has yet to visit
	default:
		l.affect(element, "delete")
	}
}

func (l *loopCheck) assign(target ast.Expr, op token.Token, value ast.Expr) {
	path, own := l.path(target)
	ranged, _ := l.path(l.loop.X)
	switch {
	case l.isPrivate(write{target, false}):
	case own:
		l.affect(target, effectOwnElement)
	case path == ranged:
		l.failed = true // it may add an entry, which the loop may or may not visit
	case accumulations[op] != "" && l.isBasic(target, types.IsInteger) && !l.isBasic(target, types.IsFloat):
		l.affect(target, accumulations[op])
	case op == token.ASSIGN && l.isInvariant(value):
		effect := effectConstant + types.ExprString(value)
		if l.object(target) == nil && !l.isInvariant(target) {
			effect = "each " + effect
		}
		l.affect(target, effect)
	case op == token.ASSIGN && l.folds(target, value):
		return
	default:
		l.failed = true
	}
	l.read(value)
}

// folds recognises x = max(x, y), x = x + y and their kin, and x = append(x, y)
// when x is sorted after the loop.
func (l *loopCheck) folds(target, value ast.Expr) bool {
	var effect string
	var operands []ast.Expr
	switch value := ast.Unparen(value).(type) {
	case *ast.CallExpr:
		if name := l.calleeName(value); name == "min" || name == "max" || name == "append" && l.sorts.isSortedNext(target, l.loop) {
			effect, operands = name, value.Args
		}
	case *ast.BinaryExpr:
		if value.Op == token.LOR || value.Op == token.LAND || value.Op == token.ADD && l.isBasic(target, types.IsInteger) {
			effect, operands = value.Op.String(), []ast.Expr{value.X, value.Y}
		}
	}
	self := slices.IndexFunc(operands, func(e ast.Expr) bool { return types.ExprString(e) == types.ExprString(target) })
	if self < 0 {
		return false
	}
	l.affect(target, effect)
	for i, operand := range operands {
		if i != self {
			l.read(operand)
		}
	}
	return true
}

// keepsExtreme recognises if y > x { x = y }, which is max, and its mirrors.
func (l *loopCheck) keepsExtreme(n *ast.IfStmt) bool {
	condition, ok := n.Cond.(*ast.BinaryExpr)
	if !ok || n.Init != nil || n.Else != nil || len(n.Body.List) != 1 {
		return false
	}
	larger, smaller := condition.X, condition.Y
	switch condition.Op {
	case token.LSS, token.LEQ:
		larger, smaller = smaller, larger
	case token.GTR, token.GEQ:
	default:
		return false
	}
	update, ok := n.Body.List[0].(*ast.AssignStmt)
	if !ok || update.Tok != token.ASSIGN || len(update.Lhs) != 1 || l.isPrivate(write{update.Lhs[0], false}) {
		return false
	}
	switch [2]string{types.ExprString(update.Lhs[0]), types.ExprString(update.Rhs[0])} {
	case [2]string{types.ExprString(smaller), types.ExprString(larger)}:
		l.affect(update.Lhs[0], "max")
	case [2]string{types.ExprString(larger), types.ExprString(smaller)}:
		l.affect(update.Lhs[0], "min")
	default:
		return false
	}
	l.read(update.Rhs[0])
	return true
}

func (l *loopCheck) affect(target ast.Expr, effect string) {
	path, _ := l.path(target)
	for other, earlier := range l.effects {
		l.failed = l.failed || earlier != effect && (strings.HasPrefix(path, other) || strings.HasPrefix(other, path))
	}
	l.effects[path] = effect
	l.readIndexes(target)
}

package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

const mapOrderMatters = "the result depends on the order of map iteration, which differs between peers; sort the keys first"

func (s *scanner) isMapIterator(n ast.Node) bool {
	return lists("maps.All maps.Keys maps.Values", s.calleeName(n))
}

func (s *scanner) checkMapRange(loop *ast.RangeStmt) {
	isMap := mayBe(s.info.TypeOf(loop.X), func(t types.Type) bool { _, ok := t.(*types.Map); return ok })
	if (isMap || s.isMapIterator(loop.X)) && !s.ignoresOrder(loop) {
		s.flag(loop.Pos(), mapOrderMatters)
	}
}

// checkMapIterator checks what consumes maps.Keys and its kin.
func (s *scanner) checkMapIterator(call *ast.CallExpr) {
	if !s.isMapIterator(call) {
		return
	}
	consumer := s.ancestor(0)
	if _, isLoop := consumer.(*ast.RangeStmt); isLoop || s.fixesOrder(consumer) {
		return
	}
	switch s.calleeName(consumer) {
	case "maps.Collect", "maps.Insert":
		return
	case "slices.Collect", "slices.AppendSeq":
		if lists("slices.Max slices.Min slices.Contains len", s.calleeName(s.ancestor(1))) {
			return
		}
		if targets, _ := assignment(s.ancestor(1)); len(targets) == 1 && s.isSortedNext(targets[0], consumer) {
			return
		}
	}
	s.flag(call.Pos(), mapOrderMatters)
}

// isSortedNext reports whether the first statement to use a slice after the
// syntax that fills it, in the same block, puts it in a fixed order.
func (s *scanner) isSortedNext(slice ast.Expr, filler ast.Node) bool {
	var block []ast.Stmt
	for _, ancestor := range s.stack {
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
			return s.calleeName(n) != "len"
		})
		return found
	}
	next := slices.IndexFunc(block, func(statement ast.Stmt) bool { return statement.Pos() >= filler.End() && mentions(statement) })
	if next < 0 {
		return false
	}
	statement, ok := block[next].(*ast.ExprStmt)
	return ok && s.fixesOrder(statement.X) && mentions(statement.X.(*ast.CallExpr).Args[0])
}

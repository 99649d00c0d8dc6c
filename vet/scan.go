package vet

import (
	"go/ast"
	"go/token"
	"go/types"
)

var assignedOperators = map[token.Token]token.Token{
	token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL, token.QUO_ASSIGN: token.QUO,
}

// A scanner walks a body, and shows each piece of syntax to the checks that it concerns.
type scanner struct {
	*source
	*cursor
	uses   useRecorder
	maps   mapCheck
	sorts  *sortCheck
	floats floatCheck
	fixed  fixedCheck
	stores writeCheck
}

func newScanner(code *source, writes *writeFinder, functions map[types.Object]*ast.FuncDecl) *scanner {
	at := &cursor{files: code.pass.Fset}
	sorts := &sortCheck{code, at, functions}
	return &scanner{
		source: code, cursor: at, uses: useRecorder{code, at}, maps: mapCheck{code, at, sorts, writes}, sorts: sorts,
		floats: floatCheck{code, at, productFinder{code}}, fixed: fixedCheck{code, at, scales{code}}, stores: writeCheck{code, at, writes},
	}
}

// scan fills in one node from its syntax.
func (s *scanner) scan(b *body) {
	s.body = b
	for _, syntax := range b.syntax {
		ast.PreorderStack(syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			s.stack = stack
			return s.visit(n)
		})
	}
}

func (s *scanner) visit(n ast.Node) (descend bool) {
	if e, ok := n.(ast.Expr); ok {
		s.uses.noteType(s.info.TypeOf(e))
		s.fixed.checkRawBits(e)
	}
	if s.body.isCopy {
		s.stores.checkCaptured(n)
	}
	s.stores.checkReadOnly(n)
	switch n := n.(type) {
	case *ast.CompositeLit:
		// A game refers to its bot and its drawing, which need not be deterministic.
		return !s.isGame(n)
	case *ast.Ident:
		s.uses.use(n)
	case *ast.GoStmt:
		s.flag(n.Pos(), "a goroutine runs in an order that differs between peers; do the work in sequence")
	case *ast.SelectStmt:
		s.flag(n.Pos(), "select chooses by timing and at random; decide from the game's state")
	case *ast.RangeStmt:
		s.maps.checkMapRange(n)
	case *ast.CallExpr:
		s.uses.noteCallbacks(n)
		s.maps.checkMapIterator(n)
		s.sorts.checkSort(n)
		s.floats.checkConversion(n)
	case *ast.BinaryExpr:
		s.floats.checkFloatArithmetic(n, n.Op, n.X, n.Y)
		s.fixed.checkFixedArithmetic(n, n.Op, n.X, n.Y)
	case *ast.AssignStmt:
		if op, ok := assignedOperators[n.Tok]; ok {
			s.floats.checkFloatArithmetic(n, op, n.Lhs[0], n.Rhs[0])
			s.fixed.checkFixedArithmetic(n, op, n.Lhs[0], n.Rhs[0])
		}
	case *ast.IncDecStmt:
		s.floats.checkAddend(n.X, n.Pos())
		s.fixed.checkIncrement(n)
	case *ast.ReturnStmt:
		s.floats.checkReturnedFields(n)
	}
	return true
}

func isAbstract(function *types.Func) bool {
	receiver := function.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

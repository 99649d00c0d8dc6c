package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
)

// A write changes the variable that an expression denotes or, with through
// set, the memory that its value refers to.
type write struct {
	target  ast.Expr
	through bool
}

// A writeFinder says what a piece of syntax writes, through calls too.
type writeFinder struct {
	*source
	// implementations lists the methods of this package's types by name.
	implementations map[string][]symbol
}

// findWrites learns which parameters and globals each body writes. A function
// that hands memory to a writer is one too, so it repeats until nothing is new.
func (f *writeFinder) findWrites(bodies []*body) {
	for learned := true; learned; {
		learned = false
		for _, b := range bodies {
			before := b.Writes
			b.changes = b.changes[:0]
			for _, syntax := range b.syntax {
				for n := range ast.Preorder(syntax) {
					for _, w := range f.writesOf(n) {
						f.attribute(b, w)
					}
				}
			}
			learned = learned || b.Writes != before
		}
	}
}

func (f *writeFinder) attribute(b *body, w write) {
	for owner := range f.owners(w) {
		if index := slices.Index(b.params, owner); index >= 0 {
			b.Writes |= 1 << min(index, 63)
		} else if isGlobal(owner) {
			b.changes = append(b.changes, link{symbolOf(owner), siteOf(f.pass.Fset, w.target.Pos()), true})
		}
	}
}

// writesOf returns the writes that n makes itself, not those of its parts.
func (f *writeFinder) writesOf(n ast.Node) (writes []write) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			writes = append(writes, write{target, false})
		}
	case *ast.IncDecStmt:
		return []write{{n.X, false}}
	case *ast.SendStmt:
		return []write{{n.Chan, true}}
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			return []write{{n.X, true}}
		}
	case *ast.RangeStmt:
		if _, isChannel := f.underlying(n.X).(*types.Chan); isChannel {
			writes = append(writes, write{n.X, true})
		}
		for _, target := range []ast.Expr{n.Key, n.Value} {
			if target != nil && n.Tok == token.ASSIGN {
				writes = append(writes, write{target, false})
			}
		}
	case *ast.CallExpr:
		return f.writesOfCall(n)
	}
	return writes
}

func (f *writeFinder) writesOfCall(call *ast.CallExpr) (writes []write) {
	switch f.calleeName(call) {
	case "clear", "copy", "delete":
		return []write{{call.Args[0], true}}
	case "append":
		if reused, ok := call.Args[0].(*ast.SliceExpr); ok && !reused.Slice3 {
			return []write{{reused, true}}
		}
	}
	callee := f.callee(call)
	if callee == nil {
		return nil
	}
	written := f.writtenBy(callee)
	last := callee.Signature().Params().Len() - 1
	if callee.Signature().Recv() != nil {
		last++
	}
	for index, argument := range f.arguments(call) {
		if written>>min(index, max(last, 0), 63)&1 != 0 {
			writes = append(writes, write{argument, true})
		}
	}
	// A method on a pointer may be called on a variable, whose address is implied.
	if written&1 != 0 && callee.Signature().Recv() != nil && len(writes) > 0 {
		_, wantsPointer := callee.Signature().Recv().Type().(*types.Pointer)
		_, hasPointer := f.underlying(writes[0].target).(*types.Pointer)
		writes[0].through = hasPointer || !wantsPointer
	}
	return writes
}

// writtenBy returns node.Writes for any function. For a method of an interface,
// it joins those of this package's methods of that name.
func (f *writeFinder) writtenBy(callee *types.Func) (written uint64) {
	candidates := []symbol{symbolOf(callee)}
	if isAbstract(callee) {
		candidates = f.implementations[callee.Name()]
	}
	if f.program.isStandard(callee) {
		written = standardWrites(callee)
	}
	for _, candidate := range candidates {
		if n := f.program.node(candidate); n != nil {
			written |= n.Writes
		}
	}
	return written
}

// owners yields the globals and parameters whose memory a write may change,
// following local variables back to what was assigned to them.
func (f *writeFinder) owners(w write) iter.Seq[*types.Var] {
	return func(yield func(*types.Var) bool) {
		var seen []*types.Var
		for pending := []write{w}; len(pending) > 0; pending = pending[1:] {
			variable, through := f.base(pending[0])
			if variable == nil || !through && !isGlobal(variable) || slices.Contains(seen, variable) {
				continue
			}
			seen = append(seen, variable)
			if !yield(variable) {
				return
			}
			for _, value := range append(slices.Clip(f.values[variable]), f.ranged[variable]) {
				if value != nil {
					pending = append(pending, write{value, true})
				}
			}
		}
	}
}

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

// findWrites learns which parameters and globals each body writes. A function
// that hands memory to a writer is one too, so it repeats until nothing is new.
func (c *collector) findWrites() {
	for learned := true; learned; {
		learned = false
		for _, b := range c.bodies {
			before := b.Writes
			b.changes = b.changes[:0]
			for _, syntax := range b.syntax {
				for n := range ast.Preorder(syntax) {
					for _, w := range c.writesOf(n) {
						c.attribute(b, w)
					}
				}
			}
			learned = learned || b.Writes != before
		}
	}
}

func (c *collector) attribute(b *body, w write) {
	for owner := range c.owners(w) {
		if index := slices.Index(b.params, owner); index >= 0 {
			b.Writes |= 1 << min(index, 63)
		} else if isGlobal(owner) {
			b.changes = append(b.changes, link{symbolOf(owner), c.site(w.target.Pos()), true})
		}
	}
}

// writesOf returns the writes that n makes itself, not those of its parts.
func (c *collector) writesOf(n ast.Node) (writes []write) {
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
		if _, isChannel := c.underlying(n.X).(*types.Chan); isChannel {
			writes = append(writes, write{n.X, true})
		}
		for _, target := range []ast.Expr{n.Key, n.Value} {
			if target != nil && n.Tok == token.ASSIGN {
				writes = append(writes, write{target, false})
			}
		}
	case *ast.CallExpr:
		return c.writesOfCall(n)
	}
	return writes
}

func (c *collector) writesOfCall(call *ast.CallExpr) (writes []write) {
	switch c.calleeName(call) {
	case "clear", "copy", "delete":
		return []write{{call.Args[0], true}}
	case "append":
		if reused, ok := call.Args[0].(*ast.SliceExpr); ok && !reused.Slice3 {
			return []write{{reused, true}}
		}
	}
	callee := c.callee(call)
	if callee == nil {
		return nil
	}
	written := c.writtenBy(callee)
	last := callee.Signature().Params().Len() - 1
	if callee.Signature().Recv() != nil {
		last++
	}
	for index, argument := range c.arguments(call) {
		if written>>min(index, max(last, 0), 63)&1 != 0 {
			writes = append(writes, write{argument, true})
		}
	}
	// A method on a pointer may be called on a variable, whose address is implied.
	if written&1 != 0 && callee.Signature().Recv() != nil && len(writes) > 0 {
		_, wantsPointer := callee.Signature().Recv().Type().(*types.Pointer)
		_, hasPointer := c.underlying(writes[0].target).(*types.Pointer)
		writes[0].through = hasPointer || !wantsPointer
	}
	return writes
}

// writtenBy returns node.Writes for any function. For a method of an interface,
// it joins those of this package's methods of that name.
func (c *collector) writtenBy(callee *types.Func) (written uint64) {
	candidates := []symbol{symbolOf(callee)}
	if isAbstract(callee) {
		candidates = c.implementations[callee.Name()]
	}
	if c.program.isStandard(callee) {
		written = standardWrites(callee)
	}
	for _, candidate := range candidates {
		if n := c.program.node(candidate); n != nil {
			written |= n.Writes
		}
	}
	return written
}

// arguments returns a call's arguments, with the receiver first.
func (c *collector) arguments(call *ast.CallExpr) []ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := c.info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			return append([]ast.Expr{method.X}, call.Args...)
		}
	}
	return call.Args
}

// base returns the variable at the root of a write's expression, or nil, and
// whether the write reaches beyond that variable's own memory.
func (c *collector) base(w write) (variable *types.Var, through bool) {
	if object := c.object(w.target); object != nil {
		variable, _ = object.(*types.Var)
		return variable, w.through
	}
	if inner, ok := c.operand(w); ok {
		return c.base(inner)
	}
	return nil, false
}

// operand restates a write as one to the expression from which its target is selected, if there is one.
func (c *collector) operand(w write) (_ write, ok bool) {
	isArray := func(e ast.Expr) bool { _, ok := c.underlying(e).(*types.Array); return ok }
	switch e := ast.Unparen(w.target).(type) {
	case *ast.SelectorExpr:
		return write{e.X, w.through || c.info.Selections[e].Indirect()}, true
	case *ast.IndexExpr:
		return write{e.X, w.through || !isArray(e.X)}, true
	case *ast.SliceExpr:
		return write{e.X, !isArray(e.X)}, true
	case *ast.StarExpr:
		return write{e.X, true}, true
	case *ast.TypeAssertExpr:
		return write{e.X, w.through}, true
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return write{e.X, false}, true
		}
	case *ast.CallExpr:
		if operand := c.converted(e); operand != nil && !c.isBasic(operand, types.IsString) {
			return write{operand, w.through}, true
		}
	}
	return write{}, false
}

// owners yields the globals and parameters whose memory a write may change,
// following local variables back to what was assigned to them.
func (c *collector) owners(w write) iter.Seq[*types.Var] {
	return func(yield func(*types.Var) bool) {
		var seen []*types.Var
		for pending := []write{w}; len(pending) > 0; pending = pending[1:] {
			variable, through := c.base(pending[0])
			if variable == nil || !through && !isGlobal(variable) || slices.Contains(seen, variable) {
				continue
			}
			seen = append(seen, variable)
			if !yield(variable) {
				return
			}
			for _, value := range append(slices.Clip(c.values[variable]), c.ranged[variable]) {
				if value != nil {
					pending = append(pending, write{value, true})
				}
			}
		}
	}
}

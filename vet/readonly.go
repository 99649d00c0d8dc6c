package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
)

// readOnly maps each method whose result is for reading only to the finding for a write through it.
var readOnly = map[string]string{
	rootPackage + "/state.Tracked.Read":  "a write through Tracked.Read is missed by snapshots and hashes; use Write",
	rootPackage + "/state.Immutable.Get": "a write through Immutable.Get changes every snapshot and no hash; freeze a changed copy, or use a Tracked",
	rootPackage + "/kit/ecs.Column.Read": "a write through Column.Read is missed by snapshots and hashes; use Write",
	rootPackage + "/kit/ecs.Column.Get":  "a write through Column.Get is missed by snapshots and hashes; use Edit",
}

// A writeCheck finds writes that no snapshot sees: through a result that is for
// reading only, or to a captured variable.
type writeCheck struct {
	*source
	*cursor
	writes *writeFinder
}

func (c *writeCheck) checkReadOnly(n ast.Node) {
	_, isCall := n.(*ast.CallExpr)
	for _, w := range c.writes.writesOf(n) {
		// What a function writes in its argument may be only a cache.
		if isCall && holdsScratch(c.info.TypeOf(w.target), map[types.Type]bool{}) {
			continue
		}
		if read := c.readBehind(w, nil); read != nil && !c.alsoWrites(read) {
			c.flag(w.target.Pos(), readOnly[c.calleeName(read)])
		}
	}
}

// readBehind returns the read-only call whose memory a write is sure to change, or nil.
func (c *writeCheck) readBehind(w write, seen []*types.Var) *ast.CallExpr {
	if object := c.object(w.target); object != nil {
		variable, ok := object.(*types.Var)
		if !ok || !w.through || slices.Contains(seen, variable) {
			return nil
		}
		return c.readInto(variable, append(seen, variable))
	}
	if call, ok := ast.Unparen(w.target).(*ast.CallExpr); ok && w.through && readOnly[c.calleeName(call)] != "" {
		return call
	}
	if field, ok := ast.Unparen(w.target).(*ast.SelectorExpr); ok && c.mayBeScratch(field) {
		return nil
	}
	if inner, ok := c.operand(w); ok {
		return c.readBehind(inner, seen)
	}
	return nil
}

// readInto returns a read-only call if every value of a local variable comes from one.
func (c *writeCheck) readInto(variable *types.Var, seen []*types.Var) (read *ast.CallExpr) {
	values := c.values[variable]
	if ranged := c.ranged[variable]; ranged != nil {
		values = append(slices.Clip(values), ranged)
	}
	for _, value := range values {
		if value == nil {
			return nil
		}
		read = c.readBehind(write{value, true}, seen)
		if read == nil {
			return nil
		}
	}
	// A copy whose field is replaced, as by a clone, may no longer share what is written.
	if read != nil && c.contains(func(n ast.Node) bool {
		assignment, ok := n.(*ast.AssignStmt)
		return ok && assignment.Tok == token.ASSIGN && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
			base, through := c.base(write{target, false})
			return base == variable && !through && c.object(target) == nil && !c.isBasic(target, ^types.BasicInfo(0))
		})
	}) {
		return nil
	}
	return read
}

// alsoWrites reports whether the function calls Write on what it read, after which both may be written through.
func (c *writeCheck) alsoWrites(read *ast.CallExpr) bool {
	method, ok := ast.Unparen(read.Fun).(*ast.SelectorExpr)
	return ok && c.contains(func(n ast.Node) bool {
		other, ok := n.(*ast.SelectorExpr)
		return ok && other.Sel.Name == "Write" && types.ExprString(other.X) == types.ExprString(method.X)
	})
}

// mayBeScratch reports whether e is a field that is tagged as scratch, or belongs to a state.Former.
func (c *writeCheck) mayBeScratch(e *ast.SelectorExpr) bool {
	owner := c.info.TypeOf(e.X)
	if pointer, ok := c.underlying(e.X).(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	if owner == nil {
		return false
	}
	if fields, ok := owner.Underlying().(*types.Struct); ok {
		for i := range fields.NumFields() {
			if fields.Field(i).Name() == e.Sel.Name && isScratch(fields, i) {
				return true
			}
		}
	}
	return isFormer(owner)
}

func isScratch(fields *types.Struct, i int) bool {
	return reflect.StructTag(fields.Tag(i)).Get("lockstep") == "-"
}

func isFormer(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "StateForm")
	return method != nil
}

func holdsScratch(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	if isFormer(t) {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			if isScratch(t, i) || holdsScratch(t.Field(i).Type(), seen) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return holdsScratch(t.Elem(), seen)
	}
	return false
}

// checkCaptured flags a root's write to a variable of the function that built it.
func (c *writeCheck) checkCaptured(n ast.Node) {
	inClosure := slices.ContainsFunc(c.stack, func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
	for _, w := range c.writes.writesOf(n) {
		variable, _ := c.base(w)
		declares := func(syntax ast.Node) bool { return within(variable, syntax) }
		if inClosure && variable != nil && !isGlobal(variable) && !slices.ContainsFunc(c.body.syntax, declares) {
			c.flag(w.target.Pos(), variable.Name()+" is captured from outside the simulation, and changed; keep it in the game's state")
		}
	}
}

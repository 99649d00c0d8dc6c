package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A useRecorder notes the functions, variables, interface methods and types that a body reaches.
type useRecorder struct {
	*source
	*cursor
}

func (u *useRecorder) use(name *ast.Ident) {
	object := u.info.Uses[name]
	if object == nil {
		return
	}
	pos := name.Pos()
	if selector, ok := u.ancestor(0).(*ast.SelectorExpr); ok && selector.Sel == name && u.info.Selections[selector] == nil {
		pos = selector.Pos()
	}
	function, isFunction := object.(*types.Func)
	switch cause := knownCause(object); {
	case cause != "":
		u.flag(pos, fmt.Sprintf("%s %s", labelOf(object), cause))
	case isFunction && isAbstract(function):
		u.dispatch(function.Name(), function.Signature().Recv().Type(), pos)
	case u.program.isStandard(object):
	case isFunction || isGlobal(object):
		u.body.Uses = append(u.body.Uses, link{symbolOf(object), siteOf(u.pass.Fset, pos), !isFunction})
		if arguments := u.info.Instances[name].TypeArgs; arguments != nil {
			for argument := range arguments.Types() {
				u.noteType(argument)
			}
		}
	}
}

func (u *useRecorder) dispatch(method string, receiver types.Type, pos token.Pos) {
	call := dispatch{Method: method, At: siteOf(u.pass.Fset, pos)}
	for required := range receiver.Underlying().(*types.Interface).Methods() {
		call.Interface = append(call.Interface, required.Name())
	}
	u.body.Dispatches = append(u.body.Dispatches, call)
}

// noteCallbacks assumes that the standard library calls every method of an
// interface that it is given, as container/heap does.
func (u *useRecorder) noteCallbacks(call *ast.CallExpr) {
	callee := u.callee(call)
	if callee == nil || !u.program.isStandard(callee) {
		return
	}
	for parameter := range callee.Signature().Params().Variables() {
		if methods, ok := parameter.Type().Underlying().(*types.Interface); ok {
			for method := range methods.Methods() {
				u.dispatch(method.Name(), methods, call.Pos())
			}
		}
	}
}

func (u *useRecorder) noteType(t types.Type) {
	named := namedType(t)
	if named == nil || u.program.isStandard(named) {
		return
	}
	if handled := symbolOf(named); u.program.Packages[handled.Package].Methods[handled.Name] != nil && !slices.Contains(u.body.Types, handled) {
		u.body.Types = append(u.body.Types, handled)
	}
}

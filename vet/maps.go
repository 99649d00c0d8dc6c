package vet

import (
	"go/ast"
	"go/token"
	"go/types"
)

const mapOrderMatters = "the result depends on the order of map iteration, which differs between peers; sort the keys first"

// A mapCheck finds map iteration whose order can matter.
type mapCheck struct {
	*source
	*cursor
	sorts  *sortCheck
	writes *writeFinder
}

func (c *mapCheck) isMapIterator(n ast.Node) bool {
	return lists("maps.All maps.Keys maps.Values", c.calleeName(n))
}

func (c *mapCheck) checkMapRange(loop *ast.RangeStmt) {
	isMap := mayBe(c.info.TypeOf(loop.X), func(t types.Type) bool { _, ok := t.(*types.Map); return ok })
	if (isMap || c.isMapIterator(loop.X)) && !c.ignoresOrder(loop) {
		c.flag(loop.Pos(), mapOrderMatters)
	}
}

// checkMapIterator checks what consumes maps.Keys and its kin.
func (c *mapCheck) checkMapIterator(call *ast.CallExpr) {
	if !c.isMapIterator(call) {
		return
	}
	consumer := c.ancestor(0)
	if _, isLoop := consumer.(*ast.RangeStmt); isLoop || c.sorts.fixesOrder(consumer) {
		return
	}
	switch c.calleeName(consumer) {
	case "maps.Collect", "maps.Insert":
		return
	case "slices.Collect", "slices.AppendSeq":
		if lists("slices.Max slices.Min slices.Contains len", c.calleeName(c.ancestor(1))) {
			return
		}
		if targets, _ := assignment(c.ancestor(1)); len(targets) == 1 && c.sorts.isSortedNext(targets[0], consumer) {
			return
		}
	}
	c.flag(call.Pos(), mapOrderMatters)
}

func (c *mapCheck) ignoresOrder(loop *ast.RangeStmt) bool {
	l := &loopCheck{source: c.source, sorts: c.sorts, writes: c.writes, loop: loop, effects: make(map[string]string), exits: make(map[string]bool)}
	if loop.Key != nil && types.ExprString(loop.Key) != "_" {
		l.key = c.object(loop.Key)
	}
	if loop.Value != nil {
		l.value = c.object(loop.Value)
	}
	if c.calleeName(loop.X) == "maps.Values" {
		l.key, l.value = nil, l.key
	}
	if loop.Tok == token.ASSIGN {
		return false
	}
	if l.key == nil && l.value == nil {
		return true
	}
	l.statement(loop.Body)
	return !l.failed && len(l.exits) <= 1 && l.effectsCommute()
}

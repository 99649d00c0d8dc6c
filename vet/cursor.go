package vet

import (
	"go/ast"
	"go/token"
	"slices"
)

// A cursor is the place that a scan has reached in one body, and takes the hazards found there.
type cursor struct {
	files *token.FileSet
	body  *body
	// stack holds the ancestors of the syntax being looked at, outermost first.
	stack []ast.Node
}

func (c *cursor) contains(matches func(ast.Node) bool) bool {
	for _, syntax := range c.body.syntax {
		for n := range ast.Preorder(syntax) {
			if matches(n) {
				return true
			}
		}
	}
	return false
}

// expand returns the edits that turn "x op= y" into "x = " + opening + "y" + closing,
// or none if x cannot safely be repeated.
func (c *cursor) expand(statement *ast.AssignStmt, opening, closing string) []edit {
	for n := range ast.Preorder(statement.Lhs[0]) {
		if _, isCall := n.(*ast.CallExpr); isCall {
			return nil
		}
	}
	return []edit{c.replace(statement.TokPos, statement.Rhs[0].Pos(), "= "+opening), c.replace(statement.End(), statement.End(), closing)}
}

// flag records a hazard, once.
func (c *cursor) flag(pos token.Pos, message string, edits ...edit) {
	if !slices.ContainsFunc(c.body.Hazards, func(h hazard) bool { return h.At.pos == pos && h.Message == message }) {
		c.body.Hazards = append(c.body.Hazards, hazard{siteOf(c.files, pos), message, edits})
	}
}

// ancestor returns the parent of the current syntax for 0, and so on; or nil.
func (c *cursor) ancestor(above int) ast.Node {
	if above >= len(c.stack) {
		return nil
	}
	return c.stack[len(c.stack)-1-above]
}

// replace returns the edit that puts text in place of the source from start to end.
func (c *cursor) replace(start, end token.Pos, text string) edit {
	return edit{siteOf(c.files, start).Position.Offset, siteOf(c.files, end).Position.Offset, text}
}

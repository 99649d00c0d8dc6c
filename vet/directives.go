package vet

import (
	"go/ast"
	"go/token"
	"regexp"
	"strings"
)

var directivePattern = regexp.MustCompile(`^//( ?)lockstep:([a-z]+)(.*)`)

type fileLine struct {
	file string
	line int
}

// directives holds a package's //lockstep: comments, by the line they apply to.
type directives struct {
	allowed, marked map[fileLine]bool
	wholePackage    bool
}

func (c *collector) lineOf(pos token.Pos) fileLine {
	position := c.pass.Fset.PositionFor(pos, false)
	return fileLine{position.Filename, position.Line}
}

func (c *collector) isAllowed(pos token.Pos) bool { return c.directives.allowed[c.lineOf(pos)] }

// readDirectives applies a comment that follows code to its own line, and any
// other to the line after its block of comments.
func (c *collector) readDirectives(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			match := directivePattern.FindStringSubmatch(comment.Text)
			if match == nil {
				continue
			}
			spaced, name := match[1] != "", match[2]
			reason, _, _ := strings.Cut(match[3], " //")
			target := c.lineOf(comment.Pos())
			if !c.hasCodeOn(file, target) {
				target.line = c.lineOf(group.End()).line + 1
			}
			mistake := ""
			switch {
			case name == "allow" && strings.TrimSpace(reason) == "":
				mistake = "//lockstep:allow needs a reason after it"
			case name == "allow":
				c.directives.allowed[target] = true
			case name == "deterministic" && target.line <= c.lineOf(file.Package).line, name == "deterministic" && comment.Pos() < file.Package:
				c.directives.wholePackage = true
			case name == "deterministic" && c.declaresFunctionOn(file, target):
				c.directives.marked[target] = true
			case name == "deterministic":
				mistake = "//lockstep:deterministic must stand directly above a function, or above the package clause"
			case !spaced:
				mistake = "unknown directive //lockstep:" + name + "; use allow or deterministic"
			}
			if mistake != "" {
				c.summary.Mistakes = append(c.summary.Mistakes, hazard{At: c.site(comment.Pos()), Message: mistake})
			}
		}
	}
}

func (c *collector) hasCodeOn(file *ast.File, line fileLine) bool {
	for n := range ast.Preorder(file) {
		switch n.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if c.lineOf(n.Pos()) == line || c.lineOf(n.End()-1) == line {
				return true
			}
		}
	}
	return false
}

func (c *collector) declaresFunctionOn(file *ast.File, line fileLine) bool {
	for _, declaration := range file.Decls {
		if _, ok := declaration.(*ast.FuncDecl); ok && c.lineOf(declaration.Pos()) == line {
			return true
		}
	}
	return false
}

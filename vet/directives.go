package vet

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var directivePattern = regexp.MustCompile(`^//( ?)lockstep:([a-z]+)(.*)`)

type fileLine struct {
	file string
	line int
}

// directives holds a package's //lockstep: comments, by the line they apply to.
type directives struct {
	files           *token.FileSet
	mistakes        []hazard
	allowed, marked map[fileLine]bool
	wholePackage    bool
}

func readDirectives(positions *token.FileSet, files []*ast.File) *directives {
	d := &directives{files: positions, allowed: make(map[fileLine]bool), marked: make(map[fileLine]bool)}
	for _, file := range files {
		d.read(file)
	}
	return d
}

func (d *directives) lineOf(pos token.Pos) fileLine {
	position := d.files.PositionFor(pos, false)
	return fileLine{position.Filename, position.Line}
}

func (d *directives) isAllowed(pos token.Pos) bool { return d.allowed[d.lineOf(pos)] }

// read applies a comment that follows code to its own line, and any
// other to the line after its block of comments.
func (d *directives) read(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			match := directivePattern.FindStringSubmatch(comment.Text)
			if match == nil {
				continue
			}
			spaced, name := match[1] != "", match[2]
			reason, _, _ := strings.Cut(match[3], " //")
			target := d.lineOf(comment.Pos())
			if !d.hasCodeOn(file, target) {
				target.line = d.lineOf(group.End()).line + 1
			}
			mistake := ""
			switch {
			case name == "allow" && strings.TrimSpace(reason) == "":
				mistake = "//lockstep:allow needs a reason after it"
			case name == "allow":
				d.allowed[target] = true
			case name == "deterministic" && target.line <= d.lineOf(file.Package).line, name == "deterministic" && comment.Pos() < file.Package:
				d.wholePackage = true
			case name == "deterministic" && d.declaresFunctionOn(file, target):
				d.marked[target] = true
			case name == "deterministic":
				mistake = "//lockstep:deterministic must stand directly above a function, or above the package clause"
			case !spaced:
				mistake = "unknown directive //lockstep:" + name + "; use allow or deterministic"
			}
			if mistake != "" {
				d.mistakes = append(d.mistakes, hazard{At: siteOf(d.files, comment.Pos()), Message: mistake})
			}
		}
	}
}

func (d *directives) hasCodeOn(file *ast.File, line fileLine) bool {
	for n := range ast.Preorder(file) {
		switch n.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			if d.lineOf(n.Pos()) == line || d.lineOf(n.End()-1) == line {
				return true
			}
		}
	}
	return false
}

func (d *directives) declaresFunctionOn(file *ast.File, line fileLine) bool {
	for _, declaration := range file.Decls {
		if _, ok := declaration.(*ast.FuncDecl); ok && d.lineOf(declaration.Pos()) == line {
			return true
		}
	}
	return false
}

// silence applies the allow directives. On a line with a hazard of its own, one
// silences just that, so the function in "go work()" is still followed. On any
// other line it also stops the search there.
func (d *directives) silence(b *body) {
	if b.Allowed {
		b.Hazards, b.Uses, b.Dispatches, b.Types = nil, nil, nil, nil
	}
	if len(d.allowed) == 0 {
		return
	}
	hazardous := make(map[fileLine]bool)
	b.Hazards = slices.DeleteFunc(b.Hazards, func(h hazard) bool {
		hazardous[d.lineOf(h.At.pos)] = true
		return d.isAllowed(h.At.pos)
	})
	b.Uses = slices.DeleteFunc(b.Uses, func(use link) bool {
		return d.isAllowed(use.At.pos) && (use.Global || !hazardous[d.lineOf(use.At.pos)])
	})
	b.Dispatches = slices.DeleteFunc(b.Dispatches, func(call dispatch) bool {
		return d.isAllowed(call.At.pos) && !hazardous[d.lineOf(call.At.pos)]
	})
}

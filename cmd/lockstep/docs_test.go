//go:build !js

package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A page is one Markdown file of the manual.
type page struct {
	path  string // from the repository's root
	lines []pageLine
}

type pageLine struct {
	place, text string
	// fence is the opening line of the code block that this line is in, or "".
	fence string
	opens bool
}

func readPage(t *testing.T, path string) page {
	p, fence := page{path: path}, ""
	for i, text := range strings.Split(readText(t, repository, path), "\n") {
		line := pageLine{place: fmt.Sprintf("%s:%d", path, i+1), text: text}
		if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "```") {
			line.opens = fence == ""
			if line.opens {
				fence = trimmed
			} else {
				fence = ""
			}
			line.text = ""
		}
		line.fence = fence
		p.lines = append(p.lines, line)
	}
	return p
}

func manual(t *testing.T) (pages []page) {
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*/README.md", "internal/tools/starter/*/README.md"} {
		paths, _ := filepath.Glob(filepath.Join(repository, pattern))
		for _, path := range paths {
			pages = append(pages, readPage(t, filepath.ToSlash(path[len(repository)+1:])))
		}
	}
	if len(pages) == 0 {
		t.Fatal("found no pages")
	}
	return pages
}

var sourceNote = regexp.MustCompile(`^\s*<!-- from: (\S+) -->\s*$`)

// unindented lets a page show the inside of a function at the margin.
func unindented(code string) string {
	lines := strings.Split(strings.TrimSpace(code), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func TestDocsQuoteCompiledCode(t *testing.T) {
	for _, p := range manual(t) {
		for i, line := range p.lines {
			note := sourceNote.FindStringSubmatch(p.lines[max(i-1, 0)].text)
			needsNote := slices.Contains([]string{"```go", "```golang", "```gdscript"}, line.fence)
			if !line.opens || note == nil && !needsNote {
				continue
			}
			if note == nil {
				t.Errorf("%s: put <!-- from: path/to/file.go --> above this block", line.place)
				continue
			}
			var code strings.Builder
			for j := i + 1; j < len(p.lines) && p.lines[j].fence != ""; j++ {
				code.WriteString(p.lines[j].text + "\n")
			}
			source, err := os.ReadFile(filepath.Join(repository, note[1]))
			if err != nil {
				t.Errorf("%s: %v", line.place, err)
			} else if !strings.Contains(unindented(string(source)), unindented(code.String())) {
				t.Errorf("%s: %s does not hold this block", line.place, note[1])
			}
		}
	}
}

var (
	codeSpan      = regexp.MustCompile("`[^`]+`")
	linkTarget    = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"`)
	outsideAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func (p page) anchors() (anchors []string) {
	for _, line := range p.lines {
		if line.fence == "" && strings.HasPrefix(line.text, "#") {
			title := strings.ToLower(strings.TrimLeft(line.text, "# "))
			anchors = append(anchors, strings.ReplaceAll(outsideAnchor.ReplaceAllString(title, ""), " ", "-"))
		}
	}
	return anchors
}

func TestDocsLinkToWhatExists(t *testing.T) {
	for _, p := range manual(t) {
		for _, line := range p.lines {
			if line.fence != "" {
				continue
			}
			for _, link := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(line.text, ""), -1) {
				if err := p.follow(t, link[1]+link[2]); err != nil {
					t.Errorf("%s: %v", line.place, err)
				}
			}
		}
	}
}

func (p page) follow(t *testing.T, link string) error {
	target, err := url.Parse(link)
	if err != nil || target.IsAbs() {
		return err
	}
	path := p.path
	if target.Path != "" {
		path = filepath.Join(filepath.Dir(p.path), target.Path)
	}
	if _, err := os.Stat(filepath.Join(repository, path)); err != nil {
		return fmt.Errorf("there is no %s", path)
	}
	if target.Fragment != "" && filepath.Ext(path) == ".md" && !slices.Contains(readPage(t, path).anchors(), target.Fragment) {
		return fmt.Errorf("%s has no heading #%s", path, target.Fragment)
	}
	return nil
}

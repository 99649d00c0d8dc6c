package vet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/format"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

// ErrNothingToCheck says that the packages hold no game, and nothing marked as deterministic.
var ErrNothingToCheck = errors.New("found no lockstep.Game and nothing marked //lockstep:deterministic")

// Check analyses the packages that the patterns name, as the go command
// understands them in dir, and returns the findings in order of position. It is
// an error if a package does not compile.
func Check(ctx context.Context, dir string, patterns ...string) ([]Finding, error) {
	loaded, err := load(ctx, dir, patterns)
	if err != nil {
		return nil, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{Analyzer, summarizer}, loaded, nil)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	roots := 0
	for _, action := range graph.Roots {
		switch result := action.Result.(type) {
		case []Finding:
			findings = append(findings, result...)
		case *program:
			if here := result.Packages[action.Package.Types.Path()]; here != nil {
				roots += len(here.Roots)
			}
		}
		if action.Err != nil {
			return nil, fmt.Errorf("%s: %w", action.Package.PkgPath, action.Err)
		}
	}
	if roots == 0 && len(findings) == 0 {
		return nil, ErrNothingToCheck
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(comparePositions(a, b), len(a.Chain)-len(b.Chain))
	})
	// One finding is enough for a cause that several games share, and for a call into a library.
	var distinct []Finding
	for _, f := range findings {
		if !slices.ContainsFunc(distinct, func(kept Finding) bool {
			return kept.Position == f.Position && (f.indirect || kept.Message == f.Message)
		}) {
			distinct = append(distinct, f)
		}
	}
	return distinct, nil
}

func load(ctx context.Context, dir string, patterns []string) ([]*packages.Package, error) {
	config := &packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}
	loaded, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	if len(loaded) == 0 {
		return nil, fmt.Errorf("no packages match %q", patterns)
	}
	for p := range packages.Postorder(loaded) {
		if len(p.Errors) == 0 {
			continue
		}
		if first := p.Errors[0]; first.Pos == "" {
			return nil, errors.New(first.Msg)
		}
		return nil, p.Errors[0]
	}
	return loaded, nil
}

// Fix rewrites source files with the fixes of findings that [Check] has just
// returned, and returns the findings that it has not fixed. Where two fixes
// overlap it makes the first, so checking and fixing again may mend more.
func Fix(findings []Finding) (unfixed []Finding, err error) {
	var files []string
	edits := make(map[string][]edit)
	for _, f := range findings {
		file := f.Position.Filename
		if len(f.edits) == 0 || overlap(edits[file], f.edits) {
			unfixed = append(unfixed, f)
			continue
		}
		if edits[file] == nil {
			files = append(files, file)
		}
		edits[file] = append(edits[file], f.edits...)
	}
	// Nothing is written until every file's new text is known to parse.
	fixed := make([][]byte, len(files))
	for i, file := range files {
		fixed[i], err = edited(file, edits[file])
		if err != nil {
			return findings, fmt.Errorf("cannot fix %s: %w", file, err)
		}
	}
	for i, file := range files {
		if err := os.WriteFile(file, fixed[i], 0o666); err != nil {
			return findings, err
		}
	}
	return unfixed, nil
}

// overlap reports whether any accepted edit touches the text that a fix spans.
func overlap(accepted, fix []edit) bool {
	start, end := fix[0].Start, fix[len(fix)-1].End
	return slices.ContainsFunc(accepted, func(e edit) bool { return e.Start <= end && start <= e.End })
}

func edited(file string, edits []edit) ([]byte, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	for _, e := range slices.Backward(edits) {
		if e.End > len(source) {
			return nil, errors.New("it has changed since it was checked")
		}
		source = slices.Replace(source, e.Start, e.End, []byte(e.Text)...)
	}
	return format.Source(source)
}

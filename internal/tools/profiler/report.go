//go:build !js

package profiler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/terminal"
)

// A Report is what a profile has found. docs/profiling.md defines its fields, and develop/profile.js has its twin.
type Report struct {
	Of        string     `json:"of"`
	Ticks     int        `json:"ticks"`
	MS        float64    `json:"ms_per_tick"`
	Sections  []Row      `json:"sections"`
	Rollbacks Rollbacks  `json:"rollbacks"`
	Slowest   []SlowTick `json:"slowest_ticks"`
}

// A Row is a part, a section or a field. It follows the row that it lies in, the costliest first.
type Row struct {
	Path    string  `json:"path"`
	Name    string  `json:"-"`
	Depth   int     `json:"-"`
	Minor   bool    `json:"-"` // a field that is not worth a line
	MS      float64 `json:"ms_per_tick"`
	OwnMS   float64 `json:"own_ms_per_tick"`
	Share   float64 `json:"share"`
	Calls   float64 `json:"calls_per_tick"`
	WorstMS float64 `json:"worst_ms"`
}

// Rollbacks are the ticks that were run again, and the share of all time spent on restoring, stepping and saving for them.
type Rollbacks struct {
	Ticks int     `json:"resimulated_ticks"`
	Share float64 `json:"share"`

	// Estimated says that they were not run, and that Share is from the mean cost of a tick.
	Estimated bool `json:"estimated,omitempty"`
}

// A SlowTick is one of the slowest steps. Section is the one that was furthest above its usual time.
type SlowTick struct {
	Tick      int     `json:"tick"`
	MS        float64 `json:"ms"`
	Section   string  `json:"section"`
	SectionMS float64 `json:"section_ms"`
	Repeat    string  `json:"repeat"`
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Report describes the profile so far. repeat gives the command that runs a tick again.
func (p *Profile) Report(of string, repeat func(tick int) string) *Report {
	r := p.subject.report()
	r.Of = of
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, cost := range p.slowest {
		tick := int(cost.tick)
		cost.culprit.tree.mu.Lock()
		culprit := cost.culprit.fullPath()
		cost.culprit.tree.mu.Unlock()
		r.Slowest = append(r.Slowest, SlowTick{tick, milliseconds(cost.took), culprit, milliseconds(cost.culpritTook), repeat(tick)})
	}
	return r
}

// fullPath needs the tree's lock.
func (s *section) fullPath() string {
	if s.parent == nil {
		return s.name
	}
	return s.parent.fullPath() + "/" + s.title()
}

func (p *probe) report() *Report {
	p.tree.mu.Lock()
	defer p.tree.mu.Unlock()
	var total time.Duration
	for _, part := range p.parts {
		total += part.total
	}
	ticks, whole := float64(max(p.ticks, 1)), float64(max(total, 1))
	r := &Report{
		Ticks: p.ticks, MS: milliseconds(total) / ticks, Sections: []Row{}, Slowest: []SlowTick{},
		Rollbacks: Rollbacks{Ticks: p.rerunTicks, Share: float64(p.rollbackTime) / whole},
	}
	var list func([]*section)
	list = func(level []*section) {
		for _, s := range slices.SortedStableFunc(slices.Values(level), func(a, b *section) int { return cmp.Compare(b.total, a.total) }) {
			isField := s.parent == p.parts[core.PartSaving] || s.parent == p.parts[core.PartHashing]
			if s.calls > 0 {
				r.Sections = append(r.Sections, Row{
					Path: s.fullPath(), Name: s.title(), Depth: s.depth, Minor: isField && s.total < total/1000,
					MS: milliseconds(s.total) / ticks, OwnMS: milliseconds(s.own) / ticks,
					Share: float64(s.total) / whole, Calls: float64(s.calls) / ticks, WorstMS: milliseconds(s.worst),
				})
			}
			list(s.children)
		}
	}
	list(p.parts[:])
	return r
}

func (r *Report) part(part core.Part) Row {
	for _, row := range r.Sections {
		if row.Path == partNames[part] {
			return row
		}
	}
	return Row{}
}

// Summary names the step's costliest sections in one line.
func (r *Report) Summary() string {
	const named = 3
	step := r.part(core.PartStep)
	text := fmt.Sprintf("a step takes %.3f ms", step.MS)
	rows := slices.DeleteFunc(slices.Clone(r.Sections), func(row Row) bool { return row.Depth != 1 || !strings.HasPrefix(row.Path, step.Path+"/") })
	for _, row := range rows[:min(len(rows), named)] {
		text += fmt.Sprintf(", %.0f%% in %s", 100*row.MS/step.MS, row.Name)
	}
	return text
}

// String returns the whole report for a terminal, with control characters escaped.
func (r *Report) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "profile of %s: %d ticks, %.3f ms a tick\n\n", r.Of, r.Ticks, r.MS)
	writeRows(&out, r.Sections)
	switch back := r.Rollbacks; {
	case back.Ticks == 0:
		fmt.Fprint(&out, "\nrollbacks: none\n")
	case back.Estimated:
		fmt.Fprintf(&out, "\nrollbacks: the recording peer ran %d ticks again, which at these costs is %.1f%% of its time\n", back.Ticks, 100*back.Share)
	default:
		fmt.Fprintf(&out, "\nrollbacks: %.1f%% of the time, to run %d ticks again\n", 100*back.Share, back.Ticks)
	}
	if len(r.Slowest) > 0 {
		fmt.Fprint(&out, "\nslowest ticks:\n")
	}
	for _, t := range r.Slowest {
		fmt.Fprintf(&out, "  tick %d: %.3f ms, with %.3f ms in %s\n    %s\n", t.Tick, t.MS, t.SectionMS, terminal.Line(t.Section), terminal.Line(t.Repeat))
	}
	return out.String()
}

func writeRows(out *strings.Builder, rows []Row) {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "section\t ms/tick\t  own ms\t share\tcalls/tick\tworst ms")
	for _, row := range rows {
		if row.Minor {
			continue
		}
		name := strings.Repeat("  ", row.Depth) + strings.ReplaceAll(terminal.Line(row.Name), "\t", " ")
		fmt.Fprintf(columns, "%s\t%8.4f\t%8.4f\t%5.1f%%\t%10.2f\t%8.3f\n", name, row.MS, row.OwnMS, 100*row.Share, row.Calls, row.WorstMS)
	}
	_ = columns.Flush() // a Builder takes everything
}

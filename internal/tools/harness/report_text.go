package harness

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/lockstep/lockstep/internal/platform/terminal"
)

// verdict returns the outcome in one line.
func (r *Report) verdict() string {
	verdict := "consistent"
	if !r.Consistent {
		verdict = "NOT consistent"
	}
	return fmt.Sprintf("%s, seed %d: %s after %d ticks, final hash %s", r.Game, r.Seed, verdict, r.Ticks, r.FinalHash)
}

// details returns the lines that follow the verdict.
func (r *Report) details() (lines []string) {
	if r.TicksChecked > 0 {
		// Rounding down keeps 100% for when all agree.
		percent := float64(int64(r.TicksAgreed)*10_000/int64(r.TicksChecked)) / 100
		lines = append(lines, fmt.Sprintf("%v%% of confirmed ticks agree with an offline run of the log (%d of %d, over all peers)", percent, r.TicksAgreed, r.TicksChecked))
	}
	lines = append(lines, fmt.Sprintf("a step and its hash take %.3g ms (p50), %.3g ms (p99)", r.TickMS.P50, r.TickMS.P99))
	var stats []string
	for _, name := range slices.Sorted(maps.Keys(r.Stats)) {
		stats = append(stats, name+" "+strconv.FormatFloat(r.Stats[name], 'f', -1, 64))
	}
	if len(stats) > 0 {
		lines = append(lines, "stats: "+strings.Join(stats, ", "))
	}
	for _, fault := range r.Faults {
		lines = append(lines, "fault "+fault)
	}
	for _, d := range r.Desyncs {
		lines = append(lines, d.String())
	}
	for _, p := range r.Peers {
		if p.Left != "" {
			lines = append(lines, fmt.Sprintf("peer %s left: %s", p.ID, p.Left))
		}
	}
	for _, p := range r.Problems {
		lines = append(lines, "problem with "+p.String())
		for call := range strings.Lines(p.Stack) {
			lines = append(lines, "    "+strings.TrimSpace(call))
		}
	}
	return lines
}

// table returns a header and a row for each peer.
func (r *Report) table() [][]string {
	rows := [][]string{{"peer", "tick", "hash", "stall ms", "delay ms p50/p99", "rollbacks", "resimulated", "deepest", "late", "recoveries", "commands ran/sent", "bytes out", "bytes in"}}
	for _, p := range r.Peers {
		var row []string
		for _, cell := range []any{
			p.ID, p.FinalTick, p.FinalHash, p.StallMS, fmt.Sprintf("%.0f/%.0f", p.InputDelayMS.P50, p.InputDelayMS.P99),
			p.Rollbacks, p.ResimulatedTicks, p.MaxRollback, p.LateInputs, p.Recoveries,
			fmt.Sprintf("%d/%d", p.CommandsExecuted, p.CommandsSent), p.BytesSent, p.BytesReceived,
		} {
			row = append(row, fmt.Sprint(cell))
		}
		rows = append(rows, row)
	}
	return rows
}

// String returns the whole report for a terminal, with control characters escaped.
func (r *Report) String() string {
	var out strings.Builder
	fmt.Fprintln(&out, terminal.Line(r.verdict()))
	for _, line := range r.details() {
		fmt.Fprintln(&out, terminal.Line(line))
	}
	fmt.Fprintln(&out)
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range r.table() {
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	_ = columns.Flush() // a Builder takes everything
	return out.String()
}

package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A row is one line of the table. Lower is better in every row.
type row struct {
	work string
	ours float64
	unit string // "ns" is scaled to µs or ms as suits; any other is printed as it is

	// peer names what ours is compared with, in the same unit. It is empty in a
	// row that stands alone, and theirs is 0 if the peer is missing.
	peer   string
	theirs float64

	// atMost is the target: for ours ÷ theirs if there is a peer, or else for
	// ours. It is 0 if there is no target, and none if the target is zero.
	atMost float64
}

// none is the target of a row that must be zero.
const none = math.SmallestNonzeroFloat64

func (r *run) print(out io.Writer) {
	fmt.Fprintf(out, "%s, %d cores, %s/%s, %s\n\n",
		processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	table := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	line := func(cells ...string) { fmt.Fprintf(table, "| %s\t|\n", strings.Join(cells, "\t| ")) }
	line("Work", "Ours", "Beside", "Ratio", "Target", "Holds")
	line("---", "---", "---", "---", "---", "---")
	for _, row := range r.rows {
		line(row.cells(r.brief)...)
	}
	table.Flush()
	if r.brief {
		r.note("This was a brief run: its sizes are too small to judge a target.")
	}
	for _, note := range r.notes {
		fmt.Fprintf(out, "\n%s\n", note)
	}
}

// processor names the CPU where Linux says what it is.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "Unknown CPU"
}

func (r row) cells(brief bool) []string {
	var beside, ratio, target, holds string
	judged, show := r.ours, func(value float64) string { return quantity(value, r.unit) }
	if r.peer != "" {
		judged, show = r.ours/r.theirs, showRatio
		beside = r.peer + ": missing"
		if r.theirs != 0 {
			beside, ratio = r.peer+": "+quantity(r.theirs, r.unit), showRatio(judged)
		}
	}
	if r.atMost != 0 {
		target = "≤ " + show(r.atMost)
		switch {
		case brief || r.peer != "" && r.theirs == 0:
			holds = "?"
		case judged <= r.atMost:
			holds = "yes"
		default:
			holds = "NO"
		}
	}
	return []string{r.work, quantity(r.ours, r.unit), beside, ratio, target, holds}
}

func showRatio(ratio float64) string {
	if ratio > 0 && ratio <= 0.1 {
		return "1/" + figure(1/ratio)
	}
	return figure(ratio) + "×"
}

func quantity(value float64, unit string) string {
	switch {
	case unit == "ns" && value >= 1e6:
		value, unit = value/1e6, "ms"
	case unit == "ns" && value >= 1e4:
		value, unit = value/1e3, "µs"
	}
	return strings.TrimSpace(figure(value) + " " + unit)
}

// figure keeps three significant digits, and all of a whole part.
func figure(value float64) string {
	switch {
	case value == 0 || value == none:
		return "0"
	case value >= 100:
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

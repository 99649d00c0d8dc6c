package harness

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"time"

	"github.com/lockstep/lockstep/view"
)

//go:embed page.html
var pageSource string

// measures turn two samples, the given number of seconds apart, into a point.
var measures = []struct {
	title, unit string
	point       func(from, to sample, seconds float64) float64
}{
	{"Round trip", "ms", func(_, to sample, _ float64) float64 { return milliseconds(to.RTT) }},
	{"Rollback depth", "mean ticks per rollback", func(from, to sample, _ float64) float64 {
		return float64(to.ResimulatedTicks-from.ResimulatedTicks) / float64(max(to.Rollbacks-from.Rollbacks, 1))
	}},
	{"Stalls", "ms per second", func(from, to sample, seconds float64) float64 { return float64(to.StallMS-from.StallMS) / seconds }},
	{"Resimulation", "ticks per second", func(from, to sample, seconds float64) float64 {
		return float64(to.ResimulatedTicks-from.ResimulatedTicks) / seconds
	}},
	{"Bandwidth out", "bytes per second", func(from, to sample, seconds float64) float64 { return float64(to.BytesSent-from.BytesSent) / seconds }},
	{"Bandwidth in", "bytes per second", func(from, to sample, seconds float64) float64 {
		return float64(to.BytesReceived-from.BytesReceived) / seconds
	}},
}

// WriteHTML writes the report as one self-contained page, with plots over time
// of round trip, rollback depth, stalls and bandwidth.
func (m *Match) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	r, link := m.Report(), m.world.scenario.Link
	table := r.table()
	content := struct {
		Report              *Report
		Verdict, Conditions string
		Details, Header     []string
		Rows                [][]string
		Marks               []mark
		Legend              []series
		Charts              []template.HTML
	}{
		Report: r, Verdict: r.verdict(), Details: r.details(), Header: table[0], Rows: table[1:],
		Conditions: fmt.Sprintf("%v, %v, predict %d; round trip %v, jitter %v, loss %.3g%%",
			m.world.rules.Topology, m.world.rules.Mode, max(m.world.scenario.Options.Predict, 0), link.RTT, link.Jitter, 100*link.Loss),
	}
	for _, f := range m.injector.injected {
		content.Marks = append(content.Marks, mark{At: f.at, Text: f.text})
	}
	span := time.Duration(len(m.history.rows)-1) * m.history.interval()
	for _, measure := range measures {
		plot := chart{Title: measure.title, Unit: measure.unit, Span: span, Marks: content.Marks, Series: m.series(measure.point)}
		figure, err := plot.HTML()
		if err != nil {
			return err
		}
		content.Legend, content.Charts = plot.Series, append(content.Charts, figure)
	}
	return page.Execute(w, content)
}

// series returns a line for each peer, with a gap wherever it was not running.
func (m *Match) series(point func(from, to sample, seconds float64) float64) (all []series) {
	rows, seconds := m.history.rows, m.history.interval().Seconds()
	for column, p := range m.world.processes {
		if p.peer == nil {
			continue
		}
		line := series{Name: p.id, Color: fmt.Sprintf("#%08x", uint32(view.SeatColor(column)))}
		for i := 1; i < len(rows); i++ {
			value := math.NaN()
			if rows[i][column].Running {
				value = point(rows[i-1][column], rows[i][column], seconds)
			}
			line.Values = append(line.Values, value)
		}
		all = append(all, line)
	}
	return all
}

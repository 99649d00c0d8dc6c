package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep/internal/plot"
	"github.com/lockstep/lockstep/view"
)

//go:embed page.html
var pageSource string

// A Page is a report with its history, as one self-contained HTML file.
type Page struct {
	Report *Report

	// Conditions describe the match and its network in a line.
	Conditions string

	// IDs name the columns of History.
	IDs     []string
	History *History
	Marks   []plot.Mark
}

// measures turn two samples, the given number of seconds apart, into a point.
var measures = []struct {
	title, unit string
	point       func(from, to Sample, seconds float64) float64
}{
	{"Round trip", "ms", func(_, to Sample, _ float64) float64 { return milliseconds(to.RTT) }},
	{"Rollback depth", "mean ticks per rollback", func(from, to Sample, _ float64) float64 {
		return float64(to.ResimulatedTicks-from.ResimulatedTicks) / float64(max(to.Rollbacks-from.Rollbacks, 1))
	}},
	{"Stalls", "ms per second", func(from, to Sample, seconds float64) float64 { return float64(to.StallMS-from.StallMS) / seconds }},
	{"Resimulation", "ticks per second", func(from, to Sample, seconds float64) float64 {
		return float64(to.ResimulatedTicks-from.ResimulatedTicks) / seconds
	}},
	{"Bandwidth out", "bytes per second", func(from, to Sample, seconds float64) float64 { return float64(to.BytesSent-from.BytesSent) / seconds }},
	{"Bandwidth in", "bytes per second", func(from, to Sample, seconds float64) float64 {
		return float64(to.BytesReceived-from.BytesReceived) / seconds
	}},
}

// Write writes the page, with all of its text escaped.
func (p Page) Write(w io.Writer) error {
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	table := p.Report.table()
	content := struct {
		Page
		Details, Header []string
		Rows            [][]string
		Legend          []plot.Series
		Charts          []template.HTML
	}{Page: p, Details: p.Report.details(), Header: table[0], Rows: table[1:]}

	rows, interval := p.History.rows, p.History.interval()
	for _, measure := range measures {
		chart := plot.Chart{Title: measure.title, Unit: measure.unit, Span: time.Duration(len(rows)-1) * interval, Marks: p.Marks}
		for column, id := range p.IDs {
			if !slices.ContainsFunc(p.Report.Peers, func(peer Peer) bool { return peer.ID == id }) {
				continue
			}
			series := plot.Series{Name: id, Color: fmt.Sprintf("#%08x", uint32(view.SeatColor(column)))}
			for i := 1; i < len(rows); i++ {
				point := math.NaN()
				if rows[i][column].Running {
					point = measure.point(rows[i-1][column], rows[i][column], interval.Seconds())
				}
				series.Values = append(series.Values, point)
			}
			chart.Series = append(chart.Series, series)
		}
		figure, err := chart.HTML()
		if err != nil {
			return err
		}
		content.Legend, content.Charts = chart.Series, append(content.Charts, figure)
	}
	return page.Execute(w, content)
}

// Package plot lays out line charts and writes them as inline SVG.
package plot

import (
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"strconv"
	"strings"
	"time"
)

// The plotting area, in the SVG's units.
const width, height = 560, 180

// A Chart shows several series over the same span of time.
type Chart struct {
	Title, Unit string
	Span        time.Duration
	Series      []Series
	Marks       []Mark
}

// A Series has values at even steps, the last at the end of the span. A NaN
// leaves a gap.
type Series struct {
	Name, Color string
	Values      []float64
}

// A Mark flags a moment.
type Mark struct {
	At   time.Duration
	Text string
}

type label struct {
	Place float64
	Text  string
}

type line struct {
	Series
	Path string
}

//go:embed chart.html
var chartSource string

// HTML returns the chart as a figure element, with all its text escaped.
func (c Chart) HTML() (template.HTML, error) {
	layout := struct {
		Chart
		Rows, Columns, Flags []label
		Lines                []line
	}{Chart: c}

	peak := 1.0
	for _, s := range c.Series {
		for _, v := range s.Values {
			if v > peak {
				peak = v
			}
		}
	}
	step := roundStep(peak / 4)
	top := step * math.Ceil(peak/step)
	for v := 0.0; v <= top; v += step {
		layout.Rows = append(layout.Rows, label{height - height*v/top, strconv.FormatFloat(v, 'f', -1, 64)})
	}
	span := max(c.Span, time.Second)
	for at, step := time.Duration(0), timeStep(span/6); at <= span; at += step {
		layout.Columns = append(layout.Columns, label{width * at.Seconds() / span.Seconds(), at.String()})
	}
	for _, m := range c.Marks {
		layout.Flags = append(layout.Flags, label{width * min(m.At, span).Seconds() / span.Seconds(), m.Text})
	}
	for _, s := range c.Series {
		layout.Lines = append(layout.Lines, line{s, path(s.Values, top)})
	}
	figure, err := template.New("chart").Parse(chartSource)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = figure.Execute(&out, layout)
	return template.HTML(out.String()), err
}

func path(values []float64, top float64) string {
	var out strings.Builder
	pen := 'M'
	for i, v := range values {
		if math.IsNaN(v) {
			pen = 'M'
			continue
		}
		fmt.Fprintf(&out, "%c%.1f %.1f", pen, width*float64(i+1)/float64(len(values)), height-height*v/top)
		pen = 'L'
	}
	return out.String()
}

// roundStep returns the first of 1, 2, 5, 10, 20, 50 ... to reach least.
func roundStep(least float64) float64 {
	for decade := 1.0; ; decade *= 10 {
		for _, step := range []float64{decade, 2 * decade, 5 * decade} {
			if step >= least {
				return step
			}
		}
	}
}

func timeStep(least time.Duration) time.Duration {
	for _, unit := range []time.Duration{time.Second, time.Minute} {
		for _, count := range []time.Duration{1, 2, 5, 10, 30} {
			if count*unit >= least {
				return count * unit
			}
		}
	}
	return time.Duration(roundStep(least.Hours())) * time.Hour
}

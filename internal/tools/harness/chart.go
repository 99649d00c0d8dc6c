package harness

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
const chartWidth, chartHeight = 560, 180

// A chart shows several series over the same span of time.
type chart struct {
	Title, Unit string
	Span        time.Duration
	Series      []series
	Marks       []mark
}

// A series has values at even steps, the last at the end of the span. A NaN
// leaves a gap.
type series struct {
	Name, Color string
	Values      []float64
}

// A mark flags a moment.
type mark struct {
	At   time.Duration
	Text string
}

type chartLabel struct {
	Place float64
	Text  string
}

type chartLine struct {
	series
	Path string
}

//go:embed chart.html
var chartSource string

// HTML returns the chart as a figure element, with all its text escaped.
func (c chart) HTML() (template.HTML, error) {
	layout := struct {
		chart
		Rows, Columns, Flags []chartLabel
		Lines                []chartLine
	}{chart: c}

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
		layout.Rows = append(layout.Rows, chartLabel{chartHeight - chartHeight*v/top, strconv.FormatFloat(v, 'f', -1, 64)})
	}
	span := max(c.Span, time.Second)
	for at, step := time.Duration(0), timeStep(span/6); at <= span; at += step {
		layout.Columns = append(layout.Columns, chartLabel{chartWidth * at.Seconds() / span.Seconds(), at.String()})
	}
	for _, m := range c.Marks {
		layout.Flags = append(layout.Flags, chartLabel{chartWidth * min(m.At, span).Seconds() / span.Seconds(), m.Text})
	}
	for _, s := range c.Series {
		layout.Lines = append(layout.Lines, chartLine{s, chartPath(s.Values, top)})
	}
	figure, err := template.New("chart").Parse(chartSource)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = figure.Execute(&out, layout)
	return template.HTML(out.String()), err
}

func chartPath(values []float64, top float64) string {
	var out strings.Builder
	pen := 'M'
	for i, v := range values {
		if math.IsNaN(v) {
			pen = 'M'
			continue
		}
		fmt.Fprintf(&out, "%c%.1f %.1f", pen, chartWidth*float64(i+1)/float64(len(values)), chartHeight-chartHeight*v/top)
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

package main

import (
	"math"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
)

type point struct{ x, y float64 }

type series struct {
	name   string
	points []point
}

func (s series) Len() int                { return len(s.points) }
func (s series) XY(i int) (x, y float64) { return s.points[i].x, s.points[i].y }

// A chart has two logarithmic axes, and may mark one level with a dashed line.
type chart struct {
	title, xLabel, yLabel string
	lines                 []series
	level                 float64
	levelName             string
}

// plotScaling takes nanoseconds per agent, and draws them and the whole tick.
func (r *run) plotScaling(perAgent []series) error {
	var perTick []series
	for _, line := range perAgent {
		scaled := series{name: line.name}
		for _, p := range line.points {
			scaled.points = append(scaled.points, point{p.x, p.x * p.y / 1e6})
		}
		perTick = append(perTick, scaled)
	}
	if err := os.MkdirAll(r.plotDir, 0o755); err != nil {
		return err
	}
	for name, c := range map[string]chart{
		"horde-per-agent.svg": {title: "Horde: the cost of one agent", xLabel: "agents", yLabel: "nanoseconds per agent and tick", lines: perAgent},
		"horde-per-tick.svg": {
			title: "Horde: one tick, with its hash", xLabel: "agents", yLabel: "milliseconds", lines: perTick,
			level: 1000.0 / 30, levelName: "30 Hz",
		},
	} {
		if err := c.save(filepath.Join(r.plotDir, name)); err != nil {
			return err
		}
	}
	where, err := filepath.Abs(r.plotDir)
	r.note("The scaling plots are in %s.", where)
	return err
}

func (c chart) save(path string) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.title, c.xLabel, c.yLabel
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	p.Legend.Top, p.Legend.Left = true, true
	p.Add(plotter.NewGrid())
	var lines []any
	for _, line := range c.lines {
		lines = append(lines, line.name, line)
	}
	if err := plotutil.AddLinePoints(p, lines...); err != nil {
		return err
	}
	if c.level != 0 {
		level, err := plotter.NewLine(plotter.XYs{{X: p.X.Min, Y: c.level}, {X: p.X.Max, Y: c.level}})
		if err != nil {
			return err
		}
		level.Dashes = plotutil.Dashes(1)
		p.Add(level)
		p.Legend.Add(c.levelName, level)
	}
	// Whole decades give each axis at least two labels.
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Min = math.Pow(10, math.Floor(math.Log10(axis.Min)))
		axis.Max = max(10*axis.Min, math.Pow(10, math.Ceil(math.Log10(axis.Max))))
	}
	return p.Save(540, 300, path)
}

package main

import (
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"strings"
)

type point struct{ x, y float64 }

type series struct {
	name   string
	points []point
}

// A plot has two logarithmic axes, and may mark one level with a dashed line.
type plot struct {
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
	for name, p := range map[string]plot{
		"horde-per-agent.svg": {title: "Horde: the cost of one agent", xLabel: "agents", yLabel: "nanoseconds per agent and tick", lines: perAgent},
		"horde-per-tick.svg": {
			title: "Horde: one tick, with its hash", xLabel: "agents", yLabel: "milliseconds", lines: perTick,
			level: 1000.0 / 30, levelName: "30 Hz",
		},
	} {
		if err := os.WriteFile(filepath.Join(r.plotDir, name), []byte(p.svg()), 0o644); err != nil {
			return err
		}
	}
	where, err := filepath.Abs(r.plotDir)
	r.note("The scaling plots are in %s.", where)
	return err
}

// An axis maps whole decades onto a stretch of pixels.
type axis struct {
	low, high float64 // exponents of ten
	from, to  float64
}

func (a *axis) include(value float64) {
	a.low, a.high = min(a.low, math.Floor(math.Log10(value)+1e-9)), max(a.high, math.Ceil(math.Log10(value)-1e-9))
}

func (a *axis) at(value float64) float64 {
	return a.from + (a.to-a.from)*(math.Log10(value)-a.low)/max(1, a.high-a.low)
}

func decade(exponent float64) (value float64, label string) {
	value = math.Pow(10, exponent)
	if exponent >= 0 {
		return value, grouped(int(math.Round(value)))
	}
	return value, figure(value)
}

var lineColors = [...]string{"#0072b2", "#009e73", "#e69f00", "#d55e00"}

func (p plot) svg() string {
	const width, height, left, right, top, bottom = 720, 400, 70.0, 530.0, 45.0, 345.0
	x, y := axis{math.Inf(1), math.Inf(-1), left, right}, axis{math.Inf(1), math.Inf(-1), bottom, top}
	for _, line := range p.lines {
		for _, at := range line.points {
			x.include(at.x)
			y.include(at.y)
		}
	}

	var out strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	text := func(x, y float64, attributes, words string) {
		add(`<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, attributes, html.EscapeString(words))
	}
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`, width, height)
	add(`<rect width="100%%" height="100%%" fill="white"/>`)
	text(left, 26, `font-size="16" font-weight="bold"`, p.title)
	text((left+right)/2, bottom+42, `text-anchor="middle"`, p.xLabel)
	text(-(top+bottom)/2, 18, `text-anchor="middle" transform="rotate(-90)"`, p.yLabel)
	if p.level != 0 {
		y.include(p.level)
		add(`<path d="M%g %.1fH%g" stroke="#555" stroke-dasharray="5 4"/>`, left, y.at(p.level), right)
		text(right+6, y.at(p.level)+4, `fill="#555"`, p.levelName)
	}
	for exponent := x.low; exponent <= x.high; exponent++ {
		value, label := decade(exponent)
		add(`<path d="M%.1f %gV%g" stroke="#ddd"/>`, x.at(value), top, bottom)
		text(x.at(value), bottom+20, `text-anchor="middle"`, label)
	}
	for exponent := y.low; exponent <= y.high; exponent++ {
		value, label := decade(exponent)
		add(`<path d="M%g %.1fH%g" stroke="#ddd"/>`, left, y.at(value), right)
		text(left-8, y.at(value)+4, `text-anchor="end"`, label)
	}
	for i, line := range p.lines {
		color, path := lineColors[i%len(lineColors)], ""
		for _, at := range line.points {
			path += fmt.Sprintf("%.1f,%.1f ", x.at(at.x), y.at(at.y))
			add(`<circle cx="%.1f" cy="%.1f" r="4" fill="%s"><title>%s</title></circle>`, x.at(at.x), y.at(at.y), color, figure(at.y))
		}
		add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, path, color)
		text(right+24, bottom-22*float64(i), `fill="`+color+`"`, "● "+line.name)
	}
	add("</svg>")
	return out.String()
}

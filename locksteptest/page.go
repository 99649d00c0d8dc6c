package locksteptest

import (
	"fmt"
	"io"

	"github.com/lockstep/lockstep/internal/plot"
	"github.com/lockstep/lockstep/internal/report"
)

// WriteHTML writes the report as one self-contained page, with plots over time
// of round trip, rollback depth, stalls and bandwidth.
func (m *Match[S, I]) WriteHTML(w io.Writer) error {
	link := m.scenario.Link
	page := report.Page{
		Report: m.Report(), History: &m.history,
		Conditions: fmt.Sprintf("%v, %v, predict %d; round trip %v, jitter %v, loss %.3g%%",
			m.rules.Topology, m.rules.Mode, m.scenario.Options.Predict, link.RTT, link.Jitter, 100*link.Loss),
	}
	for _, p := range m.processes {
		page.IDs = append(page.IDs, p.id)
	}
	for _, f := range m.injected {
		page.Marks = append(page.Marks, plot.Mark{At: f.at, Text: f.text})
	}
	return page.Write(w)
}

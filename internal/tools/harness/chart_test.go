package harness

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestAchartScalesItsValuesLeavesGapsAndEscapesText(t *testing.T) {
	chart := chart{
		Title: "<b>", Span: time.Minute,
		Series: []series{{Name: "<b>", Values: []float64{0, 75, math.NaN(), 150}}},
		Marks:  []mark{{30 * time.Second, "<b>"}},
	}
	html, err := chart.HTML()
	if err != nil || strings.Contains(string(html), "<b>") {
		t.Fatalf("%v in\n%s", err, html)
	}
	for _, want := range []string{`d="M140.0 180.0L280.0 90.0M560.0 0.0"`, `x1="280"`, ">150<", ">1m0s<"} {
		if !strings.Contains(string(html), want) {
			t.Errorf("no %s in\n%s", want, html)
		}
	}
}

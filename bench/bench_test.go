package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRowsAreJudgedByTheirTargets(t *testing.T) {
	for _, c := range []struct {
		row  row
		want []string
	}{
		{row{ours: 22, unit: "ns", peer: "P", theirs: 1760, atMost: 1.0 / 60}, []string{"22 ns", "P: 1760 ns", "1/80", "≤ 1/60", "yes"}},
		{row{ours: 3e6, unit: "ns", peer: "P", theirs: 2e6, atMost: 1.2}, []string{"3 ms", "P: 2 ms", "1.5×", "≤ 1.2×", "NO"}},
		{row{ours: 5, unit: "ns", peer: "P", atMost: 1}, []string{"5 ns", "P: missing", "", "≤ 1×", "?"}},
		{row{ours: 99.97, unit: "MB", atMost: 300}, []string{"100 MB", "", "", "≤ 300 MB", "yes"}},
		{row{ours: 1, atMost: none}, []string{"1", "", "", "≤ 0", "NO"}},
	} {
		if got := c.row.cells(false)[1:]; !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestFailedGroupIsReportedBesideTheOthers(t *testing.T) {
	register("broken", "", func(*run) error { return errors.New("no luck") })
	register("sound", "", func(r *run) error { r.add(row{work: "Some work"}); return nil })
	var stdout, stderr bytes.Buffer
	status := execute([]string{"broken", "sound"}, &stdout, &stderr)
	if text := stdout.String(); status != 1 || !strings.Contains(text, "no luck") || !strings.Contains(text, "Some work") {
		t.Errorf("status %d, output:\n%s", status, text)
	}
	if status := execute([]string{"sound", "nonesuch"}, &stdout, &stderr); status != 2 {
		t.Errorf("an unknown group gives status %d", status)
	}
}

func TestAChartIsSavedAsSVGWithItsTitleAndLegend(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chart.svg")
	c := chart{title: "a < b", lines: []series{{"one", []point{{10, 1}, {100, 10}, {1000, 100}}}}, level: 33, levelName: "30 Hz"}
	if err := c.save(path); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var drawing struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(file, &drawing); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"a < b", "one", "30 Hz", "1000"} {
		if !slices.Contains(drawing.Texts, want) {
			t.Errorf("%q is not among %q", want, drawing.Texts)
		}
	}
}

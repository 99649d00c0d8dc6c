package main

import (
	"encoding/json"
	"slices"
	"strconv"
)

func init() {
	register("keyframe", "a host of 1,000,000 agents: its memory, and its ticks while it sends a keyframe", measureKeyframe)
}

func measureKeyframe(r *run) error {
	agents := pick(r, 1_000_000, 2_000)
	text, err := output(twoThreads, "go", "run", "./hordehost", "-agents="+strconv.Itoa(agents), "-ticks="+pick(r, "300", "100"))
	if err != nil {
		return err
	}
	var host struct {
		Steady, Sending          []float64
		PeakBytes, KeyframeBytes float64
	}
	if err := json.Unmarshal([]byte(text), &host); err != nil {
		return err
	}
	what := "Horde, " + grouped(agents)
	r.add(row{work: what + ", a host's peak memory", ours: host.PeakBytes / 1e6, unit: "MB", atMost: 300})
	r.add(row{work: what + ", keyframe on the wire", ours: host.KeyframeBytes / 1e6, unit: "MB"})
	r.add(row{
		work: what + ", longest tick while sending it", ours: slices.Max(host.Sending), unit: "ns",
		peer: "median", theirs: percentile(host.Steady, 50), atMost: 2,
	})
	return nil
}

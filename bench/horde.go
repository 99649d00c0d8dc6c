package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func init() {
	register("horde", "Horde's tick at 100,000 agents on one thread, beside DetourCrowd", measureHorde)
	register("scaling", "Horde from 10,000 to 1,000,000 agents, with the plots", measureScaling)
	register("wasm", "Horde in wasm, beside the native portable path", measureWasm)
}

// The environments that choose a path through kit/crowd.
var (
	twoThreads = []string{"GOMAXPROCS=2"}
	oneThread  = []string{"GOMAXPROCS=1"}
	portable   = []string{"GOMAXPROCS=1", "GODEBUG=cpu.avx2=off"}
)

// A tickReport is what hordetick prints.
type tickReport struct {
	Nanos      []float64
	Agents     float64
	Allocating float64
	Hash       string
}

func (t tickReport) perAgent() float64 { return mean(t.Nanos) / t.Agents }

// A hordeRunner runs hordetick. After its first failure it does nothing, and
// keeps the error.
type hordeRunner struct {
	run     *run
	command []string
	detour  func(...string) (float64, error)
	err     error
}

func newHordeRunner(r *run) *hordeRunner {
	h := &hordeRunner{run: r, command: []string{filepath.Join(r.scratch, "hordetick")}}
	_, h.err = output(nil, "go", "build", "-o", h.command[0], "./hordetick")
	return h
}

// ticks times ticks 300 to 900, prefilled, with four bots, unless args say otherwise.
func (h *hordeRunner) ticks(env []string, agents int, args ...string) (report tickReport) {
	window := pick(h.run, []string{"-skip=300", "-ticks=600"}, []string{"-skip=5", "-ticks=10"})
	var text string
	if h.err == nil {
		text, h.err = output(env, h.command[0], slices.Concat(h.command[1:], window, []string{"-agents=" + strconv.Itoa(agents)}, args)...)
	}
	if h.err == nil {
		h.err = json.Unmarshal([]byte(text), &report)
	}
	return report
}

// detourPerAgent measures DetourCrowd afresh, so that it is close in time to
// the figure that it stands beside.
func (h *hordeRunner) detourPerAgent() (nanos float64) {
	if h.err == nil && h.detour == nil {
		h.detour, h.err = buildDetour(h.run)
	}
	if h.err == nil {
		nanos, h.err = h.detour()
	}
	return nanos
}

func (h *hordeRunner) requireSameHash(what string, a, b tickReport) {
	if h.err == nil && a.Hash != b.Hash {
		h.err = fmt.Errorf("%s end with different hashes: %s and %s", what, a.Hash, b.Hash)
	}
}

func besideDetour(work string, ours tickReport, detour, share float64) row {
	return row{work: work + ", per agent", ours: ours.perAgent(), unit: "ns", peer: "DetourCrowd", theirs: detour, atMost: 1 / share}
}

func measureHorde(r *run) error {
	h, agents := newHordeRunner(r), pick(r, 100_000, 5_000)
	tuned := h.ticks(oneThread, agents)
	detour := h.detourPerAgent()
	plain := h.ticks(portable, agents)
	h.requireSameHash("the tuned and portable paths", tuned, plain)

	// Two minutes bring in the farthest zombie.
	gathered := filepath.Join(r.scratch, "converged.json")
	h.ticks(twoThreads, agents, "-bait", "-skip="+pick(r, "3600", "5"), "-ticks=1", "-save="+gathered)
	resume := []string{"-bait", "-load=" + gathered, "-skip=5", "-ticks=" + pick(r, "200", "10")}
	tunedPile, plainPile := h.ticks(oneThread, agents, resume...), h.ticks(portable, agents, resume...)
	h.requireSameHash("the converged tuned and portable paths", tunedPile, plainPile)
	if h.err != nil {
		return h.err
	}
	what := "Horde, " + grouped(agents) + ", one thread"
	r.add(besideDetour(what, tuned, detour, 40))
	r.add(besideDetour(what+", portable", plain, detour, 10))
	r.add(besideDetour(what+", converged", tunedPile, detour, 20))
	r.add(besideDetour(what+", converged, portable", plainPile, detour, 5))
	r.add(row{work: what + ", ticks that allocate", ours: tuned.Allocating, unit: fmt.Sprint("of ", len(tuned.Nanos))})
	return nil
}

func measureScaling(r *run) error {
	h := newHordeRunner(r)
	sizes := pick(r, []int{10_000, 30_000, 100_000, 300_000, 1_000_000}, []int{1_000, 5_000, 40_000})
	const mostPortable = 100_000 // beyond it, the portable path takes minutes
	lines := []series{{name: "AVX2, two threads"}, {name: "AVX2, one thread"}, {name: "Portable, one thread"}}
	var reports []tickReport
	for _, agents := range sizes {
		reports = append(reports, h.ticks(twoThreads, agents))
		for i, env := range [][]string{twoThreads, oneThread, portable} {
			report := reports[len(reports)-1]
			if i == 2 && agents > mostPortable {
				continue
			} else if i > 0 {
				report = h.ticks(env, agents)
			}
			h.requireSameHash(lines[0].name+" and "+lines[i].name, reports[len(reports)-1], report)
			lines[i].points = append(lines[i].points, point{float64(agents), report.perAgent()})
		}
	}
	detour := h.detourPerAgent()
	if h.err != nil {
		return h.err
	}

	fewest, most := reports[0], reports[len(reports)-1]
	what := "Horde, " + grouped(sizes[len(sizes)-1]) + ", two threads"
	r.add(besideDetour(what, most, detour, 60))
	r.add(row{work: what + ", growth per agent", ours: most.perAgent(), unit: "ns", peer: "at " + grouped(sizes[0]), theirs: fewest.perAgent(), atMost: 2})
	for i, report := range reports {
		r.add(row{
			work: "Horde, " + grouped(sizes[i]) + ", p99 tick", ours: percentile(report.Nanos, 99), unit: "ns",
			peer: "median", theirs: percentile(report.Nanos, 50), atMost: 2,
		})
	}
	if detour != 0 {
		lines = append(lines, series{"DetourCrowd", []point{{detourAgents, detour}}})
	}
	return r.plotScaling(lines)
}

func measureWasm(r *run) error {
	if _, err := exec.LookPath("node"); err != nil {
		r.missing("Node.js, which runs wasm,", "install it (Debian: apt install nodejs)")
		return nil
	}
	root, err := output(nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	module := filepath.Join(r.scratch, "hordetick.wasm")
	if _, err := output([]string{"GOOS=js", "GOARCH=wasm"}, "go", "build", "-o", module, "./hordetick"); err != nil {
		return err
	}
	h, agents := newHordeRunner(r), pick(r, 10_000, 1_000)
	native := h.ticks(portable, agents)
	h.command = []string{"node", filepath.Join(strings.TrimSpace(root), "lib", "wasm", "wasm_exec_node.js"), module}
	wasm := h.ticks(nil, agents)
	h.requireSameHash("native code and wasm", native, wasm)
	if h.err != nil {
		return h.err
	}
	r.add(row{
		work: "Horde, " + grouped(agents) + ", wasm, per agent", ours: wasm.perAgent(), unit: "ns",
		peer: "native portable", theirs: native.perAgent(), atMost: 4,
	})
	return nil
}

// grouped writes a count with commas.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// compare returns the median nanoseconds of one call of each function. They
// take turns, so that a change in the machine's speed reaches all alike.
func (r *run) compare(functions ...func()) []float64 {
	turn, rounds := pick(r, 10*time.Millisecond, time.Millisecond), pick(r, 31, 1)
	calls, samples := make([]int, len(functions)), make([][]float64, len(functions))
	for i, function := range functions {
		function()
		for calls[i] = 1; repeat(function, calls[i]) < turn; {
			calls[i] *= 2
		}
	}
	for range rounds {
		for i, function := range functions {
			samples[i] = append(samples[i], float64(repeat(function, calls[i]))/float64(calls[i]))
		}
	}
	medians := make([]float64, len(functions))
	for i := range medians {
		medians[i] = percentile(samples[i], 50)
	}
	return medians
}

func repeat(function func(), calls int) time.Duration {
	start := time.Now()
	for range calls {
		function()
	}
	return time.Since(start)
}

// percentile takes the nearest rank, and leaves samples in their order.
func percentile(samples []float64, percent int) float64 {
	return slices.Sorted(slices.Values(samples))[max(0, (len(samples)*percent+99)/100-1)]
}

func mean(samples []float64) float64 {
	sum := 0.0
	for _, sample := range samples {
		sum += sample
	}
	return sum / float64(len(samples))
}

// output runs a program with extra environment variables, and returns what it
// printed. An error includes its messages.
func output(env []string, program string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), env...), &stdout, &stderr
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s%s", program, strings.Join(args, " "), err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// benchmarks holds the samples of Go benchmarks by name and unit, as in
// "Copy/32MB" and "ns/op".
type benchmarks map[[2]string][]float64

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

// goBenchmarks runs the benchmarks that match pattern in a package of the main
// module, such as "./kit/ecs". It runs the whole set several times over, so that
// they take turns.
func (r *run) goBenchmarks(pkg, pattern string) (benchmarks, error) {
	results := benchmarks{}
	for range pick(r, 5, 1) {
		text, err := output(nil, "go", "-C", "..", "test", pkg, "-vet=off", "-run=^$", "-benchmem",
			"-bench="+pattern, "-benchtime="+pick(r, "100ms", "1x"))
		if err != nil {
			return nil, err
		}
		for _, match := range benchmarkLine.FindAllStringSubmatch(text, -1) {
			for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
				if value, err := strconv.ParseFloat(pair[0], 64); err == nil {
					key := [2]string{match[1], pair[len(pair)-1]}
					results[key] = append(results[key], value)
				}
			}
		}
	}
	return results, nil
}

// median returns a benchmark's median in a unit, or an error if it did not run.
func (b benchmarks) median(name, unit string) (float64, error) {
	samples := b[[2]string{name, unit}]
	if len(samples) == 0 {
		return 0, fmt.Errorf("the benchmark %s reported no %s", name, unit)
	}
	return percentile(samples, 50), nil
}

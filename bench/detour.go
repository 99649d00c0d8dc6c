package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// detourAgents is near the most that DetourCrowd's 16-bit proximity grid holds.
const detourAgents = 10_000

// buildDetour returns a function that measures DetourCrowd's nanoseconds per
// agent and tick, with the words that peers/detour.cpp takes. That gives 0 if
// DetourCrowd is not installed.
func buildDetour(r *run) (measure func(words ...string) (float64, error), err error) {
	_, err = output(nil, "c++", "-E", "-x", "c++", "-include", "recastnavigation/DetourCrowd.h", "-o", os.DevNull, os.DevNull)
	if err != nil {
		r.missing("DetourCrowd", "install a C++ compiler and Recast (Debian: apt install g++ librecast-dev)")
		return func(...string) (float64, error) { return 0, nil }, nil
	}
	program := filepath.Join(r.scratch, "detour")
	if _, err := output(nil, "c++", "-O2", "-o", program, "peers/detour.cpp", "-lDetourCrowd", "-lDetour"); err != nil {
		return nil, err
	}
	return func(words ...string) (float64, error) {
		text, err := output(nil, program, append([]string{strconv.Itoa(detourAgents), pick(r, "90", "3")}, words...)...)
		if err != nil {
			return 0, err
		}
		var perAgent, neighbours float64
		if _, err := fmt.Sscan(text, &perAgent, &neighbours); err != nil {
			return 0, fmt.Errorf("reading DetourCrowd's result %q: %w", text, err)
		}
		if len(words) == 0 {
			r.note("DetourCrowd ran %d agents on one thread, with separation only and %.1f neighbours each.", detourAgents, neighbours)
		}
		return perAgent, nil
	}, nil
}

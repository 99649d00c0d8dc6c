package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/virtual"
)

func init() {
	register("interface", "what the C interface adds to a frame, beside the same game in Go", measureInterface)
}

// A frame is what a guest does on each tick: it sets its input, updates, and reads its status and events.
// Both players change their inputs on every tick, so a guest that predicts always rolls back.
// A full frame has as many steps as the guest may predict, or one, and only those are timed.
type frameCase struct {
	work    string
	predict int
	pause   time.Duration // before each frame, so that the library's thread has gone to sleep
	atMost  time.Duration
}

var frameCases = []frameCase{
	{"a tick", 0, 0, 25 * time.Microsecond},
	{"an 8-tick rollback", 8, 0, 150 * time.Microsecond},
	{"a tick after a sleep", 0, time.Millisecond, 25 * time.Microsecond},
	{"an 8-tick rollback after a sleep", 8, time.Millisecond, 150 * time.Microsecond},
}

func measureInterface(r *run) error {
	if _, err := exec.LookPath("cc"); err != nil {
		r.missing("A C compiler", "install one (Debian: apt install gcc)")
		return nil //nolint:nilerr // a missing tool is noted, as a missing peer is
	}
	runC, err := buildInterface(r)
	if err != nil {
		return err
	}
	count := pick(r, 2000, 1000)
	for _, c := range frameCases {
		inC, fullInC, err := runC("frames", strconv.Itoa(c.predict), strconv.Itoa(int(c.pause)), strconv.Itoa(count))
		if err != nil {
			return err
		}
		inGo, err := timeGoFrames(c, count)
		if err != nil {
			return err
		}
		if fullInC == 0 || len(inGo) == 0 {
			return fmt.Errorf("%s had %v full frames in C and %d in Go", c.work, fullInC, len(inGo))
		}
		work, median := c.work+", with a 16 KB state", percentile(inGo, 50)
		r.add(row{work: "In C, " + work, ours: inC, unit: "ns", peer: "Go", theirs: median})
		r.add(row{work: "What C adds to " + work, ours: inC - median, unit: "ns", atMost: float64(c.atMost)})
	}
	agents := pick(r, "100000", "1000")
	read, copied, err := runC("column", agents, strconv.Itoa(count))
	r.add(row{work: "Reading " + agents + " positions of Horde from C", ours: read, unit: "ns", peer: "memcpy", theirs: copied, atMost: 1.5})
	return err
}

// buildInterface returns a function that runs peers/interface.c, which prints two numbers.
func buildInterface(r *run) (func(args ...string) (float64, float64, error), error) {
	dir := filepath.Join(r.scratch, "interface")
	if _, err := output(nil, "go", "-C", "..", "run", "./cmd/lockstep", "lib", "horde", "--out", dir); err != nil {
		return nil, err
	}
	program := filepath.Join(dir, "interface")
	_, err := output(nil, "cc", "-O2", "-o", program, "peers/interface.c", "-I"+dir, "-L"+dir, "-llockstep", "-Wl,-rpath,"+dir)
	return func(args ...string) (first, second float64, err error) {
		text, err := output(nil, program, args...)
		if err == nil {
			_, err = fmt.Sscan(text, &first, &second)
		}
		return first, second, err
	}, err
}

type (
	cells     struct{ Cells [4096]uint32 }
	cellInput struct{ Value uint8 }
)

// timeGoFrames is the twin of time_frames in peers/interface.c. It returns the nanoseconds of each full frame.
func timeGoFrames(c frameCase, count int) (times []float64, err error) {
	const warmUp, period = 600, 16_666_667 * time.Nanosecond
	steps := 0
	game := lockstep.Game[cells, cellInput]{
		Name: "cells", TickRate: 60,
		New: func(lockstep.Setup) (*cells, error) { return new(cells), nil },
		Step: func(w *cells, f *lockstep.Frame[cellInput]) {
			w.Cells[f.Tick%4096] += uint32(f.Inputs[0].Value) + uint32(f.Inputs[1].Value)
			steps++
		},
	}
	network := virtual.New(1, virtual.Conditions{RTT: 11 * period})
	options := lockstep.Options{Virtual: true, KeepPrevious: true, Match: lockstep.Match{Players: 2}}
	host, err := lockstep.Host(game, network.Host("host").Listen(), options)
	if err != nil {
		return nil, err
	}
	defer host.Close()
	options.Predict = c.predict
	guest, err := lockstep.Join(game, network.Host("guest").Dialer("host"), options)
	if err != nil {
		return nil, err
	}
	defer guest.Close()
	frame := func(p *lockstep.Peer[cells, cellInput], seat lockstep.Seat, tick int) {
		p.SetInput(seat, cellInput{uint8(tick%200 + 1)})
		p.Update(time.Unix(0, 0).Add(network.Now()))
		for range p.Events() {
			continue
		}
	}
	for tick := 1; tick <= warmUp+count; tick++ {
		network.AdvanceTo(time.Duration(tick) * period)
		frame(host, 0, tick)
		if tick > warmUp {
			time.Sleep(c.pause)
		}
		steps = 0
		began := time.Now()
		frame(guest, 1, tick)
		if took := time.Since(began); tick > warmUp && steps == max(c.predict, 1) {
			times = append(times, float64(took))
		}
	}
	return times, nil
}

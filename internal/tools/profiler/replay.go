//go:build !js

package profiler

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// With returns a copy of a game that a probe times.
func With(game *core.Game, probe core.Probe) *core.Game {
	timed := *game
	timed.Probe = probe
	return &timed
}

// Replay profiles a re-run of a recording, up to its end or that of ctx. Each tick is also saved and
// hashed, as by a peer that predicts. A second re-run, a little behind, is the witness.
func Replay(ctx context.Context, game *core.Game, file *replay.File, repeat func(tick int) string) (*Report, error) {
	p, err := New(game)
	if err != nil {
		return nil, err
	}
	err = p.rerun(ctx, game, file)
	p.Close()
	if err != nil {
		return nil, err
	}
	r := p.Report("a re-run", repeat)
	corrections, err := file.Corrections()
	for _, c := range corrections {
		r.Rollbacks.Ticks += int(c.Last - c.First + 1)
	}
	if r.Rollbacks.Ticks > 0 && r.Ticks > 0 {
		step, saving := r.part(core.PartStep).MS, r.part(core.PartSaving).MS
		spent := float64(r.Rollbacks.Ticks)*(step+saving) + float64(len(corrections))*saving
		r.Rollbacks.Share, r.Rollbacks.Estimated = spent/(spent+float64(r.Ticks)*r.MS), true
	}
	return r, err
}

func (p *Profile) rerun(ctx context.Context, game *core.Game, file *replay.File) error {
	subject, err := file.Play(With(game, p.subject))
	if err != nil {
		return err
	}
	witness, err := file.Play(With(game, p.Witness()))
	if err != nil {
		return err
	}
	// The two take turns in long runs, so that they seldom push each other's state out of the caches.
	const turnTicks = settleTicks / 2
	saved := p.plan.New()
	for ctx.Err() == nil {
		ran := 0
		for ; ran < turnTicks && ctx.Err() == nil; ran++ {
			if err := subject.Step(); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			p.subject.Copy(saved, subject.Simulation().State())
			p.subject.Hash(subject.Simulation().State(), nil)
		}
		for range ran {
			if err := witness.Step(); err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		}
		if ran < turnTicks {
			break
		}
	}
	return nil
}

// A Repetition is the cost of one tick that was run many times.
type Repetition struct {
	Tick      int     `json:"tick"`
	Runs      int     `json:"runs"`
	FirstMS   float64 `json:"first_ms"`
	FastestMS float64 `json:"fastest_ms"`
	Sections  []Row   `json:"sections"`
}

// Repeat runs one tick of a recording again and again, for about as long as budget.
func Repeat(ctx context.Context, game *core.Game, file *replay.File, tick core.Tick, budget time.Duration) (*Repetition, error) {
	info := file.Info()
	if tick <= info.FirstTick || tick > info.LastTick {
		return nil, fmt.Errorf("tick %d cannot be run, as the match has ticks %d to %d", tick, info.FirstTick+1, info.LastTick)
	}
	p, err := New(game)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	only := &oneTick{probe: p.subject, wanted: tick}

	// Going back drops the kit's caches. Each run starts a tick early, to have them as the match did.
	start, err := file.PlayAt(game, max(tick, info.FirstTick+2)-2)
	if errors.Is(err, replay.ErrNotRecorded) {
		start, err = file.PlayAt(game, tick-1)
	}
	if err != nil {
		return nil, err
	}
	player, err := file.PlayAt(With(game, only), start.Simulation().Tick())
	if err != nil {
		return nil, err
	}
	for began := now(); ; player.Simulation().CopyFrom(start.Simulation()) {
		for player.Simulation().Tick() < tick {
			if err := player.Step(); err != nil {
				return nil, err
			}
		}
		if only.runs == 0 {
			return nil, fmt.Errorf("the frame of tick %d is %w", tick, replay.ErrNotRecorded)
		}
		if now()-began >= budget || ctx.Err() != nil {
			break
		}
	}
	return &Repetition{int(tick), only.runs, milliseconds(only.first), milliseconds(only.fastest), p.subject.report().Sections}, nil
}

// oneTick times the runs of one tick, each as if it were a new one.
type oneTick struct {
	*probe
	wanted         core.Tick
	timing         bool
	runs           int
	first, fastest time.Duration
}

func (o *oneTick) BeginStep(s core.State, tick core.Tick) {
	o.timing = tick == o.wanted
	if o.timing {
		o.runs++
		o.probe.BeginStep(s, core.Tick(o.runs))
	}
}

func (o *oneTick) End() {
	if !o.timing {
		return
	}
	took := now() - o.began
	o.probe.End()
	if o.runs == 1 {
		o.first, o.fastest = took, took
	}
	o.fastest = min(o.fastest, took)
}

// String returns the repetition for a terminal, with control characters escaped.
func (r *Repetition) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "tick %d, run %d times: %.3f ms the first time, and %.3f ms at best\n\n", r.Tick, r.Runs, r.FirstMS, r.FastestMS)
	writeRows(&out, r.Sections)
	return out.String()
}

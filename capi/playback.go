//go:build cgo

package capi

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

// longestStride bounds the game time that one update plays, so that a pause is a pause.
const longestStride = 250 * time.Millisecond

// fileInfo is the part of LS_INFO that describes a replay.
type fileInfo struct {
	FirstTick, LastTick core.Tick
	FinalHash           core.Hash

	// These are set by the action "verify".
	Verified bool
	Verdict  string
}

// A playback is the role of a replay.
type playback struct {
	plan     matchPlan
	file     *replay.File
	player   *replay.AnyPlayer
	previous core.State
	facts    fileInfo
	hash     core.Hash
	ended    bool

	updated time.Time     // zero before the first update
	owed    time.Duration // game time since the shown tick
}

func openReplay(plan matchPlan) (*playback, error) {
	if plan.chosen.File == "" {
		return nil, badArgument(`a replay needs the option "file"`)
	}
	file, err := replay.Open(plan.chosen.File)
	if err != nil {
		return nil, err
	}
	player, err := file.Play(plan.game)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	about := file.Info()
	p := &playback{plan: plan, file: file, player: player, previous: player.Simulation().Plan().New()}
	p.facts = fileInfo{FirstTick: about.FirstTick, LastTick: about.LastTick, FinalHash: about.FinalHash}
	p.keepPrevious()
	p.hash = player.Simulation().Hash()
	return p, nil
}

func (p *playback) peer() *core.Peer { return nil }
func (p *playback) close() error     { return p.file.Close() }

func (p *playback) keepPrevious() {
	sim := p.player.Simulation()
	sim.Plan().Copy(p.previous, sim.State())
}

func (p *playback) period() time.Duration {
	return time.Second / time.Duration(p.player.Simulation().TickRate())
}

// update plays in real time.
func (p *playback) update(now time.Time) error {
	if !p.updated.IsZero() {
		p.owed += min(max(now.Sub(p.updated), 0), longestStride)
	}
	p.updated = now
	for !p.ended && p.owed >= p.period() {
		p.owed -= p.period()
		if err := p.step(); err != nil {
			return err
		}
	}
	return nil
}

func (p *playback) step() error {
	p.keepPrevious()
	err := p.player.Step()
	sim := p.player.Simulation()
	p.hash = sim.Hash()
	if err == nil {
		for _, effect := range sim.Summary().Effects {
			p.plan.events.add(core.Event{Kind: lockstep.EventEffect, Seat: lockstep.NoSeat, Effect: effect}, "")
		}
	}
	if errors.Is(err, io.EOF) {
		if !p.ended {
			p.plan.events.add(core.Event{Kind: lockstep.EventEnded, Seat: lockstep.NoSeat, Tick: sim.Tick()}, "")
		}
		p.ended, err = true, nil
	}
	return err
}

func (p *playback) do(action, text string) error {
	switch sim := p.player.Simulation(); action {
	case "step":
		return p.step()
	case "seek":
		tick, err := strconv.ParseUint(text, 10, 32)
		if err != nil {
			return badArgument("seek: %q is not a tick", text)
		}
		return p.seek(core.Tick(tick))
	case "save":
		return writeSave(text, sim.Setup(), sim.Keyframe())
	case "verify":
		return p.verify()
	}
	return badArgument("a replay has no action %q", action)
}

func (p *playback) seek(tick core.Tick) error {
	err := p.player.Seek(tick)
	p.keepPrevious()
	p.hash, p.ended, p.owed = p.player.Simulation().Hash(), false, 0
	return err
}

func (p *playback) verify() error {
	v, err := p.file.Verify(p.plan.ctx, p.plan.game)
	if err != nil {
		return err
	}
	var lines []string
	if v.Divergence != nil {
		lines = append(lines, v.Divergence.String())
	}
	for _, missing := range v.Missing {
		lines = append(lines, missing.Text)
	}
	p.facts.Verified, p.facts.Verdict = v.Verified, cmp.Or(strings.Join(lines, "\n"), "verified")
	return nil
}

func (p *playback) show() status {
	sim := p.player.Simulation()
	s := status{
		shown: sim.State(), previous: p.previous, confirmed: sim.State(), tick: sim.Tick(), confirmedTick: sim.Tick(), hash: p.hash,
		alpha: min(float64(p.owed)/float64(p.period()), 1), idle: max(p.period()-p.owed, 0), phase: lockstep.PhasePlaying,
	}
	if p.ended {
		s.phase, s.idle = lockstep.PhaseEnded, waitingIdle
	}
	return s
}

func (p *playback) describe(i *info) {
	sim := p.player.Simulation()
	i.describeSetup(sim.Setup(), p.plan.game)
	i.Players, i.Disputed, i.Unplaced, i.File = sim.Players(), p.file.Info().Disputed, p.player.Unplaced(), p.facts
}

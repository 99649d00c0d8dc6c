//go:build !js

package commands

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/replay"
)

type infoCommand struct {
	File string `arg:"" help:"A replay, saved game or desync report."`
	JSON bool   `help:"Print one JSON object."`
}

type replayInfo struct {
	Game      string            `json:"game"`
	Version   string            `json:"version"`
	Match     string            `json:"match"`
	Content   string            `json:"content"`
	Seed      uint64            `json:"seed"`
	Seats     int               `json:"seats"`
	TickRate  int               `json:"tick_rate"`
	Mode      string            `json:"mode"`
	Topology  string            `json:"topology"`
	Settings  map[string]string `json:"settings"`
	Build     string            `json:"build"`
	Algorithm string            `json:"hash_algorithm"`

	KitRevision int `json:"kit_revision"`

	FirstTick   lockstep.Tick      `json:"first_tick"`
	Ticks       lockstep.Tick      `json:"ticks"`
	FinalHash   string             `json:"final_hash"`
	Gaps        [][2]lockstep.Tick `json:"gaps"`
	Keyframes   int                `json:"keyframes"`
	Predictions bool               `json:"predictions"`
	FromSave    bool               `json:"from_save"`
	Disputed    bool               `json:"disputed"`
	Desync      string             `json:"desync"`
	Incomplete  string             `json:"incomplete"`
}

func describeReplay(info replay.Info) replayInfo {
	setup, match := info.Setup, info.Setup.Match()
	out := replayInfo{
		Game: setup.Game, Version: setup.Version, Seed: setup.Seed, Seats: setup.Seats, TickRate: setup.TickRate,
		Mode: match.Mode.String(), Topology: match.Topology.String(), Settings: match.Settings,
		Build: info.Build, Algorithm: info.HashAlgorithm, FirstTick: info.FirstTick, Ticks: info.LastTick,
		Gaps: [][2]lockstep.Tick{}, Keyframes: info.Keyframes, Predictions: info.Predictions, KitRevision: info.KitRevision,
		Match: fmt.Sprintf("%016x", info.Match), Content: fmt.Sprintf("%016x", info.Content), FromSave: match.From != nil, Disputed: info.Disputed,
	}
	if info.Hashed {
		out.FinalHash = info.FinalHash.String()
	}
	for _, gap := range info.Gaps {
		out.Gaps = append(out.Gaps, [2]lockstep.Tick{gap.After, gap.Resumes})
	}
	if info.Desync != nil {
		out.Desync = info.Desync.String()
	}
	if info.Incomplete != nil {
		out.Incomplete = info.Incomplete.Error()
	}
	return out
}

func (c *infoCommand) Run(env *Env) error {
	file, err := env.openReplay(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	info := describeReplay(file.Info())
	if c.JSON {
		return env.printJSON(info)
	}
	row := func(name, format string, args ...any) {
		if text := fmt.Sprintf(format, args...); text != "" {
			env.printf("%-12s%s", name, text)
		}
	}
	row("game", "%s, version %q, content %s", info.Game, info.Version, info.Content)
	row("match", "%d seats, %s, %s, seed %d, id %s", info.Seats, info.Mode, info.Topology, info.Seed, info.Match)
	if info.FromSave {
		row("start", "from a saved game")
	}
	if info.Disputed {
		row("disputed", "play went on from a state that no majority held")
	}
	for _, name := range slices.Sorted(maps.Keys(info.Settings)) {
		row("setting", "%s=%s", name, info.Settings[name])
	}
	length := time.Duration(info.Ticks-info.FirstTick) * time.Second / time.Duration(info.TickRate)
	row("ticks", "%d to %d (%v at %d Hz)", info.FirstTick, info.Ticks, length.Round(100*time.Millisecond), info.TickRate)
	for _, gap := range info.Gaps {
		row("gap", "from tick %d to %d", gap[0], gap[1])
	}
	row("final hash", "%s", info.FinalHash)
	row("keyframes", "%d", info.Keyframes)
	if info.Predictions {
		corrections, err := file.Corrections()
		if err != nil {
			return err
		}
		row("predictions", "%d corrections", len(corrections))
	}
	row("written by", "%s, hashing with %s", info.Build, info.Algorithm)
	row("kit", "revision %d", info.KitRevision)
	if d := file.Info().Desync; d != nil {
		row("desync", "%s", info.Desync)
		row("builds", "%s; the reference %s", d.Evidence.GotBuild, d.Evidence.WantBuild)
	}
	row("incomplete", "%s", info.Incomplete)
	return nil
}

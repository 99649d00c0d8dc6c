//go:build !js

package commands

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/replay"
)

type judgeCommand struct {
	Files []string `arg:"" help:"A relay's recordings of one match."`
	JSON  bool     `help:"Print one JSON object."`
}

type judgedSeat struct {
	Seat     lockstep.Seat `json:"seat"`
	Team     int           `json:"team"`
	Player   string        `json:"player"`
	Left     string        `json:"left"`
	LeftTick uint32        `json:"left_tick,omitempty"`
	Diverged bool          `json:"diverged"`
}

func (c *judgeCommand) Run(env *Env) error {
	joined, err := env.joinFiles(c.Files)
	if err != nil {
		return err
	}
	file, err := replay.Read(bytes.NewReader(joined))
	if err != nil {
		return err
	}
	return env.withGame(c.Files[0], file, func(game loadedGame, file *replay.File) error {
		ruling, err := file.Judge(env.Context, &game.Game)
		if err != nil {
			return err
		}
		return c.print(env, ruling, file.Info().Disputed)
	})
}

func (c *judgeCommand) print(env *Env, ruling *replay.Ruling, disputed bool) error {
	final, result := ruling.Final, json.RawMessage("{}")
	if ruling.Result != nil {
		result = ruling.Result
	}
	var seats []judgedSeat
	for _, p := range final.Players() {
		left, tick := core.LedgerOf(final).Absence(int(p.Seat), uint32(final.Tick()))
		seats = append(seats, judgedSeat{p.Seat, p.Team, p.Account, left, tick, slices.Contains(ruling.Diverged, p.Seat)})
	}
	if c.JSON {
		return env.printJSON(map[string]any{
			"game": final.Setup().Game, "version": final.Setup().Version, "seed": fmt.Sprint(final.Setup().Seed),
			"ticks": final.Tick(), "final_hash": final.Hash().String(), "disputed": disputed, "result": result,
			"unfinished": !ruling.Finished, "players": seats, "trusted_keyframes": ruling.Trusted,
		})
	}
	env.printf("the result on tick %d is %s; final hash %v", final.Tick(), result, final.Hash())
	if !ruling.Finished {
		env.printf("play stopped before the game was over")
	}
	for _, s := range seats {
		line := fmt.Sprintf("seat %d: %q", s.Seat, s.Player)
		if s.Left != "" {
			line += fmt.Sprintf(", who played until tick %d (%s)", s.LeftTick, s.Left)
		}
		if s.Diverged {
			line += ", who diverged: it reported a state or a result that the log does not give"
		}
		env.printf("%s", line)
	}
	return nil
}

package synccheck

import (
	"fmt"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
)

// Coverage says how much of the game a check saw, and so how much its pass is worth.
type Coverage struct {
	LastTick lockstep.Tick `json:"last_tick"`

	// Seconds is the game time played, at the match's first tick rate.
	Seconds float64 `json:"seconds"`

	// Ended says that the match was played to its end.
	Ended bool `json:"ended"`

	// NeverRan names the commands that no handler accepted in the runs that were compared.
	NeverRan []string `json:"commands_never_run"`

	// Repeats counts the further straight runs that agreed.
	Repeats int `json:"repeats"`
}

func (c *Coverage) String() string {
	played := time.Duration(c.Seconds * float64(time.Second)).Round(100 * time.Millisecond)
	end := "before the match was over"
	if c.Ended {
		end = "where the match ended"
	}
	text := fmt.Sprintf("It played %v of game time and stopped on tick %d, %s. %d more straight runs agreed.", played, c.LastTick, end, c.Repeats)
	if len(c.NeverRan) > 0 {
		text += "\nThese commands never ran successfully, so what they do was not checked: " + strings.Join(c.NeverRan, ", ") + "."
	}
	if len(c.NeverRan) > 0 || !c.Ended {
		text += "\nTo reach more of the game, check more ticks or a recording of real play."
	}
	return text
}

func (c *checker) noteCommands(summary core.Summary) {
	for _, command := range summary.Commands {
		if command.Err == nil {
			c.ran[command.Name] = true
		}
	}
}

func (c *checker) noteCoverage(straight *core.Simulation) {
	seen := &Coverage{
		LastTick: straight.Tick(), Seconds: float64(c.report.Ticks) / float64(c.setup.TickRate),
		Ended: straight.Ended(), NeverRan: []string{},
	}
	for _, command := range c.game.Commands {
		if !c.ran[command.Name] {
			seen.NeverRan = append(seen.NeverRan, command.Name)
		}
	}
	c.report.Coverage = seen
}

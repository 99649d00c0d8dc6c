//go:build !js

package commands

import (
	"encoding/json"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/tools/watch"
)

func TestANewBuildsBotLeavesASeatAloneWhileItsPageIsOnTheWay(t *testing.T) {
	input, orders, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	defer orders.Close()
	defer func(was *os.File) { os.Stdin = was }(os.Stdin)
	os.Stdin = input
	t.Setenv("LOCKSTEP_WATCHED", "1")
	plan := watch.Plan{Out: filepath.Join(t.TempDir(), "match"), Held: []int{0, 7}}
	if err := json.NewEncoder(orders).Encode(map[string]any{"Plan": plan}); err != nil {
		t.Fatal(err)
	}

	var turns [2]atomic.Int32
	game := tally.Game
	game.Bot = func(p *lockstep.Pilot[tally.World, tally.Input]) { turns[p.Seat].Add(1) }
	o := runLine(t.Context(), Program{Name: "game", Games: []lockstep.AnyGame{game}}, "demo --watch --players 2 --ticks 15")
	if o.status != 0 || turns[0].Load() != 0 || turns[1].Load() == 0 {
		t.Errorf("the bot had %d turns in the page's seat and %d in the other: %+v", turns[0].Load(), turns[1].Load(), o)
	}
}

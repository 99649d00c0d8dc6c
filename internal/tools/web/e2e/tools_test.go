//go:build !js

package e2e

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

func TestTheTimelineShowsACommandOnOneTickEverywhere(t *testing.T) {
	needBrowser(t)
	page := openTab(t, start(t, tally.Game, "timeline", "--no-open").url())
	page.untilText("#story", "5 ticks later")
	page.set("#speed", "100")
	page.click("#command-a")
	var ran [][]string
	page.until("the command on all three lanes", func() bool {
		ran = regexp.MustCompile(`command at tick (\d+)`).FindAllStringSubmatch(page.text("#events"), -1)
		return len(ran) == 3
	})
	if ran[0][1] != ran[1][1] || ran[1][1] != ran[2][1] {
		t.Errorf("the lanes ran it at %v", ran)
	}
	page.click("#corrupt")
	page.untilText("#events", "Client B: repaired")

	page.click("#predict")
	page.untilText("#story", "with prediction")
	page.click("#input-a")
	page.untilText("#events", "Client B: re-runs")
}

func (p *tab) tick() int {
	p.t.Helper()
	tick, _ := strconv.Atoi(p.eval("$('#tick').value"))
	return tick
}

func (p *tab) untilTick(tick int) {
	p.t.Helper()
	p.untilText("#sides", "tick "+strconv.Itoa(tick)+"\n")
}

func TestTheInspectorStepsThroughAReplayAndItsCorrections(t *testing.T) {
	needBrowser(t)
	game, file := duel.Game, filepath.Join(t.TempDir(), "match.replay")
	start(t, game, "sim", "duel", "--ticks", "400", "--rtt", "100ms", "--record", file, "--record-predictions").succeed()
	page := openTab(t, start(t, game, "inspect", file, "--no-open").url())
	page.untilText("#note", "A re-run agrees")

	page.set("#scrub", "300")
	page.untilTick(300)
	at300 := page.text("#sides code")
	page.untilText("#inputs", "Buttons:")
	page.click("#step")
	page.untilTick(301)
	page.hold("ArrowLeft")()
	page.untilTick(300)
	if again := page.text("#sides code"); again != at300 {
		t.Errorf("tick 300 has the hash %s going back, and %s going on", again, at300)
	}
	page.click("#play")
	page.untilTick(400)

	page.click(`[data-path="Fighters"] button`)
	page.untilText(`[data-path="Fighters[1]"]`, "[1]")
	page.set("#search", "fighters health")
	page.untilText("#tree", "Fighters[1].Health")

	page.click("#previous-correction")
	page.untilText("#sides", "as guessed")
	page.untilText("#inputs", "guessed")
}

func TestTheInspectorOpensADesyncReportOnItsWrongField(t *testing.T) {
	needBrowser(t)
	game, dir := horde.Game, t.TempDir()
	match := start(t, game, "sim", "horde", "--players", "2", "--ticks", "150", "--set", "agents=300", "--set", "prefill=true",
		"--fault", "2s,1,corrupt", "--desync-dir", dir, "--json")
	match.succeed()
	path := match.find(`"path": "([^"]+)"`)
	reports, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(reports) != 1 {
		t.Fatalf("the reports are %v, want one", reports)
	}
	page := openTab(t, start(t, game, "inspect", reports[0], "--no-open").url())
	page.untilText("#verdict", "states differ")
	bad := page.tick()
	if want := match.find(`"tick": (\d+)`); strconv.Itoa(bad) != want {
		t.Errorf("the page opens on tick %d, and the desync is on tick %s", bad, want)
	}
	page.untilText("#sides", "seat 1")
	page.untilText("#sides", "the server")
	page.click("#back")
	page.untilTick(bad - 1)
	page.click("#divergence")
	page.untilText("#differences", path)
	page.untilText("#tree tr.differs", path[:strings.IndexAny(path+".", ".[")])
	page.click("#differences button")
	page.until("the wrong value to be marked", func() bool { return page.text("#tree td.differs") != "" })
}

func TestTheLiveInspectorPausesEveryoneAndStepsOneTick(t *testing.T) {
	page := openTab(t, startDemo(t, tally.Game).url()+"inspect")
	page.until("the match to run", func() bool { return page.text("#inputs") != "" })
	page.click("#play")
	page.untilText("#play", "Resume")
	agreeOn := func() (tick int) {
		page.until("every peer to reach one tick", func() bool {
			tick = page.tick()
			return strings.Count(page.text("#sides"), "tick "+strconv.Itoa(tick)+"\n") == 4 && page.text("#verdict") == "states agree"
		})
		return tick
	}
	paused := agreeOn()
	page.click("#step")
	page.untilTick(paused + 1)
	if stepped := agreeOn(); stepped != paused+1 {
		t.Errorf("one step led from tick %d to %d", paused, stepped)
	}
	page.click("#play")
	page.until("the match to go on", func() bool { return page.tick() > paused+5 })
}

func TestTheLiveInspectorSaysThatAMatchHasEndedAndFollowsTheRematch(t *testing.T) {
	game := tally.Game
	game.Over = func(w *tally.World) bool { return w.Waves >= 2 }
	page := openTab(t, startDemo(t, game).url()+"inspect")
	// Matches go on following each other, so a slow page that misses one sees another.
	page.eval(`(window.shown = "", new MutationObserver(() => (shown +=
		[$("#title").textContent, $("#note").textContent, $("#play").disabled, $("#sides").children.length].join("|") + "\n"))
		.observe($("body"), {childList: true, characterData: true, subtree: true}))`)
	story := regexp.MustCompile(`tally · ended\|The match has ended.*\|true\|4\n(?s:.*)tally · live\|Peers are compared.*\|false\|4\n`)
	page.until("the end of one match, and then every peer of the next", func() bool { return story.MatchString(page.eval("shown")) })
}

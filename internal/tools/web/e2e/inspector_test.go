//go:build !js

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/broken"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/tools/tally"
)

// record runs sim, whose verdict does not matter, and returns its output.
func record(t *testing.T, game lockstep.AnyGame, flags ...string) *command {
	t.Helper()
	needBrowser(t)
	c := start(t, game, append([]string{"sim", game.Untyped().Name}, flags...)...)
	<-c.done
	return c
}

func inspect(t *testing.T, game lockstep.AnyGame, args ...string) *tab {
	t.Helper()
	return openTab(t, start(t, game, append([]string{"inspect", "--no-open"}, args...)...).url())
}

// search replaces the query by typing.
func (p *tab) search(query string) {
	p.t.Helper()
	p.eval("$('#search').value = ''")
	p.typeInto("#search", query)
}

// rowText waits for the tree to list a path, and returns its values.
func (p *tab) rowText(path string) string {
	p.t.Helper()
	row := fmt.Sprintf("#tree [data-path=%q]", path)
	p.until("a row for "+path, func() bool { return p.text(row) != "" })
	return p.eval("[...$(%q).cells].slice(1).map((cell) => cell.textContent).join(' ')", row)
}

// press sends a key as a keyboard does, with the text that makes Space press a button.
func (p *tab) press(code, text string, modifiers int64) {
	p.t.Helper()
	key := map[string]int64{"Space": 32, "ArrowRight": 39, "Tab": 9}[code]
	name := map[string]string{"Space": " ", "ArrowRight": "ArrowRight", "Tab": "Tab"}[code]
	for _, what := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		event := input.DispatchKeyEventParams{Type: what, Code: code, Key: name, Text: text, WindowsVirtualKeyCode: key, Modifiers: modifiers}
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event)
		p.check(err)
	}
}

// atEverySize takes a picture on a desktop and on a phone both ways up, where the page must be no wider than the screen.
func (p *tab) atEverySize(name string, scrollTo ...string) {
	p.t.Helper()
	if *pictures == "" {
		scrollTo = nil
	}
	for _, size := range []screen{phoneUpright, phoneOnSide, desktop} {
		p.resize(size)
		for i, selector := range append([]string{".bar"}, scrollTo...) {
			p.eval("($('main').scrollTop = 0, $(%q).scrollIntoView(), new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))", selector)
			if *pictures != "" && (i == 0 || size.width < 1000) {
				p.screenshot(fmt.Sprintf("%s-%d-%d", name, size.width, i))
			}
		}
		p.checkLayout()
		if wide := p.eval("Math.max(document.documentElement.scrollWidth, $('main').scrollWidth) > innerWidth"); wide != "false" {
			p.t.Errorf("%s scrolls sideways at %v", name, size)
		}
	}
}

func TestTheTreeAndTheSearchCoverEverySide(t *testing.T) { inBothBrowsers(t, findAOneSidedValue) }

func findAOneSidedValue(t *testing.T, open opener) {
	dir := t.TempDir()
	record(t, broken.Game, "--set", "plant=order", "--ticks", "300", "--desync-dir", dir)
	reports, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(reports) == 0 {
		t.Fatal("the broken game did not desync")
	}
	page := open(t, start(t, broken.Game, "inspect", "--no-open", reports[0]).url(), smallWindow)
	page.untilText("#differences", "and absent on the server")
	lines := strings.Split(page.text("#differences"), "\n")
	oneSided := regexp.MustCompile(`^(Nuggets\[\d+\])\s+is (\d+) on (seat \d) and absent on the server`)
	for i, line := range lines {
		found := oneSided.FindStringSubmatch(line)
		if found == nil {
			continue
		}
		page.click(`[data-path="Nuggets"] button`)
		if got := page.rowText(found[1]); !strings.HasPrefix(got, "absent "+found[2]) {
			t.Errorf("the tree has %q for %q", got, line)
		}
		page.click(fmt.Sprintf("#differences li:nth-child(%d) button", i+1))
		page.until("the search to list that nugget alone", func() bool { return page.eval("$('#tree tbody').rows.length") == "1" })
		page.rowText(found[1])
		page.atEverySize("inspector-report", ".states")
		// Only the side that went wrong has this value.
		page.search(found[1] + " " + found[2] + " nug")
		page.rowText(found[1])
		return
	}
	t.Fatalf("no nugget is on the wrong side alone: %q", lines)
}

func TestCorrectionsOfTwoRecordingsCanBeSteppedThrough(t *testing.T) {
	a, b := filepath.Join(t.TempDir(), "a.replay"), filepath.Join(t.TempDir(), "b.replay")
	for _, file := range []string{a, b} {
		record(t, duel.Game, "--ticks", "200", "--rtt", "100ms", "--record", file, "--record-predictions")
	}
	page := inspect(t, duel.Game, a, b)
	page.untilText("#note", "agree on every tick")
	for _, file := range []string{"a.replay", "b.replay"} {
		page.click("#next-correction")
		page.untilText("#correction", "of "+file)
		page.untilText("#sides", "as guessed")
	}
	page.atEverySize("inspector-correction")
	page.click("#leave-correction")
	page.untilText("#sides", "b.replay")
	if problem := page.text("#problem"); problem != "" {
		t.Error(problem)
	}
}

func TestTheRecordingOfARepairedPeerSaysSoAndOpensOnItsDesync(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	match := record(t, tally.Game, "--ticks", "700", "--fault", "5s,1,corrupt", "--record", file, "--record-predictions")
	bad, _ := strconv.Atoi(match.find(`desync on tick (\d+)`))
	page := inspect(t, tally.Game, file)
	page.untilText("#note", fmt.Sprintf("desynced on tick %d, and was repaired", bad))
	page.untilTick(bad)
	page.click("#back")
	page.untilTick(bad - 1)
	if verdict, note := page.text("#verdict"), page.text("#note"); verdict != "" || strings.Contains(note, "this build") {
		t.Errorf("before the desync the page says %q, under %q", verdict, note)
	}
	page.click("#divergence")
	page.untilTick(bad)
	page.untilText("#verdict", "states differ")
	page.untilText("#lost", "another hash")
	page.screenshot("inspector-repaired")
}

func TestTwoDesyncReportsShowTheirDivergedStates(t *testing.T) {
	dir := t.TempDir()
	record(t, tally.Game, "--players", "4", "--ticks", "400", "--fault", "2s,1,corrupt", "--fault", "8s,2,corrupt", "--desync-dir", dir)
	first, _ := filepath.Glob(filepath.Join(dir, "*seat1*"))
	second, _ := filepath.Glob(filepath.Join(dir, "*seat2*"))
	if len(first) != 1 || len(second) != 1 {
		t.Fatalf("the reports are %v and %v", first, second)
	}
	for _, flags := range [][]string{nil, {"--stored"}} {
		page := inspect(t, tally.Game, append(flags, second[0], first[0])...)
		for _, seat := range []string{"seat 1", "seat 2"} {
			page.untilText("#differences", "on "+seat)
			page.untilText("#verdict", "states differ")
			page.untilText("#note", fmt.Sprintf("%s and the server first differ on tick %d.", seat, page.tick()))
			if seat == "seat 1" {
				page.click("#next-divergence")
			}
		}
		page.close()
	}
}

func TestSearchAndKeysHoldUpInALargeState(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	record(t, horde.Game, "--players", "1", "--ticks", "900", "--set", "agents=300", "--set", "prefill=true", "--record", file)
	page := inspect(t, horde.Game, file)
	page.untilText("#note", "A re-run agrees")
	rows := func() string { return page.eval("$('#tree').querySelectorAll('[data-path]').length") }

	page.click("#step")
	page.untilTick(1)
	page.press("ArrowRight", "", int64(chromedp.ModifierShift))
	page.untilTick(11)
	page.search("zombies [1")
	page.untilText("#tree", "Only the first 200 matches")
	page.click("#tree .remark button")
	page.until("more matches", func() bool { n, _ := strconv.Atoi(rows()); return n > 200 })

	// A row of the JSON is known by its position, and one of the tree by its id.
	state := start(t, horde.Game, "replay", "state", file, "--tick", "11")
	state.succeed()
	var printed struct{ Zombies map[string]any }
	page.check(json.Unmarshal([]byte(state.text()), &printed))
	path, value := firstColumn("Zombies", printed.Zombies)
	page.search(path)
	page.until(fmt.Sprintf("%s to be %v", path, value), func() bool {
		return page.eval("$('#tree small')?.closest('tr').cells[1].textContent") == fmt.Sprint(value)
	})

	page.search("clock")
	page.until("the clock alone", func() bool { return rows() == "1" })
	clock := page.rowText("Clock")
	page.click("#back")
	page.untilTick(10)
	page.press("Space", " ", 0)
	page.untilText("#play", "Pause")
	page.until("the clock to run", func() bool { return page.tick() > 20 && page.rowText("Clock") != clock })
	if rows() != "1" {
		t.Errorf("playing dropped the search:\n%s", page.text("#tree"))
	}
	page.press("Space", " ", 0)
	page.untilText("#play", "Play")

	page.click("#scrub")
	page.until("the middle of the match", func() bool { return page.tick() > 400 && page.tick() < 500 })
	middle := page.tick()
	page.press("ArrowRight", "", int64(chromedp.ModifierShift))
	page.untilTick(middle + 10)
	page.press("Space", " ", 0)
	page.untilText("#play", "Pause")
}

// firstColumn returns the path to row 7 of a column named Health, wherever it is, and its value.
func firstColumn(path string, object map[string]any) (string, any) {
	for name, value := range object {
		if rows, ok := value.([]any); ok && name == "Health" {
			return path + ".Health[7]", rows[7]
		}
		if inner, ok := value.(map[string]any); ok {
			if found, value := firstColumn(path+"."+name, inner); found != "" {
				return found, value
			}
		}
	}
	return "", nil
}

func TestEveryPlayersColumnIsInViewAt1280Pixels(t *testing.T) {
	page := openTab(t, startDemo(t, horde.Game, "--players", "4", "--set", "agents=50").url()+"inspect")
	page.resize(desktop)
	page.untilText("#tree thead", "seat 3")
	page.click("#play")
	page.untilText("#verdict", "states agree")
	page.click(`[data-path="Players"] button`)
	page.click(`[data-path="Players[0]"] button`)
	page.until("a player's fields", func() bool { return page.text(`[data-path^="Players[0]."]`) != "" })
	if right := page.eval("Math.round($('#tree th:last-child').getBoundingClientRect().right) <= innerWidth"); right != "true" {
		t.Error("the last player's column is off the screen")
	}
	page.atEverySize("inspector-live", ".states")
}

//go:build !js

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/starter"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/profile"
)

// A watchedGame is a game that new wrote, under demo --watch, with a page open on it.
type watchedGame struct {
	*tab
	command *command
	dir     string
	builds  int
}

func watchNewGame(t *testing.T, flags ...string) *watchedGame {
	t.Helper()
	needBrowser(t)
	if runtime.GOOS == "windows" {
		t.Skip("the test interrupts a process")
	}
	dir := filepath.Join(t.TempDir(), "game")
	if err := starter.Write(dir, starter.FindLibrary()); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOWORK", "off")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", "game.exe", ".")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	ctx, interrupt := context.WithCancel(context.Background())
	c := &command{t: t, interrupt: interrupt, done: make(chan struct{})}
	process := exec.CommandContext(ctx, filepath.Join(dir, "game.exe"), append([]string{"demo", "--watch", "--no-open", "--seed", "1"}, flags...)...)
	process.Dir, process.Stdout, process.Stderr, process.WaitDelay = dir, c, c, patience
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(c.done)
		_ = process.Wait()
		c.status = process.ProcessState.ExitCode()
	}()
	t.Cleanup(func() {
		interrupt()
		<-c.done
		if t.Failed() {
			t.Log(c.text())
		}
	})
	return &watchedGame{openTab(t, c.url()).untilPlaying(), c, dir, 1}
}

// edit replaces pairs of texts in main.go, and saves it as many editors do, under another name first.
func (g *watchedGame) edit(pairs ...string) {
	g.t.Helper()
	path := filepath.Join(g.dir, "main.go")
	source, err := os.ReadFile(path)
	g.check(err)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(string(source), pairs[i]) {
			g.t.Fatalf("main.go has no %q", pairs[i])
		}
	}
	g.check(os.WriteFile(path+"~", []byte(strings.NewReplacer(pairs...).Replace(string(source))), 0o666))
	g.check(os.Rename(path+"~", path))
}

// reload edits the game, and waits for the new build. It returns the tick at which that took over.
func (g *watchedGame) reload(pairs ...string) (tick int) {
	g.t.Helper()
	g.edit(pairs...)
	g.builds++
	tick, _ = strconv.Atoi(g.command.find(fmt.Sprintf(`build %d plays on from tick (\d+)`, g.builds)))
	g.untilText("#watch-state", fmt.Sprint("build ", g.builds))
	return tick
}

var firstNumber = regexp.MustCompile(`\d[\d,]*`)

func (p *tab) numberIn(selector string) int {
	p.t.Helper()
	n, _ := strconv.Atoi(strings.ReplaceAll(firstNumber.FindString(p.text(selector)), ",", ""))
	return n
}

func (g *watchedGame) shownTick() int { return g.numberIn("#pacing-figures dd") }

// untilInSync waits for the peers to have compared their hashes of a tick.
func (g *watchedGame) untilInSync(tick int) {
	g.t.Helper()
	g.until(fmt.Sprint("the peers to agree on tick ", tick), func() bool { return g.numberIn("#verdict") >= tick })
	if events := g.text("#events"); strings.Contains(events, "out of sync") || strings.Contains(events, "repaired") {
		g.t.Fatalf("there was a desync:\n%s", events)
	}
}

// shown returns the numbers after a label in the game's scores, by seat.
func (g *watchedGame) shown(label string) (bySeat [2]int) {
	g.t.Helper()
	var found [][]string
	g.until(label+" in the scores", func() bool {
		found = regexp.MustCompile(label+`\s*(\d+)`).FindAllStringSubmatch(g.text(".hud"), -1)
		return len(found) == 2
	})
	for seat := range bySeat {
		bySeat[seat], _ = strconv.Atoi(found[seat][1])
	}
	return bySeat
}

const (
	scoreLabel   = `Player \d\s+`
	startingPace = "speed         = 90"
	noPace       = "speed         = 0"
	scoreText    = "fmt.Sprint(p.Score)"
)

func TestAChangedConstantAndAnAddedFieldShowInTheRunningMatch(t *testing.T) {
	game := watchNewGame(t, "--rtt", "60ms")
	game.eval("window.sameDocument = true")
	game.until("the bot to score", func() bool { return game.shown(scoreLabel)[1] > 1 })
	before := game.numberIn("#verdict")

	stoppedAt := game.reload(startingPace, noPace)
	if stoppedAt < before {
		t.Errorf("the new build began on tick %d, and the old one had reached %d", stoppedAt, before)
	}
	game.untilInSync(stoppedAt + 30)
	scores := game.shown(scoreLabel)

	game.edit("p.Score++", "p.Score += missing")
	game.untilText("#watch-problem", "undefined: missing")
	if *pictures != "" {
		game.atEverySize("watch-error")
		game.resize(smallWindow)
	}
	game.untilInSync(game.shownTick() + 120)

	addedAt := game.reload("p.Score += missing", "p.Score++", "\tAt    Point\n", "\tAge int\n\tAt Point\n",
		"p := &w.Players[seat]\n", "p := &w.Players[seat]\np.Age++\n", scoreText, `fmt.Sprint(p.Score, " age ", p.Age)`)
	game.untilText("#watch-notes", "Players[].Age: is new")
	game.untilInSync(addedAt + 60)
	game.screenshot("watch-field")
	if age := game.shown("age")[0]; age < 30 || age > game.shownTick()-addedAt+60 {
		t.Errorf("the field counts %d ticks, from tick %d to %d", age, addedAt, game.shownTick())
	}
	if now := game.shown(scoreLabel); scores[1] < 2 || now != scores {
		t.Errorf("with no speed since tick %d, the scores went from %v to %v", stoppedAt, scores, now)
	}
	if game.text("#watch-problem") != "" || game.eval("window.sameDocument") != "true" || !strings.Contains(game.text("#title"), "seat 0") {
		t.Errorf("the page is not as it was:\n%s", game.text("body"))
	}
	game.command.interrupt()
	game.command.succeed()
	game.command.find(`(: consistent after)`)
}

func TestF8ReplaysTheLastInputsUnderTheNewCode(t *testing.T) {
	if !*full {
		t.Skip("it plays in real time; use -full")
	}
	game := watchNewGame(t)
	stoppedAt := game.reload(startingPace, noPace, scoreText, `fmt.Sprint(p.Score, " x ", p.At.X)`)
	game.untilInSync(stoppedAt + 11*60 - 240) // so that F8 goes back to a tick of this build
	start := game.shown("x")[0]
	release := game.hold("KeyA")
	game.untilInSync(game.shownTick() + 240)
	release()
	game.untilInSync(game.shownTick() + 30)
	game.hold("F8")()
	game.untilText("#watch-state", "replaying")
	game.screenshot("watch-replay")
	game.untilText("#watch-state", "build 2")
	if x := game.shown("x")[0]; x != start {
		t.Fatalf("under the same code the replay led from %d to %d", start, x)
	}

	// The key has long been up, so only the replay can move the runner.
	game.untilInSync(game.reload(noPace, startingPace) + 30)
	if x := game.shown("x")[0]; x != start {
		t.Fatalf("with no key down the runner went from %d to %d", start, x)
	}
	game.click("#watch-repeat")
	game.untilText("#watch-state", "replaying")
	game.untilText("#watch-state", "build 3")
	game.untilInSync(game.shownTick() + 30)
	if x := game.shown("x")[0]; x != 350 || start == 350 {
		t.Errorf("the replay led from %d to %d, and not to the left wall", start, x)
	}

	// A key that is down stays down.
	release = game.hold("KeyD")
	game.until("the right wall", func() bool { return game.shown("x")[0] == 16000-350 })
	game.reload("16000, 9000", "20000, 9000")
	game.until("the new right wall", func() bool { return game.shown("x")[0] == 20000-350 })
	release()
}

func TestTheMatchOutlastsBuildsThatPanicOrHang(t *testing.T) {
	if !*full {
		t.Skip("it builds many times; use -full")
	}
	game := watchNewGame(t)
	game.untilInSync(60)
	const step, draw, main = "\tfor seat, input := range f.Inputs {", "\tgold, middle :=", "func main() {"
	reached := game.numberIn("#verdict")
	goesOn := func(tick int) {
		t.Helper()
		if tick < reached {
			t.Fatalf("play went back from tick %d to %d", reached, tick)
		}
		game.untilInSync(tick + 30)
		reached = tick + 30
	}

	game.edit(main, `func init() { panic("at the start") }`+"\n"+main)
	game.builds++
	game.untilText("#watch-problem", "at the start")
	goesOn(game.shownTick())

	for _, planted := range [][3]string{
		{step, `if f.Tick%100 == 0 { panic("in a step") }`, "main.go:"},
		{draw, `if sight.Tick%100 > 80 { panic("in a picture") }`, "in a picture"},
	} {
		game.edit(`panic("at the start")`, `_ = "at the start"; _ = 0; if false { panic("at the start") }`, planted[0], planted[1]+"\n"+planted[0])
		game.builds++
		game.untilText("#watch-state", "stopped")
		game.untilText("#watch-problem", planted[2])
		game.screenshot("watch-panic")
		goesOn(game.reload(planted[1], ""))
	}

	const hang = "for f.Tick%100 == 0 {}"
	game.reload(step, hang+"\n"+step)
	game.until("the tick before the loop", func() bool { return game.shownTick()%100 > 85 })
	goesOn(game.reload(hang, ""))

	game.click("#pause")
	game.untilText("#notice", "Paused")
	pausedAt := game.reload(startingPace, noPace)
	game.until("the new build to pause", func() bool {
		return strings.Count(game.text("#events"), "paused") >= 2 && game.text("#notice-title") == "Paused"
	})
	game.click("#watch-restart")
	game.until("a new match", func() bool { return game.shownTick() < pausedAt && game.text("#notice") == "" })
}

func TestTheMatchOutlastsAStackOverflow(t *testing.T) {
	if !*full {
		t.Skip("it plays in real time; use -full")
	}
	game := watchNewGame(t)
	const step, main = "\tfor seat, input := range f.Inputs {", "func main() {"
	const overflow = "if age++; age > 2000 { debug.SetMaxStack(1 << 20); endless() }"
	began := game.reload("import (", `import ( "runtime/debug"`, step, overflow+"\n"+step,
		main, "var age, _ = 0, debug.Stack\nfunc endless() int { return endless() + 1 }\n"+main)
	game.untilText("#watch-problem", "stack overflow")
	reached := game.numberIn("#verdict")
	tick := game.reload(overflow, "")
	t.Logf("the build began on tick %d and reached %d; the next goes on from %d", began, reached, tick)
	if tick <= began || tick < reached-120 {
		t.Error("play went too far back")
	}
	game.untilInSync(tick + 30)
}

func TestThePanelNamesASlowSectionAndTheCommandThatRepeatsASlowTick(t *testing.T) {
	needBrowser(t) // first, as it outlasts the folder
	t.Setenv("TMPDIR", t.TempDir())
	game := tally.Game
	game.Step = func(w *tally.World, f *lockstep.Frame[tally.Input]) {
		tally.Game.Step(w, f)
		section := profile.Begin("steady")
		time.Sleep(time.Millisecond)
		if f.Tick%20 == 0 {
			section = section.Next("sudden")
			time.Sleep(25 * time.Millisecond)
		}
		section.End()
	}
	page := openTab(t, startDemo(t, game).url())
	page.click("#toggle-profile")
	page.untilText(`#profile [data-path="step/steady"]`, "steady")
	page.untilText("#profile", "Rollbacks take")
	page.untilText("#profile li", "in step/sudden")
	page.click("#toggle-profile")
	page.untilText("#toggle-profile", "Start")
	page.middleOf("#profile li")
	page.screenshot("profiler")
	tick, line := page.numberIn("#profile li b"), strings.Fields(page.text("#profile li code"))
	page.until("the command to repeat the tick", func() bool {
		again := start(t, game, line[1:]...)
		<-again.done
		return strings.Contains(again.text(), fmt.Sprintf("tick %d, run", tick)) && strings.Contains(again.text(), "  sudden")
	})
}

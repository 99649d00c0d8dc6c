//go:build !js

package e2e

import (
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/examples/racer"
	"github.com/lockstep/lockstep/examples/skirmish"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/kit/fixed"
)

// lowQuality spares the software renderer.
const lowQuality = "?quality=low"

// middle is that of the stage, beside the open panel.
var middle = point{(width - 304) / 2, (height + 42) / 2}

func startDemo(t *testing.T, game lockstep.AnyGame, flags ...string) *command {
	t.Helper()
	needBrowser(t)
	return start(t, game, append([]string{"demo", "--no-open", "--players", "2", "--seed", "1"}, flags...)...)
}

func (p *tab) untilPlaying() *tab {
	p.t.Helper()
	p.until("play to begin", func() bool { return p.eval("$('#notice').dataset.phase") == "playing" && p.text(".hud") != "" })
	if excuse := p.text(".no-webgl"); excuse != "" {
		p.t.Fatal(excuse)
	}
	return p
}

func TestHordeIsPlayedByKeysMouseTouchAndGamepad(t *testing.T) { inBothBrowsers(t, playHorde) }

func playHorde(t *testing.T, open opener) {
	game, velocity := probed(horde.Game, func(w *horde.World) fixed.Vec2 { return w.Players[0].Body.Velocity })
	demo := startDemo(t, game, "--set", "agents=1")
	page := open(t, demo.url()+lowQuality, tablet).untilPlaying()
	steer := func(how string, moving func(fixed.Vec2) bool, release func()) {
		t.Helper()
		page.until("the avatar to follow "+how, func() bool { return moving(velocity.get()) })
		release()
		page.until("the avatar to stop after "+how, func() bool { return velocity.get() == fixed.Vec2{} })
	}
	steer("the D key", func(v fixed.Vec2) bool { return v.X > 0 && v.Y == 0 }, page.hold("KeyD"))

	left := point{middle.x - 120, middle.y}
	page.mouse(chromedp.MousePressed, input.MouseButtonLeft, left)
	steer("the mouse", func(v fixed.Vec2) bool { return v.X < 0 }, func() { page.mouse(chromedp.MouseReleased, input.MouseButtonLeft, left) })

	steer("a finger", func(v fixed.Vec2) bool { return v.Y < 0 }, page.swipe(left, point{left.x, left.y - 60}))

	// The protocol has no gamepad to emulate, so the page is handed one, after a device that it must ignore.
	tilt := func(y int) {
		page.eval("navigator.getGamepads = () => [{connected: true, mapping: '', axes: [1, 1]}, {connected: true, mapping: 'standard', axes: [0, %d], buttons: []}]", y)
	}
	tilt(1)
	steer("a gamepad", func(v fixed.Vec2) bool { return v.Y > 4*v.X.Abs() }, func() { tilt(0) })

	// macOS sends no release for a key that is let go while Cmd is down.
	defer page.hold("KeyA")()
	steer("a key that Cmd has hidden", func(v fixed.Vec2) bool { return v.X < 0 }, page.hold("MetaLeft"))
}

func TestDuelIsPlayedByKeysAndMouse(t *testing.T) {
	type seen struct {
		fighting bool
		x        fixed.Num
	}
	watched, fired := everHolds(duel.Game, func(w *duel.World) bool { return w.Shots[0].Facing != 0 })
	game, fighter := probed(watched, func(w *duel.World) seen {
		return seen{w.Phase == duel.Fight, w.Fighters[0].Pos.X}
	})
	page := openTab(t, startDemo(t, game).url()+lowQuality).untilPlaying()
	page.until("the fight", func() bool { return fighter.get().fighting })
	from := fighter.get().x
	release := page.hold("KeyD")
	page.until("the fighter to walk right", func() bool { return fighter.get().x > from })
	release()
	page.until("a click to fire a shot", func() bool {
		page.drag(input.MouseButtonRight, middle, middle) // again, as a click is void while the seat is absent
		return fired.Load()
	})
}

func TestSkirmishIsPlayedBySelectionBoxOrdersAndKeys(t *testing.T) {
	type seen struct{ fleeing, training bool }
	look := func(w *skirmish.World) (s seen) {
		columns := w.Things.Columns()
		for row := range w.Things.Query(&columns.Owner).All() {
			if columns.Owner.Get(row) == 0 {
				s.fleeing = s.fleeing || columns.Order.Get(row).Flee
				s.training = s.training || columns.Factory.Get(row).Squads > 0
			}
		}
		return s
	}
	game, fled := everHolds(skirmish.Game, func(w *skirmish.World) bool { return look(w).fleeing })
	game, trained := everHolds(game, func(w *skirmish.World) bool { return look(w).training })
	game.Bot = nil
	page := openTab(t, startDemo(t, game).url()+lowQuality).untilPlaying()
	if fled.Load() || trained.Load() {
		t.Fatal("the units act before any order")
	}
	page.drag(input.MouseButtonLeft, point{4, 50}, point{2*middle.x - 4, height - 4})
	corner := point{middle.x + 100, middle.y + 60}
	page.shift = true // an order to flee, which workers never give themselves
	page.drag(input.MouseButtonRight, corner, corner)
	page.until("the selected units to obey", fled.Load)
	page.hold("Digit1")()
	page.until("the base to train", trained.Load)
}

func TestRacerIsPlayedByKeysAndTouch(t *testing.T) {
	// By then the car may have hit a wall, so the brake is seen in what Step is given.
	var braked atomic.Bool
	watched := racer.Game
	watched.Step = func(w *racer.World, f *lockstep.Frame[racer.Input]) {
		w.Step(f)
		if f.Inputs[0].Pedal < 0 {
			braked.Store(true)
		}
	}
	game, car := probed(watched, func(w *racer.World) racer.Car { return w.Cars[0] })
	page := openTab(t, startDemo(t, game).url()+lowQuality, chromedp.EmulateTouch).untilPlaying()
	release := page.hold("ArrowUp")
	from := car.get().Progress
	page.until("the car to drive on", func() bool { return car.get().Progress > from+fixed.One })
	release()

	page.swipe(middle, middle)() // the first touch brings up the buttons
	brake := page.middleOf(".touch-button")
	lift := page.swipe(brake, brake)
	page.until("the touch button to brake", braked.Load)
	lift()
}

func TestThePanelBreaksTheNetworkAndShowsTheRepair(t *testing.T) { inBothBrowsers(t, breakTheNetwork) }

func breakTheNetwork(t *testing.T, open opener) {
	demo := startDemo(t, tally.Game)
	page := open(t, demo.url()+lowQuality, smallWindow)
	page.untilText("#verdict", "in sync at")

	page.set("#rtt", "200")
	page.until("the round trip to rise", func() bool {
		ms, _ := strconv.Atoi(strings.TrimSuffix(page.text(".plot b"), " ms"))
		return ms > 120
	})
	page.set("#rtt", "0")

	page.click("#corrupt")
	page.untilText("#events", "seat 0 is out of sync")
	page.untilText("#events", "repaired")
	page.untilText("#corrupted", "corrupted ")
	_, field, _ := strings.Cut(page.text("#corrupted"), "corrupted ")
	page.untilText("#verdict", "in sync at")

	page.click("#cut")
	page.untilText("#events", "disconnected")
	page.until("play to go on", func() bool { return page.text("#notice") == "" && page.text("#pacing") == "steady" })

	page.untilText("#desync", field+" is ") // although newer events have pushed it out of the list's view

	page.click("#pause")
	page.untilText("#notice", "Paused")
	page.click("#notice-action")
	page.until("the pause to end", func() bool { return page.text("#notice") == "" })

	demo.interrupt()
	page.untilText("#notice", "The match has ended")
	demo.succeed()
}

func TestADemoOfDuelEndsAndIsFollowedByARematch(t *testing.T) {
	// Here the first shot wins the set.
	game := duel.Game
	game.Bot = nil
	game.Step = func(w *duel.World, f *lockstep.Frame[duel.Input]) {
		w.Step(f)
		if w.Phase == duel.Fight && w.Shots[0].Facing != 0 {
			w.Fighters[0].Wins, w.Fighters[1].Health, w.TicksLeft = 2, 1, 1
		}
	}
	demo := startDemo(t, game)
	page := openTab(t, demo.url()+lowQuality).untilPlaying()
	page.eval(`(window.shown = "", new MutationObserver(() => (shown += $("#notice-title").textContent + $(".hud-banner").textContent))
		.observe($(".screen"), {childList: true, subtree: true}))`)
	page.until("the end", func() bool {
		page.hold("KeyK")()
		return strings.Contains(page.eval("shown"), "The match has endedPlayer 1 takes the set")
	})
	page.untilPlaying().untilText(".score.own", "○○○")
	demo.interrupt()
	demo.succeed()
}

func TestEachTabIsAPlayerUntilTheSeatsRunOut(t *testing.T) {
	url := startDemo(t, tally.Game).url() + lowQuality
	first := openTab(t, url)
	first.untilText("#title", "seat 0")
	openTab(t, url).untilText("#title", "seat 1")
	third := openTab(t, url)
	third.untilText("#notice", "all 2 seats")

	first.close()
	third.until("the closed tab's seat", func() bool {
		if third.text("#notice-action") == "Try again" {
			third.do(chromedp.Reload())
		}
		return strings.Contains(third.text("#title"), "seat 0")
	})
}

func TestJoinOpenPlaysInTheBrowserAndShowsNamesAsText(t *testing.T) {
	needBrowser(t)
	const name = "<img src=x><b>Ann</b>"
	game := horde.Game
	server := start(t, game, "serve", "horde", "--players", "1", "--set", "agents=1")
	invite := server.find(`(lockstep://[^'\s]+)'`)
	guest := start(t, game, "join", invite, "--open", "--no-open", "--name", name, "--token-file", t.TempDir()+"/token")
	page := openTab(t, guest.url()+lowQuality).untilPlaying()
	page.untilText(".score.own .name", name)
	if page.text("#faults") != "" {
		t.Error("the panel offers faults outside the demo")
	}
}

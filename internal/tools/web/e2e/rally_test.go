//go:build !js

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/rally"
	"github.com/lockstep/lockstep/view"
)

// The test drives with the keys, and the game's bot only tells it which to press.
// It goes a fifth of a lap, or with -full a whole one.
func TestRallyIsDrivenByKeysAndTouch(t *testing.T) {
	type seen struct {
		advice, input rally.Input
		car           rally.Car
		nodes         int
	}
	var driver probe[seen]
	game := rally.Game
	game.Controls = func(p *lockstep.Pilot[rally.World, rally.Input], d *view.Device) {
		driver.mu.Lock()
		defer driver.mu.Unlock()
		p.Input = driver.value.advice
		rally.Game.Bot(p)
		advice := p.Input
		rally.Game.Controls(p, d)
		driver.value = seen{advice, p.Input, p.State.Cars[p.Seat], len(p.State.Track.Get().Nodes)}
	}
	game.Bot = nil
	page := openTab(t, startDemo(t, game).url()+lowQuality, chromedp.EmulateTouch).untilPlaying()

	held := map[string]func(){}
	press := func(input rally.Input) {
		for key, down := range map[string]bool{
			"ArrowUp": input.Pedal > 0, "ArrowDown": input.Pedal < 0, "ArrowLeft": input.Steer < -2, "ArrowRight": input.Steer > 2,
		} {
			switch release := held[key]; {
			case down && release == nil:
				held[key] = page.hold(key)
			case !down && release != nil:
				release()
				delete(held, key)
			}
		}
	}
	for fifth := 1; fifth == 1 || *full && fifth <= 5; fifth++ {
		page.until("the car to go on round the circuit", func() bool {
			now := driver.get()
			press(now.advice)
			return now.nodes > 0 && now.car.Node > now.nodes*fifth/5
		})
	}
	press(rally.Input{})
	page.screenshot("rally")
	page.tour("rally", tablet)
	car := driver.get().car
	t.Logf("a lap of %d ticks, with %d jumps and %d rescues", car.LastLap, car.Jumps, car.Rescues)

	lift := page.swipe(middle, point{middle.x - 60, middle.y})
	page.until("a finger to steer left", func() bool { return driver.get().input.Steer == -rally.FullLock })
	lift()
	pedal := page.middleOf(".touch-button")
	defer page.swipe(pedal, pedal)()
	page.until("the touch button to accelerate", func() bool { return driver.get().input.Pedal > 0 })
}

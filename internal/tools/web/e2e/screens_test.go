//go:build !js

package e2e

import (
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/duel"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/examples/racer"
	"github.com/lockstep/lockstep/examples/skirmish"
)

// tour checks and photographs the page as it is on a desktop and on a phone, both ways up, and then
// returns to a screen. It does so only with -pictures, and only in Chromium, which can pose as a phone.
func (p *tab) tour(name string, back screen) {
	p.t.Helper()
	if *pictures == "" || p.ctx == nil {
		return
	}
	if p.eval("$('canvas.space') !== null") == "true" {
		p.set("#quality", "medium") // for the shadows
		defer p.set("#quality", "low")
	}
	for i, on := range []screen{desktop, phoneUpright, phoneOnSide} {
		p.resize(on)
		p.eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))))")
		p.checkLayout()
		p.screenshot(name + []string{"-desktop", "-upright", "-sideways"}[i])
	}
	p.resize(back)
}

// The tests of the 3D examples take their own tours.
func TestEveryFlatExampleFitsEveryScreen(t *testing.T) {
	if *pictures == "" {
		t.Skip("runs with -pictures")
	}
	for _, example := range []struct {
		game  lockstep.AnyGame
		flags []string
	}{
		{duel.Game, nil},
		{horde.Game, []string{"--set", "agents=300", "--players", "4"}},
		{skirmish.Game, nil},
		{racer.Game, []string{"--players", "4"}},
	} {
		name := example.game.Untyped().Name
		t.Run(name, func(t *testing.T) {
			demo := startDemo(t, example.game, example.flags...)
			page := openInChromium(t, demo.url()+lowQuality, smallWindow).untilPlaying()
			page.tour(name, phoneUpright)
		})
	}
}

package horde

import (
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

func TestOwnAvatarIsDrawnWhereItsPendingInputsWillTakeIt(t *testing.T) {
	m := alone(t, 30)
	// The path ends with a dash along the keep's wall.
	pending := slices.Concat(slices.Repeat([]Input{{Heading: 30}}, 50), slices.Repeat([]Input{{Heading: 1, Dash: true}}, 12))
	before := m.Hash()
	var scene view.Scene
	draw(&sight{State: m.State(), TickRate: 30, PendingInputs: slices.Values(pending), Memory: new(lockstep.Memory)}, &scene)
	if m.Hash() != before {
		t.Error("drawing changed the state")
	}
	for _, input := range pending {
		m.SetInput(0, input)
		m.run(1)
	}
	avatar := scene.Shapes[slices.IndexFunc(scene.Shapes, func(s view.Shape) bool { return s.Style&view.Selected != 0 })]
	if want := toView(m.player().Body.Position); avatar.Pos != want || scene.Camera.Center != want {
		t.Errorf("drawn at %v with the camera at %v; it got to %v", avatar.Pos, scene.Camera.Center, want)
	}
}

func TestPicturesShowTheHordeAndItsEffects(t *testing.T) {
	m := withBots(t, 2, "agents=1500", "prefill=true")
	var scene view.Scene
	bursts := map[view.BurstKind]bool{}
	for range 150 {
		m.run(1)
		for _, seat := range []lockstep.Seat{lockstep.NoSeat, 1} {
			scene.Reset()
			m.Draw(seat, &scene)
		}
		for _, burst := range scene.Bursts {
			bursts[burst.Kind] = true
		}
	}
	creatures := slices.DeleteFunc(scene.Shapes, func(s view.Shape) bool { return s.Kind != view.Creature })
	if len(creatures) != m.State().Zombies.Alive() || !bursts[view.Wave] || !bursts[view.Sparks] {
		t.Errorf("%d creatures for %d zombies; bursts %v", len(creatures), m.State().Zombies.Alive(), bursts)
	}
	if hud := scene.HUD; len(hud.Scores) != 2 || !hud.Scores[1].Own || !hud.Stick || !strings.Contains(hud.Status, "Night 1") {
		t.Errorf("HUD %+v", hud)
	}
}

func TestKeyboardGamepadTouchAndMouseAllSteer(t *testing.T) {
	for name, c := range map[string]struct {
		keys    []view.Key
		stick   view.Vec
		input   Input
		element Element
	}{
		"nothing":  {stick: view.V(0.1, 0)},
		"keyboard": {keys: []view.Key{"KeyW", "KeyA", "Space", "Digit3"}, input: Input{21, true}, element: Shock},
		"gamepad":  {keys: []view.Key{view.PadA, view.PadX}, stick: view.V(0, 0.6), input: Input{9, true}, element: Frost},
		"touch":    {keys: []view.Key{help[2].Touch}, stick: view.V(1, -0.2), input: Input{Heading: 32}, element: Frost},
		"mouse":    {keys: []view.Key{view.MouseLeft}, input: Input{Heading: 1}},
	} {
		m := alone(t, 30)
		m.Draw(0, new(view.Scene))
		device := view.Device{Stick: c.stick, Pointer: toView(m.player().Body.Position).Add(view.V(9, 0))}
		for _, key := range c.keys {
			device.Press(key)
		}
		m.SetPilot(func(p *pilot) { Game.Controls(p, &device) })
		m.run(1)
		if m.player().Input != c.input || m.player().Element != c.element || m.player().AuraDue == 0 {
			t.Errorf("%s: input %+v, element %d, aura due at %v", name, m.player().Input, m.player().Element, m.player().AuraDue)
		}
	}
}

package rally

import (
	"math"

	"github.com/lockstep/lockstep/view"
)

var help = []view.Help{
	{Keys: "↑ or W", Does: "go", Touch: "KeyW"},
	{Keys: "↓ or S", Does: "brake", Touch: "KeyS"},
	{Keys: "← → or A D", Does: "steer"},
	{Keys: "Space", Does: "slide", Touch: "Space"},
	{Keys: "Shift or X", Does: "nitro", Touch: "KeyX"},
	{Keys: "Hold R", Does: "rescue"},
}

// readControls lets nitro accelerate too, so that one thumb can work the buttons.
func readControls(p *pilot, d *view.Device) {
	input := Input{
		Steer:     int8(math.Round(d.Move().X * FullLock)),
		Handbrake: d.Down("Space", view.PadX, view.PadLeftBumper),
		Boost:     d.Down("ShiftLeft", "ShiftRight", "KeyX", view.PadB, view.PadRightBumper),
		Rescue:    d.Down("KeyR", view.PadY),
	}
	switch {
	case d.Down("KeyS", "ArrowDown", view.PadDown, view.PadLeftTrigger):
		input.Pedal = -1
	case input.Boost || d.Down("KeyW", "ArrowUp", view.PadUp, view.PadRightTrigger, view.PadA):
		input.Pedal = 1
	}
	p.Input = input
}

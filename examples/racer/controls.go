package racer

import (
	"math"

	"github.com/lockstep/lockstep/view"
)

var help = []view.Help{
	{Keys: "← → or A D", Does: "steer"},
	{Keys: "↑ or W", Does: "accelerate"},
	{Keys: "↓ or S", Does: "brake", Touch: "KeyS"},
	{Keys: "Space", Does: "drift", Touch: "Space"},
	{Keys: "Shift or X", Does: "nitro", Touch: "KeyX"},
	{Keys: "Stick", Does: "point the way to go"},
}

const (
	stickDeadZone = 0.3
	fullLockAngle = 0.6 // between the stick and the car's nose, in radians
)

// readControls steers by keys, or toward where a gamepad's or a touch screen's
// stick points. The stick accelerates too, so one thumb can drive.
func readControls(p *pilot, d *view.Device) {
	input := Input{
		Drift: d.Down("Space", view.PadX, view.PadLeftBumper),
		Boost: d.Down("ShiftLeft", "ShiftRight", "KeyX", view.PadB, view.PadRightBumper),
	}
	steer, pointing := d.Move().X, d.Stick.Len() > stickDeadZone
	if pointing {
		body := p.State.Physics.Body(p.State.Cars[p.Seat].Vehicle.Body)
		// Allowing for the spin keeps the nose from swinging past.
		heading := body.Angle.Float() + body.Spin.Float()/8
		steer = math.Remainder(d.Stick.Angle()-heading, 2*math.Pi) / fullLockAngle
	}
	input.Steer = int8(math.Round(max(-1, min(steer, 1)) * FullLock))
	switch {
	case d.Down("KeyS", "ArrowDown", view.PadDown, view.PadLeftTrigger):
		input.Pedal = -1
	case pointing || d.Down("KeyW", "ArrowUp", view.PadUp, view.PadRightTrigger, view.PadA):
		input.Pedal = 1
	}
	p.Input = input
}

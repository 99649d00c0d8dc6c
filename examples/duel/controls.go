package duel

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

var help = []view.Help{
	{Keys: "WASD", Does: "move, aim"},
	{Keys: "Space", Does: "jump", Touch: "Space"},
	{Keys: "J", Does: "attack", Touch: "KeyJ"},
	{Keys: "K", Does: "fire", Touch: "KeyK"},
	{Keys: "L", Does: "block", Touch: "KeyL"},
}

func controls(p *lockstep.Pilot[World, Input], d *view.Device) {
	stick := d.Move()
	p.Input = Input{X: int8(stick.X * fullTilt), Y: int8(-stick.Y * fullTilt)}
	press := func(button uint16, keys ...view.Key) {
		if d.Down(keys...) {
			p.Input.Buttons |= button
		}
	}
	press(Jump, "Space", view.PadA)
	press(Attack, "KeyJ", view.PadX, view.MouseLeft)
	press(Fire, "KeyK", view.PadB, view.PadY, view.MouseRight)
	press(Block, "KeyL", "ShiftLeft", view.PadLeftBumper, view.PadRightBumper, view.PadLeftTrigger, view.PadRightTrigger)
}

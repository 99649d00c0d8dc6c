package horde

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// help lists the controls on the screen; Touch adds a button for fingers.
var help = []view.Help{
	{Keys: "WASD", Does: "move"},
	{Keys: "Space", Does: "dash", Touch: "Space"},
	{Keys: "1 2 3, E", Does: "element", Touch: "KeyE"},
	{Keys: "Mouse", Does: "hold to move, right to dash"},
}

var elementKeys = [elementCount][]view.Key{
	Fire:  {"Digit1", view.PadB},
	Frost: {"Digit2", view.PadX},
	Shock: {"Digit3", view.PadY},
}

func readControls(p *pilot, d *view.Device) {
	const deadZone = 0.25
	direction := d.Move()
	if direction.Len() < deadZone {
		direction = view.Vec{}
		// The camera follows the avatar as it was last drawn.
		v, pointer := lockstep.Remember[viewer](p.Memory), d.Pointer
		if v.land != nil {
			pointer = v.land.pointer(d.Ray, v.center)
		}
		if toward := pointer.Sub(v.center); d.Down(view.MouseLeft) && toward.Len() > 1 {
			direction = toward
		}
	}
	p.Input = Input{
		Heading: headingOf(fromView(direction)),
		Dash:    d.Down("Space", "ShiftLeft", view.MouseRight, view.PadA, view.PadRightTrigger),
	}

	auras := lockstep.Remember[caster](p.Memory)
	for element, keys := range elementKeys {
		if d.Pressed(keys...) {
			auras.element = Element(element)
		}
	}
	if d.Pressed("KeyE", view.PadRightBumper) {
		auras.element = (auras.element + 1) % elementCount
	}
	auras.cast(p)
}

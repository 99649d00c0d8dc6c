package view

import "slices"

// A Key is a key or a button. Keyboard keys go by their place and not by their
// letter, under the names of the browser's KeyboardEvent.code: "KeyW",
// "Digit1", "Space", "ArrowUp", "ShiftLeft", "Escape".
type Key string

// The mouse's buttons, and a gamepad's in the Xbox layout.
const (
	MouseLeft  Key = "MouseLeft"
	MouseRight Key = "MouseRight"

	PadA            Key = "PadA"
	PadB            Key = "PadB"
	PadX            Key = "PadX"
	PadY            Key = "PadY"
	PadLeftBumper   Key = "PadLeftBumper"
	PadRightBumper  Key = "PadRightBumper"
	PadLeftTrigger  Key = "PadLeftTrigger"
	PadRightTrigger Key = "PadRightTrigger"
	PadUp           Key = "PadUp"
	PadDown         Key = "PadDown"
	PadLeft         Key = "PadLeft"
	PadRight        Key = "PadRight"
)

// maxKeys bounds each of a Device's sets of keys.
const maxKeys = 64

// A Device is the state of a player's keyboard, mouse, gamepad and touch
// screen. A game's Controls reads it. Whoever owns the window feeds it with
// Press, Release and the fields, and calls Handled and Sampled.
//
// The zero Device has nothing pressed.
type Device struct {
	// Stick is the gamepad's left stick or the touch screen's virtual one: at
	// most 1 long, with +Y down the screen.
	Stick Vec

	// Pointer is where the mouse points, in the world. A gamepad's right stick
	// moves it too, and a click of that stick or of the left one is a click of
	// the right or left mouse button.
	Pointer Vec

	// Dragging says that the left button went down at DragFrom, in the world,
	// and that the pointer has moved away without releasing it.
	Dragging bool
	DragFrom Vec

	// Clicks are the clicks and drags that ended since Controls last ran.
	Clicks []Click

	held    []Key
	pressed []Key // went down since Handled
	latched []Key // went down since Sampled
}

// A Click is one press and release of a mouse button or a finger.
type Click struct {
	// Button is MouseLeft or MouseRight. A long touch is MouseRight.
	Button Key

	// From and To are where it began and ended, in the world.
	From, To Vec

	// Dragged says that it moved more than a few pixels, as a selection box does.
	Dragged bool

	// Shift says that a shift key was down.
	Shift bool
}

// Down reports whether any of the keys is held. A tap between two ticks counts
// as held until a tick has sampled it, so use Down to build an input.
func (d *Device) Down(keys ...Key) bool {
	return containsAny(d.held, keys) || containsAny(d.latched, keys)
}

// Pressed reports whether any of the keys went down since Controls last ran.
// It is true once for a press, so use it to send a command.
func (d *Device) Pressed(keys ...Key) bool { return containsAny(d.pressed, keys) }

// Move combines WASD, the arrows, the gamepad's cross and Stick. Each axis runs
// from -1 to 1, with +Y down the screen; a keyboard's diagonal is (±1, ±1).
func (d *Device) Move() Vec {
	return Vec{
		X: d.axis(d.Stick.X, []Key{"KeyA", "ArrowLeft", PadLeft}, []Key{"KeyD", "ArrowRight", PadRight}),
		Y: d.axis(d.Stick.Y, []Key{"KeyW", "ArrowUp", PadUp}, []Key{"KeyS", "ArrowDown", PadDown}),
	}
}

func (d *Device) axis(stick float64, less, more []Key) float64 {
	if d.Down(less...) {
		stick--
	}
	if d.Down(more...) {
		stick++
	}
	return max(-1, min(stick, 1))
}

// Press records that a key went down. A held key's repeats are ignored.
func (d *Device) Press(key Key) {
	if slices.Contains(d.held, key) {
		return
	}
	d.held = addKey(d.held, key)
	d.pressed = addKey(d.pressed, key)
	d.latched = addKey(d.latched, key)
}

// Release records that a key went up.
func (d *Device) Release(key Key) {
	if i := slices.Index(d.held, key); i >= 0 {
		d.held = slices.Delete(d.held, i, i+1)
	}
}

// Handled records that Controls has run: it forgets presses and clicks.
func (d *Device) Handled() {
	d.pressed = d.pressed[:0]
	d.Clicks = d.Clicks[:0]
}

// Sampled records that a tick has used the input which Controls last set: it
// lets go of the taps that Controls has seen.
func (d *Device) Sampled() {
	d.latched = append(d.latched[:0], d.pressed...)
}

func addKey(set []Key, key Key) []Key {
	if len(set) == maxKeys || slices.Contains(set, key) {
		return set
	}
	return append(set, key)
}

func containsAny(set, keys []Key) bool {
	for _, key := range keys {
		if slices.Contains(set, key) {
			return true
		}
	}
	return false
}

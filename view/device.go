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

const (
	maxKeys = 64

	// maxPresses is how many presses of one key may wait to be reported.
	maxPresses = 8
)

type keyState struct {
	key     Key
	held    bool
	presses int // that Pressed has yet to report

	latched  bool // Down holds a press until it is sampled
	unseen   bool // Controls has not run since that press
	seenDown bool // by the last run of Controls
	repeats  int  // later presses, each of which must follow a release that Controls has seen
}

func (k *keyState) down() bool { return k.latched || k.held && k.repeats == 0 }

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

	// Ray is what the pointer is over in a 3D scene.
	Ray Ray

	// Dragging says that the left button went down at DragFrom, in the world,
	// and that the pointer has moved away without releasing it.
	Dragging bool
	DragFrom Vec

	// Clicks are the clicks and drags that ended since Controls last ran.
	Clicks []Click

	keys []keyState // those that are held, or have something left to report
}

// A Click is one press and release of a mouse button or a finger.
type Click struct {
	// Button is MouseLeft or MouseRight. A long touch is MouseRight.
	Button Key

	// From and To are where it began and ended, in the world.
	From, To Vec

	// Ray is what it ended on in a 3D scene.
	Ray Ray

	// Dragged says that it moved more than a few pixels, as a selection box does.
	Dragged bool

	// Shift says that a shift key was down.
	Shift bool
}

// Down reports whether any of the keys is held. A tap between two ticks counts
// as held until a tick has sampled it, and Controls sees a release between any
// two presses, so use Down to build an input.
func (d *Device) Down(keys ...Key) bool {
	return slices.ContainsFunc(d.keys, func(k keyState) bool { return k.down() && slices.Contains(keys, k.key) })
}

// Pressed reports whether any of the keys went down since Controls last ran.
// It is true once for each press, so use it to send a command. A key's second
// press between two runs of Controls is reported in the run after.
func (d *Device) Pressed(keys ...Key) bool {
	return slices.ContainsFunc(d.keys, func(k keyState) bool { return k.presses > 0 && slices.Contains(keys, k.key) })
}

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
	k := d.find(key)
	if k == nil && len(d.keys) < maxKeys {
		d.keys = append(d.keys, keyState{key: key})
		k = &d.keys[len(d.keys)-1]
	}
	if k == nil || k.held {
		return
	}
	k.held, k.presses = true, min(k.presses+1, maxPresses)
	if k.latched || k.seenDown || k.repeats > 0 {
		k.repeats = min(k.repeats+1, maxPresses)
	} else {
		k.latched, k.unseen = true, true
	}
}

// Release records that a key went up.
func (d *Device) Release(key Key) {
	if k := d.find(key); k != nil {
		k.held = false
	}
}

func (d *Device) find(key Key) *keyState {
	for i := range d.keys {
		if d.keys[i].key == key {
			return &d.keys[i]
		}
	}
	return nil
}

// Handled records that Controls has run: it forgets the presses and clicks that it saw.
func (d *Device) Handled() {
	for i := range d.keys {
		k := &d.keys[i]
		k.presses, k.seenDown, k.unseen = max(k.presses-1, 0), k.down(), false
		if !k.latched && k.repeats > 0 {
			k.repeats--
			k.latched, k.unseen = true, true
		}
	}
	d.keys = slices.DeleteFunc(d.keys, func(k keyState) bool { return k == keyState{key: k.key} })
	d.Clicks = d.Clicks[:0]
}

// Sampled records that a tick has run since Controls last set the input: it
// lets go of the taps that Controls has seen.
func (d *Device) Sampled() {
	for i := range d.keys {
		d.keys[i].latched = d.keys[i].unseen
	}
}

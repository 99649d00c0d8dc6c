package view

import "testing"

func TestATapIsHeldUntilATickSamplesIt(t *testing.T) {
	var d Device
	d.Press("KeyJ")
	d.Release("KeyJ")
	d.Sampled() // a tick ran before Controls had seen the tap
	if !d.Down("KeyJ") || !d.Pressed("KeyJ") {
		t.Fatal("the tap was lost")
	}
	d.Handled()
	if !d.Down("KeyJ") || d.Pressed("KeyJ") {
		t.Fatal("after Controls, want the key down but not pressed again")
	}
	d.Sampled()
	if d.Down("KeyJ") {
		t.Fatal("the tap outlived its tick")
	}
}

func TestKeyRepeatIsOnePress(t *testing.T) {
	var d Device
	d.Press("Space")
	d.Handled()
	d.Sampled()
	d.Press("Space")
	if d.Pressed("Space") || !d.Down("Space") {
		t.Error("want the key held and not pressed again")
	}
}

func TestMoveCombinesKeysAndStick(t *testing.T) {
	d := Device{Stick: V(0.5, 0.25)}
	d.Press("KeyD")
	d.Press(PadUp)
	if got := d.Move(); got != V(1, -0.75) {
		t.Errorf("Move = %v, want (1, -0.75)", got)
	}
}

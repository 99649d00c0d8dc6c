package duel

import "github.com/lockstep/lockstep/kit/fixed"

// Input is one player's controller for one tick.
type Input struct {
	Buttons uint16

	// X and Y are the stick, from -80 to 80. Up is positive.
	X, Y int8
}

// The buttons have the bits of a GameCube controller's, so that recordings of
// one can be played.
const (
	Block  uint16 = 0x0070 // Z, R or L
	Attack uint16 = 0x0100 // A
	Fire   uint16 = 0x0200 // B
	Jump   uint16 = 0x0c00 // X or Y
)

const (
	fullTilt = 80
	halfTilt = 40
	deadZone = 20
)

// lean returns the stick's sideways tilt, from -1 to 1. An input comes from
// another machine, so any value must be safe.
func (in Input) lean() fixed.Num {
	if -deadZone < in.X && in.X < deadZone {
		return 0
	}
	return fixed.Clamp(fixed.Ratio(int(in.X), fullTilt), -fixed.One, fixed.One)
}

// DecayingStick guesses an input that has not arrived from the one before it,
// which may itself be a guess. The buttons stay as they were, and the stick
// falls back toward the centre. A fighter who stops short then needs a smaller
// correction than one who ran on, at the price of a rollback whenever the stick
// was in fact held still.
func DecayingStick(previous Input) Input {
	previous.X = int8(int(previous.X) * 7 / 8)
	previous.Y = int8(int(previous.Y) * 7 / 8)
	return previous
}

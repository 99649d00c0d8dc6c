// Package racer is a top-down racing game for 2 to 8 players, built on
// kit/physics. It runs through a relay that has no game code, paced and with
// prediction, so each peer rolls the whole physics world back and runs it again
// whenever it guessed another driver's input wrongly.
//
// Read game.go, then world.go for the order of a tick, then car.go. The
// presentation is in draw.go, scenery.go, hud.go and controls.go, and may use floats.
package racer

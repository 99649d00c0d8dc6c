// Package rally is a 3D racing game for 2 to 8 players, over hills, jumps and
// loose crates. It is built on kit/physics3d and its vehicle, and runs through
// a relay that has no game code. Each peer predicts the others, and runs the
// whole world again whenever it guessed an input wrongly.
//
// Read game.go, then world.go for the order of a tick, then car.go. track.go
// shapes the land and course.go puts things on it. The other files are
// presentation, and may use floats.
package rally

// Package vehicle drives a body of a [physics3d.World] on any number of sprung
// wheels, with an engine, a gearbox, a differential and brakes.
//
//   - Add a dynamic body as the chassis, with its front toward +Z and its roof toward +Y.
//   - Describe its axles in a [Def], and call [New].
//   - Call [Vehicle.Drive] in each tick, before the world's Step.
//   - Draw it from [Vehicle.Wheels] and [Vehicle.WheelTransform].
//
// A [Vehicle] is plain data: keep it in the game's state, beside the world. A
// wheel feels the ground along one ray, and is not a shape that others can hit.
//
//lockstep:deterministic
package vehicle

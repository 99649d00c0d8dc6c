// Package character walks an upright capsule through a [physics3d.World]. It
// climbs slopes and steps, keeps to the ground going down, slides along walls,
// rides platforms and pushes bodies.
//
//   - Make one with [New], and keep it in the game's state, beside the world.
//   - Call [Character.Move] in each tick, after the world's Step.
//   - Read its Position and [Ground]. Throw it by changing its Velocity.
//   - Crouch with [Character.Resize], and respawn with [Character.Teleport].
//
// Up is +Y. Every move is a cast of the capsule, so no speed takes it through a wall.
//
//lockstep:deterministic
package character

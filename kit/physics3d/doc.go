// Package physics3d simulates 3D rigid bodies in fixed point. A [World] is a
// field of the game's state, and holds all that shapes its future: after a
// rollback or a late join it goes on with the same bits, on every CPU.
//
//   - Build a scene with [World.Add], or [World.AddBody] with [World.AddShape].
//     Connect bodies with [World.AddJoint].
//   - Act on it with [World.ApplyForce], [World.ApplyImpulse],
//     [World.SetVelocity] and [World.Teleport].
//   - Call [World.Step] once a tick.
//   - Read it with [World.Body], [World.Events] and [World.Contacts].
//   - Search it with [World.CastRay], [World.CastShape] and [World.Overlapping].
//
// Units are metres, kilograms, seconds and radians, and rotations are
// right-handed. [MinSize] and the constants beside it give the supported ranges.
//
// Contacts are solved with AVX2 where the CPU has it, and otherwise by portable
// code that gives the same bits. GODEBUG=cpu.avx2=off selects the portable code.
//
//lockstep:deterministic
package physics3d

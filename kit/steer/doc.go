// Package steer moves round units of any size and speed to their goals, with
// the same result on every CPU. They find routes, foresee and avoid each other,
// and never walk into a wall or another unit.
//
//   - To start: keep [Units] in the game's state, and [Units.Add] some.
//   - To give orders: [Units.Move], [Units.Drive], [Units.Stop] and [Units.Hold].
//   - To run a tick: [Units.Step] on a grid or on open ground, or [Units.StepOnMesh] and [Units.StepOnMeshes].
//   - To see the result: [Units.Get], [Units.AppendAll] and [Units.AppendRoute].
//
// Where two units want the same room, one has the right of way: the one of
// higher priority, or else the one nearer its goal. The other makes way, and
// borrows that right against those behind it. So a crowd has no deadlock, and
// builds up no pressure.
//
//lockstep:deterministic
package steer

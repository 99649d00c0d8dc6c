// Package navmesh finds paths over a level of any shape, with the same result on every CPU.
//
// A [Mesh] is the ground on which an agent's centre may be. It is baked from
// triangles, 2D shapes or a grid, in integers, so a game can bake in New. Y is
// up, and a fixed.Vec2 is X and Z.
//
// # By task
//
//   - Make a mesh: [Bake], [BakeShapes], [BakeGrid], [Options]. Keep one in a file: [Mesh.Save], [Load].
//   - Find a path: [Finder.Find], [Path], [Filter]. Limit the work: [Finder.FindWithin], [Search].
//   - Walk: [Mesh.Nearest], [Mesh.Move], [Mesh.Raycast], [Mesh.Height], [Mesh.AppendWalls].
//   - Pick a place: [Mesh.RandomPoint], [Mesh.RandomPointNear].
//   - Change the level: [Mesh.AddObstacle], [Mesh.AddLink], [Mesh.Stale].
//   - Run flow fields and crowds on it: [Mesh.Sample], [Terrain].
//   - Look at it: [Mesh.AppendPolygons], [Mesh.AppendCorners], and package meshview.
//
// [Mesh], [Point], [Path], [Search] and [Terrain] go into a game's state as plain fields.
//
//lockstep:deterministic
package navmesh

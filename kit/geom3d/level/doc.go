// Package level reads a 3D level from an OBJ or glTF file into fixed-point
// triangles, with the same bits on every CPU.
//
// # By task
//
//   - Read a level: [Load] from a path, or [Parse] from bytes inside a simulation.
//   - Send one to every peer: [Pack].
//   - Use a part of it: [Level.Parts], [Level.Object], [Level.Select].
//   - Find spawn points: [Level.Markers].
//   - Change its unit or its up axis: [Options].
//
// The manual's page on levels has the rules of each format, and the limits.
package level

// Package meshview draws a navigation mesh and its paths, for debugging.
//
// In a 3D scene, use [Painter.Mesh] and [Path]. In a 2D scene, where the mesh's
// X and Z are X and Y, use [Painter.FlatMesh] and [FlatPath]. Call them from a
// game's Draw: they only read the mesh.
package meshview

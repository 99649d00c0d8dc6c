// Package geom3d answers questions about 3D shapes in fixed point, with the
// same bits on every CPU. Every type can be part of a game's state.
//
//   - Make a convex [Shape] with [Sphere], [Capsule], [Box], [Cylinder] or [Hull].
//   - Make a level with [Mesh] or [HeightField].
//   - Place a shape with a [Transform].
//   - Compare two with [Overlap], [Distance] and [DistanceWithin].
//   - Trace a line with [Ray.Cast], or a moving shape with [Cast] and [CastAhead].
//   - Find the points at which two shapes rest on each other with [Collide].
//   - Weigh a shape with [Shape.Mass], and draw it with [Shape.Triangles].
//   - Find what is nearby with an [Index].
//
// +Y is up, and tolerances suit a unit of about a metre. Positions may be as
// large as [MaxCoordinate], and a shape may reach [MaxExtent] from its own
// origin. Larger arguments are cut off at those limits, so nothing wraps.
// Distances are right to 10⁻⁶ of the sizes involved. Shapes include their
// boundary, so two that touch overlap. No query allocates or writes to a shape.
//
//lockstep:deterministic
package geom3d

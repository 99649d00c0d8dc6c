// Package geom answers questions about 2D shapes in fixed point, with the same
// bits on every CPU. Every type can be part of a game's state.
//
//   - Make a [Shape] with [Circle], [Capsule], [Segment], [OrientedBox],
//     [Polygon] or [Box.Shape], and place it with [Shape.Transform].
//   - Compare two with [Overlap] and [Distance].
//   - Trace a line with [Ray.Cast], or a moving shape with [Cast].
//   - Walk a character along walls with [MoveAndSlide].
//   - Find what is nearby with an [Index], and what is nearest with
//     [Index.Nearest].
//
// Coordinates and radii may be as large as [MaxCoordinate]; squares are taken
// in 128 bits. No query iterates toward its answer. Lengths are right to about
// 10⁻⁹ of the distances involved, except along a cast that only grazes its
// target. Shapes include their boundary, so two that touch overlap.
//
//lockstep:deterministic
package geom

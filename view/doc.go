// Package view holds what presentation needs, and knows no netcode, game or
// graphics library. Nothing in it is deterministic, and none of it belongs in
// a game's state.
//
// To show a game, its Draw fills a [Scene]. To play it, its Controls reads a
// [Device]. The built-in browser client renders the one and feeds the other.
// A 3D game fills the scene's [Space].
//
// A game with a renderer of its own can use the rest:
//
//   - [Motion] interpolates entities between ticks by id, and fades out the
//     jump that a rollback causes.
//   - [Playhead] says which moment to show: a fixed delay behind the newest
//     tick, or one that follows the jitter.
//   - [Lerp], [LerpAngle] and [Hermite] are the curves themselves.
package view

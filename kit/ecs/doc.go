// Package ecs is an entity system that lives in a game's state.
//
// Declare the components as a struct of [Column] fields, and keep a [World] of
// that struct in the state. It is then saved, hashed and compared like any
// other field, and a column that a tick didn't write costs that tick nothing.
//
// An entity has two names. Its [ID] is for keeping, in components and commands,
// and goes stale when the entity is despawned. Its [Row] is for reaching its
// components now. [World.Find] and [World.ID] convert between them.
//
// # By task
//
//   - Make and destroy entities: [World.Spawn], [World.Despawn].
//   - Give, read, change and take components: [Column.Set], [Column.Get], [Column.Edit], [World.Remove].
//   - Loop: [World.Query] and [Query.All], with [Column.Read] and [Column.Write] for speed.
//   - Loop on several cores: [Query.Parallel], [Collect].
//   - Run a tick's work in a fixed order: [Systems].
//   - Spawn by key, from data: [Templates], [Instantiate].
//
// # Order
//
// Spawn takes the lowest free row, and loops run in order of rows. Both depend
// on the state alone, so a peer that rolled back or joined late gives out the
// same ids, and loops in the same order, as one that never stopped.
//
//lockstep:deterministic
package ecs

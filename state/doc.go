// Package state holds the few types with which a game shapes how its state is saved.
//
// Most games need none of them: a plain struct is copied, hashed, encoded and compared as it is,
// unexported fields included.
//
//   - For large data that seldom changes, such as a map's grid, use [Immutable].
//   - For large data that changes on some ticks only, use [Tracked].
//   - For a container with indexes or caches beside its contents, implement [Former].
//
// Three struct tags are understood:
//
//   - `lockstep:"-"` marks scratch, which is not saved, hashed or compared. Results may not depend
//     on it: a rollback keeps it, and loading zeroes it.
//   - `lockstep:"id"` on a slice of ids makes reports name the rows of its sibling columns by id,
//     as in Zombies.Health[412]. On a field of a slice's element, it names that element.
//   - `lockstep:"inline"` leaves a struct field's own name out of reported paths, as embedding does.
package state

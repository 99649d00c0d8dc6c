// Package state holds the few types with which a game shapes how its state is saved.
//
// Most games need none of them: a plain struct is copied, hashed, encoded and compared as it is,
// unexported fields included.
//
//   - For large data that seldom changes, such as a map's grid, use [Immutable].
//   - For large data that changes on some ticks only, use [Tracked].
//   - For a container with indexes or caches beside its contents, implement [Former].
//   - For a fixed-point number or an id of your own, implement [Notated].
//   - To copy or hash one value as a match would, use package state/deep.
//
// These struct tags are understood:
//
//   - `lockstep:"-"` marks scratch, which is not saved, hashed or compared. Results may not depend
//     on it: a rollback keeps it, and loading zeroes it.
//   - `lockstep:"id"` on a slice of ids makes reports name the rows of its sibling columns by id,
//     as in Zombies.Health[412]. On a field of a slice's element, it names that element.
//   - `lockstep:"inline"` leaves a struct field's own name out of reported paths, as embedding does.
//   - `lockstep:"was=OldName"` loads a field from saves that hold it under another name.
//
// Four more describe a table of slots, so that a report shows an entity that one side lacks as one
// difference. Like "id" and "inline", they change no hash.
//
//   - `lockstep:"used-bits"` marks a []uint64 with a bit for each row of its sibling slices that is in use.
//   - `lockstep:"used-if-odd"` marks a []uint32 that is odd for each such row.
//   - `lockstep:"slots"` marks a struct with such a field, whose rows are those of all its siblings' columns.
//   - `lockstep:"bookkeeping"` marks what follows from the rows, such as a count or a free list. It
//     is reported only if nothing else in its table differs.
package state

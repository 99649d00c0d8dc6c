class_name LockstepEffect
extends RefCounted
## A sound or a flash that a step emitted. Its tick, kind, key and ordinal identify it.

var tick: int
var kind: String
var key: int
var ordinal: int
## The four numbers that came with it.
var data: PackedInt64Array
## Marks the cancelling and the new effect by which a rollback changes an effect's data.
## A sound that is playing already can ignore both.
var correction: bool

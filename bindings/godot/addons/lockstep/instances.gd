class_name LockstepInstances
extends Node
## Fills the MultiMesh of its parent, a MultiMeshInstance2D or 3D, from columns of a peer's state.
##
## Each path is a column, such as "Units[*].Position.X", or empty. Positions are blended from the
## previous tick. The MultiMesh grows as needed, and no script runs for a row.

@export var peer: LockstepPeer

@export_group("Columns")
@export var x: String
@export var y: String
@export var z: String
## Tells which row of the previous tick is the same thing, if rows can move. A row whose id is 0 is hidden.
@export var id: String
## The direction for the mesh's X axis. In 3D these are along X and Z.
@export var facing_x: String
@export var facing_y: String
## These reach a shader as INSTANCE_CUSTOM, if the MultiMesh uses custom data.
@export var custom_r: String
@export var custom_g: String
@export var custom_b: String
@export var custom_a: String
@export_group("")

## A row that moves further than this in one tick jumps there.
@export var snap_distance := INF


func _process(_delta: float) -> void:
	var parent := get_parent()
	if peer and fill(parent.get(&"multimesh")) and parent is CanvasItem:
		# Godot culls a 2D MultiMesh by the bounds that it had when it was last asked to redraw.
		parent.queue_redraw()


## Fills any MultiMesh. It returns false if there is no state yet, or a path is wrong.
func fill(multimesh: MultiMesh) -> bool:
	return multimesh != null and peer._handle.fill(multimesh, self, peer.alpha)

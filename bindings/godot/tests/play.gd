extends SceneTree
## Runs a project's main scene to the end of its match, and prints how that ended. Halfway through
## LOCKSTEP_TICKS it saves what the window shows to LOCKSTEP_PICTURE, which must have LOCKSTEP_COLORS colours.
## It then pauses the tree and stops time, as a menu would, which must not stop the match.

var peer: LockstepPeer
var picture_tick := int(OS.get_environment("LOCKSTEP_TICKS")) >> 1
var colors := 0


func _initialize() -> void:
	var scene: Node = load("res://main.tscn").instantiate()
	peer = scene.get_node("Peer")
	peer.stopped.connect(_report)
	root.add_child(scene)


func _process(_delta: float) -> bool:
	if colors == 0 and peer.tick >= picture_tick:
		var picture := root.get_texture().get_image()
		picture.save_png(OS.get_environment("LOCKSTEP_PICTURE"))
		colors = _count_colors(picture)
		paused = true
		Engine.time_scale = 0
	return false


func _count_colors(picture: Image) -> int:
	var seen := {}
	for pixel in picture.get_region(Rect2i(picture.get_size() * 0.4, picture.get_size() * 0.6)).get_data().to_int32_array():
		seen[pixel] = true
	return seen.size()


func _report(error: String) -> void:
	var stats := peer.stats()
	print("result: tick %d, hash %s, %d mismatches" % [peer.confirmed_tick, stats.hash, stats.mismatches])
	print("seat %d: %d rollbacks, %d frames, %d colours" % [peer.seat, stats.rollbacks, Engine.get_frames_drawn(), colors])
	quit(1 if error or stats.mismatches > 0 or colors < int(OS.get_environment("LOCKSTEP_COLORS")) else 0)

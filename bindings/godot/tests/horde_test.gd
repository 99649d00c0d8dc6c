extends "suite.gd"
## Presents the Go game that is built into the library.


func horde() -> LockstepPeer:
	var peer := offline(null, {seed = 1, settings = {agents = 500, prefill = true}})
	play_until(func() -> bool: return peer.tick >= 30 and peer.alpha > 0.2 and peer.alpha < 0.8)
	return peer


func positions_by_id(peer: LockstepPeer, from: LockstepPeer.From) -> Dictionary[int, Vector2]:
	var ids := peer.read_ints("Zombies.ID[*]", from)
	var x := peer.read_floats("Zombies.X[*]", from)
	var y := peer.read_floats("Zombies.Y[*]", from)
	var found: Dictionary[int, Vector2] = {}
	for row in ids.size():
		found[ids[row]] = Vector2(x[row], y[row])
	found.erase(0)
	return found


func zombies(peer: LockstepPeer) -> LockstepInstances:
	var instances := LockstepInstances.new()
	instances.peer = peer
	instances.x = "Zombies.X[*]"
	instances.y = "Zombies.Y[*]"
	instances.id = "Zombies.ID[*]"
	instances.custom_r = "Zombies.ID[*]"
	peer.add_child(instances)
	return instances


func test_inputs_and_commands_reach_a_go_game() -> void:
	var peer := horde()
	var effects := record(peer.effect)
	var start: float = peer.read("Players[0].Body.Position.X")
	peer.set_input({Heading = 1, Dash = false})
	peer.send("aura", {Element = 2})
	play(30)
	check(peer.read("Players[0].Body.Position.X") > start + 1, "the player to walk east")
	equal(peer.read("Players[0].Element"), 2)
	check(effects.any(func(seen: Array) -> bool: return seen[0].kind == "aura"), "the aura's effect")
	equal(peer.read_floats("Zombies.X[*]").size(), peer.count("Zombies.X[*]"))
	equal(peer.read_floats("Players[*].Health")[0], peer.read("Players[0].Health"))


func test_a_multimesh_is_blended_by_id_although_rows_move() -> void:
	var peer := horde()
	play_until(func() -> bool:
		var moved := peer.read_ints("Zombies.ID[*]") != peer.read_ints("Zombies.ID[*]", LockstepPeer.From.PREVIOUS)
		return moved and peer.alpha > 0.2 and peer.alpha < 0.8)
	var present := positions_by_id(peer, LockstepPeer.From.STATE)
	var before := positions_by_id(peer, LockstepPeer.From.PREVIOUS)
	check(present.size() > 400, "a crowd")
	for format: MultiMesh.TransformFormat in [MultiMesh.TRANSFORM_2D, MultiMesh.TRANSFORM_3D]:
		var mesh := MultiMesh.new()
		mesh.transform_format = format
		mesh.use_colors = format == MultiMesh.TRANSFORM_3D
		mesh.use_custom_data = true
		check(zombies(peer).fill(mesh), "it to be filled")
		var buffer := mesh.buffer
		var stride := 20 if mesh.use_colors else 12
		equal(mesh.visible_instance_count, present.size())
		var worst := 0.0
		for row in present.size():
			var id := int(buffer[(row + 1) * stride - 4])
			var wanted: Vector2 = before.get(id, present[id]).lerp(present[id], peer.alpha)
			worst = maxf(worst, wanted.distance_to(Vector2(buffer[row * stride + 3], buffer[row * stride + 7])))
		check(worst < 1e-4, "blended positions, and one is off by %f" % worst)


func test_a_path_that_is_no_column_is_named() -> void:
	expect_error("Players[0].Health is not a column")
	var instances := zombies(horde())
	instances.x = "Players[0].Health"
	equal(instances.fill(MultiMesh.new()), false)

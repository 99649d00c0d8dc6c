extends "suite.gd"

const Shop := preload("shop.gd")


class Faulty extends Shop:
	static var fault: Callable

	func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
		if frame.tick == 20:
			fault.call(world)
		super(world, inputs, frame)


class Forgetful extends Shop:
	var steps := 0

	func _step(world: World, _inputs: Array[Controls], _frame: LockstepFrame) -> void:
		steps += 1
		world.roll = steps


class Declared extends Shop:
	static var declared: Script

	func _init() -> void:
		super()
		state_class = declared


class Knight extends Shop.Hero:
	var horse: int


func clean_up() -> void:
	Faulty.fault = Callable()
	Declared.declared = null
	super()


func ends_the_match(message: String, fault: Callable) -> String:
	expect_error(message)
	Faulty.fault = fault
	var peer := offline(Faulty)
	var stops := record(peer.stopped)
	play(60)
	check(peer.confirmed_tick < 20, "no tick to be confirmed after the error")
	equal(stops.size(), 1)
	contains(stops[0][0], message)
	return stops[0][0]


func test_an_error_deep_in_a_step_ends_the_match_and_names_its_line() -> void:
	var error := ends_the_match("Out of bounds", func(world: Shop.World) -> void: world.heroes[9].gold = 1)
	contains(error, "error_test.gd:")
	ends_the_match("Division by zero", func(world: Shop.World) -> void: world.roll /= world.cell.x - 1)
	ends_the_match("out of bounds", func(world: Shop.World) -> void: world.heroes.remove_at(9))
	ends_the_match("my own", func(_world: Shop.World) -> void: push_error("my own"))


func test_an_error_ends_the_match_when_godot_prints_none() -> void:
	Engine.print_error_messages = false
	ends_the_match("Out of bounds", func(world: Shop.World) -> void: world.heroes[9].gold = 1)
	equal(Engine.print_error_messages, false)
	Engine.print_error_messages = true


func test_a_state_that_cannot_be_stored_ends_the_match() -> void:
	ends_the_match("state.tiles holds 101 and has room for 100", func(world: Shop.World) -> void: world.tiles.resize(101))
	ends_the_match("state.heroes[0].motto holds 33", func(world: Shop.World) -> void: world.heroes[0].motto = "x".repeat(33))
	ends_the_match("state.depth is 6, outside", func(world: Shop.World) -> void: world.depth = 6)
	ends_the_match("state.heroes[1] is null", func(world: Shop.World) -> void: world.heroes.append(null))
	ends_the_match("state.leader is null, or not of exactly", func(world: Shop.World) -> void: world.leader = Knight.new())


func test_an_error_on_both_peers_is_no_desync() -> void:
	expect_error("Out of bounds")
	Faulty.fault = func(world: Shop.World) -> void: world.heroes[9].gold = 1
	pair(Faulty)
	var mismatches := record(peers[0].mismatch)
	var stops := record(peers[0].stopped)
	play_until(func() -> bool: return peers[0].phase == LockstepPeer.Phase.STOPPED and peers[1].phase == peers[0].phase)
	equal(mismatches, [])
	contains(stops[0][0], "Out of bounds")


func test_a_warning_does_not_end_the_match() -> void:
	expect_error("only a warning")
	Faulty.fault = func(_world: Shop.World) -> void: push_warning("only a warning")
	var peer := offline(Faulty)
	play(60)
	check(peer.confirmed_tick > 20, "play to go on")


func test_check_finds_a_variable_outside_the_state() -> void:
	check(LockstepCommandLine.run(Forgetful, ["check", "--ticks", "60"]) != 0, "check to fail")


func test_a_variable_that_cannot_be_saved_is_refused_by_name() -> void:
	var problems := {
		"var speed: float": "state.speed is a float",
		"var at: Array[Vector2]": "state.at[] is made of floats",
		"var things: Array": "state.things[] has no type",
		"var table: Dictionary": "state.table is a Dictionary",
		"var tint: Color": "state.tint is a Color",
		"var target: RefCounted": "state.target starts as null",
		"var dice := RandomNumberGenerator.new()": "state.dice is a RandomNumberGenerator",
		"class A:\n\tvar a: Array[A]\nvar a: Array[A]": "contains itself",
		"class A:\n\tvar b: int\n\tfunc _init(c: int) -> void: b = c\nvar a: Array[A]": "state.a[] has an _init",
		"var health: int:\n\tset(value): health = maxi(value, 0)": "state gives health a setter",
		"const CAPACITY := {a = 0}\nvar a: Array[int]": "state.a has a CAPACITY",
	}
	for source: String in problems:
		expect_error(problems[source])
		Declared.declared = GDScript.new()
		Declared.declared.source_code = source
		Declared.declared.reload()
		equal(new_peer(Declared).host(), ERR_INVALID_PARAMETER)


func test_mistakes_of_the_caller_are_named() -> void:
	for message: String in ["no such option", "input.x is 2, outside", "no command of that class", "there is no nope", "does not fit", "none of the"]:
		expect_error(message)
	equal(new_peer(Shop).host({predcit = 8}), ERR_INVALID_PARAMETER)
	var peer := offline(Shop)
	play(10)
	var controls := Shop.Controls.new()
	controls.x = 2
	equal(peer.set_input(controls), ERR_INVALID_PARAMETER)
	equal(peer.send(controls), -1)
	equal(peer.read("nope"), null)
	var replay: LockstepReplay = new_peer(Shop, LockstepReplay.new())
	equal(replay.open(path("missing.lsr")), FAILED)
	contains(replay.last_error, "missing.lsr")


func test_any_bytes_from_a_peer_decode_to_values_in_range() -> void:
	var layout := LockstepPeer._Runner._Layout.of_class(Shop.World, "state")
	var mirror := layout.new_mirror()
	var dice := LockstepRandom.seeded(1, "")
	var words := PackedInt64Array()
	words.resize(layout.size >> 3)
	for attempt in 50:
		for index in words.size():
			words[index] = dice.bits() >> dice.int_n(64)
		var bytes: Variant = mirror.encode(mirror.decode(words.to_byte_array()))
		check(bytes is PackedByteArray, "bytes, and got " + str(bytes).left(100))
		equal(mirror.encode(mirror.decode(bytes)), bytes)

extends LockstepGame
## A game with every kind of variable, and every optional method.


class Controls:
	@export_range(-1, 1) var x: int
	var fire: bool


class Hero:
	const WAS := {gold = "coins"}

	var gold := 10
	var walked: int
	var shots: int
	var motto := "ready"
	var at := FixedVector2.from_ints(1, -2)


class World:
	const CAPACITY := {tiles = 100, trail = 3}

	var heroes: Array[Hero]
	var leader := Hero.new()
	var trail: Array[Vector2i]
	var cell := Vector3i(1, -2, 3)
	var area := Rect2i(1, 2, 3, -4)
	var aim := FixedVector3.from_ints(1, 2, 3)
	var turn := FixedQuaternion.of(1, 2, 3, 4)
	var tiles := PackedByteArray([1, 2, 3])
	var heights := PackedInt32Array([-5])
	var ids := PackedInt64Array([1 << 60])
	@export_range(-40000, 5) var depth := -40000
	var dice := LockstepRandom.new()
	var roll: int
	var gifts: int
	var upgraded_from: String
	var ticks: int
	var first_team: int


class Buy:
	var price: int
	var motto: String


class Gift:
	pass


func _init() -> void:
	name = "shop"
	state_class = World
	input_class = Controls
	max_seats = 4
	defaults = {predict = 8}
	add_command("buy", Buy, _buy)
	add_command("gift", Gift, _gift, true)
	add_setting("gold", "0..100", 10, "what a hero starts with")
	add_setting("map", "file", "", "the tiles")


func _start(world: World, frame: LockstepFrame) -> void:
	world.dice = LockstepRandom.seeded(frame.match_seed, "dice")
	world.tiles.append_array(frame.setting_file("map"))
	for seat in frame.seats:
		var hero := Hero.new()
		hero.gold = frame.setting("gold").to_int()
		world.heroes.append(hero)


func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
	world.ticks += 1
	world.first_team = frame.team(0)
	world.roll = world.dice.int_n(1000)
	for seat in frame.seats:
		var hero := world.heroes[seat]
		hero.walked += inputs[seat].x
		hero.at.x += Fixed.HALF
		if inputs[seat].fire:
			hero.shots += 1
			frame.emit("shot", seat, [hero.walked, 7])
		# One object in two places must not tie those places together after a rollback.
		if hero.walked > world.leader.walked:
			world.leader = hero
	world.trail.append(Vector2i(frame.tick, -frame.tick))
	world.trail = world.trail.slice(-3)


func _buy(world: World, order: Buy, frame: LockstepFrame) -> void:
	var hero := world.heroes[frame.seat]
	hero.gold -= order.price
	hero.motto = order.motto
	if hero.gold < 0:
		frame.reject("too dear")


func _gift(world: World, _command: Gift, _frame: LockstepFrame) -> void:
	world.gifts += 1


func _bot(_world: World, controls: Controls, frame: LockstepFrame) -> void:
	var whim := LockstepRandom.keyed(frame.match_seed, "bot", frame.tick >> 2, frame.seat)
	controls.x = whim.int_n(3) - 1
	controls.fire = whim.chance(Fixed.ratio(1, 5))


func _direct(world: World, frame: LockstepFrame) -> void:
	if world.gifts == 0:
		frame.ensure(Gift.new())


func _predict(controls: Controls) -> void:
	controls.fire = false


func _merge(earlier: Controls, later: Controls) -> void:
	earlier.x = later.x
	earlier.fire = earlier.fire or later.fire


func _upgrade(world: World, saved_version: String, _frame: LockstepFrame) -> void:
	world.upgraded_from = saved_version


func _figures(world: World) -> Dictionary:
	return {gifts = world.gifts}


func _result(world: World) -> Dictionary:
	return {ticks = world.ticks, team = world.first_team}

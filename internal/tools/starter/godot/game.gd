class_name Game
extends LockstepGame

const FIELD := Vector2i(640, 480)
const SPEED := 4
const REACH := 20


class Controls:
	@export_range(-1, 1) var x: int
	@export_range(-1, 1) var y: int


class Player:
	var at: Vector2i
	var score: int


class World:
	var players: Array[Player]
	var coin: Vector2i
	var dice := LockstepRandom.new()


func _init() -> void:
	name = "coins"
	state_class = World
	input_class = Controls
	max_seats = 4
	defaults = {players = 2, predict = 20}


func _start(world: World, frame: LockstepFrame) -> void:
	world.dice = LockstepRandom.seeded(frame.match_seed, "places")
	for seat in frame.seats:
		var player := Player.new()
		player.at = _anywhere(world)
		world.players.append(player)
	world.coin = _anywhere(world)


func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
	for seat in frame.seats:
		var player := world.players[seat]
		player.at += Vector2i(inputs[seat].x, inputs[seat].y) * SPEED
		player.at = player.at.clamp(Vector2i.ZERO, FIELD)
		if player.at.distance_squared_to(world.coin) < REACH * REACH:
			player.score += 1
			frame.emit("coin", seat, [world.coin.x, world.coin.y])
			world.coin = _anywhere(world)


func _bot(world: World, controls: Controls, frame: LockstepFrame) -> void:
	var way := world.coin - world.players[frame.seat].at
	controls.x = signi(way.x) if absi(way.x) > SPEED else 0
	controls.y = signi(way.y) if absi(way.y) > SPEED else 0


func _anywhere(world: World) -> Vector2i:
	return Vector2i(world.dice.int_n(FIELD.x), world.dice.int_n(FIELD.y))

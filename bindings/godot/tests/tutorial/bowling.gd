extends LockstepGame
## Each player rolls a ball, in the kit's physics.

const Kit := preload("res://addons/lockstep/kit.gd")


class Controls:
	@export_range(-1, 1) var x: int


class World:
	var physics := Kit.PhysicsWorld.new()
	var balls: Array[int]


func _init() -> void:
	name = "bowling"
	state_class = World
	input_class = Controls
	defaults = {players = 2, predict = 20}


func _start(world: World, frame: LockstepFrame) -> void:
	var config := Kit.PhysicsConfig.new()
	config.gravity = FixedVector2.from_ints(0, -10)
	world.physics.configure(config)
	var wood := Kit.PhysicsShapeDef.new()
	wood.friction = Fixed.HALF
	var ground := Kit.geom_box_between(FixedVector2.from_ints(-100, -1), FixedVector2.from_ints(100, 0))
	world.physics.add(Kit.PhysicsBodyDef.new(), ground.shape(), wood)
	for seat in frame.seats:
		var ball := Kit.PhysicsBodyDef.new()
		ball.kind = Kit.PHYSICS_DYNAMIC
		ball.position = FixedVector2.from_ints(3 * seat, 6)
		world.balls.append(world.physics.add(ball, Kit.geom_circle(FixedVector2.new(), Fixed.ONE), wood))


func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
	for seat in frame.seats:
		world.physics.apply_torque(world.balls[seat], Fixed.from_int(-20 * inputs[seat].x))
	world.physics.step(frame.tick_rate)


func _bot(_world: World, controls: Controls, frame: LockstepFrame) -> void:
	controls.x = LockstepRandom.keyed(frame.match_seed, "bot", frame.tick >> 4, frame.seat).int_range(-1, 2)


static func ball_position(world: World, seat: int) -> Vector2:
	return world.physics.body(world.balls[seat]).position.to_vector2()

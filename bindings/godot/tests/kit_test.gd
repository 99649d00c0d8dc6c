extends "suite.gd"

const Kit := preload("res://addons/lockstep/kit.gd")


class Yard extends LockstepGame:
	class Controls:
		var unused: bool

	class Plot:
		var grid := Kit.NavGrid.new()

	class World:
		const CAPACITY := {plots = 3}

		var plots: Array[Plot]
		var physics := Kit.Physics3DWorld.new()
		var mesh := Kit.NavmeshMesh.new()
		var fence := Kit.GeomShape.new()
		var spot := Kit.NavmeshPoint.new()
		var dice := LockstepRandom.new()

	static var work: Callable

	func _init() -> void:
		name = "yard"
		state_class = World
		input_class = Controls

	func _step(world: World, _inputs: Array, _frame: LockstepFrame) -> void:
		if work:
			work.call(world)
			work = Callable()


func clean_up() -> void:
	Yard.work = Callable()
	super()


## Runs some work in one step of an offline match, which never runs a step twice.
func in_a_step(work: Callable) -> Yard.World:
	if peers.is_empty():
		offline(Yard, {predict = 0})
	Yard.work = work
	play(10)
	return peers[0].state


func cell(x: int, y: int) -> Kit.NavCell:
	return Kit.nav_cell_at(FixedVector2.from_ints(x, y))


func test_objects_in_an_array_move_with_their_rows() -> void:
	in_a_step(func(world: Yard.World) -> void:
		for width: int in [4, 5, 6]:
			world.plots.append(Yard.Plot.new())
			world.plots[-1].grid = Kit.nav_new_grid(width, 3))
	var after := in_a_step(func(world: Yard.World) -> void: world.plots.remove_at(0))
	equal(after.plots.map(func(plot: Yard.Plot) -> int: return plot.grid.width()), [5, 6])


func test_a_path_goes_round_a_wall_or_is_null() -> void:
	in_a_step(func(_world: Yard.World) -> void:
		var grid := Kit.nav_from_costs(3, 3, [1, 0, 1, 1, 0, 1, 1, 1, 1])
		var route: Array[Kit.NavCell] = Kit.NavFinder.new().append_path(grid, cell(0, 0), cell(2, 0))
		equal(route.map(func(step: Kit.NavCell) -> int: return step.y).slice(-4), [2, 2, 1, 0])
		grid.set_item(cell(1, 2), Kit.NAV_WALL)
		equal(grid.costs(), PackedByteArray([1, 0, 1, 1, 0, 1, 1, 0, 1]))
		equal(Kit.NavFinder.new().append_path(grid, cell(0, 0), cell(2, 0)), null))
	check(not Yard.work, "the work to be done")


func test_a_mesh_is_baked_and_draws_on_the_dice_of_the_state() -> void:
	var after := in_a_step(func(world: Yard.World) -> void:
		var corners: Array[FixedVector3] = []
		for corner: Vector2i in [Vector2i(0, 0), Vector2i(0, 10), Vector2i(10, 10), Vector2i(10, 0)]:
			corners.append(FixedVector3.from_ints(corner.x, 2, corner.y))
		var options := Kit.NavmeshOptions.new()
		options.costs = [Fixed.ONE, 3 * Fixed.HALF]
		world.mesh = Kit.navmesh_bake(corners, [[0, 1, 2], [0, 2, 3]], options)
		world.spot = world.mesh.random_point(world.dice, Kit.NavmeshFilter.new()))
	check(AABB(Vector3(0, 1.7, 0), Vector3(10, 0.6, 10)).has_point(after.spot.position.to_vector3()), "a point on the floor")
	check(after.dice.bits() != LockstepRandom.new().bits(), "the dice to have been rolled")
	equal(after.mesh.options().costs[1], 3 * Fixed.HALF)


func test_a_struct_with_hidden_fields_is_kept_in_the_state() -> void:
	var after := in_a_step(func(world: Yard.World) -> void:
		world.fence = Kit.geom_circle(FixedVector2.from_ints(5, 0), 2 * Fixed.ONE))
	equal(Kit.geom_distance(after.fence, Kit.geom_circle(FixedVector2.new(), Fixed.ONE)).distance, 2 * Fixed.ONE)


func test_the_drawn_state_answers_a_ray_but_cannot_be_changed() -> void:
	var after := in_a_step(func(world: Yard.World) -> void:
		world.physics.add(Kit.Physics3DBodyDef.new(), Kit.geom3d_sphere(Fixed.ONE), Kit.Physics3DShapeDef.new()))
	var ray := Kit.Geom3DRay.new()
	ray.from = FixedVector3.from_ints(0, 5, 0)
	offline(Yard)
	play(10)
	var hit := after.physics.cast_ray(ray, Kit.Physics3DQueryFilter.new())
	check(hit.hit.point.to_vector3().distance_to(Vector3.UP) < 0.001, "the top of the ball, in the first peer's world")
	expect_error("may change the state")
	after.physics.remove_body(hit.body)


func test_a_refusal_ends_the_match_unless_it_was_an_attempt() -> void:
	var refusals := []
	in_a_step(func(_world: Yard.World) -> void: refusals.append(Kit.attempt(Kit.nav_new_grid.bind(-1, 1))))
	contains(refusals[0], "nav.NewGrid")
	equal(peers[0].phase, LockstepPeer.Phase.PLAYING)
	expect_error("nav.NewGrid")
	var stops := record(peers[0].stopped)
	in_a_step(func(_world: Yard.World) -> void: Kit.nav_new_grid(-1, 1))
	contains(stops[0][0], "kit_test.gd")


func test_an_argument_that_does_not_fit_is_named() -> void:
	in_a_step(Callable())
	var grid := Kit.nav_new_grid(2, 2)
	expect_error("256 is outside the range of 0 to 255")
	grid.set_item(cell(0, 0), 256)
	expect_error("is null")
	grid.cost(null)
	play(2)
	expect_error("nor made in this request")
	grid.width()

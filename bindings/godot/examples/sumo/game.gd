class_name Sumo
extends LockstepGame
## Push the others out of a shrinking ring. Lengths are in pixels and times in ticks, in fixed point.

const RING := 210 * Fixed.ONE
const SMALLEST_RING := 50 * Fixed.ONE
const RADIUS := 22 * Fixed.ONE
const SHRINK := Fixed.ONE >> 2
const PUSH := Fixed.ONE >> 2
const GRIP := Fixed.ONE - (Fixed.ONE >> 4)
const DASH := 9 * Fixed.ONE
const RECHARGE := 50
const COUNTDOWN := 45
const CHEER := 60


class Controls:
	@export_range(-1, 1) var x: int
	@export_range(-1, 1) var y: int
	var dash: bool


class Wrestler:
	var at := FixedVector2.new()
	var velocity := FixedVector2.new()
	var recharge: int
	var out: bool
	var wins: int
	var cheer: String
	var cheer_ticks: int


class World:
	const CAPACITY := {wrestlers = 4}

	var wrestlers: Array[Wrestler]
	var ring: int
	var bout: int
	var countdown: int
	var wins_needed: int
	var dice := LockstepRandom.new()


class Cheer:
	var words: String


func _init() -> void:
	name = "sumo"
	state_class = World
	input_class = Controls
	min_seats = 2
	max_seats = 4
	defaults = {players = 2, predict = 20}
	add_command("cheer", Cheer, _cheer)
	add_setting("wins", "1..99", 5, "the bouts that win the match")


func _start(world: World, frame: LockstepFrame) -> void:
	world.wins_needed = frame.setting("wins").to_int()
	world.dice = LockstepRandom.seeded(frame.match_seed, "places")
	for seat in frame.seats:
		world.wrestlers.append(Wrestler.new())
	_begin_bout(world)


func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
	for wrestler in world.wrestlers:
		wrestler.cheer_ticks = maxi(wrestler.cheer_ticks - 1, 0)
	if world.countdown > 0:
		world.countdown -= 1
		return
	world.ring = maxi(world.ring - SHRINK, SMALLEST_RING)
	var standing: Array[Wrestler] = []
	for seat in frame.seats:
		var wrestler := world.wrestlers[seat]
		if not wrestler.out:
			_move(wrestler, inputs[seat])
			wrestler.out = wrestler.at.length() > world.ring
		if not wrestler.out:
			for other in standing:
				_collide(wrestler, other, seat, frame)
			standing.append(wrestler)
	if standing.size() == 1:
		standing[0].wins += 1
	if standing.size() <= 1:
		_begin_bout(world)


func _is_over(world: World) -> bool:
	return world.wrestlers.any(func(wrestler: Wrestler) -> bool: return wrestler.wins >= world.wins_needed)


func _cheer(world: World, command: Cheer, frame: LockstepFrame) -> void:
	var wrestler := world.wrestlers[frame.seat]
	if wrestler.cheer_ticks > 0:
		frame.reject("still cheering")
		return
	wrestler.cheer = command.words
	wrestler.cheer_ticks = CHEER


func _bot(world: World, controls: Controls, frame: LockstepFrame) -> void:
	var own := world.wrestlers[frame.seat]
	var rival := world.wrestlers[(frame.seat + 1) % frame.seats]
	var whim := LockstepRandom.keyed(frame.match_seed, "bot", frame.tick >> 3, frame.seat)
	var near_edge := own.at.length() > world.ring - 2 * RADIUS
	var way := own.at.negated() if near_edge or rival.out else rival.at.sub(own.at)
	way = way.add(whim.in_disc(RADIUS))
	controls.x = signi(way.x)
	controls.y = signi(way.y)
	controls.dash = way.length() < 4 * RADIUS and whim.boolean()
	if world.countdown > 0 and own.wins > rival.wins and own.cheer_ticks == 0:
		var cheer := Cheer.new()
		cheer.words = "Yoisho!"
		frame.ensure(cheer)


func _figures(world: World) -> Dictionary:
	return {bouts = world.bout}


func _begin_bout(world: World) -> void:
	world.bout += 1
	world.ring = RING
	world.countdown = COUNTDOWN
	var place := world.dice.direction().scale(RING >> 1)
	for wrestler in world.wrestlers:
		place = place.rotated(Fixed.div(2 * Fixed.PI, Fixed.from_int(world.wrestlers.size())))
		wrestler.at = place
		wrestler.velocity = FixedVector2.new()
		wrestler.out = false


func _move(wrestler: Wrestler, controls: Controls) -> void:
	var heading := FixedVector2.from_ints(controls.x, controls.y).normalized()
	var thrust := PUSH
	wrestler.recharge = maxi(wrestler.recharge - 1, 0)
	if controls.dash and wrestler.recharge == 0:
		wrestler.recharge = RECHARGE
		thrust = DASH
	wrestler.velocity = wrestler.velocity.scale(GRIP).add(heading.scale(thrust))
	wrestler.at = wrestler.at.add(wrestler.velocity)


func _collide(a: Wrestler, b: Wrestler, seat: int, frame: LockstepFrame) -> void:
	var gap := a.at.sub(b.at)
	var overlap := 2 * RADIUS - gap.length()
	if overlap <= 0:
		return
	var normal := gap.normalized()
	a.at = a.at.add(normal.scale(overlap >> 1))
	b.at = b.at.sub(normal.scale(overlap >> 1))
	var closing := b.velocity.sub(a.velocity).dot(normal)
	if closing > 0:
		a.velocity = a.velocity.add(normal.scale(closing))
		b.velocity = b.velocity.sub(normal.scale(closing))
		var contact := a.at.lerp(b.at, Fixed.HALF)
		frame.emit("clash", seat, [contact.x, contact.y, closing])

extends Node2D
## Presents Sumo. The arrows move, Space dashes and Escape cheers.

const CENTER := Vector2(400, 250)
const COLORS: Array[Color] = [Color.DEEP_SKY_BLUE, Color.TOMATO, Color.LIME_GREEN, Color.ORCHID]
const CLASH_SECONDS := 0.4

## How long each clash has been showing.
var clashes: Dictionary[LockstepEffect, float]

@onready var peer: LockstepPeer = $Peer


func _ready() -> void:
	peer.input_wanted.connect(_sample_controls)
	peer.updated.connect(queue_redraw)
	peer.effect.connect(func(clash: LockstepEffect) -> void: clashes[clash] = 0.0)
	peer.effect_cancelled.connect(_cancel_clash)
	peer.stopped.connect(func(error: String) -> void: print("The match is over. ", error))
	LockstepLauncher.start(peer, {seats = [0, 1]})


func _process(delta: float) -> void:
	for clash: LockstepEffect in clashes.keys():
		clashes[clash] += delta
		if clashes[clash] > CLASH_SECONDS:
			clashes.erase(clash)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		var cheer := Sumo.Cheer.new()
		cheer.words = "Come on!"
		peer.send(cheer)


## Offline, the second seat is on the same keyboard, with WASD and Shift.
func _sample_controls(seat: int) -> void:
	var controls := Sumo.Controls.new()
	if seat == peer.seat:
		controls.x = roundi(Input.get_axis("ui_left", "ui_right"))
		controls.y = roundi(Input.get_axis("ui_up", "ui_down"))
		controls.dash = Input.is_action_pressed("ui_accept")
	else:
		controls.x = int(Input.is_physical_key_pressed(KEY_D)) - int(Input.is_physical_key_pressed(KEY_A))
		controls.y = int(Input.is_physical_key_pressed(KEY_S)) - int(Input.is_physical_key_pressed(KEY_W))
		controls.dash = Input.is_physical_key_pressed(KEY_SHIFT)
	peer.set_input(controls, seat)


func _cancel_clash(cancelled: LockstepEffect) -> void:
	for clash: LockstepEffect in clashes.keys():
		if clash.tick == cancelled.tick and clash.key == cancelled.key:
			clashes.erase(clash)


func _draw() -> void:
	if not peer.has_state:
		return
	var world: Sumo.World = peer.state
	var before: Sumo.World = peer.previous
	if before.bout != world.bout:
		before = world
	draw_circle(CENTER, Fixed.to_float(Sumo.RING), Color("1a212c"))
	draw_circle(CENTER, Fixed.to_float(world.ring), Color("6b5a42"))
	draw_circle(CENTER, Fixed.to_float(world.ring), Color("e8d9b5"), false, 3)
	for seat in world.wrestlers.size():
		var wrestler := world.wrestlers[seat]
		var at := before.wrestlers[seat].at.to_vector2().lerp(wrestler.at.to_vector2(), peer.alpha)
		_draw_wrestler(wrestler, seat, CENTER + at)
	for clash in clashes:
		var age := clashes[clash] / CLASH_SECONDS
		var at := Vector2(Fixed.to_float(clash.data[0]), Fixed.to_float(clash.data[1]))
		draw_circle(CENTER + at, 8 + 40 * age, Color(Color.WHITE, 1 - age), false, 3)


func _draw_wrestler(wrestler: Sumo.Wrestler, seat: int, at: Vector2) -> void:
	var font := ThemeDB.fallback_font
	var radius := Fixed.to_float(Sumo.RADIUS)
	draw_circle(at, radius, Color(COLORS[seat], 0.3 if wrestler.out else 1.0))
	if seat == peer.seat:
		draw_arc(at, radius, 0, TAU * (1 - float(wrestler.recharge) / Sumo.RECHARGE), 32, Color.WHITE, 3)
	if wrestler.cheer_ticks > 0:
		draw_string(font, at - Vector2(100, radius + 8), wrestler.cheer, HORIZONTAL_ALIGNMENT_CENTER, 200)
	var score := "Seat %d: %d" % [seat, wrestler.wins]
	draw_string(font, Vector2(8, 400 + 22 * seat), score, HORIZONTAL_ALIGNMENT_LEFT, -1, 18, COLORS[seat])

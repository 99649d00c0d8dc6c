extends Node2D

const COLORS: Array[Color] = [Color.DEEP_SKY_BLUE, Color.TOMATO, Color.LIME_GREEN, Color.ORCHID]

var flash_at: Vector2
var flash := 0.0

@onready var peer: LockstepPeer = $Peer


func _ready() -> void:
	peer.input_wanted.connect(_sample_controls)
	peer.updated.connect(queue_redraw)
	peer.effect.connect(_show_effect)
	peer.stopped.connect(func(error: String) -> void: print("The match is over. ", error))
	LockstepLauncher.start(peer, {players = 1})


func _process(delta: float) -> void:
	flash = move_toward(flash, 0, 3 * delta)


func _sample_controls(seat: int) -> void:
	var controls := Game.Controls.new()
	controls.x = roundi(Input.get_axis("ui_left", "ui_right"))
	controls.y = roundi(Input.get_axis("ui_up", "ui_down"))
	peer.set_input(controls, seat)


func _show_effect(effect: LockstepEffect) -> void:
	flash_at = Vector2(effect.data[0], effect.data[1])
	flash = 1


func _draw() -> void:
	if not peer.has_state:
		return
	var world: Game.World = peer.state
	var before: Game.World = peer.previous
	draw_circle(world.coin, 8, Color.GOLD)
	draw_circle(flash_at, 30, Color(Color.GOLD, flash / 2))
	for seat in world.players.size():
		var at := Vector2(before.players[seat].at).lerp(world.players[seat].at, peer.alpha)
		draw_circle(at, 14, COLORS[seat])
		draw_string(ThemeDB.fallback_font, at + Vector2(18, 6), str(world.players[seat].score))

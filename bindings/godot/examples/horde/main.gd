extends Node2D
## Presents Horde, whose rules are in Go. The arrows move, Space dashes, 1 to 3 choose an element and
## the wheel zooms. The zombies need no script: see the node Zombies/Instances.

const HEADINGS := 32
const AURA_SECONDS := 0.75
const RING_SECONDS := 0.5
const ELEMENT_COLORS: Array[Color] = [Color.ORANGE, Color.CYAN, Color.YELLOW]

var element := 0
var aura_wait := 0.0
var grid_checksum: int
## How long each aura or blast has been showing.
var rings: Dictionary[LockstepEffect, float]

@onready var peer: LockstepPeer = $Peer
@onready var ground: Sprite2D = $Ground
@onready var camera: Camera2D = $Camera
@onready var score: Label = $Hud/Score


func _ready() -> void:
	peer.input_wanted.connect(_sample_controls)
	peer.updated.connect(_show_state)
	peer.effect.connect(_show_effect)
	peer.stopped.connect(func(error: String) -> void: print("The match is over. ", error))
	LockstepLauncher.start(peer, {players = 1, settings = {prefill = true}})


func _process(delta: float) -> void:
	for ring: LockstepEffect in rings.keys():
		rings[ring] += delta
		if rings[ring] > RING_SECONDS:
			rings.erase(ring)
	aura_wait -= delta
	if aura_wait <= 0 and peer.phase == LockstepPeer.Phase.PLAYING and peer.seat != LockstepPeer.NO_SEAT:
		aura_wait = AURA_SECONDS
		peer.send("aura", {Element = element})


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventKey and event.keycode in [KEY_1, KEY_2, KEY_3]:
		element = event.keycode - KEY_1
	elif event is InputEventMouseButton and event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		camera.zoom = (camera.zoom * (1.05 if event.button_index == MOUSE_BUTTON_WHEEL_UP else 0.95)).clampf(1, 40)


func _sample_controls(seat: int) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var heading := 1 + posmod(roundi(way.angle() / TAU * HEADINGS), HEADINGS) if way else 0
	peer.set_input({Heading = heading, Dash = Input.is_action_pressed("ui_accept")}, seat)


func _show_effect(effect: LockstepEffect) -> void:
	if effect.kind in ["aura", "blast"]:
		rings[effect] = 0.0


func _show_state() -> void:
	var seat := maxi(peer.seat, 0)
	var health: float = peer.read("Players[%d].Health" % seat)
	var points: int = peer.read("Players[%d].Score" % seat)
	var zombies: int = $Zombies.multimesh.visible_instance_count
	score.text = "Seat %d   Health %d   Score %d   Zombies %d" % [seat, health, points, zombies]
	camera.position = _position_of(seat)
	if peer.read("Grid.Checksum") != grid_checksum:
		_show_ground()
	queue_redraw()


func _show_ground() -> void:
	grid_checksum = peer.read("Grid.Checksum")
	var costs: PackedByteArray = peer.read("Grid.Costs")
	var image := Image.create_from_data(peer.read("Grid.Width"), peer.read("Grid.Height"), false, Image.FORMAT_R8, costs)
	ground.texture = ImageTexture.create_from_image(image)
	ground.scale = Vector2.ONE * (1 << peer.read("Zombies.Area.CellShift"))


func _position_of(seat: int) -> Vector2:
	var path := "Players[%d].Body.Position" % seat
	return Vector2(peer.read_blended(path + ".X"), peer.read_blended(path + ".Y"))


func _draw() -> void:
	if not peer.has_state:
		return
	var pickups_x := peer.read_floats("Pickups[*].Position.X")
	var pickups_y := peer.read_floats("Pickups[*].Position.Y")
	for row in pickups_x.size():
		draw_circle(Vector2(pickups_x[row], pickups_y[row]), 0.7, Color.HOT_PINK)
	for ring in rings:
		var age := rings[ring] / RING_SECONDS
		var color := ELEMENT_COLORS[ring.data[2] % 3] if ring.kind == "aura" else Color.RED
		var at := Vector2(Fixed.to_float(ring.data[0]), Fixed.to_float(ring.data[1]))
		draw_circle(at, 2 + 4 * age, Color(color, 0.5 * (1 - age)))
	for seat in peer.count("Players[*]"):
		if peer.read("Players[%d].Playing" % seat) and peer.read("Players[%d].Respawn" % seat) == 0:
			var at := _position_of(seat)
			draw_circle(at, 1.3, Color.WHITE if seat == peer.seat else Color.BLACK)
			draw_circle(at, 1.0, Color.from_hsv(0.55 + 0.38 * seat, 0.9, 1))

class_name LockstepPeer
extends Node
## One peer of a match.
##
## Call [method host], [method serve] or [method join]. The node then updates itself on every frame,
## before other nodes and also while the tree is paused. A method that fails returns an [enum Error],
## and [member last_error] says why.

# internal/events.gd emits the signals.
@warning_ignore_start("unused_signal")

## Comes before each update, for each seat of this peer. Answer with [method set_input].
signal input_wanted(seat: int)
## Comes after each update that has a state to draw.
signal updated
## With the option "on_tick", comes for each tick that no rollback can change, as for achievements. It
## comes in the middle of an update, so only read. For a Go game the state is null; use [method read].
signal tick_confirmed(state: Object, tick: int, skipped: bool)

signal connected
signal disconnected
signal loading(progress: float)
signal caught_up
signal started
signal ended
## The peer is done. The error is empty if the match ended as it should.
signal stopped(error: String)
## The text is the player's name, or why it left.
signal seat_changed(seat: int, status: LockstepPeer.Status, text: String)
signal host_changed(seat: int)
signal authority_changed(seat: int)
signal waiting(seat: int)
signal paused(seat: int)
signal resumed
signal timing_changed
signal vote_cast(seat: int)
signal vote_passed(seat: int)
signal vote_failed(seat: int)
## The text is another user's, so never show it as BBCode.
signal chat_received(seat: int, text: String, to_team: bool)
signal command_ran(id: int)
signal command_refused(id: int, reason: String)
signal effect(effect: LockstepEffect)
## The effect came from a wrong guess. Stop it if it still shows.
signal effect_cancelled(effect: LockstepEffect)
signal mismatch(seat: int, tick: int)
## The path names the first field that differs.
signal desync(seat: int, tick: int, path: String, text: String)
signal repaired
signal diverging(seat: int)
signal withdrawn(tick: int)
signal forked
signal disputed
## With the option "transport", carry this to the other end, and call [method give_packet] there.
signal packet_ready(kind: LockstepPeer.Packet, connection: int, data: PackedByteArray)

enum Phase { CONNECTING, GATHERING, LOADING, PLAYING, PAUSED, RECONNECTING, ENDED, STOPPED }
enum Status { EMPTY, PRESENT, ABSENT, QUARANTINED, LEFT, FILLED }
enum From { STATE, PREVIOUS, CONFIRMED, INFO }
enum Packet { OPEN = 1, DATAGRAM, RELIABLE, CLOSED }
enum Role { HOST = 1, SERVE, JOIN, LOBBY, REPLAY }

# A project's own global class would take the place of a plain name here, or of an unqualified enum as a type.
const _Runner := preload("internal/runner.gd")
const _Events := preload("internal/events.gd")
const _Info := preload("internal/info.gd")

const NO_SEAT := -1
## Stands for the first seat that this peer holds.
const OWN_SEAT := -2
const INFO := From.INFO
const ERRORS: Dictionary[int, Error] = {
	-1: ERR_UNCONFIGURED, -2: ERR_INVALID_PARAMETER, -3: ERR_UNAVAILABLE, -4: ERR_BUSY, -5: FAILED
}

## A script that extends [LockstepGame]. Leave it empty for the Go game that is built into the library.
@export var game: Script

var last_error: String
var phase := Phase.STOPPED
var tick: int
var confirmed_tick: int
## How far to blend from the previous state to the present one.
var alpha: float
## The latest hash of a confirmed state.
var state_hash: int
var has_state: bool
## The seats that this peer holds.
var seats: Array[int]

## The first seat that this peer holds, or NO_SEAT.
var seat: int:
	get:
		return seats[0] if seats else NO_SEAT
## What another player joins by.
var invite: String:
	get:
		return read_text("Invite", INFO)
## What the game's _result gave, as JSON, once the match has ended.
var result_json: String:
	get:
		return read_text("Result", INFO)

## The state to draw, of a game in GDScript, or null. It is a copy, whose objects each update reuses.
var state: Object:
	get:
		return _decoded_state(From.STATE)
## The state a tick earlier.
var previous: Object:
	get:
		return _decoded_state(From.PREVIOUS)
## The state that no rollback changes.
var confirmed: Object:
	get:
		return _decoded_state(From.CONFIRMED)

var _handle := LockstepHandle.new()
var _runner: _Runner  # null while closed
var _decoded: Dictionary[LockstepPeer.From, Object]


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = -100


# A notification reaches every class of a node, so a script that extends this may have its own _process.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process(true)
		NOTIFICATION_PROCESS:
			update()
		NOTIFICATION_PREDELETE:
			_handle.close()


## Creates a match and plays in it. It is offline unless the options have "listen" or "transport".
func host(options := {}) -> Error:
	return _open(Role.HOST, options)


## Creates a match as a dedicated server.
func serve(options := {}) -> Error:
	return _open(Role.SERVE, options)


func join(to_invite: String, options := {}) -> Error:
	return _open(Role.JOIN, options.merged({invite = to_invite}, true))


## Leaves the match, finishes its files and forgets its state. Freeing the node does the same.
func close() -> Error:
	_runner = null
	var error := _outcome(_handle.close())
	_refresh()
	return error


func is_open() -> bool:
	return _runner != null


## Exchanges packets, runs the ticks that are due and emits signals. The node calls it on each frame.
## To use a clock of your own, keep the node out of the tree and pass nanoseconds.
func update(now := LockstepHandle.now()) -> void:
	for own in seats:
		input_wanted.emit(own)
	if not is_open():
		return
	if _finish(_handle.update(now)) != OK:
		var error := last_error
		close()
		stopped.emit(error)
		return
	var packet: Variant = _handle.take_packet()
	while packet != null:
		packet_ready.emit(packet.kind, packet.connection, packet.data)
		packet = _handle.take_packet()
	var event: Variant = _handle.poll()
	while event != null:
		_Events.announce(self, event)
		event = _handle.poll()
	if has_state:
		updated.emit()


## Samples the controls: an object of the game's input class, or for a Go game a Dictionary of its fields.
func set_input(input: Variant, for_seat := OWN_SEAT) -> Error:
	if not is_open():
		return _fail(ERR_UNCONFIGURED, "the peer is not open")
	var encoded: Variant = _runner.encode_input(input)
	if encoded == null:
		return _fail(ERR_INVALID_PARAMETER, "the input does not fit the game's input class")
	if for_seat == OWN_SEAT and seats.is_empty():
		return _fail(ERR_BUSY, "the peer holds no seat")
	return _finish(_handle.set_input(seat if for_seat == OWN_SEAT else for_seat, encoded))


## Sends an object of a command's class, or a command's name and its fields. NO_SEAT sends as the
## authority. Returns the id that [signal command_ran] will give, or -1.
func send(command: Variant, fields := {}, for_seat := OWN_SEAT, delay_seconds := 0.0) -> int:
	var encoded := _runner.encode_command(command, fields) if is_open() else []
	if encoded.is_empty():
		_fail(ERR_INVALID_PARAMETER, "the peer is not open, or that is none of the game's commands")
		return -1
	var sender := seat if for_seat == OWN_SEAT else for_seat
	var id := _handle.send(sender, encoded[0], encoded[1], int(delay_seconds * 1e9))
	return id if _outcome(id) == OK else -1


func chat(text: String, to_team := false) -> Error:
	return _act("team_chat" if to_team else "chat", text)


## Writes the confirmed state to a file, from which the option "from" starts a match.
func save(path: String) -> Error:
	return _act("save", ProjectSettings.globalize_path(path))


## Hands this peer's seats to the game's bot, or takes them back.
func set_bot(playing: bool) -> Error:
	return _act("bot", str(playing))


## Sets the input delay. A negative number makes it automatic.
func set_delay(ticks: int) -> Error:
	return _act("delay", "auto" if ticks < 0 else str(ticks))


## Makes one value of the state wrong, to show how a desync is named and repaired.
func corrupt(choice := 0) -> Error:
	return _act("corrupt", String.num_uint64(choice))


## Gives up the match, and keeps its last state to read.
func leave() -> Error:
	return _act("leave")


## Hands in what your own transport has delivered. After ERR_BUSY, give it again on the next frame.
func give_packet(kind: LockstepPeer.Packet, connection: int, data := PackedByteArray()) -> Error:
	return _outcome(_handle.give_packet(kind, connection, data))


## Reads one value, such as "Players[0].Health". Fixed point comes as a float, a list of bytes as a
## PackedByteArray, and any other list or struct as text. It is null while there is no state.
func read(path: String, from := From.STATE) -> Variant:
	return _handle.read(from, path)


## Reads a value as reports print it, so that a value with a name gives that.
func read_text(path: String, from := From.STATE) -> String:
	return _handle.read_text(from, path)


## Reads a number, blended from the previous state by [member alpha].
func read_blended(path: String) -> float:
	return lerpf(read(path, From.PREVIOUS), read(path), alpha) if has_state else 0.0


## Counts the rows of a column, such as "Players[*]".
func count(path: String, from := From.STATE) -> int:
	return _handle.count(from, path)


## Reads a whole column, such as "Units[*].Position.X".
func read_floats(path: String, from := From.STATE) -> PackedFloat32Array:
	return _handle.read_floats(from, path)


## Reads a whole column exactly. Fixed point comes as its raw bits.
func read_ints(path: String, from := From.STATE) -> PackedInt64Array:
	return _handle.read_ints(from, path)


## Describes each seat by seat, name, account, team, status, host and authority.
func players() -> Array[Dictionary]:
	return _Info.rows(self, "Players", _Info.PLAYER)


## Returns the figures of the network panel. Times are in milliseconds.
func stats() -> Dictionary:
	return _Info.stats(self) if is_open() else {}


func _open(role: LockstepPeer.Role, options: Dictionary) -> Error:
	close()
	var runner := _Runner.new(game, _handle)
	if runner.problem:
		return _fail(ERR_INVALID_PARAMETER, runner.problem)
	_runner = runner
	runner.tick_confirmed.connect(tick_confirmed.emit)
	var error := _finish(_handle.open(runner.description, role, runner.options.as_text(options)))
	if error != OK:
		close()
	return error


func _act(action: String, text := "") -> Error:
	if not is_open():
		return _fail(ERR_UNCONFIGURED, "the peer is not open")
	return _finish(_handle.act(action, text))


func _finish(result: int) -> Error:
	var runner := _runner  # a signal's handler may close the peer
	var error := _outcome(runner.finish(result))
	_refresh()
	return error


func _outcome(result: int) -> Error:
	return OK if result >= 0 else _fail(ERRORS.get(result, FAILED), LockstepHandle.last_error())


# A mistake in the calling code is also printed, since few callers check each result.
func _fail(error: Error, reason: String) -> Error:
	last_error = reason
	if error == ERR_INVALID_PARAMETER:
		push_error(reason)
	return error


func _refresh() -> void:
	var status := _handle.status()
	phase = status.phase
	tick = status.tick
	confirmed_tick = status.confirmed_tick
	alpha = status.alpha
	state_hash = status.hash
	has_state = status.has_state
	seats = []
	var held: int = status.seats
	for index in _Runner.MAX_SEATS:
		if (held >> index) & 1:
			seats.append(index)
	_decoded.clear()


func _decoded_state(from: LockstepPeer.From) -> Object:
	if has_state and not _decoded.has(from):
		_decoded[from] = _runner.decode_state(from)
	return _decoded.get(from)

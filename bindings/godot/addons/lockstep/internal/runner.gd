extends RefCounted
## Describes a LockstepGame to the library, and answers the library's requests with it.

signal tick_confirmed(state: Object, tick: int, skipped: bool)

const _Layout := preload("layout.gd")
const _ErrorWatch := preload("error_watch.gd")
const _Options := preload("options.gd")

enum _Request {
	NEW = 1,
	STEP = 2,
	COMMAND = 4,
	OVER = 8,
	BOT = 16,
	DIRECTOR = 32,
	PREDICT = 64,
	MERGE = 128,
	UPGRADE = 256,
	FIGURES = 512,
	RESULT = 1024,
	TICK = 2048,
}

const MAX_SEATS := 32
const RESULT_BYTES := 8192
const OPTIONAL_METHODS: Dictionary[_Request, StringName] = {
	_Request.OVER: &"_is_over",
	_Request.BOT: &"_bot",
	_Request.DIRECTOR: &"_direct",
	_Request.PREDICT: &"_predict",
	_Request.MERGE: &"_merge",
	_Request.UPGRADE: &"_upgrade",
	_Request.FIGURES: &"_figures",
	_Request.RESULT: &"_result",
}

## What LockstepHandle.open takes. It is empty for the Go game that is built into the library.
var description := {}
## Why the game cannot be played, or else empty.
var problem: String
var options := _Options.new()

var _game: LockstepGame
var _handle: LockstepHandle
var _watch := _ErrorWatch.new()
var _frame := LockstepFrame.new()
var _state: LockstepMirror
var _input: LockstepMirror
var _later_input: LockstepMirror
var _inputs: LockstepMirror
var _inputs_bytes: int
var _commands: Array[LockstepMirror]
var _shown: Array[LockstepMirror]  # by LockstepPeer.From
var _types: PackedStringArray


func _init(script: Script, handle: LockstepHandle) -> void:
	_handle = handle
	_frame._handle = handle
	_frame._runner = weakref(self)
	if script == null:
		return
	_watch.start()
	_describe(script)
	_watch.stop()
	if not problem:
		problem = _watch.take()


## Answers the requests of a call that returned [param result], and returns how the call ended.
func finish(result: int) -> int:
	if result < 0:
		return result
	result = _handle.next(_frame)
	if result <= 0:
		return result
	_watch.start()
	while result > 0:
		_answer(result)
		var error := _watch.take()
		if error and result != _Request.TICK:  # that runs the scene's code, and not the game's
			_handle.fail(error, true)
		result = _handle.next(_frame)
	_watch.stop()
	return result


## Returns the state as objects, or null if there is none yet.
func decode_state(from: int) -> Object:
	return _shown[from].decode(_handle.state_bytes(from)) if _game else null


## Returns what LockstepHandle.set_input takes. If the value does not fit, it reports that and returns null.
func encode_input(value: Variant) -> Variant:
	return _encode(_input, value) if _game else JSON.stringify(value)


## Returns the name and the value that LockstepHandle.send takes, or reports why not and returns nothing.
func encode_command(command: Variant, fields: Dictionary) -> Array:
	if command is not Object:
		return [str(command), JSON.stringify(fields)]
	for index in _commands.size():
		if _game._commands[index].type == command.get_script():
			var bytes: Variant = _encode(_commands[index], command)
			return [_game._commands[index].name, bytes] if bytes != null else []
	push_error("the game has no command of that class; call add_command in its _init")
	return []


func _describe(script: Script) -> void:
	var made: Object = script.new() if script.can_instantiate() else null
	_game = made as LockstepGame
	if _game == null:
		problem = "%s does not compile, or does not extend LockstepGame" % script.resource_path
		return
	if _game.state_class == null or _game.input_class == null or not _game.has_method(&"_step"):
		problem = "a game sets state_class and input_class in its _init, and has a method _step"
		return
	var state := _Layout.of_class(_game.state_class, "state")
	var input := _Layout.of_class(_game.input_class, "input")
	description = {state = _declare(state), input = _declare(input), commands = [], answers = 0}
	for command in _game._commands:
		var layout := _Layout.of_class(command.type, command.name)
		description.commands.append({name = command.name, type = _declare(layout), server_only = command.server_only})
		_commands.append(layout.new_mirror())
	for request in OPTIONAL_METHODS:
		if _game.has_method(OPTIONAL_METHODS[request]):
			description.answers |= request
	for fact: String in [
		"name", "version", "content", "tick_rate", "min_tick_rate", "max_tick_rate", "min_seats", "max_seats", "hash_every"
	]:
		description[fact] = _game.get(fact)
	description.merge({types = "\n".join(_types), settings = _game._settings, defaults = options.as_text(_game.defaults)})
	if not problem:
		_make_mirrors(state, input)


func _declare(layout: _Layout) -> Dictionary:
	var type_name := "Type%d" % _types.size()
	_types.append("typedef %s %s;" % [layout.declaration, type_name])
	if not problem:
		problem = layout.problem
	return {name = type_name, size = layout.size}


func _make_mirrors(state: _Layout, input: _Layout) -> void:
	var inputs := _Layout.of_rows(input, MAX_SEATS)
	_inputs = inputs.new_mirror()
	_inputs_bytes = inputs.size
	_input = input.new_mirror()
	_later_input = input.new_mirror()
	_state = state.new_mirror()
	_shown = [state.new_mirror(), state.new_mirror(), state.new_mirror()]


func _answer(request: _Request) -> void:
	match request:
		_Request.NEW:
			var state: Object = _game.state_class.new()
			if _game.has_method(&"_start"):
				_game.call(&"_start", state, _frame)
			_store("state", _state, state)
		_Request.STEP:
			var state := _load("state", _state)
			_game.call(&"_step", state, _load_inputs(), _frame)
			_store("state", _state, state)
		_Request.COMMAND:
			_run_command()
		_Request.OVER:
			var over: bool = _game.call(&"_is_over", _load("state", _state))
			_handle.set_part("answer", PackedByteArray([int(over)]))
		_Request.BOT:
			var input := _load("answer", _input)
			_game.call(&"_bot", _load("state", _state), input, _frame)
			_store("answer", _input, input)
		_Request.DIRECTOR:
			_game.call(&"_direct", _load("state", _state), _frame)
		_Request.PREDICT:
			var input := _load("answer", _input)
			_game.call(&"_predict", input)
			_store("answer", _input, input)
		_Request.MERGE:
			var input := _load("answer", _input)
			_game.call(&"_merge", input, _load("value", _later_input))
			_store("answer", _input, input)
		_Request.UPGRADE:
			var state := _load("state", _state)
			_game.call(&"_upgrade", state, _handle.read_text(LockstepPeer.INFO, "SavedVersion"), _frame)
			_store("state", _state, state)
		_Request.FIGURES:
			var figures: Dictionary = _game.call(&"_figures", _load("state", _state))
			for figure: String in figures:
				_handle.figure(figure, figures[figure])
		_Request.RESULT:
			_write_result()
		_Request.TICK:
			tick_confirmed.emit(_load("state", _state) if _game else null, _frame.tick, _handle.get_part("value")[0] != 0)


func _write_result() -> void:
	var text := JSON.stringify(_game.call(&"_result", _load("state", _state))).to_utf8_buffer()
	if text.size() >= RESULT_BYTES:
		push_error("the result takes %d bytes as JSON, and there is room for %d" % [text.size(), RESULT_BYTES - 1])
		return
	text.resize(RESULT_BYTES)
	_handle.set_part("answer", text)


func _run_command() -> void:
	var state := _load("state", _state)
	var command := _load("value", _commands[_frame._command])
	_frame._rejection = ""
	_game._commands[_frame._command].run.call(state, command, _frame)
	if _frame._rejection:
		_handle.fail(_frame._rejection, false)
	else:
		_store("state", _state, state)


func _load(part: String, mirror: LockstepMirror) -> Object:
	return mirror.decode(_handle.get_part(part))


func _load_inputs() -> Array:
	var bytes := PackedInt64Array([_frame.seats]).to_byte_array()
	bytes.append_array(_handle.get_part("inputs"))
	bytes.resize(_inputs_bytes)
	return _inputs.decode(bytes)


func _store(part: String, mirror: LockstepMirror, value: Object) -> void:
	var bytes: Variant = _encode(mirror, value)
	if bytes != null:
		_handle.set_part(part, bytes)


func _encode(mirror: LockstepMirror, value: Variant) -> Variant:
	var bytes: Variant = mirror.encode(value)
	if bytes is String:
		push_error(bytes)
		return null
	return bytes

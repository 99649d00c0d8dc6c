class_name LockstepReplay
extends LockstepPeer
## Plays a recording. It is read and drawn as any other peer is.

## The rate of play. Zero pauses it.
@export_range(0.0, 8.0) var speed := 1.0

var first_tick: int:
	get:
		return read("File.FirstTick", INFO) if is_open() else 0
var last_tick: int:
	get:
		return read("File.LastTick", INFO) if is_open() else 0

var _real_time := -1
var _played_time := 0


## Opens a recording, a saved game or a desync report.
func open(path: String) -> Error:
	_real_time = -1
	return _open(Role.REPLAY, {file = path})


func update(now := LockstepHandle.now()) -> void:
	if _real_time >= 0:
		_played_time += int((now - _real_time) * speed)
	_real_time = now
	super(_played_time)


func step() -> Error:
	return _act("step")


func seek(to_tick: int) -> Error:
	return _act("seek", str(to_tick))


## Runs the whole recording again. If a hash differs, [member last_error] says where.
func verify() -> Error:
	var error := _act("verify")
	if error == OK and not read("File.Verified", INFO):
		return _fail(ERR_INVALID_DATA, read_text("File.Verdict", INFO))
	return error

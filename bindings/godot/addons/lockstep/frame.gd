class_name LockstepFrame
extends RefCounted
## What a method of a [LockstepGame] may know and do besides its state. Keep it no longer than the call.

const _ENSURE := -1

var tick: int
var tick_rate: int
## How many seats the match has.
var seats: int
## The sender of a command, or the seat that a bot plays.
var seat: int
## Set in _start, _upgrade, _bot and _direct.
var match_seed: int

var _handle: LockstepHandle
var _runner: WeakRef
@warning_ignore("unused_private_class_variable")
var _command: int
var _rejection: String
var _joined: int
var _left: int
var _statuses: PackedByteArray


## Says who is behind a seat on this tick.
func status(of_seat: int) -> LockstepPeer.Status:
	return _statuses[of_seat] as LockstepPeer.Status


## Returns a seat's team, or -1.
func team(of_seat: int) -> int:
	return _handle.read(LockstepPeer.INFO, "Teams[%d]" % of_seat)


## Is true on the tick on which a seat is taken.
func joined(of_seat: int) -> bool:
	return (_joined >> of_seat) & 1 == 1


## Is true on the tick on which a seat is given up.
func left(of_seat: int) -> bool:
	return (_left >> of_seat) & 1 == 1


## Reads a setting of the match. A step may not, so copy what it needs into the state in _start.
func setting(setting_name: String) -> String:
	return _handle.read_text(LockstepPeer.INFO, "Settings[%s]" % setting_name)


## Reads a setting that is a file. It is empty if none was given.
func setting_file(setting_name: String) -> PackedByteArray:
	return _handle.read(LockstepPeer.INFO, "Files[%s]" % setting_name)


## Asks for a sound or a flash, with up to four ints of data. However often this tick runs again,
## [signal LockstepPeer.effect] comes once. If [param confirmed], it waits until no rollback can cancel it.
func emit(kind: String, key := 0, data := [], confirmed := false) -> void:
	_check(_handle.emit(kind, key, data, confirmed))


## Refuses the command that is running. Its changes are dropped, except those to objects of the kit.
func reject(reason: String) -> void:
	_rejection = reason if reason else "rejected"


## Sends a command from _bot or _direct. Only _direct may delay it.
func send(command: Variant, fields := {}, delay_seconds := 0.0) -> void:
	_send(command, fields, int(delay_seconds * 1e9))


## Sends a command from _bot or _direct, unless one of its kind is on its way.
func ensure(command: Variant, fields := {}) -> void:
	_send(command, fields, _ENSURE)


func _send(command: Variant, fields: Dictionary, delay: int) -> void:
	var encoded: Array = _runner.get_ref().encode_command(command, fields)
	if encoded:
		_check(_handle.send(seat, encoded[0], encoded[1], delay))


# A command that is refused, or that finds the queue full, is no mistake in the game.
func _check(result: int) -> void:
	if LockstepPeer.ERRORS.get(result) in [ERR_INVALID_PARAMETER, ERR_UNAVAILABLE]:
		push_error(LockstepHandle.last_error())

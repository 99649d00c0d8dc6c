extends RefCounted
## One call of the kit. Its bytes hold the arguments, the results, and then the rows of their lists.
## Each put_ and get_ method takes a place in those bytes.

const _LIST_COUNT := 8  # where a list has its count, after the address of its rows
const _FAILED := -5
## While Engine has an Array under this name, a function's own errors go into it and are not printed.
const CAUGHT := &"lockstep_kit_errors"

var _bytes: PackedByteArray
var _pointers: Array[int]
var _results_at: int
var _handle := LockstepHandle.current_match()
var _problem: String


func _init(results_at: int, size: int) -> void:
	_results_at = results_at
	_bytes.resize(size)


## Returns false, having reported why, if the call fails.
func run(function: int) -> bool:
	if _handle == 0 and not _problem:
		_problem = "the kit runs inside the library, so call it from the game's methods, or once a peer is open"
	if _problem:
		push_error(_problem)
		return false
	var outcome: Variant = LockstepHandle.call_kit(function, _bytes, _pointers, _results_at, _handle)
	if outcome is PackedByteArray:
		_bytes = outcome
		return true
	if outcome == _FAILED and Engine.has_meta(CAUGHT):
		Engine.get_meta(CAUGHT).append(LockstepHandle.last_error())
	else:
		push_error(LockstepHandle.last_error())
	return false


func put_bool(at: int, value: bool) -> void:
	_bytes[at] = int(value)


func put_int(at: int, value: int) -> void:
	_bytes.encode_s64(at, value)


func put_narrow(at: int, value: int, size: int, signed: bool) -> void:
	var low := -(1 << (8 * size - 1)) if signed else 0
	var high := low + (1 << (8 * size)) - 1
	if value < low or value > high:
		_problem = "%d is outside the range of %d to %d that the kit has for it" % [value, low, high]
	for index in size:
		_bytes[at + index] = (value >> (8 * index)) & 0xff


## The kit's compact numbers have 16 fraction bits. Scripts see them as any other fixed point.
func put_compact(at: int, value: int) -> void:
	put_narrow(at, Fixed.mul(value, 1 << 16), 4, true)


func put_float(at: int, value: float) -> void:
	_bytes.encode_double(at, value)


func put_vec2(at: int, value: FixedVector2) -> void:
	if _is_given(value):
		_bytes.encode_s64(at, value.x)
		_bytes.encode_s64(at + 8, value.y)


func put_vec3(at: int, value: FixedVector3) -> void:
	if _is_given(value):
		_bytes.encode_s64(at, value.x)
		_bytes.encode_s64(at + 8, value.y)
		_bytes.encode_s64(at + 16, value.z)


func put_quat(at: int, value: FixedQuaternion) -> void:
	if _is_given(value):
		put_vec3(at, FixedVector3.of(value.x, value.y, value.z))
		_bytes.encode_s64(at + 24, value.w)


func put_rng(at: int, value: LockstepRandom) -> void:
	for word in 4 if _is_given(value) else 0:
		_bytes.encode_s64(at + 8 * word, value._get_word(word))


func put_struct(at: int, value: RefCounted) -> void:
	if _is_given(value):
		value._put(self, at)


## An object that has no number yet is given an empty one of the library's.
func put_object(at: int, value: RefCounted) -> void:
	if not _is_given(value):
		return
	if value._number == 0:
		var making: RefCounted = get_script().new(0, 8)
		value._number = making.get_int(0) if making.run(value._EMPTY) else 0
	_handle = value._handle
	_bytes.encode_s64(at, value._number)


func put_text(at: int, value: String) -> void:
	put_bytes(at, value.to_utf8_buffer())


func put_bytes(at: int, value: PackedByteArray) -> void:
	point(at, 0)
	_bytes.encode_s32(at + _LIST_COUNT, value.size())
	_bytes.append_array(value)


## Writes rows in place. Any that are missing stay zero.
func put_array(at: int, rows: Variant, room: int, row_size: int, put: Callable) -> void:
	if rows.size() > room:
		_problem = "an array holds %d, and the kit has room for %d" % [rows.size(), room]
		return
	for row: int in rows.size():
		put.call(at + row * row_size, rows[row])


func put_list(at: int, rows: Array, row_size: int, put: Callable) -> void:
	_bytes.encode_s32(at + _LIST_COUNT, rows.size())
	put_array(point(at, rows.size() * row_size), rows, rows.size(), row_size, put)


## Makes room at the end, writes a pointer to it, and returns its place.
func point(at: int, size: int) -> int:
	var place := (_bytes.size() + 7) & -8
	_bytes.resize(place + size)
	_bytes.encode_s64(at, place)
	_pointers.append(at)
	return place


func get_bool(at: int) -> bool:
	return _bytes[at] != 0


func get_int(at: int) -> int:
	return _bytes.decode_s64(at)


func get_narrow(at: int, size: int, signed: bool) -> int:
	match size:
		1:
			return _bytes.decode_s8(at) if signed else _bytes.decode_u8(at)
		2:
			return _bytes.decode_s16(at) if signed else _bytes.decode_u16(at)
	return _bytes.decode_s32(at) if signed else _bytes.decode_u32(at)


func get_compact(at: int) -> int:
	return _bytes.decode_s32(at) * (1 << 16)


func get_float(at: int) -> float:
	return _bytes.decode_double(at)


func get_vec2(at: int) -> FixedVector2:
	return FixedVector2.of(_bytes.decode_s64(at), _bytes.decode_s64(at + 8))


func get_vec3(at: int) -> FixedVector3:
	return FixedVector3.of(_bytes.decode_s64(at), _bytes.decode_s64(at + 8), _bytes.decode_s64(at + 16))


func get_quat(at: int) -> FixedQuaternion:
	return FixedQuaternion.of(get_int(at), get_int(at + 8), get_int(at + 16), get_int(at + 24))


func get_rng(at: int, into: LockstepRandom) -> LockstepRandom:
	for word in 4:
		into._set_word(word, get_int(at + 8 * word))
	return into


func get_struct(at: int, type: Script) -> RefCounted:
	var made: RefCounted = type.new()
	made._take(self, at)
	return made


func get_object(at: int, type: Script) -> RefCounted:
	var made: RefCounted = type.new()
	made._number = get_int(at)
	made._handle = _handle
	return made


func get_text(at: int) -> String:
	return get_bytes(at).get_string_from_utf8()


func get_bytes(at: int, row_size := 1) -> PackedByteArray:
	return LockstepHandle.kit_list(get_int(at), _bytes.decode_s32(at + _LIST_COUNT) * row_size)


func get_slice(at: int, size: int) -> PackedByteArray:
	return _bytes.slice(at, at + size)


func get_array(at: int, into: Array, count: int, row_size: int, take: Callable) -> Array:
	for row in count:
		into.append(take.call(at + row * row_size))
	return into


func get_list(at: int, into: Array, row_size: int, take: Callable) -> Array:
	var first := _bytes.size()
	_bytes.append_array(get_bytes(at, row_size))
	return get_array(first, into, _bytes.decode_s32(at + _LIST_COUNT), row_size, take)


func _is_given(value: Object) -> bool:
	if value == null:
		_problem = "an argument of the kit, or a part of one, is null"
	return value != null

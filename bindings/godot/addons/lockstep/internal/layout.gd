extends RefCounted
## How one value of a script's state lies in memory, found from the variables that its class declares.

const _Layout := preload("layout.gd")

enum _Kind { BOOL, INT, VECTOR, NATIVE, OBJECT, TEXT, ARRAY, PACKED }

const DEFAULT_CAPACITY := 32
const MAX_CAPACITY := 1 << 24
const MAX_DEPTH := 16
const COUNT_BYTES := 8
const INT_MAX := 0x7fff_ffff_ffff_ffff
const PACKED_ROWS: Dictionary[int, String] = {
	TYPE_PACKED_BYTE_ARRAY: "uint8_t",
	TYPE_PACKED_INT32_ARRAY: "int32_t",
	TYPE_PACKED_INT64_ARRAY: "int64_t",
}
## These two give a type's declaration and its size.
const VECTORS: Dictionary[int, Array] = {
	TYPE_VECTOR2I: ["struct { int32_t x, y; }", 8],
	TYPE_VECTOR3I: ["struct { int32_t x, y, z; }", 12],
	TYPE_VECTOR4I: ["struct { int32_t x, y, z, w; }", 16],
	TYPE_RECT2I: ["struct { struct { int32_t x, y; } position, size; }", 16],
}
const NATIVE_CLASSES: Dictionary[StringName, Array] = {
	&"FixedVector2": ["struct { ls_fixed x, y; }", 16],
	&"FixedVector3": ["struct { ls_fixed x, y, z; }", 24],
	&"FixedQuaternion": ["struct { ls_fixed x, y, z, w; }", 32],
	&"LockstepRandom": ["ls_rng", 32],
}
const INSTEAD: Dictionary[int, String] = {
	TYPE_NIL: "has no type; declare one",
	TYPE_FLOAT: "is a float, which machines round differently; use an int, with Fixed",
	TYPE_VECTOR2: "is made of floats; use Vector2i or FixedVector2",
	TYPE_VECTOR3: "is made of floats; use Vector3i or FixedVector3",
	TYPE_RECT2: "is made of floats; use Rect2i",
	TYPE_QUATERNION: "is made of floats; use FixedQuaternion",
	TYPE_STRING_NAME: "is a StringName; use an enum or a String",
	TYPE_DICTIONARY: "is a Dictionary; use an Array of a class",
}

# LockstepMirror reads these.
var kind: _Kind
var type: int
var name: String
var offset: int
var size: int
var capacity: int
var low := -INT_MAX - 1
var high := INT_MAX
var prototype: Variant
var parts: Array[_Layout]

## The type as the library's schema writes it.
var declaration: String
## Why the value cannot be saved, or else empty.
var problem: String

var _alignment := 8
var _path: String
var _depth: int


## Lays out a class. Problems call it by [param label].
static func of_class(script: Script, label: String) -> _Layout:
	var layout := _Layout.new()
	layout.name = label
	layout._path = label
	layout.type = TYPE_OBJECT
	layout._become_object(script)
	return layout


## Lays out an array of up to [param count] values.
static func of_rows(row: _Layout, count: int) -> _Layout:
	var layout := _Layout.new()
	layout.type = TYPE_ARRAY
	layout.prototype = Array([], TYPE_OBJECT, &"RefCounted", row.prototype)
	layout.capacity = count
	layout._become_list(_Kind.ARRAY, row)
	return layout


func new_mirror() -> LockstepMirror:
	var mirror := LockstepMirror.new()
	mirror.set_layout(self)
	return mirror


func _part(label: String, part_type: int) -> _Layout:
	var part := _Layout.new()
	part.type = part_type
	part._path = _path + label
	part._depth = _depth + 1
	return part


func _refuse(reason: String) -> void:
	problem = "%s %s" % [_path, reason]


func _become(new_kind: _Kind, text: String, bytes: int, alignment: int) -> void:
	kind = new_kind
	declaration = text
	size = bytes
	_alignment = alignment


func _become_int(c_type: String) -> void:
	var bytes := c_type.to_int() >> 3
	_become(_Kind.INT, c_type, bytes, bytes)


## The example is the variable's first value, which shows the class of an object or of an array's rows.
func _become_like(example: Variant) -> void:
	match type:
		TYPE_BOOL:
			_become(_Kind.BOOL, "bool", 1, 1)
		TYPE_INT:
			_become_int(_narrowest_int())
		_ when type in VECTORS:
			_become(_Kind.VECTOR, VECTORS[type][0], VECTORS[type][1], 4)
		TYPE_STRING:
			_become_list_of_ints(_Kind.TEXT, "uint32_t")
		TYPE_PACKED_BYTE_ARRAY, TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_INT64_ARRAY:
			_become_list_of_ints(_Kind.PACKED, PACKED_ROWS[type])
		TYPE_ARRAY:
			_become_array(example)
		TYPE_OBJECT when example == null:
			_refuse("starts as null; give it an object of its own, or link by an index")
		TYPE_OBJECT:
			_become_instance(example.get_class(), example.get_script())
		_:
			_refuse(INSTEAD.get(type, "is a %s, which cannot be saved" % type_string(type)))


func _narrowest_int() -> String:
	for bits: int in [8, 16, 32]:
		if low >= 0 and high < 1 << bits:
			return "uint%d_t" % bits
		if low >= -(1 << (bits - 1)) and high < 1 << (bits - 1):
			return "int%d_t" % bits
	return "int64_t"


func _become_instance(native_class: StringName, script: Script) -> void:
	if native_class in NATIVE_CLASSES and script == null:
		prototype = ClassDB.instantiate(native_class)
		_become(_Kind.NATIVE, NATIVE_CLASSES[native_class][0], NATIVE_CLASSES[native_class][1], 8)
	elif script == null:
		_refuse("is a %s, which cannot be saved" % native_class)
	elif script.get_script_constant_map().has("_KIT_TYPE"):
		_become_kit_object(script)
	else:
		_become_object(script)
		if not problem and size == 0:
			_refuse("is of a class that has no variables")


## The object itself is in the library. Its place holds only a number for it.
func _become_kit_object(script: Script) -> void:
	var number := _part("", TYPE_INT)
	number.name = "_number"
	number._become_int("int64_t")
	parts = [number]
	prototype = script
	_become(_Kind.OBJECT, script.get_script_constant_map()._KIT_TYPE, 8, 8)


func _become_array(example: Array) -> void:
	prototype = Array([], example.get_typed_builtin(), example.get_typed_class_name(), example.get_typed_script())
	var row := _part("[]", example.get_typed_builtin())
	row.capacity = DEFAULT_CAPACITY
	if row.type == TYPE_OBJECT:
		row._become_instance(example.get_typed_class_name(), example.get_typed_script())
	elif row.type == TYPE_ARRAY:
		row._refuse("is an Array; put that in a class of its own")
	else:
		row._become_like(null)
	_become_list(_Kind.ARRAY, row)


func _become_list_of_ints(new_kind: _Kind, c_type: String) -> void:
	var row := _part("[]", TYPE_INT)
	row._become_int(c_type)
	_become_list(new_kind, row)


func _become_list(new_kind: _Kind, row: _Layout) -> void:
	parts = [row]
	problem = row.problem
	var text := 'struct { int64_t count; %s rows[%d] "inline"; }' % [row.declaration, capacity]
	_become(new_kind, text, _aligned(COUNT_BYTES + capacity * row.size, 8), 8)
	if capacity < 1 or capacity > MAX_CAPACITY:
		_refuse("has a CAPACITY that is not from 1 to %d" % MAX_CAPACITY)


func _become_object(script: Script) -> void:
	if _depth > MAX_DEPTH:
		_refuse("contains itself; link by an index")
		return
	if script.get_instance_base_type() != &"RefCounted":
		_refuse("extends %s; a class of the state extends RefCounted" % script.get_instance_base_type())
		return
	for declared: Dictionary in script.get_script_method_list():
		if declared.name == "_init" and declared.args.size() > declared.default_args.size():
			_refuse("has an _init that needs arguments; give each a default")
			return
		if declared.name.begins_with("@") and declared.name.ends_with("etter"):
			var variable: String = declared.name.substr(1, declared.name.length() - "@_setter".length())
			_refuse("gives %s a setter or a getter, which each rollback would run; use a method" % variable)
			return
	prototype = script
	_become(_Kind.OBJECT, "struct {", 0, 1)
	var example: Object = script.new()
	var former_names := _constant(script, "WAS")
	var capacities := _constant(script, "CAPACITY")
	for property: Dictionary in example.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not problem:
			var field := _part("." + property.name, property.type)
			field.name = property.name
			field.capacity = capacities.get(field.name, DEFAULT_CAPACITY)
			field._take_range(property)
			field._become_like(example.get(field.name))
			_add_field(field, former_names.get(field.name, ""))
	size = _aligned(size, _alignment)
	declaration += " }"


func _add_field(field: _Layout, former_name: String) -> void:
	field.offset = _aligned(size, field._alignment)
	size = field.offset + field.size
	_alignment = maxi(_alignment, field._alignment)
	var tag := ' "was=%s"' % former_name if former_name else ""
	declaration += " %s %s @%d%s;" % [field.declaration, field.name, field.offset, tag]
	problem = field.problem
	parts.append(field)


func _take_range(property: Dictionary) -> void:
	if property.hint != PROPERTY_HINT_RANGE:
		return
	var words: PackedStringArray = property.hint_string.split(",")
	if "or_less" not in words and "or_greater" not in words:
		low = words[0].to_int()
		high = words[1].to_int()


## Merges the dictionaries of that name in a class and in those that it extends.
static func _constant(script: Script, constant: String) -> Dictionary:
	var merged := {}
	while script:
		merged.merge(script.get_script_constant_map().get(constant, {}))
		script = script.get_base_script()
	return merged


static func _aligned(position: int, alignment: int) -> int:
	return (position + alignment - 1) & -alignment

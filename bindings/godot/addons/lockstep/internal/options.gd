extends RefCounted
## Writes options as the library takes them.

const _WRITTEN_FILES: Array[String] = ["record", "desync_dir"]
const _READ_FILES: Array[String] = ["file", "from", "cert_file", "key_file"]

var _copies: DirAccess  # a folder that is removed with this object


## Makes each value text, or leaves it as the bytes of a file.
func as_text(options: Dictionary) -> Dictionary:
	var written := {}
	for option: String in options:
		var value: Variant = options[option]
		if option == "settings" and value is Dictionary:
			for setting: String in value:
				written["set." + setting] = text_of(value[setting])
		elif option == "seed" and value is int:
			written[option] = String.num_uint64(value)
		elif option in _WRITTEN_FILES:
			written[option] = ProjectSettings.globalize_path(str(value))
		elif option in _READ_FILES:
			written[option] = _on_disk(str(value))
		else:
			written[option] = text_of(value)
	return written


static func text_of(value: Variant) -> Variant:
	if value is PackedByteArray:
		return value
	if value is Array or value is PackedStringArray or value is PackedInt32Array:
		return " ".join(Array(value).map(text_of))
	if value is float and value == floorf(value):
		return str(int(value))  # JSON and sliders give whole numbers as floats
	return str(value)


## An exported game's resources are inside its pack, where the library cannot open them.
func _on_disk(path: String) -> String:
	var global := ProjectSettings.globalize_path(path)
	var is_packed := FileAccess.file_exists(path) and not (global.is_absolute_path() and FileAccess.file_exists(global))
	if not path.begins_with("res://") or not is_packed:
		return global
	if _copies == null:
		_copies = DirAccess.create_temp("lockstep")
	var copy := _copies.get_current_dir().path_join(path.validate_filename())
	FileAccess.open(copy, FileAccess.WRITE).store_buffer(FileAccess.get_file_as_bytes(path))
	return copy

extends Logger
## Notices errors in a game's code. GDScript has no exceptions: an error only abandons the function
## that it is in, and the caller goes on with a state that is half changed.

var _thread := -1
var _first_error: String
var _was_printing: bool


func start() -> void:
	_thread = OS.get_thread_caller_id()
	_first_error = ""
	# Godot tells no logger of an error that it does not print.
	_was_printing = Engine.print_error_messages
	Engine.print_error_messages = true
	OS.add_logger(self)


func stop() -> void:
	OS.remove_logger(self)
	Engine.print_error_messages = _was_printing


## Returns the first error since the last call, and its stack on further lines, or else "".
func take() -> String:
	var error := _first_error
	_first_error = ""
	return error


func _log_error(
	function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	backtraces: Array[ScriptBacktrace]
) -> void:
	if OS.get_thread_caller_id() != _thread or error_type == ERROR_TYPE_WARNING or _first_error:
		return
	var stack := PackedStringArray()
	for backtrace in backtraces:
		for frame in backtrace.get_frame_count():
			var place := "%s:%d" % [backtrace.get_frame_file(frame), backtrace.get_frame_line(frame)]
			if "/lockstep/internal/runner.gd" in place:
				break
			if "/addons/lockstep/" not in place:
				stack.append("%s in %s" % [place, backtrace.get_frame_function(frame)])
	if stack.is_empty():
		stack.append("%s:%d in %s" % [file, line, function])
	_first_error = "%s (%s)\n%s" % [rationale if rationale else code, stack[0], "\n".join(stack)]

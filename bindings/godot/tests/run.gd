extends SceneTree
## Runs each method test_* of each file *_test.gd, or those whose names contain the argument.
## A test fails by printing an error that it has not said it expects.

const Suite := preload("suite.gd")


class Errors extends Logger:
	var texts: Array[String]

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		texts.append(code + rationale)


func _initialize() -> void:
	var errors := Errors.new()
	OS.add_logger(errors)
	var wanted := "".join(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://"):
		if not file.ends_with("_test.gd"):
			continue
		var script: Script = load(file)
		failed += int(not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list():
			if not method.name.begins_with("test_") or wanted and wanted not in method.name:
				continue
			var suite: Suite = script.new()
			errors.texts.clear()
			suite.call(method.name)
			suite.clean_up()
			if suite.has_passed(errors.texts):
				passed += 1
			else:
				failed += 1
				print("FAIL ", method.name)
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed > 0 or passed == 0 else 0)

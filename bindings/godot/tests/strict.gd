extends SceneTree
## Writes the override.cfg that makes an error of each warning that Godot gives, and of any untyped declaration.

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const ERROR := 2


func _initialize() -> void:
	var settings := ConfigFile.new()
	for setting: Dictionary in ProjectSettings.get_property_list():
		var level: Variant = ProjectSettings.property_get_revert(setting.name)
		if setting.name.begins_with(WARNINGS) and level is int and level == WARN:
			settings.set_value("", setting.name, ERROR)
	settings.set_value("", WARNINGS + "untyped_declaration", ERROR)
	settings.set_value("", WARNINGS + "directory_rules", {"res://addons": 1})
	quit(settings.save("res://override.cfg"))

extends "suite.gd"
## The project holds the add-on, the examples and the starter, and strict.gd has made warnings errors.


func compile(within: String) -> void:
	for file in DirAccess.get_files_at(within):
		if file.ends_with(".gd"):
			var script: Script = load(within.path_join(file))
			check(script.can_instantiate(), file + " to compile")
	for inner in DirAccess.get_directories_at(within):
		compile(within.path_join(inner))


func test_every_script_compiles_without_a_warning() -> void:
	compile("res://")


func test_a_warning_is_an_error() -> void:
	var sloppy := {"var a = 1": "has no static type", "func f() -> void:\n\tvar a := 1": "never used"}
	for source: String in sloppy:
		expect_error(sloppy[source])
		var script := GDScript.new()
		script.source_code = source
		script.resource_path = "res://addons/lockstep/sloppy%d.gd" % source.length()
		check(script.reload() != OK, "it not to compile")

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


## Returns the enum of lockstep.h that starts with this constant, by names without their prefix.
func enum_of_header(prefix: String, first: String) -> Dictionary:
	var header := RegEx.create_from_string(r"(?s)/\*.*?\*/").sub(FileAccess.get_file_as_string("res://lockstep.h"), "", true)
	var body := RegEx.create_from_string(r"enum \{\s*(%s\b[^}]*)" % (prefix + first)).search(header).get_string(1)
	var constants := {}
	var value := -1
	for constant in RegEx.create_from_string(r"(\w+)(?: = (\d+))?").search_all(body):
		value = constant.get_string(2).to_int() if constant.get_string(2) else value + 1
		constants[constant.get_string(1).trim_prefix(prefix)] = value
	return constants


func test_the_enums_and_signals_are_those_of_the_header() -> void:
	for copy: Dictionary in [
		LockstepPeer.Phase, LockstepPeer.Status, LockstepPeer.From, LockstepPeer.Packet, LockstepPeer.Role,
		LockstepPeer._Runner._Request,
	]:
		equal(copy, enum_of_header("LS_", copy.keys()[0]))
	var events := enum_of_header("LS_EVENT_", "CONNECTED")
	var lobby := new_peer(null, LockstepLobby.new())
	equal(LockstepPeer._Events.SIGNALS.size(), events.size())
	for event: String in events:
		var emitted: String = LockstepPeer._Events.SIGNALS[events[event]][0]
		check(lobby.has_signal(emitted) and event.to_lower().get_slice("_", event.count("_")) in emitted, "a signal for " + event)

class_name LockstepCommandLine
extends SceneTree
## Runs sim, check, torture, serve, join, replay and the other commands on a project's game.
##
## The project setting "lockstep/game" holds the path of the game's script. Without it, the game is the
## Go one that is built into the library.
## [codeblock lang=text]
## godot --headless --no-header --script addons/lockstep/command_line.gd -- sim --json
## [/codeblock]


func _initialize() -> void:
	var path: String = ProjectSettings.get_setting("lockstep/game", "")
	var game: Script = load(path) if path else null
	quit(1 if path and game == null else run(game, OS.get_cmdline_user_args()))


## Runs one command to its end, and returns its exit status.
static func run(game: Script, arguments: PackedStringArray) -> int:
	var handle := LockstepHandle.new()
	var runner := LockstepPeer._Runner.new(game, handle)
	if runner.problem:
		printerr(runner.problem)
		return 1
	var status := 1
	if runner.finish(handle.run_command_line(runner.description, Array(arguments))) < 0:
		printerr(LockstepHandle.last_error())
	else:
		status = handle.status().exit_status
	handle.close()
	return status

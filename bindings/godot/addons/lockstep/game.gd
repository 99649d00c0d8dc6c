class_name LockstepGame
extends RefCounted
## The rules of a game that is written in GDScript.
##
## Extend it, set its variables in [code]_init[/code], and write [code]_step[/code]. The other methods
## are optional. Give the parameters the types of your own classes.
## [codeblock]
## func _start(state, frame: LockstepFrame) -> void          # fills a new state
## func _step(state, inputs, frame: LockstepFrame) -> void   # runs one tick, with an input for each seat
## func _is_over(state) -> bool
## func _bot(state, input, frame: LockstepFrame) -> void     # changes the input of frame.seat
## func _direct(state, frame: LockstepFrame) -> void         # sends commands as the authority
## func _predict(input) -> void                              # guesses a remote player's next input
## func _merge(earlier, later) -> void                       # joins two samples of one tick, in earlier
## func _upgrade(state, saved_version: String, frame: LockstepFrame) -> void
## func _figures(state) -> Dictionary                        # numbers for reports, by name
## func _result(state) -> Dictionary                         # how the match ended, for a backend
## [/codeblock]
## All that changes must be in the state. A variable of the game itself is not rolled back.

## Peers play together only if their name, version, content and classes are the same.
var name: String
var version := "1"
## A hash of whatever else the rules read, such as the levels.
var content: int

## The class whose variables are all that is simulated.
var state_class: Script
## The class whose variables are one player's controls for one tick.
var input_class: Script

var tick_rate := 60
## Zero leaves each of these at the library's default.
var min_tick_rate: int
var max_tick_rate: int
var min_seats: int
var max_seats: int
var hash_every: int

## Options that hold unless a peer or the command line gives others, such as [code]{predict = 8}[/code].
var defaults := {}

var _commands: Array[Dictionary]
var _settings: Array[Dictionary]


## Declares a command. [param run] takes the state, an object of [param command_class] and the frame.
func add_command(command_name: String, command_class: Script, run: Callable, server_only := false) -> void:
	_commands.append({name = command_name, type = command_class, run = run, server_only = server_only})


## Declares a choice for whoever creates a match. It accepts "LOW..HIGH", "bool", "file" or "a|b|c".
func add_setting(setting_name: String, accepts: String, by_default: Variant, help: String) -> void:
	_settings.append({name = setting_name, accepts = accepts, by_default = str(by_default), help = help})

class_name LockstepLobby
extends LockstepPeer
## A visit to a relay's lobby. When its room starts a match, this node is the peer of that match.

@warning_ignore_start("unused_signal")

## [method room] or [method rooms] has changed.
signal room_changed
## Both are another user's text, so never show them as BBCode.
signal room_chat_received(speaker: String, text: String, to_team: bool)
## The relay refused a request, or a match could not be joined.
signal denied(reason: String)


## Connects to a relay. If the invite names a room, it enters that. The options are those of each match.
func visit(relay_invite: String, options := {}) -> Error:
	return _open(Role.LOBBY, options.merged({invite = relay_invite}, true))


## Asks for the public rooms, which [method rooms] has after the next [signal room_changed].
func list_rooms() -> Error:
	return _act("list")


## Describes each public room by code, title, players and seats.
func rooms() -> Array[Dictionary]:
	return _Info.rows(self, "Rooms", _Info.LISTING)


## Describes the room by code, phase, round, problem, rules, members and you. It is empty outside one.
func room() -> Dictionary:
	if not read_text("Room.Code", INFO):
		return {}
	var described := _Info.fields(self, "Room", _Info.ROOM)
	described["rules"] = _Info.fields(self, "Room.Rules", _Info.RULES)
	described["members"] = _Info.rows(self, "Room.Members", _Info.MEMBER)
	described["you"] = _Info.fields(self, "Room.You", _Info.MEMBER)
	return described


## Makes a room and enters it. The rules are title, public, seats, teams, peer_to_peer and settings.
func create_room(rules := {}) -> Error:
	return _act("create", _as_json(rules))


## Enters a room with these rules, or makes one.
func quick_match(rules := {}) -> Error:
	return _act("quick", _as_json(rules))


func enter_room(code: String) -> Error:
	return _act("enter", code)


func exit_room() -> Error:
	return _act("exit")


func set_player_name(player_name: String) -> Error:
	return _act("name", player_name)


func set_ready(is_ready: bool) -> Error:
	return _act("ready", str(is_ready))


func set_team(team: int) -> Error:
	return _act("team", str(team))


func say(text: String, to_team := false) -> Error:
	return _act("team_say" if to_team else "say", text)


## Asks to play again, once a match has finished.
func rematch() -> Error:
	return _act("rematch")


## This, [method kick] and [method start_match] are for the room's host.
func set_rules(rules: Dictionary) -> Error:
	return _act("rules", _as_json(rules))


func kick(member_id: String) -> Error:
	return _act("kick", member_id)


func start_match() -> Error:
	return _act("start")


static func _as_json(rules: Dictionary) -> String:
	var written := {}
	for rule: String in rules:
		written[rule.to_pascal_case()] = rules[rule]
	var settings := {}
	for setting: String in rules.get("settings", {}):
		settings[setting] = _Runner._Options.text_of(rules.settings[setting])
	written["Settings"] = settings
	return JSON.stringify(written)

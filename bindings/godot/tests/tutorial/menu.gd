extends RefCounted
## What the buttons of a game's menus would call.


static func host_match(peer: LockstepPeer) -> String:
	if peer.host({listen = "", players = 2, name = "Ann", record = "user://last.lsr"}) != OK:
		return peer.last_error
	return "Send this to a friend: " + peer.invite


static func join_match(peer: LockstepPeer, invite: String) -> String:
	if peer.join(invite, {name = "Bob"}) != OK:
		return peer.last_error
	return "Connecting"


static func open_room(lobby: LockstepLobby, relay_invite: String) -> void:
	lobby.visit(relay_invite, {name = "Ann"})
	lobby.create_room({title = "Friday", public = true, seats = 2})
	lobby.set_ready(true)


static func enter_room(lobby: LockstepLobby, relay_invite: String, code: String) -> void:
	lobby.visit(relay_invite, {name = "Bob"})
	lobby.enter_room(code)
	lobby.set_ready(true)


static func watch_last_match(replay: LockstepReplay) -> void:
	replay.open("user://last.lsr")
	replay.seek(replay.last_tick - 30)
	replay.speed = 0.5

extends RefCounted
## Turns the library's events into a peer's signals.

## By the number of an event in lockstep.h: its signal, and then the event's fields that are the arguments.
const SIGNALS: Dictionary[int, Array] = {
	1: [&"connected"],
	2: [&"disconnected"],
	3: [&"loading", "progress"],
	4: [&"caught_up"],
	5: [&"started"],
	6: [&"ended"],
	7: [&"stopped", "text"],
	8: [&"seat_changed", "seat", "status", "text"],
	9: [&"host_changed", "seat"],
	10: [&"authority_changed", "seat"],
	11: [&"waiting", "seat"],
	12: [&"paused", "seat"],
	13: [&"resumed"],
	14: [&"timing_changed"],
	15: [&"vote_cast", "seat"],
	16: [&"vote_passed", "seat"],
	17: [&"vote_failed", "seat"],
	18: [&"chat_received", "seat", "text", "to_team"],
	19: [&"command_ran", "command"],
	20: [&"command_refused", "command", "text"],
	21: [&"effect", "effect"],
	22: [&"effect_cancelled", "effect"],
	23: [&"mismatch", "seat", "tick"],
	24: [&"desync", "seat", "tick", "path", "text"],
	25: [&"repaired"],
	26: [&"diverging", "seat"],
	27: [&"withdrawn", "tick"],
	28: [&"forked"],
	29: [&"disputed"],
	100: [&"room_changed"],
	101: [&"room_chat_received", "path", "text", "to_team"],
	102: [&"denied", "text"],
}


static func announce(peer: Node, event: Dictionary) -> void:
	if not SIGNALS.has(event.kind):
		return
	var arguments := SIGNALS[event.kind].duplicate()
	for index in range(1, arguments.size()):
		arguments[index] = _effect_of(event) if arguments[index] == "effect" else event[arguments[index]]
	peer.callv(&"emit_signal", arguments)


static func _effect_of(event: Dictionary) -> LockstepEffect:
	var effect := LockstepEffect.new()
	effect.tick = event.tick
	effect.kind = event.effect
	effect.key = event.key
	effect.ordinal = event.ordinal
	effect.data = event.data.to_int64_array()
	effect.correction = event.correction
	return effect

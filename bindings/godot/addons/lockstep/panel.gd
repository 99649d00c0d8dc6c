class_name LockstepPanel
extends Label
## The network panel: shows what a peer's netcode is doing.

const _REFRESH_MSEC := 500

@export var peer: LockstepPeer

var _earlier := {}
var _earlier_msec := -_REFRESH_MSEC


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() - _earlier_msec >= _REFRESH_MSEC and is_visible_in_tree():
		refresh()


func refresh() -> void:
	var now := peer.stats() if peer else {}
	text = "\n".join(_lines(now)) if now else ""
	_earlier = now
	_earlier_msec = Time.get_ticks_msec()


func _lines(now: Dictionary) -> PackedStringArray:
	var agreement := "in sync" if now.digest == now.reference_digest else "DESYNC"
	return [
		"%s, tick %d" % [LockstepPeer.Phase.find_key(peer.phase).capitalize(), peer.tick],
		"Pacing %s, %.2f×, %+.1f ticks" % [now.pacing, now.speed, now.ticks_ahead],
		"Round trip %.0f ± %.0f ms, loss %.0f%%" % [now.rtt_ms, now.jitter_ms, now.loss * 100],
		"Up %.1f, down %.1f KB/s" % [_rate(now, "bytes_sent") / 1000, _rate(now, "bytes_received") / 1000],
		"Input delay %.0f ms, %d late" % [now.input_delay_p50_ms, now.late_inputs],
		"Buffer %d, predicted %d" % [now.buffer_ticks, now.predicted_ticks],
		"Rollbacks %d, re-run %.0f ticks/s" % [now.rollbacks, _rate(now, "resimulated_ticks")],
		"Frames due %d, orders due %d" % [now.frames_waiting, now.commands_waiting],
		"Hash %s" % now.hash,
		"Checked to %d: %s" % [now.checked_tick, agreement if now.checked_tick else "not yet"],
	]


func _rate(now: Dictionary, figure: String) -> float:
	var added: int = maxi(now[figure] - _earlier.get(figure, now[figure]), 0)
	return added * 1000.0 / maxi(Time.get_ticks_msec() - _earlier_msec, 1)

extends RefCounted
## What the tests share: checks, and peers that play in virtual time over a link with a delay.

const FRAME := 16_666_667

var now := 0
var peers: Array[LockstepPeer]
var folder := DirAccess.create_temp("lockstep")

var _expected: Array[String]
var _in_flight: Array[Dictionary]
var _failed := false


func check(holds: bool, what: String) -> void:
	if not holds:
		_failed = true
		push_error("expected " + what)


func equal(got: Variant, wanted: Variant) -> void:
	check(got == wanted, "%s, and got %s" % [var_to_str(wanted), var_to_str(got)])


func contains(text: String, part: String) -> void:
	check(part in text, '"%s" in "%s"' % [part, text])


func expect_error(part: String) -> void:
	_expected.append(part)


func has_passed(errors: Array[String]) -> bool:
	var all_expected := errors.all(func(error: String) -> bool:
		return _expected.any(func(part: String) -> bool: return part in error))
	var all_seen := _expected.all(func(part: String) -> bool: return part in "\n".join(errors))
	return all_expected and all_seen and not _failed


func clean_up() -> void:
	for peer in peers:
		peer.free()


func path(file: String) -> String:
	return folder.get_current_dir().path_join(file)


func new_peer(game: Script, peer := LockstepPeer.new()) -> LockstepPeer:
	peer.game = game
	peers.append(peer)
	return peer


func offline(game: Script, options := {}) -> LockstepPeer:
	var peer := new_peer(game)
	check(peer.host(options.merged({players = 1, virtual = true})) == OK, "to host: " + peer.last_error)
	return peer


## Makes peers[0] and peers[1], with a round trip of 100 ms between them.
func pair(game: Script, options := {}, guest_game: Script = null) -> void:
	var host := new_peer(game)
	var guest := new_peer(guest_game if guest_game else game)
	host.packet_ready.connect(_carry.bind(guest))
	guest.packet_ready.connect(_carry.bind(host))
	equal(host.host(options.merged({transport = "host", players = 2, virtual = true, name = "Ann"})), OK)
	equal(guest.join("", {transport = "guest", virtual = true, name = "Bø", bot = options.get("bot", false)}), OK)


## Collects the arguments of each emission.
func record(source: Signal) -> Array[Array]:
	var seen: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: seen.append(arguments))
	return seen


func play(frames: int) -> void:
	for frame in frames:
		now += FRAME
		while _in_flight and _in_flight[0].due <= now:
			var packet: Dictionary = _in_flight.pop_front()
			packet.to.give_packet(packet.kind, packet.connection, packet.data)
		for peer in peers:
			peer.update(now)


func play_until(done: Callable) -> void:
	for frame in 3000:
		if done.call():
			return
		play(1)
	check(false, "something that never happened")


## Waits in real time, for peers that use sockets.
func wait_until(done: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 60_000
	while not done.call() and Time.get_ticks_msec() < deadline:
		for peer in peers:
			peer.update()
		OS.delay_msec(5)
	check(done.call(), "something that never happened")


func both_stopped() -> bool:
	return peers.all(func(peer: LockstepPeer) -> bool: return peer.phase >= LockstepPeer.Phase.ENDED)


func _carry(kind: LockstepPeer.Packet, connection: int, data: PackedByteArray, to: LockstepPeer) -> void:
	_in_flight.append({to = to, kind = kind, connection = -connection, data = data, due = now + 3 * FRAME})

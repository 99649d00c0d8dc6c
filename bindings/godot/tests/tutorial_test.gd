extends "suite.gd"
## Runs the code that docs/godot.md shows.

const Menu := preload("tutorial/menu.gd")
const Bowling := preload("tutorial/bowling.gd")


class SlippingSumo extends Sumo:
	func _step(world: World, inputs: Array[Controls], frame: LockstepFrame) -> void:
		super(world, inputs, frame)
		if frame.tick == 60:
			world.wrestlers[1].at.x += 1


func test_a_friend_joins_by_the_invite_and_the_match_is_watched_again() -> void:
	var ann := new_peer(Game)
	var bob := new_peer(Game)
	equal(Menu.join_match(bob, Menu.host_match(ann).get_slice(": ", 1)), "Connecting")
	wait_until(func() -> bool: return ann.confirmed_tick > 40 and bob.confirmed_tick > 40)
	equal(bob.players().map(func(player: Dictionary) -> String: return player.name), ["Ann", "Bob"])
	var coin: Vector2i = bob.confirmed.coin
	bob.close()
	ann.close()

	var replay: LockstepReplay = new_peer(Game, LockstepReplay.new())
	Menu.watch_last_match(replay)
	play(21)
	equal([replay.last_tick - replay.tick, replay.state.coin], [20, coin])


func test_a_room_is_entered_by_its_code() -> void:
	var ann: LockstepLobby = new_peer(Game, LockstepLobby.new())
	var bob: LockstepLobby = new_peer(Game, LockstepLobby.new())
	Menu.open_room(ann, OS.get_environment("LOCKSTEP_RELAY"))
	wait_until(func() -> bool: return not ann.room().is_empty())
	Menu.enter_room(bob, OS.get_environment("LOCKSTEP_RELAY"), ann.room().code)
	wait_until(func() -> bool: return ann.room().members.map(func(one: Dictionary) -> bool: return one.ready) == [true, true])
	ann.start_match()
	wait_until(func() -> bool: return ann.confirmed_tick > 5 and bob.confirmed_tick > 5)


func test_a_desync_in_sumo_names_its_field() -> void:
	pair(Sumo, {bot = true, ticks = 300, seed = 7}, SlippingSumo)
	var desyncs := record(peers[1].desync)
	play_until(both_stopped)
	equal(desyncs[0].slice(0, 3), [1, 60, "wrestlers[1].at.x"])
	equal([peers[1].confirmed_tick, peers[1].state_hash], [300, peers[0].state_hash])


func test_physics_rolls_back_with_the_state() -> void:
	pair(Bowling, {bot = true, ticks = 200})
	var mismatches := record(peers[0].mismatch)
	play_until(both_stopped)
	equal([peers[1].confirmed_tick, peers[1].state_hash, mismatches], [200, peers[0].state_hash, []])
	check(peers[1].stats().rollbacks > 3, "rollbacks")


func test_a_ball_falls_as_it_should_and_lands() -> void:
	var peer := offline(Bowling)
	for expected: Array in [[30, 6 - 10 * 0.5 * 0.5 / 2], [200, 1.0]]:
		play_until(func() -> bool: return peer.tick == expected[0])
		var at := Bowling.ball_position(peer.state, 0)
		check(at.distance_to(Vector2(0, expected[1])) < 0.02, "a height of %f, and it is at %s" % [expected[1], at])
		if peer.tick == 30:
			check(absf(Bowling.ball_position(peer.previous, 0).y - at.y - 5.0 / 60) < 0.01, "it to have been higher a tick ago")

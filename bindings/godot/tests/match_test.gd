extends "suite.gd"

const Shop := preload("shop.gd")


class OldShop extends LockstepGame:
	class Hero:
		var coins := 77

	class World:
		const CAPACITY := {heroes = 2}

		var heroes: Array[Hero] = [Hero.new()]

	func _init() -> void:
		name = "shop"
		version = "0"
		state_class = World
		input_class = Shop.Controls

	func _step(_world: World, _inputs: Array, _frame: LockstepFrame) -> void:
		pass


func test_every_kind_of_variable_survives_the_library() -> void:
	var peer := offline(Shop, {settings = {gold = 42, map = PackedByteArray([0, 9])}})
	play_until(func() -> bool: return peer.tick == 10)
	var world: Shop.World = peer.state
	equal(world.ticks, 10)
	equal(peer.previous.ticks, 9)
	equal([world.heroes.size(), world.heroes[0].gold, world.heroes[0].motto], [1, 42, "ready"])
	equal(world.heroes[0].at.to_vector2(), Vector2(6, -2))
	equal(world.trail, [Vector2i(8, -8), Vector2i(9, -9), Vector2i(10, -10)])
	equal([world.cell, world.depth], [Vector3i(1, -2, 3), -40000])
	equal([world.area, world.aim.to_vector3(), world.turn.w], [Rect2i(1, 2, 3, -4), Vector3(1, 2, 3), 4])
	equal([peer.read("area.size.y"), peer.read("aim.z")], [-4, 3.0])
	equal(world.tiles, PackedByteArray([1, 2, 3, 0, 9]))
	equal([world.heights, world.ids], [PackedInt32Array([-5]), PackedInt64Array([1 << 60])])
	equal(peer.read("heroes[0].at.x"), 6.0)
	equal(peer.read_ints("trail[*].y"), PackedInt64Array([-8, -9, -10]))
	equal(peer.count("heroes[*]"), 1)


func test_changing_the_drawn_state_changes_nothing() -> void:
	var peer := offline(Shop)
	play(10)
	peer.state.heroes[0].gold = 999
	play(1)
	equal(peer.state.heroes[0].gold, 10)


func test_two_peers_roll_back_and_end_on_one_hash() -> void:
	pair(Shop, {bot = true, ticks = 300})
	var mismatches := record(peers[0].mismatch)
	var shots := record(peers[1].effect)
	var cancelled := record(peers[1].effect_cancelled)
	play_until(both_stopped)
	equal([peers[0].confirmed_tick, peers[1].confirmed_tick], [300, 300])
	equal(peers[0].state_hash, peers[1].state_hash)
	equal(mismatches, [])
	check(peers[1].stats().rollbacks > 10, "rollbacks")
	var world: Shop.World = peers[1].confirmed
	equal(shots.size() - cancelled.size(), world.heroes[0].shots + world.heroes[1].shots)
	equal([shots[0][0].kind, shots[0][0].data[1], world.gifts], ["shot", 7, 1])
	equal(peers[1].players().map(func(player: Dictionary) -> String: return player.name), ["Ann", "Bø"])


func test_teams_confirmed_ticks_and_the_result_reach_the_scene() -> void:
	var peer := offline(Shop, {players = 2, seats = [0, 1], teams = [1, 0], ticks = 20, on_tick = true})
	var seen := []
	peer.tick_confirmed.connect(func(world: Shop.World, tick: int, _skipped: bool) -> void: seen.append([tick, world.ticks]))
	play_until(both_stopped)
	equal(seen.slice(-2), [[19, 19], [20, 20]])
	equal(peer.players().map(func(player: Dictionary) -> int: return player.team), [1, 0])
	equal(peer.result_json, '{"team":1,"ticks":20}')


func test_a_short_press_between_ticks_is_merged() -> void:
	var peer := offline(Shop)
	play(10)
	var controls := Shop.Controls.new()
	for fire: bool in [true, false]:
		controls.fire = fire
		equal(peer.set_input(controls), OK)
	play(10)
	equal(peer.state.heroes[0].shots, 1)


func test_commands_run_or_are_refused_and_chat_arrives() -> void:
	pair(Shop)
	var ran := record(peers[1].command_ran)
	var refused := record(peers[1].command_refused)
	var chat := record(peers[0].chat_received)
	play_until(func() -> bool: return peers[1].confirmed_tick > 5)
	var order := Shop.Buy.new()
	order.price = 7
	order.motto = "天気 🎲"
	var first := peers[1].send(order)
	var second := peers[1].send(order)
	equal(peers[1].chat("hej"), OK)
	play(90)
	equal(ran, [[first]])
	equal(refused[0][0], second)
	contains(refused[0][1], "too dear")
	equal([peers[0].confirmed.heroes[1].gold, peers[0].confirmed.heroes[1].motto], [3, "天気 🎲"])
	equal(chat, [[1, "hej", false]])
	peers[0].send("Pause")
	play_until(func() -> bool: return peers[1].phase == LockstepPeer.Phase.PAUSED)


func test_a_corrupted_peer_has_its_field_named_and_is_repaired() -> void:
	pair(Shop, {bot = true, ticks = 400})
	var desyncs := record(peers[1].desync)
	var repairs := record(peers[1].repaired)
	play(60)
	equal(peers[1].corrupt(1), OK)
	var corrupted := peers[1].read_text("Corrupted", LockstepPeer.INFO)
	play_until(both_stopped)
	equal(desyncs[0][2], corrupted)
	equal(repairs.size(), 1)
	equal(peers[0].state_hash, peers[1].state_hash)


func test_the_panel_shows_the_round_trip() -> void:
	pair(Shop)
	play(200)
	var panel := LockstepPanel.new()
	panel.peer = peers[1]
	panel.refresh()
	check(absf(peers[1].stats().rtt_ms - 100) < 35, "a round trip near 100 ms")
	contains(panel.text, "Round trip %.0f" % peers[1].stats().rtt_ms)
	contains(panel.text, "in sync")
	panel.free()


func test_a_handler_may_close_its_peer() -> void:
	var peer := offline(Shop)
	peer.started.connect(peer.close)
	play(20)
	equal([peer.is_open(), peer.state, peer.read("ticks"), peer.chat("hi")], [false, null, null, ERR_UNCONFIGURED])


func test_a_recording_replays_and_a_save_resumes() -> void:
	var peer := new_peer(Shop)
	var recording := path("match.lsr")
	var saved_game := path("slot1.lsr")
	peer.host({players = 1, bot = true, record = recording})
	play_until(func() -> bool: return peer.confirmed_tick >= 100)
	var walked: int = peer.confirmed.heroes[0].walked
	var saved_tick := peer.confirmed_tick
	peer.save(saved_game)
	peer.close()

	var replay := LockstepReplay.new()
	replay.game = Shop
	replay.open(recording)
	replay.seek(50)
	replay.speed = 2
	peers.append(replay)
	equal(replay.state.ticks, 50)
	play(11)
	equal(replay.tick, 70)
	equal(replay.verify(), OK)
	replay.seek(saved_tick)
	equal(replay.state.heroes[0].walked, walked)

	peer.host({from = saved_game})
	play(10)
	check(peer.state.ticks > saved_tick, "play to go on from the save")
	equal(peer.state.heroes[0].walked, walked)


func test_an_older_save_loads_by_field_name() -> void:
	var old := offline(OldShop)
	play(10)
	equal(old.save(path("old.lsr")), OK)
	var peer := offline(Shop, {from = path("old.lsr")})
	play(10)
	equal([peer.state.heroes.size(), peer.state.heroes[0].gold, peer.state.upgraded_from], [1, 77, "0"])


func test_a_replay_opens_from_inside_a_pack() -> void:
	var peer := offline(Shop, {record = path("demo.lsr"), ticks = 30})
	play_until(both_stopped)
	peer.close()
	var pack := PCKPacker.new()
	pack.pck_start(path("demo.pck"))
	pack.add_file("res://packed/demo.lsr", path("demo.lsr"))
	pack.flush()
	ProjectSettings.load_resource_pack(path("demo.pck"))
	var replay: LockstepReplay = new_peer(Shop, LockstepReplay.new())
	equal([replay.open("res://packed/demo.lsr"), replay.last_tick, replay.verify()], [OK, 30, OK])


func test_a_second_match_on_one_node_starts_at_once() -> void:
	var peer := offline(Shop)
	play(300)
	equal(peer.host({players = 1, virtual = true}), OK)
	play(20)
	check(peer.tick > 10 and peer.tick <= 20, "a new match under way, and it is on tick %d" % peer.tick)


func test_a_peer_that_stalls_for_seconds_catches_up() -> void:
	pair(Shop, {bot = true, ticks = 600})
	var mismatches := record(peers[0].mismatch)
	play(60)
	var guest: LockstepPeer = peers.pop_back()
	play(180)
	peers.append(guest)
	play(180)
	check(absi(guest.tick - peers[0].tick) < 10, "ticks %d and %d to be close" % [guest.tick, peers[0].tick])
	play_until(both_stopped)
	equal([guest.confirmed_tick, guest.state_hash, mismatches], [600, peers[0].state_hash, []])


func test_the_command_line_checks_a_game() -> void:
	equal(LockstepCommandLine.run(Shop, ["check", "--ticks", "60"]), 0)

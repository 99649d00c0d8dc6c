extends "suite.gd"
## Plays through the relay that LOCKSTEP_RELAY names, in real time.

const Shop := preload("shop.gd")


func test_two_players_meet_in_a_lobby_and_play() -> void:
	var relay_invite := OS.get_environment("LOCKSTEP_RELAY")
	var ann: LockstepLobby = new_peer(Shop, LockstepLobby.new())
	var bob: LockstepLobby = new_peer(Shop, LockstepLobby.new())
	var chat := record(ann.room_chat_received)
	var denials := record(bob.denied)

	ann.visit(relay_invite, {name = "Ann"})
	ann.create_room({title = "Friday", public = true, seats = 2, settings = {gold = 33}})
	wait_until(func() -> bool: return not ann.room().is_empty())

	bob.visit(relay_invite, {name = "Bob"})
	bob.list_rooms()
	wait_until(func() -> bool: return not bob.rooms().is_empty())
	bob.enter_room(bob.rooms()[0].code)
	wait_until(func() -> bool: return not bob.room().is_empty())
	equal(bob.room().rules.title, "Friday")
	bob.start_match()
	bob.say("hello")
	bob.set_ready(true)
	ann.set_ready(true)
	wait_until(func() -> bool: return ann.room().members.all(func(member: Dictionary) -> bool: return member.ready))
	ann.start_match()
	wait_until(func() -> bool: return ann.confirmed_tick > 30 and bob.confirmed_tick > 30)

	equal(chat, [["Bob", "hello", false]])
	equal(denials.size(), 1)
	equal([ann.seat, bob.seat, bob.room().you.name, bob.confirmed.heroes[1].gold], [0, 1, "Bob", 33])


func test_a_quick_match_brings_two_players_together() -> void:
	for player in 2:
		var lobby: LockstepLobby = new_peer(Shop, LockstepLobby.new())
		lobby.visit(OS.get_environment("LOCKSTEP_RELAY"))
		equal(lobby.quick_match({seats = 2, teams = 2}), OK)
	wait_until(func() -> bool: return peers[0].room().get("members", []).size() == 2)
	equal(peers[0].room().rules.teams, 2)

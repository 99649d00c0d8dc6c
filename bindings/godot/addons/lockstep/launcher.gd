class_name LockstepLauncher
extends RefCounted
## Opens a peer as the program's arguments say, so that a game is playable before it has a menu.
##
## Each argument after "--" is an option, as NAME=VALUE. With "invite" the peer joins that match, and
## otherwise it hosts one. With "listen" it prints the invite.
## [codeblock lang=text]
## godot -- listen players=2
## godot -- invite=INVITE
## [/codeblock]


## The [param offline] options are the defaults of a match that nobody else can join.
static func start(peer: LockstepPeer, offline := {}) -> Error:
	var options := {}
	for argument in OS.get_cmdline_user_args():
		var words := argument.split("=", true, 1)
		options[words[0]] = words[1] if words.size() > 1 else ""
	var error: Error
	if options.has("invite"):
		error = peer.join(options.invite, options)
	else:
		error = peer.host(options if options.has("listen") else options.merged(offline))
	if error != OK:
		printerr(peer.last_error)
	elif peer.invite:
		print("invite=", peer.invite)
	return error

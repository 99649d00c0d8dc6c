extends RefCounted
## Gathers what the library knows about a peer into dictionaries. A key is a field's name in snake case.

const PLAYER: Array[String] = ["Seat", "Name", "Account", "Team", "Status", "Host", "Authority"]
const ROOM: Array[String] = ["Code", "Phase", "Round", "Problem"]
const RULES: Array[String] = ["Title", "Public", "Seats", "Teams", "PeerToPeer"]
const MEMBER: Array[String] = ["ID", "Name", "Seat", "Team", "Ready", "WantsRematch", "Host", "Away"]
const LISTING: Array[String] = ["Code", "Title", "Players", "Seats"]
const TIMES: Array[String] = ["RTT", "Jitter", "Stall", "InputDelayP50", "InputDelayP99"]
const FIGURES: Array[String] = [
	"Loss", "BytesSent", "BytesReceived", "PacketsSent", "PacketsReceived", "Connections",
	"Speed", "TicksAhead", "TickRate", "SpeedPercent", "DelayTicks", "BufferTicks", "FramesWaiting",
	"LateInputs", "PredictedTicks", "Rollbacks", "ResimulatedTicks", "MaxRollback", "CommandsWaiting",
	"CheckedTick", "Digest", "ReferenceDigest", "Mismatches", "Recoveries",
]


static func fields(peer: LockstepPeer, path: String, names: Array[String]) -> Dictionary:
	var found := {}
	for field in names:
		found[field.to_snake_case().replace("_p_", "_p")] = peer.read(path + "." + field, LockstepPeer.INFO)
	return found


static func rows(peer: LockstepPeer, path: String, names: Array[String]) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for row in peer.count(path, LockstepPeer.INFO):
		found.append(fields(peer, "%s[%d]" % [path, row], names))
	return found


static func stats(peer: LockstepPeer) -> Dictionary:
	var found := fields(peer, "Stats", FIGURES)
	var times := fields(peer, "Stats", TIMES)
	for time: String in times:
		found[time + "_ms"] = times[time] / 1e6
	found["pacing"] = peer.read_text("Stats.Pacing", LockstepPeer.INFO)
	found["hash"] = peer.read_text("Stats.Hash", LockstepPeer.INFO)
	return found

// Package lockstep runs deterministic multiplayer games. Peers share a log of
// what the players did, and each derives the same world from it, bit for bit.
//
// A game is a plain struct and a step function, described by a [Game]. The
// same game runs under every sync model, which a [Match] and [Options] choose.
//
//   - Write the game: [Game], [Frame], [PlayerCommand], [ServerCommand], [Setting], [Effect].
//   - Play it: [Host] on a player's machine or offline, [Serve] on a dedicated
//     server, [NewRelay] with no game code, and [Join] any of them.
//   - Drive it from your loop: [Peer.SetInput], [Peer.Send], [Peer.Update],
//     [Peer.Events], [Peer.State], [Peer.OnTick].
//   - Control the match: send [Pause], [VoteKick], [SetSpeed] and their kin.
//   - Act from outside the simulation: [Pilot] for bots, [Director] for the
//     authority, [Bridge] for objects that another engine moves.
//   - Run a log with no network: [Simulation], [Record], [Keyframe].
package lockstep

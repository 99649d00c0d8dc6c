// Package cli gives a game a command line: demo, serve, join, sim, torture,
// check, replay, inspect, timeline and web. docs/commands.md describes each.
//
//	func main() { cli.Main(Game) }
//
// Results go to standard output, progress and logs to standard error. The exit
// status is 0 when the work is done, 1 when a check failed or the match was
// lost, and 2 for bad usage or a bad file. The first Ctrl-C finishes files
// cleanly, and a second ends the process at once.
//
// The program links no WebRTC. For peer-to-peer matches in a relay's rooms, use
// package p2p, below this one, in its place.
package cli

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
)

// Main runs the command in [os.Args] on game, and exits.
//
// Under GOOS=js there is no command line: Main runs the game as a peer in the
// page that the web command builds.
func Main[S, I any](game lockstep.Game[S, I]) { commands.Main(game, nil) }

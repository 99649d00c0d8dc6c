// Package p2p is package cli with WebRTC linked in. Its join command, and the
// page that its web command builds, can also play a mesh or a listen match in a
// relay's room, where the players reach each other directly, through NATs.
//
//	func main() { p2p.Main(Game) }
package p2p

import (
	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/rtc"
)

// Main runs the command in [os.Args] on game, and exits. Under GOOS=js it runs
// the game as a peer in the page that the web command builds.
func Main[S, I any](game lockstep.Game[S, I]) { commands.Main(game, rtc.Join) }

// Package cli gives a game a command line: serve, join, demo, sim, torture,
// check, replay and inspect.
//
//	func main() { cli.Main(Game) }
//
// Results go to standard output, progress and logs to standard error. The exit
// status is 0 when the work is done, 1 when a check failed or the match was
// lost, and 2 for bad usage or a bad file. The first Ctrl-C finishes files
// cleanly, and a second ends the process at once.
//
// A [Program] offers several games, or commands of your own beside these.
//
// Under GOOS=js there is no command line: Main runs the game as a peer in the
// browser.
package cli

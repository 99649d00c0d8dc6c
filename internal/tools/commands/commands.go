//go:build !js

package commands

// standardCommands lists the commands of every Program, in the order of the help.
func standardCommands() []Command {
	return []Command{
		{"demo", "Play with a server and bots, over real sockets.", new(demoCommand)},
		{"serve", "Host a match.", new(serveCommand)},
		{"join", "Join a match.", new(joinCommand)},
		{"sim", "Play a whole match on a virtual clock and network.", new(simCommand)},
		{"torture", "Play random matches with random faults, and check every promise.", new(tortureCommand)},
		{"check", "Find what breaks determinism, with no network.", new(checkCommand)},
		{"replay", "Read, verify and compare recordings and desync reports.", new(replayCommand)},
		{"inspect", "Step through a replay or a desync report, in the browser.", new(inspectCommand)},
		{"timeline", "See how the engine works, in slow motion, in the browser.", new(timelineCommand)},
		{"web", "Build the static site in which the game runs as wasm.", new(webCommand)},
		{"lib", "Build the shared library and its headers, for C, C# and engines.", new(libCommand)},
	}
}

//go:build !js

package cli

// standardCommands lists the commands of every Program, in the order of the help.
func standardCommands() []Command {
	return []Command{
		{"sim", "Play a whole match on a virtual clock and network.", new(simCommand)},
	}
}

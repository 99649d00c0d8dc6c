//go:build !js

package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lockstep/lockstep/internal/platform/terminal"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/starter"
)

type newCommand struct {
	Dir     string `arg:"" help:"A new or empty folder. The game is named after it."`
	Lang    string `enum:"go,c,csharp,godot" default:"go" help:"The language of the game: ${enum}."`
	Replace string `placeholder:"PATH" help:"The local copy of lockstep to build with. The default is the one that you are in."`
}

// starters has, for each language, what writes a game and the commands to try it with.
var starters = map[string]struct {
	write    func(dir, libraryDir string) error
	commands string
}{
	"csharp": {starter.WriteCSharp, "  dotnet run -- sim\n  dotnet run -- check\n"},
	"go":     {starter.Write, "  go run . demo\n  go test ./...\n"},
	"godot":  {starter.WriteGodot, "  make\n  godot\n  ./game check\n"},
	"c":      {starter.WriteC, "  make\n  ./game sim\n  ./game check\n"},
}

func (c *newCommand) Run(env *commands.Env) error {
	library := cmp.Or(c.Replace, starter.FindLibrary())
	if library == "" {
		return errors.New("lockstep is not published yet, so a game builds with a local copy: " +
			"clone its repository, then run this again with --replace PATH, where PATH is the clone")
	}
	chosen := starters[c.Lang]
	if err := chosen.write(c.Dir, library); err != nil {
		return err
	}
	_, err := fmt.Fprintf(env.Stdout, "Wrote a game to %s, built with the lockstep in %s. In the game's folder, run:\n\n%s",
		terminal.Line(c.Dir), terminal.Line(library), chosen.commands)
	return err
}

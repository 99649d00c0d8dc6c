package synccheck

import (
	"context"
	"fmt"

	"github.com/lockstep/lockstep/internal/tools/gosource"
)

// A re-runner is a small program that re-runs a recording with the game's code, and saves the state at
// which it stopped.
const rerunnerSource = `package main

import (
	rerunContext "context"
	rerunOS "os"

	rerunLockstep "github.com/lockstep/lockstep"
	rerunReplay "github.com/lockstep/lockstep/replay"
	GAME_IMPORT
)

func lockstepUse(anyGame rerunLockstep.AnyGame) {
	game := anyGame.Untyped()
	if game.Name != %q {
		return
	}
	must := func(err error) {
		if err != nil {
			println(err.Error())
			rerunOS.Exit(1)
		}
	}
	file, err := rerunReplay.Open(rerunOS.Args[1])
	must(err)
	result, err := file.Verify(rerunContext.Background(), game)
	must(err)
	out, err := rerunOS.Create(rerunOS.Args[2])
	must(err)
	must(rerunReplay.Save(out, result.Final.Setup(), result.Final.Keyframe()))
	must(out.Close())
	rerunOS.Exit(0)
}

func init() {
	GAME_CALLS
	println("no package-level variable holds the game")
	rerunOS.Exit(1)
}
`

type rerunnerBuild struct {
	dir string
	*gosource.Program
}

func writeRerunner(ctx context.Context, dir, gameName string, functions ...any) (*rerunnerBuild, error) {
	program, err := gosource.Write(ctx, dir, fmt.Sprintf(rerunnerSource, gameName), functions)
	return &rerunnerBuild{dir, program}, err
}

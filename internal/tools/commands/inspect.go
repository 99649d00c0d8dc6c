//go:build !js

package commands

import (
	"context"
	"path/filepath"

	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/internal/tools/web/inspector"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/internal/tools/web/timeline"
	"github.com/lockstep/lockstep/replay"
)

type inspectCommand struct {
	File  string    `arg:"" help:"A replay or a desync report."`
	Other string    `arg:"" optional:"" help:"A second replay or report of the same match, to show beside the first."`
	Page  pageFlags `embed:""`
	storedFlag
}

func (c *inspectCommand) Run(env *Env) error {
	paths := []string{c.File}
	if c.Other != "" {
		paths = append(paths, c.Other)
	}
	var files []*replay.File
	for _, path := range paths {
		file, err := env.openReplay(path)
		if err != nil {
			return err
		}
		defer file.Close()
		files = append(files, file)
	}
	if len(paths) == 1 || filepath.Base(c.File) != filepath.Base(c.Other) {
		for i := range paths {
			paths[i] = filepath.Base(paths[i])
		}
	}
	if g, err := env.game(files[0].Info().Setup.Game); err == nil && !c.Stored {
		return g.inspect(env, c.Page, paths, files)
	}
	source, err := inspector.NewStored(paths, files)
	if err != nil {
		return err
	}
	return c.Page.serveUntilInterrupted(env, web.Pages{Inspect: func(ctx context.Context, link page.Link) error {
		return inspector.Serve(ctx, link, nil, source)
	}})
}

func (g loadedGame) inspect(env *Env, flags pageFlags, names []string, files []*replay.File) error {
	ctx, cancel := context.WithCancel(env.Context)
	defer cancel()
	recording, err := inspector.NewRecording(ctx, &g.Game, names, files)
	if err != nil {
		return err
	}
	err = flags.serveUntilInterrupted(env, web.Pages{Inspect: func(ctx context.Context, link page.Link) error {
		source, err := recording.Source()
		if err != nil {
			return err
		}
		return inspector.Serve(ctx, link, &g.Game, source)
	}})
	cancel()
	recording.Wait()
	return err
}

type timelineCommand struct {
	Page pageFlags `embed:""`
}

func (c *timelineCommand) Run(env *Env) error {
	return c.Page.serveUntilInterrupted(env, web.Pages{Timeline: timeline.Serve})
}

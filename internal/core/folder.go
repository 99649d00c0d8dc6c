//go:build !js

package core

import (
	"log/slog"

	"github.com/lockstep/lockstep/internal/core/journal"
)

// keepInFolder returns the Keeping for Options.StateDir.
func keepInFolder(o *Options) (*Keeping, error) {
	disk, err := journal.OpenFolder(o.StateDir)
	if err != nil {
		return nil, err
	}
	k := &Keeping{Disk: disk}
	k.Abandoned = func(err error) {
		slog.Warn("the match goes on, but would no longer outlast a crash", "folder", o.StateDir, "error", err)
	}
	return k, nil
}

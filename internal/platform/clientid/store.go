//go:build !js

package clientid

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
)

// underTest keeps the tests of a game, and ours, out of the user's cache folder.
// Asking package testing would link it into every game.
var underTest = isTestBinary()

func isTestBinary() bool {
	build, known := debug.ReadBuildInfo()
	return known && strings.HasSuffix(build.Path, ".test")
}

func path() (string, error) {
	if underTest {
		return "", errors.ErrUnsupported
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "lockstep", "identity"), err
}

func load() string {
	file, err := path()
	if err != nil {
		return ""
	}
	content, _ := os.ReadFile(file) // one that cannot be read counts as absent
	return strings.TrimSpace(string(content))
}

func store(secret string) {
	if file, err := path(); err == nil && os.MkdirAll(filepath.Dir(file), 0o700) == nil {
		_ = atomicfile.Replace(file, []byte(secret+"\n")) // play goes on without it
	}
}

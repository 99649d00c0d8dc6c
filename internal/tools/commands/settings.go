package commands

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/lockstep/lockstep"
)

// applySettings applies each KEY=VALUE of pairs to copies of a match's settings.
// This is the one place where the value of a file setting is opened as a path.
func applySettings(match *lockstep.Match, declared []lockstep.Setting, pairs []string) error {
	settings, files := map[string]string{}, map[string][]byte{}
	maps.Copy(settings, match.Settings)
	maps.Copy(files, match.Files)
	match.Settings, match.Files = settings, files
	for _, pair := range pairs {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return fmt.Errorf("--set %q: write it as KEY=VALUE", pair)
		}
		settings[key] = value
		delete(files, key)
		at := slices.IndexFunc(declared, func(s lockstep.Setting) bool { return s.Name == key && s.File })
		if value == "" || at < 0 {
			continue
		}
		load := declared[at].Load
		if load == nil {
			load = readSetting
		}
		var err error
		files[key], err = load(value)
		if err != nil {
			return fmt.Errorf("setting %s: %w", key, err)
		}
	}
	return nil
}

// readSetting reads one byte past the limit, so that the setup refuses a file that is too large.
func readSetting(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, lockstep.MaxFileBytes+1))
}

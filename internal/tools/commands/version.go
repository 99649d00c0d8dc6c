//go:build !js

package commands

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by scripts/release, through the linker.
var release string

// version holds what a bug report needs: the main module's version and commit,
// where the go command stamped them, and the compiler and platform.
func version() string {
	var stamped string
	facts := []string{runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = strings.TrimPrefix(info.Main.Version, "(devel)")
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				facts = append(facts, fmt.Sprintf("commit %.12s", setting.Value))
			case setting.Key == "vcs.modified" && setting.Value == "true":
				facts = append(facts, "with local changes")
			}
		}
	}
	return fmt.Sprintf("%s (%s)", cmp.Or(release, stamped, "devel"), strings.Join(facts, ", "))
}

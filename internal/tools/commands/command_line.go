//go:build !js

package commands

import (
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// invocation returns the words that run this program again. One that go run built is about to be deleted.
func invocation() []string {
	if !strings.Contains(os.Args[0], "go-build") {
		return os.Args[:1]
	}
	return []string{"go", "run", mainPackage()}
}

// mainPackage returns the program's package, as the go command takes it.
func mainPackage() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" && info.Path != "command-line-arguments" {
		return info.Path
	}
	return "."
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// commandLine returns a line that runs this program with args, when pasted into a shell.
func (e *Env) commandLine(args ...string) string {
	words := slices.Concat(e.program.typed, args)
	if len(e.program.typed) == 0 {
		words = slices.Insert(words, 0, e.program.Name)
	}
	for i, word := range words {
		switch {
		case plainWord.MatchString(word):
		case runtime.GOOS == "windows":
			words[i] = `"` + word + `"`
		default:
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// withoutFlags returns args without some flags that stand alone, and some that take a value.
func withoutFlags(args, alone, valued []string) (kept []string) {
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		switch {
		case slices.Contains(valued, name) && !hasValue:
			i++
		case !slices.Contains(valued, name) && !slices.Contains(alone, name):
			kept = append(kept, args[i])
		}
	}
	return kept
}

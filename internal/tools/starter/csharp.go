package starter

import (
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed csharp
var csharpTemplate embed.FS

// WriteCSharp makes a C# game in dir, whose project builds the copy of the
// library in libraryDir. It refuses to replace any file.
func WriteCSharp(dir, libraryDir string) error { return write(dir, libraryDir, renderCSharp) }

// specialInProject matches what XML or MSBuild would read as more than text.
var specialInProject = regexp.MustCompile(`[%$@;'"*?&<>]`)

func renderCSharp(name, libraryDir string) (map[string][]byte, error) {
	escaped := specialInProject.ReplaceAllStringFunc(filepath.ToSlash(libraryDir), func(c string) string { return fmt.Sprintf("%%%02X", c) })
	rename := strings.NewReplacer(`base("coins"`, `base("`+name+`"`, "# coins", "# "+name, "PATH-OF-LOCKSTEP", escaped)
	files := map[string][]byte{".gitignore": []byte("bin/\nobj/\n")}
	return files, addRenamed(files, csharpTemplate, "csharp", rename, "Coins.cs", "Program.cs", "Game.csproj", "README.md")
}

package starter

import (
	"embed"
	"path/filepath"
	"strings"
)

//go:embed c
var cTemplate embed.FS

// WriteC makes a C game in dir, whose Makefile builds the copy of the library
// in libraryDir. It refuses to replace any file.
func WriteC(dir, libraryDir string) error { return write(dir, libraryDir, renderC) }

func renderC(name, libraryDir string) (map[string][]byte, error) {
	rename := strings.NewReplacer(`.name = "coins"`, `.name = "`+name+`"`, "# coins", "# "+name, "LOCKSTEP_DIR", quoteForMake(libraryDir))
	files := map[string][]byte{".gitignore": []byte("/game\n/lib/\n")}
	return files, addRenamed(files, cTemplate, "c", rename, "game.c", "Makefile", "README.md")
}

// quoteForMake protects a path that passes through make, and then through the shell.
func quoteForMake(path string) string {
	return "'" + strings.NewReplacer("'", `'\''`, "$", "$$", "#", `\#`).Replace(filepath.ToSlash(path)) + "'"
}

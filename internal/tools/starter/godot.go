package starter

import (
	"embed"
	"strings"
)

//go:embed godot
var godotTemplate embed.FS

// WriteGodot makes a Godot project in dir, whose Makefile builds the add-on from
// the copy of the library in libraryDir. It refuses to replace any file.
func WriteGodot(dir, libraryDir string) error { return write(dir, libraryDir, renderGodot) }

func renderGodot(name, libraryDir string) (map[string][]byte, error) {
	rename := strings.NewReplacer(`"coins"`, `"`+name+`"`, "# coins", "# "+name, "LOCKSTEP_DIR", quoteForMake(libraryDir))
	files := map[string][]byte{}
	return files, addRenamed(files, godotTemplate, "godot", rename, "project.godot", "main.tscn", "main.gd", "game.gd", "game", "Makefile", "README.md")
}

package starter

import (
	"embed"
	"path/filepath"
	"strings"
)

//go:embed godot
var godotTemplate embed.FS

// WriteGodot makes a Godot project in dir, whose Makefile builds the add-on from
// the copy of the library in libraryDir. It refuses to replace any file.
func WriteGodot(dir, libraryDir string) error { return write(dir, libraryDir, renderGodot) }

func renderGodot(name, libraryDir string) (map[string][]byte, error) {
	if _, err := readLibrary(libraryDir); err != nil {
		return nil, err
	}
	// The path passes through make, and then through the shell.
	quoted := "'" + strings.NewReplacer("'", `'\''`, "$", "$$", "#", `\#`).Replace(filepath.ToSlash(libraryDir)) + "'"
	rename := strings.NewReplacer(`"coins"`, `"`+name+`"`, "# coins", "# "+name, "LOCKSTEP_DIR", quoted)
	files := map[string][]byte{}
	for _, file := range []string{"project.godot", "main.tscn", "main.gd", "game.gd", "game", "Makefile", "README.md"} {
		content, err := godotTemplate.ReadFile("godot/" + file)
		if err != nil {
			return nil, err
		}
		files[file] = []byte(rename.Replace(string(content)))
	}
	return files, nil
}

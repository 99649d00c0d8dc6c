package level

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/nav/level/internal/tiled"
)

const projectExtension = ".tiled-project"

// Load returns the grid of the level that [LoadMap] reads.
func Load(path string, options Options) (nav.Grid, error) { return gridOf(LoadMap(path, options)) }

// LoadMap reads the level in a file as [ParseMap] does, with the tilesets,
// templates and project that it needs. Errors start with the path.
func LoadMap(path string, options Options) (*Map, error) {
	data, err := readFile(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	m, err := parse(data, filesBeside(path, options), options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func filesBeside(path string, options Options) tiled.Files {
	files := tiled.Files{Read: options.ReadTileset, Project: func() ([]byte, error) {
		if options.Project != nil {
			return options.Project, nil
		}
		return findProject(path)
	}}
	if files.Read == nil {
		files.Read = func(name string) ([]byte, error) {
			name = filepath.FromSlash(name)
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(path), name)
			}
			return readNeeded(name)
		}
	}
	return files
}

// findProject returns the project beside a map, or else the nearest above it
// that lists the map's folder, or nil.
func findProject(mapPath string) ([]byte, error) {
	mapPath, err := filepath.Abs(mapPath)
	if err != nil {
		return nil, err
	}
	namesake := strings.TrimSuffix(mapPath, filepath.Ext(mapPath)) + projectExtension
	for folder := filepath.Dir(mapPath); ; folder = filepath.Dir(folder) {
		var found []string
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed shows no project
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			// macOS leaves a ._ file beside each file that it copies to another system's disk.
			isProject := strings.EqualFold(filepath.Ext(path), projectExtension) && !strings.HasPrefix(entry.Name(), "._")
			if isProject && (folder == filepath.Dir(mapPath) || projectLists(path, mapPath)) {
				found = append(found, path)
			}
		}
		switch {
		case slices.Contains(found, namesake):
			return readNeeded(namesake)
		case len(found) == 1:
			return readNeeded(found[0])
		case len(found) > 1:
			return nil, fmt.Errorf("it could be any of %q; choose one with Project (--project)", found)
		case folder == filepath.Dir(folder):
			return nil, nil
		}
	}
}

// projectLists reports whether a file lies in one of a project's folders.
func projectLists(projectPath, file string) bool {
	const largestSearched = 4 << 20
	data, err := readNeeded(projectPath)
	var project struct{ Folders []string }
	if err != nil || len(data) > largestSearched || decodeProject(data, &project) != nil {
		return false
	}
	return slices.ContainsFunc(project.Folders, func(folder string) bool {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(filepath.Dir(projectPath), folder)
		}
		within, err := filepath.Rel(folder, file)
		return err == nil && filepath.IsLocal(within)
	})
}

func decodeProject(data []byte, into any) error {
	text, err := cleanText(data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// readNeeded reads a file that a map leads to. Opening a pipe or a device could wait for ever.
func readNeeded(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%q is not a regular file", path)
	}
	return readFile(path, tiled.MaxBytes)
}

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge(limit))
	} else if err == nil {
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, int64(limit)+1)); err != nil {
		return nil, err
	}
	if data.Len() > limit {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge(limit))
	}
	return data.Bytes(), nil
}

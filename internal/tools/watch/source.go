//go:build !js

package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/lockstep/lockstep/internal/tools/gosource"
)

// settleTime lets an editor finish saving, which may take several writes and files.
const settleTime = 60 * time.Millisecond

var sourceExtensions = []string{".go", ".s", ".c", ".cc", ".cpp", ".h"}

// A source is the files that a main package is built from, other than those in the module cache.
// It watches their folders, since many editors save by replacing the file.
type source struct {
	pkg     string
	flags   []string // of go list and go build
	watcher *fsnotify.Watcher

	// changed gets a value once the files have changed, and then stayed as they are for a moment.
	changed chan struct{}

	mu       sync.Mutex
	embedded map[string]bool // files
	patterns []string        // of go:embed, as whole paths
}

func openSource(ctx context.Context, pkg string) (*source, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("the source cannot be watched: %w", err)
	}
	s := &source{pkg: pkg, flags: ownBuildFlags(), watcher: watcher, changed: make(chan struct{}, 1)}
	if err := s.list(ctx); err != nil {
		return nil, errors.Join(err, watcher.Close())
	}
	go s.follow()
	return s, nil
}

func (s *source) close() error { return s.watcher.Close() }

// ownBuildFlags returns those that this program was built with, and that change what it does.
func ownBuildFlags() (flags []string) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if slices.Contains([]string{"-tags", "-race", "-gcflags", "-ldflags", "-trimpath"}, setting.Key) {
				flags = append(flags, setting.Key+"="+setting.Value)
			}
		}
	}
	return flags
}

type listedModule struct {
	Main               bool
	Path, Version, Dir string
	Replace            *listedModule
}

func (m *listedModule) isEditable() bool {
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

// foldersTo returns those from the module's root down to dir, in any of which a part of the path may come or go.
func (m *listedModule) foldersTo(dir string) []string {
	folders := []string{m.Dir}
	for ; len(dir) > len(m.Dir); dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	return folders
}

// list watches the folders of the packages that are imported now, even of those that have yet to be written.
func (s *source) list(ctx context.Context) error {
	const advice = "--watch needs the go command and the game's source; run it in the game's module"
	args := slices.Concat([]string{"list", "-e", "-deps", "-json=Dir,ImportPath,Module,EmbedFiles,EmbedPatterns"}, s.flags, []string{s.pkg})
	listing, err := gosource.Go(ctx, nil, args...)
	if err != nil {
		return fmt.Errorf("%s: %w", advice, err)
	}
	var folders, patterns, missing []string
	embedded, modules, found := map[string]bool{}, map[string]*listedModule{}, false
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var pkg struct {
			Dir, ImportPath           string
			Module                    *listedModule
			EmbedFiles, EmbedPatterns []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		found = pkg.Dir != "" && pkg.Module.isEditable() // the main package comes last
		if pkg.Module == nil {
			missing = append(missing, pkg.ImportPath)
		}
		if !found {
			continue
		}
		modules[pkg.Module.Path] = pkg.Module
		folders = append(folders, pkg.Module.foldersTo(pkg.Dir)...)
		for _, name := range pkg.EmbedFiles {
			path := filepath.Join(pkg.Dir, name)
			embedded[path], folders = true, append(folders, pkg.Module.foldersTo(filepath.Dir(path))...)
		}
		for _, pattern := range pkg.EmbedPatterns {
			path := filepath.Join(pkg.Dir, strings.TrimPrefix(pattern, "all:"))
			patterns, folders = append(patterns, path), append(folders, pkg.Module.foldersTo(path)...)
		}
	}
	if !found {
		return fmt.Errorf("%s: package %s is not here", advice, s.pkg)
	}
	for _, path := range missing {
		for _, module := range modules {
			if inner, ok := strings.CutPrefix(path, module.Path+"/"); ok {
				folders = append(folders, module.foldersTo(filepath.Join(module.Dir, inner))...)
			}
		}
	}
	s.mu.Lock()
	s.embedded, s.patterns = embedded, patterns
	s.mu.Unlock()
	return s.watch(folders)
}

// watch skips the folders that do not exist. Their parents will tell when they do.
func (s *source) watch(folders []string) error {
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			continue
		}
		if err := s.watcher.Add(folder); err != nil {
			return fmt.Errorf("%s cannot be watched: %w", folder, err)
		}
	}
	return nil
}

func (s *source) follow() {
	settled := time.NewTimer(time.Hour)
	settled.Stop()
	for {
		select {
		case event, open := <-s.watcher.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && (s.isInput(event.Name) || event.Has(fsnotify.Create) && s.adopt(event.Name)) {
				settled.Reset(settleTime)
			}
		case <-s.watcher.Errors:
			settled.Reset(settleTime) // events may have been lost
		case <-settled.C:
			select {
			case s.changed <- struct{}{}:
			default:
			}
		}
	}
}

// isInput reports whether the go command would read a file.
func (s *source) isInput(path string) bool {
	name := filepath.Base(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.embedded[path]:
		return true
	case strings.ContainsAny(name[:1], "._#") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "_test.go"):
		return false
	case name == "go.mod" || name == "go.sum" || name == "go.work" || slices.Contains(sourceExtensions, filepath.Ext(name)):
		return true
	}
	return slices.ContainsFunc(s.patterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, path)
		return matches || strings.HasPrefix(path, pattern+string(filepath.Separator))
	})
}

// adopt watches a new folder, which may be a package that is imported already. It reports whether that holds any input yet.
func (s *source) adopt(path string) (hasInput bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.IsDir() || strings.ContainsAny(info.Name()[:1], "._") || s.watcher.Add(path) != nil {
		return false
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		hasInput = s.adopt(inner) || s.isInput(inner) || hasInput
	}
	return hasInput
}

// build writes the program to path. The error is what the compiler said.
func (s *source) build(ctx context.Context, path string) error {
	// Linking is most of the wait, and is quicker without a debugger's tables. The program's own flags come later, and win.
	args := slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-s -w"}, s.flags, []string{"-o", path, s.pkg})
	work, err := os.MkdirTemp(filepath.Dir(path), "work")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) // a build that is cut short leaves its files
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), "GOTMPDIR="+work)
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	if err == nil || len(output) == 0 {
		return err
	}
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(output)), "\n"), func(line string) bool { return strings.HasPrefix(line, "# ") })
	return errors.New(strings.Join(lines, "\n"))
}

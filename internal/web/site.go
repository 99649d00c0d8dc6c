//go:build !js

package web

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	// gameFile is the game's name in a site, as link.js knows it.
	gameFile = "game.wasm.gz"

	// invitePath is where a server tells its site which match to join.
	invitePath = "/invite.txt"
)

// WriteSite writes the static site of a game, from its wasm binary and the Go
// runtime's wasm_exec.js. The page goes to the invite, or asks for one if that
// is empty. It returns the size of the whole download, compressed.
func WriteSite(dir string, wasm, runtimeScript []byte, invite string) (compressedBytes int, err error) {
	if err := CheckSiteDir(dir); err != nil {
		return 0, err
	}
	files, err := siteFiles()
	if err != nil {
		return 0, err
	}
	files["wasm_exec.js"], files[path.Base(invitePath)] = runtimeScript, []byte(invite)
	for _, content := range files {
		compressedBytes += len(compress(content))
	}
	files[gameFile] = compress(wasm)
	for name, content := range files {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return 0, err
		}
		if err := os.WriteFile(target, content, 0o644); err != nil {
			return 0, err
		}
	}
	return compressedBytes + len(files[gameFile]), nil
}

// CheckSiteDir returns an error if writing a site to dir would overwrite
// something other than an earlier site.
func CheckSiteDir(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, not a directory", dir)
	}
	if isSite(dir) {
		return nil
	}
	files, err := siteFiles()
	for name := range files {
		if _, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name))); err == nil {
			return fmt.Errorf("%s has a file %s of its own; choose an empty directory", dir, name)
		}
	}
	return err
}

func isSite(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, gameFile))
	return err == nil
}

// siteFiles returns the play page and all that it loads, by name.
func siteFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(assets(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "inspect") || strings.Contains(name, "timeline") {
			return err
		}
		content, err := fs.ReadFile(assets(), name)
		if name == "play.html" {
			name = "index.html"
			content = bytes.Replace(content, []byte(`name="peer" content="native"`), []byte(`name="peer" content="wasm"`), 1)
		}
		files[name] = content
		return err
	})
	files[path.Base(invitePath)] = nil
	return files, err
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, _ = writer.Write(data)                                       // a Buffer never fails
	writer.Close()
	return packed.Bytes()
}

// Site returns a handler for the site in dir, which [WriteSite] wrote. The page
// joins the match whose invite the function returns. Hidden files and directory
// listings are not served.
func Site(dir string, invite func() string) (http.Handler, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	if !isSite(dir) {
		return nil, errors.New(dir + " has no " + gameFile + "; build the site with the web command")
	}
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		w.Header().Set("Cache-Control", "no-cache")
		switch {
		case name == invitePath:
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			w.Header().Set("Lockstep-Same-Port", "true")
			fmt.Fprintln(w, invite())
		case strings.Contains(name, "/.") || name != "/" && strings.HasSuffix(name, "/"):
			http.NotFound(w, r)
		default:
			setType(w.Header(), name)
			files.ServeHTTP(w, r)
		}
	}), nil
}

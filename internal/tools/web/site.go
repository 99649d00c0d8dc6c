//go:build !js

package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/invite"
)

const (
	// gameFile is the game's name in a site, as worker.js knows it.
	gameFile = "game.wasm.gz"

	// invitePath is where a server tells its site which match to join.
	invitePath = "/invite.txt"

	// spaceFolder holds the 3D renderer.
	spaceFolder = "space/"
)

// commentOrIndent matches the comments that stand on lines of their own, and indentation.
var commentOrIndent = regexp.MustCompile(`(?m)^ *(//.*|/\*\*([^*]|\*[^/])*\*/)$|^ +`)

// withoutComments takes a quarter off a compressed script. Its lines keep their numbers.
func withoutComments(script []byte) []byte {
	return commentOrIndent.ReplaceAllFunc(script, func(match []byte) []byte {
		return bytes.Repeat([]byte("\n"), bytes.Count(match, []byte("\n")))
	})
}

// WriteSite writes the static site of a game, from its wasm binary and the Go
// runtime's wasm_exec.js. The page goes to the invite, or asks for one if that
// is empty. It returns the size of the download, compressed, without the
// scripts that a page fetches only for a 3D scene.
func WriteSite(dir string, wasm, runtimeScript []byte, matchInvite string) (compressedBytes int, err error) {
	if err := CheckSiteDir(dir); err != nil {
		return 0, err
	}
	files, err := siteFiles()
	if err != nil {
		return 0, err
	}
	files["wasm_exec.js"], files[path.Base(invitePath)] = runtimeScript, []byte(matchInvite)
	for name, content := range files {
		if !strings.HasPrefix(name, spaceFolder) {
			compressedBytes += len(compress(content))
		}
	}
	files[gameFile] = compress(abridge(joinSegments(wasm)))
	// The game goes first, so that an interrupted run leaves what counts as a site.
	for _, name := range append([]string{gameFile}, slices.Sorted(maps.Keys(files))...) {
		content, target := files[name], filepath.Join(dir, filepath.FromSlash(name))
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
		if err != nil || entry.IsDir() || strings.Contains(name, "inspect") || strings.Contains(name, "timeline") || strings.Contains(name, "develop") {
			return err
		}
		content, err := fs.ReadFile(assets(), name)
		if name == "play.html" {
			name = "index.html"
			content = bytes.Replace(content, []byte(`name="peer" content="native"`), []byte(`name="peer" content="wasm"`), 1)
		}
		if path.Ext(name) == ".js" {
			content = withoutComments(content)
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

// A Site serves what [WriteSite] wrote, beside the match that its page joins.
// It gives out the invite, so it is served only to those who have the invite's
// secret. Hidden files and directory listings are not served.
type Site struct {
	files  http.Handler
	invite atomic.Pointer[func() string]
}

// OpenSite returns the Site in dir.
func OpenSite(dir string) (*Site, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	if !isSite(dir) {
		return nil, fmt.Errorf("%s has no %s; build the site with the web command", dir, gameFile)
	}
	return &Site{files: http.FileServer(http.Dir(dir))}, nil
}

// SetInvite says where the match is, which is known only once its listener is open.
func (s *Site) SetInvite(current func() string) { s.invite.Store(&current) }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-cache")
	current := s.invite.Load()
	if current == nil {
		http.Error(w, "The server is starting.", http.StatusServiceUnavailable)
		return
	}
	in, err := invite.Parse((*current)())
	if err != nil || rebound(r, in) {
		http.Error(w, "This site is served under a loopback or its advertised address only.", http.StatusForbidden)
		return
	}
	serve := func(w http.ResponseWriter, r *http.Request) { s.serveFile(w, r, in) }
	underSecret(in.Secret, http.HandlerFunc(serve)).ServeHTTP(w, r)
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request, in invite.Invite) {
	switch name := r.URL.Path; {
	case name == invitePath:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Lockstep-Same-Port", "true")
		fmt.Fprintln(w, in)
	case strings.Contains(name, "/.") || name != "/" && strings.HasSuffix(name, "/"):
		http.NotFound(w, r)
	default:
		setType(w.Header(), name)
		s.files.ServeHTTP(w, r)
	}
}

// rebound reports whether a request reached loopback under another host's name,
// which is how a foreign page would read the invite.
func rebound(r *http.Request, in invite.Invite) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	if !ok || !reach.IsLoopback(hostOf(local.String())) || reach.IsLoopback(hostOf(r.Host)) {
		return false
	}
	return !strings.EqualFold(in.Host(), hostOf(r.Host))
}

// SiteURL returns the link to the Site beside the match of an invite, which
// holds the invite's secret.
func SiteURL(matchInvite string) string {
	in, _ := invite.Parse(matchInvite) // it is the listener's own
	if reach.MayGoPlain(in) {
		return "http://" + in.Address + secretPath(in.Secret)
	}
	return "https://" + in.Address + secretPath(in.Secret)
}

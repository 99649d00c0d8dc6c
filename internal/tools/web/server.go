//go:build !js

// Package web serves the browser client to the user's own machine, and writes
// it out as a static site.
//
// The pages are in assets, as ES modules with no build step. Each opens one
// WebSocket, whose other end is a [Session].
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/internal/tools/web/page"
)

//go:embed assets
var embedded embed.FS

// maxSessions bounds the pages that one Server has open.
const maxSessions = 32

// A Session talks to one open page until the page goes or ctx ends. The page
// shows the error.
type Session func(ctx context.Context, link page.Link) error

// Pages says which pages a Server offers. The first that is set is at "/".
type Pages struct {
	Play, Inspect, Timeline Session
}

// A Server serves pages on a loopback address.
type Server struct {
	listener net.Listener
	secret   string
	http     *http.Server
	cancel   context.CancelFunc
	sessions sync.WaitGroup
	slots    chan struct{}
}

// Listen starts a Server. The address must be a loopback one; the empty address
// picks a free port. Where the port is ours to pick, the URL holds a secret that
// keeps out the machine's other users. A port that the caller names is for a URL
// known beforehand, and has none.
func Listen(address string, pages Pages) (*Server, error) {
	if address == "" {
		address = "127.0.0.1:0"
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("the page's address %q is not HOST:PORT", address)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !reach.IsLoopback(host) {
		return nil, fmt.Errorf("the page's address %q is not a loopback address; to let others play, use serve --web", address)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("serve the page: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{listener: listener, cancel: cancel, slots: make(chan struct{}, maxSessions)}
	if port == "0" || port == "" {
		s.secret = rand.Text()
	}
	s.http = &http.Server{Handler: localOnly(underSecret(s.secret, s.routes(ctx, pages))), ReadHeaderTimeout: 10 * time.Second}
	go s.http.Serve(listener) //nolint:errcheck // it ends with an error at Close
	return s, nil
}

// URL is the address of the first page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + secretPath(s.secret) }

// Close ends every session and waits for them.
func (s *Server) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		s.http.Close()
	}
	s.cancel()
	s.sessions.Wait()
}

func (s *Server) routes(ctx context.Context, pages Pages) http.Handler {
	files := assets()
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	patterns := []string{"GET /{$}"}
	for _, p := range []struct {
		name    string
		session Session
	}{{"play", pages.Play}, {"inspect", pages.Inspect}, {"timeline", pages.Timeline}} {
		if p.session == nil {
			continue
		}
		for _, pattern := range append(patterns, "GET /"+p.name) {
			mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
				http.ServeFileFS(w, r, files, p.name+".html")
			})
		}
		patterns = nil
		mux.HandleFunc("GET /link/"+p.name, func(w http.ResponseWriter, r *http.Request) {
			s.runSession(ctx, w, r, p.session)
		})
	}
	return mux
}

func assets() fs.FS {
	files, err := fs.Sub(embedded, "assets")
	if err != nil {
		panic(err)
	}
	return files
}

// localOnly refuses what another site could make the user's browser ask for:
// a request under another host's name (DNS rebinding) or from another origin.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !reach.IsLoopback(hostOf(r.Host)) {
			http.Error(w, "This page is served under a loopback address only.", http.StatusForbidden)
			return
		}
		if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
			http.Error(w, "This page takes no requests from other sites.", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("Cache-Control", "no-cache")
		setType(header, r.URL.Path)
		next.ServeHTTP(w, r)
	})
}

// setType fixes the type of scripts, which a browser refuses to run under the
// wrong one and which Windows may have registered as plain text.
func setType(header http.Header, path string) {
	header.Set("X-Content-Type-Options", "nosniff")
	if strings.HasSuffix(path, ".js") {
		header.Set("Content-Type", "text/javascript; charset=utf-8")
	}
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return strings.Trim(address, "[]")
}

//go:build !js

package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/transport/invite"
)

func listen(t *testing.T, pages Pages) *Server {
	t.Helper()
	server, err := Listen("", pages)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func echoOnce(_ context.Context, link page.Link) error {
	link.SendText(<-link.Messages())
	return errors.New("that is all")
}

func TestPagesAnswerOnlyToLoopbackNamesAndTheirOwnOrigin(t *testing.T) {
	server := listen(t, Pages{Play: echoOnce})
	own := server.listener.Addr().String()
	port := own[strings.LastIndex(own, ":"):]
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{own, "", http.StatusOK},
		{own, "http://" + own, http.StatusOK},
		{"LocalHost" + port, "http://localhost" + port, http.StatusOK},
		{"[::1]" + port, "", http.StatusOK},
		{"game.example" + port, "", http.StatusForbidden},
		{"localhost.example" + port, "", http.StatusForbidden},
		{own, "http://game.example", http.StatusForbidden},
		{own, "http://127.0.0.1:1", http.StatusForbidden},
		{own, "null", http.StatusForbidden},
	} {
		request := httptest.NewRequest(http.MethodGet, server.URL(), nil)
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response := httptest.NewRecorder()
		server.http.Handler.ServeHTTP(response, request)
		if response.Code != c.want {
			t.Errorf("Host %q, Origin %q: status %d, want %d", c.host, c.origin, response.Code, c.want)
		}
	}
	foreign := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://game.example"}}}
	if _, _, err := websocket.Dial(t.Context(), server.URL()+"link/play", foreign); err == nil {
		t.Error("a page of another site opened the link")
	}
}

func TestPagesAreNotServedBeyondLoopback(t *testing.T) {
	if _, err := Listen("0.0.0.0:0", Pages{}); err == nil || !strings.Contains(err.Error(), "not a loopback address") {
		t.Errorf("got %v", err)
	}
}

func TestASessionsLastWordsAndErrorReachThePage(t *testing.T) {
	conn, _, err := websocket.Dial(t.Context(), listen(t, Pages{Play: echoOnce}).URL()+"link/play", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(websocket.StatusNormalClosure, "")
	if err := conn.Write(t.Context(), websocket.MessageText, []byte("hello")); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"hello", `{"Error":"that is all"}`} {
		if _, got, err := conn.Read(t.Context()); string(got) != want {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
}

func TestASiteIsServedWithItsMatchsInviteAndNothingHidden(t *testing.T) {
	dir := t.TempDir()
	for range 2 { // a site may be written over an earlier one
		if _, err := WriteSite(dir, []byte("\x00asm"), []byte("// runtime"), ""); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, ".env"), []byte("private"), 0o600); err != nil {
		t.Fatal(err)
	}
	site, err := OpenSite(dir)
	if err != nil {
		t.Fatal(err)
	}
	site.SetInvite(func() string { return "lockstep://127.0.0.1:1/ships" })
	for path, want := range map[string]string{
		"/": `content="wasm"`, "/invite.txt": "/ships", "/play/main.js": "import", "/.env": "not found", "/play/": "not found",
	} {
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), want) {
			t.Errorf("%s gave %.80q, want it to hold %q", path, body, want)
		}
	}
}

func TestASiteDoesNotOverwriteOtherFiles(t *testing.T) {
	dir := t.TempDir()
	own := filepath.Join(dir, "index.html")
	if err := os.WriteFile(own, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := WriteSite(dir, nil, nil, "")
	if kept, _ := os.ReadFile(own); err == nil || string(kept) != "mine" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
	if _, err := OpenSite(dir); err == nil || !strings.Contains(err.Error(), "web command") {
		t.Errorf("serving a directory that is no site gave %v", err)
	}
}

func TestASiteOnLoopbackRefusesAnotherHostsName(t *testing.T) {
	site := &Site{files: http.NotFoundHandler()}
	site.SetInvite(func() string { return "lockstep://play.example.com:7777/horde" })
	server := httptest.NewServer(site)
	defer server.Close()
	for host, want := range map[string]int{"localhost:80": 200, "play.example.com": 200, "other.example.com": 403} {
		request, _ := http.NewRequest(http.MethodGet, server.URL+invitePath, nil)
		request.Host = host
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s got status %d, not %d", host, response.StatusCode, want)
		}
	}
}

func TestPagesAndSitesAreServedOnlyUnderTheirSecret(t *testing.T) {
	const secret = "only-for-those-invited"
	dir := t.TempDir()
	if _, err := WriteSite(dir, []byte("\x00asm"), nil, ""); err != nil {
		t.Fatal(err)
	}
	site := nettest.Must(OpenSite(dir))
	server := httptest.NewServer(site)
	defer server.Close()
	match := invite.Invite{Address: server.Listener.Addr().String(), Secret: secret, Pin: make([]byte, 32)}
	site.SetInvite(match.String)

	for link, way := range map[string]string{SiteURL(match.String()): "invite.txt", listen(t, Pages{Play: echoOnce}).URL(): "play"} {
		root := "http://" + nettest.Must(url.Parse(link)).Host + "/"
		for address, want := range map[string]int{
			link: 200, link + way: 200, strings.TrimSuffix(link, "/") + "?spectate": 200,
			root: 403, root + way: 403, root + "link/play": 403, link[:len(link)-2] + "/" + way: 403,
		} {
			response := nettest.Must(http.Get(address))
			response.Body.Close()
			if response.StatusCode != want {
				t.Errorf("%s got status %d, not %d", address, response.StatusCode, want)
			}
		}
	}
}

func TestSiteBeyondLoopbackIsLinkedByHTTPSUnlessPlaintextIsAllowed(t *testing.T) {
	match := invite.Invite{Address: "192.0.2.7:7777", Secret: "s", Pin: make([]byte, 32)}
	secure := SiteURL(match.String())
	match.Plaintext = true
	if plain := SiteURL(match.String()); secure != "https://192.0.2.7:7777/s/" || plain != "http://192.0.2.7:7777/s/" {
		t.Errorf("the links are %s and %s", secure, plain)
	}
}

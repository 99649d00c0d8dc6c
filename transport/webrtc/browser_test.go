//go:build !js

package webrtc_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/wslink"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/webrtc"
)

const page = `<script src="wasm_exec.js"></script><script>
var invites = %s, go = new Go();
WebAssembly.instantiateStreaming(fetch("echo.wasm"), go.importObject).then(result => go.run(result.instance));
</script>`

func goTool(t *testing.T, args ...string) string {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestBrowserSideLinksNoNetworkStack(t *testing.T) {
	for _, dependency := range strings.Fields(goTool(t, "list", "-deps", "./testdata/echo", "../../relay/lobby")) {
		if dependency == "net" || dependency == "net/http" || dependency == "crypto/tls" || dependency == "encoding/json" {
			t.Errorf("the browser would download %s", dependency)
		}
	}
}

// openEchoPage runs testdata/echo in Chromium until the test ends.
func openEchoPage(t *testing.T, browser string, invites map[string]string) {
	wasm := filepath.Join(t.TempDir(), "echo.wasm")
	goTool(t, "build", "-o", wasm, "./testdata/echo")
	routes := http.NewServeMux()
	routes.Handle("/wasm_exec.js", http.FileServer(http.Dir(filepath.Join(goTool(t, "env", "GOROOT"), "lib", "wasm"))))
	routes.Handle("/echo.wasm", http.FileServer(http.Dir(filepath.Dir(wasm))))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, page, nettest.Must(json.Marshal(invites)))
	})
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)

	// The profile is not a TempDir, because the browser's helpers outlive it by a moment.
	profile := nettest.Must(os.MkdirTemp("", "lockstep-browser"))
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-logging=stderr",
		"--allow-loopback-in-peer-connection", "--use-fake-ui-for-media-stream", "--disable-features=WebRtcHideLocalIpsWithMdns",
		"--user-data-dir=" + profile, site.URL,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, stop := context.WithCancel(context.Background())
	var log bytes.Buffer
	command := exec.CommandContext(ctx, browser, args...)
	command.Stderr, command.WaitDelay = &log, 5*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		_ = command.Wait()
		_ = os.RemoveAll(profile)
		for line := range strings.Lines(log.String()) {
			if t.Failed() && strings.Contains(line, "CONSOLE") {
				t.Log(line)
			}
		}
	})
}

func expectEcho(t *testing.T, conn transport.Conn) {
	t.Helper()
	data := make([]byte, 600<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	echoed, sent, received, datagrams := make([]byte, len(data)), 0, 0, 0
	nettest.Await(t, "the browser's echo", func() bool {
		sent += conn.WriteStream(data[sent:])
		received += conn.ReadStream(echoed[received:])
		if datagrams < 10 {
			datagrams += volley(conn)
		}
		return received == len(data) && datagrams >= 10 || conn.Err() != nil
	})
	if !bytes.Equal(data, echoed) {
		t.Fatalf("the echo differs, with %d bytes of %d (Err: %v)", received, len(data), conn.Err())
	}
	conn.WriteStream([]byte("bye"))
	if err := nettest.End(t, conn); !strings.Contains(err.Error(), "goodbye") {
		t.Errorf("the browser closed with %q", err)
	}
}

func TestBrowserTalksToNativePeersOverEachTransport(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("needs chromium on the PATH, and is not for -short")
	}
	t.Parallel()
	listeners := map[string]transport.Listener{
		"websocket":    nettest.Must(auto.Listen("", auto.Options{})),
		"webtransport": nettest.Must(auto.Listen("", auto.Options{})),
		"fallback":     nettest.Must(wslink.Listen(nettest.Must(endpoint.NewServer("", endpoint.Options{})), nil)),
	}
	invites := map[string]string{}
	for name, listener := range listeners {
		invites[name] = listener.Address()
		t.Cleanup(func() { listener.Close() })
	}
	front := nettest.Must(auto.Listen("", auto.Options{}))
	service := nettest.Must(relay.New(front, relay.Options{}))
	t.Cleanup(func() { service.Close() })
	room := nettest.Must(invite.Parse(front.Address()))
	room.Game, room.Room = "echo", "mixed"
	invites["room"] = room.String()
	native := join(t, room.String(), webrtc.Options{})
	openEchoPage(t, browser, invites)

	for name, listener := range listeners {
		t.Run(name, func(t *testing.T) { expectEcho(t, nettest.Accept(t, listener)) })
	}
	t.Run("webrtc", func(t *testing.T) {
		answered := nettest.Accept(t, native)
		called := native.Dial(answered.Info().Remote)
		defer called.Close("")
		nettest.Await(t, "direct paths, offered by each side", func() bool {
			volley(answered, called)
			direct, _ := native.Paths()
			return direct == 2
		})
		expectEcho(t, answered)
		expectEcho(t, called)
	})
}

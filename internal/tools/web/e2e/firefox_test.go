//go:build !js

package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxPreferences add to those that Firefox sets for any automation, which turn off
// updates and telemetry. With no names to look up, it can reach only loopback.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("webgl.force-enabled", true);
user_pref("dom.w3c_touch_events.enabled", 1);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("layout.frame_rate", 20);
`

var withFirefox = flag.Bool("firefox", false, "also run the main stories in Firefox")

var firefox struct {
	once    sync.Once
	session *firefoxSession
	err     error
}

func needFirefox(t *testing.T) {
	t.Helper()
	if !*withFirefox {
		t.Skip("runs with -firefox")
	}
	path := findProgram(t, os.Getenv("LOCKSTEP_FIREFOX"), "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	if runtime.GOOS == "linux" {
		findProgram(t, "Xvfb")
	}
	firefox.once.Do(func() {
		firefox.session = &firefoxSession{replies: map[int]chan bidiMessage{}, onError: map[string]func(string){}}
		firefox.err = firefox.session.start(path)
	})
	if firefox.err != nil {
		t.Fatalf("start %s: %v", path, firefox.err)
	}
}

// A firefoxSession is a running Firefox, and a WebDriver BiDi connection to it.
type firefoxSession struct {
	profile string
	display *exec.Cmd
	process *exec.Cmd
	socket  *websocket.Conn

	mu      sync.Mutex
	lastID  int
	replies map[int]chan bidiMessage
	onError map[string]func(text string) // by tab
}

type object = map[string]any

// A bidiMessage is the reply to a command, or an entry on a tab's console.
type bidiMessage struct {
	ID             int
	Error, Message string
	Result         json.RawMessage
	Params         struct {
		Level, Text string
		Source      struct{ Context string }
	}
}

func (s *firefoxSession) start(path string) (err error) {
	s.profile, err = os.MkdirTemp("", "lockstep-firefox-")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.profile, "user.js"), []byte(firefoxPreferences), 0o600); err != nil {
		return err
	}
	process := exec.Command(path, "--no-remote", "--profile", s.profile, "--remote-debugging-port", "0", "about:blank")
	process.Env = append(os.Environ(), "HOME="+s.profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	if runtime.GOOS == "linux" {
		display, err := s.startDisplay()
		if err != nil {
			return fmt.Errorf("start Xvfb: %w", err)
		}
		process.Env = append(process.Env, "DISPLAY="+display, "MOZ_ENABLE_WAYLAND=0")
	} else {
		process.Args = append(process.Args, "--headless")
	}
	log, err := process.StderrPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	defer time.AfterFunc(2*patience, func() { _ = process.Process.Kill() }).Stop()
	address, err := bidiAddress(log)
	if err != nil {
		return err
	}
	s.socket, _, err = websocket.Dial(context.Background(), address+"/session", nil) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return err
	}
	s.socket.SetReadLimit(-1)
	go s.read()
	return errors.Join(
		s.call("session.new", object{"capabilities": object{}}, nil),
		s.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil))
}

// startDisplay starts an X server with no screen. On Linux, a headless Firefox has no WebGL.
func (s *firefoxSession) startDisplay() (name string, err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24")
	number, err := server.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := server.Start(); err != nil {
		return "", err
	}
	s.display = server
	_, err = fmt.Fscanln(number, &name)
	return ":" + name, err
}

func bidiAddress(log io.Reader) (string, error) {
	var seen strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address, nil
		}
		fmt.Fprintln(&seen, lines.Text())
	}
	return "", fmt.Errorf("it ended before it listened:\n%s", seen.String())
}

func (s *firefoxSession) stop() {
	if s.process != nil {
		if s.socket == nil || s.call("browser.close", object{}, nil) != nil {
			_ = s.process.Process.Kill()
		}
		_ = s.process.Wait()
	}
	if s.display != nil {
		_ = s.display.Process.Signal(os.Interrupt)
		_ = s.display.Wait()
	}
	os.RemoveAll(s.profile)
}

func (s *firefoxSession) read() {
	for {
		var m bidiMessage
		if wsjson.Read(context.Background(), s.socket, &m) != nil {
			return
		}
		s.mu.Lock()
		if reply := s.replies[m.ID]; reply != nil {
			reply <- m
			delete(s.replies, m.ID)
		} else if report := s.onError[m.Params.Source.Context]; report != nil && m.Params.Level == "error" {
			report(m.Params.Text)
		}
		s.mu.Unlock()
	}
}

// call sends a command, and decodes its result unless that is nil.
func (s *firefoxSession) call(method string, parameters object, result any) error {
	reply := make(chan bidiMessage, 1)
	s.mu.Lock()
	s.lastID++
	id := s.lastID
	s.replies[id] = reply
	s.mu.Unlock()
	if err := wsjson.Write(context.Background(), s.socket, object{"id": id, "method": method, "params": parameters}); err != nil {
		return err
	}
	select {
	case <-time.After(patience):
		return fmt.Errorf("%s: Firefox does not answer", method)
	case m := <-reply:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

// watch passes on the errors of a tab's console, or with nil stops doing so.
func (s *firefoxSession) watch(tab string, report func(text string)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onError[tab] = report
}

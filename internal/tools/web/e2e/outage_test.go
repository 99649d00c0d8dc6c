//go:build unix

package e2e

import (
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
)

// A relayProcess is the stock command's relay, which a test can freeze or kill.
type relayProcess struct {
	*exec.Cmd
	link string
}

func startRelayProcess(t *testing.T, program string, flags ...string) relayProcess {
	t.Helper()
	log := &command{t: t}
	process := exec.Command(program, append([]string{"relay"}, flags...)...)
	process.Stderr = log
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	relay := relayProcess{Cmd: process}
	t.Cleanup(relay.kill)
	relay.link = log.find(`link=(http\S+)\s`)
	return relay
}

func (r relayProcess) kill() {
	_ = r.Process.Kill()
	_ = r.Wait()
}

// buildProgram builds the stock command beside a site, where a second build finds it up to date.
func buildProgram(t *testing.T, site string) string {
	t.Helper()
	program := filepath.Join(filepath.Dir(site), "lockstep")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "github.com/lockstep/lockstep/cmd/lockstep")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return program
}

func testRelayStops(t *testing.T, open opener, site string) {
	program := buildProgram(t, site)
	relay := startRelayProcess(t, program, "--web", site)
	page := createRoom(t, open, relay.link+lowQuality)
	page.lenient.Store(true)
	page.untilText(".members", "(you)")

	page.check(relay.Process.Signal(syscall.SIGSTOP))
	page.set(`[name="Your name"]`, "Ed")
	page.say("anyone there?")
	page.untilText(".reconnecting", "Reconnecting")
	page.untilText(".unsent", "anyone there?")
	if page.eval("$('.actions .primary').disabled") != "true" {
		t.Error("Start can be pressed with no relay")
	}
	page.typeInto(`[name="Say"]`, "half a")
	page.screenshot("reconnecting")
	page.check(relay.Process.Signal(syscall.SIGCONT))
	page.until("the relay to be back", func() bool { return page.text(".reconnecting")+page.text(".unsent") == "" })
	page.untilText(".members", "Ed (you)")
	page.typeInto(`[name="Say"]`, " line\r")
	page.untilText(".chat", "Ed: half a line")
	if chat := page.text(".chat"); strings.Count(chat, "anyone there?") != 1 {
		t.Errorf("the chat is:\n%s", chat)
	}

	// A new relay at the same address knows nothing of the room.
	relay.kill()
	page.untilText(".reconnecting", "Reconnecting")
	page.say("last words")
	page.untilText(".unsent", "last words")
	startRelayProcess(t, program, "--web", site, "--listen", nettest.Must(url.Parse(relay.link)).Host)
	page.untilText("#lobby .failure", "Not sent: last words")
}

//go:build !js

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/internal/tools/relayload"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
)

const relayArguments = "LOCKSTEP_TEST_RELAY_ARGUMENTS"

// A relayProcess is a copy of this test program that runs the relay command.
type relayProcess struct {
	*exec.Cmd
	url, inviteFile, logFile string
}

func (p *relayProcess) log() string { return string(nettest.Must(os.ReadFile(p.logFile))) }

func (p *relayProcess) matches() int { return strings.Count(p.log(), "match opened") }

func init() {
	if arguments, ok := os.LookupEnv(relayArguments); ok {
		os.Args = append([]string{"lockstep", "relay"}, strings.Split(arguments, "\n")...)
		main()
	}
}

func startRelayProcess(t *testing.T, arguments ...string) *relayProcess {
	p := launchRelay(t, arguments...)
	p.awaitURL(t)
	return p
}

func launchRelay(t *testing.T, arguments ...string) *relayProcess {
	file := filepath.Join(t.TempDir(), "invite")
	p := &relayProcess{Cmd: exec.Command(os.Args[0]), inviteFile: file, logFile: file + ".log"}
	p.Env = append(os.Environ(), "LOCKSTEP_INVITE_FILE="+file, relayArguments+"="+strings.Join(arguments, "\n"))
	log := nettest.Must(os.Create(p.logFile))
	defer log.Close()
	p.Stderr = log
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = p.Process.Kill()
		_ = p.Wait()
		if t.Failed() {
			t.Log(p.log())
		}
	})
	return p
}

func (p *relayProcess) awaitURL(t *testing.T) {
	nettest.Await(t, "the relay's URL", func() bool {
		text, _ := os.ReadFile(p.inviteFile)
		p.url = strings.TrimSpace(string(text))
		return p.url != ""
	})
}

func runLockstep(ctx context.Context, arguments ...string) (status int, stdout, stderr string) {
	var out, log bytes.Buffer
	status = program().Run(ctx, arguments, &out, &log)
	return status, out.String(), log.String()
}

// The longest pause is logged and not asserted, since it depends on the machine's load.
func TestMatchesOutliveANodeOfTheCluster(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it runs three processes and signals them")
	}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			nats := natstest.Start(t)
			load := relayload.Load{Dialer: quic.Dialer, Rooms: 6, RoomSize: 3, Ticks: 150}
			var nodes []*relayProcess
			for i := range 3 {
				nodes = append(nodes, startRelayProcess(t, "--nats", nats.URL()))
				load.Relays = append(load.Relays, nettest.Must(invite.Parse(nodes[i].url)))
			}
			var victim *relayProcess
			load.Playing = func() {
				victim = slices.MaxFunc(nodes, func(a, b *relayProcess) int { return a.matches() - b.matches() })
				time.AfterFunc(time.Second, func() { _ = victim.Process.Signal(signal) })
			}
			result := load.Run(t.Context())
			t.Logf("%+v", result)
			if victim == nil {
				t.Fatal("the matches never all started")
			}
			if err := victim.Wait(); signal == syscall.SIGTERM && err != nil {
				t.Errorf("the drained relay exited with %v", err)
			}
			owned := victim.matches()
			if !result.Consistent || result.Commands == 0 || owned == 0 || result.Takeovers < owned {
				t.Errorf("the node had %d matches, and the result is %+v", owned, result)
			}
		})
	}
}

func TestJoinPlaysInARelaysRoomWithAMintedTicket(t *testing.T) {
	t.Parallel()
	keyFile := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(keyFile, []byte("\ufeff"+strings.Repeat("k", 32)+"\r\n\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	relay := startRelayProcess(t, "--ticket-key-file", keyFile)
	var players sync.WaitGroup
	var hashes [4]string
	for i, topology := range []string{"relay", "relay", "mesh", "mesh"} {
		players.Go(func() {
			_, ticket, _ := runLockstep(t.Context(), "ticket", "--ticket-key-file", keyFile, "--room", topology, "--player", fmt.Sprint(i))
			status, stdout, stderr := runLockstep(t.Context(), "join", relay.url, "--game", "tally", "--room", topology, "--topology", topology,
				"--ticket", strings.TrimSpace(ticket), "--ticks", "30", "--json", "--token-file", filepath.Join(t.TempDir(), "seat"))
			var report struct {
				Hash string `json:"final_hash"`
			}
			if err := json.Unmarshal([]byte(stdout), &report); status != 0 || err != nil {
				t.Errorf("%s: status %d, %v\n%s", topology, status, err, stderr)
			}
			hashes[i] = report.Hash
		})
	}
	players.Wait()
	if hashes[0] != hashes[1] || hashes[2] != hashes[3] {
		t.Errorf("the hashes are %v", hashes)
	}
	if status, stdout, stderr := runLockstep(t.Context(), "load", relay.url, "--ticket-key-file", keyFile, "--players", "4", "--duration", "1s", "--mode", "barrier", "--transport", "websocket"); status != 0 {
		t.Errorf("load gave status %d: %s%s", status, stdout, stderr)
	}
	if status, _, stderr := runLockstep(t.Context(), "load", relay.url, "--players", "4"); status != 1 || !strings.Contains(stderr, "needs a ticket") {
		t.Errorf("load without a key gave status %d: %s", status, stderr)
	}
}

func TestRenewalReachesTheInviteFileAndItsWarningTheLog(t *testing.T) {
	t.Parallel()
	certFile, keyFile := filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	first, _ := nettest.SelfSigned()
	nettest.WriteCertificate(t, first, certFile, keyFile)
	relay := startRelayProcess(t, "--cert", certFile, "--key", keyFile, "--log-format", "json")
	renewed, pin := nettest.SelfSigned()
	nettest.WriteCertificate(t, renewed, certFile, "")
	nettest.Await(t, "a warning in JSON", func() bool { return strings.Contains(relay.log(), `"msg":"keeping the last good certificate"`) })
	nettest.WriteCertificate(t, renewed, "", keyFile)
	nettest.Await(t, "the new pin", func() bool {
		return bytes.Equal(nettest.Must(invite.Parse(string(nettest.Must(os.ReadFile(relay.inviteFile))))).Pin, pin)
	})
}

func TestRelayCommandsNameWhatIsWrong(t *testing.T) {
	// Were a check missing, the relay would stop at once for the context.
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for line, want := range map[string]string{
		"relay --ticket-key-file " + os.DevNull:   "is empty",
		"relay --ticket-key-file relay_test.go":   `relay_test.go:3: a key is one line`,
		"relay --cert cert.pem":                   "go together",
		"relay --listen 7777":                     "HOST:PORT",
		"relay --max-room-memory lots":            "max-room-memory",
		"relay --ice-server turn:localhost:1":     "--turn-secret-file",
		"relay --turn-password SECRET":            "every player would learn",
		"relay --nats nats://me:SECRET@[":         "--nats",
		"ticket --room a --player b":              "needs the relay's key",
		"load lockstep://127.0.0.1:1 --players 5": "multiple of --room-size",
	} {
		status, _, stderr := runLockstep(stopped, strings.Fields(line)...)
		if status != 2 || !strings.Contains(stderr, want) || strings.Contains(stderr, "SECRET") {
			t.Errorf("%s: status %d, %q", line, status, stderr)
		}
	}
}

func TestOpenRelayStaysOnLoopbackUnlessThatIsMeant(t *testing.T) {
	for address, public := range map[string]bool{
		"127.0.0.1:1": false, "[::1]:1": false, "localhost:1": false, ":1": true, "0.0.0.0:1": true, "[::]:1": true, "example.com:1": true,
	} {
		_, err := (&relayCommand{Listen: address}).options(nil)
		_, meant := (&relayCommand{Listen: address, Open: true}).options(nil)
		if (err != nil) != public || meant != nil {
			t.Errorf("%s: %v; with --open: %v", address, err, meant)
		}
	}
}

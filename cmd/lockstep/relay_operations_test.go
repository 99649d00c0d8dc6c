//go:build !js

package main

import (
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
)

var operationsAddress = regexp.MustCompile(`/metrics" address=(\S+)`)

func (p *relayProcess) status(path string) int {
	response := nettest.Must(http.Get("http://" + operationsAddress.FindStringSubmatch(p.log())[1] + path))
	defer response.Body.Close()
	return response.StatusCode
}

func TestRelayWaitsForANATSThatIsLate(t *testing.T) {
	t.Parallel()
	nats := natstest.Start(t)
	url := nats.URL()
	nats.Stop()
	relay := launchRelay(t, "--nats", url, "--http", "127.0.0.1:0")
	nettest.Await(t, "the relay to say that it waits", func() bool { return strings.Contains(relay.log(), "waiting for NATS") })
	if health, life := relay.status("/healthz"), relay.status("/livez"); health != http.StatusServiceUnavailable || life != http.StatusOK {
		t.Errorf("while it waits, /healthz is %d and /livez %d", health, life)
	}
	nats.Restart()
	relay.awaitURL(t)
	nettest.Await(t, "health", func() bool { return relay.status("/healthz") == http.StatusOK })
}

func TestRelayOutlivesSIGHUP(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it sends a signal")
	}
	t.Parallel()
	relay := startRelayProcess(t, "--http", "127.0.0.1:0")
	for count := range 2 {
		_ = relay.Process.Signal(syscall.SIGHUP)
		nettest.Await(t, "the signal in the log", func() bool { return strings.Count(relay.log(), "SIGHUP") > count })
	}
	if status := relay.status("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz is %d", status)
	}
	_ = relay.Process.Signal(syscall.SIGTERM)
	if err := relay.Wait(); err != nil {
		t.Errorf("after SIGTERM it exited with %v", err)
	}
}

func TestSystemdNeverGivesUpOnTheRelay(t *testing.T) {
	unit, service, _ := strings.Cut(string(nettest.Must(os.ReadFile("../../deploy/lockstep-relay.service"))), "[Service]")
	if !strings.Contains(unit, "\nStartLimitIntervalSec=0") || !strings.Contains(service, "\nRestart=always") || !strings.Contains(service, "\nRestartSec=") {
		t.Error("the unit must restart after any exit, with a pause and no limit")
	}
}

//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/lockstep/lockstep/locksteptest"
)

// asProgram, in the environment, makes the test binary run as the command.
const asProgram = "LOCKSTEP_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// A machine starts real processes that share a folder, as one user's would.
type machine struct {
	t      *testing.T
	ctx    context.Context
	folder string
}

func newMachine(t *testing.T) machine {
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	return machine{t, ctx, t.TempDir()}
}

type process struct {
	machine
	command *exec.Cmd
	stdout  bytes.Buffer

	mutex  sync.Mutex
	stderr strings.Builder
}

func (p *process) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.stderr.Write(data)
}

func (p *process) log() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.stderr.String()
}

func (m machine) start(line string, more ...string) *process {
	m.t.Helper()
	p := &process{machine: m, command: exec.CommandContext(m.ctx, os.Args[0], append(strings.Fields(line+" --json"), more...)...)}
	p.command.Env = append(os.Environ(), asProgram+"=1", "HOME="+m.folder, "XDG_CACHE_HOME="+m.folder)
	p.command.Stdout, p.command.Stderr = &p.stdout, p
	if err := p.command.Start(); err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(p.kill)
	return p
}

// serve returns a host that is ready, and the command that joins it.
func (m machine) serve(line string) (host *process, join string) {
	m.t.Helper()
	path := filepath.Join(m.folder, "invite")
	host = m.start("serve "+line, "--invite-file", path)
	host.await("waiting for")
	invite, err := os.ReadFile(path)
	if err != nil {
		m.t.Fatal(err)
	}
	return host, "join " + string(invite)
}

// await waits until the process has logged text.
func (p *process) await(text string) {
	p.t.Helper()
	for !strings.Contains(p.log(), text) {
		select {
		case <-p.ctx.Done():
			p.t.Fatalf("%v never said %q:\n%s", p.command.Args[1:], text, p.log())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended
	_ = p.command.Wait()
}

func (p *process) interrupt() {
	if err := p.command.Process.Signal(os.Interrupt); err != nil {
		p.t.Fatal(err)
	}
}

// result waits for the process to end well, and returns its report.
func (p *process) result() *locksteptest.Report {
	p.t.Helper()
	r := new(locksteptest.Report)
	if err := p.command.Wait(); err != nil || json.Unmarshal(p.stdout.Bytes(), r) != nil || !r.Consistent {
		p.t.Fatalf("%v: %v\n%s\n%s", p.command.Args[1:], err, p.log(), &p.stdout)
	}
	return r
}

// agree checks that all the processes play to the end, and end alike.
func agree(processes ...*process) (reports []*locksteptest.Report) {
	t := processes[0].t
	t.Helper()
	for _, p := range processes {
		r := p.result()
		reports = append(reports, r)
		if r.Peers[0].Left != "" || r.Ticks == 0 || r.Ticks != reports[0].Ticks || r.FinalHash != reports[0].FinalHash {
			t.Fatalf("%v\n%s\ndiffers from\n%v", r, p.log(), reports[0])
		}
	}
	return reports
}

func TestAServerAndTwoClientsEndHordeWithOneHash(t *testing.T) {
	m := newMachine(t)
	server, join := m.serve("horde --players 2 --set prefill=true --ticks 150")
	reports := agree(server, m.start(join), m.start(join+" --rtt 80ms --loss 5%"))
	if r := reports[0]; r.Ticks != 150 || r.Stats["agents"] < 9000 || r.Peers[0].ID != "server" || reports[1].Peers[0].ID == reports[2].Peers[0].ID {
		t.Error(reports)
	}
}

func TestAKilledClientReturnsToItsSeat(t *testing.T) {
	m := newMachine(t)
	server, join := m.serve("tally --players 2")
	steady := m.start(join)
	steady.await("connected")
	victim := m.start(join + " --name first")
	victim.await("started")
	victim.kill()
	server.await("seat 1 is now absent")

	returned := m.start(join + " --name again")
	server.await("seat 1 is now present (again)")
	server.interrupt()
	if r := agree(server, steady, returned)[2]; r.Peers[0].ID != "1" {
		t.Error(r)
	}
}

func TestAMatchOutlivesItsKilledHost(t *testing.T) {
	for _, netcode := range []string{"--topology listen", "--topology mesh --mode barrier"} {
		t.Run(netcode, func(t *testing.T) {
			m := newMachine(t)
			host, join := m.serve("tally --players 3 --ticks 240 " + netcode)
			a, b := m.start(join), m.start(join)
			a.await("started")
			b.await("started")
			time.Sleep(2 * time.Second) // to be killed in mid-match
			host.kill()
			if r := agree(a, b)[0]; r.Ticks != 240 || !strings.Contains(a.log(), "hosts") {
				t.Errorf("%v\n%s", r, a.log())
			}
		})
	}
}

func TestAnInterruptedClientSaysGoodbye(t *testing.T) {
	m := newMachine(t)
	server, join := m.serve("tally --players 2")
	stayer, leaver := m.start(join), m.start(join)
	leaver.await("started")
	leaver.interrupt()
	if r := leaver.result(); r.Peers[0].Left != "quit" {
		t.Error(r)
	}
	server.await("is now left")
	server.interrupt()
	agree(server, stayer)
}

func TestAServerWhoseTerminalClosesEndsItsMatchInOrder(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("SIGHUP would not reach the server")
	}
	m := newMachine(t)
	server, join := m.serve("tally --players 1")
	player := m.start(join)
	player.await("started")
	if err := server.command.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	agree(server, player)
}

package webrtc_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/pion/turn/v5"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// The test runs copies of itself, each in a new network namespace that ends
// with its process. None has a link to the machine's own network.
//
//	peer 10.0.1.2 - NAT 198.51.100.11 -+- NAT 198.51.100.12 - peer 10.0.2.2
//	                                   |
//	                      relay and STUN 198.51.100.1
const (
	roleVariable = "LOCKSTEP_TEST_NAT_ROLE"
	relayIP      = "198.51.100.1"
)

func inNamespace(role string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.v", "-test.run=^TestPeersBehindNATsConnectDirectlyOrByTheRelay$")
	command.Env = append(os.Environ(), roleVariable+"="+role)
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	return command
}

func TestPeersBehindNATsConnectDirectlyOrByTheRelay(t *testing.T) {
	switch os.Getenv(roleVariable) {
	case "internet":
		runInternet(t)
		return
	case "host":
		runHost()
		return
	}
	t.Parallel()
	if os.Geteuid() != 0 || testing.Short() {
		t.Skip("making network namespaces needs root, and is not for -short")
	}
	for _, tool := range []string{"ip", "nft", "nsenter"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	output, err := inNamespace("internet").CombinedOutput()
	if errors.Is(err, os.ErrPermission) {
		t.Skip("this root may not make network namespaces")
	}
	t.Logf("%s", output)
	if err != nil {
		t.Fatal(err)
	}
}

// A status is what a peer reports, ten times a second.
type status struct {
	Direct, Relayed, Mismatches int
	Confirmed                   lockstep.Tick
}

// runHost idles as a router, or plays in the room that it is given, until its
// input ends.
func runHost() {
	input := bufio.NewScanner(os.Stdin)
	if !input.Scan() {
		return
	}
	room := input.Text()
	go func() {
		input.Scan()
		os.Exit(0)
	}()
	node := nettest.Must(webrtc.Join(context.Background(), quic.Dialer(room), room, webrtc.Options{}))
	options := lockstep.Options{
		Listener: node, Dialer: node, Predict: 8,
		Match: lockstep.Match{Players: 2, Mode: lockstep.ModeBarrier, Topology: lockstep.TopologyMesh},
	}
	var peer *lockstep.Peer[tally.World, tally.Input]
	if node.Hosts() {
		peer = nettest.Must(lockstep.Host(tally.Game, node, options))
	} else {
		peer = nettest.Must(lockstep.Join(tally.Game, node, options))
	}
	peer.SetPilot(tally.Game.Bot)
	for !peer.Done() {
		for range 10 {
			peer.Update(time.Now())
			time.Sleep(10 * time.Millisecond)
		}
		report := status{Confirmed: peer.ConfirmedTick(), Mismatches: peer.Stats().Mismatches}
		report.Direct, report.Relayed = node.Paths()
		_ = json.NewEncoder(os.Stdout).Encode(report)
	}
	panic(peer.Err())
}

// A machine is a process and its namespace.
type machine struct {
	t      *testing.T
	pid    int
	input  io.WriteCloser
	latest atomic.Pointer[status]
}

func newMachine(t *testing.T) *machine {
	command := inNamespace("host")
	command.Stderr = os.Stderr
	m := &machine{t: t, input: nettest.Must(command.StdinPipe())}
	m.latest.Store(new(status))
	lines := bufio.NewScanner(nettest.Must(command.StdoutPipe()))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	m.pid = command.Process.Pid
	go func() {
		for lines.Scan() {
			if report := new(status); json.Unmarshal(lines.Bytes(), report) == nil {
				m.latest.Store(report)
			}
		}
	}()
	t.Cleanup(func() {
		m.input.Close()
		_ = command.Wait()
	})
	return m
}

// feed gives a script to a tool in the machine's namespace.
func (m *machine) feed(tool, format string, args ...any) {
	m.t.Helper()
	command := exec.Command("nsenter", append([]string{"-n", "-t", strconv.Itoa(m.pid)}, strings.Fields(tool)...)...)
	command.Stdin = strings.NewReader(fmt.Sprintf(format, args...) + "\n")
	if output, err := command.CombinedOutput(); err != nil {
		m.t.Fatalf("%s: %v\n%s", tool, err, output)
	}
}

// newHome returns a peer behind a router that lets in only replies.
func newHome(t *testing.T, internet *machine, n int) (peer, router *machine) {
	peer, router = newMachine(t), newMachine(t)
	internet.feed("ip -batch -", `link add line%d type veth peer name wan netns %d
		link set line%[1]d master backbone up`, n, router.pid)
	router.feed("ip -batch -", `link add lan type veth peer name eth netns %d
		address add 198.51.100.1%d/24 dev wan
		address add 10.0.%[2]d.1/24 dev lan
		link set wan up
		link set lan up`, peer.pid, n)
	router.feed("tee /proc/sys/net/ipv4/ip_forward", "1")
	router.feed("nft -f -", `table ip home {
		chain outward { type nat hook postrouting priority srcnat; oifname wan masquerade; }
		chain inward { type filter hook input priority filter; iifname wan drop; }
		chain through { type filter hook forward priority filter; iifname wan ct state new drop; }
	}`)
	peer.feed("ip -batch -", `address add 10.0.%d.2/24 dev eth
		link set eth up
		route add default via 10.0.%[1]d.1`, n)
	return peer, router
}

func runInternet(t *testing.T) {
	internet := &machine{t: t, pid: os.Getpid()}
	internet.feed("ip -batch -", `link add backbone type bridge
		address add %s/24 dev backbone
		link set backbone up`, relayIP)
	stun := nettest.Must(turn.NewServer(turn.ServerConfig{PacketConnConfigs: []turn.PacketConnConfig{{
		PacketConn:            nettest.Must(net.ListenPacket("udp4", relayIP+":3478")),
		RelayAddressGenerator: &turn.RelayAddressGeneratorNone{Address: relayIP},
	}}}))
	defer stun.Close()

	for i, blockedAtFirst := range []bool{false, true} {
		service, room := startRelay(t, relayIP+":0", relay.Options{ICEServers: []relay.ICEServer{{URL: "stun:" + relayIP + ":3478"}}})
		first, router := newHome(t, internet, 2*i+1)
		second, _ := newHome(t, internet, 2*i+2)
		block := func() { router.feed("nft -f -", "add rule ip home through oifname wan ip daddr != %s drop", relayIP) }
		if blockedAtFirst {
			block()
		}
		fmt.Fprintln(first.input, room)
		fmt.Fprintln(second.input, room)
		if !blockedAtFirst {
			if carried := playBy(t, true, service, first, second); carried > 10 {
				t.Errorf("with a direct path, the relay still carried %d datagrams", carried)
			}
			block()
		}
		if carried := playBy(t, false, service, first, second); carried < 30 {
			t.Errorf("with no direct path, the relay carried only %d datagrams", carried)
		}
	}
}

var datagramsIn = regexp.MustCompile(`datagrams_total{direction="in"} (\d+)`)

// playBy waits for the peers to be on one kind of path, and returns how many
// datagrams the relay carries during their next 30 ticks.
func playBy(t *testing.T, direct bool, service *relay.Service, peers ...*machine) int {
	carried := func() int {
		response := httptest.NewRecorder()
		service.Handler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		return nettest.Must(strconv.Atoi(datagramsIn.FindStringSubmatch(response.Body.String())[1]))
	}
	for _, peer := range peers {
		nettest.Await(t, fmt.Sprint("a path with direct = ", direct), func() bool {
			s := peer.latest.Load()
			return s.Confirmed > 0 && (s.Direct > 0) == direct && (s.Relayed > 0) != direct
		})
	}
	before, from := carried(), peers[0].latest.Load().Confirmed
	for _, peer := range peers {
		nettest.Await(t, "30 more ticks", func() bool { return peer.latest.Load().Confirmed >= from+30 })
		if s := peer.latest.Load(); s.Mismatches > 0 || (s.Direct > 0) != direct {
			t.Errorf("a peer reports %+v", s)
		}
	}
	t.Logf("direct = %v: the relay carried %d datagrams in 30 ticks", direct, carried()-before)
	return carried() - before
}

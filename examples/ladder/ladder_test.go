//go:build !js

package ladder_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/ladder"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/nettest/natstest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/transport/auto"
)

var full = flag.Bool("full", false, "play 200 matches, with the backend down for 30 s")

const (
	nodeVariable = "LADDER_TEST_NODE"
	sharedKey    = "a key of thirty-two bytes or more"
)

// TestMain lets the test's own program be a relay, in a process that can be killed.
func TestMain(m *testing.M) {
	if os.Getenv(nodeVariable) == "" {
		os.Exit(m.Run())
	}
	nats, webhook, dir := os.Args[1], relay.Webhook{URL: os.Args[2], Keys: []string{sharedKey}}, os.Args[3]
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		log.Fatal("the test has gone")
	}()
	options := relay.Options{TicketKey: []byte(sharedKey), OnEvent: webhook.Post, RecordDir: dir, EventDir: filepath.Join(dir, "events")}
	if nats != "" {
		options.Cluster = nettest.Must(cluster.Connect(context.Background(), nats, cluster.Options{Wait: true}))
	}
	listener := nettest.Must(auto.Listen("127.0.0.1:0", auto.Options{Open: true}))
	nettest.Must(relay.New(listener, options))
	fmt.Println(listener.Address())
	select {}
}

// A deployment is a backend and its relays.
type deployment struct {
	t                  *testing.T
	dir, nats, address string
	stopBackend        func()

	mu     sync.Mutex
	nodes  []*exec.Cmd
	relays []string
	ladder *ladder.Ladder
}

func deploy(t *testing.T, nats string, nodes int) *deployment {
	d := &deployment{t: t, dir: t.TempDir(), nats: nats, address: "127.0.0.1:0"}
	d.startBackend()
	for range nodes {
		d.startNode()
	}
	t.Cleanup(func() {
		d.stopBackend()
		for len(d.nodes) > 0 {
			d.killNode()
		}
	})
	return d
}

func (d *deployment) startBackend() {
	results := nettest.Must(ladder.OpenLadder(filepath.Join(d.dir, "ladder.jsonl")))
	backend := &ladder.Backend{
		TicketKey: []byte(sharedKey), Webhook: relay.Webhook{Keys: []string{sharedKey}}, RecordDir: d.dir, Ladder: results,
		Relays: func() []string {
			d.mu.Lock()
			defer d.mu.Unlock()
			return slices.Clone(d.relays)
		},
	}
	port := nettest.Must(net.Listen("tcp", d.address))
	server := &http.Server{Handler: backend.Handler(), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(port) }()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.address, d.ladder = port.Addr().String(), results
	d.stopBackend = func() {
		server.Close()
		results.Close()
	}
}

func (d *deployment) url() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return "http://" + d.address
}

func (d *deployment) startNode() {
	node := exec.Command(os.Args[0], d.nats, d.url()+"/webhook", d.dir)
	node.Env, node.Stderr = append(os.Environ(), nodeVariable+"=1"), os.Stderr
	nettest.Must(node.StdinPipe())
	out := nettest.Must(node.StdoutPipe())
	if err := node.Start(); err != nil {
		d.t.Fatal(err)
	}
	url := nettest.Must(bufio.NewReader(out).ReadString('\n'))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.nodes, d.relays = append(d.nodes, node), append(d.relays, strings.TrimSpace(url))
}

// killNode kills the oldest, without warning.
func (d *deployment) killNode() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.nodes[0].Process.Kill(); err != nil {
		d.t.Error(err)
	}
	_ = d.nodes[0].Wait() // its error is the signal
	d.nodes, d.relays = d.nodes[1:], d.relays[1:]
}

func (d *deployment) awaitResults(count int) []ladder.Entry {
	for deadline := time.Now().Add(2 * time.Minute); len(d.ladder.Entries()) < count && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	return d.ladder.Entries()
}

// pair has two players queue until the backend has given both the same match. Nobody else may be queueing.
func (d *deployment) pair(clients [2]ladder.Client) (pairings [2]ladder.Pairing) {
	for ; pairings[0].Room == "" || pairings[0].Room != pairings[1].Room; time.Sleep(20 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(d.t.Context(), 5*time.Second)
		var queueing sync.WaitGroup
		for i, c := range clients {
			queueing.Go(func() { pairings[i], _ = c.Queue(ctx, d.url()) }) // the backend may be down
		}
		queueing.Wait()
		cancel()
	}
	return pairings
}

func (d *deployment) play(clients [2]ladder.Client, pairings [2]ladder.Pairing) {
	var playing sync.WaitGroup
	for i, c := range clients {
		playing.Go(func() {
			if err := c.Play(d.t.Context(), d.url(), pairings[i]); err != nil {
				d.t.Logf("%s in %s: %v", c.Player, pairings[i].Room, err)
			}
		})
	}
	playing.Wait()
}

// rivals returns two players, of whom the first must win. In every fifth match the second
// has changed its game, and in every fifth it quits.
func rivals(match int) [2]ladder.Client {
	strong := ladder.Client{Player: fmt.Sprint("strong", match), Game: ladder.Game, Pilot: ladder.Bot(9)}
	weak := ladder.Client{Player: fmt.Sprint("weak", match), Game: ladder.Game, Pilot: ladder.Bot(1)}
	switch match % 5 {
	case 1:
		weak.Game.Result = func(*ladder.World) any { return ladder.Result{Winner: -1} }
	case 2:
		weak.Quits = func(peer *lockstep.Peer[ladder.World, ladder.Input]) bool { return peer.Tick() > 10 }
	}
	return [2]ladder.Client{strong, weak}
}

func TestEachBookedMatchGivesOneResultThroughFaults(t *testing.T) {
	t.Parallel()
	matches, atOnce, outage := 6, 6, 2*time.Second
	if *full {
		matches, atOnce, outage = 200, 16, 30*time.Second
	}
	nats := natstest.Start(t)
	d := deploy(t, nats.URL(), 3)

	var rooms []string
	var begun, playing atomic.Int32
	places, over := make(chan struct{}, atOnce), make(chan struct{})
	go func() {
		defer close(over)
		var all sync.WaitGroup
		for match := range matches {
			places <- struct{}{}
			clients := rivals(match)
			pairings := d.pair(clients)
			rooms = append(rooms, pairings[0].Room)
			begun.Add(1)
			playing.Add(1)
			all.Go(func() {
				d.play(clients, pairings)
				playing.Add(-1)
				<-places
			})
		}
		all.Wait()
	}()

	nettest.Await(t, "the first matches", func() bool { return int(begun.Load()) >= atOnce })
	kills, restarts, backendWasDown := 0, 0, false
	for ; kills == 0 || int(begun.Load()) < matches; kills++ {
		time.Sleep(1500*time.Millisecond + time.Duration(kills%4)*time.Second)
		t.Logf("killing a node, with %d matches under way", playing.Load())
		d.killNode()
		down := !backendWasDown && int(begun.Load()) >= matches/3
		if down {
			d.stopBackend()
		}
		if kills%2 == 0 {
			nats.Stop()
			time.Sleep(time.Second)
			nats.Restart()
			restarts++
		}
		d.startNode()
		if down {
			time.Sleep(outage / 2)
			d.killNode() // with the events that it could not deliver
			d.startNode()
			time.Sleep(outage / 2)
			d.startBackend()
			kills, backendWasDown = kills+1, true
		}
	}
	<-over

	entries, reasons := d.awaitResults(matches), map[string]int{}
	for match, room := range rooms {
		own := slices.DeleteFunc(slices.Clone(entries), func(e ladder.Entry) bool { return e.Room != room })
		if len(own) != 1 || own[0].Winner < 0 || own[0].Players[own[0].Winner] != rivals(match)[0].Player {
			t.Errorf("match %d in %s has the results %+v", match, room, own)
		} else {
			reasons[strings.TrimPrefix(own[0].Why, rivals(match)[1].Player)]++
		}
	}
	if len(entries) != matches || !backendWasDown {
		t.Errorf("%d matches gave %d results", matches, len(entries))
	}
	t.Logf("%d kills and %d restarts of NATS; the results: %v", kills, restarts, reasons)
}

func TestAResultOutlivesARelayOnItsOwn(t *testing.T) {
	t.Parallel()
	d, clients := deploy(t, "", 1), rivals(0)
	pairings := d.pair(clients)
	d.stopBackend()
	d.play(clients, pairings)
	d.killNode()
	d.startBackend()
	d.startNode()
	if entries := d.awaitResults(1); len(entries) != 1 || entries[0].Room != pairings[0].Room {
		t.Errorf("the results are %+v", entries)
	}
}

func TestALadderCountsAnEventOnceAndSurvivesAHalfWrittenLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ladder")
	if err := os.WriteFile(path, []byte(`{"ID":"1","Players":["ada","bo"],"Winner":0}`+"\n"+`{"ID":"2","Pla`+strings.Repeat("y", 200)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"1", "2", "2"} {
		results := nettest.Must(ladder.OpenLadder(path))
		if err := results.Add(ladder.Entry{ID: id, Players: [2]string{"cy", "di"}, Winner: 1}); err != nil {
			t.Fatal(err)
		}
		results.Close()
	}
	results := nettest.Must(ladder.OpenLadder(path))
	defer results.Close()
	want := []ladder.Standing{
		{Player: "ada", Rating: 1016, Matches: 1}, {Player: "di", Rating: 1016, Matches: 1},
		{Player: "bo", Rating: 984, Matches: 1}, {Player: "cy", Rating: 984, Matches: 1},
	}
	if got := results.Standings(); !slices.Equal(got, want) {
		t.Errorf("the standings are %v", got)
	}
}

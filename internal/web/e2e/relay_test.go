//go:build !js

package e2e

import (
	"context"
	"flag"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/internal/cli"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/webrtc"
)

var full = flag.Bool("full", false, "also run the longer stories of a page at a relay")

// startRelay returns a relay's invite, and the link by which a site goes to it.
func startRelay(t *testing.T, siteURL string) (address, link string) {
	listener, err := auto.Listen("", auto.Options{})
	if err != nil {
		t.Fatal(err)
	}
	service, err := relay.New(listener, relay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { service.Close() })
	return listener.Address(), siteURL + lowQuality + "#invite=" + url.QueryEscape(listener.Address())
}

func joinRoom(t *testing.T, game cli.Game, address string, flags ...string) *command {
	return start(t, game, append([]string{
		"join", address, "--game", "horde", "--room", "friday", "--set", "agents=1", "--json", "--token-file", t.TempDir() + "/token",
	}, flags...)...)
}

func testRoomWithoutLobby(t *testing.T, game cli.Game, siteURL string) {
	address, link := startRelay(t, siteURL)
	joinRoom(t, game, address, "--players", "2").find(`(connected)`)
	tab := openTab(t, link)
	tab.set(`[name="Code"]`, "friday")
	tab.click(`form[name="Join"] button`)
	tab.untilPlaying().untilText("#verdict", "in sync")
	if lobby := tab.text("#lobby"); lobby != "" {
		t.Errorf("the lobby still covers the match:\n%s", lobby)
	}

	if !*full {
		return
	}
	// The link now leads to the room. The token leads to the same seat.
	tab.do(chromedp.Reload())
	tab.untilPlaying().untilText("#title", "seat 1")
}

func testMesh(t *testing.T, game cli.Game, siteURL string) {
	address, link := startRelay(t, siteURL)
	flags := []string{"--players", "3", "--topology", "mesh", "--mode", "barrier", "--predict", "8"}
	host := joinRoom(t, game, address, flags...)
	host.find(`(connected)`)
	joinRoom(t, game, address, flags...)
	tab := openTab(t, link+"&room=friday").untilPlaying()
	// A link counts as direct only while datagrams are arriving by it at both ends.
	tab.untilText("#pacing-figures", "2 of 2")
	tab.untilText("#verdict", "in sync")
}

func testLobby(t *testing.T, siteURL string) {
	_, link := startRelay(t, siteURL)

	const markup = "<img src=x>Ann"
	host := openTab(t, link)
	host.set(`[name="Your name"]`, markup)
	host.set(`[name="Title"]`, "<i>Friday</i>")
	host.click(`form[name="Create"] button`)
	host.set(`[name="agents"]`, "many")
	host.untilText("#lobby .failure", `"many" is not a whole number`)
	host.set(`[name="agents"]`, "1")

	guest := openTab(t, link)
	guest.untilText(".rooms", "<i>Friday</i>")
	guest.set(`[name="Your name"]`, "Bo")
	guest.set(`[name="Code"]`, strings.ToLower(host.text(".code")))
	guest.click(`form[name="Join"] button`)
	guest.untilText(".members", markup)
	guest.set(`[name="Say"]`, "<b>hello</b>")
	guest.click(`form[name="Send"] button`)
	guest.click(".actions .primary")
	guest.untilText(".actions", "Not ready")

	host.front()
	host.untilText(".chat", "Bo: <b>hello</b>")
	host.click(".actions .primary")
	host.untilPlaying().untilText(".hud-scores", "Bo")
	host.untilText("#verdict", "in sync")

	host.click("#toggle-lobby")
	host.click(".actions .primary")
	guest.untilText(".actions", "Ready")
}

// testPeerToPeerLobby has a native game open the lobby and host its match.
func testPeerToPeerLobby(t *testing.T, siteURL string) {
	if !*full {
		t.Skip("runs with -full")
	}
	address, link := startRelay(t, siteURL)
	room := nettest.Must(invite.Parse(address))
	room.Game, room.Room = "horde", "friday"
	dialer := auto.Dialer(room.String())
	defer dialer.Close()
	host := lobby.Create(dialer, room.String(), lobby.Rules{PeerToPeer: true}, lobby.Options{})
	defer host.Leave()
	nettest.Await(t, "the room", func() bool { return host.Room().Code != "" })

	tab := openTab(t, link+"&room=friday")
	tab.click(".actions .primary")
	tab.until("the page to be ready", func() bool {
		return slices.ContainsFunc(host.Room().Members, func(m lobby.Member) bool { return m.Ready && !m.Host })
	})
	host.Start()
	tab.until("the start", func() bool { return host.Room().Phase == lobby.PhasePlaying })
	node := nettest.Must(webrtc.Join(t.Context(), dialer, host.MatchInvite(), webrtc.Options{Loopback: true}))
	peer := nettest.Must(lockstep.Host(horde.Game, node, lockstep.Options{
		Dialer: node, Seats: []lockstep.Seat{0},
		Match: lockstep.Match{Players: 2, Topology: lockstep.TopologyListen, Settings: map[string]string{"agents": "1"}},
	}))
	ctx, stop := context.WithCancel(t.Context())
	var hosting sync.WaitGroup
	hosting.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			peer.Update(time.Now())
		}
		peer.Close()
	})
	defer hosting.Wait()
	defer stop()
	tab.untilPlaying().untilText("#pacing-figures", "1 of 1")
}

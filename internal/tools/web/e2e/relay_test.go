//go:build !js

package e2e

import (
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
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/webrtc"
)

var full = flag.Bool("full", false, "also run the longer stories of a page at a relay")

func serveRelay(t *testing.T, options relay.Options) invite.Invite {
	listener := nettest.Must(auto.Listen("", auto.Options{}))
	service := nettest.Must(relay.New(listener, options))
	t.Cleanup(func() { service.Close() })
	return nettest.Must(invite.Parse(listener.Address()))
}

func linkTo(siteURL string, to invite.Invite) string {
	return siteURL + lowQuality + "#invite=" + url.QueryEscape(to.String())
}

// startRelay returns an open relay's invite, and the link by which a site goes to it.
func startRelay(t *testing.T, siteURL string) (address, link string) {
	to := serveRelay(t, relay.Options{})
	return to.String(), linkTo(siteURL, to)
}

func joinRoom(t *testing.T, game lockstep.AnyGame, address string, flags ...string) *command {
	return start(t, game, append([]string{
		"join", address, "--game", "horde", "--room", "friday", "--set", "agents=1", "--json", "--token-file", t.TempDir() + "/token",
	}, flags...)...)
}

func testRoomWithoutLobby(t *testing.T, game lockstep.AnyGame, siteURL string) {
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

func testMesh(t *testing.T, game lockstep.AnyGame, siteURL string) {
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
	key := []byte(strings.Repeat("k", 32))
	forHost := serveRelay(t, relay.Options{TicketKey: key})
	forGuest := forHost
	forHost.Game = "horde" // as Go's lobby.Create needs
	for player, to := range map[string]*invite.Invite{"ann": &forHost, "bo": &forGuest} {
		to.Ticket = nettest.Must(relay.Ticket{Room: relay.AnyRoom, Player: player, Expires: time.Now().Add(time.Hour)}.Sign(key))
	}

	const markup = "<img src=x>Ann"
	host := openTab(t, linkTo(siteURL, forHost))
	host.set(`[name="Your name"]`, markup)
	host.set(`[name="Title"]`, "<i>Friday</i>")
	host.click(`form[name="Create"] button`)
	host.set(`[name="agents"]`, "many")
	host.untilText("#lobby .failure", `"many" is not a whole number`)
	host.set(`[name="agents"]`, "1")

	if link := host.eval("location.href"); strings.Contains(link, forHost.Ticket) || !strings.Contains(link, "room="+host.text(".code")) {
		t.Errorf("the link to pass on is %s", link)
	}
	if choices := host.eval(`[...$('select[name="avatar"]').options].map((o) => o.value + o.selected)`); choices != "simulatedtrue,externalfalse" {
		t.Errorf("the avatar's choices are %s", choices)
	}

	guest := openTab(t, linkTo(siteURL, forGuest))
	if *full {
		guest.untilText(".rooms", "Friday")
		guest.do(chromedp.Reload()) // the tab still has its ticket
	}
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
	host.untilText(".actions", "when every player has asked")
	guest.front()
	guest.click("#toggle-lobby")
	guest.untilText(".actions", "Agree to a rematch")
	guest.click(".actions .primary")
	guest.untilText(".actions", "Ready")
}

// testPeerToPeerLobby has a native game open the lobby and host its match.
func testPeerToPeerLobby(t *testing.T, siteURL string) {
	tab, host, dialer := startNativeLobby(t, siteURL, lobby.Rules{PeerToPeer: true})
	node := nettest.Must(webrtc.Join(t.Context(), dialer, host.MatchInvite(), webrtc.Options{Loopback: true}))
	peer := nettest.Must(lockstep.Host(horde.Game, node, lockstep.Options{
		Dialer: node, Seats: []lockstep.Seat{0},
		Match: lockstep.Match{Players: 2, Topology: lockstep.TopologyListen, Settings: map[string]string{"agents": "1"}},
	}))
	runPeer(t, peer)
	tab.untilPlaying().untilText("#pacing-figures", "1 of 1")
}

func testResultStaysInView(t *testing.T, siteURL string) {
	tab, host, _ := startNativeLobby(t, siteURL, lobby.Rules{})
	runPeer(t, nettest.Must(lobby.Play(horde.Game, host, lockstep.Options{
		Match: lockstep.Match{Ticks: 60, Settings: map[string]string{"agents": "1"}},
	})))
	tab.until("the page to hear of the finish", func() bool { return strings.Contains(tab.eval("$('.actions').textContent"), "may ask for a rematch") })
	tab.untilText("#notice", "The match has ended")
	if cover := tab.text("#lobby"); cover != "" {
		t.Errorf("the lobby covers the result:\n%s", cover)
	}
	tab.click("#notice-action")
	tab.untilText(".actions", "may ask for a rematch")
}

// startNativeLobby has a native game open a lobby, and start its match once a page is ready.
func startNativeLobby(t *testing.T, siteURL string, rules lobby.Rules) (*tab, *lobby.Client, transport.Dialer) {
	if !*full {
		t.Skip("runs with -full")
	}
	address, link := startRelay(t, siteURL)
	room := nettest.Must(invite.Parse(address))
	room.Game, room.Room = "horde", "friday"
	dialer := auto.Dialer(room.String())
	t.Cleanup(func() { dialer.Close() })
	host := lobby.Create(dialer, room.String(), rules, lobby.Options{})
	t.Cleanup(host.Leave)
	nettest.Await(t, "the room", func() bool { return host.Room().Code != "" })

	tab := openTab(t, link+"&room=friday")
	tab.click(".actions .primary")
	tab.until("the page to be ready", func() bool {
		return slices.ContainsFunc(host.Room().Members, func(m lobby.Member) bool { return m.Ready && !m.Host })
	})
	host.Start()
	tab.until("the start", func() bool { return host.Room().Phase == lobby.PhasePlaying })
	return tab, host, dialer
}

// runPeer updates a peer until the test ends.
func runPeer(t *testing.T, peer *lockstep.Peer[horde.World, horde.Input]) {
	var running sync.WaitGroup
	running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
			peer.Update(time.Now())
		}
		peer.Close()
	})
	t.Cleanup(running.Wait)
}

//go:build !js

package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep/internal/cli"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/transport/auto"
)

// startRelay returns a relay's invite, and the link by which a site goes to it.
func startRelay(t *testing.T, siteURL string) (invite, link string) {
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

func joinRoom(t *testing.T, game cli.Game, invite string, flags ...string) *command {
	return start(t, game, append([]string{
		"join", invite, "--game", "horde", "--room", "friday", "--set", "agents=1", "--json", "--token-file", t.TempDir() + "/token",
	}, flags...)...)
}

func testRoomWithoutLobby(t *testing.T, game cli.Game, siteURL string) {
	invite, link := startRelay(t, siteURL)
	joinRoom(t, game, invite, "--players", "2").find(`(connected)`)
	tab := openTab(t, link)
	tab.set(`[name="Code"]`, "friday")
	tab.click(`form[name="Join"] button`)
	tab.untilPlaying().untilText("#verdict", "in sync")
	if lobby := tab.text("#lobby"); lobby != "" {
		t.Errorf("the lobby still covers the match:\n%s", lobby)
	}

	// The link now leads to the room. The match is full, so only the token gets in.
	tab.do(chromedp.Reload())
	tab.untilPlaying().untilText("#title", "seat 1")
}

func testMesh(t *testing.T, game cli.Game, siteURL string) {
	invite, link := startRelay(t, siteURL)
	flags := []string{"--players", "3", "--topology", "mesh", "--mode", "barrier", "--predict", "8"}
	host := joinRoom(t, game, invite, flags...)
	host.find(`(connected)`)
	joinRoom(t, game, invite, flags...)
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

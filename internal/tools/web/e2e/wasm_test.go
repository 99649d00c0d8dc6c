//go:build !js

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/examples/racer"
)

// openWithPrelude opens a page whose worker runs some code before its own.
func openWithPrelude(t *testing.T, url, prelude string) *tab {
	const script = `Worker = class extends Worker {
		constructor(url, options) {
			super(URL.createObjectURL(new Blob([%q, "; import('" + url + "')"], {type: "text/javascript"})), options);
		}
	}`
	tab := openTab(t, "about:blank")
	_, err := chromedp.Call(tab.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(script, prelude)})
	tab.check(err)
	tab.do(chromedp.Navigate(url))
	return tab
}

func buildSite(t *testing.T, game lockstep.AnyGame, name string) (dir string) {
	dir = t.TempDir()
	build := start(t, game, "web", name, "--out", dir)
	build.succeed()
	if megabytes, err := strconv.ParseFloat(build.find(`download of (\S+) MB`), 64); err != nil || megabytes >= 2 {
		t.Errorf("the download of %s is %v MB (%v), want under 2", name, megabytes, err)
	}
	return dir
}

func TestThePeerInThePage(t *testing.T) {
	needBrowser(t)
	game := horde.Game
	site := buildSite(t, game, "horde")

	// Each case takes the other transport away from the page, so that it cannot
	// pass over the wrong one. Losing WebTransport also tests the fallback.
	for name, without := range map[string]string{"WebTransport": "WebSocket", "WebSocket": "WebTransport"} {
		t.Run("ends with a native client's hash over "+name, func(t *testing.T) {
			server := start(t, game, "serve", "horde", "--web", site, "--players", "2", "--ticks", "90", "--json",
				"--set", "agents=300", "--set", "prefill=true")
			tab := openWithPrelude(t, server.url()+lowQuality, "delete self."+without)
			tab.untilText("#notice", "Waiting for players")
			native := start(t, game, "join", server.find(`(lockstep://[^'\s]+)'`), "--json", "--token-file", t.TempDir()+"/token")
			release := tab.hold("KeyD")
			tab.untilText("#notice", "The match has ended")
			release()
			native.succeed()
			server.succeed()
			tab.untilText("#notice", "Tick 90, hash "+native.find(`"final_hash": "(\w+)"`))
			if events := tab.text("#events"); strings.Contains(events, "out of sync") {
				t.Errorf("the hashes agree only after a repair:\n%s", events)
			}
		})
	}

	t.Run("catches up after its tab was frozen", func(t *testing.T) {
		server := start(t, game, "serve", "horde", "--web", site, "--players", "1", "--set", "agents=1")
		// No timer or packet reaches Go during another script, just as in a frozen tab.
		const freeze = `self.freezer = new BroadcastChannel("freeze");
			freezer.onmessage = () => { for (const end = Date.now() + 2500; Date.now() < end; ); }`
		tab := openWithPrelude(t, server.url()+lowQuality, freeze).untilPlaying()
		tab.eval(`new BroadcastChannel("freeze").postMessage(0)`)
		server.find(`(is now absent)`)
		tab.untilText("#events", "absent")
		tab.until("it to be back in its seat", func() bool {
			events := tab.text("#events") // newest first
			back := strings.Index(events, "is present")
			return back >= 0 && back < strings.Index(events, "is absent") && tab.text("#pacing") == "steady"
		})
		tab.untilText("#verdict", "in sync")
	})

	static := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer static.Close()

	t.Run("plays offline from a static host", func(t *testing.T) {
		tab := openTab(t, static.URL+lowQuality)
		tab.click("#lobby section > button")
		tab.untilPlaying().untilText(".hud-help", "move")
	})

	t.Run("is under 2 MB for the largest example too", func(t *testing.T) { buildSite(t, racer.Game, "racer") })

	t.Run("goes from a relay's lobby to a match and back", func(t *testing.T) { testLobby(t, static.URL) })
	inBoth := func(name string, story func(*testing.T, opener, string), where string) {
		t.Run(name, func(t *testing.T) { inBothBrowsers(t, func(t *testing.T, open opener) { story(t, open, where) }) })
	}
	inBoth("shows a room's true title, privacy and settings", testRoomShowsWhatIsTrue, static.URL)
	inBoth("loses no click, line or seat in a room", testRoomLosesNothing, static.URL)
	t.Run("finds a quick match, and has teams", func(t *testing.T) { testQuickMatchAndTeams(t, openInChromium, static.URL) })
	inBoth("goes from a result to a rematch", testRematch, static.URL)
	inBoth("asks again after a bad invite", testBadInvite, static.URL)
	inBoth("outlasts a relay that stops", testRelayStops, site)
	t.Run("plays where gamepads are forbidden", func(t *testing.T) { testWithoutGamepads(t, site) })
	t.Run("enters a room that has no lobby", func(t *testing.T) { testRoomWithoutLobby(t, game, static.URL) })
	t.Run("has direct links to the native peers of a mesh", func(t *testing.T) { testMesh(t, game, static.URL) })
	t.Run("follows a lobby into a peer-to-peer match", func(t *testing.T) { testPeerToPeerLobby(t, static.URL) })
	t.Run("keeps a lobby match's result in view", func(t *testing.T) { testResultStaysInView(t, static.URL) })
}

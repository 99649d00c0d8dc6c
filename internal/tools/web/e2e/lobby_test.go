//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/horde"
	"github.com/lockstep/lockstep/relay"
)

// createRoom opens a relay's link and creates a room of Horde that is cheap to play.
func createRoom(t *testing.T, open opener, link string) *tab {
	t.Helper()
	host := open(t, link, smallWindow)
	host.click(`form[name="Create"] button`)
	host.set(`[name="agents"]`, "1")
	return host
}

// say types a line of chat, and sends it by the Enter key.
func (p *tab) say(line string) {
	p.t.Helper()
	p.typeInto(`[name="Say"]`, line+"\r")
}

// pressMain presses the room's main button. On a loaded machine the page may take the relay
// for silent, and disable the button for a moment, so it presses until a press has counted.
func (p *tab) pressMain() {
	p.t.Helper()
	p.middleOf(".actions .primary")
	p.eval(`(window.pressed = false, $(".actions .primary").addEventListener("click", () => (window.pressed = true)))`)
	p.until("the press to count", func() bool {
		p.click(".actions .primary")
		return p.eval("pressed") == "true"
	})
}

// pressSlowly calls prepare, presses a control once it is enabled, and lets go when answered holds.
// It starts again only if the press was lost while the page said "Reconnecting", which disables
// the control. A press that is lost in any other way stays lost, for the caller to find.
func (p *tab) pressSlowly(selector string, prepare func(), answered func() bool) {
	p.t.Helper()
	p.until("a press of "+selector+" with the relay at hand", func() bool {
		prepare()
		at := p.middleOf(selector)
		p.eval(`(window.pressed = false, $(%q).addEventListener("click", () => (window.pressed = true)),
			window.interrupted = !$(".reconnecting").hidden,
			new MutationObserver(() => (window.interrupted ||= !$(".reconnecting").hidden)).observe($(".reconnecting"), {attributes: true}))`, selector)
		p.mouse(chromedp.MousePressed, input.MouseButtonLeft, at)
		p.until("the answer to the press", func() bool { return answered() || p.eval("interrupted") == "true" })
		p.mouse(chromedp.MouseReleased, input.MouseButtonLeft, at)
		return p.eval("pressed || !interrupted") == "true"
	})
}

// watchOverlay returns a function that waits for a line to have been shown over the game, however briefly.
func (p *tab) watchOverlay() (await func(line string)) {
	p.t.Helper()
	p.eval(`(window.shown = "", new MutationObserver(() => (shown += $("#recent-chat").checkVisibility() ? $("#recent-chat").textContent : ""))
		.observe($("#recent-chat"), {childList: true}))`)
	return func(line string) {
		p.t.Helper()
		p.until(line+" over the game", func() bool { return strings.Contains(p.eval("shown"), line) })
	}
}

func testRoomShowsWhatIsTrue(t *testing.T, open opener, siteURL string) {
	_, link := startRelay(t, siteURL)
	title := strings.Repeat("金曜日の対戦", 5)
	host := open(t, link, phoneUpright)
	host.set(`[name="Title"]`, "")
	host.typeInto(`[name="Title"]`, title)
	host.checkLayout()
	host.tap(`form[name="Create"] button`)
	host.untilText(".cards h2", title)
	host.checkLayout()
	other := open(t, link, smallWindow)
	other.untilText(".rooms", title)
	other.tour("rooms", smallWindow)

	host.front()
	// The reason appears between the press and the release, and must not move the box away.
	refused := func() bool { return strings.Contains(host.text("#lobby .failure"), "not a whole number") }
	host.pressSlowly(`[name="List it publicly"]`, func() {
		host.set(`[name="agents"]`, "")
		host.until("a form with no mistake", func() bool { return !refused() })
		host.typeInto(`[name="agents"]`, "many")
	}, refused)
	host.untilText("#lobby .failure", "not a whole number")
	host.until("the room to be shown as private", func() bool { return host.eval(`$('[name="List it publicly"]').checked`) == "false" })

	// A match must not start on other settings than the form shows. The line's echo comes after any start.
	host.tap(".actions .primary")
	host.say("hm")
	host.untilText(".chat", ": hm")
	host.until("the echo", func() bool { return host.text(".unsent") == "" })
	host.untilText("#lobby .failure", "not a whole number")
	host.untilText(".actions", "Start")
	if typed := host.eval(`$('[name="agents"]').value`); typed != "many" {
		t.Errorf("the field that the reason is about holds %q", typed)
	}
	host.tour("room", phoneUpright)

	other.front()
	other.untilText(".rooms", "None yet")
}

func testRoomLosesNothing(t *testing.T, open opener, siteURL string) {
	_, link := startRelay(t, siteURL)
	host := createRoom(t, open, link)
	code, roomLink := host.text(".code"), host.eval("location.href")
	guest := open(t, roomLink, smallWindow)
	guest.untilText(".members", "(you)")

	// Pressing the button sends the name, and the relay answers before the release.
	nameAndPress := func(p *tab, name string) {
		p.front()
		named := func() bool { return strings.Contains(p.text(".members"), name+" (you)") }
		p.pressSlowly(".actions .primary", func() {
			p.set(`[name="Your name"]`, "")
			p.until("a member with no name", func() bool { return !named() })
			p.typeInto(`[name="Your name"]`, name)
		}, named)
	}
	nameAndPress(guest, "Cy")
	guest.untilText(".actions", "Not ready")
	if focused := guest.eval("document.activeElement.textContent"); focused != "Not ready" {
		t.Errorf("the focus has moved to %.40q", focused)
	}

	// A new tab finds the place by the relay's link and the code, so no second Cy holds up the start.
	guest.close()
	host.untilText(".waiting-for", "Waiting for Cy")
	guest = open(t, link, smallWindow)
	guest.typeInto(`[name="Code"]`, strings.ToLower(code)+"\r")
	guest.untilText(".actions", "Not ready")

	nameAndPress(host, "Di")
	overHost, overGuest := host.watchOverlay(), guest.watchOverlay()
	guest.front()
	guest.untilPlaying()
	host.front()
	host.untilPlaying().click("#toggle-lobby")
	host.say("behind you")
	host.click("#toggle-lobby")
	guest.front()
	overGuest("Di: behind you")
	guest.tour("chat", smallWindow)
	guest.reload()
	guest.untilPlaying().click("#toggle-lobby")
	guest.untilText(".chat", "behind you")
	guest.tour("room-in-play", smallWindow)

	guest.close()
	host.front()
	overHost("Cy is away. A bot plays")
	guest = open(t, roomLink, smallWindow).untilPlaying()
	guest.untilText("#title", "seat 1")
	guest.untilText(".score.own", "Cy")

	guest.click("#toggle-lobby")
	guest.click(".actions button:last-child")
	host.front()
	overHost("Cy has left")
	guest.front()
	guest.click(`form[name="Join"] button`) // the form holds the code
	guest.untilText("#title", "seat 1")
	host.front()
	host.until("the guest to be back", func() bool {
		events := host.text("#events") // newest first
		back := strings.Index(events, "seat 1 is present")
		return back >= 0 && back < strings.Index(events, "seat 1 is left")
	})
}

func testQuickMatchAndTeams(t *testing.T, open opener, siteURL string) {
	_, link := startRelay(t, siteURL)
	host := open(t, link, smallWindow)
	host.click(".quick")
	host.untilText(".members", "host")
	guest := open(t, link, smallWindow)
	guest.click(".quick")
	guest.untilText(".members", "not ready")

	host.front()
	host.typeInto(`[name="Teams"]`, "2")
	host.click(`[name="Say"]`)
	host.untilText(".members li:last-child", "Team 2")
	host.click(`[name="Only to my team"]`)
	host.say("secret")
	host.untilText(".chat", "(to the team): secret")
	host.tour("teams", smallWindow)

	guest.front()
	guest.set(`[name="Your team"]`, "Team 1")
	host.front()
	host.untilText(".members li:last-child", "Team 1")
	host.say("welcome")
	guest.untilText(".chat", "(to the team): welcome")
	if chat := guest.text(".chat"); strings.Contains(chat, "secret") {
		t.Errorf("the other team has heard:\n%s", chat)
	}
}

func testRematch(t *testing.T, open opener, siteURL string) {
	to := serveRelay(t, relay.Options{NewMatch: func(info relay.MatchInfo) (relay.Match, error) {
		return relay.Serve(horde.Game, info, lockstep.Options{Match: lockstep.Match{Ticks: 45}})
	}})
	host := createRoom(t, open, linkTo(siteURL, to))
	guest := open(t, host.eval("location.href"), smallWindow)
	guest.pressMain()
	host.front()
	host.pressMain()
	playAgain(host, guest)
}

// playAgain waits for the end of a match, and has both players go on to another.
func playAgain(host, guest *tab) {
	host.t.Helper()
	host.untilText("#notice", "The match has ended")
	host.until("the room to gather by itself", func() bool { return host.eval("$('.actions .primary')?.textContent") == "Start" })
	host.tour("result", smallWindow)
	for _, p := range []*tab{guest, host} {
		p.front()
		p.untilText("#notice-action", "Play again")
		if cover := p.text("#lobby"); cover != "" {
			p.t.Errorf("the lobby covers the result:\n%s", cover)
		}
		p.click("#notice-action")
	}
	first := host.eval("$('#notice-detail').textContent")
	host.pressMain()
	host.until("the second match", func() bool {
		begun := host.eval("$('#notice').dataset.phase") == "playing" || host.eval("$('#notice-detail').textContent") != first
		return begun && host.text("#lobby") == ""
	})
}

func testBadInvite(t *testing.T, open opener, siteURL string) {
	tab := open(t, siteURL+lowQuality, smallWindow)
	tab.typeInto(`[name="Invite"]`, "lockstep:nonsense")
	tab.click(`form[name="Join"] button`)
	tab.untilText("#lobby .failure", "nvite")
	tab.tour("invite", smallWindow)
	if typed := tab.eval(`$('[name="Invite"]').value`); typed != "lockstep:nonsense" {
		t.Errorf("the form holds %q", typed)
	}
	if *full {
		// This one is well formed, and leads to a server that is no relay. The search takes ten seconds.
		tab.set(`[name="Invite"]`, "lockstep://"+strings.TrimPrefix(siteURL, "http://"))
		tab.lenient.Store(true)
		tab.reloadedBy(func() { tab.click(`form[name="Join"] button`) })
		tab.until("the form, with a reason", func() bool { return tab.text(".cards.single") != "" && tab.text("#lobby .failure") != "" })
	}
	address, _ := startRelay(t, siteURL)
	tab.set(`[name="Invite"]`, address)
	tab.reloadedBy(func() { tab.click(`form[name="Join"] button`) })
	tab.untilText(".rooms", "None yet")
}

// reloadedBy does something that makes the page load again, and waits for that.
func (p *tab) reloadedBy(act func()) {
	p.t.Helper()
	p.eval("window.old = true")
	act()
	p.until("a new page", func() bool {
		fresh, err := p.driver.evaluate("Promise.resolve(String(!window.old))")
		return err == nil && fresh == "true"
	})
}

func testWithoutGamepads(t *testing.T, site string) {
	strict := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Permissions-Policy", "gamepad=()")
		http.FileServer(http.Dir(site)).ServeHTTP(w, r)
	}))
	defer strict.Close()
	tab := openTab(t, strict.URL+lowQuality)
	tab.click("#lobby section > button")
	// The clock goes on only while frames are drawn.
	first := tab.untilPlaying().text(".hud-status")
	tab.until("the game's clock to move", func() bool { return tab.text(".hud-status") != first })
}

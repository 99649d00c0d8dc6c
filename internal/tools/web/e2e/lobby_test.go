//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func testRoomLosesNothing(t *testing.T, siteURL string) {
	_, link := startRelay(t, siteURL)
	host := openTab(t, link)
	host.click(`form[name="Create"] button`)
	host.typeInto(`[name="agents"]`, "many")
	host.click(`[name="List it publicly"]`)
	host.untilText("#lobby .failure", "not a whole number")
	host.until("the room to be shown as private", func() bool { return host.eval(`$('[name="List it publicly"]').checked`) == "false" })
	host.set(`[name="agents"]`, "1")
	roomLink := host.eval("location.href")

	guest := openTab(t, link)
	guest.untilText(".rooms", "None yet")
	guest.set(`[name="Code"]`, host.text(".code"))
	guest.click(`form[name="Join"] button`)
	guest.untilText(".members", "(you)")

	// Pressing the button sends the name, and the relay answers before the release.
	guest.typeInto(`[name="Your name"]`, "Cy")
	ready := guest.middleOf(".actions .primary")
	guest.mouse(chromedp.MousePressed, input.MouseButtonLeft, ready)
	guest.untilText(".members", "Cy (you)")
	guest.mouse(chromedp.MouseReleased, input.MouseButtonLeft, ready)
	guest.untilText(".actions", "Not ready")
	if focused := guest.eval("document.activeElement.textContent"); focused != "Not ready" {
		t.Errorf("the focus has moved to %.40q", focused)
	}

	host.front()
	host.click(".actions .primary")
	host.untilPlaying().click("#toggle-lobby")
	host.set(`[name="Say"]`, "behind you")
	host.click(`form[name="Send"] button`)
	guest.front()
	guest.untilText("#recent-chat", "behind you")
	guest.do(chromedp.Reload())
	guest.untilPlaying().click("#toggle-lobby")
	guest.untilText(".chat", "behind you")

	guest.do(chromedp.Navigate("about:blank"))
	guest.close()
	returned := openTab(t, roomLink).untilPlaying()
	returned.untilText("#title", "seat 1")
	returned.untilText(".score.own", "Cy")
}

func testBadInvite(t *testing.T, siteURL string) {
	tab := openTab(t, siteURL+lowQuality)
	tab.typeInto(`[name="Invite"]`, "lockstep:nonsense")
	tab.click(`form[name="Join"] button`)
	tab.untilText("#lobby .failure", "invite")
	if typed := tab.eval(`$('[name="Invite"]').value`); typed != "lockstep:nonsense" {
		t.Errorf("the form holds %q", typed)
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
		fresh, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("!window.old"))
		return err == nil && fresh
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

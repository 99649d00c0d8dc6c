//go:build !js

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/tools/tally"
)

func openTimeline(t *testing.T, open opener) *tab {
	t.Helper()
	page := open(t, start(t, tally.Game, "timeline", "--no-open").url(), smallWindow)
	page.untilText("#story", "5 ticks later")
	return page
}

// inputPixelsBetweenLanes counts those in an input's colour, halfway from client A to the server, where only packets are.
const inputPixelsBetweenLanes = `((canvas) => {
	const {data} = canvas.getContext("2d").getImageData(0, canvas.height * 0.28, canvas.width, 1);
	return data.filter((red, i) => i %% 4 === 0 && red === 0x4f && data[i + 1] === 0xd8 && data[i + 2] === 0xe8).length;
})($("#chart"))`

func TestTheTimelineShowsEachInputOnceAndMarksItsPacket(t *testing.T) { inBothBrowsers(t, sendInputs) }

func sendInputs(t *testing.T, open opener) {
	page := openTimeline(t, open)
	if marked := page.eval(inputPixelsBetweenLanes); marked != "0" {
		t.Fatalf("%s pixels are marked before any input", marked)
	}
	page.set("#speed", "0")
	page.click("#input-a")
	page.click("#input-a")
	page.set("#speed", "10")
	page.until("the input's packet", func() bool { return page.eval(inputPixelsBetweenLanes) != "0" })
	page.untilText("#events", "Client B: A's input 2 at tick")
	page.set("#speed", "0")
	page.atEverySize("timeline", "#late")
	page.set("#speed", "100")
	page.click("#input-b")
	page.untilText("#events", "Client A: B's input 1 at tick")
	page.click("#late")
	page.untilText("#events", "B is present")
	page.untilText("#story", "5 ticks later")
	events := page.text("#events")
	for _, lane := range []string{"Client A", "Server", "Client B"} {
		for _, input := range []string{"A's input 1", "A's input 2", "B's input 1"} {
			if n := strings.Count(events, fmt.Sprintf("%s: %s at", lane, input)); n != 1 {
				t.Errorf("%s shows %s %d times", lane, input, n)
			}
		}
	}
	if n := strings.Count(events, "input"); n != 9 {
		t.Errorf("%d inputs are shown running:\n%s", n, events)
	}
}

func TestTheTimelinesStoryFollowsABarrier(t *testing.T) {
	needBrowser(t)
	page := openTimeline(t, openInChromium)
	page.set("#mode", "barrier")
	page.untilText("#story", "Barrier:")
	page.set("#speed", "50")
	page.click("#late")
	page.until("the story to say that A waits, while it does", func() bool {
		return page.eval("/3 of 3.*A waits too/.test($('#story').innerText) && $('#lanes .chip').innerText") == "waiting"
	})
	page.screenshot("timeline-barrier")
	page.untilText("#story", "given up waiting")
	page.untilText("#events", "B is absent")
}

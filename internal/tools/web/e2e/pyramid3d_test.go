//go:build !js

package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/lockstep/lockstep/examples/pyramid3d"
	"github.com/lockstep/lockstep/kit/fixed"
)

func TestAClickBlastsThePyramidAndAKeyRebuildsIt(t *testing.T) {
	game, top := probed(pyramid3d.Game, (*pyramid3d.World).Top)
	page := openTab(t, startDemo(t, game, "--set", "layers=4").url()+lowQuality).untilPlaying()
	standing := func() bool { return top.get().Within(fixed.Vec3{Y: 7 * fixed.Half}, fixed.One/10) }
	page.until("the pyramid", standing)
	page.untilCubesAt(middle, true)
	page.drag(input.MouseButtonLeft, middle, middle)
	page.until("the top cube to fly", func() bool { return top.get().Y > 5*fixed.One })
	page.screenshot("blast")
	page.tour("pyramid3d", smallWindow)
	page.hold("KeyR")()
	page.until("a new pyramid", standing)
}

// untilCubesAt waits for a place to show, or not, a cube of the low layers. They are bluer than the sand.
func (p *tab) untilCubesAt(at point, want bool) {
	p.t.Helper()
	p.until("the cubes to come or go", func() bool {
		_, green, blue := colorAt(p.screenshot("cubes"), at)
		return (blue > 70 && blue > green+10) == want
	})
}

func TestTheInspectorShowsA3DReplay(t *testing.T) {
	needBrowser(t)
	game, file := pyramid3d.Game, filepath.Join(t.TempDir(), "match.replay")
	start(t, game, "sim", "pyramid3d", "--ticks", "30", "--set", "layers=4", "--record", file).succeed()
	page := openTab(t, start(t, game, "inspect", file, "--no-open").url())
	page.untilText(".hud-status", "30 cubes")
	center := page.middleOf("#stage")
	page.untilCubesAt(center, true)
	page.screenshot("inspector")
	page.drag(input.MouseButtonRight, center, point{center.x + 150, center.y})
	page.untilCubesAt(point{center.x, center.y + 10}, false)
	page.click(".recenter")
	page.untilCubesAt(center, true)
}

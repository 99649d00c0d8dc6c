//go:build !js

package e2e

import (
	"math"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/pyramid3d"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/view"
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

func TestA3DViewIsMovedByTouchAndTheMinimap(t *testing.T) { inBothBrowsers(t, moveThe3DView) }

func moveThe3DView(t *testing.T, open opener) {
	// The minimap spans 40 m each way from the pyramid.
	ground := &view.Tiles{Origin: view.V(-40, -40), CellSize: 80, Width: 1, Height: 1, Cells: []uint8{0}, Palette: []view.Tile{{Color: view.Gray}}}
	var camera probe[view.Camera3]
	game := pyramid3d.Game
	game.Draw = func(sight *lockstep.Sight[pyramid3d.World, pyramid3d.Input], scene *view.Scene) {
		pyramid3d.Game.Draw(sight, scene)
		scene.Tiles, scene.Camera.Minimap = ground, true
		camera.mu.Lock()
		defer camera.mu.Unlock()
		camera.value = scene.Space.Camera
	}
	clicks := recordClicks(&game)
	page := open(t, startDemo(t, game, "--set", "layers=2").url()+lowQuality, phoneUpright).untilPlaying()
	left, right := point{50, 300}, point{150, 300}
	eye := func() view.Vec3 { return page.clickOf(clicks, func() { page.swipe(left, left)() }).Ray.From }
	home, target := camera.get().Eye, camera.get().Target
	distance := home.Sub(target).Len()
	untilEyeAt := func(what string, want view.Vec3, within float64) {
		t.Helper()
		page.until(what, func() bool { return eye().Sub(want).Len() < within })
	}
	reset := func() {
		t.Helper()
		page.tap(".recenter")
		untilEyeAt("the game's own view", home, 0.01)
	}
	page.middleOf(".minimap")
	untilEyeAt("the game's own view", home, 0.01)

	page.clickOf(clicks, func() { page.swipe(left, right)() })
	page.until("one finger to turn the view about its target", func() bool {
		at := eye()
		return at.Sub(home).Len() > distance/3 && math.Abs(at.Sub(target).Len()-distance) < 0.01
	})
	reset()

	page.twoFingers(point{150, 300}, point{250, 300}, point{100, 300}, point{300, 300})
	untilEyeAt("a pinch to halve the distance", home.Lerp(target, 0.5), distance/20)
	reset()

	page.twoFingers(left, point{50, 400}, right, point{150, 400})
	page.until("two fingers to move the view over the ground", func() bool {
		moved := eye().Sub(home)
		return moved.X < -distance/10 && moved.Z > 0 && math.Abs(moved.Y) < 0.01
	})
	reset()

	side, err := strconv.ParseFloat(page.eval(`$(".minimap").getBoundingClientRect().width`), 64)
	page.check(err)
	center := page.middleOf(".minimap")
	finger, mouse := point{center.x + side/4, center.y - side/8}, point{center.x - side/8, center.y + side/4}
	page.swipe(finger, finger)()
	untilEyeAt("a finger on the minimap to move the view", home.Add(view.V3(20, 0, -10)), 2)
	page.drag(input.MouseButtonLeft, mouse, mouse)
	untilEyeAt("a click on the minimap to move the view", home.Add(view.V3(-10, 0, 20)), 2)
}

//go:build !js

package e2e

import (
	"image"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/examples/skirmish"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/view"
)

// recordClicks makes a game's Controls note each click.
func recordClicks[S, I any](game *lockstep.Game[S, I]) *probe[[]view.Click] {
	clicks := new(probe[[]view.Click])
	game.Bot = nil
	game.Controls = func(_ *lockstep.Pilot[S, I], device *view.Device) {
		clicks.mu.Lock()
		defer clicks.mu.Unlock()
		clicks.value = append(clicks.value, device.Clicks...)
	}
	return clicks
}

// clickOf does something that ends in a click, and returns that as the game got it.
func (p *tab) clickOf(clicks *probe[[]view.Click], act func()) view.Click {
	p.t.Helper()
	p.eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
	before := len(clicks.get())
	act()
	p.until("the click", func() bool { return len(clicks.get()) > before })
	return clicks.get()[before]
}

// twoFingers puts fingers down at a and b, moves them and lifts them.
func (p *tab) twoFingers(a, b, toA, toB point) {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchStart, a, b)
	p.touch(input.DispatchTouchEventTypeTouchMove, toA, toB)
	p.touch(input.DispatchTouchEventTypeTouchEnd)
}

func TestAPhoneMovesTheViewByTwoFingersAndTheMinimap(t *testing.T) {
	inBothBrowsers(t, moveTheViewByTouch)
}

func moveTheViewByTouch(t *testing.T, open opener) {
	game := skirmish.Game
	clicks := recordClicks(&game)
	page := open(t, startDemo(t, game).url()+lowQuality, phoneUpright).untilPlaying()
	under := func(at point) view.Vec { return page.clickOf(clicks, func() { page.swipe(at, at)() }).To }
	left, right := point{50, 300}, point{150, 300}
	start := under(left)
	span := under(right).X - start.X
	page.untilText(".for-touch", "Two fingers")
	page.untilText(".for-touch", "Hold")

	page.twoFingers(left, point{50, 400}, right, point{150, 400})
	page.until("the world to follow the fingers", func() bool { return under(right).Sub(start).Len() < span/5 })
	page.twoFingers(left, right, left, point{250, 300})
	page.until("a pinch to double the scale", func() bool { return math.Abs(under(right).X-under(left).X-span/2) < span/50 })
	for _, click := range clicks.get() {
		if click.Dragged {
			t.Errorf("the game took a gesture for its own drag: %+v", click)
		}
	}

	before := under(left)
	minimap := page.middleOf(".minimap")
	page.swipe(minimap, minimap)()
	page.until("the minimap to move the view", func() bool { return under(left).Sub(before).Len() > 2*span })
	page.tap(".recenter")
	page.until("the game's own view", func() bool { return under(left).Sub(start).Len() < span/50 })

	page.tap("#toggle-panel")
	page.untilText("#pause", "Pause")
	page.checkLayout()
	page.tap("#toggle-panel")

	page.resize(phoneOnSide)
	page.until("the cards to leave the middle free", func() bool {
		return page.eval(`[...document.querySelectorAll(".score")].every((e) => e.getBoundingClientRect().right < innerWidth / 4)`) == "true"
	})
}

// checkLayout looks for controls that are off the screen's side or, on a phone, too small for a finger.
func (p *tab) checkLayout() {
	p.t.Helper()
	const wrong = `[...document.querySelectorAll("button, select, nav a, label.check, input:not([type=checkbox])")].filter((e) => {
		const {width, height, left, right} = e.getBoundingClientRect();
		const small = matchMedia("(pointer: coarse)").matches && Math.min(width, height) < 44;
		return e.checkVisibility() && (small || left < 0 || right > innerWidth);
	}).map((e) => e.textContent || e.name || e.id)`
	if names := p.eval(wrong); names != "" {
		p.t.Errorf("these are too small for a finger, or off the screen: %s", names)
	}
}

func TestAMouseMovesTheViewByItsWheelAndTheMinimap(t *testing.T) {
	inBothBrowsers(t, moveTheViewByMouse)
}

func moveTheViewByMouse(t *testing.T, open opener) {
	game := skirmish.Game
	clicks := recordClicks(&game)
	page := open(t, startDemo(t, game).url()+lowQuality, smallWindow).untilPlaying()
	under := func(at point) view.Vec {
		return page.clickOf(clicks, func() { page.drag(input.MouseButtonLeft, at, at) }).To
	}
	left, right := point{50, 250}, point{150, 250}
	start := under(left)
	span := under(right).X - start.X

	page.check(page.driver.wheel(left, -120))
	page.until("the wheel to zoom in", func() bool { return under(right).X-under(left).X < 0.9*span })
	page.click(".recenter")
	page.until("the game's own view", func() bool { return under(left).Sub(start).Len() < span/50 })
	page.drag(input.MouseButtonMiddle, left, right)
	page.until("the world to follow the mouse", func() bool { return under(right).Sub(start).Len() < span/10 })
	page.click(".minimap")
	page.until("the minimap to move the view", func() bool { return under(right).Sub(start).Len() > 2*span })
}

// drawYard shows a floor from straight above, with the sun in the east. On it are
// a red ball, a blue box that the ball carries and turns, and a green line.
func drawYard(sight *lockstep.Sight[tally.World, tally.Input], scene *view.Scene) {
	floor := lockstep.Remember[view.Mesh](sight.Memory)
	if floor.Vertices == nil {
		floor.Vertices = []view.Vec3{{X: -9, Z: -9}, {X: -9, Z: 9}, {X: 9, Z: 9}, {X: 9, Z: -9}}
		floor.Triangles = [][3]int32{{0, 1, 2}, {0, 2, 3}}
	}
	scene.HUD.Status = "yard"
	s := &scene.Space
	s.Camera = view.Camera3{Eye: view.V3(0, 10, 0), FieldOfView: math.Pi / 2, Orbit: true}
	s.Sun = view.V3(1, 1, 0)
	s.Add(view.Solid{Mesh: floor, Color: view.RGB(0xc0c0c0)})
	s.Add(view.Solid{ID: 1, Kind: view.Sphere, Pos: view.V3(0, 3, 0), Rotation: view.Turn(view.V3(0, 1, 0), math.Pi/2), Color: view.RGB(0xff0000)})
	s.Add(view.Solid{ID: 2, Parent: 1, Pos: view.V3(-5, -3, 0), Size: view.V3(1, 0.1, 1), Color: view.RGB(0x0000ff)})
	s.Line(view.V3(-5, 0, -5), view.V3(5, 0, -5), view.RGB(0x00ff00))
	for i, kind := range []view.SolidKind{view.Cylinder, view.Cone, view.Pill} {
		s.Add(view.Solid{Kind: kind, Pos: view.V3(7, 1, float64(3*i-3)), Size: view.V3(0.6, 1, 0), Color: view.Yellow, Gloss: 1})
	}
}

// onFloor returns where a point of the yard's floor is on the screen.
func onFloor(x, z float64) point {
	const pixelsPerUnit = (height - 42) / 20.0
	return point{middle.x + x*pixelsPerUnit, middle.y + z*pixelsPerUnit}
}

func colorAt(picture image.Image, at point) (red, green, blue int) {
	r, g, b, _ := picture.At(int(at.x), int(at.y)).RGBA()
	return int(r >> 8), int(g >> 8), int(b >> 8)
}

func TestASpaceIsLitShadedPickedAndOrbited(t *testing.T) { inBothBrowsers(t, lookAtTheYard) }

func lookAtTheYard(t *testing.T, open opener) {
	game := tally.Game
	game.Draw = drawYard
	clicks := recordClicks(&game)
	page := open(t, startDemo(t, game).url()+"?quality=medium", smallWindow).untilPlaying()
	var picture image.Image
	page.until("the red ball", func() bool {
		picture = page.screenshot("yard")
		r, g, b := colorAt(picture, middle)
		return r > 150 && g+b < 40
	})
	if r, g, b := colorAt(picture, onFloor(0, 5)); b < 150 || r+g > 40 {
		t.Errorf("the carried box is not where its parent has turned it: %d %d %d", r, g, b)
	}
	if r, g, b := colorAt(picture, onFloor(0, -5)); g < 200 || r+b > 200 {
		t.Errorf("the line is missing: %d %d %d", r, g, b)
	}
	shade, _, _ := colorAt(picture, onFloor(-3, 0))
	sunny, _, _ := colorAt(picture, onFloor(3, 0))
	if shade > sunny*3/4 {
		t.Errorf("the floor's brightness is %d in the ball's shadow, and %d in the sun", shade, sunny)
	}

	pick := func(at point) view.Ray {
		return page.clickOf(clicks, func() { page.drag(input.MouseButtonLeft, at, at) }).Ray
	}
	if hit, _ := pick(onFloor(4, -2)).AtHeight(0); hit.Sub(view.V3(4, 0, -2)).Len() > 0.1 {
		t.Errorf("a click on (4, 0, -2) picked %v", hit)
	}
	page.clickOf(clicks, func() { page.drag(input.MouseButtonLeft, middle, point{middle.x + 60, middle.y - 170}) })
	page.until("the eye to come down", func() bool { return pick(middle).From.Y < 7 })
	if target := pick(middle).At(10); target.Len() > 0.1 {
		t.Errorf("after an orbit the camera looks at %v", target)
	}
	page.screenshot("yard-orbited")
}

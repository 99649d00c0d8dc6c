//go:build !js

package e2e

import (
	"encoding/base64"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/internal/tools/web/picture"
	"github.com/lockstep/lockstep/view"
)

// drawHalfway gives the page's 3D renderer some pictures, and returns what it draws
// halfway to the last one, 200 ms after its bursts began. No clock has a part in it.
const drawHalfway = `(async (encoded) => {
	const [{SpaceView}, {decodePicture}, {Bursts}] = await Promise.all(["space/view", "stage/picture", "stage/bursts"].map((name) => import("./" + name + ".js")));
	const flat = Object.assign(document.createElement("canvas"), {width: 200, height: 200});
	document.createElement("div").append(flat);
	const [view, bursts] = [new SpaceView(flat, () => {}), new Bursts()];
	let picture, space;
	for (const text of encoded.split(" ")) {
		picture = decodePicture(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
		space = view.tracker.follow(picture);
	}
	bursts.start(picture.Space.Bursts ?? [], 0);
	view.draw({picture, space, alpha: 0.5, bursts, now: 200, detail: false}, flat);
	const drawn = flat.nextSibling.toDataURL().split(",")[1];
	view.close();
	return drawn;
})(%q)`

// halfway shows a black floor from above, 20 units across. fill is called for ticks 1 to 3.
func (p *tab) halfway(rollback bool, fill func(tick float64, space *view.Space)) image.Image {
	p.t.Helper()
	var encoder picture.Encoder
	var encoded []string
	for tick := int64(1); tick <= 3; tick++ {
		scene := view.Scene{Sky: view.Black}
		scene.Space.Camera = view.Camera3{Eye: view.V3(0, 10, 0), FieldOfView: math.Pi / 2}
		fill(float64(tick), &scene.Space)
		data, err := encoder.Append(nil, &scene, picture.Moment{Tick: tick, Duration: 40 * time.Millisecond, Corrected: rollback && tick == 3})
		p.check(err)
		encoded = append(encoded, base64.StdEncoding.EncodeToString(data))
	}
	drawn, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(p.eval(drawHalfway, strings.Join(encoded, " ")))))
	p.check(err)
	return drawn
}

func TestSolidsGlideTurnAndEaseAfterARollback(t *testing.T) {
	page := openTab(t, startDemo(t, tally.Game).url()+lowQuality)
	expect := func(drawn image.Image, what string, x, z float64, want bool) {
		t.Helper()
		if red, _, _ := colorAt(drawn, point{100 + 10*x, 100 + 10*z}); red > 60 != want {
			t.Errorf("%s: the redness at (%v, %v) is %d", what, x, z, red)
		}
	}
	dot := func(id uint64, x, z float64) view.Solid {
		return view.Solid{ID: id, Pos: view.V3(x, 0, z), Size: view.Vec3{X: 0.25}, Color: view.Red, Glow: 1}
	}

	needle := &view.Mesh{Vertices: []view.Vec3{{Z: -0.5}, {Z: 0.5}, {X: 6}}, Triangles: [][3]int32{{0, 1, 2}}}
	drawn := page.halfway(false, func(tick float64, space *view.Space) {
		// Its last turn is from -225° to 225°, and the short way passes 180°.
		space.Add(view.Solid{ID: 1, Mesh: needle, Rotation: view.Turn(view.V3(0, 1, 0), (tick-2.5)*2.5*math.Pi), Color: view.Red, Glow: 1})
		space.Add(dot(2, 2*tick, 6))
		space.Add(dot(0, 2*tick, 8))
		space.Add(dot(3, map[bool]float64{false: -8, true: 8}[tick == 3], -6))
	})
	expect(drawn, "a turn", -3, 0, true)
	expect(drawn, "the end of a turn", -2, 2, false)
	expect(drawn, "the long way round", 3, 0, false)
	expect(drawn, "a move", 5, 6, true)
	expect(drawn, "the end of a move", 6, 6, false)
	expect(drawn, "a solid with no id", 6, 8, true)
	expect(drawn, "a teleport", 8, -6, true)

	drawn = page.halfway(true, func(tick float64, space *view.Space) {
		space.Add(dot(1, 2*tick, map[bool]float64{true: 8}[tick == 3]))
		space.Burst(view.Burst3{Kind: view.Puff, Pos: view.V3(-6, -1, 6), Radius: 1, Color: view.Red})
		space.Burst(view.Burst3{Kind: view.Wave, Pos: view.V3(-5, 0, -5), Radius: 4, Color: view.Red})
	})
	// The picture lasts one half-life, so it ends with half of the jump of 8 made.
	expect(drawn, "a correction", 5, 2, true)
	expect(drawn, "a puff", -5.7, 5.7, true)
	expect(drawn, "a wave", -2, -5, true)
	expect(drawn, "the inside of a wave", -5, -5, false)
}

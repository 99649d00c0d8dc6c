//go:build !js

package horde

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/view"
)

// terrace is a yard, and a terrace 3 metres above it that only a ramp at the far end leads to.
const terrace = `v 0 0 0
v 0 0 20
v 10 0 20
v 10 0 0
f 1 2 3 4
v 10 3 0
v 10 3 16
v 16 3 16
v 16 3 20
v 24 3 20
v 24 3 0
f 5 6 7 8 9 10
v 10 0 16
f 11 3 8 7
`

func TestOnA3DLevelZombiesTakeTheRampAndStandOnTheGround(t *testing.T) {
	m := match{must(onMap(terrace, 300)), t}
	w := m.State()
	requireAllReachable(t, w)
	unitsPerMetre := 2 * w.cellSize().Float()
	metres := func(x, z float64) view.Vec { return view.V(x*unitsPerMetre, z*unitsPerMetre) }
	if yard, top := fromView(metres(8, 4)), fromView(metres(12, 4)); !w.passable(yard) || !w.passable(top) || w.inSight(yard, top) {
		t.Error("the yard and the terrace must be open, with a cliff between them")
	}
	m.SetPilot(Game.Bot)
	m.run(200)
	var scene view.Scene
	m.Draw(0, &scene)
	high, low := 0, 0
	for _, solid := range scene.Space.Solids {
		if solid.Kind != view.Pill {
			continue
		}
		x, feet := solid.Pos.X/unitsPerMetre, (solid.Pos.Y-solid.Size.Y)/unitsPerMetre
		want := min(max(x-10, 0)/2, 3)
		if x > 10 && solid.Pos.Z/unitsPerMetre < 16 {
			want = 3
		}
		if math.Abs(feet-want) > 0.25 {
			t.Fatalf("a body at %v stands at a height of %.2f, want %.2f", solid.Pos, feet, want)
		}
		if want == 3 {
			high++
		} else {
			low++
		}
	}
	if high == 0 || low == 0 || Game.Stats(m.State())["kills"] == 0 {
		t.Errorf("%d bodies on the terrace and %d below; stats %v", high, low, Game.Stats(m.State()))
	}
}

func TestOnA3DLevelTheMouseSteersByItsRay(t *testing.T) {
	m := match{must(onMap(terrace, 1)), t}
	m.run(1)
	var scene view.Scene
	m.Draw(0, &scene)
	camera := scene.Space.Camera
	device := view.Device{Ray: view.Ray{From: camera.Eye, Direction: camera.Target.Add(view.Vec3{X: 9}).Sub(camera.Eye).Normalize()}}
	device.Press(view.MouseLeft)
	m.SetPilot(func(p *lockstep.Pilot[World, Input]) { Game.Controls(p, &device) })
	m.run(1)
	if heading := m.player().Input.Heading; heading != 1 {
		t.Errorf("heading %d, want east", heading)
	}
}

func TestAConverted3DLevelConvertsToItselfAndIsCheckedWhenRead(t *testing.T) {
	file := must(convertMap([]byte(terrace)))
	if !bytes.Equal(must(convertMap(file)), file) {
		t.Error("converting twice changed the file")
	}
	for _, damaged := range [][]byte{file[:len(reliefMagic)+2], file[:100], slices.Concat([]byte(reliefMagic), make([]byte, 4), []byte(twoRooms))} {
		if _, err := loadLevel(damaged, 1); err == nil {
			t.Errorf("a damaged file of %d bytes was accepted", len(damaged))
		}
	}
}

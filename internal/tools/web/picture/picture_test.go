package picture

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/view"
)

// An instance is decoded here as the page's vertex shader reads it.
type instance struct {
	From, To, Size            [2]float32
	FromAngle, Angle          int16
	Color                     [4]byte
	Health, Glow, Kind, Style byte
}

type decoded struct {
	header
	instances []instance
	cells     []byte
}

func encode(t *testing.T, e *Encoder, scene *view.Scene, moment Moment) decoded {
	t.Helper()
	data, err := e.Append(nil, scene, moment)
	if err != nil {
		t.Fatal(err)
	}
	var d decoded
	end := 4 + binary.LittleEndian.Uint32(data)
	if err := json.Unmarshal(data[4:end], &d.header); err != nil || end%4 != 0 {
		t.Fatalf("the header ends at byte %d: %v", end, err)
	}
	rest := bytes.NewBuffer(data[end:])
	d.instances = make([]instance, d.Visible+d.Distant)
	if err := binary.Read(rest, binary.LittleEndian, d.instances); err != nil {
		t.Fatal(err)
	}
	d.cells = rest.Bytes()
	return d
}

func sceneOf(shapes ...view.Shape) *view.Scene {
	return &view.Scene{Camera: view.Camera{Size: view.V(100, 100)}, Shapes: shapes}
}

func at(tick int64) Moment { return Moment{Tick: tick, Duration: 40 * time.Millisecond} }

func TestAShapeGlidesFromWhereItsIDWas(t *testing.T) {
	var e Encoder
	encode(t, &e, sceneOf(view.Shape{ID: 1, Pos: view.V(1, 2)}, view.Shape{ID: 2}, view.Shape{}), at(1))
	d := encode(t, &e, sceneOf(
		view.Shape{ID: 2, Pos: view.V(40, 0)},
		view.Shape{ID: 1, Pos: view.V(3, 4), Size: view.Vec{X: 5}, Angle: math.Pi / 2, Color: 0x11223344, Kind: view.Car, Health: 1},
		view.Shape{Pos: view.V(7, 0)},
	), at(2))

	want := instance{From: [2]float32{1, 2}, To: [2]float32{3, 4}, Size: [2]float32{5, 5}, Angle: 16384, Color: [4]byte{0x11, 0x22, 0x33, 0x44}, Health: 255, Kind: byte(view.Car)}
	if d.instances[1] != want {
		t.Errorf("the car is %+v, want %+v", d.instances[1], want)
	}
	want.Kind = byte(kindHealthBar)
	if len(d.instances) != 4 || d.instances[3] != want {
		t.Errorf("the instances end with %+v, want the car's health bar", d.instances[len(d.instances)-1])
	}
	for i, name := range map[int]string{0: "teleported", 2: "has no id"} {
		if got := d.instances[i]; got.From != got.To {
			t.Errorf("a shape that %s glides from %v to %v", name, got.From, got.To)
		}
	}
}

func TestARollbacksJumpFadesWithoutABreak(t *testing.T) {
	var e Encoder
	var shown []float32
	for tick, x := range []float64{0, 1, 2, 11, 12, 13} { // 8 further on from tick 3
		moment := at(int64(tick))
		moment.Corrected = tick == 3
		got := encode(t, &e, sceneOf(view.Shape{ID: 1, Pos: view.V(x, 0)}), moment).instances[0]
		if tick > 0 && got.From[0] != shown[tick-1] {
			t.Errorf("tick %d starts at %v, but the last picture ended at %v", tick, got.From[0], shown[tick-1])
		}
		shown = append(shown, got.To[0])
	}
	if got := [3]float32(shown[3:]); got != [3]float32{11 - 4, 12 - 2, 13 - 1} {
		t.Errorf("shown at %v, want the error of 8 halved at each picture", got)
	}
}

func TestTilesAreSentOnlyWhenTheyChange(t *testing.T) {
	var e Encoder
	scene := &view.Scene{Tiles: &view.Tiles{Width: 2, Height: 1, Cells: []byte{7, 9}, CellSize: 10}}
	first := encode(t, &e, scene, at(1))
	if !bytes.Equal(first.cells, []byte{7, 9}) || first.Camera.Center != view.V(10, 5) {
		t.Errorf("cells %v under a camera at %v, want [7 9] framed from (10, 5)", first.cells, first.Camera.Center)
	}
	if again := encode(t, &e, scene, at(2)); again.Tiles != nil || len(again.cells) > 0 || !again.HasTiles {
		t.Errorf("unchanged tiles gave %+v", again.header)
	}
	scene.Tiles = &view.Tiles{Width: 2, Height: 2, Cells: []byte{1}}
	if _, err := e.Append(nil, scene, at(3)); err == nil || !strings.Contains(err.Error(), "2 × 2 but have 1 Cells") {
		t.Errorf("tiles with too few cells gave %v", err)
	}
}

func TestNaNsInASceneDoNotStopThePicture(t *testing.T) {
	nan := math.NaN()
	bad := view.V(nan, math.Inf(1))
	scene := &view.Scene{
		Camera: view.Camera{Center: bad, Size: bad},
		Shapes: []view.Shape{{ID: 1, Pos: bad, Size: bad, Angle: nan}},
		Bursts: []view.Burst{{Pos: bad, Radius: nan, Shake: nan}},
		Labels: []view.Label{{ID: 1, Pos: bad}},
		HUD:    view.HUD{Status: "still here", Scores: []view.Score{{Bar: nan}}, Meters: []view.Meter{{Fill: nan}}},
	}
	if d := encode(t, new(Encoder), scene, at(1)); d.HUD.Status != "still here" || d.Camera.Size.X <= 0 {
		t.Errorf("got %+v", d.header)
	}
}

// crowd has shapes on a square grid, one unit apart, under a camera on its middle.
func crowd(side int) *view.Scene {
	middle := float64(side) / 2
	scene := &view.Scene{Camera: view.Camera{Center: view.V(middle, middle), Size: view.V(50, 50), Minimap: true}}
	for i := range side * side {
		scene.Add(view.Shape{ID: view.ID(0, uint64(i)), Pos: view.V(float64(i%side), float64(i/side)), Size: view.Vec{X: 0.4}})
	}
	return scene
}

func TestALargeSceneCostsWhatIsOnScreen(t *testing.T) {
	d := encode(t, &Encoder{Reach: view.V(1, 1)}, crowd(320), at(1))
	if d.Shapes != 320*320 || d.Visible != 61*61 {
		t.Errorf("%d of %d shapes are visible, want 61 × 61", d.Visible, d.Shapes)
	}
	if d.Distant < cullAbove/2 || d.Distant > 2*cullAbove {
		t.Errorf("%d shapes are kept for the minimap, want about %d", d.Distant, cullAbove)
	}
}

func BenchmarkHundredThousandShapes(b *testing.B) {
	for name, reach := range map[string]view.Vec{"close": view.V(1.5, 1), "all": {}} {
		b.Run(name, func(b *testing.B) {
			e, scene := Encoder{Reach: reach}, crowd(317)
			var data []byte
			for tick := int64(0); b.Loop(); tick++ {
				data, _ = e.Append(data[:0], scene, at(tick))
			}
			b.ReportMetric(float64(len(data)), "bytes/picture")
		})
	}
}

func TestIDsAreFoundInAnyOrder(t *testing.T) {
	var e Encoder
	scene := crowd(40)
	encode(t, &e, scene, at(1))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(scene.Shapes), reflect.Swapper(scene.Shapes))
	for i := range scene.Shapes {
		scene.Shapes[i].Pos.X += 0.5
	}
	for _, got := range encode(t, &e, scene, at(2)).instances {
		if got.From != [2]float32{got.To[0] - 0.5, got.To[1]} {
			t.Fatalf("a shape glides from %v to %v, want half a unit along X", got.From, got.To)
		}
	}
}

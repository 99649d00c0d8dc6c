package racer

import (
	"math"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/view"
)

// theme is the look of a circuit.
type theme struct {
	title                     string
	land, verge, road, stripe view.Color
	decor                     [2]view.Color
	decorKind                 view.ShapeKind
	glow                      float32 // of the walls
}

var themes = [len(circuits)]theme{
	{"Meadow", 0x3f8048ff, 0xb3a274ff, 0x3a3f4bff, view.Red, [2]view.Color{0x245c36ff, 0x5aa34cff}, view.Circle, 0},
	{"Canyon", 0xb8743fff, 0xdcb277ff, 0x4a4144ff, 0x2f7fd6ff, [2]view.Color{0x7d4229ff, 0xcf8a50ff}, view.Hexagon, 0},
	{"Harbour", 0x15203aff, 0x3b4763ff, 0x262c3dff, view.Cyan, [2]view.Color{0x2c5d8fff, 0xa8475cff}, view.Box, 0.3},
}

// scenery is the part of the picture that lasts for a whole race. Each viewer
// builds it once.
type scenery struct {
	circuit int
	tiles   *view.Tiles
	ground  view.Scene // under the cars
	above   view.Scene // walls and trees
}

const (
	sightRange = 130 // from the camera, beyond which scenery is left out
	sharpBend  = fixed.One / 70
)

func newScenery(track *Track) *scenery {
	s, look := &scenery{circuit: track.Circuit}, themes[track.Circuit]
	s.layTiles(track, look)
	stroke := func(layer *view.Scene, number int, offset fixed.Num, width float64, color view.Color) {
		layer.Line(0, point(track.node(number).beside(offset)), point(track.node(number+1).beside(offset)), width, color)
	}
	for number := range track.Nodes {
		stroke(&s.ground, number, 0, 2*wallOffset.Float(), look.verge)
	}
	for number := range track.Nodes {
		stroke(&s.ground, number, 0, 2*roadHalfWidth.Float(), look.road)
	}
	for number, node := range track.Nodes {
		striped := [...]view.Color{view.White, look.stripe}[number%2]
		for _, side := range [...]fixed.Num{-1, 1} {
			if node.Bend.Abs() > sharpBend {
				stroke(&s.ground, number, side*roadHalfWidth, 1, striped)
			} else {
				stroke(&s.ground, number, side*roadHalfWidth, 0.25, view.White.Mix(look.road, 0.3))
			}
			stroke(&s.above, number, side*(wallOffset+fixed.One*6/10), 1.2, view.Black.Mix(look.land, 0.4))
		}
		if number%2 == 0 {
			s.mark(node, 0, 0, view.V(1.4, 0.12), view.White.Alpha(0.25))
		}
	}
	for number := range track.Nodes {
		for _, side := range [...]fixed.Num{-1, 1} {
			stroke(&s.above, number, side*(wallOffset+fixed.One*4/10), 0.8, [...]view.Color{0xdde3eeff, look.stripe}[number/3%2])
			s.above.Shapes[len(s.above.Shapes)-1].Glow = look.glow
		}
	}
	s.markStart(track)
	s.decorate(track, look)
	return s
}

// layTiles puts a rough copy of the road under the real one, for the minimap.
func (s *scenery) layTiles(track *Track, look theme) {
	const cell = 2.0
	low, high := point(track.Nodes[0].Position), point(track.Nodes[0].Position)
	for _, node := range track.Nodes {
		at := point(node.Position)
		low, high = view.V(min(low.X, at.X), min(low.Y, at.Y)), view.V(max(high.X, at.X), max(high.Y, at.Y))
	}
	origin := low.Sub(view.V(20, 20))
	width, height := int((high.X-origin.X+20)/cell), int((high.Y-origin.Y+20)/cell)
	s.tiles = &view.Tiles{
		Origin: origin, CellSize: cell, Width: width, Height: height, Cells: make([]uint8, width*height),
		Palette: []view.Tile{{}, {Color: look.verge.Mix(view.White, 0.3)}},
	}
	for _, node := range track.Nodes {
		at := point(node.Position).Sub(origin).Scale(1 / cell)
		for i := range 25 {
			s.tiles.Cells[(int(at.Y)+i/5-2)*width+int(at.X)+i%5-2] = 1
		}
	}
}

// mark paints a rectangle on the road, placed relative to a node.
func (s *scenery) mark(node Node, ahead, aside float64, half view.Vec, color view.Color) {
	angle := node.Forward.Angle().Float()
	s.ground.Add(view.Shape{Kind: view.Box, Style: view.Flat, Pos: offset(point(node.Position), angle, ahead, aside), Size: half, Angle: angle, Color: color})
}

func (s *scenery) markStart(track *Track) {
	for square := range 3 * 14 {
		row, column := square/14, square%14
		color := [...]view.Color{view.White, view.Black}[(row+column)%2]
		s.mark(track.node(0), float64(row-1), float64(column)-6.5, view.V(0.5, 0.5), color)
	}
	for slot := range 8 {
		number, side := gridSlot(slot)
		s.mark(track.node(number), 2.5, side.Float(), view.V(0.12, 1.4), view.White.Alpha(0.6))
	}
	for number := 1; number < checkpoints; number++ {
		s.mark(track.node(track.checkpoint(number)), 0, 0, view.V(0.2, roadHalfWidth.Float()), view.Yellow.Alpha(0.35))
	}
}

// decorate scatters trees, rocks or containers clear of the track, and a crowd by the start.
func (s *scenery) decorate(track *Track, look theme) {
	dice := rng.New(uint64(track.Circuit), "decor")
	for range 3 * len(track.Nodes) {
		size := dice.NumRange(2*fixed.One, 4*fixed.One)
		at := track.node(dice.IntN(len(track.Nodes))).Position.Add(dice.InDisc(60 * fixed.One))
		if nearTrack(track, at, wallOffset+size+6*fixed.One) {
			continue
		}
		shape := view.Shape{
			Kind: look.decorKind, Pos: point(at), Size: view.Vec{X: size.Float()}, Angle: dice.NumRange(0, fixed.Pi).Float(),
			Color: look.decor[0].Mix(look.decor[1], dice.NumRange(0, fixed.One).Float()),
		}
		if shape.Kind == view.Box {
			shape.Size, shape.Angle, shape.Color = view.V(4, 1.6), math.Pi/2*float64(dice.IntN(2)), look.decor[dice.IntN(2)]
		}
		s.above.Add(shape)
	}
	for fan := range 160 {
		side := fixed.Num(fan%2*2 - 1)
		at := track.node(fan/16 - 7).beside(side * (wallOffset + 7*fixed.One/2)).Add(dice.InDisc(2 * fixed.One))
		s.above.Add(view.Shape{Pos: point(at), Size: view.Vec{X: 0.4}, Color: view.SeatColor(dice.IntN(16))})
	}
}

func nearTrack(track *Track, at fixed.Vec2, distance fixed.Num) bool {
	for _, node := range track.Nodes {
		if node.Position.Within(at, distance) {
			return true
		}
	}
	return false
}

// addVisible copies the shapes of a layer that the camera might show.
func addVisible(scene, layer *view.Scene) {
	for _, shape := range layer.Shapes {
		if apart := shape.Pos.Sub(scene.Camera.Center); max(math.Abs(apart.X), math.Abs(apart.Y)) < sightRange {
			scene.Add(shape)
		}
	}
}

func point(v fixed.Vec2) view.Vec { return view.V(v.X.Float(), v.Y.Float()) }

// offset returns the point ahead of, and to the right of, something that faces an angle.
func offset(from view.Vec, angle, ahead, aside float64) view.Vec {
	sin, cos := math.Sincos(angle)
	return from.Add(view.V(ahead*cos-aside*sin, ahead*sin+aside*cos))
}

// Package picture encodes scenes for the browser's renderer.
//
// A picture is little-endian:
//
//	uint32     length of the header, a multiple of 4
//	header     JSON, padded with spaces
//	instances  Visible + Distant of them, 36 bytes each
//	space      if the header has Space; see space.go
//	cells      Width × Height bytes, if the header has Tiles
//
// An instance is laid out as the vertex shader reads it, so that the page hands
// the bytes to the GPU untouched:
//
//	float32 × 2  position in the previous picture
//	float32 × 2  position in this one
//	float32 × 2  half extents
//	int16 × 2    previous and present angle, in π/32768
//	uint8 × 4    red, green, blue, alpha
//	uint8 × 4    health, glow, kind, style
//
// Distant instances are off screen, and serve the minimap only.
package picture

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/view"
)

const (
	// kindHealthBar follows view's kinds. A bar is an instance of its own, so
	// that all bars are drawn over all shapes in one call.
	kindHealthBar view.ShapeKind = 8

	// A scene with fewer shapes than cullAbove is sent whole. In a larger one,
	// about that many of the shapes off screen are kept for the minimap.
	cullAbove = 4000

	// maxBursts and maxLabels bound the work that the page does per picture.
	maxBursts = 256
	maxLabels = 512
)

// A Moment says when a scene was drawn.
type Moment struct {
	Tick int64

	// Duration is how long the move from the previous picture should take.
	// Zero makes a cut: nothing is interpolated.
	Duration time.Duration

	// Corrected says that a rollback happened since the previous picture.
	Corrected bool
}

type header struct {
	Tick             int64
	DurationMs       float64
	Shapes           int
	Visible, Distant int
	Camera           view.Camera
	Sky, Ground      view.Color
	HasTiles         bool
	Tiles            *tilesHeader // only when they have changed
	Bursts           []view.Burst
	Labels           []label
	HUD              view.HUD
	Space            *spaceHeader
}

type tilesHeader struct {
	Origin        view.Vec
	CellSize      float64
	Width, Height int
	Palette       []view.Tile
}

type label struct {
	From, To view.Vec
	Text     string
	Color    view.Color
}

// An Encoder encodes the successive scenes of one viewer.
type Encoder struct {
	// Reach is how much the page shows, as a multiple of the camera's Size.
	// The zero value sends every shape.
	Reach view.Vec

	tiles          *view.Tiles
	shapes, labels trails
	text, visible  []byte
	bars, distant  []byte
	space          spaceEncoder
}

// Append appends the picture of a scene to dst.
func (e *Encoder) Append(dst []byte, scene *view.Scene, moment Moment) ([]byte, error) {
	head := header{
		Tick: moment.Tick, DurationMs: moment.Duration.Seconds() * 1000,
		Shapes: len(scene.Shapes) + len(scene.Space.Solids), Camera: frame(scene),
		Sky: scene.Sky, Ground: scene.Ground, HasTiles: scene.Tiles != nil,
		Bursts: scene.Bursts[max(len(scene.Bursts)-maxBursts, 0):], HUD: scene.HUD,
	}
	var cells []byte
	if tiles := scene.Tiles; tiles != nil && tiles != e.tiles {
		if err := checkTiles(tiles); err != nil {
			return dst, err
		}
		head.Tiles = &tilesHeader{tiles.Origin, cellSize(tiles), tiles.Width, tiles.Height, tiles.Palette}
		cells = tiles.Cells
	}
	space, err := e.space.encode(&scene.Space, moment)
	if err != nil {
		return dst, err
	}
	head.Space, e.tiles = space, scene.Tiles

	e.encodeShapes(scene.Shapes, head.Camera, moment)
	head.Visible = (len(e.visible) + len(e.bars)) / instanceBytes
	head.Distant = len(e.distant) / instanceBytes
	e.labels.begin(moment, head.Camera)
	for _, l := range scene.Labels[:min(len(scene.Labels), maxLabels)] {
		from, to, _ := e.labels.follow(l.ID, l.Pos, 0)
		head.Labels = append(head.Labels, label{from, to, l.Text, l.Color})
	}

	e.text = page.AppendJSON(e.text[:0], &head)
	e.text = append(e.text, "   "[:-len(e.text)&3]...)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(e.text)))
	for _, part := range [][]byte{e.text, e.visible, e.bars, e.distant, e.space.objects, e.space.meshBuffer, cells} {
		dst = append(dst, part...)
	}
	return dst, nil
}

func (e *Encoder) encodeShapes(shapes []view.Shape, camera view.Camera, moment Moment) {
	// The margin covers the camera's own move, and gives a shape that enters
	// the screen a previous position.
	const margin = 1.2
	reach := view.V(math.Inf(1), math.Inf(1))
	if len(shapes) > cullAbove && e.Reach.X > 0 && e.Reach.Y > 0 {
		reach = view.V(camera.Size.X*e.Reach.X, camera.Size.Y*e.Reach.Y).Scale(margin / 2)
	}
	keptOfAll := uint32(math.MaxUint32 / max(uint64(len(shapes))/cullAbove, 1))

	e.visible, e.bars, e.distant = e.visible[:0], e.bars[:0], e.distant[:0]
	e.shapes.begin(moment, camera)
	for i := range shapes {
		shape := &shapes[i]
		away, extent := shape.Pos.Sub(camera.Center), shape.Size.X+shape.Size.Y
		if math.Abs(away.X)-extent > reach.X || math.Abs(away.Y)-extent > reach.Y {
			// Choosing by id keeps the same dots on the minimap while the
			// game reorders its shapes.
			if camera.Minimap && (shape.Glow > 0 || shape.ID != 0 && scatter(shape.ID) <= keptOfAll) {
				e.distant = appendInstance(e.distant, shape, shape.Kind, shape.Pos, shape.Pos, shape.Angle)
			}
			continue
		}
		from, to, fromAngle := e.shapes.follow(shape.ID, shape.Pos, shape.Angle)
		e.visible = appendInstance(e.visible, shape, min(shape.Kind, view.Car), from, to, fromAngle)
		if shape.Health > 0 {
			e.bars = appendInstance(e.bars, shape, kindHealthBar, from, to, fromAngle)
		}
	}
}

func scatter(id uint64) uint32 { return uint32((id ^ id>>32) * 0x9e3779b97f4a7c15 >> 32) }

const instanceBytes = 36

func appendInstance(dst []byte, shape *view.Shape, kind view.ShapeKind, from, to view.Vec, fromAngle float64) []byte {
	size := shape.Size
	if size.Y == 0 {
		size.Y = size.X
	}
	var b [instanceBytes]byte
	for i, value := range [...]float64{from.X, from.Y, to.X, to.Y, size.X, size.Y} {
		binary.LittleEndian.PutUint32(b[4*i:], math.Float32bits(float32(value)))
	}
	binary.LittleEndian.PutUint16(b[24:], uint16(int64(fromAngle*(32768/math.Pi))))
	binary.LittleEndian.PutUint16(b[26:], uint16(int64(shape.Angle*(32768/math.Pi))))
	binary.BigEndian.PutUint32(b[28:], uint32(shape.Color))
	b[32], b[33], b[34], b[35] = fraction(shape.Health), fraction(shape.Glow), byte(kind), byte(shape.Style)
	return append(dst, b[:]...)
}

func fraction(f float32) byte {
	if f > 0 {
		return byte(min(f, 1)*254 + 1)
	}
	return 0
}

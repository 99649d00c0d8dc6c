package view

// A Scene is one picture of a game. Draw is handed an empty one and describes
// everything that should be seen, every time; the renderer moves each shape
// from where the last picture had it.
//
// Angles are radians from +X toward +Y. Layers are drawn in the order
// background, Tiles, Shapes, health bars, Bursts, Labels, HUD.
type Scene struct {
	Camera Camera

	// Sky and Ground color the top and the bottom of the background. Left at
	// zero, they are a dark blue.
	Sky, Ground Color

	// Tiles is the static map, or nil. It is sent to the renderer only when
	// the pointer changes: keep it between draws, and never edit it in place.
	Tiles *Tiles

	// Shapes are drawn in order, so later ones cover earlier ones.
	Shapes []Shape

	// Bursts start animations that the renderer then plays by itself. Add each
	// once, when its effect or order happens.
	Bursts []Burst

	Labels []Label
	HUD    HUD

	// Space is the 3D part. A 2D game leaves it empty.
	Space Space
}

// Add appends a shape.
func (s *Scene) Add(shape Shape) { s.Shapes = append(s.Shapes, shape) }

// Line appends a stroke with round ends. The id is as in [Shape].
func (s *Scene) Line(id uint64, from, to Vec, width float64, color Color) {
	span := to.Sub(from)
	s.Add(Shape{
		ID: id, Kind: Capsule, Style: Flat, Color: color,
		Pos:   from.Add(span.Scale(0.5)),
		Size:  Vec{(span.Len() + width) / 2, width / 2},
		Angle: span.Angle(),
	})
}

// Burst starts an animation.
func (s *Scene) Burst(burst Burst) { s.Bursts = append(s.Bursts, burst) }

// Label appends text that stands in the world.
func (s *Scene) Label(label Label) { s.Labels = append(s.Labels, label) }

// Reset empties the Scene and keeps its memory.
func (s *Scene) Reset() {
	space := Space{Solids: s.Space.Solids[:0], Lines: s.Space.Lines[:0], Bursts: s.Space.Bursts[:0], Labels: s.Space.Labels[:0]}
	*s = Scene{Shapes: s.Shapes[:0], Bursts: s.Bursts[:0], Labels: s.Labels[:0], Space: space}
}

// A Camera says which part of the world is on screen.
type Camera struct {
	Center Vec

	// Size is the width and height that must be visible. The screen shows more
	// along one axis, to keep its own proportions. With the zero Size, the
	// camera frames all the tiles and shapes.
	Size Vec

	// YUp makes +Y point up the screen, as suits a side-on game.
	YUp bool

	// Minimap asks for a small picture of all the Tiles and Shapes. It marks a
	// world larger than the screen, so the screen then shows the same area as
	// Size, in its own proportions.
	Minimap bool
}

// A Shape is one drawn object.
type Shape struct {
	// ID names the same object from one picture to the next, so that its
	// position and angle are interpolated. With 0 it is drawn where it is put.
	// See [ID].
	ID uint64

	// Pos is the center.
	Pos Vec

	// Size is half the width and half the height, before turning by Angle. A
	// zero Y means the same as X, so Vec{X: r} is a radius.
	Size  Vec
	Angle float64

	Color Color

	// Health shows a bar above the shape, filled by this fraction. 0 hides it.
	Health float32

	// Glow, from 0 to 1, surrounds the shape with a halo of its color.
	Glow float32

	Kind  ShapeKind
	Style Style
}

// ID combines a group of the game's choosing (players, shots, a body part)
// and a number within that group into a non-zero [Shape] id. Only the low 48
// bits of number count.
func ID(group uint8, number uint64) uint64 {
	return (uint64(group)+1)<<48 | number&(1<<48-1)
}

// A ShapeKind is the outline of a [Shape]. Those with a front face +X at angle 0.
type ShapeKind uint8

// The kinds of shape.
const (
	Circle   ShapeKind = iota // an ellipse, if Size has two values
	Box                       // with slightly rounded corners
	Capsule                   // a box whose short sides are half circles
	Triangle                  // an arrowhead
	Diamond
	Hexagon
	Creature // a round body with eyes and arms at its front
	Car      // a body with wheels, a windscreen and lamps
)

// A Style is a set of ways to draw a [Shape]. With none, it is shaded, has a
// dark rim and casts a soft shadow.
type Style uint8

// The styles of shape.
const (
	Flat     Style = 1 << iota // one even color: for ground, markings and overlays
	Outline                    // a thin line round the edge only: rings, selection boxes
	Selected                   // a bright rim
	Flash                      // washed with white, as when just hit
)

// Tiles is a static grid of colored squares.
type Tiles struct {
	// Origin is the corner of cell (0, 0) with the least X and Y.
	Origin Vec

	// CellSize is a cell's side in world units. Zero means 1.
	CellSize float64

	// Width and Height count cells, at most [MaxTiles] each.
	Width, Height int

	// Cells holds an index into Palette for each cell, row by row.
	Cells []uint8

	Palette []Tile
}

// MaxTiles is the most cells along one side of [Tiles].
const MaxTiles = 4096

// A Tile is the look of one kind of cell.
type Tile struct {
	Color Color

	// Raised draws it as a wall: edged with light, and casting a shadow.
	Raised bool
}

// A Burst is a short animation at one place.
type Burst struct {
	Kind   BurstKind
	Pos    Vec
	Radius float64
	Color  Color

	// Text, if any, floats up from Pos: a damage number, say.
	Text string

	// Shake, from 0 to 1, jolts the camera.
	Shake float64
}

// A BurstKind is the animation that a [Burst] plays.
type BurstKind uint8

// The kinds of burst.
const (
	Sparks BurstKind = iota // particles fly outward: a hit, a death
	Wave                    // a ring grows to Radius: an aura, a blast
	Mark                    // a ring closes on Pos: an order was given
	Puff                    // a soft cloud spreads and fades: dust, smoke
)

// A Label is a line of text centered on a point in the world.
type Label struct {
	// ID is as in [Shape], in a space of its own.
	ID    uint64
	Pos   Vec
	Text  string
	Color Color // zero means white
}

// HUD is what stays fixed on the screen.
type HUD struct {
	// Status is a short line at the top: the round, the clock, the wave.
	Status string

	// Banner is large text in the middle: "K.O.", "Respawning in 3".
	Banner string

	// Scores has a card for each player or team.
	Scores []Score

	// Meters are the viewer's own gauges, at the bottom.
	Meters []Meter

	// Help lists the controls.
	Help []Help

	// Stick asks for a virtual stick on touch screens, read by [Device.Move].
	// Without it, a finger acts as the mouse.
	Stick bool
}

// A Score is one player's card.
type Score struct {
	Name, Value string
	Color       Color

	// Bar shows a gauge on the card, filled by this fraction. 0 hides it.
	Bar float64

	// Own marks the viewer's card.
	Own bool
}

// A Meter is a labelled gauge, filled from 0 to 1.
type Meter struct {
	Name  string
	Fill  float64
	Color Color
}

// Help describes one control.
type Help struct {
	// Keys is what to press, as the player should read it: "WASD", "Right click".
	Keys string

	// Does is what happens: "move", "attack".
	Does string

	// Touch, if set, adds a button to touch screens that is labelled Does and
	// acts as this key.
	Touch Key
}

package horde

import (
	"math"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/view"
)

// A viewer is what Draw keeps between pictures.
type viewer struct {
	tiles  *view.Tiles
	land   *landscape // nil on a flat level
	center view.Vec
}

// The groups of shape ids.
const (
	zombieShapes = iota
	playerShapes
	auraShapes
	shieldShapes
)

var (
	elementColors = [elementCount]view.Color{Fire: view.Orange, Frost: view.Cyan, Shock: view.Yellow}
	kindColors    = [kindCount]view.Color{view.RGB(0x6fae5c), view.RGB(0xd2605a), view.RGB(0x8d6bc4), view.RGB(0xc9d44e)}
	kindRadii     = [kindCount]float64{Walker: 0.36, Runner: 0.3, Brute: 0.6, Bloater: 0.46}
)

const (
	// mostDrawn bounds a picture: of a larger horde, only those within drawRadius are in it.
	mostDrawn  = 20_000
	drawRadius = 64 * fixed.One
)

func draw(s *sight, scene *view.Scene) {
	w, v := s.State, lockstep.Remember[viewer](s.Memory)
	if v.tiles == nil {
		v.tiles, v.land = w.tiles(), w.landscape()
	}
	own := ownBody(s)
	v.center = toView(own.Position)
	scene.Tiles, scene.Sky, scene.Ground = v.tiles, view.RGB(0x0a0d14), view.RGB(0x0a0d14)
	scene.Camera = view.Camera{Center: v.center, Size: view.V(52, 44), Minimap: true}

	w.drawGates(scene)
	w.drawRemains(scene)
	w.drawZombies(scene, own.Position)
	for seat := range w.Players {
		if p := &w.Players[seat]; p.alive() && lockstep.Seat(seat) == s.Seat {
			drawPlayer(s, scene, s.Seat, own, lockstep.Remember[caster](s.Memory).element)
		} else if p.alive() {
			drawPlayer(s, scene, lockstep.Seat(seat), p.Body, p.Element)
		}
	}
	drawEffects(s, scene, own)
	drawHUD(s, &scene.HUD, own)
	if v.land != nil {
		v.land.lift(scene)
	}
}

// ownBody returns the avatar that the camera follows. The world on screen is a
// buffer and a round trip behind the player's hands, and is too large to predict.
// But one avatar is cheap: this runs a copy of it through the inputs that are
// still on their way, so it answers a key at once.
func ownBody(s *sight) Body {
	w := s.State
	if s.Seat == lockstep.NoSeat || !w.Players[s.Seat].Playing {
		if seat := slices.IndexFunc(w.Players, func(p Player) bool { return p.Playing }); seat >= 0 {
			return w.Players[seat].Body
		}
		return Body{Position: w.Start}
	}
	body := w.Players[s.Seat].Body
	if w.Players[s.Seat].alive() && !w.External {
		for input := range s.PendingInputs {
			body.Velocity = body.steer(input, s.TickRate)
			w.slide(&body, s.TickRate)
		}
	}
	return body
}

// tiles shows the level with its gates open, so it never has to be sent again.
func (w *World) tiles() *view.Tiles {
	const wall = 2
	open := w.Grid.Clone()
	for _, gate := range w.Gates {
		open.Fill(gate.From, gate.To, nav.Open)
	}
	cells := make([]uint8, len(open.Costs()))
	for index, cost := range open.Costs() {
		cell := cellAt(&open, index)
		cells[index] = uint8(cell.X/2+cell.Y/2) % 2
		if cost == nav.Wall {
			cells[index] = wall
		}
	}
	return &view.Tiles{
		CellSize: w.cellSize().Float(), Width: open.Width(), Height: open.Height(), Cells: cells,
		Palette: []view.Tile{{Color: view.RGB(0x1a212c)}, {Color: view.RGB(0x1d2531)}, wall: {Color: view.RGB(0x4a566b), Raised: true}},
	}
}

func (w *World) drawGates(scene *view.Scene) {
	const warning = 2 * time.Second
	for i, gate := range w.Gates {
		span := toView(w.Zombies.Center(gate.To).Sub(w.Zombies.Center(gate.From)))
		half := w.cellSize().Float() / 2
		shape := view.Shape{
			Kind: view.Box, Pos: toView(w.gateCenter(gate)), Size: view.V(span.Len()/2+half, half), Angle: span.Angle(),
			Color: view.RGB(0xb07a3c),
		}
		if !w.isShut(gate) {
			shape.Style, shape.Color = view.Flat, shape.Color.Alpha(0.15)
			if shouldShut(i, w.Clock+warning) && w.Clock/(time.Second/4)%2 == 0 {
				shape.Color = view.Red.Alpha(0.5)
			}
		}
		scene.Add(shape)
	}
}

func (w *World) drawRemains(scene *view.Scene) {
	for _, fuse := range w.Fuses {
		at, burnt := toView(fuse.Position), 1-fuse.Left.Seconds()/fuseTime.Seconds()
		scene.Add(view.Shape{Pos: at, Size: view.Vec{X: fuseRadius.Float()}, Color: view.Red.Alpha(0.08 + burnt/4), Style: view.Flat})
		scene.Add(view.Shape{Pos: at, Size: view.Vec{X: 0.45 + burnt/3}, Color: kindColors[Bloater], Glow: float32(burnt)})
	}
	for _, pickup := range w.Pickups {
		shape := view.Shape{Kind: view.Hexagon, Pos: toView(pickup.Position), Size: view.Vec{X: 0.7}, Color: view.Pink, Glow: 1}
		if pickup.Nova {
			shape.Kind, shape.Size.X, shape.Color = view.Diamond, 0.9, view.White
		}
		shape.Color = shape.Color.Alpha(min(1, pickup.Left.Seconds()/2))
		scene.Add(shape)
	}
}

func (w *World) drawZombies(scene *view.Scene, center fixed.Vec2) {
	radius := fixed.Max
	if w.Zombies.Alive() > mostDrawn {
		radius = drawRadius
	}
	columns := w.Zombies.Columns()
	for row := range w.Zombies.Within(center, radius) {
		kind := columns.Kind[row] % kindCount
		shape := view.Shape{
			ID: view.ID(zombieShapes, uint64(w.Zombies.ID(row))), Kind: view.Creature,
			Pos: toView(w.Zombies.Position(row)), Size: view.Vec{X: kindRadii[kind]},
			Angle: toView(w.Zombies.Velocity(row)).Angle(), Color: kindColors[kind],
		}
		if debuff := columns.Debuff[row]; debuff.Millis > 0 {
			shape.Color = shape.Color.Mix(elementColors[debuff.Element%elementCount], 0.7)
			if kind == Brute {
				shape.Health = min(1, float32(columns.Health[row])/float32(w.fullHealthOf(kind)))
			}
		}
		scene.Add(shape)
	}
}

func drawPlayer(s *sight, scene *view.Scene, seat lockstep.Seat, body Body, element Element) {
	p, at := &s.State.Players[seat], toView(body.Position)
	// A new id after each jump keeps the avatar from gliding across the map.
	number := uint64(seat)<<8 | uint64(p.Jumps)
	scene.Add(view.Shape{
		ID: view.ID(auraShapes, number), Pos: at, Size: view.Vec{X: p.auraRadius(element).Float()},
		Color: elementColors[element%elementCount].Alpha(0.35), Style: view.Outline,
	})
	shape := view.Shape{
		ID: view.ID(playerShapes, number), Kind: view.Triangle, Pos: at, Size: view.V(0.85, 0.7),
		Angle: 2 * math.Pi * float64(int(body.Facing)-1) / headingCount,
		Color: view.SeatColor(int(seat)), Health: float32(p.Health.Float() / fullHealth.Float()), Glow: 0.8,
	}
	if seat == s.Seat {
		shape.Style |= view.Selected
	} else {
		scene.Label(view.Label{ID: shape.ID, Pos: at.Add(view.V(0, 1.8)), Text: playerName(s, seat), Color: shape.Color})
	}
	if p.Bitten || body.Dashing > 0 {
		shape.Style |= view.Flash
	}
	scene.Add(shape)
	if p.Shield > 0 {
		scene.Add(view.Shape{ID: view.ID(shieldShapes, number), Pos: at, Size: view.Vec{X: 1.4}, Color: view.White, Style: view.Outline})
	}
}

func toView(v fixed.Vec2) view.Vec { return view.V(v.X.Float(), v.Y.Float()) }

func fromView(v view.Vec) fixed.Vec2 {
	return fixed.Vec2{X: fixed.FromFloat(v.X), Y: fixed.FromFloat(v.Y)}
}

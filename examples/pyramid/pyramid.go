// Package pyramid is the standard test of a physics engine as a game: 50 rows of
// unit boxes at 60 Hz, which never sleep. In the browser, a click sets off a blast.
package pyramid

import (
	"errors"
	"fmt"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/view"
)

// Game is the pyramid. It has no bot, since the test is that it stands undisturbed.
var Game = lockstep.Game[World, Input]{
	Name: "pyramid", Version: "1",
	TickRate: 60, MaxSeats: 8,

	New:  NewWorld,
	Step: func(w *World, f *frame) { w.Physics.Step(f.TickRate) },
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("blast", (*World).blast),
		lockstep.PlayerCommand("rebuild", func(w *World, _ *frame, _ lockstep.Seat, _ Rebuild) error { return w.build() }),
	},
	Settings: []lockstep.Setting{lockstep.IntSetting("rows", 50, 1, 100, "rows of boxes")},

	Controls: readControls,
	Draw:     draw,
	Stats:    stats,
}

// World is the whole state.
type World struct {
	Physics physics.World
	Rows    int
	Top     physics.BodyID
}

// Input is empty: players act by commands.
type Input struct{}

// Blast is the command that throws boxes away from a point.
type Blast struct{ At fixed.Vec2 }

// Rebuild is the command that stacks the boxes again.
type Rebuild struct{}

type frame = lockstep.Frame[Input]

const (
	yardRadius  = 200 * fixed.One
	blastRadius = 6 * fixed.One
	blastSpeed  = 30 * fixed.One
)

// NewWorld stacks the boxes on ground at y = 0, about x = 0.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Rows: setup.Int("rows")}
	return w, w.build()
}

func (w *World) build() error {
	w.Physics = physics.World{}
	if err := w.Physics.Configure(physics.Config{Gravity: fixed.V2(0, -10), NoSleep: true}); err != nil {
		return err
	}
	wood := physics.ShapeDef{Friction: fixed.Ratio(6, 10)}
	ground := geom.BoxBetween(fixed.V2(-1000, -10), fixed.V2(1000, 0)).Shape()
	_, err := w.Physics.Add(physics.BodyDef{}, ground, wood)
	box := geom.BoxAround(fixed.Vec2{}, fixed.Vec2{X: fixed.Half, Y: fixed.Half}).Shape()
	for row := range w.Rows {
		count := w.Rows - row
		for i := 0; i < count && err == nil; i++ {
			position := fixed.V2(2*i+1-count, 2*row+1).Scale(fixed.Half)
			w.Top, err = w.Physics.Add(physics.BodyDef{Kind: physics.Dynamic, Position: position, Tag: uint64(row)}, box, wood)
		}
	}
	return err
}

func (w *World) blast(f *frame, seat lockstep.Seat, b Blast) error {
	if b.At.X.Abs() > yardRadius || b.At.Y.Abs() > yardRadius {
		return errors.New("the blast is outside the yard")
	}
	for _, shape := range w.Physics.Overlapping(nil, geom.Circle(b.At, blastRadius), physics.QueryFilter{}) {
		id := w.Physics.BodyOf(shape)
		body := w.Physics.Body(id)
		w.Physics.ApplyImpulse(id, body.Center.Sub(b.At).Normalize().Scale(blastSpeed.Mul(body.Mass)), body.Center)
	}
	f.Emit(lockstep.Effect{Kind: "blast", Key: uint64(seat), Data: [4]int64{int64(b.At.X), int64(b.At.Y)}})
	return nil
}

func stats(w *World) map[string]float64 {
	top := w.Physics.Body(w.Top).Center
	return map[string]float64{"top_x": top.X.Float(), "top_y": top.Y.Float(), "boxes": float64(w.Rows * (w.Rows + 1) / 2)}
}

// A command that can't be sent is only a lost click, so the errors are dropped.
func readControls(p *lockstep.Pilot[World, Input], d *view.Device) {
	for _, click := range d.Clicks {
		_ = p.Send(Blast{fixed.Vec2{X: fixed.FromFloat(click.To.X), Y: fixed.FromFloat(click.To.Y)}})
	}
	if d.Pressed("KeyR", view.PadY) {
		_ = p.Send(Rebuild{})
	}
}

func draw(s *lockstep.Sight[World, Input], scene *view.Scene) {
	w, rows := s.State, float64(s.State.Rows)
	scene.Camera = view.Camera{Center: view.V(0, rows/2), Size: view.V(rows*1.4+4, rows*1.25+4), YUp: true}
	scene.Add(view.Shape{Kind: view.Box, Style: view.Flat, Pos: view.V(0, -50), Size: view.V(1000, 50), Color: view.Gray.Mix(view.Black, 0.6)})
	for id := range w.Physics.Bodies() {
		if body := w.Physics.Body(id); body.Kind == physics.Dynamic {
			scene.Add(view.Shape{
				ID: view.ID(0, uint64(len(scene.Shapes))), Kind: view.Box, Size: view.Vec{X: 0.5},
				Pos: view.V(body.Center.X.Float(), body.Center.Y.Float()), Angle: body.Angle.Float(),
				Color: view.Red.Mix(view.Yellow, float64(body.Tag)/rows),
			})
		}
	}
	for _, e := range s.Effects {
		at := view.V(fixed.Num(e.Data[0]).Float(), fixed.Num(e.Data[1]).Float())
		scene.Burst(view.Burst{Kind: view.Wave, Pos: at, Radius: blastRadius.Float(), Color: view.White, Shake: 0.4})
	}
	top := w.Physics.Body(w.Top).Center
	scene.HUD.Status = fmt.Sprintf("Top box at (%s, %s)", top.X.Text(3), top.Y.Text(3))
	scene.HUD.Help = []view.Help{{Keys: "Click", Does: "blast"}, {Keys: "R", Does: "rebuild", Touch: "KeyR"}}
}

// Package pyramid3d is the standard test of a 3D physics engine as a game: 15
// square layers of unit cubes at 60 Hz, which never sleep. In the browser, a click
// sets off a blast.
package pyramid3d

import (
	"errors"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// Game is the pyramid. It has no bot, since the test is that it stands undisturbed.
var Game = lockstep.Game[World, Input]{
	Name: "pyramid3d", Version: "1",
	TickRate: 60, MaxSeats: 8,

	New:  NewWorld,
	Step: step,
	Commands: []lockstep.Command[World, Input]{
		lockstep.PlayerCommand("blast", (*World).blast),
		lockstep.PlayerCommand("rebuild", func(w *World, _ *frame, _ lockstep.Seat, _ Rebuild) error { return w.build() }),
	},
	Settings: []lockstep.Setting{
		lockstep.IntSetting("layers", 15, 1, 30, "layers of cubes"),
		lockstep.IntSetting("collapse", -1, -1, 1<<30, "the tick on which the five lowest layers are thrown outward, or -1 for never"),
	},

	Controls: readControls,
	Draw:     draw,
	Stats:    stats,
}

// World is the whole state.
type World struct {
	Physics    physics3d.World
	Layers     int
	CollapseAt int
	Cubes      []physics3d.BodyID // from the ground up; each one's Tag is its layer
}

// Input is empty: players act by commands.
type Input struct{}

// Blast is the command that throws cubes away from the first thing along a ray.
type Blast struct{ Ray geom3d.Ray }

// Rebuild is the command that stacks the cubes again.
type Rebuild struct{}

type frame = lockstep.Frame[Input]

const (
	groundRadius = 1000 * fixed.One
	spacing      = 5 * fixed.One / 4
	blastRadius  = 4 * fixed.One
	blastSpeed   = 20 * fixed.One
)

// NewWorld stacks the cubes on ground at y = 0, about the Y axis.
func NewWorld(setup lockstep.Setup) (*World, error) {
	w := &World{Layers: setup.Int("layers"), CollapseAt: setup.Int("collapse")}
	return w, w.build()
}

func (w *World) build() error {
	w.Physics, w.Cubes = physics3d.World{}, w.Cubes[:0]
	if err := w.Physics.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0), NoSleep: true}); err != nil {
		return err
	}
	wood := physics3d.ShapeDef{Friction: fixed.Ratio(6, 10)}
	ground := geom3d.Box(fixed.Vec3{X: groundRadius, Y: fixed.One, Z: groundRadius})
	if _, err := w.Physics.Add(physics3d.BodyDef{Position: fixed.V3(0, -1, 0)}, ground, wood); err != nil {
		return err
	}
	cube := geom3d.Box(fixed.V3(1, 1, 1).Scale(fixed.Half))
	for layer := range w.Layers {
		side := w.Layers - layer
		across := func(i int) fixed.Num { return fixed.Num(2*i+1-side) * spacing / 2 }
		for i := range side * side {
			position := fixed.Vec3{X: across(i % side), Y: fixed.FromInt(layer) + fixed.Half, Z: across(i / side)}
			id, err := w.Physics.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: position, Tag: uint64(layer)}, cube, wood)
			if err != nil {
				return err
			}
			w.Cubes = append(w.Cubes, id)
		}
	}
	return nil
}

func step(w *World, f *frame) {
	if int64(f.Tick) == int64(w.CollapseAt) {
		w.Collapse()
	}
	w.Physics.Step(f.TickRate)
}

// Collapse gives each cube below y = 5 the velocity (x, 0, z) of its position.
func (w *World) Collapse() {
	for _, id := range w.Cubes {
		if at := w.Physics.Body(id).Center; at.Y < 5*fixed.One {
			w.Physics.SetVelocity(id, fixed.Vec3{X: at.X, Z: at.Z}, fixed.Vec3{})
		}
	}
}

// Top returns the centre of the cube that began on top.
func (w *World) Top() fixed.Vec3 { return w.Physics.Body(w.Cubes[len(w.Cubes)-1]).Center }

func (w *World) blast(f *frame, seat lockstep.Seat, b Blast) error {
	hit, found := w.Physics.CastRay(b.Ray, physics3d.QueryFilter{})
	if !found {
		return errors.New("the blast is aimed at nothing")
	}
	at := hit.Point
	for _, shape := range w.Physics.Overlapping(nil, geom3d.Sphere(blastRadius), geom3d.At(at), physics3d.QueryFilter{}) {
		id := w.Physics.BodyOf(shape)
		body := w.Physics.Body(id)
		w.Physics.ApplyImpulse(id, body.Center.Sub(at).Normalize().Scale(blastSpeed.Mul(body.Mass)), body.Center)
	}
	f.Emit(lockstep.Effect{Kind: "blast", Key: uint64(seat), Data: [4]int64{int64(at.X), int64(at.Y), int64(at.Z)}})
	return nil
}

func stats(w *World) map[string]float64 {
	top := w.Top()
	return map[string]float64{"top_x": top.X.Float(), "top_y": top.Y.Float(), "top_z": top.Z.Float(), "cubes": float64(len(w.Cubes))}
}

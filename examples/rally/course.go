package rally

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/rng"
	"github.com/lockstep/lockstep/state"
)

// PropKind says what a [Prop] looks like.
type PropKind uint8

// The kinds of prop.
const (
	Ramp PropKind = iota
	Post          // of the start gate
	Beam          // across the start gate
	Tree          // the box is its trunk
	Rock
)

// Prop is a box that stands still.
type Prop struct {
	Kind PropKind
	At   geom3d.Transform
	Half fixed.Vec3
}

const (
	crateHalf = one * 55 / 100
	ramps     = 3
	// loose is the category of cars and crates, which wheels push aside and do not climb.
	loose = 2
)

// must is for calls whose arguments are our own constants.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// buildCourse replaces the physics world with a circuit's land, props and crates.
func (w *World) buildCourse(circuit int) {
	w.Physics, w.Crates = physics3d.World{}, nil
	// Stronger gravity than Earth's keeps jumps short enough to steer after.
	if err := w.Physics.Configure(physics3d.Config{Gravity: fixed.V3(0, -13, 0)}); err != nil {
		panic(err)
	}
	track := newTrack(circuit)
	heights, fromRoad := track.land()
	land := must(geom3d.HeightField(landColumns, landColumns, landCell, heights))
	must(w.Physics.Add(physics3d.BodyDef{Position: landPoint(0, 0)}, land, physics3d.ShapeDef{Friction: one}))

	track.addGate()
	track.addWoods(heights, fromRoad)
	stretch := (len(track.Nodes) - 30) / ramps
	for i := range ramps {
		side := fixed.FromInt(i%2*2 - 1)
		jump := track.straightest(20+i*stretch, (i+1)*stretch, -3, 14)
		track.addRamp(jump, 3*side)
		w.stackCrates(track.roadPose(jump+stretch/3, -5*side))
	}
	for _, prop := range track.Props {
		def := physics3d.ShapeDef{Friction: one / 10, Restitution: one / 4}
		if prop.Kind == Ramp {
			def = physics3d.ShapeDef{Friction: one}
		}
		must(w.Physics.Add(physics3d.BodyDef{Position: prop.At.Position, Rotation: prop.At.Rotation}, geom3d.Box(prop.Half), def))
	}
	w.Track = state.Freeze(track)
}

func (t *Track) addGate() {
	const span, height = roadHalfWidth + 2*one, 7 * one
	line := geom3d.Transform{Position: t.Nodes[0].Position, Rotation: heading(t.Nodes[0].Forward)}
	t.Props = append(t.Props,
		Prop{Post, line.Mul(geom3d.At(fixed.Vec3{X: -span, Y: height/2 - one})), fixed.Vec3{X: one / 3, Y: height/2 + one, Z: one / 3}},
		Prop{Post, line.Mul(geom3d.At(fixed.Vec3{X: span, Y: height/2 - one})), fixed.Vec3{X: one / 3, Y: height/2 + one, Z: one / 3}},
		Prop{Beam, line.Mul(geom3d.At(fixed.Vec3{Y: height})), fixed.Vec3{X: span + one, Y: one * 3 / 4, Z: one / 2}},
	)
}

// heading returns the turn about +Y that points +Z along forward.
func heading(forward fixed.Vec3) fixed.Quat {
	return fixed.QuatFromAxisAngle(up, fixed.Atan2(forward.X, forward.Z))
}

// addRamp adds a slab that rises out of the road, some way to the right of a node.
func (t *Track) addRamp(node int, aside fixed.Num) {
	half := fixed.Vec3{X: 4 * one, Y: one, Z: 6 * one}
	tilt := geom3d.Transform{Position: fixed.Vec3{Y: one / 2}, Rotation: fixed.QuatFromAxisAngle(fixed.V3(1, 0, 0), -one*13/100)}
	t.Props = append(t.Props, Prop{Ramp, t.roadPose(node, aside).Mul(tilt).Mul(geom3d.At(fixed.Vec3{Y: -half.Y})), half})
}

// addWoods scatters trees and rocks beside the road, but leaves room to run wide.
func (t *Track) addWoods(heights, fromRoad []fixed.Num) {
	dice := rng.New(uint64(t.Circuit), "woods")
	for i, distance := range fromRoad {
		if distance < roadHalfWidth+8*one || distance > roadHalfWidth+vergeWidth || !dice.Chance(one/36) {
			continue
		}
		at := geom3d.Transform{Position: landPoint(i%landColumns, i/landColumns), Rotation: fixed.QuatFromAxisAngle(up, dice.NumRange(0, fixed.Pi))}
		at.Position.Y = heights[i]
		size := dice.NumRange(one*3/4, one*3/2)
		prop := Prop{Tree, at, fixed.Vec3{X: size / 3, Y: 3 * size, Z: size / 3}}
		if dice.Chance(one / 5) {
			prop.Kind, prop.Half = Rock, fixed.Vec3{X: size * 3 / 2, Y: size, Z: size}
		}
		t.Props = append(t.Props, prop)
	}
}

// stackCrates builds a wall of three, two and one across the road.
func (w *World) stackCrates(foot geom3d.Transform) {
	crate := geom3d.Box(fixed.Vec3{X: crateHalf, Y: crateHalf, Z: crateHalf})
	for row := range fixed.Num(3) {
		for i := range 3 - row {
			at := foot.Apply(fixed.Vec3{X: (2*i + row - 2) * crateHalf * 9 / 8, Y: (2*row+1)*crateHalf + one/16})
			w.Crates = append(w.Crates, must(w.Physics.Add(
				physics3d.BodyDef{Kind: physics3d.Dynamic, Position: at, Rotation: foot.Rotation, AngularDamping: one / 4, Tag: crateTag}, crate,
				physics3d.ShapeDef{Density: 12 * one, Friction: one * 6 / 10, Restitution: one / 5, Filter: physics3d.Filter{Category: loose}},
			)))
		}
	}
}

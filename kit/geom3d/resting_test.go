package geom3d_test

import (
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/rng"
)

// Manifolds are right only if a solver can use them, so these tests drive one.

const one = fixed.One

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func worldOn(ground geom3d.Shape) *physics3d.World {
	w := new(physics3d.World)
	must(0, w.Configure(physics3d.Config{Gravity: fixed.V3(0, -10, 0)}))
	must(w.Add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{Friction: one}))
	return w
}

func TestStacksComeToRestOnUnevenGround(t *testing.T) {
	for _, ground := range [][2]fixed.Num{{1, one / 200}, {1, one / 30}, {1, one / 5}, {4, one / 1000}, {4, one / 25}} {
		perMetre, roughness := ground[0], ground[1]
		side := 32*int(perMetre) + 1
		dice, heights := rng.New(1, "ground"), make([]fixed.Num, side*side)
		for i := range heights {
			heights[i] = dice.NumRange(0, roughness)
		}
		w := worldOn(must(geom3d.HeightField(side, side, one/perMetre, heights)))
		shapes := []geom3d.Shape{geom3d.Box(fixed.Vec3{X: one * 3 / 4, Y: one / 4, Z: one / 2}), geom3d.Cylinder(one/8, one*2/3)}
		for i := range 25 {
			at := fixed.V3(4+i%5*5, 0, 4+i/5*5).Add(fixed.Vec3{X: dice.Num(), Z: dice.Num()})
			for layer := range fixed.Num(2) {
				at.Y = roughness + one/4 + layer*one/2
				turn := fixed.QuatFromAxisAngle(fixed.V3(0, 1, 0), dice.Num())
				must(w.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: at, Rotation: turn}, shapes[i%3/2], physics3d.ShapeDef{Friction: one}))
			}
		}
		for range 6 * 60 {
			w.Step(60)
		}
		for id := range w.Bodies() {
			if body := w.Body(id); body.Awake || body.Position.Y < 0 {
				t.Errorf("on a roughness of %v, a body is at %v, going %v", roughness, body.Position, body.Velocity)
			}
		}
	}
}

func TestNothingCatchesOnAFloorOfBlocks(t *testing.T) {
	var vertices []fixed.Vec3
	var triangles [][3]int32
	for i := range 30 * 30 {
		vertices, triangles = geom3d.Box(fixed.V3(1, 1, 1)).Triangles(geom3d.At(fixed.V3(i%30*2, -1, i/30*2)), vertices, triangles)
	}
	floor := must(geom3d.Mesh(vertices, triangles))
	for _, shape := range []geom3d.Shape{geom3d.Sphere(one / 2), geom3d.Box(fixed.Vec3{X: one / 2, Y: one / 2, Z: one / 2}), geom3d.Cylinder(one/2, one/2)} {
		for _, velocity := range []fixed.Vec3{fixed.V3(1, 0, 0), fixed.V3(7, 0, 3), fixed.V3(25, 0, 25)} {
			w := worldOn(floor)
			id := must(w.Add(physics3d.BodyDef{Kind: physics3d.Dynamic, Position: fixed.Vec3{Y: one / 2, Z: one}, Velocity: velocity}, shape, physics3d.ShapeDef{}))
			for range 120 {
				w.Step(60)
			}
			if body := w.Body(id); !body.Velocity.Within(velocity, one/100) || body.Spin.Len() > one/100 {
				t.Errorf("a %v that slid at %v now goes at %v and spins at %v", shape.Kind(), velocity, body.Velocity, body.Spin)
			}
		}
	}
}

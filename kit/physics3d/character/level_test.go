package character

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/geom3d/level"
	"github.com/lockstep/lockstep/kit/physics3d"
	"github.com/lockstep/lockstep/kit/rng"
)

var minutes = flag.Int("minutes", 2, "how long the random walks last")

// realLevel loads a file from the folder in $LOCKSTEP_MESHES.
func realLevel(t *testing.T, name string) geom3d.Shape {
	folder := os.Getenv("LOCKSTEP_MESHES")
	if folder == "" {
		t.Skip("set LOCKSTEP_MESHES to a folder with " + name)
	}
	l := must(level.Load(filepath.Join(folder, name), level.Options{}))
	return must(geom3d.Mesh(l.Vertices, l.Triangles))
}

func TestItClimbsStairsFromBlender(t *testing.T) {
	stairs := realLevel(t, "stairs.obj")
	for _, rate := range []int{20, 60, 144} {
		for _, speed := range []float64{0.5, 2, 6} {
			// The model's first step is 0.5 high, and reaches 0.087 below the origin. The others are 0.375.
			s := emptyScene(rate, vec(-2.5, 0.0376, 0))
			s.block(vec(-9, -1, -9), vec(9, 0.0376, 9))
			s.add(physics3d.BodyDef{}, stairs)
			s.run(0.2, Controls{})
			aloft := s.run(3.6/speed, walk(speed, 0))
			s.expect(t, fmt.Sprint("up at ", speed), vec(1.1, 1.9126, 0), 0.1)
			aloft += s.run(3.6/speed, walk(-speed, 0))
			s.expect(t, fmt.Sprint("down at ", speed), vec(-2.5, 0.0376, 0), 0.1)
			if aloft > 0 {
				t.Errorf("at %v m/s and %d Hz it was aloft for %d ticks", speed, rate, aloft)
			}
		}
	}
}

// wander walks, runs and jumps at random. The capsule must never be in the
// level, and its middle must never have passed through it.
func wander(t *testing.T, s *scene, mesh geom3d.Shape, ticks int, dice *rng.Stream) {
	home, bounds := s.Hero.Position, mesh.Bounds(geom3d.Transform{})
	middle := func() fixed.Vec3 { return s.Hero.Position.Add(fixed.Vec3{Y: s.Hero.Def.Height / 2}) }
	var controls Controls
	var travelled, deepest fixed.Num
	var standing, falls int
	for tick := range ticks {
		if dice.Chance(one / 60) {
			way := dice.Direction().Scale(dice.NumRange(one, 12*one))
			controls.Walk = fixed.Vec3{X: way.X, Z: way.Y}
		}
		controls.Jump = 0
		if dice.Chance(one / 200) {
			controls.Jump = 5 * one
		}
		before := middle()
		standing += 1 - s.tick(controls)
		travelled += s.Hero.Moved.Len()
		if hit, through := (geom3d.Ray{From: before, To: middle()}).Cast(mesh, geom3d.Transform{}); through {
			t.Fatalf("tick %d: it went from %v through %+v", tick, before, hit)
		}
		if gap, in := geom3d.DistanceWithin(mesh, geom3d.Transform{}, s.Hero.Def.capsule(), geom3d.At(middle()), 0); in {
			deepest = max(deepest, -gap.Distance)
		}
		if s.Hero.Position.Y < bounds.Min.Y-5*one { // off an open edge
			falls++
			s.Hero.Teleport(&s.World, home)
		}
	}
	t.Logf("%v m in %d ticks, %d of them standing; %d falls off an edge; at most %v m in the level", travelled.Int(), ticks, standing, falls, deepest)
	if deepest > one/1000 || travelled < fixed.FromInt(ticks/60) || standing < ticks/3 {
		t.Error("it sank in, stuck or hardly stood")
	}
}

func TestARandomWalkNeverPassesThroughTheDungeon(t *testing.T) {
	dungeon := realLevel(t, "dungeon.obj")
	dice := rng.New(1, "dungeon")
	starts := []fixed.Vec3{vec(23.6, 10.4, -53.1), vec(20.8, 17.9, -78.1), vec(2.8, 10.2, -24.2), vec(35.7, 10.2, 3.8), vec(-22.1, 5.2, -12)}
	for _, start := range starts {
		s := emptyScene(60, start)
		s.add(physics3d.BodyDef{}, dungeon)
		wander(t, s, dungeon, *minutes*3600/len(starts), &dice)
	}
}

// rubble returns a closed room with a rough floor, full of tilted slabs.
func rubble(dice *rng.Stream) geom3d.Shape {
	heights := make([]fixed.Num, 17*17)
	for i := range heights {
		heights[i] = dice.NumRange(0, one/2)
	}
	point := func(reach fixed.Num) fixed.Vec3 {
		return fixed.Vec3{X: dice.NumRange(-reach, reach), Y: dice.NumRange(0, 2*one), Z: dice.NumRange(-reach, reach)}
	}
	vertices, triangles := must(geom3d.HeightField(17, 17, one, heights)).Triangles(geom3d.At(fixed.V3(-8, 0, -8)), nil, nil)
	vertices, triangles = geom3d.Box(fixed.V3(8, 8, 8)).Triangles(geom3d.Transform{}, vertices, triangles)
	for range 16 {
		at := geom3d.Transform{Position: point(8 * one), Rotation: fixed.QuatFromRotationVector(point(one))}
		vertices, triangles = geom3d.Box(point(one)).Triangles(at, vertices, triangles)
	}
	return must(geom3d.Mesh(vertices, triangles))
}

func TestARandomWalkNeverPassesThroughRubble(t *testing.T) {
	for seed := range uint64(4) {
		dice, s := rng.New(seed, "rubble"), emptyScene(60, fixed.V3(0, 6, 0))
		room := rubble(&dice)
		s.add(physics3d.BodyDef{}, room)
		wander(t, s, room, *minutes*3600/4, &dice)
	}
}

// A change to this hash breaks every replay that users have stored.
func TestGoldenWalkWithARollback(t *testing.T) {
	const want uint64 = 0xa856e91666c5cc40
	dice, s, restored := rng.New(9, "rubble"), emptyScene(60, fixed.V3(0, 6, 0)), new(scene)
	room := rubble(&dice)
	s.add(physics3d.BodyDef{}, room)
	wander(t, s, room, 600, &dice)
	plan := must(codec.For[scene]())
	must(0, plan.Decode(plan.Append(nil, s), restored))
	for _, each := range []*scene{s, restored} {
		same := dice
		wander(t, each, room, 600, &same)
		if got := must(codec.For[Character]()).Hash(&each.Hero); got != want {
			t.Errorf("hash %#x, want %#x", got, want)
		}
	}
}

package geom3d

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

// flatFloors are ways in which people build a floor at Y = 0 from 0 to 8.
func flatFloors() map[string]Shape {
	var tiles, overlapping []Bounds
	var vertices []fixed.Vec3
	var triangles [][3]int32
	for i := range 16 {
		x, z := float64(i%4*2), float64(i/4*2)
		tiles = append(tiles, Bounds{vec(x, -1, z), vec(x+2, 0, z+2)})
		overlapping = append(overlapping, Bounds{vec(x-0.3, -1, z-0.3), vec(x+2, 0, z+2)})
		side := 2 + i%3
		patch := must(HeightField(side, side, 2*one/fixed.Num(side-1), make([]fixed.Num, side*side)))
		vertices, triangles = patch.Triangles(At(vec(x, 0, z)), vertices, triangles)
	}
	for i := 0; i < len(triangles); i += 3 {
		slices.Reverse(triangles[i][:])
	}
	return map[string]Shape{
		"height field":                  newDice(0).hills(17, one/2, 0),
		"T-junctions and mixed winding": must(Mesh(vertices, triangles)),
		"blocks side by side":           blocks(tiles...),
		"overlapping blocks":            blocks(overlapping...),
	}
}

func TestAFlatFloorOnlyPushesUp(t *testing.T) {
	for name, floor := range flatFloors() {
		d := newDice(6)
		for i := range trials(1500) {
			s := d.convex()
			at := Transform{vec(4, 0, 4).Add(d.point(2 * one)), d.rotation()}
			height := d.between(-one/50, one/60)
			at.Position.Y += height - s.Bounds(at).Min.Y
			found := collide(floor, Transform{}, s, at, one/50)
			if len(found) != 1 || !found[0].Normal.Within(up, one/50) || (deepest(found)-height).Abs() > one/200 {
				t.Fatalf("%s, trial %d: a %v at %+v, %v up, has %+v", name, i, s.kind, at, height, found)
			}
		}
	}
}

func TestRoughGroundNeverLosesAContact(t *testing.T) {
	d := newDice(7)
	stairs := blocks(Bounds{vec(0, -1, 0), vec(8, 0, 8)}, Bounds{vec(3, 0, 0), vec(8, 0.3, 8)}, Bounds{vec(4, 0, 0), vec(8, 0.6, 8)}, Bounds{vec(0, 0, 4), vec(8, 2, 4.2)})
	for g, ground := range []Shape{d.hills(9, one, one/4), d.hills(9, one, 2*one), d.hills(33, one/4, one/4), stairs} {
		for i := range trials(500) {
			s := d.convex()
			at := Transform{vec(4, 7, 4).Add(d.point(2 * one)), d.rotation()}
			hit, ok := Cast(s, at, vec(0, -20, 0), ground, Transform{})
			if !ok {
				t.Fatalf("ground %d, trial %d: a %v fell through", g, i, s.kind)
			}
			at.Position.Y += d.between(-one/100, one/100) - hit.Distance
			gap := Distance(ground, Transform{}, s, at)
			found := collide(ground, Transform{}, s, at, one/50)
			if len(found) == 0 || deepest(found) > gap.Distance+one/100 || deepest(found) < min(gap.Distance, 0)-one/25 {
				t.Fatalf("ground %d, trial %d: a %v at %+v has %+v and %+v", g, i, s.kind, at, gap, found)
			}
		}
	}
}

func TestWallsAndLedgesStillPush(t *testing.T) {
	room := blocks(Bounds{vec(-4, -1, -4), vec(4, 0, 4)}, Bounds{vec(1, 0, -4), vec(2, 0.3, 4)})
	pushes := func(name string, s Shape, at fixed.Vec3, want ...fixed.Vec3) {
		found := collide(room, Transform{}, s, At(at), one/50)
		for _, normal := range want {
			if len(found) != len(want) || !slices.ContainsFunc(found, func(m Manifold) bool { return m.Normal.Within(normal, one/100) }) {
				t.Errorf("%s: want the normals %v, got %+v", name, want, found)
			}
		}
	}
	pushes("a crate at a step", Box(splat(one/2)), vec(0.503, 0.497, 0), up, vec(-1, 0, 0))
	pushes("a coin at a step", Box(vec(0.02, 0.002, 0.02)), vec(0.981, 0.0015, 0), up, vec(-1, 0, 0))
	pushes("a ball on a ledge", Sphere(one/2), vec(4.3, 0.4, 0), vec(0.6, 0.8, 0))
	pushes("a ball under the floor", Sphere(one/2), vec(0, -1.49, 0), vec(0, -1, 0))

	field := newDice(0).hills(5, one, 0)
	if found := collide(Sphere(one), At(vec(2.2, -0.5, 2.4)), field, Transform{}, 0); len(found) != 1 || found[0].Normal != up.Neg() || deepest(found) != -3*one/2 {
		t.Errorf("a ball that is mostly under a field is not pushed out on top: %+v", found)
	}
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	d := newDice(8)
	field := d.hills(9, one, one/8)
	vertices, triangles := field.Triangles(Transform{}, nil, nil)
	for _, ground := range []Shape{field, must(Mesh(vertices, triangles))} {
		for i := range trials(4000) {
			corner := 9*(1+d.IntN(6)) + 1 + d.IntN(6)
			aim := vertices[corner].Lerp(vertices[corner+[]int{0, 1, 9, 10}[i%4]], d.between(0, one))
			arm := d.point(one).Add(vec(0, 3, 0)).Scale(one << d.IntN(10))
			hit, ok := Ray{aim.Add(arm), aim.Sub(arm)}.Cast(ground, Transform{})
			if !ok || !hit.Point.Within(aim, one>>16) || hit.Normal.Y <= 0 {
				t.Fatalf("a ray at %v on a %v gave %+v, %v", aim, ground.kind, hit, ok)
			}
		}
	}
}

func TestTheTreeFindsWhatEachTriangleAloneDoes(t *testing.T) {
	d := newDice(9)
	field := d.hills(7, one, one)
	vertices, triangles := field.Triangles(Transform{}, nil, nil)
	var pieces []Shape
	for _, triangle := range triangles {
		pieces = append(pieces, must(Mesh(vertices, [][3]int32{triangle})))
	}
	mesh := must(Mesh(vertices, triangles))
	for i := range trials(150) {
		s, at := d.convex(), d.transform()
		if i%10 == 0 {
			s = d.hills(3, one/2, one/2)
		}
		from := Transform{at.Apply(vec(3, 4, 3).Add(d.point(2 * one))), d.rotation()}
		motion := at.Apply(vec(3, -1, 3).Add(d.point(3 * one))).Sub(from.Position)
		measure := func(target Shape) [3]fixed.Num {
			results := [3]fixed.Num{Distance(s, from, target, at).Distance, 99 * one, 99 * one}
			if hit, ok := Cast(s, from, motion, target, at); ok {
				results[1] = hit.Distance
			}
			if hit, ok := (Ray{from.Position, from.Position.Add(motion)}).Cast(target, at); ok {
				results[2] = hit.Distance
			}
			return results
		}
		want := splat(fixed.Max)
		for _, piece := range pieces {
			want = want.Min(vector(measure(piece)))
		}
		for _, whole := range []Shape{field, mesh} {
			if got := vector(measure(whole)); !got.Within(want, one>>12) {
				t.Fatalf("trial %d, a %v and a %v: distance, cast and ray are %v, want %v", i, s.kind, whole.kind, got, want)
			}
		}
	}
}

func TestAHoleHasNoGround(t *testing.T) {
	heights := make([]fixed.Num, 25)
	heights[12] = Hole
	field := must(HeightField(5, 5, one, heights))
	_, inHole := Ray{vec(2.1, 1, 2.2), vec(2.1, -1, 2.2)}.Cast(field, Transform{})
	_, beside := Ray{vec(0.1, 1, 2.2), vec(0.1, -1, 2.2)}.Cast(field, Transform{})
	if _, triangles := field.Triangles(Transform{}, nil, nil); inHole || !beside || len(triangles) != 32-6 {
		t.Errorf("hit in the hole: %v; beside it: %v; %d triangles", inHole, beside, len(triangles))
	}
}

func TestBadShapesAreRefusedByName(t *testing.T) {
	square := []fixed.Vec3{vec(0, 0, 0), vec(1, 0, 0), vec(0, 0, 1), vec(1, 0, 1)}
	refused := func(_ Shape, err error) string { return fmt.Sprint(err) }
	for _, c := range [][2]string{
		{refused(Hull(nil)), "four points"},
		{refused(Hull(square)), "not in one plane"},
		{refused(Hull(make([]fixed.Vec3, 9))), "not in one plane"},
		{refused(Hull(append(square, vec(0, 9000, 0)))), "point 4 of a hull"},
		{refused(Mesh(square, [][3]int32{{0, 1, 4}})), "only 4"},
		{refused(Mesh(square, [][3]int32{{0, 1, -1}})), "triangle 0"},
		{refused(Mesh(square, [][3]int32{{0, 1, 1}})), "has an area"},
		{refused(HeightField(2, 3, one, make([]fixed.Num, 4))), "has 4 heights"},
		{refused(HeightField(2, 2, 0, make([]fixed.Num, 4))), "above 0"},
		{refused(HeightField(2, 2, one, []fixed.Num{0, fixed.Max, 0, 0})), "column 1 of row 0"},
		{refused(HeightField(2, 2, one, []fixed.Num{Hole, 0, 0, 0})), "all holes"},
		{fmt.Sprint(Shape{kind: KindHull}.Check()), "hull has missing data"},
		{fmt.Sprint(Shape{radius: -1}.Check()), "out of range"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %q, want a word of %q", c[0], c[1])
		}
	}
}

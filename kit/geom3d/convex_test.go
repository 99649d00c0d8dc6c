package geom3d

import (
	"math"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
)

func TestDistanceIsProvedByItsOwnPointsAndNormal(t *testing.T) {
	d := newDice(1)
	for i := range trials(6000) {
		d.size = []fixed.Num{one, one, one / 256, 4096 * one}[i%4]
		a, atA, b, atB := d.convex(), d.transform(), d.convex(), d.transform()
		gap := Distance(a, atA, b, atB)
		sa, sb := solidOf(a, atA), solidOf(b, atB)
		slack, rough := d.size/1000000+256, d.size>>12
		fail := func(what string, by fixed.Num) {
			t.Fatalf("trial %d, %v and %v of size %v: %s by %v: %+v", i, a.kind, b.kind, d.size, what, by, gap)
		}
		if miss := (apartAlong(sa, sb, gap.Normal) - gap.Distance).Abs(); miss > slack {
			fail("the normal parts them by another distance", miss)
		}
		if miss := gap.OnA.Add(gap.Normal.Scale(gap.Distance)).Dist(gap.OnB); miss > slack {
			fail("the points are not the distance apart", miss)
		}
		if gap.Distance > 0 {
			if off := max(outside(a, atA, gap.OnA), outside(b, atB, gap.OnB)); off > slack {
				fail("a point is off its shape", off)
			}
			continue
		}
		if off := max(outside(a, atA, gap.OnA), outside(b, atB, gap.OnB)); off > rough+flatSlack {
			fail("a deepest point is off its shape", off)
		}
		for k := range 24 {
			other := gap.Normal.Add(d.point(4 * one >> (k / 3))).Normalize()
			if better := apartAlong(sa, sb, other) - gap.Distance; better > rough {
				fail("there is a shorter way out", better)
			}
		}
		if !Overlap(a, atA, b, atB) {
			fail("Overlap disagrees", 0)
		}
	}
}

func TestManifoldsLieOnBothShapesAndHoldTheDeepestPoint(t *testing.T) {
	d := newDice(2)
	for i := range trials(8000) {
		a, atA, b, atB := d.convex(), d.transform(), d.convex(), d.transform()
		margin := []fixed.Num{one / 50, one / 2}[i%2]
		// Bring them to about touching, where a solver keeps them.
		gap := Distance(a, atA, b, atB)
		atB.Position = atB.Position.Add(gap.Normal.Scale(d.between(-one/25, 2*margin) - gap.Distance))
		gap = Distance(a, atA, b, atB)
		found := collide(a, atA, b, atB, margin)
		fail := func(what string) {
			t.Fatalf("trial %d, %v and %v at %+v: %s: %+v", i, a.kind, b.kind, gap, what, found)
		}
		const slack = one / 200
		if len(found) == 0 {
			if gap.Distance < margin-slack {
				fail("no manifold")
			}
			continue
		}
		m := found[0]
		if len(found) > 1 || (deepest(found)-gap.Distance).Abs() > 2*slack {
			fail("the deepest point is not at the distance")
		}
		if apartAlong(solidOf(a, atA), solidOf(b, atB), m.Normal) < gap.Distance-slack {
			fail("the normal is not the way out")
		}
		for _, p := range m.Points[:m.Count] {
			half := m.Normal.Scale(p.Separation / 2)
			offA, offB := outside(a, atA, p.Position.Sub(half)), outside(b, atB, p.Position.Add(half))
			// A capsule's points are a radius from its axis along the normal, so inside it where it slants.
			inside := a.kind != KindCapsule && offA < -slack || b.kind != KindCapsule && offB < -slack
			if p.Separation > margin || max(offA, offB) > slack || inside {
				fail("a point is off a surface")
			}
		}
	}
}

func TestRestingShapesGetThePointsThatHoldThemUp(t *testing.T) {
	cubeHull := must(Hull(cube.form.Vertices))
	lying := fixed.QuatFromAxisAngle(vec(0, 0, 1), fixed.HalfPi)
	for name, c := range map[string]struct {
		below, above Shape
		turnBelow    fixed.Quat
		at           Transform
		points       int32
	}{
		"flush boxes":        {Box(splat(one)), Box(splat(one)), fixed.Quat{}, At(vec(0, 2, 0)), 4},
		"twisted boxes":      {Box(splat(one)), Box(splat(one)), fixed.Quat{}, Transform{vec(0, 2, 0), fixed.QuatFromAxisAngle(up, one)}, 4},
		"flush hulls":        {cubeHull, cubeHull, fixed.Quat{}, At(vec(0, 1.999, 0)), 4},
		"standing cylinder":  {Box(splat(one)), Cylinder(one, one/2), fixed.Quat{}, At(vec(0, 2, 0)), 4},
		"lying capsule":      {Box(splat(one)), Capsule(3*one, one), fixed.Quat{}, Transform{vec(0, 2, 0), lying}, 2},
		"capsule on capsule": {Capsule(one, one), Capsule(one, one), lying, Transform{vec(0.5, 2, 0), lying}, 2},
		"ball":               {Box(splat(one)), Sphere(one), fixed.Quat{}, At(vec(0, 2, 0)), 1},
	} {
		found := collide(c.below, Transform{Rotation: c.turnBelow}, c.above, c.at, one/50)
		if len(found) != 1 || found[0].Count != c.points || !found[0].Normal.Within(up, one>>16) {
			t.Errorf("%s: want %d points that push up, got %+v", name, c.points, found)
		}
	}
}

func TestCastsStopAtFirstTouch(t *testing.T) {
	d := newDice(3)
	for i := range trials(3000) {
		a, from, b, at := d.convex(), d.transform(), d.convex(), d.transform()
		if i%3 == 0 {
			a = Shape{}
		}
		from.Position = d.point(one << d.IntN(12))
		motion := at.Position.Add(d.point(one)).Sub(from.Position).Scale(d.between(one/2, 2*one))
		hit, ok := Cast(a, from, motion, b, at)
		if a == (Shape{}) {
			hit, ok = Ray{from.Position, from.Position.Add(motion)}.Cast(b, at)
		}
		gapAt := func(distance fixed.Num) fixed.Num {
			return Distance(a, Transform{from.Position.Add(motion.Normalize().Scale(distance)), from.Rotation}, b, at).Distance
		}
		end := motion.Len()
		if ok {
			end = hit.Distance
			if gap := gapAt(end); gap > one>>16 || end > 0 && gap < -one>>16 || outside(b, at, hit.Point).Abs() > one>>10 {
				t.Fatalf("trial %d, %v at %v: stopped %v away: %+v", i, a.kind, b.kind, gap, hit)
			}
		}
		for k := fixed.Num(1); k <= 8 && end > 0; k++ {
			if gap := gapAt(end - min(end, 4*one)*k/8); gap < -one>>16 {
				t.Fatalf("trial %d, %v at %v: went %v deep before %+v", i, a.kind, b.kind, gap, hit)
			}
		}
	}
}

func TestCastAheadLeavesWhatItStartsIn(t *testing.T) {
	for _, floor := range []Shape{Box(splat(one)), blocks(BoundsAround(fixed.Vec3{}, splat(one)))} {
		sunk := At(vec(0.3, 1.4, 0.2))
		if _, ok := Cast(Sphere(one/2), sunk, up, floor, Transform{}); !ok {
			t.Errorf("Cast out of a %v did not hit", floor.kind)
		}
		if hit, ok := CastAhead(Sphere(one/2), sunk, up, floor, Transform{}); ok {
			t.Errorf("CastAhead out of a %v hit %+v", floor.kind, hit)
		}
		if hit, ok := CastAhead(Sphere(one/2), sunk, up.Neg(), floor, Transform{}); !ok || hit.Distance != 0 {
			t.Errorf("CastAhead into a %v gave %+v, %v", floor.kind, hit, ok)
		}
	}
}

func TestNothingWrapsAtTheEndsOfTheRange(t *testing.T) {
	huge, far := Box(splat(fixed.Max)), At(splat(fixed.Max))
	if gap := Distance(huge, far, huge, At(splat(fixed.Min))); gap.Distance < 3*MaxCoordinate || gap.Normal.X >= 0 {
		t.Errorf("opposite corners of the world: %+v", gap)
	}
	corner := At(splat(MaxCoordinate - 10*one))
	near := collide(Box(splat(one)), corner, Sphere(one), At(corner.Position.Add(vec(0, 1.75, 0))), 0)
	if deepest(near) != -one/4 {
		t.Errorf("in a corner of the world: %+v", near)
	}
	for _, target := range []Shape{Sphere(one), Box(splat(one)), blocks(BoundsAround(fixed.Vec3{}, splat(one)))} {
		hit, ok := Ray{fixed.Vec3{X: -MaxCoordinate}, fixed.Vec3{X: fixed.Max}}.Cast(target, Transform{})
		if !ok || !hit.Point.Within(vec(-1, 0, 0), one>>16) {
			t.Errorf("a ray across the world at a %v: %+v, %v", target.kind, hit, ok)
		}
	}
	ground := must(HeightField(2, 2, MaxExtent, make([]fixed.Num, 4)))
	if found := collide(ground, Transform{}, Box(splat(one/100)), At(vec(4000, 0.009, 4000)), one/50); (deepest(found) + one/1000).Abs() > one>>16 {
		t.Errorf("a pebble on the largest triangles: %+v", found)
	}
}

func TestHullsHoldTheirPointsAndJoinFlatFaces(t *testing.T) {
	d := newDice(4)
	for i := range trials(200) {
		size, turn := one>>8<<d.IntN(20), d.rotation()
		var lattice, cloud []fixed.Vec3
		for k := range 64 {
			lattice = append(lattice, turn.Rotate(fixed.V3(k&3, k>>2&3, k>>4).Scale(size/2)))
			cloud = append(cloud, d.point(size))
		}
		d.Shuffle(len(lattice), func(i, j int) { lattice[i], lattice[j] = lattice[j], lattice[i] })
		if faces := len(must(Hull(lattice)).hull.Get().faces); faces != 6 {
			t.Fatalf("trial %d: a cube has %d faces", i, faces)
		}
		hull := must(Hull(cloud))
		for _, p := range cloud {
			if off := outside(hull, Transform{}, p); off > size>>13 {
				t.Fatalf("trial %d: %v is %v outside", i, p, off)
			}
		}
	}
	ball := make([]fixed.Vec3, 20000)
	for i := range ball {
		ball[i] = d.point(one).Normalize()
	}
	if hull := must(Hull(ball)); len(hull.hull.Get().form.Vertices) != MaxHullPoints || hull.InnerRadius() < num(0.95) {
		t.Errorf("a ball's hull has an inner radius of %v", hull.InnerRadius())
	}
	for _, size := range []fixed.Num{0, one, fixed.Max} {
		Cylinder(size, 0)
		Cylinder(0, size)
	}
}

func TestMassAgreesWithClosedForms(t *testing.T) {
	near := func(name string, got, want Mass, share float64) {
		t.Helper()
		diff, slack := got.Inertia.Sub(want.Inertia), want.Inertia.X.X.Mul(num(share))+4
		if (got.Volume-want.Volume).Abs() > want.Volume.Mul(num(share))+4 || !got.Center.Within(want.Center, num(share)) ||
			max(diff.X.Len(), diff.Y.Len(), diff.Z.Len()) > slack {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
	diagonal := func(x, y, z float64) fixed.Mat3 { return fixed.DiagonalMat3(vec(x, y, z)) }
	near("ball", Sphere(2*one).Mass(), Mass{Volume: num(32 * math.Pi / 3), Inertia: diagonal(1.6, 1.6, 1.6)}, 1e-8)
	near("box", Box(vec(1, 2, 3)).Mass(), Mass{Volume: 48 * one, Inertia: diagonal(13.0/3, 10.0/3, 5.0/3)}, 1e-8)
	near("cylinder", Cylinder(one, one).Mass(), Mass{Volume: fixed.TwoPi, Inertia: diagonal(7.0/12, 0.5, 7.0/12)}, 0.015)
	points, _ := Capsule(one, one/2).Triangles(Transform{}, nil, nil)
	near("capsule", must(Hull(points)).Mass(), Capsule(one, one/2).Mass(), 0.05)
	for _, size := range []float64{0.01, 1, 300} {
		at := Transform{vec(size, 0, -size), fixed.QuatFromRotationVector(vec(1, 2, 3))}
		box, turn := Box(vec(size, size/2, size/4)), at.Rotation.Mat3()
		points, _ = box.Triangles(at, nil, nil)
		near("turned box", must(Hull(points)).Mass(), Mass{box.Mass().Volume, at.Position, turn.Mul(box.Mass().Inertia).Mul(turn.Transpose())}, 1e-5)
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	shapes := []Shape{Sphere(one), Capsule(one, one), Box(splat(one)), Cylinder(one, one), newDice(5).hills(9, one/2, one)}
	at := Transform{vec(1.2, 1.1, 0.9), fixed.QuatFromRotationVector(vec(1, 2, 3))}
	poseA, poseB, found := Transform{}.Pose(), at.Pose(), make([]Manifold, 0, MaxManifolds)
	for _, a := range shapes {
		for _, b := range shapes[:4] {
			if n := testing.AllocsPerRun(1, func() {
				Collide(found, &a, &poseA, &b, &poseB, one/50)
				Distance(a, Transform{}, b, at)
				Cast(b, at, up.Neg(), a, Transform{})
				Ray{vec(1, 5, 1), vec(0, -5, 0)}.Cast(a, Transform{})
			}); n != 0 {
				t.Errorf("%v and %v: %v allocations", a.kind, b.kind, n)
			}
		}
	}
}

func BenchmarkCollide(b *testing.B) {
	box, ground := Box(splat(one/2)), newDice(5).hills(33, one, one/10)
	tilt := fixed.QuatFromRotationVector(vec(0.001, 0.002, 0.003))
	for _, c := range []struct {
		name string
		a, b Shape
		at   Transform
	}{
		{"box face", box, box, Transform{vec(0.625, 0.999, 0.625), tilt}},
		{"box edge", box, box, Transform{vec(0.85, 0.85, 0), fixed.QuatFromRotationVector(vec(0.55, 0.55, 0))}},
		{"sphere", box, Sphere(one / 2), At(vec(0.1, 0.999, 0.2))},
		{"capsule", box, Capsule(one/2, one/2), Transform{vec(0.1, 1.499, 0.2), tilt}},
		{"cylinder", box, Cylinder(one/2, one/2), Transform{vec(0.1, 0.999, 0.2), tilt}},
		{"box on field", ground, box, Transform{vec(7.2, 0.57, 7.3), tilt}},
	} {
		b.Run(c.name, func(b *testing.B) {
			poseA, poseB, found := Transform{}.Pose(), c.at.Pose(), make([]Manifold, 0, MaxManifolds)
			for b.Loop() {
				if len(Collide(found, &c.a, &poseA, &c.b, &poseB, one/50)) == 0 {
					b.Fatal("no contact")
				}
			}
		})
	}
}

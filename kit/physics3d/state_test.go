package physics3d

import (
	_ "embed"
	"regexp"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom3d"
	"github.com/lockstep/lockstep/kit/rng"
)

// play is one tick of a game that keeps changing its world. It acts after the
// step, so snapshots hold forces and events that are still to be used.
func play(w *World, tick int) {
	w.Step(60)
	dice := rng.New(uint64(tick), "play")
	hit, ok := w.CastShape(ball(1), geom3d.At(xy(0, 9)), inBall(&dice, 4*fixed.One).Sub(xy(0, 12)), QueryFilter{})
	if !ok || w.Body(hit.Body).Kind != Dynamic || tick > 200 {
		return
	}
	switch tick % 40 {
	case 0:
		w.RemoveBody(hit.Body)
	case 10:
		must(w.Add(thrown(xy(0, 10), inBall(&dice, 20*fixed.One)), cube(0.375), wood))
	case 20, 21, 22:
		w.ApplyForce(hit.Body, inBall(&dice, 5000*fixed.One), hit.Point)
	}
}

func TestAWorldRestoredInMidCollisionHasTheSameFuture(t *testing.T) {
	const ticks, future = 120, 600
	w := pileUp(1, 18)
	var hashes []uint64
	var snapshots [][]byte
	for tick := range ticks + future {
		if tick < ticks {
			snapshots = append(snapshots, plan.Append(nil, w))
		}
		play(w, tick)
		hashes = append(hashes, plan.Hash(w))
	}
	for from, snapshot := range snapshots {
		// Every snapshot is followed briefly, and a sample of them all the way.
		length := 2
		if from == 45 || *full {
			length = future
		}
		var fresh World
		check(plan.Decode(snapshot, &fresh))
		for tick := from; tick < from+length; tick++ {
			play(&fresh, tick)
			if plan.Hash(&fresh) != hashes[tick] {
				t.Fatalf("the snapshot of tick %d diverged on tick %d", from, tick)
			}
		}
	}
}

func TestWrongGuessesLeaveNoTraceAfterARollback(t *testing.T) {
	straight, rolled := pileUp(2, 18), pileUp(2, 18)
	var saved World
	for tick := range sized(120, 600) {
		plan.Copy(&saved, rolled)
		for guess := range tick % 4 {
			play(rolled, 10*(tick%20+guess))
		}
		plan.Copy(rolled, &saved)
		play(rolled, tick)
		play(straight, tick)
		if plan.Hash(straight) != plan.Hash(rolled) {
			t.Fatalf("diverged on tick %d", tick)
		}
	}
}

func TestGoldenPileUp(t *testing.T) {
	w := pileUp(3, 20)
	for tick := range 240 {
		play(w, tick)
	}
	if got, want := plan.Hash(w), uint64(0xd7f591fe3f00d0f4); got != want || w.Saturations() != 0 {
		t.Fatalf("hash is %#x, want %#x (%d saturations)", got, want, w.Saturations())
	}
}

func TestGoldenCollapse(t *testing.T) {
	w, _ := pyramid(6)
	w.run(20)
	w.collapse()
	w.run(100)
	if got, want := plan.Hash(w), uint64(0xbe28a5beeaf485b); got != want || w.Saturations() != 0 {
		t.Fatalf("hash is %#x, want %#x (%d saturations)", got, want, w.Saturations())
	}
}

// Extreme speeds, masses and overlaps take the kernels to their limits.
func TestVectorKernelsMatchThePortableOnes(t *testing.T) {
	dice := rng.New(1, "kernels")
	for round := range 33 * *moreSeeds {
		w := new(World)
		for range 12 {
			size := fixed.One << dice.IntN(7) / 16
			def := BodyDef{Kind: Dynamic - BodyKind(dice.IntN(8)/7), Position: inBall(&dice, 2*size), Rotation: anyRotation(&dice), Locks: Locks(dice.IntN(64) * (dice.IntN(4) / 3))}
			material := ShapeDef{Density: fixed.One << dice.IntN(12), Friction: dice.NumRange(0, maxFriction), RollingResistance: max(dice.NumRange(-4*fixed.One, fixed.One), 0)}
			id := must(w.Add(def, geom3d.Box(fixed.Vec3{X: size, Y: size / 2, Z: size / 4}), material.at(inBall(&dice, size))))
			must(w.AddShape(id, geom3d.Sphere(size/2), ShapeDef{Density: fixed.One}.at(inBall(&dice, 2*size))))
		}
		w.Step(1000)
		s := &w.solver
		for slot := range s.all {
			if b, v := &s.all[slot], &s.bodies[slot].velocity; b.Kind == Dynamic {
				v.add(narrowVec(inBall(&dice, fixed.One<<(round%11))), narrowVec(inBall(&dice, fixed.One<<(round%11))))
			}
		}
		batches, bodies := slices.Clone(s.kernels.batches), slices.Clone(s.bodies)
		for p := range pass(9) {
			sweep(p%3, s.kernels.batches, s.bodies)
			sweepPortable(p%3, batches, bodies)
			sameImpulses := slices.EqualFunc(batches, s.kernels.batches, func(a, b batch) bool { return a.rows == b.rows })
			if len(batches) == 0 || !slices.Equal(bodies, s.bodies) || !sameImpulses {
				t.Fatalf("round %d: pass %d over %d batches differs", round, p, len(batches))
			}
		}
	}
}

// The generator's allocator takes registers 16 and up when it runs out, and
// those exist only with AVX-512.
func TestVectorKernelsUseOnlyAVX2Registers(t *testing.T) {
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).FindString(assembly); found != "" {
		t.Fatalf("the assembly uses %s", found)
	}
}

//go:embed kernel_amd64.s
var assembly string

func TestSteppingAndRollingBackDoNotAllocate(t *testing.T) {
	w := pileUp(4, 18)
	var saved World
	w.run(30)
	plan.Copy(&saved, w)
	found := make([]ShapeID, 0, 64)
	again := func() {
		plan.Copy(w, &saved)
		w.run(30)
		w.CastRay(geom3d.Ray{From: xy(0, 9)}, QueryFilter{})
		w.CastShape(cube(0.5), geom3d.At(xy(0, 9)), xy(0, -9), QueryFilter{})
		w.Overlapping(found, ball(2), geom3d.Transform{}, QueryFilter{})
	}
	again()
	again()
	if allocations := testing.AllocsPerRun(2, again); allocations != 0 {
		t.Fatalf("%v allocations", allocations)
	}
}

// survives steps whatever loads, which must then save as something that loads.
func survives(t *testing.T, snapshot []byte) (loaded bool) {
	var w World
	if plan.Decode(snapshot, &w) != nil {
		return false
	}
	w.run(2)
	w.CastShape(ball(0.5), geom3d.Transform{}, xy(0, 30), QueryFilter{})
	must(w.Add(at(0, 0, 0), cuboid(0.31, 0.17, 0.2), wood))
	for id := range w.Bodies() {
		w.AppendContacts(nil, id)
		w.RemoveBody(id)
	}
	if err := plan.Decode(plan.Append(nil, &w), new(World)); err != nil {
		t.Fatal(err)
	}
	return true
}

func smallSnapshot() []byte {
	w, _ := floored()
	a := must(w.Add(thrown(xy(0, 0.25), xy(3, 0)), cuboid(0.5, 0.25, 0.4), wood))
	b := must(w.Add(thrown(xy(0, 0.8), xy(0, -2)), ball(0.3), ShapeDef{Restitution: fixed.Half, ReportContacts: true}))
	c := must(w.Add(BodyDef{Kind: Dynamic, Position: xy(2, 0.5), Locks: LockSpinY}, rod(0.3, 0.2), wood))
	must(w.AddJoint(JointDef{Kind: BallJoint, A: a, B: c, Anchor: xy(1, 1), Drive: JointDrive{Cone: fixed.One}}))
	w.run(3)
	w.ApplyTorque(b, xy(1, 0))
	return plan.Append(nil, w)
}

func TestDamagedSnapshotsAreRefusedOrHarmless(t *testing.T) {
	snapshot, refused := smallSnapshot(), 0
	for at := range snapshot {
		for _, flip := range []byte{0x81, 0x40} {
			damaged := slices.Clone(snapshot)
			damaged[at] ^= flip
			if !survives(t, damaged) {
				refused++
			}
		}
	}
	if refused == 0 || !survives(t, snapshot) {
		t.Fatalf("%d damaged snapshots were refused, or the sound one was", refused)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(smallSnapshot())
	f.Fuzz(func(t *testing.T, snapshot []byte) { survives(t, snapshot) })
}

// benchmarkFrom steps a world for so many ticks, again and again.
func benchmarkFrom(b *testing.B, start *World, ticks int) {
	var w World
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		if tick%ticks == 0 {
			plan.Copy(&w, start)
		}
		w.Step(60)
	}
}

func BenchmarkPyramidStanding(b *testing.B) {
	w, _ := pyramid(15)
	w.run(60)
	benchmarkFrom(b, w, 180)
}

func BenchmarkPyramidCollapsing(b *testing.B) {
	w, _ := pyramid(15)
	w.run(60)
	w.collapse()
	benchmarkFrom(b, w, 180)
}

func BenchmarkPileUp(b *testing.B) { benchmarkFrom(b, pileUp(1, 45), 300) }

func BenchmarkRagdolls(b *testing.B) { benchmarkFrom(b, ragdolls(50), 180) }

// ragdolls drops figures in heaps of two.
func ragdolls(count int) *World {
	w, _ := floored()
	dice := rng.New(1, "ragdolls")
	for i := range count {
		turn := anyRotation(&dice)
		middle := xyz(float64(i/2%5)*2.5, 1.2+float64(i%2)*2, float64(i/10)*2.5)
		ragdoll(w, geom3d.Transform{Position: middle.Sub(turn.Rotate(xy(0, 0.9))), Rotation: turn}, inBall(&dice, fixed.One))
	}
	return w
}

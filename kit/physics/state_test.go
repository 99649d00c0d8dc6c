package physics

import (
	_ "embed"
	"flag"
	"regexp"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/rng"
)

var full = flag.Bool("full", false, "load a snapshot of every tick, and not of a sample")

// play is one tick of a game that keeps changing its world. It acts after the
// step, so snapshots hold forces and events that are still to be used.
func play(w *World, tick int) {
	w.Step(60)
	dice := rng.New(uint64(tick), "play")
	hit, ok := w.CastRay(geom.Ray{From: xy(0, 30), To: fixed.Vec2{X: dice.NumRange(num(-5), num(5))}}, QueryFilter{})
	if !ok || w.Body(hit.Body).Kind != Dynamic || tick%600 > 200 {
		return
	}
	switch tick % 40 {
	case 0:
		w.RemoveBody(hit.Body)
	case 10:
		must(w.Add(BodyDef{Kind: Dynamic, Position: fixed.V2(0, 20), Velocity: dice.InDisc(90 * fixed.One)}, box(0.4, 0.4), wood))
	case 20, 21, 22:
		w.ApplyForce(hit.Body, dice.InDisc(500*fixed.One), hit.Point)
	}
}

func TestSnapshotOfAPileUpHasTheSameFuture(t *testing.T) {
	const ticks, future = 600, 600
	stride := 37
	if *full {
		stride = 1
	} else if testing.Short() {
		stride = 199
	}
	w := pileUp(1, 36)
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
		if from%stride == 0 {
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
	straight, rolled := pileUp(2, 36), pileUp(2, 36)
	var saved World
	for tick := range 400 {
		plan.Copy(&saved, rolled)
		for guess := range tick % 5 {
			play(rolled, 10*(tick+guess))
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
	w := pileUp(3, 40)
	for tick := range 500 {
		play(w, tick)
	}
	if got, want := plan.Hash(w), uint64(0x49ebce94ad2cf0ae); got != want || w.Saturations() != 0 {
		t.Fatalf("hash is %#x, want %#x (%d saturations)", got, want, w.Saturations())
	}
}

func TestGoldenVehicle(t *testing.T) {
	w, car := testCar()
	dice := rng.New(1, "driver")
	for range 40 {
		drive(w, &car, VehicleControls{Throttle: dice.NumRange(-fixed.Half, 2*fixed.One), Steer: dice.NumRange(-fixed.One, fixed.One), Handbrake: dice.IntN(4) == 0}, 30, 0.5)
	}
	if got, want := plan.Hash(w), uint64(0x5e0735acc18e2590); got != want {
		t.Fatalf("hash is %#x, want %#x", got, want)
	}
}

// Extreme speeds, masses and overlaps take the kernels to their limits.
func TestVectorKernelsMatchThePortableOnes(t *testing.T) {
	dice := rng.New(1, "kernels")
	for round := range 60 {
		w := new(World)
		for range 30 {
			size := fixed.One << dice.IntN(10) / 32
			def := BodyDef{Kind: Dynamic - BodyKind(dice.IntN(8)/7), Position: dice.InDisc(2 * size), Angle: dice.NumRange(0, fixed.Pi)}
			id := must(w.Add(def, geom.OrientedBox(dice.InDisc(size), fixed.Vec2{X: size, Y: size / 2}, 0), ShapeDef{
				Density: fixed.One << dice.IntN(12) / 8, Friction: dice.NumRange(0, maxFriction),
			}))
			must(w.AddShape(id, geom.Circle(dice.InDisc(2*size), size/2), wood))
			w.SetVelocity(id, dice.InDisc(fixed.One<<(round%11)), dice.NumRange(-MaxSpin, MaxSpin)>>(round%7))
		}
		w.run(1)
		s := &w.solver
		batches, bodies := slices.Clone(s.batches), slices.Clone(s.bodies)
		for p := range pass(9) {
			sweep(p%3, s.batches, s.bodies)
			sweepPortable(p%3, batches, bodies)
			if len(batches) == 0 || !slices.Equal(bodies, s.bodies) || !slices.EqualFunc(batches, s.batches, sameImpulses) {
				t.Fatalf("round %d: pass %d over %d batches differs", round, p, len(batches))
			}
		}
	}
}

func TestVectorKernelDerivesWhatThePortableOneDoes(t *testing.T) {
	dice := rng.New(1, "derive")
	any32 := func() int32 { return int32(dice.Uint64()) >> dice.IntN(32) }
	batches := make([]batch, 3000)
	for at := range batches {
		b := &batches[at]
		b.used = lanes
		for i := range lanes {
			normal := narrowUnit(dice.Direction()).pack()
			b.normalX[i], b.normalY[i], b.pushAX[i] = normal.X, normal.Y, int32(min(max(dice.IntN(2*factorOne)-factorOne/2, 0), factorOne))
			b.pushBX[i], b.pushBY[i] = int32(dice.IntN(201*metre)>>dice.IntN(12)), int32(dice.IntN(201*metre)>>dice.IntN(12))
			for k := range b.rows {
				r := &b.rows[k]
				r.armA[i], r.armB[i], r.mass[i], r.impulse[i].value = any32(), any32(), int32(dice.IntN(2))*inUse, any32()
			}
		}
	}
	want := slices.Clone(batches)
	sweep(derive, batches, nil)
	sweepPortable(derive, want, nil)
	if !slices.Equal(batches, want) {
		t.Fatal("they differ")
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

func sameImpulses(a, b batch) bool { return a.rows == b.rows }

func TestSteppingAndRollingBackDoNotAllocate(t *testing.T) {
	w := pileUp(4, 36)
	var saved World
	w.run(30)
	plan.Copy(&saved, w)
	again := func() {
		plan.Copy(w, &saved)
		w.run(60)
		w.CastRay(geom.Ray{From: xy(0, 30)}, QueryFilter{})
	}
	again()
	again()
	if allocations := testing.AllocsPerRun(3, again); allocations != 0 {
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
	w.CastShape(ball(0.5), xy(0, 30), QueryFilter{})
	must(w.Add(at(0, 0), box(0.31, 0.17), wood))
	for id := range w.Bodies() {
		w.RemoveBody(id)
	}
	if err := plan.Decode(plan.Append(nil, &w), new(World)); err != nil {
		t.Fatal(err)
	}
	return true
}

func smallSnapshot() []byte {
	w := pileUp(5, 10)
	w.run(90)
	return plan.Append(nil, w)
}

func TestDamagedSnapshotsAreRefusedOrHarmless(t *testing.T) {
	snapshot, refused := smallSnapshot(), 0
	for at := range snapshot {
		damaged := slices.Clone(snapshot)
		damaged[at] ^= 0x81 >> (at / 4 % 2)
		if !survives(t, damaged) {
			refused++
		}
	}
	if refused == 0 || !survives(t, snapshot) {
		t.Fatalf("%d damaged snapshots were refused, or the sound one was", refused)
	}
}

// Either count would have the next shape compact vertices that aren't there.
func TestImpossibleCountOfPackedVerticesIsRefused(t *testing.T) {
	for _, count := range []int64{-1000, 1 << 62} {
		var w World
		w.RemoveBody(must(w.Add(at(0, 0), ball(1), wood)))
		g := w.form.Geometry.Write()
		g.Vertices, g.Packed = nil, count
		if survives(t, plan.Append(nil, &w)) {
			t.Errorf("a count of %d was loaded", count)
		}
	}
}

func TestLoadedPolygonThatCrossesItselfKeepsItsBodyInRange(t *testing.T) {
	var w, loaded World
	id := must(w.Add(at(0, 0), box(10, 10), wood))
	extra := must(w.AddShape(id, ball(1), wood))
	corners := w.form.Geometry.Write().Vertices
	corners[0].Point, corners[1].Point = corners[1].Point, corners[0].Point
	corners[0].Point.X += metre / 1000
	corners[0].Point.Y += metre / 3000
	check(plan.Decode(plan.Append(nil, &w), &loaded))
	loaded.RemoveShape(extra)
	if err := loaded.form.validate(); err != nil {
		t.Fatal(err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(smallSnapshot())
	f.Fuzz(func(t *testing.T, snapshot []byte) { survives(t, snapshot) })
}

func BenchmarkPyramid(b *testing.B) {
	w := pyramid(50)
	w.run(120)
	b.ReportAllocs()
	for b.Loop() {
		w.Step(60)
	}
}

func BenchmarkPileUp(b *testing.B) {
	var w World
	start := pileUp(1, 150)
	for tick := 0; b.Loop(); tick++ {
		if tick%300 == 0 {
			plan.Copy(&w, start)
		}
		w.Step(60)
	}
}

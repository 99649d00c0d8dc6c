package geom3d

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
)

type scene struct {
	Shapes []Shape
	Nearby Index[int32]
}

func newScene(d *dice) *scene {
	s := &scene{Shapes: []Shape{Sphere(one), Capsule(one, one/2), Box(splat(one)), Cylinder(one, one), d.hills(5, one/2, one), blocks(Bounds{Max: splat(one)})}}
	for i, shape := range s.Shapes {
		s.Nearby.Set(int32(i), shape.Bounds(d.transform()))
	}
	return s
}

// results hashes what every kind of query says about every pair of shapes.
func (s *scene) results(rounds int) uint64 {
	d, hash := newDice(11), uint64(0)
	for range rounds {
		for _, a := range s.Shapes {
			for _, b := range append(s.Shapes[:4:4], d.convex()) {
				atA, atB, motion := d.transform(), d.transform(), d.point(4*one)
				far := Transform{atB.Position.Sub(motion), atB.Rotation}
				cast, _ := Cast(b, far, motion, a, atA)
				ray, _ := Ray{far.Position, atB.Position}.Cast(a, atA)
				text := fmt.Sprint(collide(a, atA, b, atB, one/4), Distance(a, atA, b, far), cast, ray, b.Mass(), a.Bounds(atA),
					s.Nearby.Along(nil, b.Bounds(far), motion))
				for _, c := range []byte(text) {
					hash = (hash ^ uint64(c)) * 1099511628211
				}
			}
		}
	}
	return hash
}

// A change to this hash breaks every replay that users have stored.
func TestGoldenQueries(t *testing.T) {
	const want uint64 = 0x1693a610411392d0
	if got := newScene(newDice(10)).results(20); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}

func TestShapesAreSavedLoadedAndRolledBack(t *testing.T) {
	plan, err := codec.For[scene]()
	if err != nil {
		t.Fatal(err)
	}
	original := newScene(newDice(10))
	var copied, loaded, migrated scene
	plan.Copy(&copied, original)
	saved := plan.Append(nil, original)
	_, err = plan.Migrate(plan.Schema(), saved, &migrated)
	if err := errors.Join(err, plan.Decode(saved, &loaded)); err != nil {
		t.Fatal(err)
	}
	for i, s := range []*scene{&copied, &loaded, &migrated} {
		if plan.Hash(s) != plan.Hash(original) || s.results(1) != original.results(1) {
			t.Errorf("version %d differs from the original", i)
		}
	}
	if flaws := plan.Audit(original, newScene(newDice(10))); len(flaws) > 0 {
		t.Error(flaws)
	}
}

func FuzzLoadedShapesAreRefusedOrUsable(f *testing.F) {
	plan, err := codec.For[scene]()
	if err != nil {
		f.Fatal(err)
	}
	saved, d := plan.Append(nil, newScene(newDice(10))), newDice(12)
	for range 100 {
		damaged := slices.Clone(saved)
		damaged[d.IntN(len(damaged))] ^= 1 << d.IntN(8)
		f.Add(damaged)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		var s scene
		if plan.DecodeWithin(1<<20, data, &s) == nil && len(s.Shapes) >= 4 && !slices.ContainsFunc(s.Shapes, func(s Shape) bool { return s.Check() != nil }) {
			s.results(1)
		}
	})
}

func TestAnIndexFindsWhatAScanDoes(t *testing.T) {
	d := newDice(13)
	var index Index[int32]
	for range trials(1000) {
		index.Set(d.Int32N(100), BoundsAround(d.point(10*one), d.point(one)))
		index.Remove(d.Int32N(300))
		center, radius, motion := d.point(10*one), d.between(0, 5*one), d.point(20*one)
		area := BoundsAround(center, splat(radius))
		var want [3][]int32
		for _, id := range index.AppendIDs(nil) {
			b, _ := index.Get(id)
			box, at := Box(b.half()), At(b.Center())
			_, crossed := Ray{center, center.Add(motion)}.Cast(box, at)
			for k, met := range []bool{b.Overlaps(area), Overlap(box, at, Sphere(radius), At(center)), crossed} {
				if met {
					want[k] = append(want[k], id)
				}
			}
		}
		got := [3][]int32{index.InBounds(nil, area), index.InSphere(nil, center, radius), index.Along(nil, Bounds{center, center}, motion)}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

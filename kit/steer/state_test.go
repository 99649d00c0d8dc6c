package steer_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/geom"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/navmesh"
	"github.com/lockstep/lockstep/kit/steer"
)

// A town is a game's state in miniature: units come and go and take orders of
// every kind, on a grid and on a mesh, while a gate opens and shuts.
type town struct {
	Grid           nav.Grid
	Mesh           navmesh.Mesh
	Gate           navmesh.ObstacleID
	OnGrid, OnMesh steer.Units
}

func newTown(t testing.TB) (*town, *codec.Plan) {
	plan, err := codec.For[town]()
	if err != nil {
		t.Fatal(err)
	}
	w := &town{Grid: *room(t, 30, 20, [4]int{14, 0, 15, 7}, [4]int{14, 11, 15, 16}, [4]int{5, 5, 7, 6})}
	w.Mesh, err = navmesh.BakeGrid(&w.Grid, fixed.One, navmesh.Options{Radius: fixed.Half})
	if err != nil {
		t.Fatal(err)
	}
	return w, plan
}

func (w *town) toggleGate(t testing.TB) {
	from, to := nav.Cell{X: 14, Y: 8}, nav.Cell{X: 15, Y: 10}
	if w.Mesh.RemoveObstacle(w.Gate) {
		w.Grid.Fill(from, to, nav.Open)
		return
	}
	w.Grid.Fill(from, to, nav.Wall)
	gate, err := w.Mesh.AddObstacle(navmesh.Obstacle{Shape: geom.BoxBetween(fixed.V2(14, 8), fixed.V2(16, 11)).Shape()})
	if err != nil {
		t.Fatal(err)
	}
	w.Gate = gate
}

func (w *town) step(t testing.TB, seed uint64) {
	dice := rand.New(rand.NewPCG(seed, 2))
	point := func() fixed.Vec2 { return fixed.V2(dice.IntN(9)*4-1, dice.IntN(6)*4-1) }
	if dice.IntN(60) == 0 {
		w.toggleGate(t)
	}
	for _, units := range []*steer.Units{&w.OnGrid, &w.OnMesh} {
		def := steer.Def{Position: point(), Radius: fixed.Ratio(2+dice.IntN(7), 10), Speed: fixed.FromInt(dice.IntN(8)), Priority: int8(dice.IntN(2))}
		if units.Len() < 50 {
			if _, err := units.Add(def); err != nil {
				t.Fatal(err)
			}
		}
		all := units.AppendAll(nil)
		switch id := all[dice.IntN(len(all))].ID; dice.IntN(16) {
		case 0:
			units.Remove(id)
		case 1:
			units.Hold(id)
		case 2:
			units.Drive(id, point())
		case 3:
			units.Teleport(id, point(), 0)
		case 4:
			units.Move(id, steer.Goal{Position: fixed.Vec2{X: math.MinInt64, Y: fixed.Max}, Height: fixed.Max})
		case 5:
			if err := units.Redefine(id, def); err != nil {
				t.Fatal(err)
			}
		default:
			units.Move(id, steer.To(point()))
		}
	}
	w.OnGrid.Step(&w.Grid, 10)
	w.OnMesh.StepOnMesh(&w.Mesh, navmesh.Filter{}, 20)
}

func TestGoldenTown(t *testing.T) {
	w, _ := newTown(t)
	for tick := range uint64(500) {
		w.step(t, tick)
	}
	plan, err := codec.For[steer.Units]()
	if err != nil {
		t.Fatal(err)
	}
	if onGrid, onMesh := plan.Hash(&w.OnGrid), plan.Hash(&w.OnMesh); onGrid != 0xcf657859451986cf || onMesh != 0xe6377d51d62e840d {
		t.Errorf("on the grid %#x, on the mesh %#x", onGrid, onMesh)
	}
}

func TestARollbackOrALateJoinHasTheSameFuture(t *testing.T) {
	straight, plan := newTown(t)
	rolledBack, _ := newTown(t)
	joiner, _ := newTown(t)
	var snapshot town
	for tick := range uint64(400) {
		straight.step(t, tick)
		plan.Copy(&snapshot, rolledBack)
		rolledBack.step(t, 9000+tick)
		plan.Copy(rolledBack, &snapshot)
		rolledBack.step(t, tick)
		saved := plan.Append(nil, joiner)
		joiner = new(town)
		if err := plan.Decode(saved, joiner); err != nil {
			t.Fatal(err)
		}
		joiner.step(t, tick)
		if want := plan.Rehash(straight); plan.Hash(rolledBack) != want || plan.Hash(joiner) != want {
			t.Fatalf("the peers differ at tick %d", tick)
		}
	}
}

func FuzzLoadedUnitsCanBeStepped(f *testing.F) {
	w, _ := newTown(f)
	plan, err := codec.For[steer.Units]()
	if err != nil {
		f.Fatal(err)
	}
	for tick := range uint64(6) {
		w.step(f, tick)
	}
	f.Add(plan.Append(nil, &w.OnGrid))
	f.Add(plan.Append(nil, &w.OnMesh))
	f.Fuzz(func(t *testing.T, saved []byte) {
		for _, onMesh := range []bool{false, true} {
			var units steer.Units
			if plan.Decode(saved, &units) != nil {
				return
			}
			for range 8 {
				if onMesh {
					units.StepOnMesh(&w.Mesh, navmesh.Filter{}, 20)
				} else {
					units.Step(&w.Grid, 20)
				}
			}
			if err := plan.Decode(plan.Append(nil, &units), new(steer.Units)); err != nil {
				t.Errorf("the stepped units no longer load: %v", err)
			}
		}
	})
}

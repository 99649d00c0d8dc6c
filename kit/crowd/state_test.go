package crowd

import (
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

var plan = must(codec.For[scene]())

func busyScene() *scene {
	s := newScene(7, 24, 2, 60, 1500)
	s.churn(30)
	return s
}

func TestGoldenCrowd(t *testing.T) {
	s := busyScene()
	hash := must(codec.For[Crowd[marks]]()).Hash(&s.Zombies)
	if want := uint64(0xc925a4ec07f23b66); hash != want {
		t.Errorf("hash %#x, want %#x", hash, want)
	}
}

func TestEveryThreadCountGivesTheSameBits(t *testing.T) {
	want := plan.Hash(busyScene())
	for _, threads := range []int{1, 2, 3, 8, 40} {
		useThreads(t, threads)
		if got := plan.Hash(busyScene()); got != want {
			t.Errorf("%d threads give %#x, want %#x", threads, got, want)
		}
	}
}

func TestSavedCrowdHasTheSameFuture(t *testing.T) {
	s := busyScene()
	// The save falls between two steps, with a row added and one removed.
	s.add(fixed.V2(20, 20))
	s.Zombies.Remove(3)
	loaded, rolledBack := new(scene), newScene(8, 24, 2, 60, 1500)
	if err := plan.Decode(plan.Append(nil, s), loaded); err != nil {
		t.Fatal(err)
	}
	rolledBack.run(3)
	rolledBack.Zombies.form.Sorted = s.Zombies.form.Sorted
	rolledBack.Zombies.indexed()
	plan.Copy(rolledBack, s)
	for _, each := range []*scene{s, loaded, rolledBack} {
		each.churn(200)
	}
	if plan.Hash(loaded) != plan.Hash(s) || plan.Hash(rolledBack) != plan.Hash(s) {
		t.Errorf("loaded: %v\nrolled back: %v", plan.Diff(s, loaded, 2), plan.Diff(s, rolledBack, 2))
	}
}

func TestDiffNamesAnAgentByItsID(t *testing.T) {
	a, b := busyScene(), busyScene()
	row, _ := b.Zombies.Find(412)
	b.Zombies.Columns().Health[row]++
	if diff := plan.Diff(a, b, 5); len(diff) != 1 || diff[0].Path != "Zombies.Health[412]" {
		t.Errorf("got %v", diff)
	}
}

func TestLoadingRefusesABrokenCrowd(t *testing.T) {
	for want, spoil := range map[string]func(*form[marks]){
		"column Y has 3 rows":   func(f *form[marks]) { f.Y = f.Y[:3] },
		"column Two has 1 rows": func(f *form[marks]) { f.Data.Two = f.Data.Two[:1] },
		"outside the world":     func(f *form[marks]) { f.X[9] = -1 },
		"out of order":          func(f *form[marks]) { f.Y[0] = 40 << 16 },
		"said to be sorted":     func(f *form[marks]) { f.Sorted++ },
		"count of removed":      func(f *form[marks]) { f.ID[5] = 0 },
		"are not allowed":       func(f *form[marks]) { f.Area.Height = 1 << 30 },
	} {
		s := newScene(7, 24, 2, 60, 100)
		s.run(1)
		spoil(&s.Zombies.form)
		if err := plan.Decode(plan.Append(nil, s), new(scene)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSaveFromBeforeAColumnWasAddedLoads(t *testing.T) {
	type older struct {
		Zombies Crowd[struct{ Health []int32 }]
	}
	s, olderPlan := newScene(1, 8, 1, 0, 0), must(codec.For[older]())
	saved := older{must(New[struct{ Health []int32 }](&s.Grid, Config{}))}
	row := saved.Zombies.Add(fixed.V2(2, 2), fixed.One)
	saved.Zombies.Columns().Health[row] = 77
	if _, err := plan.Migrate(olderPlan.Schema(), olderPlan.Append(nil, &saved), s); err != nil {
		t.Fatal(err)
	}
	s.run(2)
	if m := s.Zombies.Columns(); m.Health[0] != 77 || m.Two[0] != 0 {
		t.Errorf("got %+v", m)
	}
}

func TestCorruptedCrowdKeepsRunning(t *testing.T) {
	for seed := range uint64(300) {
		s := newScene(1, 10, 1, 10, 100)
		s.run(2)
		crowdPlan := must(codec.For[Crowd[marks]]())
		path, again := crowdPlan.Corrupt(&s.Zombies, seed)
		for range 6 {
			s.run(1)
			again(&s.Zombies)
			for range s.Zombies.Within(fixed.V2(5, 5), 9*fixed.One) {
			}
		}
		if s.Zombies.Len() < 90 {
			t.Errorf("corrupting %s left %d of 100 agents", path, s.Zombies.Len())
		}
	}
}

// reloaded returns s as a joiner gets it.
func reloaded(t *testing.T, s *scene) *scene {
	t.Helper()
	loaded := new(scene)
	if err := plan.Decode(plan.Append(nil, s), loaded); err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestZeroCrowdWorksAsANewOne(t *testing.T) {
	made, zero := newScene(1, 20, 1, 0, 0), newScene(1, 20, 1, 0, 0)
	zero.Zombies = Crowd[marks]{}
	zero.Zombies.Step(&nav.Grid{}, 30)
	for _, s := range []*scene{made, zero} {
		s.add(fixed.V2(3, 17))
		s.add(fixed.V2(900, 2))
	}
	zero = reloaded(t, zero)
	for _, s := range []*scene{made, zero} {
		s.Zombies.Step(&s.Grid, 30)
		s.run(20)
	}
	if diff := plan.Diff(made, zero, 2); diff != nil {
		t.Error(diff)
	}
}

func TestCrowdFollowsAGridThatChangesItsSize(t *testing.T) {
	s := newScene(1, 20, 2, 0, 30)
	for _, goal := range []nav.Cell{{X: 33, Y: 5}, {X: 3, Y: 9}} {
		s.Grid = must(nav.NewGrid(goal.X+3, goal.Y+3))
		s.Field.Update(&s.Grid, []nav.Cell{goal}, nav.Unlimited)
		s.run(1)
		s = reloaded(t, s)
		s.run(2500)
		for row := range 30 {
			if at := s.Zombies.Position(row); !at.Within(s.Zombies.Center(goal), 4*fixed.One) {
				t.Fatalf("an agent bound for cell %v is at %v", goal, at)
			}
		}
	}
	s.Grid = must(nav.NewGrid(MaxSide, 1))
	before := slices.Clone(s.Zombies.form.X)
	s.run(5)
	if !slices.Equal(before, s.Zombies.form.X) {
		t.Error("agents moved on a grid that is too wide")
	}
}

func TestAGoneAgentsRowReachesNobodyElse(t *testing.T) {
	z := &newScene(1, 8, 1, 0, 3).Zombies
	z.Remove(1)
	row, ok := z.Find(2)
	z.Remove(row)
	if ok || z.ID(row) != 0 || z.Alive() != 2 {
		t.Errorf("Find gave %d, %v, and %d agents are left", row, ok, z.Alive())
	}
}

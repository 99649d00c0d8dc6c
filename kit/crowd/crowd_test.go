package crowd

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
	"github.com/lockstep/lockstep/kit/rng"
)

// marks has a column of every size that the sort treats differently. Each
// element is derived from its agent's id.
type marks struct {
	One    []uint8
	Two    []int16
	Health []int32
	eight  []uint64
	Three  [][3]uint8
}

type scene struct {
	Grid    nav.Grid
	Field   nav.FlowField
	Zombies Crowd[marks]
	Dice    rng.Stream
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newScene scatters walls and agents, and aims the field at the middle.
func newScene(seed uint64, side, cellSize, walls, agents int) *scene {
	s := &scene{Grid: must(nav.NewGrid(side, side)), Dice: rng.New(seed, "scene")}
	for range walls {
		s.Grid.Set(nav.Cell{X: s.Dice.IntN(side), Y: s.Dice.IntN(side)}, nav.Wall)
	}
	middle := nav.Cell{X: side / 2, Y: side / 2}
	s.Grid.Set(middle, nav.Open)
	s.Field.Update(&s.Grid, []nav.Cell{middle}, nav.Unlimited)
	s.Zombies = must(New[marks](&s.Grid, Config{CellSize: cellSize}))
	for s.Zombies.Len() < agents {
		extent := fixed.FromInt(side * cellSize)
		if at := (fixed.Vec2{X: s.Dice.NumRange(0, extent), Y: s.Dice.NumRange(0, extent)}); s.Grid.Passable(s.Zombies.Cell(at)) {
			s.add(at)
		}
	}
	return s
}

func (s *scene) add(at fixed.Vec2) int {
	row := s.Zombies.Add(at, s.Dice.NumRange(fixed.One, 6*fixed.One))
	id, m := s.Zombies.ID(row), s.Zombies.Columns()
	m.One[row], m.Two[row], m.Health[row], m.eight[row] = uint8(id), int16(id), int32(id), uint64(id)<<32
	m.Three[row] = [3]uint8{1, uint8(id), 3}
	return row
}

func (s *scene) run(ticks int) {
	for range ticks {
		s.Zombies.Follow(&s.Field, 30)
		s.Zombies.Step(&s.Grid, 30)
	}
}

// churn runs ticks in which agents are also removed, added, piled up and thrown.
func (s *scene) churn(ticks int) {
	z := &s.Zombies
	for range ticks {
		z.Follow(&s.Field, 30)
		for range 3 {
			z.Remove(s.Dice.IntN(z.Len()))
			s.add(z.Position(z.Len() / 3))
			z.SetVelocity(s.Dice.IntN(z.Len()), s.Dice.Direction().Scale(80*fixed.One))
		}
		z.Step(&s.Grid, 30)
	}
}

func useThreads(t *testing.T, threads int) {
	procs, rows := runtime.GOMAXPROCS(threads), rowsPerThread
	rowsPerThread = 16
	t.Cleanup(func() {
		runtime.GOMAXPROCS(procs)
		rowsPerThread = rows
	})
}

func TestColumnsStayWithTheirAgents(t *testing.T) {
	s := newScene(1, 30, 1, 100, 1001)
	s.churn(40)
	m, seen := s.Zombies.Columns(), map[ID]bool{}
	for row := range s.Zombies.Len() {
		id := s.Zombies.ID(row)
		if id == 0 || seen[id] {
			t.Fatalf("row %d has id %d, which is removed or repeated", row, id)
		}
		seen[id] = true
		if m.One[row] != uint8(id) || m.Two[row] != int16(id) || m.Health[row] != int32(id) ||
			m.eight[row] != uint64(id)<<32 || m.Three[row] != [3]uint8{1, uint8(id), 3} {
			t.Fatalf("row %d holds another agent's data", row)
		}
		if found, ok := s.Zombies.Find(id); !ok || found != row {
			t.Fatalf("Find(%d) = %d, %v; want row %d", id, found, ok, row)
		}
	}
}

func TestRemovedAgentIsGoneAtOnceAndItsRowIsReusedClean(t *testing.T) {
	s := newScene(1, 8, 1, 0, 10)
	s.run(2)
	z := &s.Zombies
	id := z.ID(4)
	z.Remove(4)
	z.Remove(4)
	if _, ok := z.Find(id); ok || z.Alive() != 9 || z.Len() != 10 {
		t.Fatalf("found %v, %d alive in %d rows", ok, z.Alive(), z.Len())
	}
	if _, ok := z.Find(0); ok {
		t.Error("found the id 0")
	}
	s.run(1)
	row := z.Add(fixed.V2(-5, 1000), fixed.One)
	if z.Len() != 10 || z.ID(row) != 11 || z.Columns().Health[row] != 0 {
		t.Errorf("%d rows; the new one has id %d and health %d", z.Len(), z.ID(row), z.Columns().Health[row])
	}
	if cell := z.Cell(z.Position(row)); cell != (nav.Cell{X: 0, Y: 7}) {
		t.Errorf("an agent added outside the world is in cell %v", cell)
	}
}

func TestEmptyCrowdsStep(t *testing.T) {
	var zero scene
	zero.run(2)
	s := newScene(1, 1, 1, 0, 20)
	s.run(3)
	for row := range s.Zombies.Len() {
		s.Zombies.Remove(row)
	}
	s.run(3)
	if s.Zombies.Len() != 0 {
		t.Errorf("%d rows are left", s.Zombies.Len())
	}
}

func TestWithinMatchesAScanOfAllRows(t *testing.T) {
	s := newScene(2, 20, 2, 30, 900)
	s.churn(5)
	z := &s.Zombies
	s.add(fixed.V2(3, 3))
	z.Remove(17)
	check := func(center fixed.Vec2, radius fixed.Num) {
		var want []int
		for row := range z.Len() {
			if z.ID(row) != 0 && z.Position(row).Within(center, radius) {
				want = append(want, row)
			}
		}
		if got := slices.Collect(z.Within(center, radius)); !slices.Equal(got, want) {
			t.Fatalf("within %v of %v: rows %v, want %v", radius, center, got, want)
		}
	}
	draw := func(from, to int) fixed.Num { return s.Dice.NumRange(fixed.FromInt(from), fixed.FromInt(to)) &^ 0xffff }
	for range 300 {
		check(fixed.Vec2{X: draw(-10, 50), Y: draw(-10, 50)}, draw(0, 12))
	}
	check(z.Position(5), 0)
	check(z.Position(5), -1)
	check(fixed.V2(100_020, 20), fixed.FromInt(100_000))
	check(fixed.V2(-2_000_000_000, 2_000_000_000), fixed.FromInt(2_100_000_000))
	check(fixed.V2(0, 0), fixed.Max)
}

func TestNewRefusesWhatItCannotHold(t *testing.T) {
	small, large := must(nav.NewGrid(4, 4)), must(nav.NewGrid(3000, 1))
	for want, err := range map[string]error{
		"cell size 3":      second(New[marks](&small, Config{CellSize: 3})),
		"3000 × 1 cells":   second(New[marks](&large, Config{CellSize: 2})),
		"0 × 0 cells":      second(New[marks](&nav.Grid{}, Config{})),
		"is not a struct":  second(New[[]int](&small, Config{})),
		"column Name":      second(New[struct{ Name []string }](&small, Config{})),
		"column Count":     second(New[struct{ Count int }](&small, Config{})),
		"column Inventory": second(New[struct{ Inventory []struct{ Items [2][]int } }](&small, Config{})),
		"as scratch": second(New[struct {
			Seen []bool `lockstep:"-"`
		}](&small, Config{})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestStepNamesAColumnThatTheGameShortened(t *testing.T) {
	s := newScene(1, 8, 1, 0, 10)
	s.Zombies.Columns().Two = nil
	defer func() {
		if err, _ := recover().(error); err == nil || !strings.Contains(err.Error(), "column Two has 0 rows") {
			t.Errorf("recovered %v", err)
		}
	}()
	s.run(1)
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	s := newScene(1, 40, 1, 50, 2000)
	found := 0
	tick := func() {
		s.churn(1)
		for range s.Zombies.Within(fixed.V2(20, 20), 3*fixed.One) {
			found++
		}
	}
	tick()
	tick()
	if allocations := testing.AllocsPerRun(20, tick); allocations != 0 || found == 0 {
		t.Errorf("%v allocations a tick, %d agents found", allocations, found)
	}
}

func BenchmarkTick(b *testing.B) {
	s := newScene(1, 160, 2, 300, 100_000)
	s.run(100)
	for b.Loop() {
		s.run(1)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*s.Zombies.Len()), "ns/agent")
}

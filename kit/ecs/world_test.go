package ecs

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/kit/rng"
)

type parts struct {
	Health Column[int32]
	Cargo  Column[[]int16]
	Tags   struct{ Asleep [2]Column[struct{}] }
}

func filled(count int) (*World[parts], *parts) {
	w := new(World[parts])
	for i := range int32(count) {
		w.Columns().Health.Set(w.Spawn(), i)
	}
	return w, w.Columns()
}

func expect(t *testing.T, what string, got, want any) {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Helper()
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func expectPanic(t *testing.T, want string, run func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("panic %q, want %q", got, want)
		}
	}()
	run()
}

func TestAnIDGoesStaleWhenItsRowIsReused(t *testing.T) {
	w, c := filled(3)
	old := w.ID(1)
	w.Despawn(2)
	w.Despawn(1)
	w.Despawn(1)
	c.Health.Set(1, 99) // through the dead entity's row
	row := w.Spawn()
	expect(t, "the lowest free row", w.ID(row), "1v2")
	expect(t, "inherited a component", c.Health.Has(row), false)
	expect(t, "entities", w.Len(), 2)
	for _, id := range []ID{old, 0, 1, 1<<32 | 2, 1<<32 | 1<<31, ^ID(0)} {
		row, ok := w.Find(id)
		expect(t, id.String(), []any{row, ok, c.Health.Has(row), c.Health.Get(row), c.Health.Edit(row)}, "[-1 false false 0 <nil>]")
	}
}

func TestAGenerationSkipsZeroWhenItWraps(t *testing.T) {
	w, _ := filled(1)
	w.contents.Entities.Write().Generations[0] = 1<<32 - 1
	w.Despawn(0)
	expect(t, "id", w.ID(w.Spawn()), "0v1")
}

func TestPointersSurviveSpawningInALoop(t *testing.T) {
	w, c := filled(64)
	health := c.Health.Write()
	for row := range w.Query(&c.Health).All() {
		own := c.Health.Edit(row)
		for range 10 {
			child := w.Spawn()
			c.Health.Set(child, 6)
			*c.Health.Edit(child)++
		}
		*own += 1000
		health[row] += 1000
	}
	expect(t, "entities", w.Query(&c.Health).Count(), 704)
	expect(t, "first, last parent and last child", []int32{c.Health.Get(0), c.Health.Get(63), c.Health.Get(703)}, "[2000 2063 7]")
}

func TestWithoutAccumulatesAndLeavingALoopEndsIt(t *testing.T) {
	w, c := filled(4)
	c.Tags.Asleep[0].Set(0, struct{}{})
	c.Tags.Asleep[1].Set(2, struct{}{})
	awake := w.Query().Without(&c.Tags.Asleep[0]).Without(&c.Tags.Asleep[1])
	expect(t, "awake", slices.Collect(awake.All()), "[1 3]")
	for row := range awake.All() {
		w.Despawn(row)
		break
	}
	expect(t, "the freed row", w.Spawn(), 1)
}

// model is the specification of a world, in maps.
type model struct {
	*testing.T
	world  *World[parts]
	dice   rng.Stream
	live   map[Row]bool
	health map[Row]int32
	held   map[Row]bool
	loops  []map[Row]bool
}

func (m *model) act() {
	c, row := m.world.Columns(), Row(m.dice.IntN(len(m.live)+5))
	switch action := m.dice.IntN(100); {
	case action < 35:
		for row = 0; m.live[row] || m.held[row]; row++ {
		}
		expect(m.T, "spawned row", m.world.Spawn(), row)
		m.live[row], m.held[row] = true, len(m.loops) > 0
	case !m.live[row]:
	case action < 50:
		m.world.Despawn(row)
		delete(m.live, row)
		m.held[row] = len(m.loops) > 0
		m.drop(row)
	case action < 60:
		m.world.Remove(row, &c.Health)
		m.drop(row)
	case action < 97:
		m.health[row] = int32(action)
		c.Health.Set(row, int32(action))
	case len(m.loops) < 2:
		m.loop()
	}
	value, has := m.health[row]
	expect(m.T, "row", []any{c.Health.Get(row), c.Health.Has(row), m.world.Len()}, []any{value, has, len(m.live)})
}

func (m *model) drop(row Row) {
	delete(m.health, row)
	for _, selected := range m.loops {
		delete(selected, row)
	}
}

func (m *model) loop() {
	selected := map[Row]bool{}
	for row := range m.health {
		if !m.held[row] {
			selected[row] = true
		}
	}
	m.loops = append(m.loops, selected)
	for row := range m.world.Query(&m.world.Columns().Health).All() {
		expect(m.T, "next row", row, slices.Min(slices.Collect(maps.Keys(selected))))
		delete(selected, row)
		m.act()
	}
	expect(m.T, "rows left out", len(selected), 0)
	m.loops = m.loops[:len(m.loops)-1]
	if len(m.loops) == 0 {
		clear(m.held)
	}
}

func TestRandomChangesInNestedLoopsMatchTheModel(t *testing.T) {
	for seed := range uint64(12) {
		m := model{t, new(World[parts]), rng.New(seed, ""), map[Row]bool{}, map[Row]int32{}, map[Row]bool{}, nil}
		for len(m.live) < 300 {
			m.act()
		}
		expect(t, "validation", m.world.StateLoaded(), nil)
	}
}

func TestAFieldThatIsNoColumnIsNamed(t *testing.T) {
	type withSlice struct{ Extra []Column[int] }
	type withHidden struct{ health Column[int] }
	expectPanic(t, "withSlice.Extra is a []ecs.Column[int]", func() { new(World[withSlice]).Spawn() })
	expectPanic(t, "withHidden.health is not exported", func() {
		var w World[withHidden]
		w.Query(&w.Columns().health)
	})
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	w, c := filled(1000)
	allocations := testing.AllocsPerRun(10, func() {
		for row := range w.Query(&c.Health).Without(&c.Cargo).All() {
			if row%100 == 0 {
				w.Despawn(row)
				c.Health.Set(w.Spawn(), 1)
			}
		}
	})
	expect(t, "allocations", allocations, 0)
}

package ecs

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/rng"
)

type hauler struct{ Cargo []int16 }

func (h hauler) Apply(c *parts, row Row) {
	c.Health.Set(row, 20)
	c.Cargo.Set(row, h.Cargo)
}

type game struct {
	Things    World[parts]
	Templates Templates[hauler]
	Dice      rng.Stream
	Tick      uint64
}

var plan = mustPlan[game]()

func newGame(t *testing.T) *game {
	g := &game{Dice: rng.New(5, "ecs")}
	expect(t, "Register", g.Templates.Register("hauler", hauler{[]int16{1, 2}}), nil)
	return g
}

// play uses every way of changing a world, with a parallel loop on threads.
func (g *game) play(ticks, threads int) uint64 {
	w, c := &g.Things, g.Things.Columns()
	for range ticks {
		g.Tick++
		for range g.Dice.IntN(200) {
			_, _ = Instantiate(w, &g.Templates, "hauler")
		}
		health, wear := c.Health.Write(), rng.NewKey(5, "wear")
		dead := Collect(nil, w.Query(&c.Health), threads, func(row Row) (Row, bool) {
			dice := wear.At(g.Tick, uint64(w.ID(row)))
			health[row] -= int32(dice.IntN(4))
			return row, health[row] <= 0
		})
		for _, row := range dead {
			w.Despawn(row)
			g.Dice = rng.New(g.Dice.Uint64()+uint64(row), "") // so that their order counts
		}
		for row := range w.Query(&c.Cargo).Without(&c.Tags.Asleep[1]).All() {
			switch g.Dice.IntN(20) {
			case 0:
				c.Health.Set(w.Spawn(), 5)
			case 1:
				w.Remove(row, &c.Cargo)
			case 2:
				c.Tags.Asleep[1].Set(row, struct{}{})
			case 3:
				(*c.Cargo.Edit(row))[0]++
			}
		}
	}
	return plan.Hash(g)
}

func TestGoldenWorldAtEveryThreadCount(t *testing.T) {
	for _, threads := range []int{1, 2, 7, 0} {
		expect(t, "hash", newGame(t).play(40, threads), uint64(7637818962134647375))
	}
}

func TestARollbackAndAFreshProcessHaveTheSameFuture(t *testing.T) {
	steady, guessing := newGame(t), newGame(t)
	var snapshot, joiner game
	for round := range 12 {
		plan.Copy(&snapshot, guessing)
		for range 100 * round { // a wrong guess spawns entities, and grows the world
			guessing.Things.Spawn()
		}
		guessing.play(2, 1)
		plan.Copy(guessing, &snapshot)
		expect(t, "Decode", plan.Decode(plan.Append(nil, steady), &joiner), nil)

		want := steady.play(3, 1)
		expect(t, "after a rollback", guessing.play(3, 1), want)
		expect(t, "after joining", joiner.play(3, 1), want)
		expect(t, "with nothing remembered", plan.Rehash(guessing), want)
	}
}

func TestRestoringRecoversFromAPanicInALoop(t *testing.T) {
	g := newGame(t)
	g.play(3, 1)
	var snapshot game
	plan.Copy(&snapshot, g)
	expectPanic(t, "bug", func() {
		for range g.Things.Query().All() {
			for range 1000 {
				g.Things.Columns().Health.Set(g.Things.Spawn(), 1)
			}
			panic("bug")
		}
	})
	plan.Copy(g, &snapshot)
	expect(t, "hash", g.play(10, 1), snapshot.play(10, 1))
}

func TestADifferenceNamesItsColumnAndRow(t *testing.T) {
	var a, b game
	for range 500 {
		a.Things.Columns().Health.Set(a.Things.Spawn(), 1)
	}
	plan.Copy(&b, &a)
	b.Things.Columns().Health.Set(412, 2)
	differences := plan.Diff(&a, &b, 10)
	expect(t, "differences", len(differences), 1)
	expect(t, "path", differences[0].Path, "Things.Health[412]")
}

func TestAnOldSaveGainsANewColumn(t *testing.T) {
	type oldParts struct{ Health Column[int32] }
	var old struct{ Things World[oldParts] }
	old.Things.Columns().Health.Set(old.Things.Spawn(), 7)
	oldPlan, err := codec.For[struct{ Things World[oldParts] }]()
	expect(t, "For", err, nil)

	var g game
	_, err = plan.Migrate(oldPlan.Schema(), oldPlan.Append(nil, &old), &g)
	expect(t, "Migrate", err, nil)
	c := g.Things.Columns()
	c.Cargo.Set(0, []int16{3})
	expect(t, "rows with both", slices.Collect(g.Things.Query(&c.Health, &c.Cargo).All()), "[0]")
	expect(t, "health", c.Health.Get(0), 7)
}

func TestLoadingRefusesAnImpossibleWorld(t *testing.T) {
	for want, damage := range map[string]func(*game, *slots, *cells[int32]){
		"63 values":           func(_ *game, _ *slots, c *cells[int32]) { c.Values = c.Values[1:] },
		"128 rows in a world": func(_ *game, _ *slots, c *cells[int32]) { *c = cells[int32]{make(bitset, 2), make([]int32, 128)} },
		"has 64 rows":         func(_ *game, s *slots, _ *cells[int32]) { s.Live = nil },
		"counts 9":            func(_ *game, s *slots, _ *cells[int32]) { s.Count = 9 },
		"row -1":              func(_ *game, s *slots, _ *cells[int32]) { s.Cursor = -1 },
		"below the cursor":    func(_ *game, s *slots, _ *cells[int32]) { s.Cursor = 5 },
		"no generation":       func(_ *game, s *slots, _ *cells[int32]) { s.Generations[0] = 0 },
		"out of order":        func(g *game, _ *slots, _ *cells[int32]) { (*g.Templates.entries.Write())[0].Key = "" },
	} {
		g := newGame(t)
		g.Things.Spawn()
		damage(g, g.Things.contents.Entities.Write(), g.Things.Columns().Health.cells.Write())
		if err := plan.Decode(plan.Append(nil, g), new(game)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func FuzzALoadedWorldCanBePlayed(f *testing.F) {
	var seed World[parts]
	seed.Columns().Health.Set(seed.Spawn(), 1)
	worldPlan := mustPlan[World[parts]]()
	f.Add(worldPlan.Append(nil, &seed))
	f.Fuzz(func(t *testing.T, data []byte) {
		g := newGame(t)
		if worldPlan.Decode(data, &g.Things) != nil {
			return
		}
		for row := range g.Things.Query(&g.Things.Columns().Cargo).All() {
			g.Things.Despawn(row)
		}
		g.play(2, 1)
		expect(t, "validation", g.Things.StateLoaded(), nil)
	})
}

func TestParallelRefusesChangesOfStructureAndPassesPanicsOn(t *testing.T) {
	for _, threads := range []int{1, 4} {
		w, c := filled(2000)
		expectPanic(t, "Spawn in a parallel loop", func() { w.Query().Parallel(threads, func(Row) { w.Spawn() }) })
		expectPanic(t, "Despawn in a parallel loop", func() { w.Query().Parallel(threads, w.Despawn) })

		health := c.Health.Write()
		w.Query().Parallel(threads, func(row Row) { health[row] += int32(w.Query().Count()) })
		for row := range w.Query().All() {
			expect(t, "visited once", health[row], row+2000)
		}
		expect(t, "usable afterwards", w.Spawn(), 2000)
		expect(t, "appended", Collect([]Row{-1}, w.Query(), threads, func(row Row) (Row, bool) { return row, row%999 == 0 }), "[-1 0 999 1998]")
	}
}

func TestTheFingerprintDependsOnContentAndNotOnOrder(t *testing.T) {
	fingerprint := func(load int16, keys ...string) uint64 {
		var templates Templates[hauler]
		for _, key := range keys {
			expect(t, "Register", templates.Register(key, hauler{[]int16{load}}), nil)
		}
		return templates.Fingerprint()
	}
	base := fingerprint(1, "a", "b")
	expect(t, "reordered", fingerprint(1, "b", "a"), base)
	expect(t, "changed", slices.Contains([]uint64{fingerprint(2, "a", "b"), fingerprint(1, "a", "c"), fingerprint(1, "a")}, base), false)
}

func TestTemplatesShareNoMemoryAndRefuseBadKeys(t *testing.T) {
	g := newGame(t)
	cargo := []int16{5}
	expect(t, "Register", g.Templates.Register("barge", hauler{cargo}), nil)
	cargo[0]++
	row, _ := Instantiate(&g.Things, &g.Templates, "barge")
	(*g.Things.Columns().Cargo.Edit(row))[0]++
	template, _ := g.Templates.Get("barge")
	expect(t, "template", template.Cargo, "[5]")

	expect(t, "taken", g.Templates.Register("barge", hauler{}), `ecs: template "barge" is already registered; unregister it first`)
	expect(t, "ErrRegistered", errors.Is(g.Templates.Register("barge", hauler{}), ErrRegistered), true)
	row, err := Instantiate(&g.Things, &g.Templates, "raft")
	expect(t, "ErrNotFound", errors.Is(err, ErrNotFound), true)
	g.Things.Columns().Cargo.Set(row, cargo)
	expect(t, "set in no row", g.Things.Columns().Cargo.Has(row), false)
	expect(t, "empty", g.Templates.Register("", hauler{}), "ecs: a template needs a key")
	expect(t, "not data", new(Templates[struct{ Think func() }]).Register("a", struct{ Think func() }{}) != nil, true)

	var removed []string
	for key := range g.Templates.Keys() {
		expect(t, "Unregister", []bool{g.Templates.Unregister(key), g.Templates.Unregister(key)}, "[true false]")
		removed = append(removed, key)
	}
	expect(t, "keys", removed, "[barge hauler]")
}

func mustPlan[T any]() *codec.Plan {
	plan, err := codec.For[T]()
	if err != nil {
		panic(err)
	}
	return plan
}

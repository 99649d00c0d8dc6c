package sight

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

const width, height, teams = 29, 23, 3

func newFog(t testing.TB) (*Fog, *codec.Plan) {
	fog, err := New(width, height, teams)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := codec.For[Fog]()
	if err != nil {
		t.Fatal(err)
	}
	return &fog, plan
}

// stir changes some terrain and some viewers, and updates.
func stir(t testing.TB, fog *Fog, seed uint64) {
	dice := rand.New(rand.NewPCG(seed, 8))
	cell := func() nav.Cell { return nav.Cell{X: dice.IntN(width+2) - 1, Y: dice.IntN(height+2) - 1} }
	if corner := cell(); dice.IntN(3) > 0 {
		far := nav.Cell{X: corner.X + dice.IntN(5), Y: corner.Y + dice.IntN(5)}
		fog.Fill(corner, far, Terrain{Level: uint8(dice.IntN(6) / 4)})
		for range 3 {
			corner = cell()
			fog.Fill(corner, corner, Terrain{Level: uint8(dice.IntN(5) / 4), Wall: true})
		}
	}
	fog.Remove(dice.Uint64N(12))
	viewer := Viewer{dice.IntN(teams), cell(), fixed.Ratio(dice.IntN(60), 3), uint8(dice.IntN(4) / 3), dice.IntN(12) == 0}
	if err := fog.Set(dice.Uint64N(6), viewer); err != nil {
		t.Fatal(err)
	}
	fog.Update()
}

// plainlySeen is the specification: one line of sight for each cell.
func plainlySeen(fog *Fog, v Viewer, seen map[nav.Cell]bool) {
	if !fog.form.contains(v.Cell) {
		return
	}
	eye := fog.Terrain(v.Cell).Level + v.Lift
	grid, _ := nav.NewGrid(width, height)
	for i := range width * height {
		cell := nav.Cell{X: i % width, Y: i / width}
		if t := fog.Terrain(cell); (t.Wall || t.Level > eye) && !v.Flying && cell != v.Cell {
			grid.Set(cell, nav.Wall)
		}
	}
	for i := range width * height {
		cell := nav.Cell{X: i % width, Y: i / width}
		if !cell.Center().Within(v.Cell.Center(), v.Radius) {
			continue
		}
		sees := grid.LineOfSight(v.Cell, cell)
		if t := fog.Terrain(cell); t.Wall && t.Level <= eye {
			x, y := cell.X+min(max(v.Cell.X-cell.X, -1), 1), cell.Y+min(max(v.Cell.Y-cell.Y, -1), 1)
			for _, before := range []nav.Cell{{X: x, Y: y}, {X: x, Y: cell.Y}, {X: cell.X, Y: y}} {
				sees = sees || grid.LineOfSight(v.Cell, before)
			}
		}
		seen[cell] = seen[cell] || sees
	}
}

func TestEachTeamSeesExactlyWhatItsLinesOfSightReach(t *testing.T) {
	for game := range uint64(4) {
		fog, _ := newFog(t)
		var explored [teams][width * height]bool
		for tick := range uint64(150) {
			stir(t, fog, 1000*game+tick)
			for team := range teams {
				seen := map[nav.Cell]bool{}
				for _, viewer := range fog.form.Viewers.Read().Viewers {
					if viewer.Team == team {
						plainlySeen(fog, viewer, seen)
					}
				}
				for i, got := range fog.AppendCells(nil, team) {
					cell, want := nav.Cell{X: i % width, Y: i / width}, Hidden
					if seen[cell] {
						want, explored[team][i] = Visible, true
					} else if explored[team][i] {
						want = Explored
					}
					if got != want || fog.At(team, cell) != want {
						t.Fatalf("tick %d: %v is %v to team %d, want %v; viewers %+v", tick, cell, got, team, want, fog.form.Viewers.Read())
					}
				}
			}
		}
	}
}

func TestGoldenFogWithRollbacksAndLateJoins(t *testing.T) {
	straight, plan := newFog(t)
	rolledBack, _ := newFog(t)
	joiner, _ := newFog(t)
	var snapshot Fog
	for tick := range uint64(200) {
		stir(t, straight, tick)
		plan.Copy(&snapshot, rolledBack)
		stir(t, rolledBack, 5000+tick)
		plan.Copy(rolledBack, &snapshot)
		stir(t, rolledBack, tick)
		saved := plan.Append(nil, joiner)
		joiner = new(Fog)
		if err := plan.Decode(saved, joiner); err != nil {
			t.Fatal(err)
		}
		stir(t, joiner, tick)
		if want := plan.Rehash(straight); plan.Hash(rolledBack) != want || plan.Hash(joiner) != want {
			t.Fatalf("the peers differ at tick %d", tick)
		}
	}
	if hash := plan.Hash(straight); hash != 0xd24c425dcfa5efc0 {
		t.Errorf("hash %#x", hash)
	}
}

func TestOnlyTheViewersThatAChangeConcernsAreCastAgain(t *testing.T) {
	fog, plan := newFog(t)
	place := func(id uint64, x int) {
		if err := fog.Set(id, Viewer{Cell: nav.Cell{X: x, Y: 5}, Radius: 3 * fixed.One}); err != nil {
			t.Fatal(err)
		}
	}
	requireCasts := func(after string, want uint32) {
		before := fog.cache.caster.stamp
		fog.Update()
		if casts := fog.cache.caster.stamp - before; casts != want {
			t.Errorf("%d casts after %s, want %d", casts, after, want)
		}
	}
	for id := range 3 {
		place(uint64(id), 10*id)
	}
	requireCasts("adding", 3)
	var snapshot Fog
	plan.Copy(&snapshot, fog)
	place(0, 0)
	place(1, 11)
	requireCasts("one move", 1)
	plan.Copy(fog, &snapshot)
	requireCasts("a rollback", 1)
	fog.Fill(nav.Cell{X: 21, Y: 5}, nav.Cell{X: 21, Y: 5}, Terrain{Wall: true})
	requireCasts("a new wall", 1)
	x := 0
	if allocations := testing.AllocsPerRun(20, func() {
		x = 1 - x
		place(1, 10+x)
		fog.Update()
	}); allocations != 0 {
		t.Errorf("%v allocations for a move", allocations)
	}
}

func TestWallsAndLevelsAreSetApartAndExploredGroundCanBeEdited(t *testing.T) {
	fog, _ := newFog(t)
	grid, _ := nav.NewGrid(width, height)
	corner, levels := nav.Cell{}, make([]uint8, width*height)
	grid.Set(corner, nav.Wall)
	levels[0] = 9
	if fog.SetLevels(levels) != nil || fog.SetWalls(&grid) != nil || fog.Terrain(corner) != (Terrain{9, true}) {
		t.Errorf("the corner is %+v", fog.Terrain(corner))
	}
	fog.Explore(1, nav.Cell{X: math.MinInt, Y: math.MinInt}, nav.Cell{X: math.MaxInt, Y: math.MaxInt})
	if fog.At(1, corner) != Explored || fog.At(0, corner) != Hidden {
		t.Error("exploring did not reach just one team")
	}
	fog.Forget(1)
	if fog.At(1, corner) != Hidden {
		t.Error("the corner was not forgotten")
	}
}

func TestMisuseIsRefusedByName(t *testing.T) {
	fog, _ := newFog(t)
	_, side := New(0, 5, 1)
	_, large := New(nav.MaxSide, nav.MaxSide, 9)
	for want, err := range map[string]error{
		"each side": side, "larger cells": large, "team 3": fog.Set(1, Viewer{Team: teams}), "radius": fog.Set(1, Viewer{Radius: -1}),
		"levels": fog.SetLevels(nil), "the grid has": fog.SetWalls(new(nav.Grid)), "0 teams": new(Fog).Set(1, Viewer{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	new(Fog).Update()
	if fog.Visible(-1, nav.Cell{}) || fog.Visible(0, nav.Cell{X: width}) || len(fog.AppendCells(nil, teams)) != width*height {
		t.Error("a team or a cell that does not exist gave an answer")
	}
}

func FuzzALoadedFogCanBeUpdated(f *testing.F) {
	fog, plan := newFog(f)
	stir(f, fog, 1)
	f.Add(plan.Append(nil, fog))
	f.Fuzz(func(_ *testing.T, saved []byte) {
		var loaded Fog
		if plan.Decode(saved, &loaded) == nil {
			loaded.Update()
			loaded.AppendCells(nil, 0)
		}
	})
}

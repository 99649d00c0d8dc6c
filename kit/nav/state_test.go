package nav

import (
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
)

// A hunt is a game's state in miniature: a quarry walks by A*, a field follows
// it, and walls come and go.
type hunt struct {
	Grid   Grid
	Field  FlowField
	Finder Finder
	Quarry Cell
	Route  []Cell
	Tick   uint64
}

func newHunt(t testing.TB) (*hunt, *codec.Plan) {
	t.Helper()
	plan, err := codec.For[hunt]()
	if err != nil {
		t.Fatal(err)
	}
	h := &hunt{Grid: *randomGrid(rand.New(rand.NewPCG(7, 7)), 40, 30, true), Quarry: Cell{20, 15}}
	h.Grid.Fill(Cell{10, 10}, Cell{30, 20}, Open)
	return h, plan
}

func (h *hunt) step() {
	h.Tick++
	dice := rand.New(rand.NewPCG(h.Tick/8, 0))
	h.Route, _ = h.Finder.AppendPathToward(h.Route[:0], &h.Grid, h.Quarry, randomCell(dice, &h.Grid), 300)
	if len(h.Route) > 1 {
		h.Quarry = h.Route[1]
	}
	h.Route = h.Grid.Smooth(h.Route)
	if wall := randomCell(dice, &h.Grid); wall != h.Quarry {
		h.Grid.Set(wall, Wall)
	}
	h.Field.Update(&h.Grid, []Cell{h.Quarry, {12, 12}}, 90)
}

func TestGoldenRoutes(t *testing.T) {
	h, plan := newHunt(t)
	var results uint32
	for range 200 {
		h.step()
		var tick []byte
		for _, way := range h.Field.Directions() {
			tick = append(tick, byte(way))
		}
		for _, cell := range h.Route {
			tick = append(tick, byte(cell.X), byte(cell.Y), byte(Length(h.Route)))
		}
		results = crc32.Update(results, crc32.IEEETable, tick)
	}
	const wantResults, wantSaved = 0xa3dc656, 0x1399f77c
	if saved := crc32.ChecksumIEEE(plan.Append(nil, h)); results != wantResults || saved != wantSaved {
		t.Errorf("results %#x and saved state %#x, want %#x and %#x", results, saved, uint32(wantResults), uint32(wantSaved))
	}
}

func TestAHalfBuiltFieldHasTheSameFutureAfterALoadOrARollback(t *testing.T) {
	straight, plan := newHunt(t)
	rolledBack, _ := newHunt(t)
	joiner, _ := newHunt(t)
	var snapshot hunt
	for tick := range 200 {
		straight.step()
		plan.Copy(&snapshot, rolledBack)
		rolledBack.Quarry = Cell{11, 19}
		rolledBack.Grid.Set(Cell{15, 15}, 9)
		rolledBack.step()
		plan.Copy(rolledBack, &snapshot)
		rolledBack.step()
		saved := plan.Append(nil, joiner)
		joiner = new(hunt)
		if err := plan.Decode(saved, joiner); err != nil {
			t.Fatal(err)
		}
		joiner.step()
		if want := plan.Rehash(straight); plan.Hash(rolledBack) != want || plan.Hash(joiner) != want {
			t.Fatalf("the peers differ at tick %d", tick)
		}
	}
}

func TestAskingForAPathLeavesTheStateUntouched(t *testing.T) {
	h, plan := newHunt(t)
	h.step()
	before := plan.Rehash(h)
	path, found := h.Finder.AppendPath(nil, &h.Grid, Cell{11, 11}, Cell{29, 19})
	h.Field.AppendPath(h.Grid.Smooth(path), h.Quarry)
	if !found || plan.Rehash(h) != before {
		t.Errorf("found is %v, or the state changed", found)
	}
}

func TestLoadingRefusesAnInconsistentGridOrField(t *testing.T) {
	for name, damage := range map[string]func(*hunt){
		"grid size":    func(h *hunt) { h.Grid.form.Width++ },
		"grid cell":    func(h *hunt) { (*h.Grid.form.Costs.Write())[0]++ },
		"field size":   func(h *hunt) { h.Field.form.Write().Height-- },
		"direction":    func(h *hunt) { h.Field.form.Write().Directions[0] = Goal + 1 },
		"queued cell":  func(h *hunt) { h.Field.form.Write().Far.Queue[0].X = 40 },
		"heaped cell":  func(h *hunt) { h.Field.form.Write().Far.Heap.push(ripple(visit{Y: 30}, 1)) },
		"queue cursor": func(h *hunt) { h.Field.form.Write().Far.Diagonal = -1 },
		"sweep cursor": func(h *hunt) { h.Field.form.Write().Swept = 1000 },
		"bitset":       func(h *hunt) { h.Field.form.Write().Fresh = nil },
	} {
		h, plan := newHunt(t)
		h.step()
		damage(h)
		if plan.Decode(plan.Append(nil, h), new(hunt)) == nil {
			t.Errorf("a wrong %s was loaded", name)
		}
	}
}

func FuzzLoadedStateCanBeStepped(f *testing.F) {
	h, plan := newHunt(f)
	h.step()
	f.Add(plan.Append(nil, h))
	f.Fuzz(func(t *testing.T, data []byte) {
		var loaded hunt
		if plan.Decode(data, &loaded) != nil || loaded.Grid.Width() == 0 {
			return
		}
		for range 20 {
			loaded.step()
		}
		if err := loaded.Field.StateLoaded(); err != nil {
			t.Error(err)
		}
	})
}

// BenchmarkSaveAndHash is what a field adds to a tick's snapshot and hash while it is being rebuilt.
func BenchmarkSaveAndHash(b *testing.B) {
	h, plan := newHunt(b)
	h.Grid, _ = NewGrid(1024, 1024)
	h.Field.Update(&h.Grid, []Cell{{500, 500}}, 500_000)
	var snapshot hunt
	for b.Loop() {
		h.Field.Update(&h.Grid, []Cell{{500, 500}}, 0)
		plan.Hash(h)
		plan.Copy(&snapshot, h)
	}
}

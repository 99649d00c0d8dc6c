package kit

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/nav"
)

// A level is a foreign state with one slot, and the container beyond it.
type level struct {
	slot uint64
	Grid nav.Grid
}

func openLevel(writable bool, l *level) *Scope {
	s := &Scope{Containers: []Container{{Slot: 0, Field: 1}}}
	s.Open(l, writable)
	return s
}

func call[A, R any](s *Scope, name string, args []A, results []R) error {
	functions := Load().Functions
	f := functions[slices.IndexFunc(functions, func(f *Function) bool { return f.String() == name })]
	if unsafe.Sizeof(args[0]) != f.Args.Size || results != nil && unsafe.Sizeof(results[0]) != f.Results.Size {
		panic("the test's structs do not fit " + name)
	}
	return s.Call(f.ID, unsafe.Pointer(&args[0]), unsafe.Pointer(unsafe.SliceData(results)), len(args))
}

type setArgs struct {
	grid uint64
	cell nav.Cell
	cost uint8
}

var noResults []struct{}

func TestAnAssignedObjectJoinsTheStateAndABatchChangesIt(t *testing.T) {
	l, made := new(level), make([]uint64, 1)
	s := openLevel(true, l)
	if err := call(s, "nav.NewGrid", [][2]int64{{4, 3}}, made); err != nil {
		t.Fatal(err)
	}
	l.slot = made[0]
	if err := errors.Join(call(s, "nav.Grid.Set", []setArgs{{l.slot, nav.Cell{X: 1}, 7}, {l.slot, nav.Cell{Y: 2}, 9}}, noResults), s.Adopt()); err != nil {
		t.Fatal(err)
	}
	s.Open(l, false)
	costs := make([]list, 1)
	if err := call(s, "nav.Grid.Costs", []uint64{l.slot}, costs); err != nil {
		t.Fatal(err)
	}
	if got := unsafe.Slice((*uint8)(costs[0].items), costs[0].count); !slices.Equal(got, []uint8{1, 7, 1, 1, 1, 1, 1, 1, 9, 1, 1, 1}) || l.slot != 1 {
		t.Error(got, l.slot)
	}
	if err := call(s, "nav.Grid.Set", []setArgs{{grid: l.slot}}, noResults); !errors.Is(err, ErrReadOnly) {
		t.Error(err)
	}
	if err := call(s, "nav.Grid.Costs", made, costs); err == nil || !strings.Contains(err.Error(), "nor made in this request") {
		t.Error(err)
	}
}

func TestAMistakeIsAnErrorThatNamesTheFunction(t *testing.T) {
	s := openLevel(true, new(level))
	for want, err := range map[string]error{
		"physics.World.Step: the object is a nav.Grid": call(s, "physics.World.Step", [][2]uint64{{1, 60}}, noResults),
		"nav.NewGrid, in call 1 of the batch":          call(s, "nav.NewGrid", [][2]int64{{1, 1}, {-1, 1}}, noResults),
		"geom.Polygon: a list is null":                 call(s, "geom.Polygon", []list{{nil, 3}}, noResults),
		"no kit function":                              s.Call(1, nil, nil, 1),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestResultsAreAppendedToNoListOfTheHosts(t *testing.T) {
	grid, _ := nav.NewGrid(8, 8)
	l, finder := &level{Grid: grid}, make([]uint64, 1)
	s := openLevel(false, l)
	if err := call(s, "nav.EmptyFinder", []struct{}{{}}, finder); err != nil {
		t.Fatal(err)
	}
	type results struct {
		path list
		ok   bool
	}
	found := make([]results, 1)
	if err := call(s, "nav.Finder.AppendPath", [][6]uint64{{finder[0], l.slot, 0, 0, 5, 0}}, found); err != nil {
		t.Fatal(err)
	}
	if path := unsafe.Slice((*nav.Cell)(found[0].path.items), found[0].path.count); !found[0].ok || nav.Length(path) != 5*fixed.One {
		t.Error(path)
	}
}

// Columns is for a Go game's own types. The rest take or give a callback, and other functions do their work.
func TestOnlyFunctionsWithCallbacksAreLeftOut(t *testing.T) {
	want := []string{"crowd.Crowd.Columns", "geom.Index.All", "geom.Index.NearestFunc", "level3d.Level.Select", "nav.Editor.Flush"}
	if got := Load().Skipped; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

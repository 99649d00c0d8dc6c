package nav

import (
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func sameGrid(a, b *Grid) bool {
	return a.Width() == b.Width() && a.Height() == b.Height() &&
		slices.Equal(a.Costs(), b.Costs()) && a.Checksum() == b.Checksum()
}

func TestEditsAreClippedAndLeaveNoHistoryInTheChecksum(t *testing.T) {
	grid := drawn(t, "....", "....", "....")
	original := grid.Clone()
	grid.Fill(Cell{math.MaxInt, 1}, Cell{2, math.MinInt}, 7)
	grid.Set(Cell{0, 2}, Wall)
	grid.Set(Cell{4, 0}, Wall)
	if want := drawn(t, "..77", "..77", "#..."); !sameGrid(grid, want) {
		t.Errorf("got %v, want %v", grid.Costs(), want.Costs())
	}
	if !sameGrid(&original, drawn(t, "....", "....", "....")) || original.Checksum() == grid.Checksum() {
		t.Error("the clone followed the edits")
	}
}

func TestTheZeroGridIsAllWall(t *testing.T) {
	var grid Grid
	var field FlowField
	_, found := new(Finder).AppendPath(nil, &grid, Cell{}, Cell{})
	if found || grid.LineOfSight(Cell{}, Cell{}) || !field.Update(&grid, []Cell{{}}, 1) || field.At(Cell{}) != None {
		t.Error("something can move on it")
	}
}

func TestApplyingADiffGivesTheEditedGrid(t *testing.T) {
	forRandomGrids(func(dice *rand.Rand, grid *Grid) {
		edited := grid.Clone()
		for range 1 + dice.IntN(6) {
			edited.Fill(randomCell(dice, grid), randomCell(dice, grid), uint8(4+dice.IntN(3)))
		}
		if dice.IntN(5) == 0 {
			edited = *randomGrid(dice, grid.Width()+1, grid.Height(), true)
		}
		var sizes [3]int
		for _, encoding := range []Encoding{Smallest, Whole, Delta} {
			change, differs := grid.Diff(&edited, encoding)
			peer := grid.Clone()
			for range 2 {
				if err := peer.Apply(change); err != nil || !differs || !sameGrid(&peer, &edited) {
					t.Fatalf("encoding %d: differs %v, error %v", encoding, differs, err)
				}
			}
			if _, differs := peer.Diff(&edited, encoding); differs {
				t.Fatal("equal grids differ")
			}
			sizes[encoding] = spanBytes*len(change.Spans) + len(change.Costs)
		}
		if sizes[Smallest] != min(sizes[Whole], sizes[Delta]) || sizes[Whole] != len(edited.Costs()) {
			t.Fatalf("the smallest, whole and delta forms take %v bytes", sizes)
		}
	})
}

func TestAMalformedChangeIsRefusedAndChangesNothing(t *testing.T) {
	for want, change := range map[string]Change{
		"each side must be":      {},
		"from 1 to 4096":         {Width: 5000, Height: 1, Costs: make([]uint8, 5000)},
		"needs 4 costs, not 3":   {Width: 2, Height: 2, Costs: []uint8{1, 1, 1}},
		"but this one has 2 × 2": {Width: 4, Height: 1, Spans: []Span{{0, 1}}, Costs: []uint8{0}},
		"beyond the end":         {Width: 2, Height: 2, Spans: []Span{{0, 1}, {math.MaxUint32, 2}}, Costs: []uint8{0, 0, 0}},
		"holds 1 costs":          {Width: 2, Height: 2, Spans: []Span{{0, 1}, {2, 1}}, Costs: []uint8{0}},
	} {
		grid := drawn(t, "..", "..")
		if err := grid.Apply(change); err == nil || !strings.Contains(err.Error(), want) || !sameGrid(grid, drawn(t, "..", "..")) {
			t.Errorf("want %q and no change, got %v and %v", want, err, grid.Costs())
		}
	}
}

func TestAnEditorSendsEachEditOnceAndKeepsThoseItCouldNotSend(t *testing.T) {
	current := drawn(t, "..........", "..........")
	var editor Editor
	var sent []Change
	send := func(command any) error {
		c := command.(*Change)
		sent = append(sent, Change{c.Width, c.Height, slices.Clone(c.Spans), slices.Clone(c.Costs)})
		return nil
	}
	editor.Grid(current).Set(Cell{1, 0}, Wall)
	if err := editor.Flush(Smallest, func(any) error { return io.ErrShortWrite }); err == nil {
		t.Error("the failure was hidden")
	}
	for _, cost := range []uint8{Open, Open, 5, 5} {
		editor.Grid(current).Set(Cell{9, 1}, cost)
		if err := editor.Flush(Smallest, send); err != nil {
			t.Fatal(err)
		}
	}
	want := []Change{{10, 2, []Span{{1, 1}}, []uint8{Wall}}, {10, 2, []Span{{19, 1}}, []uint8{5}}}
	if !reflect.DeepEqual(sent, want) {
		t.Errorf("sent %v, want %v", sent, want)
	}
}

func TestAnEditorThatIsResetStartsFromTheGivenGridAndAllocatesNothing(t *testing.T) {
	current := drawn(t, "..........", "..........")
	var editor Editor
	editor.Grid(current).Set(Cell{5, 0}, Wall)
	send := func(command any) error { return current.Apply(*command.(*Change)) }
	if allocations := testing.AllocsPerRun(3, func() {
		current.Set(Cell{1, 1}, Open)
		editor.Reset(current)
		editor.Grid(current).Set(Cell{1, 1}, Wall)
		if err := editor.Flush(Delta, send); err != nil || !sameGrid(current, editor.Grid(current)) {
			t.Fatal(err, current.Costs())
		}
	}); allocations != 0 || !current.Passable(Cell{5, 0}) {
		t.Errorf("%v allocations, and the cells %v", allocations, current.Costs())
	}
}

package codec

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/state"
)

type newerBag struct{ bag bag }

func (b *newerBag) StateForm() (any, int) { return &b.bag.form, 2 }
func (b *newerBag) StateRestored()        {}
func (b *newerBag) StateLoaded() error    { return nil }

func TestOldSavesLoadByFieldName(t *testing.T) {
	type patchedUnit struct {
		Score int8
		Mana  int32
		Path  [2]int32
		X     uint64
		Alive bool
	}
	type patched struct {
		Added  int
		Stock  []int
		Grid   state.Tracked[[]uint16]
		Units  []patchedUnit
		Name   int32
		Tick   tenths
		Owners map[spot]string
		Chain  link
		Bag    newerBag
	}
	old := planFor[world](t)
	got := patched{Added: 5}
	unplaced, err := planFor[patched](t).Migrate(old.Schema(), old.Append(nil, sampleWorld()), &got)
	if err != nil {
		t.Fatal(err)
	}
	want := patched{
		Added: 5, Stock: []int{10, -20}, Owners: sampleWorld().Owners, Chain: *sampleWorld().Chain,
		Units: []patchedUnit{{Score: -9, Path: [2]int32{1, 2}, Alive: true}, {Path: [2]int32{4}, X: 8}},
	}
	*want.Grid.Write() = []uint16{5, 6, 7}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	for _, line := range []string{
		"Tick: was uint64 and is now codec.tenths",
		"Name: was a string and is now int32",
		"Units[].X: holds a value that does not fit uint64",
		"Units[].kind: is no longer in the state",
		"Units[].Path: has room for only 2 elements",
		"Squads: is no longer in the state",
		"Bag: was stored in version 1 of its form, which is now version 2",
	} {
		if !slices.Contains(unplaced, line) {
			t.Errorf("%q is not among %q", line, unplaced)
		}
	}
}

func TestHostileSchemasAreRefused(t *testing.T) {
	for schema, want := range map[string]string{
		"{A ^1;}":      "malformed",
		"{A i7;}":      "malformed at byte 5",
		"{A i8;A i8;}": "malformed",
		"{" + strings.Repeat("A", 1025) + " i8;}": "malformed",
		"{Rows [2000000000]{};}":                  "far more memory",
		"{Big [9999][2000000000]{};}":             "",
		"{Gone [2000000000]tracked {};}":          "far more values",
	} {
		_, err := planFor[world](t).Migrate([]byte(schema), nil, new(world))
		if want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Errorf("%s: %v", schema, err)
		}
	}
}

func TestAnOldSaveCannotAllocateThroughPointersWithoutBound(t *testing.T) {
	type big struct{ Cells [64 << 10]byte }
	p := planFor[[]*big](t)
	for schema, data := range map[string][]byte{
		"[2000]{}":  nil,
		"[2000]*{}": bytes.Repeat([]byte{1}, 2000),
	} {
		_, err := p.Migrate([]byte(schema), data, new([]*big))
		wantError(t, err, "far more memory")
	}
}

func TestPaddingAnOldSaveBuysLittleMemory(t *testing.T) {
	_, err := planFor[[]int64](t).Migrate([]byte("[12000000]{}"), make([]byte, 1<<20), new([]int64))
	wantError(t, err, "far more memory")
}

// A few kilobytes of a file can unpack to this much.
func zeros(count int) []byte {
	data := make([]byte, binary.MaxVarintLen64+count)
	return data[:binary.PutUvarint(data, uint64(count))+count]
}

func TestAHugeOldSaveIsRefusedBeforeItsValuesAreRead(t *testing.T) {
	type row struct{ B uint8 }
	var rows []row
	_, err := planFor[[]row](t).Migrate([]byte("[]{A u8;}"), zeros(1<<26), &rows)
	wantError(t, err, "too many values")
	if rows != nil {
		t.Errorf("%d rows were made first", len(rows))
	}
	_, err = planFor[map[uint8]bool](t).Migrate([]byte("map[u8]{}"), zeros(1<<23), new(map[uint8]bool))
	wantError(t, err, "too many values")
}

func TestAGridOfNumbersThatKeptTheirTypeCountsAsOneValue(t *testing.T) {
	var grid struct{ Cells []uint8 }
	data := zeros(1<<26 + 1)
	data[len(data)-1] = 7
	if _, err := planFor[struct{ Cells []uint8 }](t).Migrate([]byte("{Cells []u8;}"), data, &grid); err != nil || grid.Cells[1<<26] != 7 {
		t.Fatal(err)
	}
}

func TestWhatFindsNoPlaceIsDescribedOnceAndNotForEachRow(t *testing.T) {
	type row struct{ Changed string }
	p, schema := planFor[[]row](t), []byte("[]{Changed u8;"+strings.Repeat("Gone", 250)+" {};}")
	allocations := func(rows int) float64 {
		data := zeros(rows)
		return testing.AllocsPerRun(3, func() {
			if unplaced, err := p.Migrate(schema, data, new([]row)); err != nil || len(unplaced) != 2 {
				t.Fatal(unplaced, err)
			}
		})
	}
	if few, many := allocations(10), allocations(10_000); many > 2*few {
		t.Errorf("10 rows take %v allocations, and 10,000 take %v", few, many)
	}
}

// BenchmarkMigrateToTheLimit shows the longest that each kind of work can take.
func BenchmarkMigrateToTheLimit(b *testing.B) {
	type target struct {
		Rows  [][1]struct{ B *uint16 }
		Texts [][1]string
		Sets  [][1]map[uint8]bool
	}
	p, _ := For[target]()
	for name, schema := range map[string]string{
		"gone":     "{Gone []" + strings.Repeat("{A ", 60) + "string" + strings.Repeat(";}", 60) + ";}",
		"notes":    "{Rows [][1]{A u8;C {};D {};E {};};}",
		"pointers": "{Rows [][1]{B u8;};}",
		"strings":  "{Texts [][1]string;}",
		"maps":     "{Sets [][1]map[u8]u8;}",
	} {
		b.Run(name, func(b *testing.B) {
			data := zeros(1 << 24)
			for b.Loop() {
				_, _ = p.Migrate([]byte(schema), data, new(target))
			}
		})
	}
}

func TestAnOldSaveCannotNestDeeperThanAStateMay(t *testing.T) {
	// Each stored pointer leads to 100 structs, which are all behind pointers in a link.
	schema := []byte(strings.Repeat("{Next ", 100) + "*^101" + strings.Repeat(";}", 100))
	chain := func(pointers int) []byte { return append(bytes.Repeat([]byte{1}, pointers), 0) }
	p := planFor[link](t)
	var loaded link
	if _, err := p.Migrate(schema, chain(19), &loaded); err != nil || len(p.Append(nil, &loaded)) != 2*2000 {
		t.Fatal("2,000 links do not load:", err)
	}
	_, err := p.Migrate(schema, chain(20), new(link))
	wantError(t, err, "levels deep")

	_, err = planFor[spot](t).Migrate(schema, chain(1999), new(spot))
	wantError(t, err, "levels deep")
}

func TestEveryOperationAgreesOnArbitraryValues(t *testing.T) {
	p := planFor[world](t)
	var previous, w, copied, decoded world
	for seed := range uint64(150) {
		p.Arbitrary(&w, seed)
		data := p.Append(nil, &w)
		if want := plainEncode(nil, reflect.ValueOf(&w).Elem()); !bytes.Equal(data, want) {
			t.Fatalf("seed %d: the encoding differs from the plain twin's", seed)
		}
		p.Copy(&copied, &w)
		var migrated world
		if unplaced, err := p.Migrate(p.Schema(), data, &migrated); err != nil || unplaced != nil {
			t.Fatal(seed, unplaced, err)
		}
		if err := p.Decode(data, &decoded); err != nil {
			t.Fatal(seed, err)
		}
		for i, got := range []*world{&copied, &decoded, &migrated} {
			if !bytes.Equal(p.Append(nil, got), data) || p.Hash(got) != p.Rehash(&w) || p.Diff(got, &w, 1) != nil {
				t.Fatalf("seed %d: twin %d differs: %v", seed, i, p.Diff(got, &w, 1))
			}
		}
		if p.Hash(&previous) == p.Hash(&w) || p.Diff(&previous, &w, 0) == nil {
			t.Fatalf("seed %d: different values look the same", seed)
		}
		previous = w
	}
}

func FuzzMigrate(f *testing.F) {
	p := planFor[world](f)
	f.Add(p.Schema(), p.Append(nil, sampleWorld()))
	f.Add([]byte("{Chain *{Next ^2;};Units [2]{X i8;};}"), []byte{1, 0, 1, 2})
	f.Fuzz(func(t *testing.T, schema, data []byte) {
		var w world
		if _, err := p.Migrate(schema, data, &w); err == nil {
			p.Hash(&w)
		}
	})
}

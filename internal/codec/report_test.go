package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lockstep/lockstep/state"
)

type tenths int32

func (n tenths) String() string { return fmt.Sprintf("%d.%d", n/10, n%10) }

type crowd struct {
	IDs     []uint32 `lockstep:"id"`
	X       []tenths
	Columns struct{ Health state.Tracked[[]int16] } `lockstep:"inline"`
}

type ship struct {
	ID   uint8 `lockstep:"id"`
	Fuel float64
}

type battle struct {
	Zombies crowd
	Ships   []ship
	Names   map[string]int32
	Boss    *spot
}

func sampleBattle() *battle {
	b := &battle{Ships: []ship{{7, 1}, {9, 2}}, Names: map[string]int32{"a": 1, "\x1b": 2}}
	b.Zombies.IDs, b.Zombies.X = []uint32{410, 411, 412}, []tenths{5, 15, 25}
	*b.Zombies.Columns.Health.Write() = []int16{60, 65, 70}
	return b
}

func TestDiffNamesThePathAndBothValues(t *testing.T) {
	for want, change := range map[string]func(*battle){
		"[]":                              func(*battle) {},
		"[{Zombies.Health[412] 70 75}]":   func(b *battle) { (*b.Zombies.Columns.Health.Write())[2] = 75 },
		"[{Zombies.X[411] 1.5 1.6}]":      func(b *battle) { b.Zombies.X[1]++ },
		"[{Ships[9].Fuel 2 -0}]":          func(b *battle) { b.Ships[1].Fuel = math.Copysign(0, -1) },
		"[{Ships[7] {7 1} absent}]":       func(b *battle) { b.Ships = b.Ships[1:] },
		"[{Ships (the id in row 0) 7 9}]": func(b *battle) { slices.Reverse(b.Ships) },
		`[{Names["\x1b"] 2 absent}]`:      func(b *battle) { delete(b.Names, "\x1b") },
		"[{Names 2 entries nil}]":         func(b *battle) { b.Names = nil },
		"[{Boss nil {1 2}}]":              func(b *battle) { b.Boss = &spot{1, 2} },
		"[{Zombies.IDs (the id in row 0) 410 412} {Zombies.X[410] 0.5 2.5} {Zombies.X[412] 2.5 0.5}]": func(b *battle) {
			slices.Reverse(b.Zombies.IDs)
			slices.Reverse(*b.Zombies.Columns.Health.Write())
		},
	} {
		b := sampleBattle()
		change(b)
		if got := fmt.Sprint(planFor[battle](t).Diff(sampleBattle(), b, 0)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestThousandsOfDifferencesAreGrouped(t *testing.T) {
	a, b := &world{Column: make([]int32, 5000)}, &world{Column: slices.Repeat([]int32{1}, 5000), Tick: 1}
	got := fmt.Sprint(planFor[world](t).Compare(a, b, 1))
	if want := "[{Tick 1 [{Tick 0 1}]} {Column[*] 5000 [{Column[0] 0 1}]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := planFor[world](t).Diff(a, b, 3); len(got) != 3 {
		t.Errorf("a limit of 3 gave %d differences", len(got))
	}
}

func TestJSONShowsLogicalContents(t *testing.T) {
	var out strings.Builder
	b := sampleBattle()
	b.Ships[1].Fuel = math.NaN()
	if err := planFor[battle](t).WriteJSON(&out, b); err != nil || !json.Valid([]byte(out.String())) {
		t.Fatal(err, out.String())
	}
	want := `{"Zombies":{"IDs":[410,411,412],"X":[0.5,1.5,2.5],"Health":[60,65,70]},` +
		`"Ships":[{"ID":7,"Fuel":1},{"ID":9,"Fuel":"NaN"}],"Names":{"\u001b":2,"a":1},"Boss":null}`
	if got := strings.Join(strings.Fields(out.String()), ""); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheTreeIsBrowsedAndSearchedByPath(t *testing.T) {
	p, b := planFor[battle](t), sampleBattle()
	entries, err := p.Browse(b, "Zombies", 2, 10)
	if got, want := fmt.Sprint(entries, err), "[{Health Zombies.Health 3 elements 3}] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	entries, err = p.Browse(b, "Ships[9]", 1, 1)
	if got, want := fmt.Sprint(entries, err), "[{Fuel Ships[9].Fuel 2 0}] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err = p.Browse(b, "Ships[8]", 0, 1)
	wantError(t, err, "no Ships[8]")
	if got, want := fmt.Sprint(p.Search(b, "health 412", 10)), "[{[412] Zombies.Health[412] 70 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCorruptKeepsOneEntitysValueWrong(t *testing.T) {
	p, paths := planFor[battle](t), map[string]bool{}
	for seed := range uint64(60) {
		healthy, sick := sampleBattle(), sampleBattle()
		p.Hash(sick)
		path, again := p.Corrupt(sick, seed)
		paths[path] = true
		for range 3 {
			if got := p.Diff(healthy, sick, 0); len(got) != 1 || got[0].Path != path || p.Hash(healthy) == p.Hash(sick) {
				t.Fatalf("seed %d corrupted %s, and the differences are %v", seed, path, got)
			}
			for _, b := range []*battle{healthy, sick} {
				slices.Reverse(b.Ships)
				slices.Reverse(b.Zombies.IDs)
				slices.Reverse(b.Zombies.X)
				slices.Reverse(*b.Zombies.Columns.Health.Write())
			}
			again(sick)
		}
	}
	if len(paths) < 8 {
		t.Errorf("60 seeds chose only %v", paths)
	}
}

func TestAuditNamesEachFlaw(t *testing.T) {
	p := planFor[world](t)
	for want, spoil := range map[string]func(w, other *world){
		"[]":                                  func(w, other *world) { other.Grid = w.Grid },
		"[Counts[3] is NaN":                   func(w, _ *world) { w.Counts[3] = float32(math.NaN()) },
		"[Chain.Next.Next is part of a cycle": func(w, _ *world) { w.Chain.Next.Next = w.Chain },
		"[Units[1].Path shares memory with Units[0].Path": func(w, _ *world) {
			w.Units[0].Path, w.Units[1].Path = w.Units[0].Path[:1], w.Units[0].Path[1:]
		},
		"[Column shares memory with another match":   func(w, other *world) { w.Column = other.Column },
		"[Stock was written without a call to Write": func(w, _ *world) { (*w.Stock.Read())[0]++ },
		"[Grid is an Immutable, but was written":     func(w, _ *world) { (*w.Grid.Get())[0]++ },
	} {
		w, other := sampleWorld(), sampleWorld()
		p.Hash(w)
		spoil(w, other)
		if got := fmt.Sprint(p.Audit(w, other)); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestScratchIsZeroedOneFieldAtATime(t *testing.T) {
	p, w := planFor[world](t), sampleWorld()
	if got, want := fmt.Sprint(p.Scratch()), "[Cache Units[].Route Squads[][].Route Bag]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	w.Units[1].Route, w.Squads["red"][0].Route, w.Bag.total = []int32{1}, []int32{1}, 99
	p.ZeroScratch(w, "Units[].Route")
	p.ZeroScratch(w, "Bag")
	if w.Units[1].Route != nil || w.Squads["red"][0].Route == nil || w.Bag.total != 5 {
		t.Errorf("got %+v", w)
	}
}

// cursorList is a container whose validation covers an index.
type cursorList struct {
	form struct {
		At    int32
		Items []int32
	}
}

func (l *cursorList) StateForm() (any, int) { return &l.form, 1 }
func (l *cursorList) StateRestored()        {}
func (l *cursorList) StateLoaded() error {
	if l.form.At > 50 {
		return errors.New("the index is out of range")
	}
	return nil
}

func TestCorruptSparesAnIndexAndOutlivesItsVictim(t *testing.T) {
	type game struct {
		List  cursorList
		Flags uint8
	}
	p := planFor[game](t)
	for seed := range uint64(10) {
		var sick game
		sick.List.form.Items = make([]int32, 50)
		path, again := p.Corrupt(&sick, seed)
		sick.List.form.Items = nil
		again(&sick)
		if !strings.HasPrefix(path, "List.Items[") || sick.Flags != 1 || sick.List.form.At != 0 {
			t.Errorf("seed %d chose %s, and then left %+v", seed, path, sick)
		}
	}
}

func TestCompareStopsCountingButStillNamesLaterFields(t *testing.T) {
	type pile struct{ First, Second []byte }
	plan, err := For[pile]()
	if err != nil {
		t.Fatal(err)
	}
	groups := plan.Compare(&pile{make([]byte, 5<<20), []byte{1, 2}}, &pile{nil, []byte{1, 3}}, 1)
	if len(groups) != 2 || groups[0].Count >= 5<<20 || groups[1].First[0].Path != "Second[1]" {
		t.Errorf("the groups are %+v", groups)
	}
}

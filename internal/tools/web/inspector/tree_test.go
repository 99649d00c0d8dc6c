package inspector

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lockstep/lockstep/internal/codec"
)

type herd struct {
	Clock   int32
	Zombies struct {
		ID     []uint32 `lockstep:"id"`
		Health []int16
	}
}

func newHerd(size int) *herd {
	h := new(herd)
	for i := range size {
		h.Zombies.ID, h.Zombies.Health = append(h.Zombies.ID, uint32(i+1)), append(h.Zombies.Health, 75)
	}
	return h
}

func treeOf(t testing.TB, sides ...Side) *tree {
	plan, err := codec.For[herd]()
	if err != nil {
		t.Fatal(err)
	}
	return newTree(plan, sides)
}

func marked(rows []row) (lines []string) {
	for _, r := range rows {
		if r.Differs {
			lines = append(lines, r.Path)
			if r.Children == 0 {
				lines = append(lines, r.Values...)
			}
		}
	}
	return lines
}

func TestOneWrongValueAmongManyIsMarkedAllTheWayDown(t *testing.T) {
	right, wrong := newHerd(100_000), newHerd(100_000)
	wrong.Zombies.Health[90_411] = 70
	states := treeOf(t, Side{"server", 9, right}, Side{"seat 0", 9, right}, Side{"seat 1", 9, wrong})

	rows := states.browse(nil, "", 0, map[string]int{"Zombies": 0, "Zombies.Health": 90_400})
	want := []string{"Zombies", "Zombies.Health", "Zombies.Health[90412]", "75", "75", "70"}
	if got := marked(rows); !slices.Equal(got, want) || len(rows) != 4+pageRows {
		t.Errorf("%d rows mark %q, want one page that marks %q", len(rows), got, want)
	}
	if got := marked(states.search("health[90412]", 0, nil)); !slices.Equal(got, want[2:]) {
		t.Errorf("the search marks %q, want %q", got, want[2:])
	}
}

func TestRowsAreMatchedByIDWhenOneSideLacksAnEntity(t *testing.T) {
	short := newHerd(200)
	short.Zombies.ID, short.Zombies.Health = short.Zombies.ID[1:], short.Zombies.Health[1:]
	states := treeOf(t, Side{"server", 9, newHerd(200)}, Side{"seat 1", 9, short})
	for _, r := range states.browse(nil, "Zombies.Health", 0, map[string]int{"Zombies.Health": 100}) {
		if r.Differs || r.Values[1] != "75" {
			t.Errorf("%+v, want the same health on both sides", r)
		}
	}
}

func TestSidesAtDifferentTicksAreNotCompared(t *testing.T) {
	states := treeOf(t, Side{"server", 9, &herd{Clock: 9}}, Side{"seat 0", 4, &herd{Clock: 4}})
	rows := states.browse(nil, "", 0, nil)
	if got := fmt.Sprint(rows[0].Values, marked(rows), states.differences); got != "[9 4] [] []" {
		t.Errorf("values, marks and differences are %s", got)
	}
}

func BenchmarkTreeOfHundredThousand(b *testing.B) {
	right, wrong := newHerd(100_000), newHerd(100_000)
	wrong.Zombies.Health[90_411] = 70
	sides := []Side{{"server", 9, right}, {"seat 1", 9, wrong}}
	b.Run("compare and browse", func(b *testing.B) {
		for b.Loop() {
			treeOf(b, sides...).browse(nil, "", 0, map[string]int{"Zombies": 0, "Zombies.Health": 90_400})
		}
	})
	b.Run("search", func(b *testing.B) {
		states := treeOf(b, sides...)
		for b.Loop() {
			states.search("health[90412]", 0, nil)
		}
	})
}

type mine struct {
	Nuggets map[string]int
	Cart    struct {
		Load []int `lockstep:"inline"`
	}
	Herd herd
}

func TestRowsThatOnlyALaterSideHasAreListedAndFound(t *testing.T) {
	plan, err := codec.For[mine]()
	if err != nil {
		t.Fatal(err)
	}
	a, b := &mine{Nuggets: map[string]int{"a": 1, "c.d": 3}, Herd: *newHerd(300)}, &mine{Nuggets: map[string]int{"b": 2, "c.d": 44}, Herd: *newHerd(301)}
	a.Cart.Load, b.Cart.Load = []int{5}, []int{5, 6}
	b.Herd.Zombies.ID, b.Herd.Zombies.Health = b.Herd.Zombies.ID[1:], b.Herd.Zombies.Health[1:]
	states := newTree(plan, []Side{{"server", 9, a}, {"seat 0", 9, b}})
	texts := func(rows []row) (lines []string) {
		for _, r := range rows {
			lines = append(lines, fmt.Sprint(r.Path, r.Values))
		}
		return slices.Sorted(slices.Values(lines))
	}
	if got, want := texts(states.browse(nil, "Nuggets", 0, nil)), []string{`Nuggets["a"][1 absent]`, `Nuggets["b"][absent 2]`, `Nuggets["c.d"][3 44]`}; !slices.Equal(got, want) {
		t.Errorf("the tree has %q, want %q", got, want)
	}
	var paged []row
	for first := 0; first < 300; first += pageRows {
		paged = states.browse(paged, "Herd.Zombies.Health", 0, map[string]int{"Herd.Zombies.Health": first})
	}
	if len(paged) != 301 || len(slices.Compact(texts(paged))) != 301 {
		t.Errorf("the pages have %d rows for 301 zombies", len(paged))
	}
	for query, want := range map[string][]string{
		`Nuggets["b"]`:                       {`Nuggets["b"][absent 2]`},
		"nug 44":                             {`Nuggets["c.d"][3 44]`},
		"Nuggets.b":                          {`Nuggets["b"][absent 2]`},
		`.Nuggets["c.d"]`:                    {`Nuggets["c.d"][3 44]`},
		"/Cart/Load/1":                       {"Cart[1][absent 6]"},
		`"Clock": 0,`:                        {"Herd.Clock[0 0]"},
		"Herd.Zombies.Health[0]":             {"Herd.Zombies.Health[1][75 absent]", "Herd.Zombies.Health[2][75 75]"},
		"Herd.Zombies[301]":                  {"Herd.Zombies.Health[301][absent 75]", "Herd.Zombies.ID[301][absent 301]"},
		"Herd.Zombies.Slots[301]":            {"Herd.Zombies.Health[301][absent 75]", "Herd.Zombies.ID[301][absent 301]"},
		"Herd.Zombies.ID (the id in row 12)": {"Herd.Zombies.ID[300 elements 300 elements]"},
		"nothing at all":                     nil,
	} {
		if got := texts(states.search(query, 0, nil)); !slices.Equal(got, want) || states.cutShort {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
	if rows := states.search("health[", 0, nil); len(rows) != minMatches || !states.cutShort {
		t.Errorf("%d of 301 matches are listed, and cutShort is %v", len(rows), states.cutShort)
	}
}

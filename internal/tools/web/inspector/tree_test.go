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
	if got := marked(states.search("health[90412]", nil)); !slices.Equal(got, want[2:]) {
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
			states.search("health[90412]", nil)
		}
	})
}

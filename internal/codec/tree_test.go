package codec

import (
	"slices"
	"testing"
)

func TestTheTreeSpellsAnInlineSliceAsADiffDoes(t *testing.T) {
	type column struct {
		Before int
		Values []struct{ X int } `lockstep:"inline"`
		After  int
	}
	type table struct{ Blast column }
	var a, b table
	a.Blast.Values, b.Blast.Values = make([]struct{ X int }, 3), make([]struct{ X int }, 3)
	b.Blast.Values[2].X = 7
	p := planFor[table](t)
	path := p.Diff(&a, &b, 1)[0].Path
	if found := p.Search(&b, path, 5); len(found) != 1 || found[0].Path != path || found[0].Value != "7" {
		t.Errorf("a search for %s finds %v", path, found)
	}
	if entries, err := p.Browse(&b, "Blast[2]", 0, 5); err != nil || len(entries) != 1 || entries[0].Path != path {
		t.Errorf("under Blast[2] are %v, %v", entries, err)
	}
	all := []string{"Before", "[0]", "[1]", "[2]", "After"}
	if top, _ := p.Browse(&b, "", 0, 5); top[0].Children != len(all) {
		t.Errorf("Blast is said to have %d children", top[0].Children)
	}
	for offset := range all {
		var names []string
		entries, _ := p.Browse(&b, "Blast", offset, 2)
		for _, e := range entries {
			names = append(names, e.Name)
		}
		if want := all[offset:min(offset+2, len(all))]; !slices.Equal(names, want) {
			t.Errorf("from %d: got %v, want %v", offset, names, want)
		}
	}
}

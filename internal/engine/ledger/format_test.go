package ledger

import (
	"strings"
	"testing"
)

func TestEveryFieldOfAnEarlierFormatStillHasAPlace(t *testing.T) {
	placed(t, &setupFormat)
	placed(t, &ledgerFormat)
}

// placed migrates a value in which every slice has an element.
func placed[T any](t *testing.T, f *format[T]) {
	for number, schema := range f.earlier {
		one := strings.ReplaceAll(schema, "[]", "[1]")
		for size := range 1000 {
			unplaced, err := f.plan.Migrate([]byte(one), make([]byte, size), new(T))
			if err == nil && unplaced == nil {
				break
			}
			if err == nil || size == 999 {
				t.Fatalf("format %d of the %s loses %q: %v", number, f.name, unplaced, err)
			}
		}
	}
}

func TestAFieldThatAFormatLacksIsZeroAndIsNotCompared(t *testing.T) {
	type row struct{ Old, OldAndNew uint8 }
	type value struct {
		Rows []row
		New  []row
	}
	f := format[value]{"value", MustPlan[value](), map[byte]string{1: "{Rows []{Old u8;};}"}}
	var old value
	if err := f.decode([]byte{1, 1, 7}, &old); err != nil || len(old.Rows) != 1 || old.Rows[0] != (row{Old: 7}) {
		t.Fatal(old, err)
	}
	grown := value{Rows: []row{{7, 1}}, New: []row{{}}}
	if !f.sameIn(1, &old, &grown) || f.sameIn(presentFormat, &old, &grown) {
		t.Error("new fields must count in the present format alone")
	}
	if f.sameIn(1, &old, &value{Rows: []row{{8, 0}}}) || f.sameIn(1, &old, &value{}) {
		t.Error("a change to an old field was overlooked")
	}
	if err := f.decode([]byte{presentFormat + 1}, &old); err == nil || !strings.Contains(err.Error(), "newer build") {
		t.Error(err)
	}
}

func TestPeersOfDifferentKitRevisionsDifferByName(t *testing.T) {
	err := Identity{Kit: 2, State: 1}.Differs(Identity{Kit: 3, State: 2})
	if err == nil || !strings.Contains(err.Error(), "the kit revision differs: the match has 2, not 3") {
		t.Error(err)
	}
}

package codec

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/state"
)

type mood uint8

func (m mood) String() string {
	if m > 2 {
		return "unknown"
	}
	return []string{"calm", "angry", "asleep"}[m]
}

type slotID uint64

func (slotID) StateNotation() state.Notation {
	return state.Notation{GenerationStep: 2, Prefix: "body "}
}

type herd struct {
	IDs   []uint32 `lockstep:"id"`
	X     []fixed.Num32
	Mood  []mood
	Speed fixed.Num
	Lead  slotID
}

func storedTwin(t testing.TB, plan *Plan, v any) (*Plan, any) {
	t.Helper()
	twin, err := ForSchema(plan.Schema(), plan.Legend())
	if err != nil {
		t.Fatal(err)
	}
	value, err := twin.Load(0, plan.Append(nil, v))
	if err != nil {
		t.Fatal(err)
	}
	return twin, value
}

func asJSON(t testing.TB, plan *Plan, v any) string {
	var text strings.Builder
	if err := plan.WriteJSON(&text, v); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestASchemaAloneReadsWhatTheTypeDoes(t *testing.T) {
	plan := planFor[world](t)
	for seed := range uint64(200) {
		a, b := sampleWorld(), new(world)
		plan.Arbitrary(b, seed)
		twin, x := storedTwin(t, plan, a)
		y, err := twin.Load(0, plan.Append(nil, b))
		switch {
		case err != nil:
			t.Fatal(seed, err)
		case twin.Hash(y) != plan.Hash(b) || !bytes.Equal(twin.Append(nil, y), plan.Append(nil, b)) || !bytes.Equal(twin.Schema(), plan.Schema()):
			t.Fatalf("seed %d: the hash, the bytes or the schema differ", seed)
		case asJSON(t, twin, y) != asJSON(t, plan, b):
			t.Fatalf("seed %d: it prints differently", seed)
		case !slices.Equal(twin.Diff(x, y, 0), plan.Diff(a, b, 0)):
			t.Fatalf("seed %d: %v, not %v", seed, twin.Diff(x, y, 0), plan.Diff(a, b, 0))
		}
	}
}

func TestALegendShowsIDsFixedPointAndNames(t *testing.T) {
	plan := planFor[herd](t)
	a := &herd{IDs: []uint32{410, 412}, X: []fixed.Num32{0, fixed.One32}, Mood: []mood{0, 1}}
	b := &herd{IDs: []uint32{410, 412}, X: []fixed.Num32{0, -fixed.One32 / 4}, Mood: []mood{9, 2}, Speed: fixed.Ratio(1, 10), Lead: 5<<32 | 7}
	twin, x := storedTwin(t, plan, a)
	y, _ := twin.Load(0, plan.Append(nil, b))
	want := []Difference{{"X[412]", "1", "-0.25"}, {"Mood[410]", "calm", "9"}, {"Mood[412]", "angry", "asleep"}, {"Speed", "0", "0.1"}, {"Lead", "body none", "body 7v3"}}
	if got := twin.Diff(x, y, 0); !slices.Equal(got, want) {
		t.Errorf("%v, not %v", got, want)
	}
	if legend := planFor[link](t).Legend(); legend != nil {
		t.Errorf("a plain type has the legend %x", legend)
	}
}

func TestALegendWritesFixedPointAsTheKitDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	signed := &node{kind: kindInt}
	for range 20_000 {
		wide := fixed.Num(random.Uint64()) >> random.IntN(64)
		if got, _ := (&style{FractionBits: 32}).text(signed, uint64(wide)); got != wide.String() {
			t.Fatalf("%s, not %v", got, wide)
		}
		if got, _ := (&style{FractionBits: 16}).text(signed, uint64(int64(int32(wide)))); got != fixed.Num32(wide).String() {
			t.Fatalf("%s, not %v", got, fixed.Num32(wide))
		}
	}
}

func TestASchemaThatNoTypeCouldHaveIsRefused(t *testing.T) {
	for schema, want := range map[string]string{
		"[2000000000][2000000000]u8": "made of more than", "map[[]u8]u8": "no order", "map[u8]^1": "whose values are that map", "{A u8": "malformed",
	} {
		_, err := ForSchema([]byte(schema), nil)
		wantError(t, err, want)
	}
	_, err := ForSchema([]byte("u8"), planFor[herd](t).Legend())
	wantError(t, err, "does not fit")
	plan, _ := ForSchema([]byte("[30000000]u64"), nil)
	_, err = plan.Load(0, []byte{1})
	wantError(t, err, "needs at least")
}

func FuzzForSchema(f *testing.F) {
	for _, v := range []any{sampleWorld(), sampleBattle(), &herd{IDs: []uint32{1}}} {
		plan, _ := Of(reflect.TypeOf(v).Elem())
		f.Add(plan.Schema(), plan.Legend(), plan.Append(nil, v))
	}
	f.Fuzz(func(t *testing.T, schema, legend, data []byte) {
		plan, err := ForSchema(schema, legend)
		if err != nil {
			return
		}
		v, err := plan.Load(1<<20, data)
		if err != nil {
			return
		}
		if found := plan.Diff(v, plan.New(), 1); (len(found) == 0) != bytes.Equal(data, plan.Append(nil, plan.New())) {
			t.Errorf("the differences from zero are %v", found)
		}
		plan.Search(v, "1", 10)
	})
}

func TestLocateFindsValuesAndColumnsInPlace(t *testing.T) {
	plan, b := planFor[battle](t), sampleBattle()
	for path, want := range map[string]Place{
		"Zombies.Health[412]": {Shape: ShapeInt, At: unsafe.Pointer(&(*b.Zombies.Columns.Health.Read())[2]), Bytes: 2, Count: 1, Stride: 2, Bits: 70, Number: 70, Text: "70"},
		"Zombies.X[*]":        {Shape: ShapeInt, At: unsafe.Pointer(&b.Zombies.X[0]), Bytes: 4, Count: 3, Stride: 4},
		"Ships[*].Fuel":       {Shape: ShapeFloat, At: unsafe.Pointer(&b.Ships[0].Fuel), Bytes: 8, Count: 2, Stride: int(unsafe.Sizeof(ship{}))},
		"Ships":               {Shape: ShapeList, At: unsafe.Pointer(&b.Ships[0]), Bytes: int(unsafe.Sizeof(ship{})), Count: 2, Stride: int(unsafe.Sizeof(ship{})), Text: "2 elements"},
	} {
		if got, err := plan.Locate(b, path); err != nil || got != want {
			t.Errorf("%s: %+v, %v", path, got, err)
		}
	}
	if got, err := plan.Locate(b, "Names[a]"); err != nil || got.Bits != 1 {
		t.Error(got, err)
	}
	if got, err := planFor[herd](t).Locate(&herd{Speed: -fixed.Half}, "Speed"); err != nil || got.Shape != ShapeFixed || got.Number != -0.5 {
		t.Error(got, err)
	}
	for path, want := range map[string]string{
		"Ships[8].Fuel": "there is no Ships[8]", "Boss.X": "there is no Boss.X", "Ships[*].Crew": "Ships[*].Crew is not a field", "Ships[": "there is no", "..": "there is no",
	} {
		_, err := plan.Locate(b, path)
		wantError(t, err, want)
	}
}

func FuzzLocate(f *testing.F) {
	plan, w := planFor[world](f), sampleWorld()
	f.Add("Big[*].C[2].N")
	f.Add(`Squads["red"][0].Path[*]`)
	f.Fuzz(func(t *testing.T, path string) {
		if place, err := plan.Locate(w, path); err == nil && place.Shape == 0 {
			t.Errorf("%q has no shape", path)
		}
	})
}

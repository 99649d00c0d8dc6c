package ctypes

import (
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/physics"
	"github.com/lockstep/lockstep/kit/rng"
)

type hero struct {
	Alive bool
	At    fixed.Vec2
	Gold  int32
	Bag   [2][3]uint8
}

type world struct {
	tick   uint32
	Heroes [8]hero
	Dice   rng.Stream
	Kind   int32
}

const inC = `
	enum { HALF = 1 << 2 };
	typedef enum { CALM, ANGRY = 5 } Kind;
	typedef struct Hero { _Bool Alive; ls_vec2 At; int32_t Gold; unsigned char Bag[2][(7u - 1) / 2]; } Hero; /* a comment */
	typedef struct { unsigned tick; Hero Heroes[HALF * 2]; ls_rng Dice; Kind Kind; } World;`

func lookup(t *testing.T, schema, name string, size uintptr) reflect.Type {
	t.Helper()
	types, err := Parse(schema)
	if err != nil {
		t.Fatal(err)
	}
	found, err := types.Lookup(name, uint64(size))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func planOf(t *testing.T, typ reflect.Type) *codec.Plan {
	t.Helper()
	plan, err := codec.Of(typ)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAForeignStructHashesAsItsGoTwin(t *testing.T) {
	twin := planOf(t, reflect.TypeFor[world]())
	for language, schema := range map[string]string{
		"C": inC,
		"C++": `enum class Kind : std::int32_t { Calm }; struct Hero { bool Alive; ls_vec2 At; int32 Gold; uint8 Bag[2][3]; };
			struct World { std::uint32_t tick; Hero Heroes[8]; ls_rng Dice; Kind Kind; };`,
		"generated": `struct Hero @40 { bool Alive @0; ls_vec2 At @8; int32_t Gold @24 "was=Coins"; uint8_t Bag[2][3] @28; };
			struct World @368 { uint32_t tick @0; Hero Heroes[8] @8; ls_rng Dice @328; int32_t Kind @360; };`,
	} {
		foreign := lookup(t, schema, "World", unsafe.Sizeof(world{}))
		var w world
		twin.Arbitrary(&w, 7)
		plan := planOf(t, foreign)
		if plan.Fingerprint() != twin.Fingerprint() || plan.Hash(reflect.NewAt(foreign, unsafe.Pointer(&w)).Interface()) != twin.Hash(&w) {
			t.Errorf("%s: %s, not %s", language, plan.Schema(), twin.Schema())
		}
	}
}

func TestABadSchemaIsRefusedByItsCause(t *testing.T) {
	for schema, want := range map[string]string{
		"struct W { int *p; };":                  "a pointer cannot be saved",
		"struct W { unsigned long n; };":         "differs between platforms",
		"struct W { int a : 3; };":               "bit fields",
		"struct W { int a = 3; };":               "no initialisers",
		"struct W { union { int a; } u; };":      "a union",
		"struct W { Unit u; };":                  `"Unit" is not a type`,
		"struct W { int a[COUNT]; };":            `"COUNT" is not a number`,
		"struct W { int a[0]; };":                "is empty",
		"struct W { int a[1 << 40]; };":          "larger than the limit",
		"struct W { int a[1 / 0]; };":            "divides by zero",
		"struct W { int a, a; };":                "two fields named a",
		"struct W { char a; int b @1; };":        "not aligned",
		"struct W @2 { int a; };":                "take 4 bytes, not 2",
		"struct W { int a; }":                    `expected ";"`,
		"struct W { char a; int b; };":           "is it packed?",
		"struct V { int a; };":                   `declares no type "W"`,
		strings.Repeat("struct { ", 100) + "int": "levels deep",
	} {
		types, err := Parse(schema)
		if err == nil {
			_, err = types.Lookup("W", 5)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: want %q, got %v", schema, want, err)
		}
	}
}

func TestCommandsOfOneShapeStayApart(t *testing.T) {
	shape := lookup(t, "struct N { int32_t n; };", "N", 4)
	buy, sell := Distinct(shape, "buy"), Distinct(shape, "sell")
	if buy == sell || buy.Size() != 4 || planOf(t, buy).Fingerprint() != planOf(t, shape).Fingerprint() {
		t.Error(buy, sell)
	}
}

func TestObjectsOfTheKitLiveBeyondTheHostsStruct(t *testing.T) {
	const size = 32
	host := lookup(t, "struct Car { ls_nav_grid map; }; struct W { ls_physics_world Physics; Car cars[2]; char last; };", "W", size)
	state, containers, err := WithContainers(host)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for i, c := range containers {
		names = append(names, state.Field(c.Field).Name)
		if c.Slot != uintptr(8*i) || state.Field(c.Field).Offset < size {
			t.Errorf("%+v", c)
		}
	}
	if strings.Join(names, " ") != "Physics cars_0_map cars_1_map" || state.Field(containers[0].Field).Type != reflect.TypeFor[physics.World]() {
		t.Error(names)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(inC)
	f.Add(`struct World @16 { ls_physics_world p @0; int8_t n[2] @8 "id"; };`)
	f.Fuzz(func(t *testing.T, schema string) {
		types, err := Parse(schema)
		if err != nil || types.named["World"] == nil {
			return
		}
		if state, _, err := WithContainers(types.named["World"]); err == nil && state.Size() < types.named["World"].Size() {
			t.Error("the state is smaller than the host's struct")
		}
	})
}

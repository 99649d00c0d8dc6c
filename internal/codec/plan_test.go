package codec

import (
	"bytes"
	"encoding/hex"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lockstep/lockstep/state"
)

func planFor[T any](t testing.TB) *Plan {
	t.Helper()
	p, err := For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// bag is a container with a cache outside its form.
type bag struct {
	total int
	form  struct{ Items []uint8 }
}

func (b *bag) StateForm() (any, int) { return &b.form, 1 }

func (b *bag) StateRestored() {
	b.total = 0
	for _, item := range b.form.Items {
		b.total += int(item)
	}
}

func (b *bag) StateLoaded() error {
	if len(b.form.Items) > 100 {
		return errors.New("the bag is too full")
	}
	b.StateRestored()
	return nil
}

type unit struct {
	Alive bool
	X     int64
	kind  uint16
	Path  []int16
	Route []int32 `lockstep:"-"`
	Score int
}

type padded struct {
	A uint8
	B int
	C [3]struct {
		On bool
		N  uint32
	}
}

type link struct {
	Value uint8
	Next  *link
}

type spot struct{ X, Y int8 }

type world struct {
	Tick    uint
	Name    string
	Units   []unit
	Rows    []padded
	Column  []int32
	Big     [70]padded
	Owners  map[spot]string
	Squads  map[string][]unit
	Counts  map[int]float32
	Chain   *link
	Bag     bag
	Grid    state.Immutable[[]uint16]
	Stock   state.Tracked[[]int]
	Wave    complex64
	Nothing []struct{}
	Cache   func() `lockstep:"-"`
}

func sampleWorld() *world {
	w := &world{
		Tick: 7, Name: "arena", Column: make([]int32, 300), Rows: make([]padded, 70), Wave: 1 + 2i,
		Units:  []unit{{Alive: true, X: -5, kind: 3, Path: []int16{1, 2, 3}, Score: -9}, {X: 8, Path: []int16{4}}},
		Owners: map[spot]string{{1, 2}: "a", {-1, 2}: "b"},
		Squads: map[string][]unit{"red": {{X: 1, Path: []int16{9}}}, "blue": nil},
		Counts: map[int]float32{},
		Chain:  &link{1, &link{Value: 2}},
		Grid:   state.Freeze([]uint16{5, 6, 7}),
	}
	w.Bag.form.Items = []uint8{2, 3}
	*w.Stock.Write() = []int{10, -20}
	w.Column[299], w.Rows[69].B, w.Big[69].C[2].N = 4, -4, 4
	return w
}

func TestGoldenCanonicalForm(t *testing.T) {
	type sample struct {
		On    bool
		N     int
		Text  string
		List  []uint16
		Map   map[int8]bool
		Nil   map[int8]bool
		Ptr   *uint8
		Cache int `lockstep:"-"`
	}
	p := planFor[sample](t)
	got := p.Append(nil, &sample{true, -2, "hi", []uint16{258}, map[int8]bool{1: false, -1: true}, nil, new(uint8(9)), 5})
	want := "01" + "feffffffffffffff" + "026869" + "010201" + "03ff010100" + "00" + "0109"
	if hex.EncodeToString(got) != want {
		t.Errorf("encoded %x, want %s", got, want)
	}
	if got, want := string(p.Schema()), "{On bool;N i64;Text string;List []u16;Map map[i8]bool;Nil map[i8]bool;Ptr *u8;}"; got != want {
		t.Errorf("schema %s, want %s", got, want)
	}
}

func TestGoldenHash(t *testing.T) {
	if got, want := planFor[world](t).Hash(sampleWorld()), uint64(0x90f29af282b1b0ab); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}

func TestCopyAndDecodeReproduceTheValue(t *testing.T) {
	p, w := planFor[world](t), sampleWorld()
	data := p.Append(nil, w)
	var copied, decoded world
	p.Copy(&copied, w)
	if err := p.Decode(data, &decoded); err != nil {
		t.Fatal(err)
	}
	hash := p.Hash(w)
	w.Units[0].Path[0], w.Squads["red"][0].X, w.Chain.Next.Value = 0, 0, 0
	for _, got := range []*world{&copied, &decoded} {
		if !bytes.Equal(p.Append(nil, got), data) || p.Hash(got) != hash || got.Bag.total != 5 {
			t.Errorf("got %+v", got)
		}
	}
	if copied.Grid.Get() != w.Grid.Get() {
		t.Error("a copy does not share the Immutable")
	}
}

func TestCopyKeepsScratchAndDecodeZeroesIt(t *testing.T) {
	p, w, dst := planFor[world](t), sampleWorld(), sampleWorld()
	dst.Units[0].Route, dst.Squads["red"][0].Route, w.Units[1].Route = []int32{1}, []int32{1}, []int32{2}
	p.Copy(dst, w)
	if dst.Units[0].Route == nil || dst.Squads["red"][0].Route == nil || dst.Units[1].Route != nil {
		t.Errorf("after Copy: %+v", dst.Units)
	}
	if err := p.Decode(p.Append(nil, w), dst); err != nil || dst.Units[0].Route != nil {
		t.Errorf("after Decode: %+v, %v", dst.Units, err)
	}
}

func TestRollbackAfterASwapRemovalKeepsElementsApart(t *testing.T) {
	p, w := planFor[world](t), sampleWorld()
	var saved world
	p.Copy(&saved, w)
	w.Units[0] = w.Units[1]
	w.Units = w.Units[:1]
	w.Units[0].Path = append(w.Units[0].Path, 5, 6)
	w.Units[:2][1].Path = w.Units[0].Path
	p.Copy(w, &saved)
	if p.Hash(w) != p.Hash(&saved) {
		t.Errorf("restored %+v", w.Units)
	}
}

func TestTrackedIsSkippedUntilWritten(t *testing.T) {
	p, w := planFor[world](t), sampleWorld()
	var saved world
	p.Copy(&saved, w)
	hash := p.Hash(w)
	(*w.Stock.Read())[0] = 11
	p.Copy(&saved, w)
	if (*saved.Stock.Read())[0] != 10 || p.Hash(w) != hash || p.Rehash(w) == hash {
		t.Error("an unwritten Tracked was copied or hashed again")
	}
	w.Stock.Write()
	if p.Hash(w) == hash {
		t.Error("the hash missed a write")
	}
	p.Copy(w, &saved)
	if (*w.Stock.Read())[0] != 10 || p.Hash(w) != hash {
		t.Error("a rollback did not undo the write")
	}
}

func TestOnlyTheChangedFieldsHashChanges(t *testing.T) {
	p, w := planFor[world](t), sampleWorld()
	before, after := make([]uint64, len(p.Fields())), make([]uint64, len(p.Fields()))
	if p.HashFields(w, before) != p.Hash(w) {
		t.Error("HashFields and Hash disagree")
	}
	w.Column[5]++
	p.HashFields(w, after)
	for i, name := range p.Fields() {
		if changed := before[i] != after[i]; changed != (name == "Column") {
			t.Errorf("hash of %s changed: %v", name, changed)
		}
	}
}

func refusal[T any]() error {
	_, err := For[T]()
	return err
}

func TestUnsavableTypesAreRefusedByPath(t *testing.T) {
	type World struct{ Units []struct{ Brain any } }
	type promoted struct {
		bag
		Gold int
	}
	wantError(t, refusal[World](), `World.Units[].Brain is an interface; use a concrete type or tag it lockstep:"-"`)
	wantError(t, refusal[struct{ F func() }](), ".F is a func")
	wantError(t, refusal[struct{ C state.Tracked[chan int] }](), ".C is a channel")
	wantError(t, refusal[struct{ P uintptr }](), ".P is a machine address")
	wantError(t, refusal[struct{ At time.Time }](), ".At is a time.Time")
	wantError(t, refusal[struct{ M map[*int]int }](), "no portable order")
	wantError(t, refusal[struct{ M map[float64]int }](), "no portable order")
	wantError(t, refusal[promoted](), "embedded bag")
	wantError(t, refusal[struct{ *bag }](), "embedded bag")
	wantError(t, refusal[struct {
		N int `lockstep:"skip"`
	}](), "unknown tag")
}

func decodeError[T any](t *testing.T, data ...byte) error {
	return planFor[T](t).Decode(data, new(T))
}

func TestBadBytesAreRefusedByPath(t *testing.T) {
	type tree struct{ Kids []tree }
	wantError(t, decodeError[struct{ On []bool }](t, 2, 1, 7), "field On[1]: 7 is not a bool")
	wantError(t, decodeError[spot](t, 1), "field Y: the data ends too soon")
	wantError(t, decodeError[spot](t, 1, 2, 3), "1 bytes are left over")
	wantError(t, decodeError[[]int64](t, 0xff, 0xff, 0xff, 0xff, 0x7f), "more than the data holds")
	wantError(t, decodeError[[]struct{}](t, 0xff, 0xff, 0xff, 0xff, 0x7f), "too many")
	wantError(t, decodeError[[]byte](t, 0x80, 0), "malformed")
	wantError(t, decodeError[map[uint8]uint8](t, 3, 2, 0, 1, 0), "out of order")
	wantError(t, decodeError[link](t, bytes.Repeat([]byte{1}, 9000)...), "levels deep")
	wantError(t, decodeError[tree](t, bytes.Repeat([]byte{100}, 1000)...), "more than the data holds")
	wantError(t, decodeError[struct{ Bag bag }](t, append([]byte{101}, make([]byte, 101)...)...), "field Bag: the bag is too full")
}

func FuzzDecode(f *testing.F) {
	p := planFor[world](f)
	f.Add(p.Append(nil, sampleWorld()))
	f.Fuzz(func(t *testing.T, data []byte) {
		var w world
		if p.Decode(data, &w) == nil && !bytes.Equal(p.Append(nil, &w), data) {
			t.Error("accepted bytes that are not canonical")
		}
	})
}

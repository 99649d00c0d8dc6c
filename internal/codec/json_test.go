package codec

import (
	"bytes"
	"encoding/json"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
)

func decodeJSON(text string) (value any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func TestPlainJSONIsThatOfTheStandardLibraryInOrder(t *testing.T) {
	type Inner struct{ Depth, Shadowed int }
	for _, value := range []any{
		nil, 7, "a \"<b>\" \xff", map[int][]float64{10: {1.5, -0.25}, 9: {}},
		struct {
			Winner int `json:"winner"`
			Inner
			Shadowed bool
			Skipped  int `json:"-"`
			Absent   int `json:",omitempty"`
			Nothing  *int
			Own      json.RawMessage
			Text     netip.Addr
			hidden   int
		}{Winner: -1, Inner: Inner{1, 2}, Skipped: 3, Own: []byte("[1]"), Text: netip.IPv6Loopback(), hidden: 4},
	} {
		unordered, _ := json.Marshal(value)
		decoded, _ := decodeJSON(string(unordered))
		want, _ := json.Marshal(decoded)
		if got, err := PlainJSON(value); err != nil || got != strings.ReplaceAll(string(want), "\uFFFD", `\ufffd`) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	loop := []any{nil}
	loop[0] = loop
	for i, value := range []any{math.NaN(), func() {}, loop} {
		if _, err := PlainJSON(value); err == nil {
			t.Errorf("value %d has no JSON, and gave no error", i)
		}
	}
}

type jsonOrder struct {
	Size   int16
	Name   string
	On     bool
	Part   float32
	At     [2]uint8
	Units  []struct{ ID uint64 }
	Next   *int32
	Counts map[int8]string
}

func TestFromJSONGivesTheCanonicalForm(t *testing.T) {
	plan, _ := For[jsonOrder]()
	convert := func(text string) ([]byte, error) {
		value, _ := decodeJSON(text)
		return FromJSON(plan.Schema(), value, 100)
	}
	for _, text := range []string{
		`null`,
		`{"size": -3, "Name": "é", "on": true, "Part": 0.5, "At": [7], "Units": [{"ID": 18446744073709551615}], "Next": 0, "Counts": {"10": "a", "9": "b", "-2": "c", "-10": "d"}}`,
	} {
		var want jsonOrder
		_ = json.Unmarshal([]byte(text), &want)
		if got, err := convert(text); err != nil || !bytes.Equal(got, plan.Append(nil, &want)) {
			t.Errorf("%s gave %x, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		`{"Size": 40000}`: "value.Size", `{"Sise": 1}`: `no field "Sise"`, `{"At": [1, 2, 3]}`: "the most is 2", `{"Name": 1}`: "must be text",
		`{"Units": [{"ID": 1.5}]}`: "value.Units[0].ID", `[]`: "must be an object", `{"Name": "` + strings.Repeat("a", 200) + `"}`: "too large",
	} {
		if _, err := convert(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func FuzzFromJSON(f *testing.F) {
	plan, _ := Of(reflect.TypeFor[jsonOrder]())
	f.Add(string(plan.Schema()), `{"Size": 1, "Counts": {"1": "a"}}`)
	f.Add("[2000000000][2000000000]{}", `null`)
	f.Add("{Next *^2;}", `{"Next": {}}`)
	f.Fuzz(func(t *testing.T, schema, text string) {
		const limit = 1000
		value, _ := decodeJSON(text)
		if got, err := FromJSON([]byte(schema), value, limit); err == nil && len(got) > limit+len(text)+16 {
			t.Fatalf("it wrote %d bytes", len(got))
		}
	})
}

package page

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	Text   string
	Count  int
	Share  float64
	On     bool
	Inner  *sample
	List   []sample
	ByName map[string]string
}

// Under js this checks the browser's parser too; natively Decode is encoding/json.
func FuzzWhatIsEncodedDecodesTheSame(f *testing.F) {
	f.Add("plain", 1, 0.5)
	f.Add("\"quoted\\\n\x00, <b>é😀\u2028,", -1<<31, -1e-300)
	f.Add("cut \xe2\x82", 0, 1e21)
	f.Add("", 7, math.NaN())
	f.Add(",", 7, math.Inf(-1))
	f.Fuzz(func(t *testing.T, text string, count int, share float64) {
		build := func(text string, share float64) sample {
			leaf := sample{Text: text, Count: int(int32(count)), Share: share, On: true, List: []sample{}}
			return sample{Inner: &leaf, List: []sample{leaf, {}}, ByName: map[string]string{text: text}}
		}
		encoded := AppendJSON(nil, build(text, share))
		if math.IsNaN(share) || math.IsInf(share, 0) {
			share = 0
		}
		got, err := Decode[sample](encoded)
		if want := build(string([]rune(text)), share); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s decodes to %+v, %v", encoded, got, err)
		}
	})
}

func TestABadMessageIsAnError(t *testing.T) {
	for _, text := range []string{`{"Count":`, `{"Count":"many"}`, `{"Inner":{"On":3}}`} {
		if _, err := Decode[sample]([]byte(text)); err == nil || !strings.Contains(err.Error(), "bad message") {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestAMapIsWrittenInKeyOrder(t *testing.T) {
	// The lobby compares texts, and would redraw the form that its host is filling in.
	for range 20 {
		if got := string(AppendJSON(nil, map[string]int{"c": 3, "a": 1, "b": 2})); got != `{"a":1,"b":2,"c":3}` {
			t.Fatal(got)
		}
	}
}

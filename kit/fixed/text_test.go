package fixed

import (
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestPrintingIsShortestAndReadsBack(t *testing.T) {
	tryEach(10_000, func(a Num) {
		text := a.String()
		same(t, "Parse", MustParse(text), a, text)
		if _, fraction, ok := strings.Cut(text, "."); ok {
			if shorter, err := Parse(a.Text(len(fraction) - 1)); err == nil && shorter == a {
				t.Fatalf("%s has a digit more than it needs", text)
			}
		}
		same(t, "Text", a.Text(32), new(big.Rat).SetFrac(integer(a), integer(One)).FloatString(32))

		var narrow Num32
		same(t, "UnmarshalText", narrow.UnmarshalText([]byte(Num32(a).String())), nil)
		same(t, "Num32", narrow, Num32(a))
	})
}

func TestTextRoundsAndDropsTheSignOfZero(t *testing.T) {
	same(t, "Text", MustParse("9.996").Text(2), "10.00")
	same(t, "Text", MustParse("-2.5").Text(0), "-3")
	same(t, "Text", MustParse("-0.001").Text(2), "0.00")
	same(t, "Text", Half.Text(-1), "1")
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for want, texts := range map[error][]string{
		strconv.ErrSyntax: {"", "-", ".", "1,5", " 1", "1.2.3", "1e", "e5", "0x10", "NaN", "--1", "+-1", "1_000", "١"},
		strconv.ErrRange:  {"2147483648", "2147483647.9999999999", "-2147483648.1", "4294967296", "1e10", "1e99999999999999999999"},
	} {
		for _, text := range texts {
			if _, err := Parse(text); !errors.Is(err, want) || !strings.Contains(err.Error(), strconv.Quote(text)) {
				t.Errorf("Parse(%q) gave the error %v, want %v", text, err, want)
			}
		}
	}
}

func TestJSONIsExactAndAcceptsStrings(t *testing.T) {
	type record struct {
		A, B  Num
		Small Num32
		ByNum map[Num]Num32
	}
	got := record{B: Pi}
	same(t, "Unmarshal", json.Unmarshal([]byte(`{"A":"2147483647.9999999998","B":null,"Small":-1e-1,"ByNum":{"0.5":2}}`), &got), nil)
	data, err := json.Marshal(got)
	same(t, "Marshal", err, nil)
	same(t, "Marshal", string(data), `{"A":2147483647.9999999998,"B":3.1415926537,"Small":-0.1,"ByNum":{"0.5":2}}`)

	for _, bad := range []string{`{"Small":32768}`, `{"A":true}`, `{"A":""}`} {
		if json.Unmarshal([]byte(bad), &got) == nil || got.A != Max {
			t.Errorf("%s was accepted, or changed the value to %v", bad, got.A)
		}
	}
}

func FuzzParseMatchesExactRationals(f *testing.F) {
	const halfUlp = "0.000000000116415321826934814453125"
	for _, seed := range []string{
		"0", "-0", "+.5", "5.", "1E3", "00012.50e-1", "0e999", "1e-999", "0.000001e15", "-2147483648",
		halfUlp, "-" + halfUlp, halfUlp[:len(halfUlp)-1] + "4999999999999", "1e+", "1..",
	} {
		f.Add(seed)
	}
	decimal := regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?(\d+))?$`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Parse(text)
		parts := decimal.FindStringSubmatch(text)
		same(t, "syntax error", errors.Is(err, strconv.ErrSyntax), parts == nil, text)
		if parts == nil || len(parts[3]) > 4 {
			return
		}
		value, _ := new(big.Rat).SetString(text)
		want := nearest(new(big.Int).Lsh(value.Num(), fractionBits), value.Denom())
		if want.Abs() != Max || err == nil {
			same(t, "error", err, nil, text)
			same(t, "Parse", max(got, Min), want, text)
		}
	})
}

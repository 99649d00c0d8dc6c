package codec

import (
	"encoding/json"
	"strconv"
	"testing"
)

func FuzzJSONTextAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{
		"", "\"\\\b\f\n\r\t\x00\x1b\x7f", "<a&b>\u2028\u2029", "勝\uFFFD\xff\xe5\x8b",
		"0", "-0.5", "1e+06", "1.5E-7", "+1", "01", "-00", ".5", "5.", "5.e1", "0x1p2", "1_0", "NaN", "-Inf",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if want, err := json.Marshal(text); err != nil || jsonString(text) != string(want) {
			t.Errorf("got %s, want %s (%v)", jsonString(text), want, err)
		}
		if _, err := strconv.ParseFloat(text, 64); err == nil && isJSONNumber(text) != json.Valid([]byte(text)) {
			t.Errorf("%q is a number: %v", text, isJSONNumber(text))
		}
	})
}

package harness

import "testing"

func TestSizesAndSharesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "300": 300, "20KB": 20_000, "20 kb/s": 20_000, "1.5MiB": 3 << 19} {
		if got, err := ParseRate(text); got != want || err != nil {
			t.Errorf("ParseRate(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for text, want := range map[string]float64{"5%": 0.05, "0.05": 0.05, "100 %": 1, "0": 0} {
		if got, err := ParseShare(text); got != want || err != nil {
			t.Errorf("ParseShare(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzAcceptedValuesAreInRange(f *testing.F) {
	for _, text := range []string{"", "5", "101%", "-1", "NaN", "Inf", "3GB", "1e99KB"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if share, err := ParseShare(text); err == nil && (share < 0 || share > 1 || share != share) {
			t.Errorf("ParseShare(%q) = %v", text, share)
		}
		if bytes, err := ParseBytes(text); err == nil && (bytes < 0 || int(int32(bytes)) != bytes) {
			t.Errorf("ParseBytes(%q) = %d", text, bytes)
		}
	})
}

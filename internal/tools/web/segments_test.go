//go:build !js

package web

import "testing"

const (
	preamble = "\x00asm\x01\x00\x00\x00"
	code     = "\x0a\x01\x00"
	custom   = "\x00\x02\x01x"

	// "cd" at 68 and "ab" at 64, whose signed forms need a second byte.
	twoSegments = "\x0b\x11\x02" + "\x00\x41\xc4\x00\x0b\x02cd" + "\x00\x41\xc0\x00\x0b\x02ab"
)

func TestSegmentsAreJoinedWithZerosBetween(t *testing.T) {
	want := preamble + code + "\x0b\x0d\x01" + "\x00\x41\xc0\x00\x0b\x06ab\x00\x00cd" + custom
	if got := joinSegments([]byte(preamble + code + twoSegments + custom)); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAModuleOfAnotherFormIsLeftAlone(t *testing.T) {
	for name, sections := range map[string]string{
		"no data":            code,
		"cut short":          twoSegments[:10],
		"counted segments":   "\x0c\x01\x02" + twoSegments,
		"a passive segment":  "\x0b\x04\x01\x01\x01a",
		"a negative address": "\x0b\x07\x01\x00\x41\x7f\x0b\x01a",
		"far apart":          "\x0b\x11\x02" + "\x00\x41\x00\x0b\x01a" + "\x00\x41\x80\x80\x80\x80\x01\x0b\x01b",
	} {
		if got := joinSegments([]byte(preamble + sections)); string(got) != preamble+sections {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func FuzzJoinSegments(f *testing.F) {
	f.Add([]byte(preamble + code + twoSegments + custom))
	f.Fuzz(func(t *testing.T, module []byte) {
		if once := joinSegments(module); string(joinSegments(once)) != string(once) {
			t.Error("joining again changes the module")
		}
	})
}

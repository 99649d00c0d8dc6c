package terminal

import "testing"

func TestControlCharactersAreEscapedAndOtherTextIsKept(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë\t先手":       "Zoë\t先手",
		"\x1b[2Jgone\r": `\x1b[2Jgone\r`,
		"a\nb":          `a\nb`,
		"\u009b\u202e":  `\u009b\u202e`,
		"\x9b":          `\x9b`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := Lines("a\a\nb"), "a\\a\nb"; got != want {
		t.Errorf("Lines = %q, want %q", got, want)
	}
}

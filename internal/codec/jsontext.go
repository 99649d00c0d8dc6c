package codec

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// jsonString quotes text as encoding/json does, which a Peer must not link.
func jsonString(text string) string {
	const special, escapes = "\"\\\b\f\n\r\t", `"\bfnrt`
	out := []byte{'"'}
	for at, r := range text {
		invalid := r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD")
		switch i := strings.IndexRune(special, r); {
		case i >= 0:
			out = append(out, '\\', escapes[i])
		case r < ' ' || invalid || strings.ContainsRune("<>&\u2028\u2029", r):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return string(append(out, '"'))
}

// isJSONNumber reports whether JSON allows a text that strconv.ParseFloat does.
func isJSONNumber(text string) bool {
	mantissa, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(text, "-")), "e")
	whole, fraction, pointed := strings.Cut(mantissa, ".")
	return strings.Trim(text, "0123456789+-.eE") == "" && whole != "" && whole[0] != '+' &&
		(whole == "0" || whole[0] != '0') && (!pointed || fraction != "")
}

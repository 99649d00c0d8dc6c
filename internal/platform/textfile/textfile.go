// Package textfile turns text as editors and spreadsheets save it into one
// plain form, so that a parser need know nothing of encodings or line endings.
package textfile

import (
	"bytes"
	"fmt"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const dosEndOfFile = "\x1a"

// Clean returns data as UTF-8 with no byte-order mark, and with every line
// ending (CRLF, or a lone CR) as LF. It reads UTF-8, and UTF-16 that starts with
// a mark. Bytes of a legacy 8-bit encoding pass through unchanged, and a zero
// byte, which no text holds, is an error. Clean never modifies data.
func Clean(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	text = unifyLineEndings(bytes.TrimSuffix(text, []byte(dosEndOfFile)))
	if before, _, found := bytes.Cut(text, []byte{0}); found {
		return nil, fmt.Errorf("line %d: a zero byte is not text; save the file as UTF-8", 1+bytes.Count(before, []byte("\n")))
	}
	return text, nil
}

// Lines yields each line of cleaned text that is not blank, without the white
// space around it, and with its number in the file, counted from 1.
func Lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(text) {
			number++
			line = bytes.TrimSpace(line)
			if len(line) > 0 && !yield(number, line) {
				return
			}
		}
	}
}

// unifyLineEndings works in place.
func unifyLineEndings(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	unified := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		unified = append(unified, line...)
		if !found {
			return unified
		}
		unified = append(unified, '\n')
		// CR CR LF is what a CRLF file becomes when it is converted twice.
		text, found = bytes.CutPrefix(rest, []byte("\r\n"))
		if !found {
			text = bytes.TrimPrefix(rest, []byte("\n"))
		}
	}
}

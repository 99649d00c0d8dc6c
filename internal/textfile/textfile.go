// Package textfile turns text as editors and spreadsheets save it into one
// plain form, so that a parser need know nothing of encodings or line endings.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	byteOrderMark = "\uFEFF"
	dosEndOfFile  = "\x1a"
)

// Clean returns data as UTF-8 with no byte-order mark, and with every line
// ending (CRLF, or a lone CR) as LF. It reads UTF-8, and UTF-16 and UTF-32 of
// either byte order; without a mark, those must start with a Latin character.
// Bytes of a legacy 8-bit encoding pass through unchanged.
//
// Clean never modifies data, but the result may share its memory.
func Clean(data []byte) ([]byte, error) {
	if width, order := sniff(data); width > 1 {
		var err error
		if data, err = transcode(data, width, order); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimLeft(data, byteOrderMark)
	data = bytes.TrimSuffix(data, []byte(dosEndOfFile))
	return unifyLineEndings(data), nil
}

// Lines yields each line of cleaned text that is not blank, without the white
// space around it, and with its number in the file, counted from 1.
func Lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(text) {
			number++
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(number, line) {
				return
			}
		}
	}
}

// sniff returns the size in bytes of the encoding's code unit, and its order.
func sniff(data []byte) (width int, order binary.ByteOrder) {
	opensText := func(unit uint32) bool { return unit == 0xFEFF || 0 < unit && unit < 0x100 }
	orders := []binary.ByteOrder{binary.LittleEndian, binary.BigEndian}
	for _, order := range orders {
		if len(data) >= 4 && opensText(order.Uint32(data)) {
			return 4, order
		}
	}
	for _, order := range orders {
		if len(data) >= 2 && opensText(uint32(order.Uint16(data))) {
			return 2, order
		}
	}
	return 1, nil
}

func transcode(data []byte, width int, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/width)
	fail := func(cause string) error {
		line := 1 + bytes.Count(unifyLineEndings(text), []byte("\n"))
		return fmt.Errorf("line %d: the UTF-%d text %s", line, 8*width, cause)
	}
	for len(data) >= width {
		var char rune
		if width == 4 {
			char = rune(order.Uint32(data))
		} else {
			char = rune(order.Uint16(data))
		}
		data = data[width:]
		if width == 2 && utf16.IsSurrogate(char) && len(data) >= 2 {
			if pair := utf16.DecodeRune(char, rune(order.Uint16(data))); pair != utf8.RuneError {
				char, data = pair, data[2:]
			}
		}
		if !utf8.ValidRune(char) {
			return nil, fail("holds an invalid character")
		}
		text = utf8.AppendRune(text, char)
	}
	if len(data) > 0 {
		return nil, fail("ends in the middle of a character")
	}
	return text, nil
}

func unifyLineEndings(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	unified := make([]byte, 0, len(text))
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		unified = append(unified, line...)
		if !found {
			return unified
		}
		unified = append(unified, '\n')
		// CR CR LF is what a CRLF file becomes when it is converted twice.
		if text, found = bytes.CutPrefix(rest, []byte("\r\n")); !found {
			text = bytes.TrimPrefix(rest, []byte("\n"))
		}
	}
}
